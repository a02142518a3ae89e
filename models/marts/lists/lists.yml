models:
  - name: recs__recommendations
    description: The published lists. One row per placement, anchor product and position.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_slot_holds_one_product
          arguments: {columns: [placement, anchor_id, position]}
    columns:
      - &placement {name: placement, data_type: string, description: "Where the list is shown: `basket`, `bought_together` or `product_page`."}
      - &anchor_id {name: anchor_id, data_type: string, description: The product that the shopper holds or is looking at.}
      - &position {name: position, data_type: int, description: "The slot, from 1."}
      - &product_id {name: product_id, data_type: string, description: "{{ doc('recs_product_id') }}"}
      - &score {name: score, data_type: double, description: "The strength of the evidence, with any boost. Comparable only within one list and reason."}
      - &reason
        name: reason
        data_type: string
        description: >
          Why the product is there. From the anchor's own history: `complement`, `bought_together`,
          `viewed_together`, `same_customers`, or `thin_history` (seen together too seldom to trust).
          From the customer's: `due_again`, `bought_before`, `viewed_before`. From your own model:
          `challenger`. Fallbacks: `similar_name`, `inherited`, `category_best_seller`, `shop_best_seller`.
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

  - name: recs__cart_recommendations
    description: The lists for the carts of recs_carts. One row per placement, cart and position.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_cart_slot_holds_one_product
          arguments: {columns: [placement, cart_id, position]}
    columns:
      - *placement
      - {name: cart_id, data_type: string, description: "The cart, as recs_carts names it."}
      - *position
      - *product_id
      - *score
      - *reason
      - {name: anchor_id, data_type: string, description: "The product of the cart that did most to lead here, if one did."}
      - *product_name

  - name: recs__cart_rules
    description: What a storefront needs to answer an open cart itself. One row per placement and rule.
    config: {tags: [recs_lists]}
    columns:
      - *placement
      - {name: rule, data_type: string, description: "`offer` (the anchor puts the product forward), `filler`, `pin`, or `substitute` or `block` (the anchor rules it out)."}
      - {name: anchor_id, data_type: string, description: The product in the cart that the rule is for. Null for every cart.}
      - *product_id
      - {name: step, data_type: int, description: "For an offer or filler, its step in the fallback chain, from 1."}
      - {name: score, data_type: double, description: "For an offer or filler, its score, with any boost."}
      - &is_summed {name: is_summed, data_type: boolean, description: "Whether such scores for one product add up. If not, the best stands."}
      - {name: position, data_type: int, description: "For a pin, its slot."}

  - name: recs__cart_products
    description: The products that recs__cart_rules speaks of. One row per placement and id that a cart may hold.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_cart_id_means_one_product
          arguments: {columns: [placement, variant_id]}
    columns:
      - *placement
      - {name: variant_id, data_type: string, description: The id of the product or of one of its variants.}
      - *product_id
      - {name: popularity_rank, data_type: int, description: "Breaks ties in score, lowest first."}
      - {name: kind_number, data_type: int, description: A product rules out those with the same number. It holds for one build only.}
      - {name: list_length, data_type: int, description: The placement's slots.}

  - name: recs__customer_history
    description: What each customer's history adds to their cart's list. It is personal data. One row per placement, customer and product.
    config: {tags: [recs_lists]}
    columns:
      - *placement
      - {name: customer_id, data_type: string, description: "{{ doc('recs_customer_id') }}"}
      - *product_id
      - {name: score, data_type: double, description: The score of the customer's own offer of the product.}
      - *is_summed
      - {name: boost, data_type: double, description: The share by which the product's total is then raised. -1 leaves it out.}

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
