models:
  - name: int_recs__floored_rules
    description: "One row per window, support floor in use there, anchor and product of another subcategory: their lift."
  - name: int_recs__kind_links
    description: "One row per purchase window, and ordered pair of kinds that are complements: the share of their joint orders that is beyond chance, and that share for products with no link of their own."
    data_tests:
      - recs_one_row_per:
          name: recs_two_kinds_are_linked_once
          arguments: {columns: [window_key, anchor_family_key, family_key]}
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
  - name: int_recs__pair_checks
    description: "One row per candidate for a link: the customers behind it, and what chance would give once the season is allowed for."
  - name: int_recs__raised_pairs
    description: "One row per window and pair of products, lower key first, that meets well above chance."
  - name: int_recs__substitutes
    description: "One row per window, product and other product that does the same job, where subcategories cannot say."
  - name: int_recs__triples
    description: "One row per set of three products, in key order, that is in more orders than its pairs explain."

unit_tests:
  - name: recs_an_order_is_no_evidence_for_the_link_that_credits_it
    description: A pair held out twice has one other order to go by, which is too few. One held out three times has two.
    model: int_recs__raised_pairs
    # Unit tests run with the demo, and never in a shop's own build.
    config: &with_the_demo
      enabled: "{{ (project_name == 'recs' and target.type == 'duckdb' and not var('recs_order_lines', '') and not var('recs_events', '')) | as_bool }}"
    overrides: {vars: {recs_min_link_customers: 5}}
    given:
      - input: ref('int_recs__windows')
        format: csv
        rows: |
          window_key,signal,is_crediting,has_links
          6,purchase,true,true
      - input: ref('int_recs__product_counts')
        format: csv
        rows: |
          window_key,product_key,group_count,partner_count,window_partner_count
          6,1,3,3,10000
          6,2,3,3,10000
          6,3,3,3,10000
          6,4,3,3,10000
      - input: ref('int_recs__pair_counts')
        format: csv
        rows: |
          window_key,low_key,high_key,pair_count
          6,1,2,2
          6,3,4,3
    expect:
      format: csv
      rows: |
        low_key,high_key,pair_count
        3,4,2
