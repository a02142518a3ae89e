models:
  - name: int_recs__anchor_features
    description: "One row per row of int_recs__neighbours: the features of the anchor's vote for the product."
  - name: int_recs__fixed_weights
    description: "One row per window that lists are made in: the weights that learning starts from, a column each."
  - name: int_recs__habits
    description: "One row per window that lists are made in, known customer and product that they chose: a score to add to the product's, and the share by which to raise the total."
  - name: int_recs__history_features
    description: "One row per window that blend learns in, known customer and product that they chose: the features of their history's vote for it."
  - name: int_recs__kind_pairs
    description: "One row per window that blend learns in, and ordered pair of kinds seen together: how often the second goes with the first, and how far beyond chance."
  - name: int_recs__leaders
    description: "One row per window that blend learns in, kind or category, and product put forward for all of its members: its own bestsellers, and those of the kinds that go with it."
  - name: int_recs__lesson_votes
    description: "One row per window, lesson, candidate and vote for it: the vote's features."
  - name: int_recs__lessons
    description: "One row per window that lists are made in, lesson and product."
  - name: int_recs__neighbours
    description: "One row per window that blend learns in, anchor and product worth weighing for it: those most seen with it, those with the most similar names, and its leaders."
  - name: int_recs__profiles
    description: "One row per window that blend learns in, and product, seen or not: what blend knows of it alone."
  - name: int_recs__rough_weights
    description: "One row per window that lists are made in: blend's weights after one step of Newton's method."
  - name: int_recs__votes
    description: "One row per window that lists are made in, anchor and neighbour: blend's vote, and what it rests on."
  - name: int_recs__weights
    description: "One row per window that lists are made in: blend's weights, after a second step."
    data_tests:
      - recs_one_row_per:
          name: recs_a_window_has_one_set_of_weights
          arguments: {columns: [window_key]}
  - name: int_recs__worths
    description: "One row per window, anchor and product of another kind that it votes for: what one such sale earns."
