"""Layouts of about 2003: tables, fonts and line breaks."""

from collections.abc import Callable

from eval.listings.maker import PICTURE, TITLE, Maker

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
