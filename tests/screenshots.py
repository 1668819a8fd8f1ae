"""Small front pages of our own, photographed in a real browser."""

import json

import cv2
import numpy as np

from locator.model.geometry import Box

HOME = "https://post.example/"
HEADLINES = [
    "Parliament backs the sea wall after a night of debate",
    "Ferry returns to the island after nine days in dock",
    "Nurses accept a pay offer and call off their strike",
    "Library opens its doors again on Sunday mornings",
    "Council votes to close the old bridge to lorries",
    "Young chess player beats the national champion",
]
SUMMARY = "The vote ends two years of argument. Work on the first stretch is to begin in the spring, officials said."
STYLE = """<meta charset=utf-8><style>body { margin: 0 24px; font: 14px/1.4 'Liberation Sans', sans-serif; color: #555 }
h1 { font: bold 34px serif; color: #000; margin: 14px 0 6px } nav { margin-bottom: 24px; word-spacing: 26px }
main { display: grid; grid-template-columns: 480px 260px 260px; gap: 32px } img { display: block; width: 100% }
h2, h3 { color: #111; margin: 10px 0 6px; line-height: 1.25 } h2 { font-size: 30px } h3 { font-size: 18px }
a { color: inherit; text-decoration: none } article { padding-bottom: 14px; margin-bottom: 14px; border-bottom: 1px solid #ddd }</style>"""


def url_of(headline):
    return HOME + "news/2027/01/04/" + "-".join(headline.lower().split()[:6])


def photo(seed, width=960, height=600):
    """Coloured discs, different for each seed."""
    random = np.random.default_rng(seed)
    image = np.full((height, width, 3), random.integers(60, 160, 3), np.uint8)
    for x, y, radius, *colour in random.integers(
        (0, 0, 8, 0, 0, 0), (width, height, 60, 220, 220, 220), (220, 6)
    ).tolist():
        cv2.circle(image, (x, y), radius, colour, -1, cv2.LINE_AA)
    return image


def jpeg(image):
    return cv2.imencode(".jpg", image)[1].tobytes()


def front_page(site, headlines=HEADLINES, extra=""):
    """Serve a page with a lead, a second picture story, and the rest as headlines alone. Returns its URL."""

    def story(number, tag="h3", picture=False, summary=""):
        source = site.add(f"/{number}.jpg", (200, {"Content-Type": "image/jpeg"}, jpeg(photo(number))))
        image = f"<img src={source}>" if picture else ""
        return f"<article><a href={url_of(headlines[number])}>{image}<{tag}>{headlines[number]}</{tag}></a>{summary}</article>"

    columns = (
        story(0, "h2", True, SUMMARY),
        story(1, picture=True) + story(2),
        "".join(map(story, range(3, len(headlines)))),
    )
    menu = " ".join(f"<a href=/{name}>{name}</a>" for name in ("Home", "World", "Business", "Sport", "Culture"))
    body = "".join(f"<div>{column}</div>" for column in columns)
    return site.add("/", f"{STYLE}<h1>The Post</h1><nav>{menu}</nav><main>{body}</main>{extra}")


def photograph(locator, url, path):
    """Save the page's first screen. Returns the true box of each headline's teaser."""
    with locator.open(url) as page:
        result = page.locate(method="dom")
    cv2.imwrite(str(path), result.screenshot[:640, :1140])
    return {each.headline: Box(*each.box) for article in result.articles for each in article.placements}


def write_links(path, headlines=HEADLINES):
    links = [{"text": "Sport", "url": "/sport"}, *({"text": f"\n {each} ", "url": url_of(each)} for each in headlines)]
    path.write_text(json.dumps(links))
    return path


def placements(result):
    return [each for article in result.articles for each in article.placements]
