models:
  - name: int_recs__alarms
    description: "One row per way in which this build is too unlike the same shop's last one."
  - name: int_recs__changes
    description: "One row per placement, anchor and product that is in this build's list or in the last build's."
  - name: int_recs__falls
    description: "One row per placement, day and rate: its level over the four weeks before, and whether that day or its week is clearly below it."
  - name: int_recs__guards
    description: "One row, once this build may be published."
  - name: int_recs__ids
    description: "One row per id that this shop is known by: every product, and its first and last orders and sessions, some of which any cut of its export still holds."
  - name: int_recs__impressions
    description: "One row per distinct impression: the reason for its slot, and whether an order is credited to it."
  - name: int_recs__input_volumes
    description: "One row per measure of how much data this build has: what it uses, out of what it read."
  - name: int_recs__next_builds
    description: "One row per build or rollback that is remembered, this one included."
  - name: int_recs__next_ids
    description: "One row per remembered shop and id that it is known by."
  - name: int_recs__next_results
    description: "One row per remembered shop, placement, day, position and reason: how the lists then in force did."
  - name: int_recs__next_slots
    description: "One row per remembered shop, slot, and period in which it held one product for one reason."
    data_tests:
      - recs_one_row_per:
          name: recs_a_slot_holds_one_product_at_a_time
          arguments: {columns: [shop_id, placement, anchor_id, position]}
          config: {where: valid_to is null}
  - name: int_recs__next_volumes
    description: "One row per remembered build and measure of its data."
  - name: int_recs__opening
    description: "One row, once the nightly tables may change."
  - name: int_recs__past_builds
    description: "One row per earlier build or rollback of this shop, and the time in which its lists were in force."
  - name: int_recs__published_slots
    description: "One row per placement, anchor and position of this build's per-product lists."
  - name: int_recs__settled_results
    description: "One row per stored result of this shop that stands."
  - name: int_recs__shop
    description: "One row: which shop this is."
  - name: int_recs__slot_days
    description: "One row per placement, day, position, reason and source of results: later orders, or impressions."
  - name: int_recs__this_build
    description: "One row: this build, as the history will have it."

unit_tests:
  - name: recs_a_fall_is_large_and_beyond_chance
    description: Each list had 40% for a day. A drop to 35%, or to 10% of ten orders, is no fall.
    model: int_recs__falls
    config: &with_the_demo
      enabled: "{{ (project_name == 'recs' and target.type == 'duckdb' and not var('recs_order_lines', '') and not var('recs_events', '')) | as_bool }}"
    given:
      - input: ref('int_recs__slot_days')
        format: csv
        rows: |
          placement,day,is_whole_list,case_count,hit_count
          fallen,2025-03-01,true,1000,400
          fallen,2025-03-02,true,200,40
          slight,2025-03-01,true,100000,40000
          slight,2025-03-02,true,100000,35000
          small,2025-03-01,true,1000,400
          small,2025-03-02,true,10,1
    expect:
      format: csv
      rows: |
        placement,day,is_fall
        fallen,2025-03-01,
        fallen,2025-03-02,true
        slight,2025-03-01,
        slight,2025-03-02,false
        small,2025-03-01,
        small,2025-03-02,false

  - name: recs_a_trial_has_a_result_of_its_own
    model: int_recs__slot_days
    config: *with_the_demo
    given:
      - {input: ref('int_recs__shop'), rows: []}
      - {input: ref('int_recs__next_results'), rows: []}
      - input: ref('int_recs__impressions')
        format: csv
        rows: |
          placement,position,reason,product_id,impression_count,click_count
          basket,5,exploration,new,3,1
          basket,5,exploration,new,2,1
          basket,5,complement,lid,4,0
          basket,5,complement,pot,4,1
    expect:
      format: csv
      rows: |
        reason,trial_id,impression_count,click_count
        exploration,new,5,2
        complement,,8,1
