models:
  - name: int_recs__value_differences
    data_tests:
      - recs_one_row_per:
          name: recs_two_models_differ_in_value_once
          arguments: {columns: [model, other_model]}
