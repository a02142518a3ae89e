models:
  - name: stg_recs__answer_key
    description: "One row per row of recs_answer_key, typed."
  - name: stg_recs__assignments
    description: "One row per row of recs_assignments, typed."
  - name: stg_recs__carts
    description: "One row per row of recs_carts, typed."
  - name: stg_recs__challengers
    description: "One row per row of recs_challengers, typed."
  - name: stg_recs__checks
    description: "No rows. It stops the run on an input that is empty, largely unreadable or in several currencies."
  - name: stg_recs__events
    description: "One row per row of the event input, typed, with the reason if it is of no use."
  - name: stg_recs__ga4_events
    description: "One row per product that a GA4 event is about, and one for each event about none."
  - name: stg_recs__ga4_exports
    description: "One row per event of GA4's export, with the parameters and the items that matter."
  - name: stg_recs__impressions
    description: "One row per row of recs_impressions, typed."
  - name: stg_recs__inputs
    description: "One row per input that is set: how the loader understood it."
    config:
      enabled: "{{ (target.type == 'duckdb') | as_bool }}"
      materialized: table
      meta: {hash_key: "{{ var('recs_customer_hash_key', '') | as_text }}"}
  - name: stg_recs__order_lines
    description: "One row per row of the order input, as one customer's one order at the price paid, with the reason if it is not a purchase."
  - name: stg_recs__orders
    description: "One row per row of recs_orders, typed."
  - name: stg_recs__overrides
    description: "One row per row of recs_overrides, typed."
  - name: stg_recs__products
    description: "One row per row of the catalogue input, typed."
  - name: stg_recs__request
    description: "One row: what the loader is to read, as YAML."
  - name: stg_recs__settings
    description: "One row: this build's stamp."
  - name: stg_recs__shared_customers
    description: "One row per customer id that is no one person, such as a till's for all who give no name."
  - name: stg_recs__statuses
    description: "One row per status that the order lines hold: whether it means a sale, and null if it is unknown."
  - name: stg_recs__true_complements
    description: "One row per row of recs_true_complements, typed."
  - name: stg_recs__typed_events
    description: "One row per row of an event input that is a flat table, typed."
  - name: stg_recs__typed_lines
    description: "One row per row of the order input, typed, with what recs_orders says of its order."
  - name: stg_recs__visits
    description: "One row per order id that is more than one order, customer, store and moment: which of those orders it is."
    data_tests:
      - recs_one_row_per:
          name: recs_a_line_is_in_one_order
          arguments: {columns: [moment_key]}
