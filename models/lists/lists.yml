models:
  - name: int_recs__anchors
    description: "One row per run that serves a placement, and anchor that rules out more than itself: by its kind, or by int_recs__bars."
  - name: int_recs__bars
    description: "One row per run that serves a placement, anchor and product that may not be shown beside it, as its substitute or by a block."
  - name: int_recs__brands
    description: "One row per product that has a brand, and a key for that."
  - name: int_recs__candidates
    description: "One row per run that serves a placement, anchor, step of the fallback chain and product that the step puts forward."
  - name: int_recs__exploration
    description: "One row per run and anchor that gives its last slot to a related new product."
    data_tests:
      - recs_one_row_per:
          name: recs_a_list_tries_one_new_product
          arguments: {columns: [run_key, anchor_key]}
  - name: int_recs__families
    description: "One row per window, new product and turn in its family, and one per product that could host that family."
  - name: int_recs__fence_products
    description: "One row per fence and product that it names."
  - name: int_recs__fences
    description: "One row per run, anchor and fence that holds for it."
  - name: int_recs__filled
    description: "One row per request and place, with bestsellers in the places that were left."
  - name: int_recs__fillers
    description: "One row per run that serves a placement, and bestseller that fills its lists."
  - name: int_recs__lists
    description: "One row per request and position: the finished list, before new products get their slots."
    data_tests:
      - recs_one_row_per:
          name: recs_a_list_repeats_no_product
          arguments: {columns: [run_key, request_key, product_key]}
  - name: int_recs__offers
    description: "One row per run that serves a placement, anchor and product that it offers, after blocks, boosts and the rule on substitutes."
  - name: int_recs__override_changes
    description: "One row per placement, request and product that is placed otherwise than without the overrides, or is pinned."
  - name: int_recs__override_effects
    description: "One row per override in force: the slots in which it put, raised, lowered or removed a product."
  - name: int_recs__personal_offers
    description: "One row per published run, known customer and product that their history speaks for or against."
  - name: int_recs__pins
    description: "One row per run, pin, anchor or null for all, and product that could take the pin's position."
  - name: int_recs__pooled
    description: "One row per request and bestseller that could fill its list, if that is short."
  - name: int_recs__product_lists
    description: "One row per run, anchor product and position: the rows that a shop imports."
  - name: int_recs__ranked
    description: "One row per request and place: the best that its anchors and its customer offer."
  - name: int_recs__requests
    description: "One row per request and thing that it holds: every product's own list, every known customer's, and every open cart's."
  - name: int_recs__rule_products
    description: "One row per override in force and product that it matches, as a product or as an anchor."
  - name: int_recs__run_matches
    description: "One row per run, override in force there and product that it matches, best sellers first."
  - name: int_recs__run_overrides
    description: "One row per run that serves a placement, and product that is blocked or boosted there: for every anchor, or for one where that is no fence."
  - name: int_recs__run_rules
    description: "One row per run that serves a placement, override in force there, and anchor that it is for, or null for all."
  - name: int_recs__shelf
    description: "One row per run and product that it may show: the weight of any boost for every anchor, and the kind that is capped."
  - name: int_recs__totals
    description: "One row per request and product that could be in its list."

