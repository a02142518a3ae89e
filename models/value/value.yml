models:
  - name: int_recs__link_candidates
    description: Pairs bought together well above chance that are not substitutes.
  - name: int_recs__link_tests
    description: The candidates that pass the false-discovery rule.
  - name: int_recs__links
    description: The complements found in each window of orders.
    data_tests:
      - recs_one_row_per:
          name: recs_each_link_stands_once
          arguments: {columns: [window_key, anchor_key, product_key]}
  - name: int_recs__case_values
    description: What a hit on each basket case earns.
    data_tests:
      - recs_one_row_per:
          name: recs_each_case_has_one_value
          arguments: {columns: [case_key]}
  - name: int_recs__run_values
    description: Each run's estimated value, per 1,000 cases and per year.
    data_tests:
      - recs_one_row_per:
          name: recs_each_run_has_one_value
          arguments: {columns: [run_key]}
