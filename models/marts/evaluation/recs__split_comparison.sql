-- One row per plain basket model: its hit rate when the future is held out, and when random
-- orders are.
select
    by_time.model,
    by_time.hit_rate as time_hit_rate,
    at_random.hit_rate as random_hit_rate,
    by_time.case_count as time_case_count,
    at_random.case_count as random_case_count
from {{ ref("int_recs__run_metrics") }} as by_time
left join
    {{ ref("int_recs__run_metrics") }} as at_random
    on by_time.model = at_random.model
    and at_random.study = 'random_split'
where
    by_time.study = 'comparison'
    and by_time.protocol = 'basket'
    and by_time.model
    in (select model from {{ ref("int_recs__runs") }} where study = 'random_split')
