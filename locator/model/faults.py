"""What went wrong while a page was captured. These are facts alone: `wholeness` says what they mean."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum, auto
from typing import Any, Literal
from urllib.parse import urlsplit

type Part = Literal["style sheet", "script", "data", "frame", "picture"]


class Cause(StrEnum):
    """Why a request was of no use."""

    STATUS = auto()  # an HTTP error
    NO_CONNECTION = auto()
    NO_ANSWER = auto()
    GARBLED = auto()
    BREAKS_OFF = auto()
    NEVER_SAVED = auto()  # saved pages and archives leave much out, and are whole all the same
    LOST_BY_ARCHIVE = auto()  # the archive shows that the page had it, but cannot give it as it was
    # A healthy site gives such answers too.
    EMPTY = auto()
    REPORTED_ERROR = auto()
    NO_ITEMS = auto()
    NO_LINKS = auto()
    NOT_RUN = auto()
    NO_MESSAGE = auto()


class Party(StrEnum):
    """Whose request it was."""

    SITE = auto()  # it went to the site itself
    SITE_CODE = auto()  # it went elsewhere, for the page or one of the site's own scripts
    ORDERED_SCRIPT = auto()  # it was, or came from, another host's script that runs in the page's order
    OTHER = auto()


class Mark(StrEnum):
    """What a missing part leaves on a page. Whole pages have some of these too."""

    SPARSE = auto()  # it has few headlines
    SLOT = auto()  # a place of any height that a script may have been meant to fill
    HOLE = auto()  # empty room, or placeholders, that a reader sees
    EMPTY_MAIN = auto()
    UNSTYLED = auto()


class Mishap(StrEnum):
    """A fault of the page as a whole."""

    FILE_CUT_OFF = auto()
    ARCHIVE_CUT_OFF = auto()
    MARKUP_BREAKS_OFF = auto()
    STILL_LOADING = auto()
    STILL_WAITING = auto()  # for a timer or a message
    EMPTIED_BY_SCRIPT = auto()
    ROWS_RECYCLED = auto()
    MAY_BE_A_NOTICE = auto()


@dataclass(frozen=True)
class Loss:
    """A request that failed, got no answer, or got one that is of no use."""

    url: str
    part: Part
    cause: Cause
    party: Party = Party.OTHER
    status: int | None = None
    is_post: bool = False
    retry_after: float | None = None  # seconds
    script: str = ""  # the address of the script that asked for it
    inserts: bool = False  # the code that would have read the answer puts markup into the page
    detail: str = ""  # for the message: why the archive cannot give it

    @property
    def may_pass(self) -> bool:
        """A file that is gone or barred is so at every visit, as a rule."""
        return self.status not in range(400, 500) or self.status in (408, 425, 429)

    def __str__(self) -> str:
        parts = urlsplit(self.url)
        cause = _CAUSES[self.cause].format(status=self.status, detail=self.detail)
        if not parts.hostname:  # a part of an MHTML file
            return f"a {self.part} {cause}"
        return f"its {self.part} {parts.hostname}/{parts.path[1:][-80:]} {cause}"

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Loss:
        return cls(**{**values, "cause": Cause(values["cause"]), "party": Party(values["party"])})


@dataclass(frozen=True)
class Faults:
    """All the faults of one capture. The default is none."""

    losses: tuple[Loss, ...] = ()
    marks: frozenset[Mark] = frozenset()  # looked for only where something was lost
    mishaps: frozenset[Mishap] = frozenset()
    # Why the page is surely partial, where only words are at hand, as in a file of an earlier release.
    remark: str | None = None

    def with_mishap(self, mishap: Mishap) -> Faults:
        return replace(self, mishaps=self.mishaps | {mishap})

    def with_remark(self, remark: str | None) -> Faults:
        return replace(self, remark=self.remark or remark)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {
            "losses": [asdict(each) for each in self.losses],
            "marks": sorted(self.marks),
            "mishaps": sorted(self.mishaps),
            "remark": self.remark,
        }

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Faults:
        return cls(
            tuple(map(Loss.from_dict, values["losses"])),
            frozenset(map(Mark, values["marks"])),
            frozenset(map(Mishap, values["mishaps"])),
            values["remark"],
        )


NO_FAULTS = Faults()

_CAUSES = {
    Cause.STATUS: "answered HTTP {status}",
    Cause.NO_CONNECTION: "did not load",
    Cause.NO_ANSWER: "got no answer in time",
    Cause.GARBLED: "was garbled",
    Cause.BREAKS_OFF: "breaks off",
    Cause.NEVER_SAVED: "was not saved",
    Cause.LOST_BY_ARCHIVE: "is missing: {detail}",
    Cause.EMPTY: "was empty",
    Cause.REPORTED_ERROR: "reported an error",
    Cause.NO_ITEMS: "listed nothing",
    Cause.NO_LINKS: "had no links",
    Cause.NOT_RUN: "could not be run",
    Cause.NO_MESSAGE: "ended without a message",
}
