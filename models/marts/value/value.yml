models:
  - name: recs__annual_value
    description: >
      One row per basket model, without the shop's rules and fallbacks (recs__list_scores has the
      served lists): the extra co-purchase value within reach of its lists in a year,
      estimated from orders alone. It is not what showing the lists would add; only a live test
      measures that.
    data_tests:
      - recs_one_row_per:
          name: recs_each_model_has_one_annual_value
          arguments: {columns: [model]}
    columns:
      - &model
        name: model
        data_type: string
        description: The basket model, or a challenger's name.
      - &value_unit
        name: value_unit
        data_type: string
        description: What the values count, `revenue`, `margin` or, in a shop with no prices, `units`.
      - name: annual_basket_count
        data_type: double
        description: >
          Orders a year with two or more products, oversized ones aside: from the last 365 days,
          or their share of `recs_annual_orders`.
      - name: annual_value
        data_type: double
        description: The value of co-purchases beyond chance that the lists would have named.
      - name: annual_value_low
        data_type: double
        description: The lower end of the 95% interval for annual_value.
      - name: annual_value_high
        data_type: double
        description: The upper end of the 95% interval for annual_value.

  - name: recs__list_slots
    description: What each slot of a served list does on the held-out baskets. One row per placement, way of serving it and position.
    data_tests:
      - recs_one_row_per:
          name: recs_each_served_slot_has_one_value
          arguments: {columns: [placement, served_as, position]}
    columns:
      - {name: placement, data_type: string, description: A placement that learns from orders and is made for products.}
      - {name: served_as, data_type: string, description: "{{ doc('recs_served_as') }}"}
      - {name: position, data_type: int, description: "The slot, from 1."}
      - {name: hit_rate, data_type: double, description: The share of cases whose hidden product stood in this slot.}
      - {name: filler_share, data_type: double, description: The share of cases in which the slot was filler.}
      - {name: annual_value, data_type: double, description: The slot's part of the list's annual value.}
      - *value_unit

  - name: recs__slot_value
    description: >
      One row per basket model and list position: the extra co-purchase value within reach of that
      slot, beside the best that another model does with it.
    data_tests:
      - recs_one_row_per:
          name: recs_each_slot_has_one_value
          arguments: {columns: [model, position]}
    columns:
      - *model
      - name: position
        data_type: int
        description: The slot, from 1 at the top of the list.
      - *value_unit
      - name: hit_rate
        data_type: double
        description: The share of cases whose hidden product stood in this slot.
      - name: value_per_1000_baskets
        data_type: double
        description: >
          The slot's estimated value per 1,000 orders of two or more products. It counts every
          product of a basket, so it is larger than a value per 1,000 cases.
      - name: annual_value
        data_type: double
        description: The slot's part of its model's annual value.
      - name: best_alternative_model
        data_type: string
        description: The other model that earns most at this position.
      - name: best_alternative_value_per_1000_baskets
        data_type: double
        description: That model's value_per_1000_baskets at this position.
      - name: best_alternative_annual_value
        data_type: double
        description: That model's annual_value at this position, which is what the slot displaces.
