"""What every kind of source comes down to."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from locator.model.faults import NO_FAULTS, Faults
from locator.model.options import CaptureOptions

UNKNOWN_SITE = "https://saved.invalid/"  # stands in for the address of a saved page that names none


class Reply(NamedTuple):
    """A stored answer to a request."""

    body: bytes
    headers: dict[str, str]  # names in lower case
    status: int = 200


class Replay(Protocol):
    """Answers a request, whose body is `sent`. None means that nothing is stored for it."""

    def __call__(self, method: str, url: str, sent: bytes = b"") -> Reply | None: ...


@dataclass(frozen=True)
class Source:
    """How the browser opens one homepage: where it goes, who answers its requests, and what is known of the page."""

    name: str  # for messages
    location: str  # where the browser goes
    url: str | None = None  # the homepage's own address; None means wherever the browser ends up
    captured_at: datetime | None = None  # None means now
    is_dated: bool = True  # False: it states no time, and `captured_at` is a guess from its file
    online: bool = False  # may use the network
    live: bool = False  # the site as it is now, which an online archive is not
    login: tuple[str, str] | None = field(default=None, repr=False)  # the user and password of its URL
    mhtml: Path | None = None  # the file, if Chromium reads the source itself
    closed_roots: bool = False  # its markup declares a closed shadow root
    replay: Replay | None = None  # answers every request
    faults: Faults = NO_FAULTS  # those that it was saved with, such as a file that is cut off
    # The parts of the page that an archive could not give as they were, by URL, each with the reason.
    # It fills while the page loads.
    flaws: dict[str, str] = field(default_factory=dict)
    files: ExitStack = field(default_factory=ExitStack)  # to close with the tab
    # Of a folder that `locate capture` wrote:
    is_snapshot: bool = False  # saved after settling
    settings: Mapping[str, Any] = field(default_factory=dict)
    overlays: tuple[str, ...] = ()
    cut: bool = False

    @property
    def scripted(self) -> bool:
        """Whether it may run scripts, and so needs time to settle."""
        return self.mhtml is None

    def adapt(self, options: CaptureOptions) -> CaptureOptions:
        """The stored settings take the place of those left at their defaults."""
        defaults = CaptureOptions()
        unset = {name for name in self.settings if getattr(options, name) == getattr(defaults, name)}
        return replace(options, **{name: self.settings[name] for name in unset})
