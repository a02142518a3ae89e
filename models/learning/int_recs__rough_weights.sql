-- One row per window that lists are made in: blend's weights after one step of Newton's method.
{{ recs_newton_step(ref("int_recs__fixed_weights")) }}
