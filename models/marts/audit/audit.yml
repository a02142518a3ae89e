models:
  - name: recs__data_quality
    description: >
      One row per input and check. Every row that was left out is counted here once, under the
      first reason that applies to it; the other checks describe the rows that were kept.
    data_tests:
      - recs_one_row_per:
          name: recs_audit_has_one_row_per_input_and_check
          arguments: {columns: [input, "{{ adapter.quote('check') }}"]}
    columns:
      - name: input
        data_type: string
        description: The input's var without its recs_ prefix, such as order_lines.
      - name: check
        quote: true
        data_type: string
        description: What was looked for. The name is a SQL keyword, so quote it.
      - name: position
        data_type: int
        description: Sorts the checks of an input into reading order.
      - name: row_count
        data_type: bigint
        description: How many were found, in `unit`. A GA4 event counts once for each product in it.
      - name: unit
        data_type: string
        description: "What is counted: rows, orders, sessions or products."
      - name: row_share
        data_type: double
        description: The count as a fraction of all such rows, orders, sessions or products.
      - name: is_left_out
        data_type: boolean
        description: Whether what was found takes no part in the counts.
      - name: action
        data_type: string
        description: What was done, and the setting that changes it.
      - name: example
        data_type: string
        description: >
          One case. Fees, free and excluded products, unknown event types and overrides are
          listed, up to the commonest hundred.
      - name: input_row_share
        data_type: double
        description: For lines, events, orders and sessions that are left out, their share of the input's rows.
      - name: sales_share
        data_type: double
        description: The same for its sales.

  - name: recs__inputs
    description: What was read, and how it was understood. One row per input that has rows.
    columns:
      - {name: input, data_type: string, description: "The input's var without its recs_ prefix."}
      - {name: file_count, data_type: int, description: "The files read, or 0 for a table."}
      - {name: format, data_type: string, description: "The export that it was known as by its headers, if any."}
      - {name: notes, data_type: string, description: "What the loader found out: columns, date order and the like."}
      - {name: row_count, data_type: bigint, description: The rows read.}
      - {name: left_out_share, data_type: double, description: The share of them left out. recs__data_quality says why.}
      - {name: sales, data_type: double, description: "Price times quantity, over the purchases that are kept. Null where they have no prices."}
      - {name: left_out_sales_share, data_type: double, description: The share of all the input's sales that is left out.}
      - {name: used_share, data_type: double, description: "The share of rows that the lists learn from: neither left out, nor in an order or session that is set aside."}
      - {name: used_sales_share, data_type: double, description: The same for sales.}

  - name: recs__left_out_rows
    description: The order lines and events that recs__data_quality counts as left out, one row each.
    columns:
      - {name: input, data_type: string, description: "`order_lines` or `events`."}
      - {name: reason, data_type: string, description: The check of recs__data_quality that counts the row.}
      - {name: group_id, data_type: string, description: The order's or session's id.}
      - {name: product_id, data_type: string, description: "The product, as the row spells it."}
      - {name: occurred_at, data_type: timestamp, description: "The row's time, in UTC."}
      - {name: quantity, data_type: double, description: The row's quantity.}
      - {name: unit_price, data_type: double, description: The row's price.}
      - {name: unreadable_value, data_type: string, description: The first cell of the row that could not be read.}
