-- One row per check, in reading order: what is done with the rows it finds, and the inputs that
-- show it even when it finds none.
{{ config(materialized="ephemeral") }}

-- fmt: off
select *
from (
    values
    (1, 'rows read', false, null, 'Read. Each is either used or counted here as left out.'),
    (3, 'note or total', true, null, 'Left out: a line of the file that is no row of its table.'),
    (4, 'image row', true, null, 'Left out: it only adds a picture to a product.'),
    (5, 'return', true, 'order_lines', 'Left out: a quantity of zero or less is no purchase.'),
    (6, 'cancelled, voided or refunded', true, null, 'Left out: its status says that the sale did not happen.'),
    (7, 'fee line', true, 'order_lines', 'Left out and never recommended. Name any that is a real product in recs_included_products.'),
    (8, 'excluded product', true, null, 'Left out and never recommended, as recs_excluded_products says.'),
    (9, 'zero price', true, 'order_lines', 'Left out: given away or written off, not bought. recs_included_products keeps a free product.'),
    (10, 'stray date', true, null, 'Left out: the date is far from all the others, and would move the cutoff.'),
    (11, 'unknown event type', true, 'events', 'Left out: not a view, cart or purchase.'),
    (12, 'view of another page', true, null, 'Left out: the page title is not the name of a product.'),
    (13, 'view of a product list', true, null, 'Left out: several items on one view show the page layout, not interest.'),
    (14, 'repeated row', true, null, 'Left out: the export holds the same event twice.'),
    (15, 'purchase sent again', true, null, 'Left out: its transaction id was sent before or, with none, the same items were from the same browser.'),
    (16, 'unknown product', true, null, 'Left out: it names a fee, or a product that no order, event or catalogue row has.'),
    (17, 'paired with itself', true, null, 'Left out: both ids mean one product.'),
    (18, 'not in force', true, null, 'Not applied today: its dates lie in the past or the future.'),
    (19, 'oversized order', true, null, 'Left out of counts: over {{ var("recs_max_order_size") }} products, which says little about what goes together (recs_max_order_size).'),
    (20, 'bot', true, null, 'Left out of counts: flagged by is_bot.'),
    (21, 'crawler', true, null, 'Left out of counts: over {{ var("recs_max_session_size") }} products viewed (recs_max_session_size).'),
    (22, 'duplicate', false, null, 'Kept. A product counts once in an order, session or catalogue; every order line counts as revenue.'),
    (23, 'guest', false, 'order_lines', 'Kept: each order or session without a customer id is a customer of its own.'),
    (24, 'missing quantity', false, 'order_lines', 'Kept, as a quantity of 1.'),
    (25, 'missing unit_price', false, 'order_lines', 'Kept, at the usual price of the product where one is known.'),
    (26, 'unreadable value', false, null, 'Kept, as if the cell were empty.'),
    (27, 'product not in catalogue', false, null, 'Kept, and described from its own rows.'),
    (28, 'id in another spelling', false, null, 'Kept, under the usual spelling.'),
    (29, 'variant', false, null, 'Kept, and counted as its parent.'),
    (30, 'one-line order', false, null, 'Kept: it shows popularity, but no pair.'),
    (31, 'sales concentration', false, null, 'Kept. These are the lines of the best-selling tenth of products.'),
    (32, 'inactive product', false, null, 'Not recommended: nothing seen of it for {{ var("recs_inactive_days") }} days (recs_inactive_days). Set is_available to overrule.'),
    (33, 'unavailable product', false, null, 'Not recommended: the catalogue says that it is not on sale, or has too little stock.'),
    (34, 'also in a later file', true, null, 'Left out: two exports overlap, and the later one counts.'),
    (35, 'order id used again', false, null, 'Kept, as separate orders: one id was on several customers, stores or visits.'),
    (36, 'shared customer id', false, null, 'Kept, as guests: the id orders too often to be one person.'),
    (37, 'unknown status', false, null, 'Kept, as sold. Take out of the input any that did not sell.'),
    (38, 'setting matches nothing', false, null, 'Not applied: no product has this id or name. Put quotes around an id that starts with 0.')
) as checks(position, check_name, is_left_out, always_for, action)
-- fmt: on
