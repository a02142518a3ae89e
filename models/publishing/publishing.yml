models:
  - name: int_recs__product_lists
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_list_repeats_no_product
          arguments: {columns: [placement, anchor_key, product_key]}
  - name: int_recs__customer_lists
    data_tests:
      - recs_one_row_per:
          name: recs_a_customer_list_repeats_no_product
          arguments: {columns: [placement, customer_key, product_key]}
  - name: int_recs__exploration
    data_tests:
      - recs_one_row_per:
          name: recs_a_list_tries_one_new_product
          arguments: {columns: [placement, anchor_key]}
