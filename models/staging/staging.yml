models:
  - name: stg_recs__decoded_files
    description: Workbooks, and text in another encoding, copied to UTF-8 for the length of the run.
    config:
      enabled: >-
        {{ (target.type == 'duckdb' and (var('recs_encoding', '') | string != '' or '.xls' in [
        var('recs_order_lines', ''), var('recs_events', ''), var('recs_products', ''),
        var('recs_answer_key', ''), var('recs_true_complements', ''), var('recs_overrides', ''),
        var('recs_carts', ''), var('recs_challengers', ''), var('recs_assignments', '')] | join | lower)) | as_bool }}
      meta:
        encoding: "{{ var('recs_encoding', '') }}"
        locations:
          - "{{ var('recs_order_lines', '') }}"
          - "{{ var('recs_events', '') }}"
          - "{{ var('recs_products', '') }}"
          - "{{ var('recs_answer_key', '') }}"
          - "{{ var('recs_true_complements', '') }}"
          - "{{ var('recs_overrides', '') }}"
          - "{{ var('recs_carts', '') }}"
          - "{{ var('recs_challengers', '') }}"
          - "{{ var('recs_assignments', '') }}"
  - name: stg_recs__answer_key
    description: "One row per row of recs_answer_key, typed."
  - name: stg_recs__assignments
    description: "One row per row of recs_assignments, typed."
  - name: stg_recs__carts
    description: "One row per row of recs_carts, typed."
  - name: stg_recs__challengers
    description: "One row per row of recs_challengers, typed."
  - name: stg_recs__events
    description: "One row per row of the event input, typed, with the reason if it is of no use."
  - name: stg_recs__ga4_events
    description: "One row per product that a GA4 event is about, and one for each event about none."
  - name: stg_recs__order_lines
    description: "One row per row of the order input, typed, with the reason if it is not a purchase."
  - name: stg_recs__overrides
    description: "One row per row of recs_overrides, typed."
  - name: stg_recs__products
    description: "One row per row of the catalogue input, typed."
  - name: stg_recs__settings
    description: "One row: this build's stamp."
  - name: stg_recs__shopify_orders
    description: "One row per row of Shopify's orders export, as order lines."
  - name: stg_recs__true_complements
    description: "One row per row of recs_true_complements, typed."
