models:
  - name: recs__list_history
    description: What the per-product lists have shown. One row per placement, anchor, position and period in which it held one product for one reason.
    config: {tags: [recs_lists]}
    columns:
      - &placement {name: placement, data_type: string, description: Where the list is shown.}
      - &anchor_id {name: anchor_id, data_type: string, description: The product that the list is for.}
      - &position {name: position, data_type: int, description: "The slot, from 1."}
      - &product_id {name: product_id, data_type: string, description: '{{ doc("recs_product_id") }}'}
      - {name: reason, data_type: string, description: Why the product had the slot.}
      - {name: valid_from, data_type: timestamp, description: "When the build that put it there ran, in UTC, or the day in recs_today."}
      - {name: valid_to, data_type: timestamp, description: The same for the build or rollback that ended it. Null while it stands.}

  - name: recs__list_changes
    description: What the last build or rollback changed in the per-product lists. One row per placement, anchor and product.
    config: {tags: [recs_lists]}
    columns:
      - *placement
      - *anchor_id
      - *product_id
      - {name: change, data_type: string, description: "`added`, `removed` or `moved`. A shop's first build adds everything."}
      - {name: position, data_type: int, description: Its slot now. Null if it was removed.}
      - {name: previous_position, data_type: int, description: Its slot before. Null if it was added.}

  - name: recs__list_results
    description: How the lists in force did on each later day. One row per placement and day.
    config: {tags: [recs_lists]}
    data_tests:
      - recs_one_row_per:
          name: recs_a_list_has_one_result_a_day
          arguments: {columns: [placement, day]}
    columns:
      - *placement
      - &day {name: day, data_type: date, description: The day of the orders or impressions.}
      - {name: case_count, data_type: bigint, description: "That day's orders of two or more products. For `product_page`, its sessions."}
      - {name: hit_rate, data_type: double, description: "The chance that the list of one of an order's products named another of them, averaged over those orders."}
      - &impression_count {name: impression_count, data_type: bigint, description: "The slots shown, as recs_impressions has them."}
      - &click_count {name: click_count, data_type: bigint, description: Those that were clicked.}
      - &order_count {name: order_count, data_type: bigint, description: Those whose product the customer or session bought within seven days. A purchase counts once.}
      - &click_rate {name: click_rate, data_type: double, description: Clicks for each impression that says whether it was clicked.}
      - &order_rate {name: order_rate, data_type: double, description: Orders for each impression that names a customer or a session.}
      - {name: usual_hit_rate, data_type: double, description: The hit rate of the 28 days before.}
      - {name: usual_click_rate, data_type: double, description: The click rate of the 28 days before.}
      - {name: is_fall, data_type: boolean, description: "Whether either rate, on this day or in the week to it, is a quarter and three standard errors below that of the 28 days before."}

  - name: recs__slot_results
    description: The same results for each kind of slot. One row per placement, day, position and reason.
    config: {tags: [recs_lists]}
    columns:
      - *placement
      - *day
      - *position
      - {name: reason, data_type: string, description: "Why the product had the slot. Null for an impression that names no anchor, or that its anchor's list did not hold."}
      - &slot_count {name: case_count, data_type: bigint, description: How often such a slot belonged to a product in an order of two or more.}
      - &slot_hit_rate {name: hit_rate, data_type: double, description: The share of those that named another product of the order.}
      - *impression_count
      - *click_count
      - *order_count
      - *click_rate
      - *order_rate

  - name: recs__exploration_results
    description: How new products did in the slots that they were given on trial. One row per placement and product.
    config: {tags: [recs_lists]}
    columns:
      - *placement
      - *product_id
      - {name: first_day, data_type: date, description: The first day with a result.}
      - {name: last_day, data_type: date, description: The last such day.}
      - *slot_count
      - *slot_hit_rate
      - *impression_count
      - *click_count
      - *order_count
      - *click_rate
      - *order_rate
