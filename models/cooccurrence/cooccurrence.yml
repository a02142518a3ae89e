models:
  - name: int_recs__product_counts
    data_tests:
      - recs_one_row_per:
          name: recs_no_two_products_share_a_popularity_rank
          arguments: {columns: [window_key, popularity_rank]}
