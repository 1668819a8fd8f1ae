"""SingleFile's ZIP files, which hold a page with its files. The self-extracting form is such a ZIP inside HTML."""

import json
import zlib
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from posixpath import dirname, join
from zipfile import BadZipFile, ZipFile

from w3lib.url import safe_url_string

from locator import saved_html
from locator.archives.kinds import zipped_page
from locator.archives.saved_pages import html
from locator.archives.saved_pages.dates import in_utc
from locator.archives.source import Source
from locator.errors import InputError
from locator.limits import MAX_RESOURCE_BYTES, MEGABYTE
from locator.urls import is_web_address


def read(path: Path) -> Source:
    """The page with the address and time that it or its manifest states."""
    name = zipped_page(path)
    content = _read_member(path, "", name) if name else None
    if not name or not content:
        limit = MAX_RESOURCE_BYTES // MEGABYTE
        raise InputError(f"{path.name} is cut off, damaged or locked with a password, or its page is over {limit} MB")
    read_file = partial(_read_member, path, dirname(name))
    url, saved_at = "", None
    with suppress(ValueError, KeyError, TypeError, OverflowError, RecursionError):
        manifest = json.loads(read_file("manifest.json") or "{}")
        url = safe_url_string(str(manifest["originalUrl"]).partition("#")[0])
        saved_at = in_utc(datetime.fromisoformat(manifest["archiveTime"]))
    source = html.source_of(path, saved_html.decode(content), read_file, url if is_web_address(url) else "")
    return source if source.is_dated or not saved_at else replace(source, captured_at=saved_at, is_dated=True)


def _read_member(path: Path, folder: str, name: str) -> bytes | None:
    """None for a file that the ZIP lacks, that is too large, or that cannot be read."""
    with suppress(KeyError, BadZipFile, zlib.error, EOFError, OSError, RuntimeError), ZipFile(path) as package:
        entry = package.getinfo(join(folder, name))
        return package.read(entry) if entry.file_size <= MAX_RESOURCE_BYTES else None
    return None
