"""What becomes of markup before any record is looked for."""

import pytest

from locator.errors import InputError
from locator.records.dom import parsing
from locator.records.dom.parsing import parse


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("", []),
        ("Oak <b>desk</b> now", ["Oak desk now"]),
        ("Oak <small>desk</small>", ["Oak", "desk"]),
        ("An <font color=red>oak</font> desk", ["An oak desk"]),
        ("Oak<input type=hidden> desk", ["Oak desk"]),
        ("Oak\x01desk<p> </p>", ["Oak desk"]),
        ("<svg><text>Icon</text></svg>Desk", ["Desk"]),
        ("<select><option>Oak<option>Elm</select>", ["Oak Elm"]),
        ("<a href=/desk></a>", ["/desk"]),
        ("<div style='background: url(desk.jpg)'></div>", ["desk.jpg"]),
        ("<img srcset='small.jpg 1x, large.jpg 2x'>", ["small.jpg"]),
        ("<img src='data:image/png,desk'>", ["data:image/png,desk"]),
        ("<img src=a.jpg width=1><img src=b.jpg height=1><img src=/spacer.gif>", []),
    ],
)
def test_the_pieces_are_what_a_reader_sees(html, expected):
    assert [piece.text or piece.image or piece.link for piece in parse(html).pieces] == expected


def test_blocks_start_and_end_lines():
    assert [piece.gap for piece in parse("a<p>b</p>c <a href=/d>d</a><a href=/e>e</a>").pieces] == [*"\n\n\n ", ""]


def test_labels_bullets_and_buttons_are_no_fields():
    notice = "The same long notice stands under every record"
    page = parse(f"<p>Price:<p>•<p>Desk{f'<p>Buy<p>$5<p>{notice}' * 3}")
    assert {piece.text for piece in page.pieces if page.is_field(piece)} == {"Desk", "$5", notice}


def test_a_base_moves_the_links():
    assert parse("<base href=/shop/>", "https://a.example/b/c").absolute("desk") == "https://a.example/shop/desk"


@pytest.mark.parametrize("repeated", ["<div>a</div>", "<p>a<br>", "<td><div>a", "<table><tr><td><div>a</table>"])
def test_a_long_page_is_not_taken_for_a_deep_one(repeated, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_DEPTH", 10)
    assert len(parse("<table><tr><td>" + repeated * 30).pieces) == 30


@pytest.mark.parametrize(("html", "message"), [("<table><tr><td>" * 20, "nested"), ("a" * 1001, "characters")])
def test_a_page_past_the_limits_is_refused(html, message, monkeypatch):
    monkeypatch.setattr(parsing, "MAX_DEPTH", 10)
    monkeypatch.setattr(parsing, "MAX_CHARACTERS", 1000)
    with pytest.raises(InputError, match=message):
        parse(html)
