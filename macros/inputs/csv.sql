{#-
The header row of a delimited file: the line and separator, among the first lines, that name most
of our columns. DuckDB's sniffer is not used, as it takes a padded title for the header.
-#}
{% macro recs_csv_shape(input, name, path) %}
    {% set lines_sql %}
        select line from read_csv(
            {{ recs_literal(path) }}, columns = {'line': 'varchar'}, auto_detect = false, header = false,
            delim = chr(1), quote = '', escape = '', strict_mode = false, ignore_errors = true
        ) limit 40
    {% endset %}
    {% set lines = run_query(lines_sql).rows | map("first") | map("default", "", true) | list %}
    {% if "\x00" in lines[:1] | join %} {% do recs_stop_for_encoding(input, name) %} {% endif %}

    {% set layouts = [input] + {
        "order_lines": ["shopify_orders"],
        "products": ["shopify_products"],
    }.get(input, []) %}
    {% set known = (var("recs_columns").get(input) or {}).values() | list %}
    {% for layout in layouts %}
        {% for column in recs_input_columns(layout) %}
            {% do known.extend([column.name] + column.synonyms) %}
        {% endfor %}
    {% endfor %}
    {% set known_keys = modules.re.sub(
        "[^\\w\\n]|_", "", known | select | join("\n") | lower
    ).split("\n") %}

    {% set best = {"score": (0, 0)} %}
    {% for line in lines %}
        {% set skip = loop.index0 %}
        {% set bare_line = modules.re.sub("\\(.*?\\)|[^\\w,;|\\t]|_", "", line | lower) %}
        {% for separator in [",", ";", "\t", "|"] if line | trim and (separator == "," or separator in line) %}
            {% set keys = bare_line.split(separator) | select | list %}
            {% set known_count = keys | select("in", known_keys) | unique | list | length %}
            {#- With no known name, the first line of several cells is taken, to show in the error. -#}
            {% set score = (known_count, [keys | length, 3] | min) %}
            {% if score > best.score %}
                {% do best.update(score=score, skip=skip, separator=separator, line=line) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% if "line" not in best %} {% do recs_stop(input, name ~ " is empty.") %} {% endif %}

    {% set cell = '(?:^|[S])( *"(?:[^"]|"")*" *(?=[S]|$)|[^S]*)'.replace("S", best.separator) %}
    {% set headers = [] %}
    {% for text in modules.re.findall(cell, " " ~ best.line) %}
        {% do headers.append(text.strip().strip('"').replace('""', '"').strip()) %}
    {% endfor %}
    {% do return({"skip": best.skip, "separator": best.separator, "headers": headers}) %}
{% endmacro %}

{#- Every column is read as text. Rows that do not fit are kept for recs_check_csv_rows. -#}
{% macro recs_csv_source(input, shape, files) %}
    {% set fields = [] %}
    {% for header in shape.headers %} {% do fields.append("column_" ~ loop.index) %} {% endfor %}
    {% set scan %}
        read_csv(
            {{ files }}, auto_detect = false, header = false, skip = {{ shape.skip + 1 }},
            delim = {{ recs_literal(shape.separator) }}, quote = '"', escape = '"',
            columns = { {% for field in fields %}{{ field }}: 'varchar', {% endfor %} },
    {% endset %}
    {% do return(
        {
            "sql": scan
            ~ "rejects_table = 'recs_"
            ~ input
            ~ "_rejects', rejects_scan = 'recs_"
            ~ input
            ~ "_scans')",
            "sample_sql": scan ~ "ignore_errors = true)",
            "fields": fields,
            "types": ["varchar"] * fields | length,
        }
    ) %}
{% endmacro %}

{% macro recs_stop_for_encoding(input, place) %}
    {% do recs_stop(
        input,
        place
        ~ " is not UTF-8 text. Set recs_encoding to its encoding, such as windows-1252 or utf-16.",
    ) %}
{% endmacro %}

{#-
Judges the rows that the CSV reader could not split. A blank line, note or total is counted; any
other stops the run. The row itself is never shown, as it may hold a name or an address.
-#}
{% macro recs_check_csv_rows(input) %}
    {% set rejects = "recs_" ~ input ~ "_rejects" %}
    {% if target.type != "duckdb" or not run_query(
        "select 1 from duckdb_tables() where temporary and table_name = '" ~ rejects ~ "'"
    ).rows %}
        {% do return(none) %}
    {% endif %}
    {% set faults_sql %}
        select scans.file_path, rejects.line, cast(rejects.error_type as varchar)
        from {{ rejects }} as rejects
        inner join recs_{{ input }}_scans as scans using (scan_id, file_id)
        where rejects.error_type <> 'MISSING COLUMNS' or (
            contains(trim(rejects.csv_line, scans.delimiter || ' ' || chr(13) || chr(10)), scans.delimiter)
            and not regexp_matches(rejects.csv_line, '(?i)^\W*({{ recs_total_words() | join("|") }})\b')
        )
        order by rejects.error_type <> 'INVALID ENCODING', 1, 2
        limit 1
    {% endset %}
    {% for path, line, fault in run_query(faults_sql).rows %}
        {% set place = (
            "line "
            ~ line
            ~ " of "
            ~ (var("recs_" ~ input) if recs_needs_decoding(input) else path)
        ) %}
        {% if fault == "INVALID ENCODING" %}
            {% do recs_stop_for_encoding(input, place) %}
        {% endif %}
        {% set cause = {
            "MISSING COLUMNS": "has fewer cells than the header. The file may be cut short",
            "TOO MANY COLUMNS": "has more cells than the header. A cell that holds the separator needs quotes",
            "UNQUOTED VALUE": "has a quote that is not closed. A quote inside a quoted cell is written twice",
        }.get(fault, "cannot be read: " ~ fault | lower) %}
        {% do recs_stop(input, place ~ " " ~ cause ~ ".") %}
    {% endfor %}
    {% do run_query(
        "insert into "
        ~ this
        ~ " (set_aside_reason) select 'note or total' from (select distinct scan_id, file_id, line from "
        ~ rejects
        ~ ")"
    ) %}
{% endmacro %}
