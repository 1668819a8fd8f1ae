"""How a page is opened. Light to import: the command line and the tracking store use it without a browser."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any
from urllib.parse import urlsplit

from locator.errors import InputError

AGENT = "locate"  # the last word of the User-Agent of all our requests, by which a site tells them from its readers'
DEVICES = {"desktop": (1366, 900), "tablet": (820, 1180), "mobile": (390, 844)}
MIN_VIEWPORT, MAX_VIEWPORT = 200, 4096
MAX_TIMEOUT = 3600


@dataclass(frozen=True)
class CaptureOptions:
    """The reader for whom a page is opened, and what is done to it before the capture."""

    device: str = "desktop"
    viewport: tuple[int, int] | None = None  # width and height; None means the device's
    locale: str | None = None  # such as de-DE
    timezone: str | None = None  # such as Europe/Berlin
    proxy: str | None = None  # scheme://[user:password@]host:port
    storage_state: str | None = None  # the path of a login saved by Playwright
    hide: tuple[str, ...] = ()  # CSS selectors
    click: tuple[str, ...] = ()  # CSS selectors, clicked in order
    timeout: float = 60  # seconds for the whole capture
    public_only: bool = False  # even the page itself may not be at a private address

    def __post_init__(self) -> None:
        known_device(self.device)
        if isinstance(self.viewport, str):
            object.__setattr__(self, "viewport", parse_viewport(self.viewport))
        if len(self.size) != 2 or not all(MIN_VIEWPORT <= side <= MAX_VIEWPORT for side in self.size):
            raise InputError(f"a viewport's width and height must be from {MIN_VIEWPORT} to {MAX_VIEWPORT} pixels")
        if not 0 < self.timeout <= MAX_TIMEOUT:
            raise InputError(f"the timeout must be above 0 and at most {MAX_TIMEOUT} seconds")
        if self.locale and not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*", self.locale):
            raise InputError(f"{self.locale!r} is not a locale: write it like de-DE")
        if self.proxy and "://" not in self.proxy:
            object.__setattr__(self, "proxy", f"http://{self.proxy}")
        if self.proxy and not _is_proxy(self.proxy):
            raise InputError(
                "the proxy must look like http://host:port or socks5://host:port; the first may hold a login"
            )
        # Lists and paths come from JSON, TOML and callers; equal options must compare and hash as equal.
        for name in ("viewport", "hide", "click"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, (value,) if isinstance(value, str) else tuple(value))
        if self.storage_state is not None:
            object.__setattr__(self, "storage_state", str(self.storage_state))

    @property
    def size(self) -> tuple[int, int]:
        """The viewport's width and height."""
        return self.viewport or DEVICES[self.device]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. The proxy's password is among them."""
        return {name: list(value) if isinstance(value, tuple) else value for name, value in asdict(self).items()}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> CaptureOptions:
        """Missing keys take their defaults, and keys of a later release are ignored."""
        return cls(**{field.name: values[field.name] for field in fields(cls) if field.name in values})


def known_device(name: str) -> str:
    """`name` if it is one of DEVICES. Any other is an InputError."""
    if name not in DEVICES:
        raise InputError(f"unknown device {name!r}: choose from {', '.join(DEVICES)}")
    return name


def parse_viewport(text: str) -> tuple[int, int]:
    """Width and height from `1366x900`."""
    found = re.fullmatch(r"\s*(\d{1,6})\s*[xX×*,]\s*(\d{1,6})\s*", text)
    if not found:
        raise InputError(f"{text!r} is not a viewport: write it like 1366x900")
    return int(found[1]), int(found[2])


def _is_proxy(proxy: str) -> bool:
    try:
        parts = urlsplit(proxy)
        return parts.scheme in ("http", "https", "socks4", "socks5") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
