models:
  - name: int_recs__events
    description: "One row per valid view, cart or purchase event."
  - name: int_recs__group_products
    description: "One row per group and product: bought in that order, or viewed in that session."
  - name: int_recs__groups
    description: "One row per order and per session: whose it is, its side of the cutoff, and why it is set aside."
    data_tests:
      - recs_one_row_per:
          name: recs_no_two_groups_share_a_key
          arguments: {columns: [group_key]}
  - name: int_recs__judged_events
    description: "One row per row of the event input: its product key, or why it is set aside."
  - name: int_recs__judged_lines
    description: "One row per row of the order input: its product key, or why it is set aside."
  - name: int_recs__kept_groups
    description: "One row per order or session that models may learn from."
  - name: int_recs__kept_products
    description: "One row per kept group and product, and again per kept group and kind, whose key then stands as the product's."
  - name: int_recs__kinds
    description: "One row per product: its kind."
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_is_of_one_kind
          arguments: {columns: [product_key]}
  - name: int_recs__losses
    description: "No rows."
  - name: int_recs__name_kinds
    description: "One row per product whose name says what it is: the word, or two, that say so."
  - name: int_recs__order_lines
    description: "One row per valid purchase line."
  - name: int_recs__outcomes
    description: "One row per input, type of row and reason for leaving it out, or none: the rows and their sales."
  - name: int_recs__periods
    description: "One row per signal that has data: the dates it spans, and the last date that evaluation learns from."
  - name: int_recs__placements
    description: "One row per placement: its rules, and the model behind it."
  - name: int_recs__prices
    description: "One row per window and product: its price, and the quantity that people usually buy."
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_has_one_price_in_a_window
          arguments: {columns: [window_key, product_key]}
  - name: int_recs__random_holdout
    description: "One row per order that the random split holds out: as many as the time split does, by lowest md5."
  - name: int_recs__runs
    description: "One row per run: one model, learned in one window, under one set of rules."
    data_tests:
      - recs_one_row_per:
          name: recs_a_model_runs_once_in_a_study
          arguments: {columns: [study, case_set, placement, model, level]}
  - name: int_recs__sale_values
    description: "One row per window and product: what one more sale of it counts for."
  - name: int_recs__session_products
    description: "One row per session and product: the most that the visitor did with it."
  - name: int_recs__volumes
    description: "One row per signal with groups to learn from: the pairs that they hold."
  - name: int_recs__window_groups
    description: "One row per window and group that it learns from."
  - name: int_recs__window_products
    description: "One row per window, group and product: all that any model learns from."
  - name: int_recs__windows
    description: "One row per signal and window: a set of groups to learn from, and the day that it stands on."
    data_tests:
      - recs_one_row_per:
          name: recs_each_window_has_one_key
          arguments: {columns: [window_key]}
