models:
  - name: int_recs__audit_checks
    description: "One row per check, in reading order: what is done with the rows it finds, and the inputs that show it even when it finds none."
  - name: int_recs__audit_repeats
    description: "One row per input: how many of its rows repeat an earlier one."
  - name: int_recs__audit_set_aside
    description: "One row per input and reason for leaving rows out."
  - name: int_recs__audit_shape
    description: "One row per check on whole orders, sessions and products, with the number it is out of."
  - name: int_recs__audit_shares
    description: "One row per input and reason for not learning from some of it: their share of its rows and sales."
  - name: int_recs__audit_values
    description: "One row per input and kind of missing, unreadable or unfamiliar value in the rows that are kept."
  - name: int_recs__unmatched_settings
    description: "One row per id or name in a setting that no input holds."
