"""Layouts in the manner of search engines, directories, forums and shops."""

from collections.abc import Callable

from eval.listings.maker import PICTURE, TITLE, Maker

ENGINES: dict[str, Callable[[Maker], str]] = {
    "indented results": lambda make: (
        "<div>"
        + "".join(
            (("<blockquote class=g>" + r + "</blockquote>") if i % 4 == 3 else r)
            for i, r in enumerate(
                make.records(
                    f"<p class=g>[<font size=-2><b>(PDF)</b></font> ]{TITLE}<br><font size=-1>{{summary}}<br>["
                    f"<span class=f>Category: </span><a class=fl href=/c>{{words}}</a><br>]"
                    f"<font color=green>{{site}} - 12k - </font><a class=fl href=/c{{id}}>Cached</a> - "
                    f"<a class=fl href=/s{{id}}>Similar pages</a></font></p>",
                    "<b>{}</b>",
                )
            )
        )
        + "</div>"
    ),
    "excerpts": lambda make: (
        "<h2>Search results</h2><hr><form><select><option>All<option>Any</select></form><hr>"
        "<strong>Documents 1 - 10 of 55</strong><hr>"
        + make.join(
            f"<dl><dt><strong>{TITLE}</strong><img src=star.gif></dt><dd><b><tt>... </tt></b>{{summary}}[<b>"
            f"<tt> ...</tt></b>]<br><i><a href=/{{id}}>{{site}}</a></i> "
            f"<font size=-1>{{date}}, {{code}} bytes</font></dd></dl>",
            "",
            "<strong>{}</strong>",
        )
        + "<hr>Pages:<br><a href=/1>1</a> <a href=/2>2</a>"
    ),
    "labelled dd": lambda make: (
        "<p>References: 55</p><dl>"
        + make.join(
            f"<dt>{{n}}. <strong>{TITLE}</strong> (score: {{n}})<dd>[<strong>Author</strong>: <em>{{maker}}"
            f"</em>]<dd><strong>Date</strong>: <em>{{date}}</em><dd>{{summary}}<dd><a href=/{{id}}>{{site}}"
            f"</a> ({{code}} bytes)<br><br>",
            "",
            "<strong class=keyword>{}</strong>",
        )
        + "</dl>"
    ),
    "a table a row": lambda make: (
        "<table><tr bgcolor=gray><td>Status<td>Item<td>Price<td>Bids<td>Ends</tr></table>"
        + make.join(
            f"<table><tr><td>[<img src=new.gif>][<img src=pic.gif>]<td><font size=3>{TITLE}</font>["
            f"<img src=gift.gif>]<td><b>{{price}}</b>[<br><i>{{cost}}</i>]<td>{{n}}<td>{{date}}</tr></table>"
        )
    ),
    "directory": lambda make: (
        "<table>"
        + make.join(
            "<tr><td colspan=2><b>{title}</b>[ <a href=/w{id}>Website</a>]</tr><tr><td>{maker}<br>{words}"
            "<td align=right>Tel {code}[<br>Fax 555]</tr><tr><td colspan=2><a href=/m{id}>Map</a> | "
            "<a href=/d{id}>Directions</a></tr>",
            "<tr><td colspan=2><hr></tr>",
        )
        + "</table>"
    ),
    "directory without rules": lambda make: (
        "<table>"
        + make.join(
            "<tr><td colspan=2><b>{title}</b></tr><tr><td>{maker}<td align=right>Tel {code}</tr>[<tr>"
            "<td colspan=2><a href=/m{id}>Map</a> | <a href=/d{id}>Directions</a></tr>]"
        )
        + "</table>"
    ),
    "citations": lambda make: (
        "<form>"
        + make.join(
            "<table><tr><td><input type=checkbox><b>{n}:</b><td><a href=/a{id}>{maker}</a><td>"
            "<a href=/r{id}>Related Articles</a></tr><tr><td><img src=abs.gif><td colspan=2>"
            "<font size=2>{title}</font><br><font size=2>J {words}. {date};12(3).[ Review.]"
            "<br>PMID: {code}</font></tr></table>",
            "<br>",
        )
        + "</form>"
    ),
    "title row and meta row": lambda make: (
        "<table>"
        + make.join(
            f"<tr class=athing><td class=title><span class=rank>{{n}}.</span><td class=vote>"
            f"<a href=/v{{id}}><div class=arrow></div></a><td class=title>{TITLE}[<span class=site> ("
            f"<a href=/f{{id}}>{{site}}</a>)</span>]</tr><tr><td colspan=2><td class=sub>["
            f"<span class=score>{{code}} points</span> by <a class=user href=/u{{id}}>{{maker}}</a> ]"
            f"<span class=age><a href=/i{{id}}>{{date}}</a></span> | <a href=/h>hide</a></tr>"
            "<tr class=spacer></tr>"
        )
        + "<tr><td colspan=2><td class=title><a href=/m>More</a></tr></table>"
    ),
    "single br": lambda make: make.join(f"{TITLE}<br>{{summary}}<br>[<i>{{date}}</i><br>]"),
    "grid with forms": lambda make: (
        "<table>"
        + make.rows(
            f"<td valign=top><center>{PICTURE}<p><b>{TITLE}</b><p>[Was {{cost}}<br>]Now {{price}}<form>"
            "<input type=submit></form></center></td>",
            4,
            "<tr>{}</tr>",
        )
        + "</table>"
    ),
    "grid names only": lambda make: (
        "<table>" + make.rows(f"<td>{PICTURE}<br>{{maker}}</td>", 5, "<tr>{}</tr>") + "</table>"
    ),
    "grid gutter rows": lambda make: (
        "<table>"
        + make.rows(
            f"<td><div class=p>{PICTURE}</div><div class=n>{TITLE}</div>[<div class=s>Sale</div>]"
            f"<div class=c>{{price}}</div></td><td><img src=sep.gif></td>",
            3,
            "<tr>{}</tr>",
            "<tr><td colspan=6><hr></tr>",
        )
        + "</table>"
    ),
    "a list a row": lambda make: make.rows(
        f"<li>{PICTURE}<p>{TITLE}</p><p>[<del>{{cost}}</del> ]<strong>{{price}}</strong></p>[<p>"
        f"<img src=stars.png> ({{n}})</p>]</li>",
        4,
        "<div class=line><div class=in><ul>{}</ul></div></div>",
    ),
    "numbered text": lambda make: make.join("{n}. {maker}. <i>{title}</i>. London, {date}.", "<br><br>"),
    "cells that span two rows": lambda make: (
        "<table>"
        + make.join(
            f"<tr><td rowspan=2><b>{{n}}.</b><td rowspan=2>[{PICTURE}]<td colspan=2><font><b>{TITLE}</b>"
            f"</font><br><font size=-1>by {{maker}}. Paperback ({{date}})</font></tr><tr><td>"
            f"<font size=-1>[List Price: <strike>{{cost}}</strike><br>]Our Price: <font color=red>{{price}}"
            f"</font>[<br>You Save: <font color=red>{{cost}}</font>]</font><td>"
            "<font size=-1>[Usually ships in 24 hours<br>][Average Review: <img src=s4.gif>]</font></tr>",
            "<tr><td colspan=4>&nbsp;</tr>",
        )
        + "</table>"
    ),
    "blog posts": lambda make: make.join(
        f"<h2>{TITLE}</h2><div class=post>[{PICTURE}]<p>{{summary}}</p>[<p>{{words}} {{words}}</p>]["
        f"<p>{{words}}</p>]</div><div class=meta>Posted by {{maker}} | {{date}} | "
        f"<a href=/c{{id}}>Comments</a></div>"
    ),
    "date groups flat": lambda make: make.rows(
        f"{TITLE}<br><font size=1>{{maker}}</font> - {{summary}}<br><br>", 3, "<b>{words}</b><br>{}"
    ),
    "forum": lambda make: (
        "<table><tr><th>Topic<th>Author<th>Last</tr>"
        + make.join(
            f"<tr><td class=row1>[<b>Sticky:</b> ]{TITLE}[<br><span class=small>Page <a href=/p1{{id}}>1"
            f"</a>, <a href=/p2{{id}}>2</a></span>]<td class=row2><a href=/u{{id}}>{{maker}}</a>"
            f"<td class=row3>{{date}}<br><a href=/u{{id}}>{{words}}</a></tr>"
        )
        + "</table>"
    ),
    "inline siblings": lambda make: "<div>" + make.join(f"{PICTURE}{TITLE}<span class=p>{{price}}</span>") + "</div>",
    "labelled lines": lambda make: make.join(
        f"<b>Title:</b> {TITLE}<br>[<b>Author:</b> {{maker}}<br>][<b>Notes:</b> {{words}}<br>]<b>Date:"
        f"</b> {{date}}<br>",
        "<p>",
    ),
    "stars before titles": lambda make: "<table>{}</table>".format(
        make.join(
            f"<tr><td>{'[<img src=star.gif>]' * 4}<img src=star.gif><td>{TITLE}</tr><tr><td><td>{{summary}}</tr>"
            "<tr><td><td><font size=1>{site}</font></tr>"
        )
    ),
    "four rows and spacers": lambda make: "<table>{}</table>".format(
        make.join(
            f"<tr><td><img src=/t.gif></tr><tr><td class=h>{TITLE}</tr><tr><td class=s>{{date}}</tr>"
            "<tr><td class=s>{summary}</tr><tr><td class=s><a href=/m{id}>Full story</a></tr>"
        )
    ),
    "score bars": lambda make: make.join(
        f"<img src=bar{{n}}.gif> <b>{{n}}%</b> {TITLE}<br><ul>{{summary}}<br><font size=-1>{{site}}</font></ul>"
    ),
    "two rows of one make": lambda make: "<table>{}</table>".format(
        make.join("<tr bgcolor=silver><td>{title}<td>{price}</tr><tr><td>{summary}<td><a href=/b{id}>Buy</a></tr>")
    ),
    "advert rows": lambda make: "<table>{}</table>".format(
        make.join(
            f"<tr><td>{PICTURE}<td>{TITLE}<br>{{summary}}</tr>",
            stranger="<tr><td colspan=2><a href=/ad><img src=/ad.gif></a><br>{words}</tr>",
        )
    ),
    "former prices": lambda make: make.join(
        f"<div class=item>{PICTURE}<h2>{TITLE}</h2><div>[<p class=old-price><span class=price>{{cost}}</span></p>]"
        "<p class=final-price><span class=price>{price}</span></p></div></div>"
    ),
}
