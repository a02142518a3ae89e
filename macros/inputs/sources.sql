{#- True when the project runs alone and no input is set. -#}
{% macro recs_is_demo() %}
    {% for input in recs_input_names() if var("recs_" ~ input) %}
        {% do return(false) %}
    {% endfor %}
    {% do return(project_name == "recs") %}
{% endmacro %}

{#-
Where an input's rows are: a list of sources, empty when the input is not set. A source has a
`name` for messages, the `sql` to select from, its `headers`, and their `fields` and `types`.
A CSV source also has `sample_sql`, which reads it without recording bad rows.
-#}
{% macro recs_sources(input) %}
    {% do ref("stg_recs__settings") %}
    {% set location = var("recs_" ~ input) | string | trim if var("recs_" ~ input) else "" %}
    {% if recs_is_demo() and input in recs_input_names()[:5] %}
        {% set location = ref("demo_recs__" ~ input) | string %}
    {% endif %}
    {% set decoded_files = ref("stg_recs__decoded_files") if recs_needs_decoding(input) %}
    {#- Compiling and documenting must work before the inputs exist. -#}
    {% if not location or not recs_is_reading() %} {% do return([]) %} {% endif %}

    {% if location.startswith("__dbt__cte__") %}
        {% do recs_stop(
            input, "an ephemeral model cannot be inspected. Make it a view or a table."
        ) %}
    {% elif modules.re.match("[\"'`(]|read_\\w+\\(", location) %}
        {% do return([recs_described_source(location, location)]) %}
    {% endif %}
    {% do return(
        adapter.dispatch("recs_located_sources", "recs")(input, location, decoded_files)
    ) %}
{% endmacro %}

{% macro recs_is_reading() %}
    {% do return(execute and flags.WHICH not in ("compile", "generate")) %}
{% endmacro %}

{#- A source that knows its own columns: a relation or a Parquet file. -#}
{% macro recs_described_source(name, sql) %}
    {% set source = {"name": name, "sql": sql, "headers": [], "fields": [], "types": []} %}
    {% for column in run_query("describe select * from " ~ sql).rows %}
        {% do source.headers.append(column[0]) %}
        {% do source.fields.append(adapter.quote(column[0].replace('"', '""'))) %}
        {% do source.types.append(column[1] | lower) %}
    {% endfor %}
    {% do return(source) %}
{% endmacro %}

{#- A file's format by its extension; none for one that says nothing. -#}
{% macro recs_file_format(path) %}
    {% set extension = modules.re.sub("\\.(gz|zst)$", "", path | lower).split(".")[-1] %}
    {% do return(
        {
            "parquet": "parquet",
            "pq": "parquet",
            "json": "json",
            "jsonl": "json",
            "ndjson": "json",
            "xlsx": "xlsx",
            "xlsm": "xlsx",
            "csv": "csv",
            "tsv": "csv",
            "txt": "csv",
            "xls": "unsupported",
            "ods": "unsupported",
            "zip": "unsupported",
        }.get(extension)
    ) %}
{% endmacro %}

{#- schema.table, as opposed to orders.csv. -#}
{% macro recs_is_relation_name(location) %}
    {% do return(
        modules.re.fullmatch("\\w+(\\.\\w+){1,2}", location)
        and not recs_file_format(location)
    ) %}
{% endmacro %}

{#- Whether stg_recs__decoded_files must first turn an input's files into UTF-8 text. -#}
{% macro recs_needs_decoding(input) %}
    {% set location = var("recs_" ~ input) | string | trim %}
    {% do return(
        target.type == "duckdb"
        and location
        and (var("recs_encoding") or recs_file_format(location) == "xlsx")
    ) %}
{% endmacro %}

{% macro spark__recs_located_sources(input, location, decoded_files) %}
    {% if recs_file_format(location) not in ("parquet", none) %}
        {% do recs_stop(
            input,
            "Spark reads relations and Parquet only, not {}. Convert it, or build on DuckDB.",
            location,
        ) %}
    {% elif recs_is_relation_name(location) %}
        {% do return([recs_described_source(location, location)]) %}
    {% endif %}
    {% do return(
        [
            recs_described_source(
                location, "parquet.`{}`".format(location.replace("`", "``"))
            )
        ]
    ) %}
{% endmacro %}

{% macro default__recs_located_sources(input, location, decoded_files) %}
    {% set paths = recs_find_files(location) %}
    {% if not paths and recs_is_relation_name(location) %}
        {% do return([recs_described_source(location, location)]) %}
    {% elif not paths %}
        {% do recs_stop(
            input,
            "no file found at {}. A relative path starts from the folder that dbt runs in.",
            location,
        ) %}
    {% endif %}
    {% set copies = {} %}
    {% for path, copy in (
        run_query("from " ~ decoded_files ~ " order by all").rows if decoded_files else []
    ) %}
        {% do copies.setdefault(path, []).append(copy) %}
    {% endfor %}

    {#- Files of one shape are read in one scan. -#}
    {% set sources = {} %}
    {% for path in paths %}
        {% set format = recs_file_format(path) or ("json" if recs_is_ga4(input) else "csv") %}
        {% if format == "unsupported" or (format == "xlsx" and path not in copies) %}
            {% do recs_stop(
                input,
                "cannot read {}. Give CSV, TSV, JSON Lines or Parquet, or a path or glob that ends in .xlsx.",
                path,
            ) %}
        {% elif format == "parquet" %}
            {% set shapes = {
                path: dict(
                    recs_described_source("", "read_parquet(" ~ recs_literal(path) ~ ")"),
                    sql="",
                )
            } %}
        {% elif format == "json" %} {% set shapes = {path: {}} %}
        {% else %} {% set shapes = recs_csv_shapes(input, path, copies.get(path, [path])) %}
        {% endif %}
        {% for file, shape in shapes.items() %}
            {% set source = dict(shape, format=format, name=path, files=[]) %}
            {% do sources.setdefault(format ~ shape, source).files.append(file) %}
        {% endfor %}
    {% endfor %}

    {% for source in sources.values() %}
        {% set files = "[" ~ recs_literals(source.files) ~ "]" %}
        {% if source.format == "parquet" %}
            {% do source.update(sql="read_parquet(" ~ files ~ ")") %}
        {% elif source.format == "json" %}
            {% do source.update(recs_json_source(input, source.name, files)) %}
        {% else %} {% do source.update(recs_csv_source(input, source, files)) %}
        {% endif %}
    {% endfor %}
    {% do return(sources.values() | list) %}
{% endmacro %}

{#- The files that a path or glob names, or else the data files under a folder. -#}
{% macro recs_find_files(location) %}
    {% set literal = location.replace("[", "[[]") %}
    {% set folder_pattern = literal.rstrip("/") ~ "/**" %}
    {% set paths = [] %}
    {#- Brackets are more often part of a name than a glob's set of characters. -#}
    {% for pattern in [literal, folder_pattern, location] if not paths %}
        {% for path in run_query(
            "from glob(" ~ recs_literal(pattern) ~ ") order by file"
        ).rows | map("first") %}
            {#- Hidden copies, Spark's markers and Excel's lock files lie beside the data. -#}
            {% set tail = (
                path[location.rstrip("/") | length :]
                if pattern == folder_pattern
                else "/" ~ path.split("/")[-1]
            ) %}
            {% set is_litter = path != location and modules.re.search(
                "[/\\\\](\\.|~\\$|_SUCCESS)", tail
            ) %}
            {% if not is_litter and (recs_file_format(path) or pattern != folder_pattern) %}
                {% do paths.append(path) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(paths) %}
{% endmacro %}

{#- JSON leaves null fields out, so the columns are declared and never guessed from a sample. -#}
{% macro recs_json_source(input, name, files) %}
    {% set columns = recs_ga4_schema() if recs_is_ga4(input) else {} %}
    {% if not columns %}
        {% set keys_sql %}
            select distinct unnest(json_keys(json)) from read_json_objects({{ files }}, format = 'auto') order by 1
        {% endset %}
        {% for row in run_query(keys_sql).rows %} {% do columns.update({row[0]: "varchar"}) %}
        {% else %} {% do recs_stop(input, "{} has no rows.", name) %}
        {% endfor %}
    {% endif %}
    {% set scan %}
        read_json(
            {{ files }}, format = 'auto', records = true,
            columns = { {% for header, type in columns.items() %}{{ recs_literal(header) }}: '{{ type }}', {% endfor %} }
        )
    {% endset %}
    {% do return(recs_described_source(name, scan)) %}
{% endmacro %}
