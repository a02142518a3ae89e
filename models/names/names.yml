models:
  - name: int_recs__lenders
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_lends_to_another_once
          arguments: {columns: [window_key, product_key, lender_key]}
