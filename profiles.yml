recs:
  target: duckdb
  outputs:
    duckdb:
      type: duckdb
      path: "{{ env_var('RECS_DATABASE', 'recs.duckdb') }}"
      # DuckDB spreads each query over every core. Two large queries at once can run out of memory
      # where one alone would spill to disk.
      threads: 1
      # A reader's lock is waited for.
      retries:
        connect_attempts: 6
      config_options:
        autoinstall_known_extensions: false
        max_temp_directory_size: "{{ env_var('RECS_SPILL_LIMIT', '20GB') }}"
      settings:
        memory_limit: "{{ env_var('RECS_MEMORY_LIMIT', '3GB') }}"
        TimeZone: UTC
        preserve_insertion_order: false
    spark:
      type: spark
      method: session
      host: NA
      schema: recs
      threads: 2
      server_side_parameters:
        spark.master: "{{ env_var('SPARK_MASTER', 'local[*]') }}"
        # The JVM wants 4G, not 4GB.
        spark.driver.memory: "{{ env_var('RECS_MEMORY_LIMIT', '3GB') | upper | replace('IB', '') | replace('B', '') | replace(' ', '') }}"
        spark.driver.host: "{{ env_var('SPARK_LOCAL_IP', '127.0.0.1') }}"
        spark.ui.enabled: "false"
        spark.ui.showConsoleProgress: "false"
        spark.log.level: ERROR
        spark.sql.shuffle.partitions: "{{ env_var('SPARK_PARTITIONS', '4') }}"
        spark.sql.session.timeZone: UTC
        spark.sql.sources.default: parquet
