models:
  - name: recs__verdicts
    description: Four common beliefs, judged on this shop's data. One row per belief.
    data_tests:
      - recs_one_row_per:
          name: recs_a_belief_is_judged_once
          arguments: {columns: [belief]}
    columns:
      - {name: belief, data_type: string, description: "`most_accurate_model`, `top_rules`, `cosine_neighbours` or `holdout_price`."}
      - {name: position, data_type: int, description: The belief's place in reading order.}
      - {name: statement, data_type: string, description: The belief as a sentence.}
      - {name: verdict, data_type: string, description: "`supported`, `contradicted` or `undecided`."}
      - {name: evidence, data_type: string, description: "The figures behind the verdict, in words."}
      - name: figure
        data_type: double
        description: >
          By belief, in order: the rank correlation of hit rate with value across the models; the share of real links
          in the top rules by confidence; cosine's hit rate; the face value of hits per 1,000 cases.
      - name: other_figure
        data_type: double
        description: >
          What that is set against: the pairs of models in which the better guesser is worth clearly less; the share by lift; confidence's hit
          rate; the most of that face value that is owed to links.

  - name: recs__decision
    description: Which list to ship at the basket, and what it is worth as served to whole carts. One row, built last of all.
    columns:
      - {name: placement, data_type: string, description: "The best of the lists for the basket page: `basket` or `bought_together`. `reason` says whether it is worth shipping. Null when nothing could be evaluated."}
      - {name: model, data_type: string, description: The model behind that list.}
      - name: reason
        data_type: string
        description: >
          The list beats top sellers by enough to matter: `complements_found` or
          `predictor_earns_more`. No such claim can be made: `mostly_filler`, `gain_too_small`,
          `too_little_data`, `no_value_found` or `not_evaluated`. A challenger beats it:
          `challenger_earns_more`.
      - {name: value_unit, data_type: string, description: "What the values count: `revenue`, `margin`, or `units` where there are no prices."}
      - {name: annual_value, data_type: double, description: The list's extra co-purchase value within reach in a year. Only a live test shows how much of it the list brings in.}
      - {name: annual_value_low, data_type: double, description: The lower end of its 95% interval.}
      - {name: annual_value_high, data_type: double, description: The upper end of that interval.}
      - {name: annual_basket_count, data_type: double, description: The orders of two or more products in that year.}
      - {name: top_sellers_annual_value, data_type: double, description: The same value for top sellers under the same rules.}
      - {name: annual_gain, data_type: double, description: The list's annual value less that of top sellers.}
      - {name: annual_gain_low, data_type: double, description: "The lower end of the gain's 95% interval, paired by customer."}
      - {name: annual_gain_high, data_type: double, description: The upper end of that interval.}
      - {name: gain_share, data_type: double, description: The gain as a share of all that those orders hold.}
      - {name: is_gain_real, data_type: boolean, description: "Whether the interval is above zero, over 30 or more customers."}
      - {name: is_better_guesser, data_type: boolean, description: "Whether its hit rate is above that of top sellers, beyond noise."}
      - {name: is_worse_guesser, data_type: boolean, description: "Whether it is below, beyond noise. Unless the list is proven, top sellers are then the better choice."}
      - {name: filler_share, data_type: double, description: The share of the slots shown to held-out carts that are filler.}
      - {name: product_filler_share, data_type: double, description: The share of its rows in recs__recommendations that are filler.}
      - {name: is_mostly_filler, data_type: boolean, description: Whether either share is over a half.}
      - {name: better_challenger, data_type: string, description: "A challenger that is worth more under the same rules, beyond noise."}
      - {name: min_gain_share, data_type: double, description: "The least gain_share that matters: the recs_min_gain_share setting."}
      - {name: build_id, data_type: string, description: "The build that made the evaluation tables. They are older than the lists if recs__build holds another."}

  - name: recs__build
    description: The build that made the lists. One row, built after them. It has none while they are being replaced, or if that was cut short.
    config: {tags: [recs_lists]}
    columns:
      - {name: build_id, data_type: string, description: The id of the dbt invocation that read the inputs.}
      - {name: is_simulated, data_type: boolean, description: True for the simulated demo shop.}
      - {name: currency, data_type: string, description: "The recs_currency setting, or else the currency that the sales give."}
      - {name: warehouse_schema, data_type: string, description: "Where `recs build` writes the lists back, as recs_warehouse_schema says."}
      - {name: built_at, data_type: timestamp, description: "When the build began, in UTC."}
      - {name: data_through, data_type: date, description: The last day with an order or a session. Null if the data has no dates.}
      - {name: previous_data_through, data_type: date, description: The same for this shop's build before.}
      - {name: accepted_changes, data_type: string, description: "What would have stopped this build, but for recs_accept_changes."}
      - {name: import_placement, data_type: string, description: The recs_import_placement setting.}
      - {name: shop_id, data_type: string, description: What the history knows this shop by.}
      - {name: format_version, data_type: int, description: The format of the database and the output folder.}

unit_tests:
  - name: recs_one_clear_reversal_contradicts_the_first_belief
    description: The best guesser is also worth most, but cosine guesses better than confidence and is worth less.
    model: recs__verdicts
    # Unit tests run with the demo, and never in a shop's own build.
    config: &with_the_demo
      enabled: "{{ (project_name == 'recs' and target.type == 'duckdb' and not var('recs_order_lines', '') and not var('recs_events', '')) | as_bool }}"
    given:
      - input: ref('int_recs__model_contests')
        format: csv
        rows: |
          model,other_model,hit_count,hit_rate,other_hit_rate,extra_value,other_extra_value,hit_lead,value_lead,is_value_lead_sure,is_from_key,face_value,extra_value_high
          blend,cosine,500,0.5,0.4,900,300,1,1,true,true,5000,900
          cosine,confidence,400,0.4,0.3,300,600,1,-1,true,true,4000,300
          confidence,cosine,300,0.3,0.4,600,300,-1,1,true,true,3000,600
      - {input: ref('recs__rule_quality'), rows: []}
    expect:
      format: csv
      rows: |
        belief,verdict
        most_accurate_model,contradicted
        top_rules,undecided
        cosine_neighbours,undecided
        holdout_price,contradicted

  - name: recs_beliefs_are_supported_where_hits_and_value_agree
    model: recs__verdicts
    config: *with_the_demo
    given:
      - input: ref('int_recs__model_contests')
        format: csv
        rows: |
          model,other_model,hit_count,hit_rate,other_hit_rate,extra_value,other_extra_value,hit_lead,value_lead,is_value_lead_sure,is_from_key,face_value,extra_value_high
          cosine,confidence,400,0.4,0.3,900,300,1,1,true,true,1000,900
          confidence,cosine,300,0.3,0.4,300,900,-1,-1,true,true,1000,300
      - {input: ref('recs__rule_quality'), rows: []}
    expect:
      format: csv
      rows: |
        belief,verdict
        most_accurate_model,supported
        top_rules,undecided
        cosine_neighbours,supported
        holdout_price,supported

  - name: recs_without_a_key_a_holdout_earns_no_support
    description: Cosine loses on both measures here.
    model: recs__verdicts
    config: *with_the_demo
    given:
      - input: ref('int_recs__model_contests')
        format: csv
        rows: |
          model,other_model,hit_count,hit_rate,other_hit_rate,extra_value,other_extra_value,hit_lead,value_lead,is_value_lead_sure,is_from_key,face_value,extra_value_high
          cosine,confidence,300,0.3,0.4,300,900,-1,-1,true,false,1000,300
          confidence,cosine,400,0.4,0.3,900,300,1,1,true,false,1000,1000
      - {input: ref('recs__rule_quality'), rows: []}
    expect:
      format: csv
      rows: |
        belief,verdict
        most_accurate_model,supported
        top_rules,undecided
        cosine_neighbours,contradicted
        holdout_price,undecided

  - name: recs_a_gap_in_value_within_noise_decides_nothing
    model: recs__verdicts
    config: *with_the_demo
    given:
      - input: ref('int_recs__model_contests')
        format: csv
        rows: |
          model,other_model,hit_count,hit_rate,other_hit_rate,extra_value,other_extra_value,hit_lead,value_lead,is_value_lead_sure,is_from_key,face_value,extra_value_high
          cosine,confidence,20,0.4,0.3,300,310,1,0,false,true,1000,300
          confidence,cosine,15,0.3,0.4,310,300,-1,0,false,true,1000,310
      - {input: ref('recs__rule_quality'), rows: []}
    expect:
      format: csv
      rows: |
        belief,verdict
        most_accurate_model,undecided
        top_rules,undecided
        cosine_neighbours,supported
        holdout_price,undecided

  - name: recs_with_nothing_evaluated_no_belief_is_decided
    model: recs__verdicts
    config: *with_the_demo
    given:
      - {input: ref('int_recs__model_contests'), rows: []}
      - {input: ref('recs__rule_quality'), rows: []}
    expect:
      format: csv
      rows: |
        belief,verdict
        most_accurate_model,undecided
        top_rules,undecided
        cosine_neighbours,undecided
        holdout_price,undecided
