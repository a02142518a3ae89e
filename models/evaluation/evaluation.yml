models:
  - name: int_recs__case_filled
    description: "One row per run, case and place, with bestsellers in the places that were left."
  - name: int_recs__case_fillers
    description: "One row per run on held-out cases, and place among what fills its lists."
  - name: int_recs__case_offers
    description: "One row per run on held-out cases, anchor and product: the offers of the served lists as they are, and those of every model on its own, for the anchors that cases hold."
  - name: int_recs__case_personal_offers
    description: "One row per run on held-out cases, customer of a case and product that their history speaks for or against."
  - name: int_recs__case_pooled
    description: "One row per run, case and bestseller that could fill its list, if that is short."
  - name: int_recs__case_products
    description: "One row per case and product: shown to the models as context, or hidden from them as a target."
  - name: int_recs__case_ranked
    description: "One row per run, case and place: the best that its anchors and its customer offer."
  - name: int_recs__case_requests
    description: "One row per run, case and thing that it holds: each case as a request to the ranker."
  - name: int_recs__case_results
    description: "One row per run and case: how its list did."
  - name: int_recs__case_totals
    description: "One row per run, case and product that could be in its list."
  - name: int_recs__case_values
    description: "One row per basket case of the time split: what showing its hidden product earns, whichever model shows it, and how many of a year's order lines the case stands for."
    data_tests:
      - recs_one_row_per:
          name: recs_each_case_has_one_value
          arguments: {columns: [case_key]}
  - name: int_recs__cases
    description: "One row per case: a held-out order or session, in one set of cases."
  - name: int_recs__choice
    description: "One row: which served list to put on the basket page, and what may be claimed for it."
  - name: int_recs__cold_cases
    description: "One row per cold-start case: its context product's history, and whether it has a lender."
  - name: int_recs__credits
    description: "One row per anchor and product that are linked, and per such pair of kinds: the share of their joint orders that would not have happened without the link."
  - name: int_recs__history_rates
    description: "One row per product: its groups so far in the signal that cold start is judged on, and their daily rate."
  - name: int_recs__list_contests
    description: "One row per served list and rival on the same cases: its placement's baseline, a challenger under the same rules, itself without the overrides, or another placement served the same way."
  - name: int_recs__list_evidence
    description: "One row per list that could go on the basket page: all that the choice between them rests on."
  - name: int_recs__merged_rows
    description: "One row per run of imported rows, case and position: what a storefront can show a cart from the import files alone, which hold no filler."
  - name: int_recs__model_contests
    description: "One row per ordered pair of basket models that the beliefs are judged on: which guesses better and which is worth more."
  - name: int_recs__predictions
    description: "One row per run, case and position: the list that would have been shown."
    data_tests:
      - recs_one_row_per:
          name: recs_an_evaluated_list_repeats_no_product
          arguments: {columns: [run_key, case_key, product_key]}
  - name: int_recs__run_customers
    description: "One row per run and customer among its cases: what the run's hits came to."
  - name: int_recs__run_differences
    description: "One row per ordered pair of runs on the same cases, and measure: by how much the first is ahead, customer by customer."
    data_tests:
      - recs_one_row_per:
          name: recs_two_runs_differ_once_in_a_measure
          arguments: {columns: [run_key, other_run_key, measure]}
  - name: int_recs__run_metrics
    description: "One row per run that has cases: its metrics."
  - name: int_recs__run_values
    description: "One row per run on the time split's basket cases: the extra co-purchase value within reach of its lists, per 1,000 cases and per year."
    data_tests:
      - recs_one_row_per:
          name: recs_each_run_has_one_value
          arguments: {columns: [run_key]}
  - name: int_recs__score_floors
    description: "One row per basket case and plain model's run: a score that a full list already reaches from each cue's first few offers."
  - name: int_recs__short_history
    description: "One row per window, length of history, anchor and product: how often the product is in the anchor's latest few groups."
  - name: int_recs__slot_values
    description: "One row per run on the basket cases, and position: how often the slot hits, and what it earns."
  - name: int_recs__slots
    description: "One row per run, case and position: what the product shown there turned out to be."

