-- One row per override in force and product that it matches, as a product or as an anchor.
with
    rules as (
        {% for prefix, key in {"": "product_key", "anchor_": "anchor_key"}.items() %}
            select
                rule_key,
                {{ prefix != "" }} as is_anchor,
                {{ key }} as product_key,
                {% for name in recs_rule_texts() %}
                    lower({{ prefix ~ name }}) as {{ name }},
                {% endfor %}
                {{ prefix }}min_price as min_price,
                {{ prefix }}max_price as max_price
            from
                {{ ref("int_recs__overrides") }}
                {{ "where has_anchors" if prefix else "union all" }}
        {% endfor %}
    ),

    prices as (
        select product_key, max(unit_price) as unit_price
        from {{ ref("int_recs__prices") }} as prices
        semi join
            {{ ref("int_recs__windows") }} as windows
            on prices.window_key = windows.window_key
            and windows.training_window = 'published'
        group by all
    ),

    products as (
        select
            products.product_key,
            lower(products.category) as category,
            lower(products.subcategory) as subcategory,
            lower(products.brand) as brand,
            {{ recs_replace_all("lower(',' || products.tags || ',')", " *[,;|] *", ",") }} as tags,
            lower(coalesce(products.product_name, products.product_id)) as product_name,
            prices.unit_price
        from {{ ref("int_recs__products") }} as products
        left join prices on products.product_key = prices.product_key
    )

{% for meeting in [
        "rules.product_key = products.product_key",
        "rules.product_key is null",
    ] %}
    select rules.rule_key, rules.is_anchor, products.product_key
    from rules
    inner join products on {{ meeting }}
    where
        {% for name in ["category", "subcategory", "brand"] %}
            (rules.{{ name }} is null or rules.{{ name }} = products.{{ name }}) and
        {% endfor %}
        (rules.tag is null or contains(products.tags, ',' || rules.tag || ','))
        and (
            rules.name_contains is null
            or contains(products.product_name, trim(both '*' from rules.name_contains))
        )
        and (rules.min_price is null or products.unit_price >= rules.min_price)
        and (rules.max_price is null or products.unit_price <= rules.max_price)
        {{ "union all" if not loop.last }}
{% endfor %}
