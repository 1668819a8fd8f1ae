"""What the rules read from one capture's evidence, in the form that the store keeps."""

from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Any, NamedTuple

from locator.model.faults import Faults
from locator.model.geometry import Box
from locator.model.results import Placement, TextPlace

_BOXES = ("box", "card", "picture_box")


class ReadTeaser(NamedTuple):
    """One teaser of a page."""

    url: str | None
    placement: Placement | None  # None: it was linked, but had no sure box
    fingerprint: int | None = None  # of its picture
    former_url: str | None = None  # an address that was seen to redirect to `url`
    is_corrected: bool = False
    read_as: str | None = None  # the headline that the rules read, where the user gave a better one

    @property
    def headline(self) -> str:
        return self.placement.headline if self.placement else ""

    @property
    def as_read(self) -> str:
        """Its headline before any correction."""
        return self.headline if self.read_as is None else self.read_as

    @property
    def key(self) -> int:
        """See `teaser_key`. A correction does not change it."""
        return teaser_key(self.url, self.as_read, self.fingerprint)


def teaser_key(url: str | None, headline: str, fingerprint: int | None) -> int:
    """A number for a link and its words, or its picture if it has none. Teasers with one key are one article.

    The store keeps these numbers, so they must never change.

    >>> teaser_key("https://post.example/ferry", "Ferry returns", None)
    5029743969422364298
    """
    digest = blake2b(ascii((url, headline or fingerprint)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


class Traces(NamedTuple):
    """What a capture shows beside its teasers. A story that leaves a trace has not surely left."""

    links: frozenset[int] | None = None  # `link_numbers` of the links that have no teaser; None if not known
    text: str = ""  # the letters of all that was read on a screenshot
    unread_lines: tuple[TextPlace, ...] = ()  # the lines there that could not be read for sure
    loose_pictures: tuple[int, ...] = ()  # the fingerprints of its pictures that belong to no teaser


@dataclass(frozen=True)
class Reading:
    """One capture by itself: neither its neighbours nor the user's corrections have had their say."""

    teasers: tuple[ReadTeaser, ...]
    width: int
    height: int
    fold: int
    cut: bool
    rules: int
    has_layout: bool
    from_pixels: bool
    faults: Faults = field(default_factory=Faults)
    unsure_links: tuple[str, ...] = ()  # see `Result`

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        teasers = [[url, place and vars(place), *rest] for url, place, *rest in self.teasers]
        return vars(self) | {"teasers": teasers, "faults": self.faults.to_dict()}

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> Reading:
        teasers = tuple(ReadTeaser(url, place and _placement(place), *rest) for url, place, *rest in values["teasers"])
        parts: dict[str, Any] = {"teasers": teasers, "faults": Faults.from_dict(values["faults"])}
        parts["unsure_links"] = tuple(values.get("unsure_links", ()))
        return cls(**values | parts)


def _placement(values: dict[str, Any]) -> Placement:
    boxes: dict[str, Any] = {name: Box(*values[name]) for name in _BOXES if values[name]}
    return Placement(**values | boxes)
