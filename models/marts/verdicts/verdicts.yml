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
          By belief, in order: the most accurate model's value per 1,000 cases; the share of real links
          in the top rules by confidence; cosine's hit rate; the face value of hits per 1,000 cases.
      - name: other_figure
        data_type: double
        description: >
          What that is set against: the best other model's value; the share by lift; confidence's hit
          rate; the most of that face value that is owed to links.

  - name: recs__decision
    description: Which list to ship at the basket, and what it is worth. One row, built last of all.
    columns:
      - {name: placement, data_type: string, description: "The published list to ship: `basket` or `bought_together`. Null when nothing could be evaluated."}
      - {name: model, data_type: string, description: The model behind that list.}
      - name: reason
        data_type: string
        description: >
          `complements_found`, `predictor_earns_more` (blend is worth more, beyond noise),
          `no_value_found` (the estimate's interval reaches zero) or `not_evaluated`.
      - {name: value_unit, data_type: string, description: "What the values count: `revenue`, or `units` where there are no prices."}
      - {name: annual_value, data_type: double, description: The list's extra co-purchase value within reach in a year. Only a live test shows how much of it the list brings in.}
      - {name: annual_value_low, data_type: double, description: The lower end of its 95% interval.}
      - {name: annual_value_high, data_type: double, description: The upper end of that interval.}
      - {name: annual_basket_count, data_type: double, description: The orders of two or more products in that year.}
      - {name: top_sellers_annual_value, data_type: double, description: The same value for a list of top sellers.}
      - {name: build_id, data_type: string, description: "The build that made the evaluation tables. They are older than the lists if recs__build holds another."}

  - name: recs__build
    description: The build that made the lists. One row, built after them.
    config: {tags: [recs_lists]}
    columns:
      - {name: build_id, data_type: string, description: The id of the dbt invocation that read the inputs.}
      - {name: is_simulated, data_type: boolean, description: True for the simulated demo shop.}
      - {name: currency, data_type: string, description: The recs_currency setting.}
