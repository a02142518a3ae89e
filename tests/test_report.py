"""The report's content, and its behaviour in a real browser."""

import json
import re
import shutil
from pathlib import Path

import pytest
from markupsafe import Markup
from playwright.sync_api import expect, sync_playwright

from recs import report

SECTIONS = ["decision", "lists", "bundles", "live_test", "audit", "served", "accuracy", "slots"]
SECTIONS += ["floors", "sessions", "cold_start", "verdicts"]
NIGHTLY = "update int_recs__guards set build_id = 'b'; update recs__build set build_id = 'b'"
NO_GAIN = "update recs__list_differences set annual_gain_low = -1"
RESULTS = """
    insert into recs__test_results by name
    select
        metric, position, role, has_prices, ? as status, ? as verdict, 71.23 as effect,
        date '2025-05-01' as starts_on, date '2025-06-01' as ends_on
    from recs__test_design
"""
MARKUP = "</script><!--<img src=x onerror=alert(1)><b>O'Neil</b> & {{ 7 }} Crème"


@pytest.fixture
def shop(demo, tmp_path):
    return demo.copy(tmp_path)


@pytest.fixture
def render(shop, tmp_path):
    def render(change="select 1", *parameters):
        shop.execute(change, *parameters)
        assert report.main(["--database", str(shop.database), "--output", str(tmp_path)]) == 0
        return (tmp_path / "report.html").read_text(encoding="utf-8")

    return render


