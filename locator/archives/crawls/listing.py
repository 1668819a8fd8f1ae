"""List the records of one archive file. A large file's list is kept, so that it is read through only once."""

import json
import os
import time
import zlib
from collections.abc import Iterator
from compression.zstd import ZstdError
from contextlib import suppress
from gzip import BadGzipFile
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

from platformdirs import user_cache_path

from locator.archives.crawls import har, warc
from locator.archives.crawls.members import UNPACK, CrawlFile
from locator.archives.crawls.record import CrawlRecord
from locator.archives.kinds import ARCHIVE_NAME, GZIP, HEAD_BYTES, archive_format
from locator.errors import InputError
from locator.files import replacing
from locator.limits import MAX_ZIP_DEPTH, MEGABYTE

KEPT_FROM_BYTES = MEGABYTE  # a smaller file is read as fast as its list
_KEPT_SECONDS = 30 * 86400  # after its last use
_VERSION = 1  # raise it when the same file gives other records
_PAGE_LIST = "pages/pages.jsonl"
_DAMAGE = (BadZipFile, BadGzipFile, ZstdError, zlib.error, EOFError, RuntimeError)  # the last is for a locked ZIP


def records_of(path: Path) -> Iterator[CrawlRecord]:
    """Every record in a WARC, ARC, WACZ or HAR file, or a ZIP of those. Raises InputError for any other file."""
    file = CrawlFile.of(path)
    if path.stat().st_size < KEPT_FROM_BYTES:
        return _read(file)
    kept = _cache_folder() / sha256(ascii((_VERSION, file)).encode()).hexdigest()
    try:
        if kept.exists():
            kept.touch()
        else:
            _keep(_read(file), kept)
    except OSError:  # the cache may be full or read-only
        return _read(file)
    return _read_kept(kept, file)


def forget_unused() -> None:
    """Delete the lists that have not been used for a month."""
    with suppress(OSError):
        for kept in _cache_folder().iterdir():
            if kept.stat().st_mtime < time.time() - _KEPT_SECONDS:
                kept.unlink()


def _cache_folder() -> Path:
    return Path(os.environ.get("LOCATOR_CACHE") or user_cache_path("locate", appauthor=False)) / "archives"


def _keep(records: Iterator[CrawlRecord], kept: Path) -> None:
    kept.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(kept) as lines:
        lines.writelines(f"{record.to_json()}\n".encode() for record in records)


def _read_kept(kept: Path, file: CrawlFile) -> Iterator[CrawlRecord]:
    with kept.open() as lines:
        for line in lines:
            yield CrawlRecord.from_json(line, file)


def _read(file: CrawlFile) -> Iterator[CrawlRecord]:
    try:
        yield from _records(file)
    except _DAMAGE as error:
        raise InputError(f"{file.name} is cut off, damaged, or not a WARC or WACZ file") from error


def _records(member: CrawlFile) -> Iterator[CrawlRecord]:
    with member.open() as file:
        head = file.read(HEAD_BYTES)
    match archive_format(head):
        case "warc":
            yield from warc.records(member)
        case "har":
            yield from har.records(member.inner(UNPACK) if head.startswith(GZIP) else member)
        case "zip":
            yield from _zipped_records(member)
        case "zstd" if len(member.steps) <= MAX_ZIP_DEPTH:
            yield from _records(member.inner(UNPACK))
        case None | "zstd" if head:  # a crawler that was stopped leaves empty files in its package
            raise InputError(f"{member.name} is damaged, or not a WARC, ARC, WACZ or HAR file")


def _zipped_records(package: CrawlFile) -> Iterator[CrawlRecord]:
    if len(package.steps) >= MAX_ZIP_DEPTH:
        raise InputError(f"{package.name} holds ZIP files more than {MAX_ZIP_DEPTH} deep, the limit")
    for name in sorted(package.as_zip().namelist()):
        if name == _PAGE_LIST:
            yield from _listed_pages(package.inner(name))
        elif ARCHIVE_NAME.search(name) and not name.startswith("__MACOSX/"):
            yield from _records(package.inner(name))


def _listed_pages(page_list: CrawlFile) -> Iterator[CrawlRecord]:
    """The list's first line is a header; each other one is a page."""
    with page_list.open() as lines:
        for line in lines:
            with suppress(ValueError, KeyError, TypeError, RecursionError):
                yield CrawlRecord("listed", page_list, str(json.loads(line)["url"]))
