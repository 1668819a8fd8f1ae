"""Pieces of the pages that the teaser rules are tried on."""

from tests.pages import STORY, TITLE, photo

PHOTO = photo()
SUMMARY = "Islanders have waited nine months for the crossing to open again, and queued from dawn to board."
LINKED = f'<h2><a href="{STORY}">{TITLE}</a></h2>'
OVERLAY = "position:absolute;inset:0"
LONG = [f"Council names the {place} as the site of a new school" for place in ("docks", "old mill", "airfield")]


def links(titles, pattern="<li>{}</li>", path="/2027/01/01/story-number-{}"):
    return "".join(pattern.format(f'<a href="{path.format(n)}">{title}</a>') for n, title in enumerate(titles))


def placements(articles):
    return [placement for article in articles for placement in article.placements]


def headlines(articles):
    return [placement.headline for placement in placements(articles)]
