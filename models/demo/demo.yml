# Property files cannot call macros, so this spells out recs_is_demo().
seeds:
  - name: demo_recs__kinds
    description: >
      The simulated shop's kinds of product, with their weights as the purpose of a visit, an
      add-on and a habit, and the days of the shop's life between which each is on sale.
    config:
      enabled: &is_demo >-
        {{ (project_name == 'recs' and not (
          var('recs_order_lines', '') or var('recs_events', '') or var('recs_products', '')
          or var('recs_answer_key', '') or var('recs_true_complements', '')
          or var('recs_overrides', '') or var('recs_challengers', '')
          or var('recs_assignments', '') or var('recs_carts', '') or var('recs_orders', '')
          or var('recs_impressions', '')
        )) | as_bool }}
      column_types: {unit_price: double}
  - name: demo_recs__kind_links
    description: The simulated shop's true links between kinds of product.
    config:
      enabled: *is_demo
      column_types: {take_rate: double}

models:
  - name: demo_recs__products
    description: The simulated catalogue.
    config: {enabled: *is_demo}
  - name: demo_recs__true_complements
    description: The simulated shop's true links between products.
    config: {enabled: *is_demo}
  - name: demo_recs__tickets
    description: The simulator's look-up table for weighted draws.
    config: {enabled: *is_demo}
  - name: demo_recs__purchases
    description: Simulated order lines, each with the reason it was bought.
    config: {enabled: *is_demo}
  - name: demo_recs__order_lines
    description: Simulated order lines.
    config: {enabled: *is_demo, materialized: view}
  - name: demo_recs__answer_key
    description: Why each simulated order line was bought.
    config: {enabled: *is_demo, materialized: view}
  - name: demo_recs__events
    description: Simulated browsing events.
    config: {enabled: *is_demo}
