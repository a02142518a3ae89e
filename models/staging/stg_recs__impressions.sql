-- One row per row of recs_impressions, typed. One that is dated after tomorrow is set aside.
{% set rows %}
    select
        {{ recs_vocabulary().inputs.impressions.columns | join(", ") }},
        file_number,
        unreadable_column,
        unreadable_value,
        case
            when cast(shown_at as date) > {{ recs_today() }} + 1
            then 'stray date'
            else set_aside_reason
        end as set_aside_reason
    from ({{ recs_given("impressions") }}) as given
{% endset %}
{{ recs_read("impressions", rows) }}
