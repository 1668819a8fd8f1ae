"""What the miners return."""

from dataclasses import dataclass
from typing import Any, Literal

RegionKind = Literal["table", "records"]


@dataclass(frozen=True)
class Record:
    """One item of a list: its whole text, and its values by the names of their columns."""

    text: str
    fields: dict[str, str]
    elements: tuple[dict[str, str | None], ...]  # the attributes of each of its top elements
    heading: str = ""  # of the list, or of the part of the list, that it stands in


@dataclass(frozen=True)
class Region:
    """One list of records on a page."""

    kind: RegionKind  # a table has one row a record and one cell a field
    columns: tuple[str, ...]
    records: tuple[Record, ...]
    score: float  # orders the regions of one page
    is_menu: bool = False

    @property
    def heading(self) -> str:
        """The heading above the list; empty if it has none."""
        return self.records[0].heading

    def to_dict(self) -> dict[str, Any]:
        """The region as `locate records --json` prints it."""
        return {
            "kind": self.kind,
            "heading": self.heading,
            "score": round(self.score, 1),
            "menu": self.is_menu,
            "columns": list(self.columns),
            "records": [{"text": record.text, "fields": record.fields} for record in self.records],
        }
