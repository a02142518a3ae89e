-- One row per window that lists are made in: blend's weights, after a second step. More gain
-- nothing.
{{ recs_newton_step(ref("int_recs__rough_weights")) }}
