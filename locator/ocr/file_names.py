"""What a screenshot's file name tells, above all in the news-homepages archive.

That archive names the files of one run `HANDLE-2022-10-11T07:15:58.864583-07:00`, followed by `.jpg` for the first
screen, `.fullpage.jpg` for the whole page and `.hyperlinks.json` for the links.
"""

import re
from pathlib import Path

IMAGE_NAME = re.compile(r"([-_. ]full[-_ ]?page)?\.(png|jpe?g|webp)$", re.IGNORECASE)
_HANDLE = re.compile(r"([\w.-]+?)-\d{4}-\d\d-\d\dT\d\d")
_WHOLE_PAGE = re.compile(r"full[-_ ]?page", re.IGNORECASE)
_LINK_ENDINGS = (".hyperlinks.json", ".links.json", ".hyperlinks.csv", ".links.csv", ".csv")


def handle_of(name: str) -> str:
    """The outlet's short name in a file's name; empty if the name is not in the archive's form.

    >>> handle_of("le-courrier-2022-10-11T07:15:58.864583-07:00.jpg"), handle_of("Screenshot 3.png")
    ('le-courrier', '')
    """
    found = _HANDLE.match(name)
    return found[1].lower() if found else ""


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
