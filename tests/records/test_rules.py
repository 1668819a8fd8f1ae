"""Small pages, each of which one rule decides."""

import pytest

from locator.records import find_records, learn

WOODS = "oak pine birch maple walnut cedar ash elm yew teak".split()
ITEM = "<li><a href=/{w}>A desk of solid {w} with drawers</a><p>Made in {n} days from {w} that grew nearby</p></li>"
OTHER = "<li><a href=/r{w}>A rack of solid {w} with shelves</a><p>Built in {n} days from {w} that grew nearby</p></li>"
ROW = "<tr><td><a href=/{w}>{w} desk</a><td>Made of {w}<td>{n}9 kg</tr>"


def each(template, count=5):
    return "".join(template.format(w=wood, n=number) for number, wood in enumerate(WOODS[:count], 1))


def main_texts(html):
    return [record.text for record in find_records(html)[0].records]


def contest(rival, count=6):
    """A list of five desks, after a slightly longer one of racks."""
    return f"<section>{rival.format(each(OTHER, count))}</section><h1>Desks</h1><ol>{each(ITEM)}</ol>"


RIVALS = {
    "in the navigation": contest("<nav><ul>{}</ul></nav>"),
    "in an aside": contest("<aside><ul>{}</ul></aside>"),
    "named as a menu": contest("<ul class=menu>{}</ul>"),
    "named as related": contest("<ul id=related>{}</ul>"),
    "hidden": contest("<ul hidden>{}</ul>"),
    "styled as hidden": contest("<ul style='display: none'>{}</ul>"),
    "without links": contest("<ul>{}</ul>").replace("a href=/r", "a name=r"),
    "without prices": contest("<ul>{}</ul>").replace("Made in ", "Made for $"),
    "without pictures": contest("<ul>{}</ul>").replace("<p>Made in", "<img src=@><p>Made in").replace("@", "{}.jpg").format(*WOODS),
    "in a wrapper that only seems a sidebar": f"<div class=sidebar-left><main><ol>{each(ITEM)}</ol></main></div><ul>{each(OTHER, 4)}</ul>",
    "in a wrapper that holds the page": f"<div class=with-menu><ol>{each(ITEM)}</ol><p>{'Words. ' * 99}</div><ul>{each(OTHER, 4)}</ul>",
    "links in a sentence": f"<p>{each('<a href=/s{w}>what we know about {w} and its grain</a>', 10)}</p><ol>{each('<li><a href=/{w}>A desk of solid {w} with drawers</a>')}</ol>",
}  # fmt: skip


@pytest.mark.parametrize("name", RIVALS)
def test_the_main_list_outranks_a_rival(name):
    assert [text[:6] for text in main_texts(RIVALS[name])] == ["A desk"] * 5


def test_the_plain_rival_wins_by_its_length():
    assert [text[:6] for text in main_texts(contest("<ul>{}</ul>"))] == ["A rack"] * 6


SHORT_LINKS = "<li><a href=/{w}>{w} desk</a>"
FILLER = f"<p>{'Words. ' * 99}</p>"
DATA = {
    "a table with a header": f"<table><tr><th>Name<th>Maker{each('<tr><td><a href=/{w}>{w}</a><td><a href=/m{n}>No {n}</a>')}</table>{FILLER}",
    "a table of figures": f"<table>{each('<tr><td><a href=/{w}>{w}</a><td>{n}1<td>{n}2')}</table>{FILLER}",
    "all that the page holds": f"<ul>{each(SHORT_LINKS)}</ul>",
    "with prices": f"<ul>{each(SHORT_LINKS + ' ${n}')}</ul>{FILLER}",
    "without links": f"<ul>{each('<li>{w}')}</ul>{FILLER}",
    "with prices, in the footer": f"<footer><ul>{each(SHORT_LINKS + ' ${n}')}</ul></footer>{FILLER}",
    "in wide characters": f"<ul>{each('<li><a href=/{w}>{n}港口大桥在暴风雨后重新开放</a>')}</ul>{FILLER}",
}  # fmt: skip
MENUS = {
    "short links": f"<ul>{each(SHORT_LINKS)}</ul>{FILLER}",
    "long links in the navigation": f"<nav><ul>{each('<li><a href=/{w}>All that we make of solid {w}</a>')}</ul></nav>",
    "icons": f"<ul>{each('<li><a href=/{w}><img src={w}.png></a>')}</ul>{FILLER}",
}


