models:
  - name: recs__model_comparison
    description: Every model on the same held-out cases, without the shop's rules and fallbacks; recs__list_scores has the lists as served. One row per protocol and model. If it is empty, recs__run_summary.note says why.
    data_tests:
      - recs_one_row_per:
          name: recs_a_model_is_compared_once
          arguments: {columns: [protocol, model]}
    columns:
      - &protocol {name: protocol, data_type: string, description: "{{ doc('recs_protocol') }}"}
      - &model {name: model, data_type: string, description: "{{ doc('recs_model') }}"}
      - {name: is_challenger, data_type: boolean, description: Whether the lists came in through recs_challengers.}
      - &case_count {name: case_count, data_type: bigint, description: The held-out orders or sessions tested.}
      - &hit_rate {name: hit_rate, data_type: double, description: The share of cases whose list showed a hidden product.}
      - {name: hit_rate_low, data_type: double, description: The lower end of the hit rate's 95% Wilson interval.}
      - {name: hit_rate_high, data_type: double, description: The upper end of that interval.}
      - {name: precision_at_k, data_type: double, description: "Hidden products shown over the list's length, averaged over cases."}
      - {name: purchase_case_count, data_type: bigint, description: The session cases that bought a product other than the context.}
      - {name: purchase_hit_rate, data_type: double, description: The share of those whose list showed something that they bought.}
      - {name: products_shown, data_type: bigint, description: The distinct products in any list.}
      - {name: coverage, data_type: double, description: Products shown as a share of all products.}
      - {name: new_item_hit_rate, data_type: double, description: The share of basket cases hit with a product that the customer did not own.}
      - {name: owned_slot_share, data_type: double, description: The share of basket slots holding a product that the customer bought in training.}
      - {name: bestseller_slot_share, data_type: double, description: The share of slots holding one of the commonest products in training.}
      - &discovery_slot_share {name: discovery_slot_share, data_type: double, description: The share of basket slots holding neither an owned product nor a bestseller.}
      - &filler_slot_share {name: filler_slot_share, data_type: double, description: "The share of slots that the model left open, filled by popularity."}
      - {name: complement_hit_rate, data_type: double, description: The share of cases hit with a true complement. Needs an answer key.}
      - &value {name: value_per_1000, data_type: double, description: "The price of the true complements hit, per 1,000 cases. Needs an answer key."}
      - &estimate {name: estimated_value_per_1000, data_type: double, description: "Extra co-purchase revenue within reach per 1,000 basket cases, from orders alone. Only a live test shows how much of it a list brings in."}
      - {name: estimated_value_low, data_type: double, description: The lower end of the estimate's 95% interval.}
      - {name: estimated_value_high, data_type: double, description: The upper end of that interval.}
      - {name: value_unit, data_type: string, description: "What the estimate counts: `revenue`, `margin`, or `units` where there are no prices."}

  - name: recs__model_differences
    description: Paired comparisons of hit rate. One row per protocol and ordered pair of models.
    data_tests:
      - recs_one_row_per:
          name: recs_two_models_differ_once
          arguments: {columns: [protocol, model, other_model]}
    columns:
      - *protocol
      - *model
      - {name: other_model, data_type: string, description: The model that it is compared with.}
      - {name: is_against_best, data_type: boolean, description: Whether the other model has the highest hit rate of ours.}
      - *case_count
      - {name: hit_rate_difference, data_type: double, description: The model's hit rate minus the other's.}
      - {name: difference_low, data_type: double, description: The lower end of the paired difference's 95% interval.}
      - {name: difference_high, data_type: double, description: The upper end of that interval.}
      - {name: is_beyond_noise, data_type: boolean, description: "Whether the interval excludes zero. The customer is its unit."}

  - name: recs__list_scores
    description: Every placement's list as it is served, with its rules, fallbacks and filler, on the held-out cases. One row per placement and way of serving it.
    data_tests:
      - recs_one_row_per:
          name: recs_a_served_list_is_scored_once
          arguments: {columns: [placement, served_as]}
    columns:
      - &placement {name: placement, data_type: string, description: The published list.}
      - &served_as {name: served_as, data_type: string, description: "{{ doc('recs_served_as') }}"}
      - *model
      - {name: protocol, data_type: string, description: "`basket` or `session`, or `next_order` for a list that is sent to a customer: it hits if their first held-out order holds any of it."}
      - *case_count
      - {name: customer_count, data_type: bigint, description: The customers behind those cases. Each guest is one.}
      - *hit_rate
      - {name: hit_rate_low, data_type: double, description: "The lower end of the hit rate's 95% Wilson interval, widened where customers have many cases."}
      - {name: hit_rate_high, data_type: double, description: The upper end of that interval.}
      - {name: listed_share, data_type: double, description: The share of cases that got a list at all.}
      - {name: slot_hit_rate, data_type: double, description: "The share of the slots shown that were hits. It is the fair measure of a list that is often short or empty, as `reorder` is."}
      - {name: baseline_slot_hit_rate, data_type: double, description: "The same for what the list has to beat: top sellers, or for `reorder` the customer's most bought."}
      - {name: filler_share, data_type: double, description: The share of the slots shown whose reason ends in `best_seller`.}
      - *estimate
      - {name: estimated_value_low, data_type: double, description: The lower end of the estimate's 95% interval.}
      - {name: estimated_value_high, data_type: double, description: The upper end of that interval.}
      - {name: annual_value, data_type: double, description: The estimate for a year's orders.}
      - {name: annual_value_low, data_type: double, description: The lower end of its 95% interval.}
      - {name: annual_value_high, data_type: double, description: The upper end of that interval.}
      - {name: value_unit, data_type: string, description: "What the estimate counts: `revenue`, `margin`, or `units` where there are no prices."}
      - *value
      - {name: override_hit_rate_cost, data_type: double, description: "The hit rate of the same list with no overrides, less this one's. Null without overrides, and for `product`."}
      - {name: override_annual_cost, data_type: double, description: The same for the annual value. recs__list_differences has both intervals.}

  - name: recs__replay
    description: The served lists, rebuilt at several dates through the holdout. Empty unless recs_replay_builds is set. One row per placement and date.
    data_tests:
      - recs_one_row_per:
          name: recs_a_rebuild_is_scored_once
          arguments: {columns: [placement, rebuilt_on]}
    columns:
      - *placement
      - {name: rebuilt_on, data_type: date, description: The last day that the build learned from. Its cases run from the next day to the next build.}
      - *case_count
      - *hit_rate
      - {name: fixed_hit_rate, data_type: double, description: "On the same cases, the hit rate of the lists made at the cutoff."}
      - *estimate
      - {name: fixed_estimated_value_per_1000, data_type: double, description: "On the same cases, the estimate for the lists made at the cutoff."}

  - name: recs__list_differences
    description: Served lists against their rivals, paired by customer. One row per placement, way of serving it and rival.
    data_tests:
      - recs_one_row_per:
          name: recs_a_list_meets_a_rival_once
          arguments: {columns: [placement, served_as, rival_kind, rival]}
    columns:
      - *placement
      - *served_as
      - {name: rival_kind, data_type: string, description: "`baseline` or `challenger`, under this placement's rules; the same list with no `overrides`; or another `placement`."}
      - {name: rival, data_type: string, description: That model's or placement's name.}
      - *case_count
      - {name: hit_rate_gain, data_type: double, description: The list's hit rate minus the rival's.}
      - {name: hit_rate_gain_low, data_type: double, description: The lower end of its 95% interval.}
      - {name: hit_rate_gain_high, data_type: double, description: The upper end of that interval.}
      - {name: annual_gain, data_type: double, description: The list's annual value minus the rival's. Only basket cases have one.}
      - {name: annual_gain_low, data_type: double, description: The lower end of its 95% interval.}
      - {name: annual_gain_high, data_type: double, description: The upper end of that interval.}

  - name: recs__evaluation_cases
    description: The cases of the time split. One row per protocol, case and product.
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_has_one_role_in_a_case
          arguments: {columns: [protocol, case_id, product_id]}
    columns:
      - *protocol
      - {name: case_id, data_type: string, description: The held-out order's or session's id.}
      - &customer_id {name: customer_id, data_type: string, description: "{{ doc('recs_customer_id') }}"}
      - &product_id {name: product_id, data_type: string, description: "{{ doc('recs_product_id') }}"}
      - {name: role, data_type: string, description: "`context` (given to the model) or `target` (hidden from it)."}

  - name: recs__training_data
    description: What evaluation learns from, for training a challenger. One row per protocol, group and product.
    columns:
      - *protocol
      - {name: group_id, data_type: string, description: The order's or session's id.}
      - *customer_id
      - *product_id
      - {name: occurred_at, data_type: timestamp, description: "When the product was first bought or viewed in the group, in UTC."}

  - name: recs__floor_sweep
    description: What the support floor of complement_rules trades. One row per floor.
    data_tests:
      - recs_one_row_per:
          name: recs_a_floor_is_swept_once
          arguments: {columns: [support_floor]}
    columns:
      - &support_floor {name: support_floor, data_type: int, description: The fewest orders that a pair of complement_rules must be in.}
      - *case_count
      - *hit_rate
      - *discovery_slot_share
      - *filler_slot_share
      - *value
      - *estimate

  - name: recs__split_comparison
    description: How much a random split flatters each basket model. One row per model.
    data_tests:
      - recs_one_row_per:
          name: recs_a_model_is_split_once
          arguments: {columns: [model]}
    columns:
      - *model
      - {name: time_hit_rate, data_type: double, description: The hit rate with the latest orders held out.}
      - {name: random_hit_rate, data_type: double, description: The hit rate with as many orders held out at random.}
      - {name: time_case_count, data_type: bigint, description: The cases of the time split.}
      - {name: random_case_count, data_type: bigint, description: The cases of the random split.}

  - name: recs__rule_quality
    description: What the top twenty purchase rules are like. One row per ranking that has any rule.
    data_tests:
      - recs_one_row_per:
          name: recs_a_ranking_is_judged_once
          arguments: {columns: [ranking]}
    columns:
      - {name: ranking, data_type: string, description: "`confidence`, `lift`, or `floored_lift` (lift at the support floor)."}
      - {name: rule_count, data_type: bigint, description: "The rules judged: twenty, or all there are."}
      - {name: true_link_share, data_type: double, description: "The share that are true links, in either direction. Needs recs_true_complements."}
      - {name: complement_share, data_type: double, description: The share that recs__rules flags as complements.}
      - {name: bestseller_share, data_type: double, description: The share that point at one of the commonest products.}
      - {name: median_pair_count, data_type: double, description: The median number of orders behind a rule.}

  - name: recs__cold_start
    description: Lists for a product with no history, simulated on cases whose context has history and a lender. One row per strategy.
    data_tests:
      - recs_one_row_per:
          name: recs_a_strategy_is_tried_once
          arguments: {columns: [strategy]}
    columns:
      - *protocol
      - {name: strategy, data_type: string, description: "`own_history` (the ceiling), `category_top_sellers` (the floor), `inherited` (one lender's list) or `similar_names` (five lenders and their lists)."}
      - *case_count
      - *hit_rate
      - {name: gap_closed, data_type: double, description: How far the strategy gets from the floor (0) to the ceiling (1).}
      - {name: is_published, data_type: boolean, description: Whether the published lists use this strategy.}
      - {name: no_lender_share, data_type: double, description: The share of all cases whose context has no lender.}
      - {name: truly_cold_case_count, data_type: bigint, description: The cases whose context has no training history at all.}

  - name: recs__learning_curve
    description: When a product's own list overtakes the fallback. One row per length of history.
    data_tests:
      - recs_one_row_per:
          name: recs_a_history_length_is_tried_once
          arguments: {columns: [history_count]}
    columns:
      - *protocol
      - {name: history_count, data_type: int, description: The context's latest orders or sessions that its list may learn from.}
      - *case_count
      - {name: own_hit_rate, data_type: double, description: The hit rate of the list learned from that much history.}
      - {name: fallback_hit_rate, data_type: double, description: The hit rate of `similar_names` on the same cases.}
      - {name: is_enough, data_type: boolean, description: Whether the own list does better.}
      - {name: typical_days, data_type: double, description: The days that the median product takes to gather that much history.}

  - name: recs__product_readiness
    description: How far each product is from a list of its own. One row per product.
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_is_ready_or_not_once
          arguments: {columns: [product_id]}
    columns:
      - *product_id
      - {name: product_name, data_type: string, description: "{{ doc('recs_product_name') }}"}
      - &signal {name: signal, data_type: string, description: "{{ doc('recs_signal') }}"}
      - {name: history_count, data_type: bigint, description: The orders or sessions that hold the product so far.}
      - {name: lender_id, data_type: string, description: The established product with the most similar name.}
      - {name: lender_similarity, data_type: double, description: The Jaccard index of the two names' words.}
      - {name: needed_count, data_type: int, description: "The least history that beat the fallback in recs__learning_curve. Null if none did."}
      - {name: is_ready, data_type: boolean, description: Whether the product has that much.}
      - {name: days_to_enough_history, data_type: int, description: "The days until it has, at its own pace so far, or the median product's if it has no history."}

  - name: recs__run_summary
    description: The split behind the comparison. One row per protocol that has data.
    data_tests:
      - recs_one_row_per:
          name: recs_a_protocol_is_summed_up_once
          arguments: {columns: [protocol]}
    columns:
      - *protocol
      - *signal
      - {name: first_date, data_type: date, description: The first day of valid data.}
      - {name: cutoff_date, data_type: date, description: The last day that evaluation learns from.}
      - {name: last_date, data_type: date, description: The last day of valid data.}
      - {name: training_count, data_type: bigint, description: The groups (orders or sessions) that end on or before the cutoff.}
      - {name: holdout_count, data_type: bigint, description: The groups that start after it.}
      - {name: straddling_count, data_type: bigint, description: "The groups that span it, used by published lists only."}
      - {name: set_aside_count, data_type: bigint, description: The groups left out as oversized or automated.}
      - *case_count
      - {name: product_count, data_type: bigint, description: All products.}
      - {name: supported_product_count, data_type: bigint, description: "The products in any pair at the pair floor, on all data."}
      - {name: training_supported_product_count, data_type: bigint, description: "The same, on training data."}
      - {name: note, data_type: string, description: "Why the protocol has no comparison, if it has none."}
      - {name: list_length, data_type: int, description: The slots in each evaluated list.}
      - {name: max_group_size, data_type: int, description: The most products that a group may hold.}
      - {name: min_pair_count, data_type: int, description: "The pair floor: the fewest groups that a rule rests on."}
      - *support_floor
      - {name: is_simulated, data_type: boolean, description: True for the simulated demo shop.}
      - {name: currency, data_type: string, description: "The recs_currency setting."}
