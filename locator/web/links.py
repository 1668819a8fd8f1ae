"""The addresses that pages and the API's answers point to."""

from datetime import datetime
from urllib.parse import urlencode

from locator.history.fronts import Front
from locator.model.results import timestamp
from locator.store.pages.captures import Sighting
from locator.store.pages.screenshots import TILE_HEIGHT


def link(path: str, **query: object) -> str:
    """A path with those of the parameters that have a value.

    >>> link("/sites/1", q="sea wall", at=None)
    '/sites/1?q=sea+wall'
    """
    values = {name: timestamp(each) if isinstance(each, datetime) else each for name, each in query.items() if each}
    return f"{path}?{urlencode(values, safe=':')}" if values else path


def tiles_of(front: Front) -> list[dict[str, str | int]]:
    """The strips of a front page's screenshot, from the top down, with their heights in the page's pixels."""
    return [
        {"url": f"/api/tiles/{digest}.webp", "height": min(TILE_HEIGHT, front.capture.height - number * TILE_HEIGHT)}
        for number, digest in enumerate(front.tiles)
    ]


def crop_path(teaser: Sighting) -> str | None:
    """The address of a teaser's part of its screenshot."""
    return f"/api/captures/{teaser.capture_id}/teasers/{teaser.standing}.webp" if teaser.has_box else None
