"""Everything that can be a homepage (a URL, a saved page, an archive, a capture's folder) as one `Source`.

Archives go this way: `members` opens the files, `warc` and `har` read their records, `listing` and `index` note where
each is, `homepages` finds the visits, and `replay` answers the browser.
"""

import os
from importlib import import_module
from urllib.parse import unquote, urlsplit

from locator.archives import wayback
from locator.archives.given import GivenFile, parse
from locator.archives.kinds import is_archive_file, kind_of
from locator.archives.source import Source
from locator.archives.walk import files_in, is_capture
from locator.errors import InputError


def resolve(given: str | os.PathLike[str] | Source) -> Source:
    """What the user named, ready to open. Raises InputError for what cannot be a homepage. Touches no network."""
    if isinstance(given, Source):
        return given
    named = parse(given)
    if isinstance(named, str):
        return _from_url(named)
    try:
        return _from_file(named)
    except OSError as error:
        raise InputError(f"{error.filename or named.path}: {error.strerror}") from error


def _from_url(url: str) -> Source:
    try:
        parts = urlsplit(url)
        if not parts.hostname or parts.port == 0 or " " in parts.hostname:
            raise ValueError("it has no valid host")
    except ValueError as error:
        raise InputError(f"the homepage's URL is not valid: {error}") from error
    login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
    url = url.replace(parts.netloc, parts.netloc.rpartition("@")[2], 1)
    return Source(url, wayback.replayable(url), online=True, live=not wayback.is_replay(url), login=login)


def _from_file(file: GivenFile) -> Source:
    kind = kind_of(file.path)
    archives = [file.path] if kind == "archive" else []
    if kind == "folder" and not is_capture(file.path):
        archives = list(filter(is_archive_file, files_in(file.path)))
    # Each reader needs libraries that the others do not, so it is imported when it is needed.
    if archives:
        from locator.archives.crawls.homepages import open_visit

        return open_visit(file, archives)
    source: Source = import_module(f"locator.archives.saved_pages.{kind}").read(file.path)
    return source
