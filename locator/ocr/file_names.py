"""What a screenshot's file name tells, above all in the news-homepages archive.

That archive names the files of one run `HANDLE-2022-10-11T07:15:58.864583-07:00`, followed by `.jpg` for the first
screen, `.fullpage.jpg` for the whole page and `.hyperlinks.json` for the links. Later runs have `.html` too.
"""

import re
from pathlib import Path

IMAGE_NAME = re.compile(r"([-_. ]full[-_ ]?page)?\.(png|jpe?g|webp|avif)$", re.IGNORECASE)
_HANDLE = re.compile(r"([\w.-]+?)-\d{4}-\d\d-\d\dT\d\d")
_THUMBNAIL = re.compile(r"(__ia|.*T\d\d.*)_thumb\.jpg")
# How GoFullPage, FireShot and Chrome's own tools name the page's address.
_ADDRESS = re.compile(
    r"screencapture-(.+?)-\d{4}-\d\d-\d\d|FireShot .* - \[?([\w.-]+\.[a-z]{2,})\]?\.\w+$|([\w.-]+\.[a-z]{2,})_"
)
_WHOLE_PAGE = re.compile(r"full[-_ ]?page", re.IGNORECASE)
_LINK_ENDINGS = (".hyperlinks.json", ".links.json", ".hyperlinks.csv", ".links.csv", ".csv")


def handle_of(name: str) -> str:
    """The outlet's short name in a file's name; empty if the name is not in the archive's form.

    >>> handle_of("le-courrier-2022-10-11T07:15:58.864583-07:00.jpg"), handle_of("Screenshot 3.png")
    ('le-courrier', '')
    """
    found = _HANDLE.match(name)
    return found[1].lower() if found else ""


def address_in(name: str) -> str:
    """What a browser's tool wrote of the page's address into a file's name, perhaps with hyphens for dots; or "".

    >>> [address_in(name) for name in ("screencapture-post-co-uk-2024-03-01-08_00_12.png", "post.com_.png", "a.png")]
    ['post-co-uk', 'post.com', '']
    """
    found = _ADDRESS.match(name)
    return found[found.lastindex or 0].lower() if found else ""


def is_thumbnail(name: str) -> bool:
    """Whether archive.org added this small copy to an item.

    >>> is_thumbnail("courier-2022-10-11T07:15:58-07:00.fullpage_thumb.jpg"), is_thumbnail("__ia_thumb.jpg")
    (True, True)
    """
    return bool(_THUMBNAIL.fullmatch(name))


def shows_whole_page(name: str) -> bool:
    """Whether the name says that the image reaches the page's end. The pixels cannot tell.

    >>> shows_whole_page("courier.fullpage.jpg"), shows_whole_page("courier.jpg")
    (True, False)
    """
    return bool(_WHOLE_PAGE.search(name))


def run_of(image: Path) -> Path:
    """What the files of one visit have in common: their path without the endings."""
    return image.with_name(IMAGE_NAME.sub("", image.name) or image.name)


def links_beside(image: Path) -> Path | None:
    """The list of links that was saved with a screenshot, if there is one."""
    names = (stem + ending for ending in _LINK_ENDINGS for stem in (run_of(image).name, image.stem))
    return next((path for path in map(image.with_name, names) if path.is_file()), None)
