"""Tell what the user gave as a homepage."""

from __future__ import annotations

import os
from pathlib import Path

from locator.capture.sources import html, mhtml
from locator.capture.sources.source import Source
from locator.errors import InputError


def resolve(given: str | os.PathLike[str]) -> Source:
    text = os.fspath(given)
    if text.startswith(("http://", "https://")):
        return Source(text, live=True)
    path = Path(text).resolve()
    if not path.is_file():
        raise InputError(f"{text}: no such file")
    return mhtml.read(path) if path.suffix in (".mhtml", ".mht") else html.read(path)
