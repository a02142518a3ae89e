-- One row per published run, known customer and product that their history speaks for or against.
{{
    recs_personal_offers(
        "(study = 'published' or (study = 'unruled' and asked_with != 'products'))"
    )
}}
