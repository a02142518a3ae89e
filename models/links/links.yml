models:
  - name: int_recs__floored_rules
    description: "One row per window, support floor in use there, anchor and product of another subcategory: their lift."
  - name: int_recs__lenders
    description: "One row per window, product and lender: the five established products with the most similar names."
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_lends_to_another_once
          arguments: {columns: [window_key, product_key, lender_key]}
  - name: int_recs__link_candidates
    description: "One row per purchase window and pair of products, lower key first, that could be a link: bought together well above chance, and not substitutes."
  - name: int_recs__link_tests
    description: "One row per purchase window and pair of products, lower key first, that is bought together beyond chance after allowing for the season, for customers' habits and for the number of pairs tried."
  - name: int_recs__links
    description: "One row per purchase window, anchor and product that are complements, in both directions: the share of their joint orders that is beyond chance."
    data_tests:
      - recs_one_row_per:
          name: recs_each_link_stands_once
          arguments: {columns: [window_key, anchor_key, product_key]}
  - name: int_recs__raised_pairs
    description: "One row per window and pair of products, lower key first, that meets well above chance."
  - name: int_recs__substitutes
    description: "One row per purchase window, product and other product that does the same job, where subcategories cannot say."
