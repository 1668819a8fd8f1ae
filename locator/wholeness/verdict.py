"""What the judge says of a capture."""

from collections.abc import Hashable, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from locator.model.faults import Loss, Mishap

_MISHAPS = {
    Mishap.FILE_CUT_OFF: "the file is cut off",
    Mishap.ARCHIVE_CUT_OFF: "the archive holds only the beginning of the page",
    Mishap.MARKUP_BREAKS_OFF: "its markup breaks off",
    Mishap.STILL_LOADING: "it was still loading when the time was up",
    Mishap.STILL_WAITING: "its scripts were still waiting to bring more",
    Mishap.EMPTIED_BY_SCRIPT: "a script took down the stories that the server sent",
    Mishap.ROWS_RECYCLED: "a list shows only the rows that are on screen",
    Mishap.MAY_BE_A_NOTICE: "it may be a notice in place of the news",
}


@dataclass(frozen=True)
class Flaw:
    """Why a page is partial. Just one field is set, and `str` makes the message."""

    loss: Loss | None = None
    mishap: Mishap | None = None
    usual_stories: int | None = None  # it has far fewer than these
    remark: str | None = None  # see Faults.remark

    @property
    def key(self) -> Hashable:
        """Equal for one flaw in several captures."""
        return (self.loss.url, self.loss.cause) if self.loss else self

    def __str__(self) -> str:
        if self.mishap:
            return _MISHAPS[self.mishap]
        if self.usual_stories:
            return f"it shows far fewer than its usual {self.usual_stories} stories"
        return str(self.loss or self.remark)

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Flaw:
        loss, mishap = values["loss"], values["mishap"]
        return cls(loss and Loss.from_dict(loss), mishap and Mishap(mishap), values["usual_stories"], values["remark"])


@dataclass(frozen=True)
class Verdict:
    """The default says that a page is whole, and comparable with those before it."""

    flaw: Flaw | None = None
    is_stand_in: bool = False  # it is surely a notice, and no homepage. It has a flaw too
    starts_stretch: bool = False  # a part that was missing for long has come or gone, which is no change of the news
    flawed_since: datetime | None = None  # the first of the captures in a row that have this flaw

    @property
    def partial(self) -> str | None:
        """The flaw in words."""
        return str(self.flaw) if self.flaw else None

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return asdict(self) | {"flawed_since": self.flawed_since and self.flawed_since.isoformat()}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Verdict:
        flaw, since = values["flaw"], values["flawed_since"]
        return cls(
            flaw and Flaw.from_dict(flaw),
            values["is_stand_in"],
            values["starts_stretch"],
            since and datetime.fromisoformat(since),
        )
