"""Results that have a survey, as real captures do, from small pages that need no browser."""

from dataclasses import replace

import pytest

from locator import Homepage
from tests.stored_pages import HOME, at

TITLES = {
    "bridge": "Harbour bridge reopens after the storm",
    "tram": "Council votes on a new tram line",
    "ferry": "Ferry fares will rise in the spring",
    "roof": "School roof repairs are delayed again",
    "choir": "Orchestra names its next conductor",
    "quake": "Strong earthquake shakes northern Chile",
    "potato": "Farmers warn of a poor potato harvest",
    "cinema": "Old cinema will reopen as a theatre",
}
USUAL = "bridge tram ferry roof choir"


def url(name):
    return f"{HOME}2027/01/04/{TITLES[name].lower().replace(' ', '-')}"


def html(names=USUAL, *, hidden="", aside="", tail=""):
    """A column of stories under a large one. `aside` stand in a block of their own."""

    def teasers(some, large=0):
        sizes = [44] * large + [22] * 9
        return "".join(
            f'<article><h2 style="font-size:{size}px"><a href="{url(name)}">{TITLES[name]}</a></h2></article>'
            for name, size in zip(some.split(), sizes, strict=False)
        )

    block = f'<section class="picks"><h3>Our picks</h3>{teasers(aside)}</section>' if aside else ""
    return f'<body style="font-family:sans-serif"><main>{teasers(names, 1)}</main>{block}<div hidden>{teasers(hidden)}</div>{tail}'


@pytest.fixture
def surveyed(captured):
    def surveyed(step, names=USUAL, *, faults=None, has_layout=True, **parts):
        capture = captured(html(names, **parts))
        capture = replace(
            capture, url=HOME, captured_at=at(step), has_layout=has_layout, faults=faults or capture.faults
        )
        page = Homepage(capture)
        return page.locate(method="dom") if has_layout else page.news_for_history()

    return surveyed
