models:
  - name: int_recs__add_ons
    description: "One row per product that is a service added at the checkout: in a shop that ships most things, it needs no shipping and is never bought without something that does."
  - name: int_recs__answer_key
    description: "One row per order and product of a simulated shop: why it was bought."
  - name: int_recs__assignments
    description: "One row per customer in the live test: their arm, and when they first joined it."
  - name: int_recs__carts
    description: "One row per usable row of recs_carts."
  - name: int_recs__catalogue
    description: "One row per product of the catalogue input, with its variants and repeated rows folded in."
  - name: int_recs__challengers
    description: "One row per outside model, protocol, anchor and product: its score."
  - name: int_recs__cues
    description: "One row per product and cue that a model's rows for it may stand under: itself, or its category."
  - name: int_recs__echoes
    description: "One row per id that is only a second line for another product."
  - name: int_recs__input_spans
    description: "One row per dated input that has rows: the days it covers, leaving out mistyped dates."
  - name: int_recs__name_neighbours
    description: "One row per product and other product with a related name."
  - name: int_recs__name_pairs
    description: "One row per pair of products that share a rare word, lower key first: the Jaccard index of their names."
  - name: int_recs__override_faults
    description: "One row per malformed override or contradictory pair of them."
  - name: int_recs__override_rows
    description: "One row per row of recs_overrides, in force or not, with a label to name it by."
  - name: int_recs__overrides
    description: "One row per override in force today."
  - name: int_recs__product_candidates
    description: "One row per thing that the shop lists, shows or sells: its product key, or why it is no product."
  - name: int_recs__product_ids
    description: "One row per product id as an input spells it: the variant it means, and the product that counts."
    data_tests:
      - recs_one_row_per:
          name: recs_each_spelling_means_one_product
          arguments: {columns: [given_id]}
  - name: int_recs__product_keys
    description: "One row per product id as an input spells it: its product key, or why it has none."
  - name: int_recs__product_mentions
    description: "One row per input and way it describes a product."
  - name: int_recs__product_traits
    description: "One row per product: what it can be compared by, without its history."
  - name: int_recs__product_words
    description: "One row per product and telling word of its name, with the number of products that carry the word."
  - name: int_recs__products
    description: "One row per product."
    data_tests:
      - recs_one_row_per:
          name: recs_each_product_has_one_key
          arguments: {columns: [product_id]}
  - name: int_recs__true_complements
    description: "One row per true link of a simulated shop."
