"""MHTML files. Chromium reads them itself, runs none of their scripts, and loads nothing from outside them."""

import re
from contextlib import ExitStack
from email.parser import BytesHeaderParser
from pathlib import Path
from tempfile import TemporaryDirectory

from locator.archives import wayback
from locator.archives.saved_pages import dates
from locator.archives.source import Source
from locator.errors import InputError
from locator.limits import MAX_MHTML_BYTES, check_size
from locator.saved_html import declares_closed_root

_HEAD_BYTES = 65536


def read(path: Path) -> Source:
    """The page with the address and time that its headers state."""
    check_size(path, MAX_MHTML_BYTES)
    stored = path.read_bytes()
    data = stored.removeprefix(b"\xef\xbb\xbf").lstrip()
    headers = BytesHeaderParser().parsebytes(data[:_HEAD_BYTES])
    boundary = headers.get_boundary()
    if not boundary or f"--{boundary}--".encode() not in data[-_HEAD_BYTES:]:
        raise InputError(f"{path.name} is cut off or damaged: its last part is missing")
    if not data[: data.find(b"\n")].endswith(b"\r"):  # Git and editors change line ends; Chromium reads only CRLF
        data = data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n")

    files, location = ExitStack(), path
    if data != stored or path.suffix.lower() not in (".mhtml", ".mht"):  # Chromium goes by the name
        location = Path(files.enter_context(TemporaryDirectory(prefix="locator-")), "page.mhtml")
        location.write_bytes(data)
    address = re.search(rb"(?im)^(?:Snapshot-)?Content-Location:\s*(\S+)", data[:_HEAD_BYTES])
    url = address[1].decode(errors="replace") if address else path.as_uri()
    stated_time = wayback.moment(url) or dates.time_in_header(str(headers["Date"]))
    return Source(
        path.name,
        location.as_uri(),
        url,
        stated_time or dates.guessed_time(path),
        is_dated=bool(stated_time),
        mhtml=location,
        closed_roots=declares_closed_root(data),
        files=files,
    )