unit_tests:
  - name: recs_a_cart_adds_up_its_offers_and_not_its_fallbacks
    description: Product 6 has chances of a quarter and a half, and is worth 10 at best. The customer's own history doubles product 4.
    model: int_recs__totals
    # Unit tests run with the demo, and never in a shop's own build.
    config: &with_the_demo
      enabled: "{{ (project_name == 'recs' and target.type == 'duckdb' and not var('recs_order_lines', '') and not var('recs_events', '')) | as_bool }}"
    given:
      - input: ref('int_recs__requests')
        format: csv
        rows: |
          run_key,request_key,role,cue_key
          1,1,customer,100
          1,1,anchor,1
          1,1,anchor,2
      - input: ref('int_recs__offers')
        format: csv
        rows: |
          run_key,anchor_key,product_key,popularity_rank,step,score,worth,is_summed,offer_rank
          1,1,4,4,1,2,1,true,1
          1,2,4,4,1,1,1,true,2
          1,1,5,5,4,8,1,false,1
          1,2,5,5,4,7,1,false,2
          1,1,6,6,1,2.5,10,true,1
          1,2,6,6,1,1,2,true,2
      - input: ref('int_recs__personal_offers')
        format: csv
        rows: |
          run_key,customer_key,product_key,score,is_summed,boost
          1,100,4,0.5,true,1
          1,200,4,9,true,1
      - {input: ref('int_recs__runs'), rows: []}
      - {input: ref('int_recs__anchors'), rows: []}
      - {input: ref('int_recs__bars'), rows: []}
      - &no_fences {input: ref('int_recs__fences'), rows: []}
      - &no_members {input: ref('int_recs__fence_products'), rows: []}
    expect:
      format: csv
      rows: |
        product_key,step,score,offer_rank
        4,1,7,1
        5,4,8,1
        6,1,7.5,1

  - name: recs_one_anchor_rules_out_what_another_offers
    description: Anchor 2 is itself on offer, is of product 3's kind, bars product 4 and fences out product 7. The customer owns product 5.
    model: int_recs__totals
    config: *with_the_demo
    given:
      - input: ref('int_recs__requests')
        format: csv
        rows: |
          run_key,request_key,role,cue_key
          1,1,customer,
          1,1,anchor,1
          1,1,anchor,2
          1,1,owned,5
      - input: ref('int_recs__offers')
        format: csv
        rows: |
          run_key,anchor_key,product_key,step,score,is_summed,offer_rank,kind_key
          1,1,2,1,5,false,1,
          1,1,3,1,4,false,1,7
          1,1,4,1,3,false,1,
          1,1,5,1,2,false,1,
          1,1,6,1,1,false,1,8
          1,1,7,1,9,false,1,
      - {input: ref('int_recs__personal_offers'), rows: []}
      - {input: ref('int_recs__runs'), rows: []}
      - {input: ref('int_recs__anchors'), rows: [{run_key: 1, anchor_key: 2, kind_key: 7}]}
      - {input: ref('int_recs__bars'), rows: [{run_key: 1, anchor_key: 2, product_key: 4}]}
      - {input: ref('int_recs__fences'), rows: [{run_key: 1, anchor_key: 2, fence_key: 1, is_only: false}]}
      - {input: ref('int_recs__fence_products'), rows: [{fence_key: 1, product_key: 7}]}
    expect:
      rows: [{product_key: 6}]

  - name: recs_a_third_of_a_kind_gives_way_and_fallbacks_come_last
    model: int_recs__ranked
    config: *with_the_demo
    given:
      - {input: ref('int_recs__runs'), rows: [{run_key: 1, list_length: 3, kind_cap: 2}]}
      - input: ref('int_recs__totals')
        format: csv
        rows: |
          run_key,request_key,product_key,step,score,kind_key
          1,1,2,1,3,7
          1,1,3,1,2,7
          1,1,4,1,1,7
          1,1,5,4,8,
      - &no_brands {input: ref('int_recs__brands'), rows: []}
    expect:
      format: csv
      rows: |
        place,product_key
        1,2
        2,3
        3,5

  - name: recs_filler_goes_deep_enough_to_outlast_what_is_ruled_out
    description: Three slots, the anchor itself and two of its kind take six bestsellers. A full list takes none.
    model: int_recs__pooled
    config: *with_the_demo
    given:
      - input: ref('int_recs__runs')
        format: csv
        rows: |
          run_key,list_length,filler_count,personal_reason
          1,3,9,bought_before
      - input: ref('int_recs__requests')
        format: csv
        rows: |
          run_key,request_key,role,cue_key
          1,1,customer,
          1,1,anchor,1
          1,2,customer,
      - input: ref('int_recs__ranked')
        format: csv
        rows: |
          run_key,request_key,step
          1,1,1
          1,2,1
          1,2,1
          1,2,4
      - input: ref('int_recs__fillers')
        format: csv
        rows: |
          run_key,place,product_key
          1,1,1
          1,2,2
          1,3,3
          1,4,4
          1,5,5
          1,6,6
          1,7,7
          1,8,8
      - input: ref('int_recs__anchors')
        format: csv
        rows: |
          run_key,anchor_key,barred_filler_count
          1,1,2
      - {input: ref('int_recs__run_overrides'), rows: []}
      - *no_fences
      - *no_members
      - *no_brands
      - {input: ref('int_recs__personal_offers'), rows: []}
    expect:
      format: csv
      rows: |
        request_key,product_key
        1,1
        1,2
        1,3
        1,4
        1,5
        1,6

  - name: recs_a_pin_takes_its_position_unless_the_cart_holds_or_blocks_it
    model: int_recs__lists
    config: *with_the_demo
    given:
      - input: ref('int_recs__runs')
        format: csv
        rows: |
          run_key,list_length,filler_count,personal_reason
          1,3,9,bought_before
      - input: ref('int_recs__requests')
        format: csv
        rows: |
          run_key,request_key,role,cue_key
          1,1,customer,
          1,1,anchor,1
          1,1,anchor,2
      - input: ref('int_recs__filled')
        format: csv
        rows: |
          run_key,request_key,place,product_key,offer_rank,is_habit
          1,1,1,3,1,false
          1,1,2,4,0,false
          1,1,3,5,0,false
      - input: ref('int_recs__offers')
        format: csv
        rows: |
          run_key,anchor_key,product_key,offer_rank,reason
          1,2,3,1,complement
      - input: ref('int_recs__fillers')
        format: csv
        rows: |
          run_key,product_key,offer_rank,reason
          1,4,0,shop_best_seller
          1,5,0,shop_best_seller
      - input: ref('int_recs__pins')
        format: csv
        rows: |
          run_key,rule_key,anchor_key,product_key,position,choice
          1,1,1,5,2,1
          1,2,,2,1,1
          1,3,1,8,3,1
      - input: ref('int_recs__bars')
        format: csv
        rows: |
          run_key,anchor_key,product_key,is_block
          1,2,8,true
      - *no_fences
      - *no_members
    expect:
      format: csv
      rows: |
        position,product_key,reason,anchor_key
        1,3,complement,2
        2,5,pinned,
        3,4,shop_best_seller,
