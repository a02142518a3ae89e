{#- Whether any of some ids and names stands in a list var, whatever its case. -#}
{% macro recs_is_listed(setting, texts) -%}
    coalesce(
        {% for text in texts if var(setting) %}
            lower({{ text }}) in (
                {% for entry in var(setting) %}
                    lower(
                        {{ recs_literal((entry | string).split() | join(" ")) }}
                    ){{ "," if not loop.last }}
                {% endfor %}
            )
            or
        {% endfor %}
        false,
        false
    )
{%- endmacro %}

{#-
Whether a name is that of a charge, discount or voucher and not of goods. It must be made of fee
words and their usual companions alone, or end in a phrase that no goods end in, or begin with one.
A name that only contains such a word, like "Carriage Clock", is goods.
-#}
{% macro recs_is_fee(name) -%}
    {% set fee_words = """
        postage post shipping shipment carriage delivery freight courier handling packing p_p s_h
        fees? charges? commission discounts? coupons? vouchers? rebate refund adjustments? rounding off pickup
        tax taxes vat tips? gratuity donation deposit samples insurance gift_?wrap(ping)? store_credit custom_amount
        versand porto lieferung fracht nachnahme rabatt pfand trinkgeld spende mwst geschenkverpackung
        livraison expédition remise réduction pourboire tva emballage_cadeau
        envío envio portes descuento cupón propina iva
    """ %}
    {% set companions = """
        standard express economy priority next same day days overnight free flat rate first second class
        international domestic local uk eu us europe worldwide ground tracked saturday extra additional
        dhl ups fedex dpd usps gls hermes royal mail bank card payment service order sales price and cost costs
        code staff loyalty promo eur gbp usd und kostenloser de et gratuite standard y gratis estándar
    """ %}
    {% set endings = """
        postage surcharges? fees? commission bad_debts?
        (?:bank|service|delivery|shipping|handling|packing|postal)_charges? shipping_costs? (?:bottle|can)_deposit
        (?:shipping|package|parcel|order|delivery|checkout)_(?:protection|insurance) skip_the_(?:queue|line)
        (?:priority|rush)_(?:processing|handling|order) carbon_(?:offset|neutral_shipping)
        gift_?(?:vouchers?|certificates?) e?_?gift_?cards? \\pL*gutschein \\pL*gebühr(?:en)? \\pL*zuschlag
        geschenkkarte \\pL*(?:versand|porto|liefer|fracht|verpackungs)kosten (?:carte|chèque|bon)_cadeau tarjeta_(?:de_)?regalo
    """ %}
    {% set beginnings = "frais_d[eu]? gastos_de versandkosten gift_vouchers? discount_code" %}
    {% set either = {} %}
    {% for kind, words in {
        "fee": fee_words,
        "companion": companions,
        "ending": endings,
        "beginning": beginnings,
    }.items() %}
        {% do either.update({kind: "(?:" ~ words.split() | join("|") | replace("_", " ") ~ ")"}) %}
    {% endfor %}
    {% set pattern = "^(?:(?:COMPANION|FEE) )*FEE(?: (?:COMPANION|FEE))*$|(?:^| )ENDING(?: eur| gbp| usd)?$|^BEGINNING(?: |$)|^manual$" %}
    {% set pattern = (
        pattern.replace("COMPANION", either.companion)
        .replace("FEE", either.fee)
        .replace("ENDING", either.ending)
        .replace("BEGINNING", either.beginning)
    ) %}
    {#- Amounts, punctuation and anything in brackets say nothing either way. -#}
    {{
        recs_matches(
            "trim("
            ~ recs_replace_all("lower(" ~ name ~ ")", "(?:\\([^)]*\\)|[^\\p{L}])+", " ")
            ~ ")",
            pattern,
        )
    }}
{%- endmacro %}
