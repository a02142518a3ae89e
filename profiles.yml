recs:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('RECS_DATABASE', 'recs.duckdb') }}"
      # DuckDB spreads each query over every core; a second dbt thread hides dbt's own overhead.
      threads: 2
      # A reader's lock is waited for, about half a minute in all.
      retries:
        connect_attempts: 6
      config_options:
        autoinstall_known_extensions: false
      settings:
        memory_limit: "{{ env_var('RECS_MEMORY_LIMIT', '3GB') }}"
        TimeZone: UTC
        preserve_insertion_order: false