@pytest.mark.parametrize("name", DATA | MENUS)
def test_short_links_are_a_menu_unless_something_shows_them_to_be_data(name):
    region = find_records((DATA | MENUS)[name], menus=True)[0]
    assert (len(region.records), region.is_menu) == (5, name in MENUS)


HEADER = "<tr><td>Name<td>Wood<td>Weight</tr>"
LINES = "<a href=/{w}>{w} desk</a><br>Made of {w} in {n} days<br><i>{n}9 kg</i>"
STRANGERS = {
    "a bold header": f"<table><tr><td><b><a href=?1>Name</a></b><td><b>Wood</b><td><b>Weight 1</b>{each(ROW)}</table>",
    "a header that only lacks numbers": f"<table><tr><td><a href=?1>Name</a><td>Wood<td>Weight{each(ROW)}</table>",
    "a header that comes again": f"<table>{HEADER}{each(ROW).replace('<tr><td><a href=/birch', HEADER + '<tr><td><a href=/birch')}</table>",
    "a bold total": f"<table>{each(ROW)}<tr><td><b><a href=/all>All desks</a></b><td><b>Any wood</b><td><b>99 kg</b></table>",
    "an advert": f"<ul>{each(ITEM).replace('<li><a href=/birch', OTHER.replace('<li', '<li class=sponsored') + '<li><a href=/birch')}</ul>",
    "another element": f"<div>{each(ITEM)}<div><a href=/x>Write to us about your desks</a><p>We answer in 2 days</p></div></div>",
    "a footer after a rule": f"{each(LINES + '<br><br>')}<hr><i>Printed 2003</i>",
    "a heading after the last": f"{each('<h3><a href=/{w}>{w} desk</a></h3><p>Made of {w} in {n} days</p>')}<h2>About us</h2><p>Since 1990</p>",
    "a list far below": f"<div><ul>{each(ITEM)}</ul></div>{FILLER}<div><ul>{each(OTHER, 2)}</ul></div>",
}  # fmt: skip


@pytest.mark.parametrize("name", STRANGERS)
def test_what_stands_beside_a_list_is_no_part_of_it(name):
    texts = main_texts(STRANGERS[name])
    assert [next(wood for wood in WOODS if wood in text) for text in texts] == WOODS[:5]
    assert len({len(text.split()) for text in texts}) == 1


def test_a_header_over_one_row_makes_no_list():
    assert find_records(f"<table><tr><th>Name<th>Wood<th>Weight</tr>{each(ROW, 1)}</table>") == []


def test_the_sections_of_a_homepage_are_no_records():
    section = "<div class=s><h2>{0}</h2><ul class={0}>{1}</ul><p>More on {0}: {2}</div>"
    rooms = ("hall", "study", "attic")
    html = "".join(section.format(room, each(ITEM, 3).replace("solid", room), f"{room} words " * 15) for room in rooms)
    assert [len(region.records) for region in find_records(html)] == [3, 3, 3]


def test_the_cells_of_a_grid_take_the_place_of_its_rows():
    cell = "<td><a href=/{0}><img src={0}.jpg></a><a href=/{0}>Desk number {0}</a>"
    rows = "".join(f"<tr>{cell.format(n)}{cell.format(n + 1)}" for n in range(0, 20, 2))
    assert len(main_texts(f"<table>{rows}</table>")) == 20


def test_the_uneven_columns_of_a_layout_are_no_list():
    column = "<div><h2>{0}</h2><p>About {0}</p><p>On {0} 2</p><p><a href=/{0}>{1}</a></div>"
    layout = "".join(column.format(*each) for each in [("us", "Go"), ("jobs", "words " * 70), ("news", "more " * 9)])
    assert main_texts(f"<section>{layout}</section><ol>{each(ITEM, 4)}</ol>")[0].startswith("A desk")


def test_a_minor_list_is_left_out_with_the_menus():
    html = f"<ol>{each(ITEM, 10)}</ol><div><p>Open 9 to 5<p>Shut at 6</div>"
    assert [len(find_records(html, menus=menus)) for menus in (False, True)] == [1, 2]


