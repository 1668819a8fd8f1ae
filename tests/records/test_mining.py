import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval.listings import LAYOUTS, listing
from locator.errors import InputError
from locator.records import find_records
from locator.records.dom.prices import has_price

BOOKS = [
    ("The salt harbour", "Fiction", "$12.50"),
    ("A field of copper", "Travel", "$8.00"),
    ("Winter", "Art", "$30.10"),
]
ROWS = "".join(f"<tr><td><a href=/{len(title)}>{title}</a><td>{kind}<td>{price}" for title, kind, price in BOOKS)
TABLE = f"<table><tr><th>Title<th>Shelf<th>Price</tr>{ROWS}</table>"
STORIES = "".join(
    f"<li data-n={n}><h3><a href=/{n}>Council delays vote number {n} on the bridge</a></h3><p>It met on day {n}.</p>"
    for n in range(4)
)
MENU = "<nav><ul>" + "".join(f"<li><a href=/{n}>Topic {n}</a>" for n in range(40)) + "</ul></nav>"


def squeezed(texts):
    return ["".join(text.split()) for text in texts]


@pytest.mark.parametrize("html", ["", "<p>One paragraph", "<frameset><frame src=a></frameset>", MENU])
def test_a_page_without_records_has_no_regions(html):
    assert find_records(html) == []


@pytest.mark.parametrize("count", [5, 10])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_main_region_is_the_list(layout, count):
    page = listing(layout, count, seed=count // 2 + 1)
    assert squeezed(record.text for record in find_records(page.html)[0].records) == squeezed(page.texts)


@pytest.mark.parametrize("layout", ["table", "dt and dd", "flat with br", "grid of cells", "cards with adverts"])
def test_two_records_outrank_menus_and_facets(layout):
    page = listing(layout, 2)
    assert squeezed(record.text for record in find_records(page.html)[0].records) == squeezed(page.texts)


def test_headers_name_the_columns_and_links_are_resolved():
    (region,) = find_records(TABLE, "https://shop.example/books/")
    assert (region.kind, region.columns) == ("table", ("Title", "Title link", "Shelf", "Price"))
    assert region.records[2].fields == {
        "Title": "Winter",
        "Title link": "https://shop.example/6",
        "Shelf": "Art",
        "Price": "$30.10",
    }


def test_cells_that_span_rows_and_columns_shift_nothing():
    (region,) = find_records(
        "<table><thead><tr><th rowspan=2>Town<th colspan=2>Rain<tr><th>May<th>June</thead>"
        "<tr><td rowspan=2>Leeds<td>10<td>11<tr><td>20<td>21<tr><td>York<td>30<td>31</table>"
    )
    assert region.columns == ("Town", "Rain May", "Rain June")
    assert region.records[1].fields == {"Town": "Leeds", "Rain May": "20", "Rain June": "21"}


def test_optional_parts_get_columns_of_their_own():
    page = listing("cards with adverts", 12)
    records = find_records(page.html)[0].records
    for name in ("title", "maker", "price"):
        column = next(key for key, value in records[0].fields.items() if value == page.rows[0][name])
        assert [record.fields.get(column) for record in records] == [row.get(name) for row in page.rows]


def test_labels_name_the_columns():
    region = find_records(listing("labelled rows", 8).html)[0]
    assert {"Title", "Maker", "Date"} <= set(region.columns)


def test_filters_keep_the_regions_asked_for():
    html = f"{MENU}<ul>{STORIES}</ul>{TABLE}"

    def sizes(**options):
        return sorted(len(region.records) for region in find_records(html, **options))

    assert sizes() == [3, 4]
    assert sizes(kind="table") == sizes(with_price=True) == [3]
    assert sizes(kind="records") == [4]
    assert sizes(menus=True) == [3, 4, 40]


def test_the_threshold_says_how_alike_records_must_be():
    html = f"<ul>{STORIES}<li><h3><a href=/9>One more story, which has no summary under it</a></h3></ul>"
    assert [len(find_records(html, threshold=each)[0].records) for each in (0.6, 1)] == [5, 4]
    with pytest.raises(InputError, match="threshold"):
        find_records(html, threshold=60)


def test_records_know_their_elements_and_their_heading():
    html = f"<div><h2>Latest</h2><ul>{STORIES}</ul></div><div><h2>Most read</h2><ul>{STORIES}</ul></div>"
    records = [record for region in find_records(html) for record in region.records]
    assert [(record.heading, record.elements[0]["data-n"]) for record in records] == [
        (heading, str(n)) for heading in ("Latest", "Most read") for n in range(4)
    ]


def test_a_picture_stays_with_the_title_that_shares_its_link():
    def record(n):
        picture = f"<div><a href=/{n}><img src={n}.jpg></a></div>" if n else ""
        return f"{picture}<h3><a href=/{n}>A headline with number {n}</a></h3><p>Summary {n}</p>"

    records = find_records("".join(map(record, range(6))))[0].records
    assert [record.fields.get("image") for record in records] == [None, *(f"{n}.jpg" for n in range(1, 6))]


def test_rows_whose_cells_hold_two_things_stay_rows():
    row = "<tr><td><a href=/a{0}>Team number {0}</a><br>Town {0}<td><a href=/b{0}>Rival number {0}</a><br>City {0}"
    html = "<table><tr><th>Home<th>Away" + "".join(map(row.format, range(5)))
    assert len(find_records(html)[0].records) == 5


def test_depth_needs_no_recursion_and_has_a_limit():
    assert len(find_records("<div>" * 3000 + f"<ul>{STORIES}</ul>")[0].records) == 4
    with pytest.raises(InputError, match="nested over the limit"):
        find_records("<div>" * 50_000)


@pytest.mark.parametrize("text", ["$5", "13,90 €", "R$ 980.000,00", "￥1,238", "1238円", "CHF 20.–", "99 kr", "₹ 450"])
def test_prices_in_many_currencies(text):
    assert has_price(text)


@pytest.mark.parametrize("text", ["", "12 May 2003", "Save $", "4 kroner-free days", "Form 12"])
def test_other_numbers_are_no_prices(text):
    assert not has_price(text)


TAGS = "div p li ul table tr td th dl dt dd b font br hr h2 span select option".split()
SOUP = st.lists(
    st.sampled_from(
        [f"<{slash}{tag}>" for tag in TAGS for slash in ("", "", "/")]
        + ["<a href=/x>", "</a>", "<img src=a.jpg>", "<td colspan=2>", "<div class=a>"]
        + ["word", "Name: ", "$5", " | ", "a longer stretch of text"] * 4
    ),
    max_size=40,
).map("".join)


@given(SOUP, SOUP, st.integers(1, 4))
def test_any_markup_gives_records_that_are_text_of_the_page(noise, record, count):
    html = noise + record * count
    regions = find_records(html, menus=True)
    assert all(len(region.records) > 1 for region in regions)
    assert sum(record.text.count("word") for region in regions for record in region.records) <= html.count("word")
    assert all(set(record.fields) <= set(region.columns) for region in regions for record in region.records)
