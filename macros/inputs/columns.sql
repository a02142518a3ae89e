{#- Each input's columns: their kind, then the other headers they answer to, best first. -#}
{% macro recs_input_columns(layout) %}
    {% set product_id = "id sku variant_sku stock_code item_id product_code item_code article_number artikelnummer" %}
    {% set product_name = "text item_name product_title title description artikelname produktname bezeichnung" %}
    {% set category = "text product_category item_category kategorie" %}
    {% set order_id = "id order_number order_no invoice_no invoice_number invoice transaction_id basket_id bestellnummer" %}
    {% set customer_id = "person customer_number user_id kundennummer" %}
    {% set quantity = "number qty product_qty menge anzahl" %}
    {% set unit_price = "number price item_price einzelpreis preis" %}
    {% set layouts = {
        "order_lines": {
            "required": ["order_id", "product_id", "ordered_at"],
            "columns": {
                "order_id": order_id,
                "customer_id": customer_id,
                "product_id": product_id,
                "product_name": product_name,
                "category": category,
                "ordered_at": "timestamp order_date invoice_date created_at date_created date timestamp bestelldatum datum",
                "quantity": quantity,
                "unit_price": unit_price,
                "line_total": "number",
            },
        },
        "events": {
            "required": ["session_id", "product_id", "event_type", "occurred_at"],
            "columns": {
                "session_id": "id session visit_id",
                "user_id": "person customer_id visitor_id",
                "product_id": product_id,
                "product_name": product_name,
                "category": category,
                "event_type": "text event_name event",
                "occurred_at": "timestamp event_time event_timestamp timestamp created_at date",
                "is_bot": "boolean bot",
                "quantity": quantity,
                "unit_price": unit_price,
            },
        },
        "products": {
            "required": ["product_id"],
            "columns": {
                "product_id": product_id ~ " id",
                "parent_id": "person parent_sku",
                "product_name": product_name.replace("text", "text name", 1),
                "category": category,
                "subcategory": "text",
                "unit_price": unit_price,
                "is_consumable": "boolean consumable",
                "is_available": "boolean available in_stock",
                "launched_at": "timestamp launch_date",
            },
        },
        "answer_key": {
            "required": ["order_id", "product_id", "origin"],
            "columns": {"order_id": order_id, "product_id": product_id, "origin": "text"},
        },
        "true_complements": {
            "required": ["anchor_id", "product_id"],
            "columns": {"anchor_id": "id", "product_id": product_id},
        },
        "overrides": {
            "required": ["action", "product_id"],
            "columns": {
                "action": "text",
                "product_id": product_id,
                "anchor_id": "id",
                "placement": "text",
                "position": "number",
                "weight": "number",
                "starts_on": "timestamp start_date",
                "ends_on": "timestamp end_date",
            },
        },
        "carts": {
            "required": ["cart_id", "product_id"],
            "columns": {
                "cart_id": "id cart basket_id checkout_id session_id",
                "product_id": product_id,
                "customer_id": customer_id,
            },
        },
        "challengers": {
            "required": ["model", "protocol", "anchor_id", "product_id", "score"],
            "columns": {
                "model": "text",
                "protocol": "text",
                "anchor_id": "id",
                "product_id": product_id,
                "score": "number",
            },
        },
        "assignments": {
            "required": ["customer_id", "variant", "assigned_at"],
            "columns": {
                "customer_id": customer_id ~ " visitor_id",
                "variant": "text arm",
                "assigned_at": "timestamp",
            },
        },
        "shopify_orders": {
            "required": ["name", "created_at", "lineitem_name"],
            "columns": {
                "name": "text",
                "email": "text",
                "created_at": "timestamp",
                "financial_status": "text",
                "cancelled_at": "text",
                "lineitem_quantity": "number",
                "lineitem_name": "text",
                "lineitem_price": "number",
                "lineitem_sku": "text",
            },
        },
        "shopify_products": {
            "required": ["handle", "title", "variant_sku"],
            "columns": {
                "handle": "id url_handle",
                "title": "text",
                "type": "text",
                "product_category": "text",
                "status": "text",
                "published": "boolean published_on_online_store",
                "gift_card": "boolean",
                "option1_value": "text",
                "option2_value": "text",
                "option3_value": "text",
                "variant_sku": "text sku",
                "variant_price": "number price",
                "variant_inventory_tracker": "text inventory_tracker",
                "variant_inventory_qty": "number inventory_quantity",
                "variant_inventory_policy": "text continue_selling_when_out_of_stock",
            },
        },
    } %}
    {% set columns = [] %}
    {% for name, words in layouts[layout].columns.items() %}
        {% do columns.append(
            {
                "name": name,
                "kind": words.split()[0],
                "synonyms": words.split()[1:],
                "is_required": name in layouts[layout].required,
            }
        ) %}
    {% endfor %}
    {% do return(columns) %}
{% endmacro %}

{% macro recs_input_names() %}
    {% do return(
        [
            "order_lines",
            "events",
            "products",
            "answer_key",
            "true_complements",
            "overrides",
            "carts",
            "challengers",
            "assignments",
        ]
    ) %}
{% endmacro %}

{#- A header without its case, spaces and punctuation. -#}
{% macro recs_header_key(header) %}
    {% do return(modules.re.sub("[\\W_]+", "", header | string | lower)) %}
{% endmacro %}

{#- Which header, by position, holds each of our columns. Those not found are left out. -#}
{% macro recs_match_headers(input, layout, headers) %}
    {% set mapping = var("recs_columns").get(input) or {} %}
    {% set positions = {} %}
    {% for header in headers %}
        {% do positions.setdefault(recs_header_key(header), loop.index0) %}
    {% endfor %}
    {#- "Price (EUR)" answers to "price", unless another header is just that. -#}
    {% for header in headers %}
        {% do positions.setdefault(recs_header_key(header.split("(")[0]), loop.index0) %}
    {% endfor %}
    {% do positions.pop("", none) %}

    {% set matched = {} %}
    {% for name, header in mapping.items() if header %}
        {% if header in headers %} {% do matched.update({name: headers.index(header)}) %}
        {% elif recs_header_key(header) in positions %}
            {% do matched.update({name: positions[recs_header_key(header)]}) %}
        {% endif %}
    {% endfor %}
    {% for column in recs_input_columns(layout) if column.name not in mapping %}
        {% for name in [column.name] + column.synonyms %}
            {% set position = positions.get(name.replace("_", "")) %}
            {% if column.name not in matched and position is not none and (
                loop.first or position not in matched.values()
            ) %}
                {% do matched.update({column.name: position}) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do return(matched) %}
{% endmacro %}

{#- As recs_match_headers, but stops unless every required or mapped column is there, once. -#}
{% macro recs_require_headers(input, layout, source) %}
    {% set mapping = var("recs_columns").get(input) or {} %}
    {% set columns = recs_input_columns(layout) %}
    {% set names = columns | map(attribute="name") | list %}
    {% for name in mapping if name not in names %}
        {% do recs_stop(
            input,
            "recs_columns maps '{}', which is not one of its columns: {}.",
            name,
            names | join(", "),
        ) %}
    {% endfor %}

    {% set matched = recs_match_headers(input, layout, source.headers) %}
    {% set missing = {} %}
    {% for column in columns if column.name not in matched %}
        {% if mapping.get(column.name) %}
            {% do missing.update(
                {
                    column.name: "{} (mapped to '{}')".format(
                        column.name, mapping[column.name]
                    )
                }
            ) %}
        {% elif column.is_required %} {% do missing.update({column.name: column.name}) %}
        {% endif %}
    {% endfor %}
    {% if missing %}
        {% if layout == "order_lines" and "Lineitem name" in source.headers %}
            {% set remedy = "This looks like a Shopify export: set recs_order_format: shopify." %}
        {% elif layout == "events" and "event_params" in source.headers %}
            {% set remedy = "This looks like a GA4 export: set recs_event_format: ga4." %}
        {% else %}
            {% set remedy = "Name yours like this: recs_columns: " ~ tojson(
                {input: {missing | first: "YourHeader"}}
            ) %}
        {% endif %}
        {% do recs_stop(
            input,
            "{} has no column for {}. Columns found: {}. {}",
            source.name,
            missing.values() | join(", "),
            recs_shown_headers(source),
            remedy,
        ) %}
    {% endif %}

    {% for name, position in matched.items() %}
        {% set header = source.headers[position] %}
        {% if source.headers.count(header) > 1 %}
            {% do recs_stop(
                input,
                "{} has two columns called '{}'. Rename the one that is not {}.",
                source.name,
                header,
                name,
            ) %}
        {% endif %}
    {% endfor %}
    {% do return(matched) %}
{% endmacro %}

{#- A first row with an email address in it is somebody's data, and stays out of the log. -#}
{% macro recs_shown_headers(source) %}
    {% set headers = source.headers | join(", ") %}
    {% do return("none, as it has no header row" if "@" in headers else headers) %}
{% endmacro %}
