"""Made-up listing pages with known records: many layouts, each with seeded optional parts, inside busy pages."""

from eval.listings.engines import ENGINES
from eval.listings.maker import Listing, Maker
from eval.listings.modern import MODERN
from eval.listings.old import OLD

LAYOUTS = OLD | ENGINES | MODERN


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
    make.listing.html = (_modern_page if layout in MODERN else _old_page)(make, LAYOUTS[layout](make))
    return make.listing
