name: recs
version: 0.1.0
config-version: 2
require-dbt-version: [">=1.11.0", "<2.0.0"]
profile: recs

flags:
  # A test runs only in a selection that holds all that it reads.
  indirect_selection: buildable
  send_anonymous_usage_stats: false

models:
  recs:
    +materialized: "{{ 'recs_table' if target.type == 'duckdb' else 'table' }}"
    +docs: {show: false}
    # A partial rebuild is right or refuses: macros/stamps.sql.
    +pre-hook: "{{ recs.recs_refuse_emptying() }}{{ recs.recs_refuse_stale_parents() }}"
    +post-hook: "{{ recs.recs_stamp() }}"
    marts:
      +materialized: table
      +pre-hook: "{{ recs.recs_wait_for_guards() }}"
      +docs: {show: true}
      +contract: {enforced: true}
      +persist_docs: {relation: true, columns: true}

# docs/settings.md explains each of these; macros/settings.sql says what each accepts.
vars:
  # Inputs
  recs_order_lines: ""
  recs_orders: ""
  recs_events: ""
  recs_products: ""
  recs_answer_key: ""
  recs_true_complements: ""
  recs_overrides: ""
  recs_carts: ""
  recs_challengers: ""
  recs_assignments: ""
  recs_impressions: ""

  # Reading them
  recs_columns: {}
  recs_order_format: lines
  recs_event_format: events
  recs_ga4_product_key: item_id
  recs_date_format: ""
  recs_decimal_mark: ""
  recs_encoding: ""
  recs_customer_hash_key: ""
  recs_excluded_products: []
  recs_included_products: []

  # Counting
  recs_max_order_size: 100
  recs_max_session_size: 30
  recs_min_pair_count: 3
  recs_neighbour_count: 100
  recs_cosine_neighbour_count: 200
  recs_cosine_history_size: 100
  recs_support_floor: 60
  recs_min_link_customers: 5
  recs_event_weights: {view: 1, cart: 3, purchase: 5}

  # Lists
  recs_placement_models: {}
  recs_import_placement: basket
  recs_objective: revenue
  recs_min_stock: 1
  recs_max_per_kind: ""
  recs_max_per_brand: ""
  recs_list_length: 5
  recs_product_page_length: 10
  recs_inactive_days: 90
  recs_lender_min_groups: 20
  recs_common_word_share: 0.3
  recs_rare_word_products: 200
  recs_exploration_share: 0.2
  recs_exploration_days: 30

  # Evaluation
  recs_order_holdout_days: 84
  recs_event_holdout_days: 21
  recs_order_cutoff: ""
  recs_event_cutoff: ""
  recs_max_cases: 20000
  recs_replay_builds: 0
  recs_bestseller_count: 6
  recs_sweep_floors: [5, 20, 60, 150, 400]
  recs_min_gain_share: 0.005
  recs_annual_orders: ""
  recs_currency: ""

  # Live test
  recs_test_salt: recs
  recs_test_alpha: 0.05
  recs_test_power: 0.8
  recs_test_effect: ""
  recs_test_reach_share: 0.25
  recs_test_max_weeks: 12
  recs_test_products: []
  recs_test_ends_on: ""

  # Scheduling and limits
  recs_today: ""
  recs_warehouse_schema: ""
  recs_accept_changes: false
  recs_history_days: 365
  recs_max_history_rows: 3000000
  recs_max_staleness_days: ""
  recs_max_products: 2000000
  recs_max_pairs: 5000000000

  # The simulated shop
  recs_demo_orders: 30000
  recs_demo_products: 87
  recs_demo_sessions: 30000
  recs_demo_seed: 1
  recs_demo_basket_spread: 1
  recs_demo_link_strength: 1
