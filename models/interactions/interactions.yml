models:
  - name: int_recs__groups
    data_tests:
      - recs_one_row_per:
          name: recs_no_two_groups_share_a_key
          arguments: {columns: [group_key]}
  - name: int_recs__prices
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_has_one_price_in_a_window
          arguments: {columns: [window_key, product_key]}
