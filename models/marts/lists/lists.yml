models:
  - name: recs__recommendations
    description: The published lists. One row per placement, anchor product and position.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_slot_holds_one_product
          arguments: {columns: [placement, anchor_id, position]}
    columns:
      - {name: placement, data_type: string, description: "Where the list is shown: `basket`, `bought_together` or `product_page`."}
      - &anchor_id {name: anchor_id, data_type: string, description: The product that the shopper holds or is looking at.}
      - &position {name: position, data_type: int, description: "The slot, from 1."}
      - &product_id {name: product_id, data_type: string, description: "{{ doc('recs_product_id') }}"}
      - &score {name: score, data_type: double, description: "The strength of the evidence, with any boost. Comparable only within one list and reason."}
      - &reason
        name: reason
        data_type: string
        description: >
          Why the product is there. From the anchor's own history: `complement`, `bought_together`,
          `viewed_together`, or `thin_history` (seen together too seldom to trust). From the customer's:
          `due_again`. Fallbacks: `similar_name`, `inherited`, `category_best_seller`, `shop_best_seller`.
          By rule: `pinned`, `exploration` (a new product on trial).
      - {name: anchor_name, data_type: string, description: "The anchor's name, or its id where no input names it."}
      - &product_name {name: product_name, data_type: string, description: "{{ doc('recs_product_name') }}"}

  - name: recs__customer_recommendations
    description: The lists for known customers. One row per placement, customer and position.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_customer_slot_holds_one_product
          arguments: {columns: [placement, customer_id, position]}
    columns:
      - {name: placement, data_type: string, description: "`email` (complements of the last order) or `reorder` (what is due again)."}
      - {name: customer_id, data_type: string, description: "{{ doc('recs_customer_id') }}"}
      - *position
      - *product_id
      - *score
      - *reason
      - {name: anchor_id, data_type: string, description: "The product of the last order that led here, if one did."}
      - *product_name

  - name: recs__products
    description: The catalogue as the lists see it. One row per product.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_stands_once
          arguments: {columns: [product_id]}
    columns:
      - *product_id
      - *product_name
      - {name: category, data_type: string, description: "The catalogue's category, else the commonest in the other inputs."}
      - {name: subcategory, data_type: string, description: The catalogue's subcategory. Products that share one are substitutes.}
      - {name: unit_price, data_type: double, description: "The catalogue's price, else the median of the product's order lines."}
      - {name: is_in_catalogue, data_type: boolean, description: Whether the catalogue input lists the product.}
      - {name: is_available, data_type: boolean, description: As the catalogue says; null where it does not.}
      - {name: is_recommendable, data_type: boolean, description: False for a product that is unavailable or long inactive.}
      - {name: is_new, data_type: boolean, description: Whether the product is young enough for exploration slots.}
      - {name: is_consumable, data_type: boolean, description: "As the catalogue says, else inferred from repeat buying."}
      - {name: first_seen_at, data_type: timestamp, description: "Its first purchase or view, in UTC."}
      - {name: last_seen_at, data_type: timestamp, description: "Its latest purchase or view, in UTC."}

  - name: recs__rules
    description: Association rules on all data. One row per signal and ordered pair at the pair floor.
    data_tests:
      - recs_one_row_per:
          name: recs_a_rule_stands_once
          arguments: {columns: [signal, anchor_id, product_id]}
    columns:
      - {name: signal, data_type: string, description: "{{ doc('recs_signal') }}"}
      - *anchor_id
      - *product_id
      - {name: pair_count, data_type: bigint, description: The groups (orders or sessions) that hold both.}
      - {name: support, data_type: double, description: The share of all groups that hold both.}
      - {name: confidence, data_type: double, description: The share of the anchor's groups that hold the product.}
      - {name: lift, data_type: double, description: Confidence over the share of all groups that hold the product.}
      - {name: adjusted_lift, data_type: double, description: "The pair count over what chance would give, allowing for group sizes. Near 1 for unrelated products."}
      - {name: is_complement, data_type: boolean, description: "Whether the two are bought together beyond chance, by enough customers, and are not substitutes."}
      - {name: excess_share, data_type: double, description: "For a complement, the share of its co-purchases beyond chance."}
