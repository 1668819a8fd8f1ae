"""A page as a search left it, from which its news can be read again with no browser."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from locator.model.capture import Capture
from locator.model.geometry import Box
from locator.pipeline.placements import Match

if TYPE_CHECKING:
    from locator.records import Wrapper


@dataclass(frozen=True)
class SearchedPage:
    """A capture, the wrapper that it was read with, and what its pixels showed."""

    capture: Capture
    wrapper: Wrapper | None
    matches: Mapping[Box, Match]  # by each teaser's box in the survey

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {
            "capture": self.capture.to_dict(),
            "wrapper": self.wrapper and self.wrapper.to_json(),
            "matches": list(self.matches.items()),
        }

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> SearchedPage:
        wrapper = None
        if values["wrapper"]:
            from locator.records import Wrapper

            wrapper = Wrapper.from_json(values["wrapper"])
        matches = {Box(*own): Match(Box(*found), score, method) for own, (found, score, method) in values["matches"]}
        return cls(Capture.from_dict(values["capture"]), wrapper, matches)
