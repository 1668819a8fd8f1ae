"""Layouts of today: named blocks."""

from collections.abc import Callable

from eval.listings.maker import PICTURE, TITLE, Maker

CARD = (
    f'<div class="card"><div class="media">[{PICTURE}][<span class="badge">New</span>]</div><div class="body">'
    f'<h3 class="name">{TITLE}</h3>[<div class="brand">{{maker}}</div>]<div class="prices">'
    '[<span class="was">{cost}</span>]<span class="now">{price}</span></div><button>Add to basket</button></div></div>'
)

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
}
