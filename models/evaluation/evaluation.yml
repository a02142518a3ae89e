models:
  - name: int_recs__predictions
    data_tests:
      - recs_one_row_per:
          name: recs_an_evaluated_list_repeats_no_product
          arguments: {columns: [run_key, case_key, product_key]}
