-- One row per status that the order lines hold: whether it means a sale, and null if it is unknown.
{% set undone = "cancell?ed|failed|refunded|trash(ed)?|deleted|void(ed)?|expired|declined|rejected|returned|abandoned|fraud|(auto |checkout )?draft|(pending|awaiting) payment|unpaid|incomplete|quote|chargeback|wc pending|storniert|erstattet|fehlgeschlagen|annulée?|remboursée?|cancelad[oa]|reembolsad[oa]" %}
{% set done = "paid|complete(d)?|processing|shipped|delivered|(un)?fulfilled|invoiced|approved|authori[sz]ed|confirmed|closed|open|pending|on hold|partially \\w+|abgeschlossen|bezahlt|versendet|terminée?|completad[oa]" %}

select
    status,
    case
        when {{ recs_matches("word", "^(wc |order )?(" ~ undone ~ ")$") }}
        then false
        when {{ recs_matches("word", "^(wc |order )?(" ~ done ~ "|)$") }}
        then true
    end as is_sold
from
    (
        select status, trim({{ recs_replace_all("lower(status)", "[\\s_-]+", " ") }}) as word
        from {{ ref("stg_recs__typed_lines") }}
        where status is not null
        group by status
    ) as spellings
