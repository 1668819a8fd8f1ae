"""Pieces of small homepages."""

import random
from urllib.parse import quote

STORY = "/2027/01/04/ferry-service-returns-to-the-islands"
TITLE = "Ferry service returns to the islands"
STYLE = """<style>body{margin:20px;font:15px/20px sans-serif} article,.card{position:relative;width:300px;margin:0 0 40px}
img{display:block} h2,h3,p{margin:6px 0} h2{font:bold 20px/26px serif} a{color:#111;text-decoration:none}</style>"""


def photo_url(seed):
    dice = random.Random(seed)
    shapes = "".join(
        f"<rect x='{dice.randrange(300)}' y='{dice.randrange(160)}' width='{dice.randrange(5, 50)}' "
        f"height='{dice.randrange(5, 50)}' fill='rgb({dice.randrange(256)},{dice.randrange(256)},{dice.randrange(256)})'/>"
        for _ in range(120)
    )
    return "data:image/svg+xml," + quote(
        f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 300 160'>{shapes}</svg>"
    )


def photo(seed=0, attributes="width=300 height=160"):
    return f'<img src="{photo_url(seed)}" {attributes}>'


def card(url=STORY, title=TITLE, seed=0):
    return f'<article><a href="{url}">{photo(seed)}</a><h2><a href="{url}">{title}</a></h2></article>'


OTHER_TITLES = ["Library opens its doors on Sundays", "Farmers count the cost of a dry spring"]
OTHERS = "".join(
    card(f"/2027/01/03/{title.lower().replace(' ', '-')}", title, seed) for seed, title in enumerate(OTHER_TITLES, 1)
)


def page(body, direction="ltr"):
    return f'<!doctype html><html dir="{direction}"><meta charset="utf-8"><title>Island Post</title>{STYLE}{body}'
