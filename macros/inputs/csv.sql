{#-
The shape of a delimited file, keyed by its path. A workbook comes as one file a sheet, and gives
the sheets whose headers name most of our columns: not its cover or notes.
-#}
{% macro recs_csv_shapes(input, name, files) %}
    {% set layouts = {"order_lines": ["shopify_orders"], "products": ["shopify_products"]} %}
    {% set known = (var("recs_columns").get(input) or {}).values() | select | list %}
    {% for layout in [input] + layouts.get(input, []) %}
        {% for column in recs_input_columns(layout) %}
            {% do known.extend([column.name] + column.synonyms) %}
        {% endfor %}
    {% endfor %}
    {% set known_keys = recs_bare_line(known | join(",")).split(",") %}

    {% set shapes = {} %}
    {% for file in files %}
        {% do shapes.update(
            {file: recs_find_header(recs_first_lines(input, name, file), known_keys)}
        ) %}
    {% endfor %}
    {% set top_score = shapes.values() | map(attribute="score") | max %}
    {% if top_score == (0, 0) %} {% do recs_stop(input, "{} is empty.", name) %} {% endif %}
    {% for file in files %}
        {% if shapes[file].score < top_score %} {% do shapes.pop(file) %}
        {% else %} {% do shapes[file].update(is_strict=not recs_has_mixed_line_ends(file)) %}
        {% endif %}
    {% endfor %}
    {% do return(shapes) %}
{% endmacro %}

{#- Read in parallel, a large file would give any forty lines. -#}
{% macro recs_first_lines(input, name, file) %}
    {% set lines_sql %}
        select coalesce(line, '')
        from read_csv(
            {{ recs_literal(file) }}, columns = {'line': 'varchar'}, auto_detect = false, header = false,
            delim = chr(1), quote = '', escape = '', strict_mode = false, rejects_table = 'recs_{{ input }}_peek',
            rejects_scan = 'recs_{{ input }}_peek_scans', parallel = false
        )
        limit 40
    {% endset %}
    {% set lines = run_query(lines_sql).rows | map("first") | map("default", "", true) | list %}
    {% set undecoded = run_query(
        "from recs_" ~ input ~ "_peek where error_type = 'INVALID ENCODING' limit 1"
    ).rows %}
    {% if undecoded or "\x00" in lines[:1] | join %}
        {% do recs_stop_for_encoding(input, name) %}
    {% endif %}
    {% do return(lines) %}
{% endmacro %}

{#- A line with nothing left but letters, digits and separators. -#}
{% macro recs_bare_line(line) %}
    {% do return(modules.re.sub("\\(.*?\\)|[^\\w,;|\\t]|_", "", line | lower)) %}
{% endmacro %}

{#-
The line and separator that name most known columns. With none known it is the first line of
several cells, to show in the error. DuckDB's sniffer would take a padded title for the header.
-#}
{% macro recs_find_header(lines, known_keys) %}
    {% set best = {"score": (0, 0), "skip": 0, "separator": ","} %}
    {% for line in lines %}
        {% set skip, bare_line = loop.index0, recs_bare_line(line) %}
        {% for separator in [",", ";", "\t", "|"] %}
            {% set keys = bare_line.split(separator) | select | list %}
            {% set known_count = keys | select("in", known_keys) | unique | list | length %}
            {% set score = (known_count, [keys | length, 3] | min) %}
            {% if score > best.score %}
                {% do best.update(score=score, skip=skip, separator=separator) %}
            {% endif %}
        {% endfor %}
    {% endfor %}

    {% set cell = '[S]( *"(?:[^"]|"")*" *(?=[S]|$)|[^S]*)'.replace("S", best.separator) %}
    {% set headers = [] %}
    {% for text in modules.re.findall(cell, best.separator ~ lines[best.skip]) %}
        {% do headers.append(text.strip().strip('"').replace('""', '"').strip()) %}
    {% endfor %}
    {% do return(dict(best, headers=headers)) %}
{% endmacro %}

{#-
DuckDB's strict mode catches shifted cells and open quotes, but refuses a file edited on two
systems. Only a file small enough to edit by hand is searched for that.
-#}
{% macro recs_has_mixed_line_ends(file) %}
    {% set blob = "read_blob(" ~ recs_literal(file) ~ ")" %}
    {% if file.lower().endswith((".gz", ".zst")) or run_query("select size from " ~ blob).rows[
        0
    ][0] > 20000000 %}
        {% do return(false) %}
    {% endif %}
    {#- A blob prints a quote as \x22, and a line break inside quotes is no line end. -#}
    {% set ends_sql %}
        select contains(bare, '\x0D\x0A') and contains(replace(bare, '\x0D\x0A', ''), '\x0A')
        from (select regexp_replace(cast(content as varchar), '\\x22.*?\\x22', '', 'g') as bare from {{ blob }})
    {% endset %}
    {% do return(run_query(ends_sql).rows[0][0]) %}
{% endmacro %}

{#- Every column is read as text. Rows that do not fit are kept for recs_check_csv_rows. -#}
{% macro recs_csv_source(input, shape, files) %}
    {% set fields = [] %}
    {% for header in shape.headers %} {% do fields.append("column_" ~ loop.index) %} {% endfor %}
    {% set options %}
        {{ files }}, auto_detect = false, header = false, skip = {{ shape.skip + 1 }},
        delim = {{ recs_literal(shape.separator) }}, quote = '"', escape = '"', strict_mode = {{ shape.is_strict }},
        columns = { {% for field in fields %}{{ field }}: 'varchar', {% endfor %} }
    {% endset %}
    {% set rejects = (
        "rejects_table = 'recs_{0}_rejects', rejects_scan = 'recs_{0}_scans'".format(
            input
        )
    ) %}
    {% do return(
        {
            "sql": "read_csv({}, {})".format(options, rejects),
            "sample_sql": "read_csv({}, ignore_errors = true, parallel = false)".format(
                options
            ),
            "fields": fields,
            "types": ["varchar"] * fields | length,
        }
    ) %}
{% endmacro %}

{% macro recs_stop_for_encoding(input, place) %}
    {% do recs_stop(
        input,
        "{} is not UTF-8 text. Set recs_encoding to its encoding, such as windows-1252 or utf-16.",
        place,
    ) %}
{% endmacro %}

{#-
Judges the rows that the CSV reader could not split. A blank line, note or total is counted; any
other stops the run. The row itself is never shown, as it may hold a name or an address.
-#}
{% macro recs_check_csv_rows(input) %}
    {% set rejects = "recs_" ~ input ~ "_rejects" %}
    {% set was_csv_sql = (
        "from duckdb_tables() where temporary and table_name = '" ~ rejects ~ "'"
    ) %}
    {% if target.type != "duckdb" or not run_query(was_csv_sql).rows %}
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
    {% set causes = {
        "MISSING COLUMNS": "has fewer cells than the header. The file may be cut short",
        "TOO MANY COLUMNS": "has more cells than the header. A cell that holds the separator needs quotes",
        "UNQUOTED VALUE": "has a quote that is not closed. A quote inside a quoted cell is written twice",
    } %}
    {% for path, line, fault in run_query(faults_sql).rows %}
        {% set place = "line {} of {}".format(
            line, var("recs_" ~ input) if recs_needs_decoding(input) else path
        ) %}
        {% if fault == "INVALID ENCODING" %}
            {% do recs_stop_for_encoding(input, place) %}
        {% endif %}
        {% do recs_stop(
            input, "{} {}.", place, causes.get(fault, "cannot be read: " ~ fault | lower)
        ) %}
    {% endfor %}
    {% set count_sql %}
        insert into {{ this }} (set_aside_reason)
        select 'note or total' from (select distinct scan_id, file_id, line from {{ rejects }})
    {% endset %}
    {% do run_query(count_sql) %}
{% endmacro %}
