models:
  - name: int_recs__case_filled
    description: "One row per run, case and place, with bestsellers in the places that were left."
  - name: int_recs__case_fillers
    description: "One row per run on held-out cases, and place among what fills its lists."
  - name: int_recs__case_offers
    description: "One row per run on held-out cases, anchor and product: the offers of the served lists as they are, and those of every model on its own, for the anchors that cases hold."
  - name: int_recs__case_products
    description: "One row per case and product: shown to the models as context, or hidden from them as a target."
  - name: int_recs__case_ranked
    description: "One row per run, case and place: the best that its context and its customer offer."
  - name: int_recs__case_requests
    description: "One row per run, case and thing that it holds: each case as a request to the ranker."
  - name: int_recs__case_results
    description: "One row per run and case: how its list did."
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
    description: "One row per anchor and product that are linked: what selling the product beside the anchor earns."
  - name: int_recs__history_rates
    description: "One row per product: its groups so far in the signal that cold start is judged on, and their daily rate."
  - name: int_recs__list_contests
    description: "One row per served list and rival on the same cases: its placement's baseline, a challenger under the same rules, or another placement served the same way."
  - name: int_recs__list_evidence
    description: "One row per list that could go on the basket page: all that the choice between them rests on."
  - name: int_recs__merged_rows
    description: "One row per run of imported rows, case and position: what a storefront can show a cart from the per-product rows alone."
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
  - name: int_recs__short_history
    description: "One row per window, length of history, anchor and product: how often the product is in the anchor's latest few groups."
  - name: int_recs__slot_values
    description: "One row per run on the basket cases, and position: how often the slot hits, and what it earns."
  - name: int_recs__slots
    description: "One row per run, case and position: what the product shown there turned out to be."
