-- One row per placement, way of serving it and rival: by how much the list is ahead.
select
    placement,
    {{ recs_served_as("study") }} as served_as,
    rival_kind,
    rival,
    case_count,
    hit_rate_gain,
    hit_rate_gain - hit_rate_margin as hit_rate_gain_low,
    hit_rate_gain + hit_rate_margin as hit_rate_gain_high,
    annual_gain,
    annual_gain - annual_margin as annual_gain_low,
    annual_gain + annual_margin as annual_gain_high
from {{ ref("int_recs__list_contests") }}
