models:
  - name: stg_recs__decoded_files
    description: Workbooks, and text in another encoding, copied to UTF-8 for the length of the run.
    config:
      enabled: >-
        {{ (target.type == 'duckdb' and (var('recs_encoding', '') | string != '' or '.xls' in [
        var('recs_order_lines', ''), var('recs_events', ''), var('recs_products', ''),
        var('recs_answer_key', ''), var('recs_true_complements', ''), var('recs_overrides', ''),
        var('recs_challengers', ''), var('recs_assignments', '')] | join | lower)) | as_bool }}
      meta:
        encoding: "{{ var('recs_encoding', '') }}"
        locations:
          - "{{ var('recs_order_lines', '') }}"
          - "{{ var('recs_events', '') }}"
          - "{{ var('recs_products', '') }}"
          - "{{ var('recs_answer_key', '') }}"
          - "{{ var('recs_true_complements', '') }}"
          - "{{ var('recs_overrides', '') }}"
          - "{{ var('recs_challengers', '') }}"
          - "{{ var('recs_assignments', '') }}"
