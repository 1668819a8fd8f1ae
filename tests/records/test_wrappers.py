import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eval.listings import LAYOUTS, listing
from locator.errors import InputError
from locator.records import Wrapper, learn, learn_marked
from locator.records.dom.tokens import tokenise


def rows(wrapper, html, **options):
    return [{name: value for name, value in each.fields.items() if value} for each in wrapper.extract(html, **options)]


def items(*contents):
    return "<ul>" + "".join(f"<li>{content}</li>" for content in contents) + "</ul>"


def values(contents, **example):
    html = items(*contents)
    return [tuple(record.fields.values()) for record in learn(html, example).extract(html)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_saved_wrapper_reads_another_page_of_the_site(layout, tmp_path):
    first, second = listing(layout, 7, seed=4), listing(layout, 6, seed=104)
    learn(first.html, first.rows[0]).save(tmp_path / "wrapper.json")
    wrapper = Wrapper.load(tmp_path / "wrapper.json")
    assert rows(wrapper, first.html) == first.rows
    assert rows(wrapper, second.html) == second.rows


@pytest.mark.parametrize("layout", ["table", "dt and dd", "flat with br", "grid of cells", "headlines alone"])
def test_a_last_page_with_one_record(layout):
    first, last = listing(layout, 6), listing(layout, 1, seed=9)
    assert rows(learn(first.html, first.rows[0]), last.html) == last.rows


def test_a_page_of_another_site_gives_nothing():
    first = listing("cards with adverts", 6)
    assert rows(learn(first.html, first.rows[0]), listing("table", 6).html) == []


def test_pages_of_one_record_each():
    page = "<div id=item><h1>{}</h1><p class=about>{}</p><p>Only <b>{}</b> today</p></div>"
    wrapper = learn(page.format("Oak desk", "Solid.", "$90"), {"name": "Oak desk", "price": "$90"})
    assert rows(wrapper, page.format("Reading lamp", "Very bright.", "$14.50")) == [
        {"name": "Reading lamp", "price": "$14.50"}
    ]


def test_fields_inside_one_text():
    texts = ["Oak Press / Paperback / Printed 1993", "Elm, Ash and Sons / Large print / Printed 2001", "Yew / Audio"]
    assert values(texts, press="Oak Press", binding="Paperback", year="1993") == [
        ("Oak Press", "Paperback", "1993"),
        ("Elm, Ash and Sons", "Large print", "2001"),
        ("Yew", "Audio", ""),
    ]


def test_a_missing_label_gives_no_other_label_s_value():
    texts = ["Weight: 3 kg, Price: $5.00", "Weight: 12 kg", "Price: $1,200.50 (was $1,300)"]
    assert values(texts, weight="3", price="$5.00") == [("3", "$5.00"), ("12", ""), ("", "$1,200.50")]


def test_a_field_runs_on_past_highlights_and_links():
    contents = [
        "<h3>One</h3><p>Plain words here.</p>",
        "<h3>Two <b>found</b></h3><p><em>Found</em> by <a href=/x>a link</a> in the middle.</p>",
        "<h3>Three</h3><p>Last of all.</p>",
    ]
    assert values(contents, title="One", text="Plain words here.")[1] == ("Two found", "Found by a link in the middle.")


def test_a_field_of_several_nodes():
    price = "<h3>{}</h3><div><span class=sign>$</span><span class=whole>{}</span><span class=cents>.{}</span></div>"
    contents = [price.format("Desk", 90, 50), price.format("Lamp", 7, 25)]
    assert values(contents, name="Desk", price="$90.50") == [("Desk", "$90.50"), ("Lamp", "$7.25")]


@pytest.mark.parametrize("typed", ["Tom’s café & bar", "Tom's  cafe\u0301 &amp; bar", " tom’s café & BAR "])
def test_the_example_may_be_typed_or_copied(typed):
    contents = ["<b>Tom&rsquo;s&nbsp;caf&eacute; &amp;\n bar</b><p>1", "<b>The Anchor</b><p>2"]
    assert values(contents, name=typed) == [("Tom’s café & bar",), ("The Anchor",)]


def test_a_value_that_is_also_outside_the_list():
    page = listing("table", 6)
    title = page.rows[0]["title"]
    html = page.html.replace("<body>", f"<body><h1>{title}</h1><p>You looked at {title}.</p>")
    assert rows(learn(html, {"title": title}), html) == [{"title": row["title"]} for row in page.rows]


TEASER = '<div class="teaser"><a href="/{0}"><img src="data:," data-src="/{0}.jpg"></a><h3><a href="/{0}">Story {0}</a></h3></div>'
HOMEPAGE = f"<main>{''.join(map(TEASER.format, 'abc'))}</main><aside><div>{TEASER.format('d')}</div></aside>"
TAUGHT = {"headline": "Story a", "url": "https://news.example/a", "image": "https://news.example/a.jpg"}


def test_links_and_images_are_fields_and_anywhere_looks_past_the_list():
    wrapper = learn(HOMEPAGE, TAUGHT, "https://news.example/")
    assert len(wrapper.extract(HOMEPAGE)) == 3
    assert rows(wrapper, HOMEPAGE, url="https://news.example/", anywhere=True) == [
        {
            "headline": f"Story {each}",
            "url": f"https://news.example/{each}",
            "image": f"https://news.example/{each}.jpg",
        }
        for each in "abcd"
    ]


def test_a_wrapper_of_the_first_version_still_opens():
    wrapper = Wrapper.load(Path(__file__).with_name("wrapper-v1.json"))
    assert rows(wrapper, HOMEPAGE, url="https://news.example/")[0] == TAUGHT


@pytest.mark.parametrize(
    ("example", "message"),
    [
        ({}, "no fields"),
        ({"headline": " "}, "a name and a value"),
        ({"headline": "Stroy b"}, 'not on the page; the nearest text is "Story b"'),
        ({"headline": "tory"}, "not on the page"),
    ],
)
def test_a_bad_example_is_explained(example, message):
    with pytest.raises(InputError, match=message):
        learn(HOMEPAGE, example)


def damaged(change):
    stored = json.loads(learn(HOMEPAGE, {"headline": "Story a"}).to_json())
    change(stored)
    return json.dumps(stored)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not JSON"),
        ("[" * 100_000, "not JSON"),
        ("[]", "not a wrapper"),
        (damaged(lambda stored: stored.update(version=2)), "version 2"),
        (damaged(lambda stored: stored["pattern"].update(slots=3)), "damaged wrapper: pattern.slots"),
        (damaged(lambda stored: stored["pattern"]["parts"][0].update(last=99)), "outside the record"),
    ],
    ids=range(6),
)
def test_a_bad_wrapper_file_is_explained(text, message, tmp_path):
    (tmp_path / "wrapper.json").write_text(text)
    with pytest.raises(InputError, match=message):
        Wrapper.load(tmp_path / "wrapper.json")


