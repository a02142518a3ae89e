models:
  - name: int_recs__anchors
    description: "One row per run that serves a placement, and anchor that rules out more than itself: by its kind, or by int_recs__bars."
  - name: int_recs__bars
    description: "One row per run that serves a placement, anchor and product that may not be shown beside it, as its substitute or by a block."
  - name: int_recs__candidates
    description: "One row per run that serves a placement, anchor, step of the fallback chain and product that the step puts forward."
  - name: int_recs__exploration
    description: "One row per run and anchor that gives its last slot to a related new product."
    data_tests:
      - recs_one_row_per:
          name: recs_a_list_tries_one_new_product
          arguments: {columns: [run_key, anchor_key]}
  - name: int_recs__families
    description: "One row per window, new product and turn in its family, and one per product that could host that family."
  - name: int_recs__filled
    description: "One row per request and place, with bestsellers in the places that were left."
  - name: int_recs__fillers
    description: "One row per run that serves a placement, and place among the bestsellers that fill its lists."
  - name: int_recs__lists
    description: "One row per request and position: the finished list, before new products get their slots."
    data_tests:
      - recs_one_row_per:
          name: recs_a_list_repeats_no_product
          arguments: {columns: [run_key, request_key, product_key]}
  - name: int_recs__offers
    description: "One row per run that serves a placement, anchor and product that it offers, after blocks, boosts and the rule on substitutes."
  - name: int_recs__personal_offers
    description: "One row per run, known customer and product that their history speaks for or against."
  - name: int_recs__product_lists
    description: "One row per run, anchor product and position: the rows that a shop imports."
  - name: int_recs__ranked
    description: "One row per request and place: the best that its anchors and its customer offer."
  - name: int_recs__requests
    description: "One row per request and thing that it holds: every product's own list, every known customer's, and every open cart's."
  - name: int_recs__run_overrides
    description: "One row per run that serves a placement, and override in force there."
  - name: int_recs__shelf
    description: "One row per run and product that it may show: the weight of any boost for every anchor, and the kind that an anchor of the same kind rules out."
