"""Pages that leave out wrappers and closing tags."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from locator.records import find_records, learn
from locator.records.dom.parsing import _close_forgotten_formatting, parse

WOODS = "oak pine birch maple walnut cedar ash".split()


def table(number):
    news = f"<tr><td><i>New in week {number}</i></td></tr>" if number % 3 == 0 else ""
    return (
        f"<table><tr><td><a href='/{number}'>{WOODS[number]} desk</a></td><td>${number + 1}9.00</td></tr>{news}</table>"
    )


def blocks(number):
    wood = WOODS[number]
    return f"<h3><a href='/{number}'>{wood} desk</a></h3><div>Made of {wood} in {number + 2} days</div><b>${number + 1}9.00</b>"


def inline(number):
    wood = WOODS[number]
    return f"<a href='/{number}'>{wood} desk</a><br>Made of {wood} in {number + 2} days<br>${number + 1}9.00"


HOLDERS = ["<p>{}", "<p><font size=2>{}</font>", "<div class=more>{}</div>", "<blockquote>{}</blockquote>"]


@pytest.mark.parametrize("count", [3, 7])
@pytest.mark.parametrize("record", [table, blocks, inline])
@pytest.mark.parametrize("holder", HOLDERS)
def test_a_first_record_without_the_others_holder_is_kept(holder, record, count):
    html = "<h1>Desks</h1>" + record(0) + "".join(holder.format(record(number)) for number in range(1, count))
    assert len(find_records(html)[0].records) == count
    rows = learn(html, {"title": "oak desk", "price": "$19.00"}).extract(html)
    assert [row.fields["title"] for row in rows] == [f"{wood} desk" for wood in WOODS[:count]]


@pytest.mark.parametrize("opening", ["<p><font class=c{0} color=#{0:06x}>", "<li><b id={0}><i class=c{0}>"])
@pytest.mark.parametrize("ending", ["", "</font></b></i>" * 1000], ids=["never closed", "closed at the very end"])
def test_unclosed_formatting_does_not_multiply(opening, ending):
    lines = [f"Line {number}" for number in range(1000)]
    html = "".join(opening.format(number) + line for number, line in enumerate(lines)) + ending
    assert len(LexborHTMLParser(_close_forgotten_formatting(html)).css("*")) < 10 * len(lines)
    page = parse(html)
    assert [piece.text for piece in page.pieces] == lines
    assert len(page.elements) < 10 * len(lines)