SHOP = """<table>{}
<tr><td><a href=/lamp>Reading lamp</a> (new)</td><td><img src=lamp.jpg></td><td>Price: 14 euros</td></tr>
<tr><td><a href=/rug>Wool rug</a> (used)</td><td><img src=rug.jpg></td><td>Deposit: 5 euros</td></tr>
</table>"""
DESK = "<tr><td><a href=/desk>Oak desk</a> (new)</td><td><img src=desk.jpg></td><td>Price: 90 euros</td></tr>"


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ({"Oak": "(((x)))Oak", "</a>": "</a>(((nodump)))", "</tr>": "(((/nodump)))</tr>"}, ["Oak desk", "Reading lamp", "Wool rug"]),
        ({"Price:": "{{{Price:}}}(((x)))"}, ["90 euros", "14 euros"]),
        ({"Price:": "(((x)))[[[Price:]]]"}, ["Price: 90 euros", "Price: 14 euros"]),
        ({"90 euros": "(((x)))90 {{{euros}}}"}, ["90", "14"]),
        ({"Oak": "(((x)))Oak", "(new)": "(((nodump)))(new)(((/nodump)))"}, ["Oak desk Price: 90 euros", "Reading lamp Price: 14 euros", "Wool rug Deposit: 5 euros"]),
        ({"href=/desk": 'href="(((x)))/desk"'}, ["/desk", "/lamp", "/rug"]),
        ({"<img src=desk.jpg>": "(((x)))<img src=desk.jpg>(((/x)))"}, ["desk.jpg", "lamp.jpg", "rug.jpg"]),
        ({"(new)": "((((x)))new(((/x))))"}, ["new", "new", "used"]),
    ],
)  # fmt: skip
def test_marks(marks, expected):
    record = DESK
    for plain, marked in marks.items():
        record = record.replace(plain, marked)
    wrapper = learn_marked(SHOP.format(f"(((BEGIN))){record}(((END)))"))
    assert [row["x"] for row in rows(wrapper, SHOP.format(DESK)) if "x" in row] == expected


@pytest.mark.parametrize(
    ("html", "message"),
    [
        ("<p>(((BEGIN)))(((x)))a", "one .*END"),
        ("<p>(((END)))(((x)))a(((BEGIN)))", "after it"),
        ("<p>(((BEGIN)))(((END)))", "nothing between"),
        ("<p>(((BEGIN)))a(((END)))", "no field"),
        ("<p>(((BEGIN)))(((x)))a [[[b(((END)))", "never closed"),
        ("<p>(((BEGIN)))(((x)))a }}} b(((END)))", "closes nothing"),
        ("<title>(((BEGIN)))(((x)))a(((END)))</title>", "in the body"),
    ],
)
def test_bad_marks_are_explained(html, message):
    with pytest.raises(InputError, match=message):
        learn_marked(html)


def test_tokens_are_classified():
    assert [(token.kind, token.text) for token in tokenise("Now $1,200.50", [(4, "b")])] == [
        ("word", "Now"),
        ("blank", " "),
        ("tag", "b"),
        ("punctuation", "$"),
        ("number", "1,200.50"),
    ]


@given(st.text())
def test_tokens_cover_their_text(text):
    assert "".join(token.text for token in tokenise(text)) == text


@given(
    st.lists(st.from_regex(r"[A-Za-zé]{2,8}( [a-z]{2,8}){0,3}", fullmatch=True), min_size=2, max_size=6, unique=True)
)
def test_any_names_come_back_from_between_their_landmarks(names):
    contents = [f"#{n} « {name} » ${n}.00" for n, name in enumerate(names)]
    assert values(contents, name=names[0], price="$0.00") == [(name, f"${n}.00") for n, name in enumerate(names)]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('"kind": "text"', '"kind": "txet"'), ('"role": "data"', '"role": "date"'), ('"as_written"', '"as_writen"')],
)
def test_a_misspelt_keyword_in_a_wrapper_is_named(right, wrong, tmp_path):
    stored = Path(__file__).with_name("wrapper-v1.json").read_text()
    (tmp_path / "wrapper.json").write_text(stored.replace(right, wrong))
    with pytest.raises(InputError, match=r"damaged wrapper: pattern\.(slots|parts)"):
        Wrapper.load(tmp_path / "wrapper.json")


def test_a_misspelt_mark_is_named():
    with pytest.raises(InputError, match="did you mean"):
        learn_marked("<body>(((BEGIN)))<p>(((title)))Oak (((nodmup)))new(((/nodmup))) desk</p>(((END)))")