@pytest.mark.parametrize(
    ("record", "kind", "columns"),
    [
        ("<dl><dt>Wood<dd>Solid {w}<dt>Weight<dd>{n}9 kg</dl>", "records", "text|Wood|text 2|Weight"),
        ("<li><h3>{w} desk</h3><span>Weight:</span><span>{n}9 kg</span> · <time>{n} May</time>", "records", "title|Weight|date"),
        ("<li><b>{w} desk</b><p>Made of {w}", "records", "title|text"),
        ("<tr><td colspan=2>{w} desk<td>{n}9 kg", "table", "column 1|column 3"),
        ("<tr><td>{w} desk<br>{n}9 kg", "records", "text|text 2"),
        ("<tr><td>No {n}<td>{w} desk<br>Made of {w}<br>{n}9 kg", "records", "text|text 2|text 3|text 4"),
    ],
)  # fmt: skip
def test_columns_are_named_for_what_they_hold(record, kind, columns):
    region = find_records(f"<table>{each(record)}</table>" if record.startswith("<tr") else each(record))[0]
    assert (region.kind, "|".join(region.columns)) == (kind, columns)


def test_a_caption_heads_its_table_and_a_plain_row_names_its_columns():
    (region,) = find_records(f"<table><caption>Desks</caption>{HEADER}{each(ROW)}</table>")
    assert (region.heading, region.columns) == ("Desks", ("Name", "Name link", "Wood", "Weight"))


def second_row(first, second, example):
    html = f"<ul>{''.join(f'<li><h3>Desk {n}</h3>{part}</li>' for n, part in enumerate([first, second, first]))}</ul>"
    return list(learn(html, {"name": "Desk 0", **example}).extract(html)[1].fields.values())[1:]


@pytest.mark.parametrize(
    ("first", "second", "example", "expected"),
    [
        ("<p>$90", "<p><s>$80</s><p>$70", {"price": "$90"}, ["$70"]),
        ("<p class=price>$90", "<p class='price old'>$80<p class='price sale'>$70", {"price": "$90"}, ["$70"]),
        ("<p><span class=maker>Oak Works</span>", "<p><span class=town>Elm Town</span><p><i><span class=maker>Yew and Sons of York</span></i>", {"maker": "Oak Works"}, ["Yew and Sons of York"]),
        ("<p>Oak Works<p>12 kg", "<p>9 kg", {"maker": "Oak Works", "weight": "12 kg"}, ["", "9 kg"]),
        ("<p>Maker:<p>Oak Works", "<p>Town:<p>Elm Town", {"maker": "Oak Works"}, [""]),
        ("<img src=a.jpg><p>Oak<p>12 kg", "<p>Elm<p>9 kg</p><img src=b.jpg>", {"image": "a.jpg"}, ["b.jpg"]),
        ("<img src=a.jpg alt='Oak top'>", "<img src=b.jpg alt='Elm top'>", {"text": "Oak top"}, ["Elm top"]),
        ("<a href=/a>More</a>", "<a href=/b>More</a>", {"url": "https://shop.example/a"}, ["/b"]),
        ("<p>橡木书桌售价九十元", "<p>榆木书桌售价八十元", {"all": "橡木书桌售价九十元"}, ["榆木书桌售价八十元"]),
        ("<p>Year 1912<p>Size 12", "<p>Year 1980<p>Size 7", {"size": "12"}, ["7"]),
        ("<p>oak<p>Oak", "<p>elm<p>Yew", {"wood": "Oak"}, ["Yew"]),
        ("<p>12<p>12", "<p>7<p>8", {"width": "12", "depth": "12"}, ["7", "8"]),
        ("<p><a href=/a>Ann</a>, <a href=/b>Bo</a>", "<p><a href=/c>Cy</a>, <a href=/d>Di</a>, <a href=/e>Ed</a>", {"by": "Ann, Bo"}, ["Cy, Di, Ed"]),
        ("<p>Costs $90 today", "<p>Costs $80 or $70 used today", {"price": "$90"}, ["$80"]),
    ],
)  # fmt: skip
def test_a_field_is_told_from_its_like(first, second, example, expected):
    assert second_row(first, second, example) == expected


def test_a_wrapper_takes_no_header_for_a_record_on_a_page_of_one():
    page = "<table><tr><td><a href=?1>Name</a><td>Wood<td>Weight</tr>{}</table>"
    wrapper = learn(page.format(each(ROW)), {"name": "oak desk", "weight": "19 kg"})
    assert [record.fields["name"] for record in wrapper.extract(page.format(each(ROW, 1)))] == ["oak desk"]
