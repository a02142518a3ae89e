models:
  - name: int_recs__test_moments
    data_tests:
      - recs_one_row_per:
          name: recs_test_moments_stand_once
          arguments: {columns: [cohort, weeks, metric]}
  - name: int_recs__test_customers
    data_tests:
      - recs_one_row_per:
          name: recs_a_customer_is_in_one_arm
          arguments: {columns: [customer_id]}
