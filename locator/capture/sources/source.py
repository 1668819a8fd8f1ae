"""What every kind of source comes down to."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple


class Reply(NamedTuple):
    """A stored answer to a request."""

    body: bytes
    headers: dict[str, str]  # names in lower case
    status: int = 200


@dataclass(frozen=True)
class Source:
    location: str  # where the browser goes
    url: str | None = None  # the homepage's own address; None means wherever the browser ends up
    captured_at: datetime | None = None  # None means now
    live: bool = False  # may use the network
    scripted: bool = True  # runs scripts, and so needs time to settle
    replay: Callable[[str, str], Reply | None] | None = None  # answers each request, by method and URL
    files: ExitStack = field(default_factory=ExitStack)  # to close with the tab