def sections(page):
    return re.findall('<section id="(.*?)"', page)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(path).exists():
            pytest.skip("no Chromium: install it, or run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens the report on a phone. It must raise no error and fetch nothing."""
    page = browser.new_page(viewport={"width": 360, "height": 740})
    address = (tmp_path / "report.html").as_uri()
    events = []
    for event in ("pageerror", "console", "dialog"):
        page.on(event, lambda event: events.append(event))
    page.on("request", lambda request: events.append(request.url.split("#")[0]))
    yield lambda: page.goto(address) and page
    page.close()
    assert set(events) == {address}


def test_the_demo_has_every_section_in_order_and_says_that_it_is_simulated(
    render, demo, tmp_path, capsys
):
    page = render("update recs__build set currency = 'GBP'")
    value = f"£{demo.value('select annual_value from recs__decision'):,.0f}"
    assert sections(page) == SECTIONS
    assert value in page
    assert "Simulated demo shop" in page
    assert "uplift" not in page.lower()
    summary = capsys.readouterr().out
    assert value in summary
    assert "simulated" in summary
    assert summary.endswith(f"{tmp_path / 'report.html'}\n")


def test_sections_without_data_are_left_out(render):
    page = render("""
        delete from recs__model_comparison; delete from recs__floor_sweep;
        delete from recs__list_scores; delete from recs__bundles;
        update recs__cold_start set case_count = 0;
        delete from recs__test_design; update recs__build set is_simulated = false;
        update recs__decision set reason = 'not_evaluated', placement = null, model = null;
        update recs__run_summary set note = 'Too little history.'
    """)
    assert sections(page) == ["decision", "lists", "audit"]
    assert "Too little history." in page
    assert "simulated" not in page.lower()


@pytest.mark.parametrize(
    ("reason", "phrase"),
    [
        ("mostly_filler", "No list is ready to ship"),
        ("gain_too_small", "too small to matter"),
        ("too_little_data", "too little data to tell"),
        ("no_value_found", "No list is shown to earn more"),
        ("challenger_earns_more", "R&D reaches more value"),
    ],
)
def test_only_a_proven_list_is_called_one_to_ship(shop, render, capsys, reason, phrase):
    shop.execute(NO_GAIN)
    page = render("update recs__decision set reason = ?, better_challenger = 'R&D'", reason)
    for text in (Markup(page).striptags(), capsys.readouterr().out):
        assert phrase in text
        assert "mostly filler" in text
        assert "Ship the" not in text


def test_the_advice_says_when_only_the_imported_rows_beat_top_sellers(render):
    text = Markup(render("update recs__decision set reason = 'too_little_data'")).striptags()
    assert "take that as a hint" in text
    assert "too little data to tell" not in text


def test_a_list_that_guesses_worse_than_top_sellers_is_not_advised(shop, render):
    shop.execute(NO_GAIN)
    page = render("update recs__decision set reason = 'no_value_found', is_worse_guesser = true")
    assert "nothing here speaks for replacing them" in page
    assert "If you show a list" not in page


def test_after_a_nightly_run_older_results_are_only_linked(render, tmp_path):
    full = render()
    page = render(NIGHTLY)
    assert sections(page) == ["decision", "lists", "audit"]
    assert 'href="last-full-report.html"' in page
    assert (tmp_path / "last-full-report.html").read_text(encoding="utf-8") == full


@pytest.mark.parametrize(
    ("status", "verdict", "phrase"),
    [
        ("ended", "better", "raised sales per customer"),
        ("ended", "worse", "lowered sales per customer"),
        ("ended", "inconclusive", "no clear change"),
        ("running", None, "runs until 1 June 2025"),
        ("no_end_date", None, "recs_test_ends_on"),
        ("invalid", None, "Do not trust this test"),
    ],
)
def test_an_effect_is_shown_only_once_the_test_has_ended(render, status, verdict, phrase):
    page = render(RESULTS, status, verdict)
    section = page[page.index('<section id="live_test"') : page.index('<section id="audit"')]
    assert phrase in section
    assert ("The attach rate rose" in section) == (verdict == "better")
    assert ("71.23" in section) == (status == "ended")


@pytest.mark.parametrize(
    ("currency", "unit", "text"),
    [
        ("", "revenue", "-¤1,234"),
        ("eur", "revenue", "-€1,234"),
        ("CHF", "revenue", "-1,234\u00a0CHF"),
        ("£", "units", "-1,234 units"),
    ],
)
def test_amounts_follow_the_currency_setting(currency, unit, text):
    assert report.amount(currency, -1234.2, unit) == text


@pytest.mark.parametrize("name_length", [30, 300])
def test_a_large_catalogue_stays_under_ten_megabytes_and_says_what_is_missing(render, name_length):
    page = render(f"""
        delete from recs__products;
        insert into recs__products by name
        select 'P' || n as product_id, rpad('Mug ' || n, {name_length}, 'é') as product_name
        from range(70000) as products(n);
        create or replace table recs__recommendations as
        select
            product_id as anchor_id, 'basket' as placement, position, 'complement' as reason,
            'P' || hash(anchor_id, position) % 70000 as product_id
        from recs__products, range(1, 21) as positions(position)
    """)
    products = json.loads(re.search('type="application/json">(.*?)</script>', page)[1])["products"]
    shown = sum(slots is not None for _, _, slots in products)
    assert len(page.encode()) < 10_000_000
    assert shown > 500
    assert f"the {shown:,} most recommended products, out of 70,000" in page


def test_searching_shows_a_products_lists_with_reasons(render, visit, demo):
    render()
    page = visit()
    anchor_id, name = demo.rows("""
        select anchor_id, anchor_name from recs__recommendations where reason = 'complement'
        order by anchor_id desc limit 1
    """)[0]
    expected = demo.column(
        "select product_name from recs__recommendations "
        "where anchor_id = ? order by placement, position",
        anchor_id,
    )
    for query in (anchor_id.lower(), " ".join(reversed(name.upper().split()))):
        page.fill("#search", query)
        page.locator("#matches").get_by_role("link", name=name, exact=True).click()
        items = page.locator("#placements li")
        assert page.locator("#placements li a").all_inner_texts() == expected
        expect(items.filter(has_text="Bought with it beyond chance").first).to_be_visible()
    page.fill("#search", "no such thing")
    expect(page.locator("#match-count")).to_have_text("0 found")
    expect(page.locator("#placements li")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_search_forgives_plurals_and_slips_and_reaches_every_match(render, visit):
    render("update recs__products set product_name = 'Jumbo Bag' where product_name < 'L'")
    page = visit()
    counts = set()
    for query in ("jumbo bag", "jumbo bags", "jumob bga", "jumbbo"):
        page.fill("#search", query)
        counts.add(page.locator("#match-count").inner_text())
    (count,) = counts
    page.get_by_role("button", name="Show more").click()
    names = page.locator("#matches a").all_inner_texts()
    assert count == f"{len(set(names))} found" and len(names) > 20
    expect(page.locator("#more")).to_be_hidden()


def test_a_product_can_be_followed_and_outlasts_a_reload(render, visit):
    render()
    page = visit()
    names = []
    for _ in range(2):
        link = page.locator("#placements a").first
        names.append(link.inner_text())
        link.click()
        expect(page.locator("#anchor")).to_contain_text(names[-1])
    page.reload()
    expect(page.locator("#anchor")).to_contain_text(names[1])
    expect(page.locator("#anchor")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#anchor")).to_contain_text(names[0])


@pytest.mark.parametrize(
    ("change", "words"),
    [((), "Ship the"), ((NIGHTLY,), "did not measure"), ((RESULTS, "ended", "better"), "raised")],
    ids=["full", "nightly", "finished test"],
)
def test_each_page_fits_a_phone_and_opens_with_the_files_to_use(render, visit, change, words):
    render(*change)
    page = visit()
    expect(page.locator(".lead", has_text=words)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    for link in page.locator("header nav a").all():
        expect(link).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 900})
    for text in ("woocommerce_cross_sells.csv", "Email list", "Reorder list", "Look up a few"):
        expect(page.locator("#decision").get_by_text(text)).to_be_in_viewport()
    expect(page.locator("#decision")).not_to_contain_text("shopify_")


def test_charts_have_names_and_can_be_read_in_the_dark(render, visit):
    render()
    page = visit()
    assert (
        page.get_by_role("img", name=re.compile(r"\w: .*\d")).count() == page.locator("svg").count()
    )

    def lightness(selector, part):
        colour = page.locator(selector).first.evaluate(f"node => getComputedStyle(node).{part}")
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    for scheme, sign in (("light", -1), ("dark", 1)):
        page.emulate_media(color_scheme=scheme)
        assert sign * (lightness("svg text", "fill") - lightness("body", "backgroundColor")) > 150


def test_a_shops_own_text_stays_text(shop, render, visit):
    for table, column in [
        ("recs__products", "product_name"),
        ("recs__test_products", "product_name"),
        ("recs__data_quality", "example"),
        ("recs__verdicts", "evidence"),
        ("recs__build", "currency"),
    ]:
        shop.execute(f"update {table} set {column} = ?", MARKUP)
    render("update recs__model_comparison set model = ? where model = 'lift'", "<b>" + MARKUP)
    page = visit()
    page.fill("#search", "creme o'neil")
    expect(page.locator("#matches a").first).to_contain_text(MARKUP)
    for section in ("#placements", "#live_test details", "#audit", "#verdicts", "#slots table"):
        expect(page.locator(section).first).to_contain_text(MARKUP)
    expect(page.locator("#accuracy svg").first).to_contain_text("<b></script><!--")
    expect(page.locator("img")).to_have_count(0)
    expect(page.locator("b", has_text=re.compile("^O'Neil$"))).to_have_count(0)
