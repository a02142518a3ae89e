models:
  - name: int_recs__buyer_counts
    description: "One row per window of cosine and product: the customers who have it among their latest."
  - name: int_recs__customer_products
    description: "One row per window, known customer and product that they chose: how often, and when."
  - name: int_recs__customers
    description: "One row per window that blend learns in, and known customer: their groups, and the latest."
  - name: int_recs__pair_counts
    description: "One row per window and pair of products, lower key first: how many groups hold both, and their weight."
  - name: int_recs__pairs
    description: "One row per window, anchor and product seen together often enough: the measures of their rule."
  - name: int_recs__popularity
    description: "One row per window of some run, and product, seen or not: its share of all groups and of the latest, and the rank that breaks every tie."
  - name: int_recs__product_counts
    description: "One row per window and product seen in it: in how many groups, when, and beside how many other products."
    data_tests:
      - recs_one_row_per:
          name: recs_no_two_products_share_a_popularity_rank
          arguments: {columns: [window_key, popularity_rank]}
  - name: int_recs__product_status
    description: "One row per window that lists are made in, and product that the shop knew of by then: whether it may be recommended, is new, and gets used up."
    data_tests:
      - recs_one_row_per:
          name: recs_a_product_has_one_status_in_a_window
          arguments: {columns: [window_key, product_key]}
  - name: int_recs__recent_products
    description: "One row per window of cosine, customer and product among the latest that they chose."
  - name: int_recs__repeat_buying
    description: "One row per window that blend learns in, and product seen in it: how far people come back to it."
  - name: int_recs__seasons
    description: "One row per window that lists are made in, and product seen in it: whether it is in season, and whether it is something that a shopper takes off a shelf."
  - name: int_recs__trends
    description: "One row per product that has risen: its customers of the last fortnight, against what its share of the eight weeks before would lead one to expect."
