"""What kind of source a file is. Its content tells, since people rename files."""

import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal
from zipfile import BadZipFile, ZipFile

from locator.errors import InputError

HEAD_BYTES = 4096
GZIP = b"\x1f\x8b"
ZSTD_FRAME, ZSTD_DICTIONARY_FRAME = b"\x28\xb5\x2f\xfd", b"\x5d\x2a\x4d\x18"
_ZIPPED_PAGE = re.compile(r"([^/]+/)?index\.html")  # SingleFile may put all its files in one folder
_SELF_EXTRACTING = b"<html data-sfz"
_MIME_HEADER = re.compile(rb"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)
# The files of a folder or a ZIP are chosen by name. Crawlers add `.open` to a file until they have finished it.
ARCHIVE_NAME = re.compile(r"\.(wacz|zip|(w?arc|har)(\.gz|\.zstd?)?(\.open)?)$", re.IGNORECASE)
_PAGE_NAME = re.compile(r"\.(x?html?|mht(ml)?)$", re.IGNORECASE)

FileKind = Literal["folder", "archive", "mhtml", "html", "singlefile"]


def kind_of(path: Path) -> FileKind:
    """Raises InputError for a file that is neither a page nor an archive."""
    if path.is_dir():
        return "folder"
    if not path.is_file():
        raise InputError(f"{path} is not a regular file")
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    start = _start(head)
    if not start:
        raise InputError(f"{path.name} is empty")
    if _SELF_EXTRACTING in head or zipped_page(path):
        return "singlefile"
    if archive_format(head) or head.startswith(GZIP) or path.suffix.lower() == ".har":
        return "archive"
    if not start.startswith(b"<") and _MIME_HEADER.search(head):
        return "mhtml"
    if is_html(head):
        return "html"
    raise InputError(f"{path.name} is not a page or an archive: give HTML, MHTML, WARC, ARC, WACZ or HAR")


def is_archive_file(path: Path) -> bool:
    """Whether one of a folder's files is to be read as an archive."""
    return bool(ARCHIVE_NAME.search(path.name)) and not zipped_page(path)


def is_page_file(path: Path) -> bool:
    """Whether one of a folder's files is to be read as a saved page."""
    return bool(_PAGE_NAME.search(path.name) or (ARCHIVE_NAME.search(path.name) and zipped_page(path)))


def zipped_page(path: Path) -> str | None:
    """The name of the page in a ZIP that holds one page with its files, and no archive. None for any other file."""
    with suppress(BadZipFile, OSError), ZipFile(path) as package:
        names = package.namelist()
        if not any(map(ARCHIVE_NAME.search, names)):
            return min(filter(_ZIPPED_PAGE.fullmatch, names), key=len, default=None)
    return None


def is_html(head: bytes) -> bool:
    """Whether a file that begins so is markup, and not a PDF, a picture or other binary data."""
    is_utf16 = head.startswith((b"\xff\xfe", b"\xfe\xff"))
    is_text = b"\0" not in head[:512] and not _start(head).startswith(b"%PDF")
    return b"<" in head and (is_utf16 or is_text)


def archive_format(head: bytes) -> Literal["warc", "har", "zip", "zstd"] | None:
    """The format of an archive that begins so, gzipped or not. ARC counts as WARC, and WACZ is a ZIP.

    >>> archive_format(b"filedesc://crawl.arc 0.0.0.0"), archive_format(b' {"log": '), archive_format(b"<html>")
    ('warc', 'har', None)
    """
    if head.startswith(GZIP):
        with suppress(zlib.error):
            head = zlib.decompressobj(wbits=31).decompress(head, HEAD_BYTES)
    elif head.startswith(b"PK\x03\x04"):
        return "zip"
    elif head.startswith((ZSTD_FRAME, ZSTD_DICTIONARY_FRAME)):
        return "zstd"
    if head.startswith((b"WARC/", b"filedesc://")):
        return "warc"
    return "har" if _start(head).startswith(b"{") else None


def _start(head: bytes) -> bytes:
    return head.removeprefix(b"\xef\xbb\xbf").lstrip()
