models:
  - name: int_recs__rehearsal_customers
    description: "One row per customer and range of test lengths: the customer's totals, had a test of between first_week and last_week weeks been run on recent history."
  - name: int_recs__test_customers
    description: "One row per customer assigned to the live test: their totals since assignment and before it."
    data_tests:
      - recs_one_row_per:
          name: recs_a_customer_is_in_one_arm
          arguments: {columns: [customer_id]}
  - name: int_recs__test_metrics
    description: "One row per metric of the live test: its role, and which customer total it divides by which."
  - name: int_recs__test_moments
    description: "One row per cohort, length in weeks and metric: its mean, and its variance per customer by the delta method."
    data_tests:
      - recs_one_row_per:
          name: recs_test_moments_stand_once
          arguments: {columns: [cohort, weeks, metric]}
  - name: int_recs__test_orders
    description: "One row per order that the design or the readout needs."
  - name: int_recs__test_period
    description: "One row: the dates of the live test, and of the stretch of history that it is designed from."
  - name: int_recs__test_products
    description: "One row per product of the fixed set whose attach rate the live test measures, and its share of the slots that evidence fills in the imported list."
