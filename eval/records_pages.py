"""Made-up listing pages with known records: many layouts, each with seeded optional parts, inside busy pages."""

from __future__ import annotations

import html
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field

WORDS = re.findall(
    r"\w+",
    "harbour lantern copper meadow winter signal garden velvet engine orchard compass thunder marble island ribbon"
    " falcon timber canyon mirror saddle pepper willow anchor glacier basket violet furnace prairie walnut"
    " beacon cellar drum ember fossil granite hollow ivory juniper kettle ledger mosaic nectar oyster parcel quarry"
    " raven summit café",
)


@dataclass
class Listing:
    html: str = ""
    texts: list[str] = field(default_factory=list)  # of each record
    rows: list[dict[str, str]] = field(default_factory=list)  # the first has every field


class Maker:
    """Fills a layout's templates. `{name}` is a field, `[...]` is left out now and then, `{words}` is filler."""

    def __init__(self, seed: int, count: int) -> None:
        self.random, self.count, self.listing = random.Random(seed), count, Listing()

    def words(self, low: int, high: int) -> str:
        return " ".join(self.random.choices(WORDS, k=self.random.randint(low, high)))

    def _value(self, name: str) -> str:
        number = self.random.randint
        return {
            "title": lambda: self.words(3, 7).capitalize() + self.random.choice(["", "", "", ": a life", " & co, 2nd"]),
            "summary": lambda: f"{self.words(6, 14).capitalize()}, {self.words(4, 14)}.",
            "maker": lambda: self.words(2, 3).title(),
            "price": lambda: f"${number(1, 1400):,}.{number(10, 99)}",
            "date": lambda: f"{number(1, 28)} {self.random.choice(['Jan', 'May', 'Oct'])} {number(1995, 2026)}",
            "site": lambda: f"www.{self.words(1, 1)}.example/{number(1, 999)}.html",
            "code": lambda: str(number(10000, 99999)),
        }[name]()

    def record(self, template: str, highlight: str = "") -> str:
        is_first, row = not self.listing.rows, {}

        def optional(found: re.Match[str]) -> str:
            is_field = re.search(r"\{(?!words|n|id|cost)\w+\}", found[1])
            return found[1] if (is_first and is_field) or self.random.random() < 0.6 else ""

        def fill(found: re.Match[str]) -> str:
            fillers = {"words": self.words(2, 4), "n": len(self.listing.rows) + 1, "id": self.random.getrandbits(30)}
            fillers["cost"] = self._value("price")
            if found[1] in fillers:
                return str(fillers[found[1]])
            row[found[1]] = self._value(found[1])
            words = html.escape(row[found[1]]).split()
            if highlight and found[1] in ("title", "summary"):
                words = [highlight.format(word) if self.random.random() < 0.12 else word for word in words]
            return " ".join(words)

        markup = re.sub(r"\{(\w+)\}", fill, re.sub(r"\[([^]]*)\]", optional, template))
        self.listing.rows.append(row)
        self.listing.texts.append(" ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split()))
        return markup

    def records(self, template: str, highlight: str = "") -> list[str]:
        return [self.record(template, highlight) for _ in range(self.count)]

    def join(self, template: str, between: str = "", highlight: str = "", stranger: str = "") -> str:
        """All the records, with a `stranger` (an advert or a heading) before every fourth."""
        records = self.records(template, highlight)
        return between.join(
            stranger.format(words=self.words(2, 5)) + each if at % 4 == 3 else each for at, each in enumerate(records)
        )

    def rows(self, template: str, width: int, row: str, between: str = "") -> str:
        """The records in groups of `width`; the last group may be short."""
        cells = self.records(template)
        groups = ("".join(cells[at : at + width]) for at in range(0, len(cells), width))
        return between.join(row.format(group, words=self.words(1, 3).title()) for group in groups)

    def columns(self, template: str, width: int, between: str = "") -> str:
        """Non-contiguous records: `|` parts the cells that go in successive rows."""
        records = [each.split("|") for each in self.records(template)]
        self.listing.texts = [text.replace("|", "") for text in self.listing.texts]
        bands = (zip(*records[at : at + width], strict=True) for at in range(0, len(records), width))
        return between.join("".join(f"<tr>{''.join(row)}</tr>" for row in band) for band in bands)

    def links(self, count: int, template: str, low: int = 1, high: int = 2) -> str:
        return "".join(
            template.format(f'<a href="/{at}">{self.words(low, high).title()}</a>', n=self.random.randint(1, 400))
            for at in range(count)
        )


TITLE = '<a href="/item/{id}">{title}</a>'
PICTURE = '<a href="/item/{id}"><img src="/{id}.jpg"></a>'
CARD = (
    f'<div class="card"><div class="media">[{PICTURE}][<span class="badge">New</span>]</div><div class="body">'
    f'<h3 class="name">{TITLE}</h3>[<div class="brand">{{maker}}</div>]<div class="prices">'
    '[<span class="was">{cost}</span>]<span class="now">{price}</span></div><button>Add to basket</button></div></div>'
)
CELL = f"<td align=center>{PICTURE}<br><font size=2>{TITLE}<br>[{{maker}}<br>]<b>{{price}}</b></font></td>"
SPACER = '<tr><td colspan=3><img src="/line.gif"></td></tr>'
PAGER = '<tr><td colspan=4><a href="?1">Previous</a> | <a href="?3">Next</a></td></tr>'

OLD: dict[str, Callable[[Maker], str]] = {
    "table": lambda make: (
        "<table><tr><th>Title<th>Maker<th>Date<th>Price</tr>"
        + make.join(f"<tr><td>{TITLE}<td>[{{maker}}]<td>[{{date}}]<td>{{price}}</tr>")
        + f"{PAGER}</table>"
    ),
    "table with plain header and total": lambda make: (
        "<table><tr bgcolor=silver><td>Code<td>Maker<td>Title<td>Price</tr>"
        + make.join("<tr><td>{code}<td>[{maker}]<td>{title}<td>{price}</tr>")
        + "<tr><td><b>Total</b><td><td><td><b>$9,999.00</b></tr></table>"
    ),
    "table with group headings": lambda make: "<table>{}</table>".format(
        make.join(
            f"<tr><td>{{date}}<td>{TITLE}<td>{{maker}}</tr>", stranger="<tr><td colspan=3><b>{words}</b></td></tr>"
        )
    ),
    "two rows": lambda make: "<table>{}</table>".format(
        make.join(f"<tr><td>{{n}}.<td>{TITLE}<td>{{date}}</tr><tr><td><td colspan=2>{{summary}}</tr>", "", "<b>{}</b>")
    ),
    "two rows, the second optional": lambda make: "<table>{}</table>".format(
        make.join(f"<tr><td>{TITLE}<td>{{date}}</tr>[<tr><td colspan=2><small>{{summary}}</small></tr>]", SPACER)
    ),
    "three rows": lambda make: "<table><tr><td><b>Results 1 to 10</b></tr>{}{}</table>".format(
        make.join(
            f"<tr><td><font size=2>{TITLE}</font></tr><tr><td><font size=2>{{summary}}</font></tr>"
            "<tr><td><font size=1 color=green>{site}</font></tr>",
            "<tr><td>&nbsp;</tr>",
        ),
        PAGER,
    ),
    "labelled rows": lambda make: "<table>{}</table>".format(
        make.join(
            f"<tr><td><b>Title:</b><td>{TITLE}</tr>[<tr><td><b>Maker:</b><td>{{maker}}</tr>]"
            "[<tr><td><b>Place:</b><td>{words}</tr>]<tr><td><b>Date:</b><td>{date}</tr>",
            "<tr><td colspan=2><hr></tr>",
        )
    ),
    "a labelled table each": lambda make: make.join(
        f"<table><tr><td>Title<td>{TITLE}</tr>[<tr><td>Maker<td>{{maker}}</tr>]<tr><td>Price<td>{{price}}</tr></table>",
        "<br>",
    ),
    "two tables each": lambda make: make.join(
        f"<table><tr><td>{TITLE}<td>{{code}}</table><table><tr><td>[{PICTURE}]<td>{{summary}}<br><b>{{price}}</b></table>",
        "<hr>",
    ),
    "nested tables": lambda make: "<table>{}</table>".format(
        make.join(
            f"<tr><td><table><tr><td rowspan=2>{PICTURE}<td><font face=arial><b>{TITLE}</b> by {{maker}}</font></tr>"
            "<tr><td>[List price: <strike>{cost}</strike><br>]Our price: <font color=red>{price}</font>"
            "[<br><i>In stock</i>]</tr></table></td></tr>",
            SPACER,
        )
    ),
    "dt and dd": lambda make: "<dl>{}</dl>".format(
        make.join(f"<dt>{{n}}. {TITLE}[<dd>{{summary}}]<dd><i>{{site}}</i> - {{date}}", "", "<font color=red>{}</font>")
    ),
    "a dl each": lambda make: make.join(
        f"<dl><dt><strong>{TITLE}</strong><img src=star.gif>[<img src=star.gif>]<dd>{{summary}}<br>"
        "<i><a href=/{id}>{site}</a></i> <font size=-1>{date}, {code} bytes</font></dl>"
    ),
    "flat with br": lambda make: "<b>Your results</b><br><br>{}<br><br><a href=?2>Next page</a>".format(
        make.join(
            f"{TITLE}<br>[{{summary}}<br>]<font color=green>{{site}}</font> - <a href=/c{{id}}>Cached</a>",
            "<br><br>",
            "<b>{}</b>",
        )
    ),
    "flat with hr": lambda make: "<h2>Found</h2><hr>{}<hr>Search again".format(
        make.join(
            "<b>{title}</b><br>[Maker: {maker}<br>]Date: {date}<br>Price: {price}[<br><a href=/{id}>Buy</a>]", "<hr>"
        )
    ),
    "flat with p": lambda make: "<font face=arial>{}</font>".format(
        make.join(f"<b>{{n}}.</b> {TITLE} <i>({{date}})</i><br>{{summary}}", "<p>")
    ),
    "flat lines": lambda make: make.join(f"{{date}} - {TITLE}[ ({{maker}})]", "<br>"),
    "link and blockquote": lambda make: make.join(
        f"<img src=dot.gif> {TITLE} <small>{{date}}</small><blockquote>{{summary}}</blockquote>"
    ),
    "one text each": lambda make: "<ol>{}</ol>".format(make.join(f"<li>{TITLE} / {{maker}} / {{date}}[ / {{price}}]")),
    "unclosed fonts": lambda make: make.join(f"<p><font size=2>{TITLE}<br><font color=gray>{{summary}}<br>{{date}}"),
    "grid of cells": lambda make: f"<table>{make.rows(CELL, 3, '<tr>{}</tr>', SPACER)}</table>",
    "grid, a table a row": lambda make: make.rows(
        f"<td><table><tr><td>{PICTURE}</tr><tr><td>{TITLE}</tr><tr><td>{{price}}</tr></table></td><td width=5></td>",
        2,
        "<table><tr>{}</tr></table>",
        "<br>",
    ),
    "grid, two cells each": lambda make: "<table>{}</table>".format(
        make.rows(f"<td>{PICTURE}</td><td>{TITLE}<br>{{maker}}<br><b>{{price}}</b></td>", 2, "<tr>{}</tr>")
    ),
    "non-contiguous": lambda make: "<table>{}</table>".format(
        make.columns(f"<td>{PICTURE}</td>|<td>{TITLE}</td>|<td>{{price}}</td>", 4, SPACER)
    ),
    "non-contiguous text": lambda make: "<table>{}</table>".format(
        make.columns("<td>{title}</td>|<td>{price}</td>", 3)
    ),
    "rank and snippet rows": lambda make: "<table><tr><td>Score<td>Document<td>Size</tr>{}</table>".format(
        make.join(
            f"<tr><td>{{n}}%<td>{TITLE}<td>{{code}} bytes</tr><tr><td><td colspan=2>{{summary}}</tr>"
            "[<tr><td><td colspan=2><i>{site}</i></tr>]"
        )
    ),
    "picture row first": lambda make: "<table>{}</table>".format(
        make.join(f"[<tr><td>{PICTURE}</tr>]<tr><td>{TITLE}</tr><tr><td>{{summary}}</tr><tr><td>{{price}}</tr>", SPACER)
    ),
    "forms in rows": lambda make: "<table>{}</table>".format(
        make.join(
            f"<form><tr><td rowspan=2>{PICTURE}<td><b>{{title}}</b><td>{{price}}</tr><tr><td>[{{summary}}]"
            "<td><select><option>Small<option>Large</select><input type=submit></tr></form>"
        )
    ),
    "header repeated over groups": lambda make: make.rows(
        f"<tr><td>{TITLE}<td>{{maker}}<td>[{{date}}]<td align=right>{{price}}</tr>",
        5,
        "<h3>{words}</h3><table><tr><td><b>Item</b><td><b>Maker</b><td><b>Due</b><td><b>Price</b></tr>{}</table>",
    ),
    "stripes by name": lambda make: "<table>{}</table>".format(
        "".join(
            row.replace("STRIPE", ("white", "grey")[at % 2])
            for at, row in enumerate(
                make.records(
                    f"<tr class=STRIPE><td class=STRIPE>{TITLE}<td class=STRIPE>{{maker}}<td class=STRIPE>{{code}}"
                )
            )
        )
    ),
    "figures alone": lambda make: "<table><tr><th>Code<th>Date<th>Close</tr>{}</table>".format(
        make.join("<tr><td>{code}<td>{date}<td>{price}</tr>")
    ),
    "preformatted": lambda make: "<pre>Name   Date   Size<hr>{}<hr></pre>".format(
        make.join(f"<img src=file.gif> {TITLE}   {{date}}   {{code}}", "\n")
    ),
    "paragraph pairs": lambda make: make.join(f"<p><b>{TITLE}</b></p><p>{{summary}} <a href=/{{id}}>More</a></p>"),
    "list items with lines after": lambda make: "<ul>{}</ul>".format(
        make.join(f"<li>{TITLE}</li><br>{{summary}}<br><small>{{site}}</small><br><br>")
    ),
    "lines without links": lambda make: make.join("<b>{title}</b><br>{maker}<br>[{words}<br>]Tel. {code}", "<br><br>"),
    "number, link and table": lambda make: make.join(
        f"<b>{{n}}.</b> {TITLE}<table><tr><td width=20><td>{{summary}}<br>[<i>{{maker}}</i>, ]{{date}}</table>"
    ),
    "two columns of records": lambda make: "<table><tr>{}</tr></table>".format(
        make.rows(f"<p>{TITLE}<br>{{summary}}<br><b>{{price}}</b></p>", (make.count + 1) // 2, "<td>{}</td>")
    ),
    "one cell, all in a line": lambda make: "<table>{}</table>".format(
        make.join("<tr><td><b>{title}</b> by {maker}[ ({date})] - {price}</tr>")
    ),
    "unclosed lists": lambda make: make.join(f"<dl><dt>{TITLE}<dd>{{summary}}<br>{{date}}"),
    "grid with button rows": lambda make: "<table>{}</table>".format(
        make.columns(f"<td>{PICTURE}<br>{TITLE}</td>|<td>{{price}}<br><a href=/buy{{id}}>Buy</a></td>", 3)
    ),
}
MODERN: dict[str, Callable[[Maker], str]] = {
    "cards with adverts": lambda make: "<div class=results>{}</div>".format(
        make.join(CARD, stranger='<div class="slot"><span>Advertisement</span><a href=/x>{words}</a></div>')
    ),
    "grid of cards": lambda make: make.rows(f'<div class="col-3">{CARD}</div>', 4, '<div class="row">{}</div>'),
    "sections": lambda make: make.rows(
        f"<li><article>[{PICTURE}]<h3>{TITLE}</h3>[<p>{{summary}}</p>]<time>{{date}}</time></article></li>",
        4,
        "<section><h2>{words}</h2><ul>{}</ul></section>",
    ),
    "headings and paragraphs": lambda make: "<h1>News</h1><p>The latest.</p>{}<div><a href=?2>Older</a></div>".format(
        make.join(
            f'<h3>{TITLE}</h3><p class="meta">By {{maker}} on {{date}}</p>[<p>{{summary}}</p>]',
            stranger="<h2>{words}</h2>",
        )
    ),
    "sibling divs": lambda make: "<div>{}</div>".format(
        make.join(
            f'<div class="t">{TITLE}</div>[<div class="d">{{summary}}</div>]<div class="u">{{site}}</div>',
            highlight='<span class="highlight">{}</span>',
            stranger='<div class="promo"><a href=/x><img src=/p.gif>{words}</a></div>',
        )
    ),
    "soup without names": lambda make: "<div>{}</div>".format(
        make.join(
            f"<div><div>[<div>{PICTURE}</div>]<div><div><span>{TITLE}</span></div>[<div><span>{{summary}}</span></div>]"
            "<div><span>{date}</span><span>{price}</span></div></div></div></div>"
        )
    ),
    "results with sublinks": lambda make: "<ol>{}</ol>".format(
        make.join(
            f'<li class="g"><h3>{TITLE}</h3><div><cite>{{site}}</cite><span class="st">{{summary}}</span></div>'
            f"[<ul>{'<li><a href=/{id}>{words}</a></li>' * 4}</ul>]</li>",
            highlight="<em>{}</em>",
        )
    ),
    "whole-card links": lambda make: "<div class=list>{}</div>".format(
        make.join(
            '<a class="tile" href="/{id}"><img src="/{id}.jpg"><span class="x1">{title}</span>'
            '[<span class="by">{maker}</span>]<span class="cost">{price}</span></a>'
        )
    ),
    "fields as list items": lambda make: make.join(
        f'<ul class="row"><li class="a">{TITLE}</li>[<li class="b">{{maker}}</li>]<li class="c">{{date}}</li>'
        '<li class="d">{price}</li></ul>'
    ),
    "headlines alone": lambda make: "<ul>{}</ul>".format(make.join("<li><a href=/{id}>{summary}</a></li>")),
    "floats with clearers": lambda make: "<div id=items>{}</div>".format(
        make.rows(CARD, 3, '{}<div class="clear"></div>')
    ),
    "picture beside text": lambda make: "<div>{}</div>".format(
        make.join(
            f'[<div class="thumb">{PICTURE}</div>]<div class="info"><h2>{TITLE}</h2><p>{{summary}}</p></div>'
            '<div class="buy"><span>{price}</span><a href=/b{id}>Buy</a></div>'
        )
    ),
    "offers inside": lambda make: "<div>{}</div>".format(
        make.join(
            f'<div class="product"><h3>{TITLE}</h3><p class="about">{{summary}}</p><table>'
            + "<tr><td><a href=/s{id}>{words}</a><td>{cost}</tr>" * 2
            + "[<tr><td><a href=/s{id}>{words}</a><td>{cost}</tr>]</table></div>"
        )
    ),
    "terms inside": lambda make: "<ul>{}</ul>".format(
        make.join(
            f"<li><h3>{TITLE}</h3><dl>[<dt>Maker</dt><dd>{{maker}}</dd>][<dt>Place</dt><dd>{{words}}</dd>]"
            "<dt>Date</dt><dd>{date}</dd></dl></li>"
        )
    ),
    "date before heading": lambda make: "<div>{}</div>".format(
        make.join(f'<span class="day">{{date}}</span><h4>{TITLE}</h4><p>{{summary}}</p>')
    ),
    "utility classes": lambda make: '<div class="grid gap-4">{}</div>'.format(
        make.join(
            f'<div class="flex p-2">{PICTURE}<div class="flex flex-col">[<span class="text-xs red">{{words}}</span>]'
            f'<span class="text-lg">{TITLE}</span>[<span class="text-sm grey">{{maker}}</span>]'
            '<span class="text-sm bold">{price}</span></div></div>'
        )
    ),
    "under a carousel": lambda make: '<div class="featured"><ul>{}</ul></div><div class="all">{}</div>'.format(
        make.links(3, '<li><img src="/f{n}.jpg">{}<span>${n}.00</span></li>', 2, 4), make.join(CARD)
    ),
}  # fmt: skip
LAYOUTS = OLD | MODERN


def _old_page(make: Maker, main: str) -> str:
    return (
        f"<body><table><tr>{make.links(8, '<td><font size=1>{}</font></td>')}</tr></table>"
        f"<table><tr><td valign=top><table>{make.links(35, '<tr><td><img src=dot.gif><td>{}</tr>')}</table></td>"
        f"<td valign=top>{main}</td><td valign=top><b>Most wanted</b><br>{make.links(6, '{}<br>', 2, 4)}</td></tr>"
        f"</table><center>{make.links(9, '{} | ')}"
        f"<p>Copyright 2003. {make.words(12, 20)}.<p>{make.words(8, 12)}</center>"
    )


def _modern_page(make: Maker, main: str) -> str:
    def groups(count: int, template: str, item: str) -> str:
        return "".join(template.format(make.words(1, 2).title(), make.links(12, item)) for _ in range(count))

    facet = "<li><input type=checkbox>{} <span>({n})</span></li>"
    teaser = "<div class=tease><img src=/t{n}.jpg><h4>{}</h4></div>"
    return (
        f"<body><div id=top><ul>{groups(8, '<li><a href=/>{}</a><ul>{}</ul></li>', '<li>{}</li>')}</ul></div>"
        f"<div class=page><div class=left>{groups(5, '<div><h4>{}</h4><ul>{}</ul></div>', facet)}</div>"
        f"<div class=centre>{main}</div><aside><h2>Most read</h2>{make.links(4, teaser, 4, 7)}</aside></div>"
        f"<div id=bottom>{groups(4, '<div><h5>{}</h5><ul>{}</ul></div>', '<li>{}</li>')}</div>"
    )


def listing(layout: str, count: int, seed: int = 0) -> Listing:
    make = Maker(seed, count)
    make.listing.html = (_old_page if layout in OLD else _modern_page)(make, LAYOUTS[layout](make))
    return make.listing
