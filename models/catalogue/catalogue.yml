models:
  - name: int_recs__product_ids
    data_tests:
      - recs_one_row_per:
          name: recs_each_spelling_means_one_product
          arguments: {columns: [given_id]}
  - name: int_recs__products
    data_tests:
      - recs_one_row_per:
          name: recs_each_product_has_one_key
          arguments: {columns: [product_id]}
