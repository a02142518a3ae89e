models:
  - name: int_recs__blend
    description: "One row per window, anchor and product: the anchor's best votes."
  - name: int_recs__category_top_sellers
    description: "One row per window, category and product of that category: the share of groups that hold it."
  - name: int_recs__complement_rules
    description: "One row per window, anchor and product of another subcategory, at the support floor: their lift."
  - name: int_recs__confidence
    description: "One row per window, anchor and product: the share of the anchor's groups that hold the product."
  - name: int_recs__cosine
    description: "One row per window, anchor and product: the cosine between the sets of customers who bought them."
  - name: int_recs__due_again
    description: "One row per window, known customer and product that they are due to buy again, as of the window's last day."
  - name: int_recs__expected_value
    description: "One row per window, anchor and product of another kind: the extra sales to expect from one order of the anchor."
  - name: int_recs__inherited
    description: "One row per window, anchor and product: the list of the anchor's lender, as if it were its own."
  - name: int_recs__lift
    description: "One row per window, anchor and product: how many times likelier the product is beside the anchor than elsewhere."
  - name: int_recs__links_alone
    description: "One row per window, anchor and linked product: the extra sales to expect from one order of the anchor, by the link alone."
  - name: int_recs__look_alikes
    description: "One row per window, anchor and product that does the same job: the nearer in name and price, the more viewed beside it and the better selling, the higher."
  - name: int_recs__most_purchased
    description: "One row per window and much-bought product, whatever the context: the sessions that bought it."
  - name: int_recs__reorder
    description: "One row per window, customer and product: how many of the customer's groups hold it."
  - name: int_recs__similar_names
    description: "One row per window, anchor with a lender, and product: the anchor's lenders, their lists and its category's bestsellers, pooled."
  - name: int_recs__top_sellers
    description: "One row per window and popular product, whatever the context: the share of groups that hold it."
  - name: int_recs__weighted_signals
    description: "One row per window, viewed anchor and product: each shared session counts by its strongest event on the product."