unit_tests:
  - name: recs_a_hit_earns_nothing_beside_its_substitute
    description: Product 9 is linked to 1, which costs the same. Case 2 also holds its substitute by name, and case 3 one of its kind. In case 4 only the kinds are linked.
    model: int_recs__case_values
    # Unit tests run with the demo, and never in a shop's own build.
    config: &with_the_demo
      enabled: "{{ (project_name == 'recs' and target.type == 'duckdb' and not var('recs_order_lines', '') and not var('recs_events', '')) | as_bool }}"
    given:
      - input: ref('int_recs__cases')
        format: csv
        rows: |
          case_key,case_set
          1,basket
          2,basket
          3,basket
          4,basket
      - input: ref('int_recs__case_products')
        format: csv
        rows: |
          case_key,case_set,product_key,role
          1,basket,1,context
          1,basket,9,target
          2,basket,1,context
          2,basket,2,context
          2,basket,9,target
          3,basket,1,context
          3,basket,3,context
          3,basket,9,target
          4,basket,4,context
          4,basket,9,target
      - input: ref('int_recs__windows')
        format: csv
        rows: |
          window_key,signal,training_window
          3,purchase,evaluation
          6,purchase,crediting
      - input: ref('int_recs__credits')
        format: csv
        rows: |
          is_by_kind,anchor_key,product_key,anchor_count,product_count,excess_count,extra_share
          false,1,9,10,10,5,0.5
          true,1,3,10,10,5,0.25
      - input: ref('int_recs__substitutes')
        format: csv
        rows: |
          window_key,anchor_key,product_key
          3,2,9
      - input: ref('int_recs__kinds')
        format: csv
        rows: |
          product_key,family_key,kind_key
          1,1,1
          4,1,1
          3,3,3
          9,3,3
      - input: ref('int_recs__sale_values')
        format: csv
        rows: |
          window_key,product_key,sale_value,earned_value
          6,1,20,20
          6,4,20,20
          6,9,20,20
      - {input: ref('int_recs__groups'), rows: []}
      - {input: ref('int_recs__periods'), rows: []}
    expect:
      format: csv
      rows: |
        case_key,estimated_value
        1,5
        2,0
        3,0
        4,2.5

  - name: recs_a_link_from_training_earns_nothing_where_the_holdout_shows_chance
    description: Chance alone gives the ten held-out orders of 1 and 2. Products 3 and 4 never sell apart.
    model: int_recs__credits
    config: *with_the_demo
    given:
      - input: ref('int_recs__windows')
        format: csv
        rows: |
          window_key,signal,training_window,is_crediting,is_by_kind
          3,purchase,evaluation,false,false
          6,purchase,crediting,true,false
      - {input: ref('int_recs__kind_links'), rows: []}
      - input: ref('int_recs__links')
        format: csv
        rows: |
          window_key,anchor_key,product_key,pair_count,expected_count,anchor_count,product_count,excess_share
          3,1,2,50,5,200,200,0.9
          6,3,4,7,0,7,7,1
      - input: ref('int_recs__product_counts')
        format: csv
        rows: |
          window_key,product_key,partner_count,window_partner_count
          6,1,100,1000
          6,2,100,1000
      - input: ref('int_recs__pair_counts')
        format: csv
        rows: |
          window_key,low_key,high_key,pair_count
          6,1,2,10
    expect:
      format: csv
      rows: |
        anchor_key,product_key,extra_share
        1,2,0
        3,4,1

  - name: recs_one_credited_hit_leaves_the_interval_at_zero
    model: int_recs__run_values
    config: *with_the_demo
    given:
      - input: ref('int_recs__case_values')
        format: csv
        rows: |
          case_key,value_unit,annual_basket_count,full_value,annual_weight
          1,revenue,100,5,10
      - input: ref('int_recs__run_customers')
        format: csv
        rows: |
          run_key,customer_key,estimated_value,annual_value
          1,1,5,50
    expect:
      format: csv
      rows: |
        annual_value,annual_value_low,estimated_value_low
        50,0,0

  - name: recs_five_to_none_may_be_luck
    description: The exact chance is 0.0625.
    model: int_recs__run_differences
    config: *with_the_demo
    given:
      - input: ref('int_recs__runs')
        format: csv
        rows: |
          run_key,case_set,study
          1,basket,comparison
          2,basket,comparison
      - input: ref('int_recs__run_customers')
        format: csv
        rows: |
          run_key,customer_key,hit_count
          1,1,1
          2,1,0
          1,2,1
          2,2,0
          1,3,1
          2,3,0
          1,4,1
          2,4,0
          1,5,1
          2,5,0
    expect:
      format: csv
      rows: |
        run_key,difference,is_beyond_noise
        1,5,false
        2,-5,false

  - name: recs_six_to_none_is_not_luck
    description: The exact chance is 0.031.
    model: int_recs__run_differences
    config: *with_the_demo
    given:
      - input: ref('int_recs__runs')
        format: csv
        rows: |
          run_key,case_set,study
          1,basket,comparison
          2,basket,comparison
      - input: ref('int_recs__run_customers')
        format: csv
        rows: |
          run_key,customer_key,hit_count
          1,1,1
          2,1,0
          1,2,1
          2,2,0
          1,3,1
          2,3,0
          1,4,1
          2,4,0
          1,5,1
          2,5,0
          1,6,1
          2,6,0
    expect:
      format: csv
      rows: |
        run_key,difference,is_beyond_noise
        1,6,true
        2,-6,true

  - name: recs_two_customers_many_hits_may_be_luck
    model: int_recs__run_differences
    config: *with_the_demo
    given:
      - input: ref('int_recs__runs')
        format: csv
        rows: |
          run_key,case_set,study
          1,basket,comparison
          2,basket,comparison
      - input: ref('int_recs__run_customers')
        format: csv
        rows: |
          run_key,customer_key,hit_count
          1,1,20
          2,1,0
          1,2,20
          2,2,0
    expect:
      format: csv
      rows: |
        run_key,difference,is_beyond_noise
        1,40,false
        2,-40,false

  - name: recs_complements_are_shipped_when_their_gain_is_real
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,5000,2000,10000,300,50,0.6,0.7,false,
          bought_together,false,5000,2000,10000,310,50,0,0,false,
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        basket,complements_found,true

  - name: recs_the_predictor_is_shipped_when_it_earns_more
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,5000,2000,10000,300,50,0.2,0.3,true,
          bought_together,false,5000,2000,10000,500,50,0,0,false,
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        bought_together,predictor_earns_more,false

  - name: recs_a_list_of_filler_is_not_shipped_for_its_value
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,5000,2000,10000,300,50,0.4,0.97,false,
          bought_together,false,5000,2000,10000,20,50,0,0,true,
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        bought_together,mostly_filler,false

  - name: recs_a_real_gain_can_be_too_small_to_matter
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,5000,2000,10000,20,5,0.2,0.3,false,
          bought_together,false,5000,2000,10000,15,5,0,0,false,
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        bought_together,gain_too_small,false

  - name: recs_a_gain_within_noise_is_too_little_data
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,5000,2000,10000,300,400,0.2,0.3,false,
          bought_together,false,5000,2000,10000,300,400,0,0,false,
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        bought_together,too_little_data,false

  - name: recs_a_few_customers_are_too_little_data
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,5000,20,10000,300,50,0.2,0.3,false,
          bought_together,false,5000,20,10000,300,50,0,0,false,
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        bought_together,too_little_data,false

  - name: recs_no_gain_in_a_few_cases_is_too_little_data
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,100,100,10000,0,0,1,1,false,
          bought_together,false,100,100,10000,0,0,0,0,false,
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        bought_together,too_little_data,false

  - name: recs_no_gain_in_many_cases_is_no_value
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,5000,2000,10000,0,0,1,1,false,
          bought_together,false,5000,2000,10000,0,0,0,0,false,
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        bought_together,no_value_found,false

  - name: recs_a_better_challenger_is_named
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,better_challenger
          basket,true,5000,2000,10000,300,50,0.2,0.3,false,vendor
          bought_together,false,5000,2000,10000,300,50,0,0,false,vendor
    expect:
      format: csv
      rows: |
        placement,reason,is_mostly_filler
        basket,challenger_earns_more,false

  - name: recs_with_nothing_proven_and_nothing_against_it_the_basket_list_stays
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,filler_share,product_filler_share,is_outdone,is_worse_guesser,is_better_guesser
          basket,true,300,300,10000,300,400,0.1,0.1,false,false,false
          bought_together,false,300,300,10000,100,400,0,0,false,false,true
    expect:
      format: csv
      rows: |
        placement,reason
        basket,too_little_data

  - name: recs_no_cases_give_no_choice
    model: int_recs__choice
    config: *with_the_demo
    given:
      - {input: ref('int_recs__list_evidence'), rows: []}
    expect:
      format: csv
      rows: |
        placement,reason
        ,not_evaluated

  - name: recs_without_a_key_expected_value_sways_no_belief
    model: int_recs__model_contests
    config: *with_the_demo
    given:
      - input: ref('int_recs__run_metrics')
        format: csv
        rows: |
          run_key,study,model
          1,comparison,lift
          2,comparison,cosine
          3,comparison,expected_value
      - input: ref('int_recs__run_values')
        format: csv
        rows: |
          run_key
          1
          2
          3
      - input: ref('int_recs__run_differences')
        format: csv
        rows: |
          run_key,other_run_key,measure
          1,2,hits
          1,2,value
          1,3,hits
          1,3,value
    expect:
      format: csv
      rows: |
        model,other_model
        lift,cosine

  - name: recs_with_nothing_proven_a_list_that_beats_top_sellers_is_the_safer
    model: int_recs__choice
    config: *with_the_demo
    overrides: {vars: {recs_min_gain_share: 0.005}}
    given:
      - input: ref('int_recs__list_evidence')
        format: csv
        rows: |
          placement,is_without_substitutes,case_count,customer_count,annual_basket_value,annual_gain,annual_margin,is_better_guesser
          basket,true,5000,2000,10000,0,0,true
          bought_together,false,5000,2000,10000,0,0,false
    expect:
      format: csv
      rows: |
        placement,reason
        basket,no_value_found
