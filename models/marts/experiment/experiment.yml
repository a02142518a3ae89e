models:
  - name: recs__test_design
    description: >
      One row per metric: what a live test of the basket list needs, worked out from a rehearsal on
      the last weeks of orders before the test. Empty without orders.
    data_tests:
      - recs_one_row_per:
          name: recs_each_metric_is_designed_once
          arguments: {columns: [metric]}
    columns:
      - &metric
        name: metric
        data_type: string
        description: >
          revenue_per_customer, revenue_per_order, orders_per_customer, or attach_rate (the share of
          orders that hold a product of recs__test_products).
      - &position {name: position, data_type: int, description: The metric's place in reading order.}
      - &role
        name: role
        data_type: string
        description: >
          primary (decides the test), guard (must not get worse), or fallback (decides a test that
          revenue cannot).
      - {name: unit, data_type: string, description: What is randomised and analysed.}
      - {name: arms, data_type: string, description: "The arms, of equal size."}
      - &has_prices
        name: has_prices
        data_type: boolean
        description: False when the shop gave no prices, so that revenue counts units sold.
      - {name: baseline, data_type: double, description: The metric's mean in the rehearsal.}
      - {name: relative_effect, data_type: double, description: "The effect to detect, as a fraction of the baseline."}
      - {name: effect, data_type: double, description: "The effect to detect, in the metric's units."}
      - name: effect_source
        data_type: string
        description: setting (recs_test_effect), estimate (the value of the list to ship) or default.
      - name: standard_deviation
        data_type: double
        description: The metric's spread per customer in the rehearsal, by the delta method, before CUPED.
      - &variance_reduction
        name: variance_reduction
        data_type: double
        description: The share of the variance that CUPED removes by allowing for earlier orders.
      - name: customers_per_arm
        data_type: bigint
        description: Customers needed in each arm, with CUPED, counting those who will buy nothing.
      - {name: customers_per_arm_without_cuped, data_type: bigint, description: The same for an unadjusted readout.}
      - name: available_per_arm
        data_type: bigint
        description: Customers that each arm had in the rehearsal, at the length the row is based on.
      - {name: weeks, data_type: bigint, description: The shortest test that has enough customers.}
      - name: is_extrapolated
        data_type: boolean
        description: >
          True when no rehearsed length was enough. Weeks is then the longest one scaled by the
          shortfall, and only a rough guide.
      - {name: max_weeks, data_type: int, description: The longest test the shop would run (recs_test_max_weeks).}
      - {name: is_feasible, data_type: boolean, description: Whether weeks is at most max_weeks.}
      - name: detectable_effect_4_weeks
        data_type: double
        description: The smallest relative effect that 4 weeks could detect. Null when history is shorter.
      - {name: detectable_effect_8_weeks, data_type: double, description: The same for 8 weeks.}
      - {name: detectable_effect_12_weeks, data_type: double, description: The same for 12 weeks.}
      - {name: alpha, data_type: double, description: The chance of finding an effect where there is none.}
      - {name: power, data_type: double, description: The chance of finding an effect of the designed size.}
      - name: guest_revenue_share
        data_type: double
        description: The share of recent revenue with no customer id, which a test by customer cannot see.
      - {name: note, data_type: string, description: "Why the metric could not be sized, if it could not."}
      - {name: reach_share, data_type: double, description: "The part of the list's gain over top sellers that an estimated effect supposes: the recs_test_reach_share setting."}

  - name: recs__test_assignments
    description: One row per customer who has ordered, with the arm that a salted hash of their id gives.
    data_tests:
      - recs_one_row_per:
          name: recs_each_customer_is_assigned_once
          arguments: {columns: [customer_id]}
    columns:
      - {name: customer_id, data_type: string, description: The customer.}
      - {name: variant, data_type: string, description: control (today's list) or treatment (the new one).}

  - name: recs__test_products
    description: >
      One row per product counted in the attach rate: recs_test_products, or else those that
      the list showed most before the test, for how well they sell.
    data_tests:
      - recs_one_row_per:
          name: recs_each_test_product_stands_once
          arguments: {columns: [product_id]}
    columns:
      - {name: product_id, data_type: string, description: The product.}
      - {name: product_name, data_type: string, description: "Its name, if known."}
      - {name: slot_share, data_type: double, description: "Its share of the slots that the imported list showed before the test, each counted as often as its anchor sold."}

  - name: recs__test_results
    description: One row per metric, with the live test's readout. Empty without recs_assignments.
    data_tests:
      - recs_one_row_per:
          name: recs_each_metric_is_read_out_once
          arguments: {columns: [metric]}
    columns:
      - *metric
      - *position
      - *role
      - *has_prices
      - {name: control_count, data_type: bigint, description: "Customers in the control arm, buyers or not."}
      - {name: treatment_count, data_type: bigint, description: The same for the treatment arm.}
      - {name: control_mean, data_type: double, description: "The metric in the control arm, unadjusted."}
      - {name: treatment_mean, data_type: double, description: "The metric in the treatment arm, unadjusted."}
      - name: effect
        data_type: double
        description: Treatment minus control in the metric's units, adjusted by CUPED.
      - {name: effect_low, data_type: double, description: The lower end of the effect's interval.}
      - {name: effect_high, data_type: double, description: The upper end of the effect's interval.}
      - {name: relative_effect, data_type: double, description: The effect as a fraction of the adjusted control mean.}
      - *variance_reduction
      - {name: confidence_level, data_type: double, description: "The interval's level, 1 - recs_test_alpha."}
      - name: sample_ratio_p
        data_type: double
        description: The chance that a fair coin splits the customers at least this unevenly.
      - name: has_sample_ratio_alarm
        data_type: boolean
        description: True when sample_ratio_p is below 0.001, which points to broken assignment or logging.
      - name: uncovered_revenue
        data_type: double
        description: >
          Revenue during the test that no arm counts: guests, unassigned customers, and orders placed
          before their customer's assignment.
      - {name: uncovered_revenue_share, data_type: double, description: That revenue as a share of all during the test.}
      - {name: starts_on, data_type: date, description: The date of the first assignment.}
      - {name: ends_on, data_type: date, description: The last day that counts (recs_test_ends_on).}
      - {name: last_date, data_type: date, description: The date of the latest order in the data.}
      - name: status
        data_type: string
        description: >
          ended, running (the data has not reached ends_on), no_end_date, invalid (the sample-ratio
          alarm) or too_little_data.
      - name: verdict
        data_type: string
        description: better, worse or inconclusive. Null unless status is ended.

unit_tests:
  - name: recs_an_ended_test_can_be_better
    model: recs__test_results
    # Unit tests run with the demo, and never in a shop's own build.
    config: &with_the_demo
      enabled: "{{ (project_name == 'recs' and target.type == 'duckdb' and not var('recs_order_lines', '') and not var('recs_events', '')) | as_bool }}"
    overrides: {vars: {recs_test_alpha: 0.05}}
    given:
      - input: ref('int_recs__test_period')
        format: csv
        rows: |
          starts_on,ends_on,last_date
          2025-03-03,2025-04-27,2025-04-27
      - input: ref('int_recs__test_metrics')
        format: csv
        rows: |
          metric
          revenue_per_customer
      - input: ref('int_recs__test_moments')
        format: csv
        rows: |
          cohort,metric,customer_count,metric_mean,metric_variance,prior_variance,covariance
          control,revenue_per_customer,1000,20,100,0,0
          treatment,revenue_per_customer,1000,22,100,0,0
          both,revenue_per_customer,1000,20,100,0,0
      - input: ref('int_recs__test_customers')
        format: csv
        rows: |
          variant
          control
          treatment
      - {input: ref('int_recs__test_orders'), rows: []}
    expect:
      format: csv
      rows: |
        status,verdict
        ended,better

  - name: recs_an_ended_test_can_be_worse
    model: recs__test_results
    config: *with_the_demo
    overrides: {vars: {recs_test_alpha: 0.05}}
    given:
      - input: ref('int_recs__test_period')
        format: csv
        rows: |
          starts_on,ends_on,last_date
          2025-03-03,2025-04-27,2025-04-27
      - input: ref('int_recs__test_metrics')
        format: csv
        rows: |
          metric
          revenue_per_customer
      - input: ref('int_recs__test_moments')
        format: csv
        rows: |
          cohort,metric,customer_count,metric_mean,metric_variance,prior_variance,covariance
          control,revenue_per_customer,1000,20,100,0,0
          treatment,revenue_per_customer,1000,18,100,0,0
          both,revenue_per_customer,1000,20,100,0,0
      - input: ref('int_recs__test_customers')
        format: csv
        rows: |
          variant
          control
          treatment
      - {input: ref('int_recs__test_orders'), rows: []}
    expect:
      format: csv
      rows: |
        status,verdict
        ended,worse

  - name: recs_an_ended_test_can_be_inconclusive
    model: recs__test_results
    config: *with_the_demo
    overrides: {vars: {recs_test_alpha: 0.05}}
    given:
      - input: ref('int_recs__test_period')
        format: csv
        rows: |
          starts_on,ends_on,last_date
          2025-03-03,2025-04-27,2025-04-27
      - input: ref('int_recs__test_metrics')
        format: csv
        rows: |
          metric
          revenue_per_customer
      - input: ref('int_recs__test_moments')
        format: csv
        rows: |
          cohort,metric,customer_count,metric_mean,metric_variance,prior_variance,covariance
          control,revenue_per_customer,1000,20,100,0,0
          treatment,revenue_per_customer,1000,20.5,100,0,0
          both,revenue_per_customer,1000,20,100,0,0
      - input: ref('int_recs__test_customers')
        format: csv
        rows: |
          variant
          control
          treatment
      - {input: ref('int_recs__test_orders'), rows: []}
    expect:
      format: csv
      rows: |
        status,verdict
        ended,inconclusive

  - name: recs_a_running_test_has_no_verdict_however_large_the_effect
    model: recs__test_results
    config: *with_the_demo
    overrides: {vars: {recs_test_alpha: 0.05}}
    given:
      - input: ref('int_recs__test_period')
        format: csv
        rows: |
          starts_on,ends_on,last_date
          2025-03-03,2025-04-27,2025-04-26
      - input: ref('int_recs__test_metrics')
        format: csv
        rows: |
          metric
          revenue_per_customer
      - input: ref('int_recs__test_moments')
        format: csv
        rows: |
          cohort,metric,customer_count,metric_mean,metric_variance,prior_variance,covariance
          control,revenue_per_customer,1000,20,100,0,0
          treatment,revenue_per_customer,1000,60,100,0,0
          both,revenue_per_customer,1000,20,100,0,0
      - input: ref('int_recs__test_customers')
        format: csv
        rows: |
          variant
          control
          treatment
      - {input: ref('int_recs__test_orders'), rows: []}
    expect:
      format: csv
      rows: |
        status,verdict
        running,

  - name: recs_a_lopsided_split_has_no_verdict
    model: recs__test_results
    config: *with_the_demo
    overrides: {vars: {recs_test_alpha: 0.05}}
    given:
      - input: ref('int_recs__test_period')
        format: csv
        rows: |
          starts_on,ends_on,last_date
          2025-03-03,2025-04-27,2025-04-27
      - input: ref('int_recs__test_metrics')
        format: csv
        rows: |
          metric
          revenue_per_customer
      - input: ref('int_recs__test_moments')
        format: csv
        rows: |
          cohort,metric,customer_count,metric_mean,metric_variance,prior_variance,covariance
          control,revenue_per_customer,1000,20,100,0,0
          treatment,revenue_per_customer,1000,60,100,0,0
          both,revenue_per_customer,1000,20,100,0,0
      - input: ref('int_recs__test_customers')
        format: csv
        rows: |
          variant
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
          treatment
      - {input: ref('int_recs__test_orders'), rows: []}
    expect:
      format: csv
      rows: |
        status,verdict
        invalid,
