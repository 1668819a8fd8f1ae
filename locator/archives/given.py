"""What a user typed to name a homepage: a URL, a file, or one page of an archive."""

import os
import re
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from locator.archives import wayback
from locator.errors import InputError
from locator.urls import with_scheme

_HOST = re.compile(r"(?://)?(localhost|\[[0-9a-f:]+\]|[\w-]+(?:\.[\w-]+)+\.?)(:\d+)?([/?#]\S*)?", re.IGNORECASE)
_FILE_NAME = re.compile(
    r"\.(x?html?|mht(ml)?|w?arc|gz|wacz|zip|har|json|txt|csv|png|jpe?g|webp|avif|pdf)$", re.IGNORECASE
)
_IN_ARCHIVE = re.compile(r"(?P<file>.+?)#(?:(?P<stamp>\d{4,14})/)?(?P<url>https?://.+)")


class GivenFile(NamedTuple):
    """A file or folder. For an archive, `ARCHIVE#[TIMESTAMP/]URL` also names a page in it, and one of its visits."""

    path: Path
    url: str | None = None
    moment: datetime | None = None


def parse(given: str | os.PathLike[str]) -> str | GivenFile:
    """An http(s) URL, or a file that exists. Raises InputError for anything else.

    >>> parse(" <courier.example/world> ")
    'https://courier.example/world'
    """
    text = os.fspath(given)
    if not os.path.lexists(text):
        text = text.strip().strip("\"'<>“”‘’")
    if re.match(r"https?://", text, re.IGNORECASE):
        return text
    if text.lower().startswith("file:"):
        from urllib.request import url2pathname

        text = url2pathname(urlsplit(text).path)
    elif scheme := re.match(r"([a-z][a-z+.-]+)://|(javascript|data|about|view-source):", text, re.IGNORECASE):
        raise InputError(f"cannot open a {scheme[1] or scheme[2]}: address; give an http(s) URL or a file")
    if not text:
        raise InputError("the homepage is empty: give a URL or a file")
    if path := _existing(text):
        return GivenFile(path)
    if (page := _IN_ARCHIVE.fullmatch(text)) and (path := _existing(page["file"])):
        moment = wayback.parse_stamp(page["stamp"]) if page["stamp"] else None
        if page["stamp"] and not moment:
            raise InputError(f"{page['stamp']} is not a timestamp; write it like 20240301080000")
        return GivenFile(path, page["url"], moment)
    if isinstance(given, str) and (host := _HOST.fullmatch(text)) and not _FILE_NAME.search(host[1]):
        return with_scheme(text)
    raise InputError(f"{text}: no such file, and not a URL")


def _existing(name: str) -> Path | None:
    name = os.path.expanduser(name)  # noqa: PTH111 - unlike Path's, these never raise
    return Path(os.path.realpath(name)) if os.path.lexists(name) else None
