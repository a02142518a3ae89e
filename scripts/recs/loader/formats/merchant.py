"""A Google Merchant Center feed, as text. A product type is a path, such as Kitchen > Pans."""

from recs.loader.formats.base import Format

FEED = Format(
    "a Google Merchant feed",
    "products",
    signature=("id", "title", "availability", "price"),
    headers={
        "product_id": "id",
        "product_name": "title",
        "is_available": "availability",
        "category": "product_type|google_product_category",
    },
    reshape="""
        select * replace (
            path[1] as category, if(len(path) > 1, path[-1], subcategory) as subcategory
        )
        from (
            select *, regexp_split_to_array(category, ' *(>|&gt;) *') as path from recs_export
        )""",
)
