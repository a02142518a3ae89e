{#- What each var accepts. Its default stands in dbt_project.yml. -#}
{% macro recs_setting_kinds() %}
    {% do return(
        {
            "text": recs_input_names()
            + ["date_format", "encoding", "currency", "warehouse_schema"],
            "text or a number": ["customer_hash_key", "test_salt"],
            "a whole number above 0": [
                "max_order_size",
                "max_session_size",
                "min_pair_count",
                "neighbour_count",
                "cosine_neighbour_count",
                "cosine_history_size",
                "support_floor",
                "min_link_customers",
                "list_length",
                "product_page_length",
                "inactive_days",
                "lender_min_groups",
                "rare_word_products",
                "order_holdout_days",
                "event_holdout_days",
                "max_cases",
                "bestseller_count",
                "test_max_weeks",
                "history_days",
                "max_history_rows",
                "max_products",
                "max_pairs",
                "demo_orders",
                "demo_products",
            ],
            "a whole number, 0 or more": [
                "exploration_days",
                "demo_sessions",
                "demo_seed",
            ],
            "a whole number from 0 to 90": ["replay_builds"],
            "a whole number, 0 or more, or empty": ["max_staleness_days"],
            "a number, 0 or more": [
                "min_stock",
                "demo_basket_spread",
                "demo_link_strength",
            ],
            "a number above 0, or empty": ["annual_orders", "test_effect"],
            "a number from 0 to 1": [
                "common_word_share",
                "exploration_share",
                "min_gain_share",
            ],
            "a number between 0 and 1": ["test_alpha", "test_power", "test_reach_share"],
            "a date like 2025-03-31, or empty": [
                "order_cutoff",
                "event_cutoff",
                "test_ends_on",
                "today",
            ],
            "a list of ids or names": [
                "excluded_products",
                "included_products",
                "test_products",
            ],
            "a list of whole numbers above 0": ["sweep_floors"],
            "a mapping like {order_lines: {order_id: InvoiceNo}}": ["columns"],
            "a mapping like {basket: complement_rules}": ["placement_models"],
            "a number above 0 for each of view, cart and purchase": ["event_weights"],
            "lines or shopify or baskets": ["order_format"],
            "revenue or margin": ["objective"],
            "a whole number above 0, or empty": ["max_per_kind", "max_per_brand"],
            "true or false": ["accept_changes"],
            "basket or bought_together or product_page or alternatives": [
                "import_placement"
            ],
            "events or ga4": ["event_format"],
            "item_id or item_name": ["ga4_product_key"],
            "'.' or ',', or empty": ["decimal_mark"],
        }
    ) %}
{% endmacro %}

{#- Whether a value is of a kind named above. -#}
{% macro recs_setting_fits(kind, value) %}
    {# fmt: off #}
    {% set is_number = value is number and value is not boolean %}
    {% set is_whole = is_number and value is integer %}
    {% set is_list = value is sequence and value is not string and value is not mapping %}
    {% if kind.endswith(", or empty") and value == "" %} {% do return(true) %} {% endif %}
    {% set kind = kind.removesuffix(", or empty") %}
    {% if kind == "text" %} {% do return(value is string) %}
    {% elif kind == "true or false" %} {% do return(value is boolean) %}
    {% elif kind == "text or a number" %} {% do return(value is string or is_number) %}
    {% elif kind == "a whole number above 0" %} {% do return(is_whole and value > 0) %}
    {% elif kind == "a whole number, 0 or more" %} {% do return(is_whole and value >= 0) %}
    {% elif kind == "a whole number from 0 to 90" %} {% do return(is_whole and 0 <= value <= 90) %}
    {% elif kind == "a number, 0 or more" %} {% do return(is_number and value >= 0) %}
    {% elif kind == "a number above 0" %} {% do return(is_number and value > 0) %}
    {% elif kind == "a number from 0 to 1" %} {% do return(is_number and 0 <= value <= 1) %}
    {% elif kind == "a number between 0 and 1" %} {% do return(is_number and 0 < value < 1) %}
    {% elif kind.startswith("a date") %} {% do return(recs_is_calendar_date(value | string)) %}
    {% elif kind == "a list of ids or names" %}
        {% do return(is_list and value | reject("string") | reject("integer") | list == []) %}
    {% elif kind == "a list of whole numbers above 0" %}
        {% do return(
            is_list
            and value != []
            and value | select("integer") | select("gt", 0) | list == value
        ) %}
    {% elif kind.startswith("a mapping like {basket") %}
        {% do return(value is mapping and value.values() | reject("string") | list == []) %}
    {% elif kind.startswith("a mapping") %}
        {% do return(value is mapping and value.values() | reject("mapping") | list == []) %}
    {% elif kind.endswith("view, cart and purchase") %}
        {% do return(
            value is mapping
            and value | map("string") | sort == ["cart", "purchase", "view"]
            and value.values() | select("number") | select("gt", 0) | list | length == 3
        ) %}
    {% else %} {% do return(value in kind.replace("'", "").split(" or ")) %}
    {% endif %}
{# fmt: on #}
{% endmacro %}

{% macro recs_is_calendar_date(text) %}
    {% set parts = modules.re.fullmatch("([12]\\d{3})-(0[1-9]|1[0-2])-([0-3]\\d)", text) %}
    {% if not parts %} {% do return(false) %} {% endif %}
    {% set first = modules.datetime.date(parts[1] | int, parts[2] | int, 1) %}
    {% do return(
        (first + modules.datetime.timedelta(days=parts[3] | int - 1)).month == first.month
    ) %}
{% endmacro %}

{#- The known name that shares most of its three-letter runs with `name`. -#}
{% macro recs_closest_name(name, known) %}
    {% set scored = [] %}
    {% set runs = set(modules.re.findall("(?=(...))", name | lower)) %}
    {% for candidate in known %}
        {% set others = set(modules.re.findall("(?=(...))", candidate)) %}
        {% do scored.append(
            (runs.intersection(others) | length / runs.union(others) | length, candidate)
        ) %}
    {% endfor %}
    {% do return((scored | max)[1]) %}
{% endmacro %}

{#- Stops dbt, while it parses, on a var that is misspelt or holds what it should not. -#}
{% macro recs_check_settings() %}
    {% if target.type not in ("duckdb", "spark") %}
        {% do exceptions.raise_compiler_error(
            "recs builds on DuckDB or Spark, and not on {}. Take it out of packages.yml and run `recs build` with RECS_WAREHOUSE set: it reads your tables and writes the lists back. See its docs/scheduling.md.".format(
                target.type
            )
        ) %}
    {% endif %}
    {% set known = [] %}
    {% for kind, names in recs_setting_kinds().items() %}
        {% for name in names %}
            {% do known.append("recs_" ~ name) %}
            {% set value = var("recs_" ~ name) %}
            {% if not recs_setting_fits(kind, value) %}
                {% do exceptions.raise_compiler_error(
                    "recs_"
                    ~ name
                    ~ " must be "
                    ~ kind
                    ~ ", but is "
                    ~ tojson(value | string)
                    ~ "."
                ) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% set placements = recs_placements() | map(attribute="placement") | list %}
    {% for name in var("recs_placement_models") if name not in placements %}
        {% do exceptions.raise_compiler_error(
            "recs_placement_models: {} is not a placement. They are {}.".format(
                name, placements | join(", ")
            )
        ) %}
    {% endfor %}
    {% for name in invocation_args_dict.get("vars", {}) %}
        {% if (name | lower).startswith("recs_") and name not in known %}
            {% do exceptions.raise_compiler_error(
                name
                ~ " is not a setting. Did you mean "
                ~ recs_closest_name(name, known)
                ~ "?"
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}

{#- A var that may be empty, as a typed value or null. -#}
{% macro recs_optional(name, type) -%}
    cast(nullif({{ recs_literal(var(name)) }}, '') as {{ type }})
{%- endmacro %}

{#- A var for Jinja to compute with. dbt parses files in any order, so it is checked here too. -#}
{% macro recs_checked(name) %}
    {% if not execute %} {% do recs_check_settings() %} {% endif %} {% do return(var(name)) %}
{% endmacro %}
