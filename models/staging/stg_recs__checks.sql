-- No rows. It stops the run on an input that is empty, largely unreadable or in several currencies.
{% set tables = {
    "order_lines": ["order_id", "customer_id", "product_id"],
    "events": ["session_id", "product_id"],
} %}

with
    cells as (
        {% for input in recs_input_names() %}
            select
                '{{ input }}' as input,
                set_aside_reason,
                unreadable_column,
                unreadable_value,
                -- A spreadsheet saves a long number as 4.50012E+12, which makes one id of many.
                case
                    when false
                    then cast(null as string)
                    {% for name in tables.get(input, []) %}
                        when
                            {{ name }} like '%E+1_'
                            and {{ recs_matches(name, "^[0-9][.,][0-9]{1,5}E") }}
                        then '{{ name }} ' || {{ name }}
                    {% endfor %}
                end as rounded_id,
                case
                    when false
                    then cast(null as string)
                    {% for name in tables.get(input, []) if name != "customer_id" %}
                        when
                            contains({{ name }}, '@')
                            and {{ recs_matches(name, "^\\S+@\\S+\\.[A-Za-z]+$") }}
                        then '{{ name }}'
                    {% endfor %}
                end as email_column,
                {% if input in tables %}
                    case
                        when
                            set_aside_reason is null
                            and unit_price
                            > 0 {{ "and event_type = 'purchase'" if input == "events" }}
                        then currency
                    end
                {% else %} null
                {% endif %} as currency
            from {{ ref("stg_recs__" ~ input) }} {{ "union all" if not loop.last }}
        {% endfor %}
    ),

    outcomes as (
        select
            input,
            set_aside_reason,
            unreadable_column,
            currency,
            min(unreadable_value) as unreadable_value,
            min(rounded_id) as rounded_id,
            min(email_column) as email_column,
            count(email_column) as email_count,
            count(*) as row_count,
            sum(count(*)) over (partition by input) as total_count
        from cells
        group by input, set_aside_reason, unreadable_column, currency
    ),

    inputs as (
        {% for input in recs_input_names() %}
            select
                '{{ input }}' as input,
                {{ recs_literal(recs_location(input)) }}
                as location {{ "union all" if not loop.last }}
        {% endfor %}
    ),

    ga4_items as (
        select distinct event_type, product_id, product_name
        from {{ ref("stg_recs__ga4_events") }}
        where set_aside_reason is null
    ),

    ga4_names as (
        select purchases.product_name, bool_or(purchases.product_id = views.product_id) as keeps_id
        from ga4_items as purchases
        inner join ga4_items as views on purchases.product_name = views.product_name
        where purchases.event_type = 'purchase' and views.event_type = 'view'
        group by purchases.product_name
    ),

    faults as (
        select
            'order_lines' as input,
            {{
                recs_literal(
                    "there is nothing to learn from. Set recs_order_lines or recs_events under vars, to a file or to a relation such as \"{{ ref('my_shop', 'order_lines') }}\"."
                )
            }}
            as fault
        from inputs
        having max(case when input in ('order_lines', 'events') then location end) = ''

        union all

        -- Having no overrides, open carts or impressions today is an ordinary state of affairs.
        select
            inputs.input,
            inputs.location || case
                when max(total_count) is null
                then ' has no rows.'
                else
                    ' has no usable rows: '
                    || max(row_count)
                    || ' of '
                    || max(total_count)
                    || ' are set aside as "'
                    || max_by(set_aside_reason, row_count)
                    || '".'
            end
        from inputs
        left join outcomes on inputs.input = outcomes.input
        where
            inputs.location != ''
            and inputs.input != 'overrides'
            and not {{ flags.EMPTY or recs_is_demo() }}
        group by inputs.input, inputs.location
        having
            count(case when set_aside_reason is null then row_count end) = 0
            and (
                inputs.input not in ('carts', 'impressions')
                or count(nullif(set_aside_reason, 'note or total')) > 0
            )

        union all

        -- A few are slips, and many a wrong format. A row of units or totals lacks its ids too, and
        -- says nothing about the format.
        select
            input,
            unreadable_column
            || ' cannot be read in '
            || sum(row_count)
            || ' of '
            || max(total_count)
            || ' rows, such as "'
            || min(unreadable_value)
            || '". '
            || case
                when right(unreadable_column, 3) in ('_at', '_on')
                then {{ recs_literal("For dates, set recs_date_format, such as '%d/%m/%Y'.") }}
                else 'Mend them, or name another column in recs_columns.'
            end
        from outcomes
        where coalesce(set_aside_reason = 'no ' || unreadable_column, unreadable_column is not null)
        group by input, unreadable_column
        having
            sum(row_count) > max(total_count) * case when input = 'overrides' then 0 else 0.05e0 end

        union all

        select
            input,
            min(rounded_id)
            || ' has been rounded by a spreadsheet. Export it again, with that column as text.'
        from outcomes
        where rounded_id is not null
        group by input

        union all

        select
            input,
            min(email_column)
            || ' holds email addresses, which the report would publish. Name another column in recs_columns.'
        from outcomes
        group by input
        having 10 * sum(email_count) > max(total_count)

        union all

        select
            input,
            'prices are in '
            || {{ recs_list_of("currency") }}
            || ', and cannot be added up. Give the sales of one currency.'
            || case
                when (select count(*) from ga4_items) = 0 or input != 'events'
                then
                    ' If another column has them all in one, map unit_price to it and currency to null, in recs_columns.'
                else ' GA4 has no price_in_usd for some of them.'
            end
        from
            (
                select distinct input, upper({{ recs_tidy_text("currency") }}) as currency
                from outcomes
            ) as used
        group by input
        having count(currency) > 1

        union all

        select
            'orders',
            'order '
            || min(order_id)
            || ' stands twice, with different dates or customers, so its lines cannot be told apart.'
        from
            (
                select order_id
                from {{ ref("stg_recs__orders") }}
                where set_aside_reason is null
                group by order_id
                having
                    min(cast(ordered_at as date)) < max(cast(ordered_at as date))
                    or min(customer_id) < max(customer_id)
            ) as repeated
        having count(*) > 0

        union all

        select
            'events',
            'of '
            || count(*)
            || ' product names both viewed and purchased, only '
            || count(*) filter (where keeps_id)
            || ' keep their item_id; "'
            || min(product_name) filter (where not keeps_id)
            || '" does not. Set recs_ga4_product_key: item_name.'
        from ga4_names
        having 2 * count(*) filter (where keeps_id) < count(*)
    ),

    messages as (select 'recs_' || input || ': ' || fault as fault from faults)

    {{ recs_refuse("messages") }}
