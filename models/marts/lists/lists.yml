models:
  - name: recs__recommendations
    description: The published lists. One row per placement, anchor product and position.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_slot_holds_one_product
          arguments: {columns: [placement, anchor_id, position]}
    columns:
      - &placement {name: placement, data_type: string, description: "Where the list is shown: `basket`, `bought_together`, `product_page` or `alternatives`."}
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
          From its kind: `category_complement`, or for an alternative `same_kind` or `substitute`.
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
      - {name: rule, data_type: string, description: "`offer` (the anchor puts the product forward), `filler`, `pin`, or `substitute` or `block` (the anchor rules it out). An anchor can also allow `only`, or `never`, the products that are a `member` of a rule; its carts may then be filled with a `spare`."}
      - {name: anchor_id, data_type: string, description: The product in the cart that the rule is for. Null for every cart.}
      - *product_id
      - {name: step, data_type: int, description: "For an offer or filler, its step in the fallback chain, from 1. For a pin, its place among the rule's choices."}
      - {name: score, data_type: double, description: "For an offer or filler, its score, with any boost."}
      - {name: worth, data_type: double, description: "The part of the score that is what one sale earns, or 1. Scores that add up do so without it, and the highest worth then multiplies the sum."}
      - &is_summed {name: is_summed, data_type: boolean, description: "Whether such scores for one product add up. If not, the best stands."}
      - {name: position, data_type: int, description: "For a pin, its slot."}
      - {name: rule_number, data_type: int, description: "Ties together the rows of one override. It holds for one build only."}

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
      - {name: kind_number, data_type: int, description: "The same for products of one kind, where kinds are capped. It holds for one build only."}
      - {name: brand_number, data_type: int, description: The same for brands.}
      - {name: list_length, data_type: int, description: The placement's slots.}
      - {name: is_without_substitutes, data_type: boolean, description: Whether a product in the cart rules out its kind.}
      - {name: kind_cap, data_type: int, description: The most products of one kind in a list.}
      - {name: brand_cap, data_type: int, description: The most of one brand.}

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
      - {name: kind, data_type: string, description: "What sort of thing it is, as recs__category_rules names it."}
      - &kind_source {name: kind_source, data_type: string, description: "Where the kind comes from: its `subcategory`, a word of its `name`, or failing those its `category` or just the `product`, whose id is then the kind."}
      - {name: is_in_season, data_type: boolean, description: "False for a product that has all but stopped selling, which leaves the lists."}
      - {name: usual_quantity, data_type: double, description: "The median quantity of its order lines, or 1 if it has under five."}
      - {name: first_seen_at, data_type: timestamp, description: "Its first purchase or view, in UTC."}
      - {name: last_seen_at, data_type: timestamp, description: "Its latest purchase or view, in UTC."}
      - {name: brand, data_type: string, description: The catalogue's brand.}
      - {name: tags, data_type: string, description: "Its tags, and its variants'."}
      - {name: unit_cost, data_type: double, description: Its cost.}
      - {name: stock, data_type: double, description: "Its stock, with its variants'. Null if unknown."}
      - {name: woocommerce_id, data_type: string, description: "Its ID, where WooCommerce's products export is the catalogue."}
      - {name: woocommerce_sku, data_type: string, description: Its SKU there.}

  - name: recs__override_effects
    description: What each override did to the product and customer lists. One row per override.
    config: {tags: [recs_lists]}
    columns:
      - {name: rule, data_type: string, description: The override in words.}
      - {name: action, data_type: string, description: "`pin`, `block`, `boost` or `only`."}
      - {name: outcome, data_type: string, description: "`changed slots`, or why it changed none: `not in force`, `unknown product`, `matches no product`, `matches no anchor`, `no such list`, `already there`, `cannot be shown`, `too weak` or `nothing to remove`."}
      - {name: slot_count, data_type: bigint, description: "The slots in which it put, raised, lowered or removed a product, against the lists with no overrides. Past recs_max_cases customers, theirs are estimated from that many."}
      - {name: list_count, data_type: bigint, description: The lists with such a slot.}
      - {name: short_list_count, data_type: bigint, description: Those of them that the rules left short or empty.}
      - {name: placements, data_type: string, description: Their placements.}
      - {name: product_count, data_type: bigint, description: The products that it matches. Null unless it is in force.}
      - {name: anchor_count, data_type: bigint, description: The anchors that it is for. Null for all.}

  - name: recs__bundles
    description: Sets of two or three products that sell together, with no substitutes inside. One row per set.
    data_tests:
      - recs_one_row_per:
          name: recs_a_bundle_stands_once
          arguments: {columns: [first_id, second_id, third_id]}
    columns:
      - {name: product_count, data_type: int, description: 2 or 3.}
      - {name: first_id, data_type: string, description: "A product of the set, in the order of their ids."}
      - {name: second_id, data_type: string, description: The next.}
      - {name: third_id, data_type: string, description: The last. Null for a pair.}
      - {name: bundle_name, data_type: string, description: Their names.}
      - {name: order_count, data_type: bigint, description: The orders that hold the whole set.}
      - {name: expected_count, data_type: double, description: "What chance would give for a pair, and what its pairs would give for a set of three."}
      - {name: bundle_price, data_type: double, description: The price of one of each.}
      - {name: is_recommendable, data_type: boolean, description: Whether some list may show each of them.}

  - name: recs__shopify_variants
    description: What Shopify's import files repeat from its products export. One row per variant of an active product.
    config: {tags: [recs_lists]}
    columns:
      - {name: product_id, data_type: string, description: '{{ doc("recs_product_id") }}'}
      - {name: handle, data_type: string, description: Its handle.}
      - {name: row_number, data_type: bigint, description: The variant's place in the export.}
      - {name: title, data_type: string, description: "Its title, as exported."}
      - {name: options, data_type: string, description: "A JSON array of the name, value and link of each of its three options, as exported."}

  - name: recs__trending
    description: The products that are rising fastest. One row per category, or the whole shop, and position.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_trending_slot_holds_one_product
          arguments: {columns: [category, position]}
    columns:
      - {name: category, data_type: string, description: Null for the whole shop.}
      - *position
      - *product_id
      - {name: score, data_type: double, description: "How far its recent customers exceed its earlier share, in standard errors."}
      - {name: customer_count, data_type: bigint, description: Its customers in the last fortnight. Each guest is one.}
      - {name: expected_count, data_type: double, description: The customers that its share of the eight weeks before would give.}
      - *product_name

  - name: recs__blend_weights
    description: What blend has learned about this shop. One row per signal and feature.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_feature_has_one_weight
          arguments: {columns: [signal, feature]}
    columns:
      - &signal {name: signal, data_type: string, description: "{{ doc('recs_signal') }}"}
      - {name: feature, data_type: string, description: The feature's name.}
      - {name: source, data_type: string, description: "Whose vote it is part of: an `anchor`'s or the customer's `history`'s. `habit` multiplies the sum of all votes."}
      - {name: weight, data_type: double, description: "The weight in use. Above zero, more of the feature means a higher place."}
      - {name: fixed_weight, data_type: double, description: The weight that learning starts from.}
      - {name: lesson_count, data_type: bigint, description: "The orders or sessions that the weights were learned from. 0 in a shop too small to learn from, which keeps the fixed weights."}
      - {name: meaning, data_type: string, description: "The feature, in words."}

  - name: recs__category_rules
    description: Association rules between kinds of product, on all orders. One row per ordered pair at the pair floor.
    data_tests:
      - recs_one_row_per:
          name: recs_a_kind_rule_stands_once
          arguments: {columns: [anchor_category, anchor_kind, anchor_kind_source, category, kind, kind_source]}
    columns:
      - {name: anchor_category, data_type: string, description: The first kind's category. Null for a kind that comes from names.}
      - {name: anchor_kind, data_type: string, description: The kind that the shopper holds.}
      - {name: anchor_kind_source, data_type: string, description: "Where it comes from, as in recs__products."}
      - {name: category, data_type: string, description: The second kind's category.}
      - {name: kind, data_type: string, description: The kind that is bought with it.}
      - *kind_source
      - {name: anchor_count, data_type: bigint, description: The orders that hold the first kind.}
      - {name: kind_count, data_type: bigint, description: The orders that hold the second.}
      - {name: pair_count, data_type: bigint, description: The orders that hold both.}
      - {name: confidence, data_type: double, description: The share of the first kind's orders that hold the second.}
      - {name: adjusted_lift, data_type: double, description: "The pair count over what chance would give, allowing for order sizes. Near 1 for unrelated kinds."}
      - {name: is_complement, data_type: boolean, description: "Whether the two are bought together beyond chance, by enough customers, and not mostly as substitutes."}
      - {name: excess_share, data_type: double, description: "For a complement, the share of its co-purchases beyond chance."}

  - name: recs__rules
    description: Association rules on all data. One row per signal and ordered pair at the pair floor.
    data_tests:
      - recs_one_row_per:
          name: recs_a_rule_stands_once
          arguments: {columns: [signal, anchor_id, product_id]}
    columns:
      - *signal
      - *anchor_id
      - *product_id
      - {name: pair_count, data_type: bigint, description: The groups (orders or sessions) that hold both.}
      - {name: support, data_type: double, description: The share of all groups that hold both.}
      - {name: confidence, data_type: double, description: The share of the anchor's groups that hold the product.}
      - {name: lift, data_type: double, description: Confidence over the share of all groups that hold the product.}
      - {name: adjusted_lift, data_type: double, description: "The pair count over what chance would give, allowing for group sizes. Near 1 for unrelated products."}
      - {name: is_complement, data_type: boolean, description: "Whether the two are bought together beyond chance, by enough customers, and are not substitutes."}
      - {name: excess_share, data_type: double, description: "For a complement, the share of its co-purchases beyond chance."}
