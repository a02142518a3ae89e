{#-
    What inputs are made of, as YAML. The loader reads this file too, so keep Jinja out of the text.

    A column gives its kind, then the other headers that it answers to, best first. A `product` id
    and `text` come as given, and are tidied once for each distinct value, further down. `hashed` is
    the column that the hash key applies to. With the day, `visit` says which rows are one order or
    session, and `line` which of those are the same row in two files. Where `remarks` is given, a
    header that is neither ours nor matches it stops the run.
-#}
{% macro recs_vocabulary_text() %}
inputs:
  order_lines:
    required: [order_id, product_id, ordered_at]
    hashed: customer_id
    visit: [order_id, ordered_at]
    line: [product_id, store_id]
    columns:
      order_id: &order_id id order_number order_no invoice_no invoice_number invoice receipt_number receipt_no receipt_id amazon_order_id transaction_id basket_id transaction_no transaction bestellnummer
      customer_id: &customer_id person customer_number user_id kundennummer
      product_id: &product_id product sku variant_sku stock_code item_id product_code item_code article_number artikelnummer item product product_name item_name
      product_name: &product_name text item_name product_title title description artikelname produktname bezeichnung item product
      category: &category text product_category item_category kategorie
      ordered_at: &ordered_at timestamp order_date invoice_date created_at date_created date timestamp transaction_date sale_date purchase_date date_time bestelldatum datum
      quantity: &quantity number qty product_qty quantity_ordered qty_ordered order_quantity quantity_purchased quantity_sold qty_sold transaction_qty units_sold menge anzahl
      unit_price: &unit_price number price item_price product_price sale_price selling_price price_each price_per_unit einzelpreis preis
      line_total: number line_amount item_total net_sales sales_value sales gesamtpreis
      discount: number line_discount item_discount item_promotion_discount discount_amount discount_percent discount_rate rabatt
      status: &status text order_status financial_status payment_status bestellstatus
      currency: &currency text currency_code order_currency währung
      store_id: &store_id id store store_number till till_id register register_id terminal_id branch filiale kasse
  events:
    required: [session_id, product_id, event_type, occurred_at]
    hashed: user_id
    visit: [session_id, occurred_at]
    line: [product_id, event_type, occurred_at]
    columns:
      session_id: id session visit_id user_session
      user_id: person customer_id visitor_id
      product_id: *product_id
      product_name: *product_name
      category: *category
      event_type: text event_name event action behavior behaviour
      occurred_at: timestamp event_time event_timestamp timestamp created_at event_date viewed_at date
      is_bot: boolean bot
      quantity: *quantity
      unit_price: *unit_price
      currency: *currency
  products:
    required: [product_id]
    columns:
      product_id: product sku variant_sku stock_code item_id product_code item_code article_number artikelnummer id
      parent_id: person parent_sku item_group_id
      product_name: text name item_name product_title title description artikelname produktname bezeichnung
      category: *category
      subcategory: text
      unit_price: *unit_price
      is_consumable: boolean consumable
      is_available: boolean available in_stock
      launched_at: timestamp launch_date
      brand: text vendor manufacturer marke hersteller
      tags: text tag
      unit_cost: number cost cost_price cost_per_item einkaufspreis
      stock: number inventory stock_quantity stock_level inventory_quantity quantity_in_stock on_hand lagerbestand
      is_gift_card: boolean
      requires_shipping: boolean
      shopify_handle: text
      shopify_title: text
      shopify_options: text
      shopify_row: number
      woocommerce_id: text
      woocommerce_sku: text
  answer_key:
    required: [order_id, product_id, origin]
    columns: {order_id: *order_id, product_id: *product_id, origin: text}
  true_complements:
    required: [anchor_id, product_id]
    columns: {anchor_id: product, product_id: *product_id}
  orders:
    required: [order_id]
    hashed: customer_id
    columns:
      order_id: id order_number order_no invoice_no invoice_number invoice transaction_id basket_id bestellnummer id
      customer_id: *customer_id
      ordered_at: *ordered_at
      status: *status
      currency: *currency
      discount: number order_discount discount_amount
      store_id: *store_id
  overrides:
    required: [action]
    remarks: '(?i)^(_|\s*$|(note|comment|remark|reason|description|author|owner|created|updated)|(rule.?)?id$|(rule|product|anchor).?name$)'
    columns:
      action: text
      product_id: *product_id
      anchor_id: product
      placement: text
      position: number
      weight: number
      starts_on: timestamp start_date
      ends_on: timestamp end_date
      category: text
      subcategory: text
      brand: text vendor
      tag: text tags
      name_contains: text
      min_price: number
      max_price: number
      anchor_category: text
      anchor_subcategory: text
      anchor_brand: text anchor_vendor
      anchor_tag: text anchor_tags
      anchor_name_contains: text
      anchor_min_price: number
      anchor_max_price: number
  carts:
    required: [cart_id, product_id]
    hashed: customer_id
    columns:
      cart_id: id cart basket_id checkout_id session_id
      product_id: *product_id
      customer_id: *customer_id
  challengers:
    required: [model, protocol, anchor_id, product_id, score]
    columns: {model: text, protocol: text, anchor_id: product, product_id: *product_id, score: number}
  assignments:
    required: [customer_id, variant, assigned_at]
    columns:
      customer_id: person customer_number user_id kundennummer visitor_id
      variant: text arm
      assigned_at: timestamp
  impressions:
    required: [shown_at, placement, product_id]
    hashed: customer_id
    columns:
      shown_at: timestamp timestamp event_time created_at date
      placement: text list
      product_id: *product_id
      anchor_id: product
      position: number slot
      session_id: id session visit_id
      customer_id: *customer_id
      is_clicked: boolean clicked click

types: {number: double, timestamp: timestamp, boolean: boolean}

# The part of GA4's BigQuery export that is read, as DuckDB types. An extract may lack the last three.
ga4_columns:
  event_timestamp: bigint
  event_name: varchar
  user_pseudo_id: varchar
  event_params: struct(key varchar, value struct(string_value varchar, int_value bigint))[]
  items: struct(item_id varchar, item_name varchar, item_category varchar, price double, price_in_usd double, quantity bigint)[]
  user_id: varchar
  stream_id: varchar
  ecommerce: struct(transaction_id varchar)

# What exports write where they have no value, on a totals row, and in place of a person.
blanks: ['', 'null', '\n', nan, nat, n/a, '#n/a', <na>, (not set), <other>, undefined, '-']
totals: [total, totals, grand total, subtotal, summe, gesamt, gesamtsumme]
nobody: ['0', '-1', na, none, guest, anonymous, unknown, walk-in, walk in, walkin, walk_in, walk-in customer, walk in customer, cash, cash sale, cash customer, no customer, pos, gast, laufkunde, barverkauf]
{% endmacro %}
