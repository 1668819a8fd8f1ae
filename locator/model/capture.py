"""One moment of a page as plain data. Teasers are read from it with no browser."""

import json
import os
import zipfile
import zlib
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from locator.errors import InputError
from locator.files import replacing
from locator.model.geometry import Box
from locator.model.image import Image, encode_image

VERSION = 1  # of the saved file, the rows of its surveys included
ELEMENT_NUMBER = "data-locator-element"  # in `Capture.html`: an element's position in the main frame's survey
MAX_UNPACKED_BYTES = 500_000_000  # more than the largest page that can be captured takes
_FACTS, _SCREENSHOT = "capture.json", "screenshot.png"

# Two of a capture's `suspects` that are no failed request.
STILL_LOADING = "it was still loading when the time was up"
MAY_BE_A_NOTICE = "it may be a notice in place of the news"


class FrameSurvey(NamedTuple):
    """What one frame draws, and which of those things lie under something else."""

    url: str
    origin: tuple[float, float]  # add it to a rectangle of the survey to get the one on the page
    clip: Box | None  # the part of the page that shows this frame; None if a reader sees none of it
    found: dict[str, Any]  # the answer of survey.js: elements, texts, pictures and links
    covered_texts: tuple[int, ...] = ()  # the hit tests, as positions in found["texts"]
    covered_pictures: tuple[int, ...] = ()  # and in found["pictures"]


@dataclass(frozen=True)
class Capture:
    """A page that was loaded, settled and uncovered. Sizes are in CSS pixels."""

    url: str  # the homepage's own address
    source: str  # the URL or file that was opened, without a password
    captured_at: datetime
    width: int
    height: int
    fold: int  # the height of the first screen
    frames: tuple[FrameSurvey, ...] = field(repr=False)  # the main frame first
    live: bool = False  # the site as it was then, not a saved page or an archive
    cut: bool = False  # the page went on below `height`
    # False for a page that was saved without its style sheets: its words and their order hold, but no box does.
    has_layout: bool = True
    overlays: tuple[str, ...] = ()  # what was hidden because it covered the content
    partial: str | None = None  # what part of the page did not arrive, in a few words
    # The failures whose effect the page alone does not show. Tracking settles `partial` by the site's earlier captures.
    suspects: tuple[str, ...] = ()
    has_hole: bool = False  # one of the suspects seems to have left a place empty
    html: str | None = field(default=None, repr=False)  # the main frame's markup, kept only for a wrapper to read
    screenshot: Image | None = field(default=None, repr=False, compare=False)  # None until it is taken

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one ZIP file, which `Capture.load` reads."""
        facts = vars(self) | {
            "version": VERSION,
            "captured_at": self.captured_at.isoformat(),
            "frames": [frame._asdict() for frame in self.frames],
        }
        del facts["screenshot"]
        with replacing(Path(path)) as stream, zipfile.ZipFile(stream, "w") as archive:
            archive.writestr(_FACTS, json.dumps(facts), zipfile.ZIP_DEFLATED)
            if self.screenshot is not None:
                archive.writestr(_SCREENSHOT, encode_image(self.screenshot, ".png"))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Capture:
        """Read a file that `save` wrote. Any other file is an InputError."""
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise InputError(f"{path} unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB, which is the limit")
                facts = json.loads(archive.read(_FACTS))
                if _SCREENSHOT in archive.namelist():
                    facts["screenshot"] = _decoded(archive.read(_SCREENSHOT))
            if facts.pop("version") != VERSION:
                raise InputError(f"{path} was saved by another version of locate: capture the page again")
            facts["captured_at"] = datetime.fromisoformat(facts["captured_at"])
            facts["frames"] = tuple(_frame_survey(**frame) for frame in facts["frames"])
            facts["overlays"] = tuple(facts["overlays"])
            former = facts.pop("suspect", None)  # older files name just one
            facts["suspects"] = (former,) if former else tuple(facts.get("suspects", ()))
            return cls(**facts)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from error
        except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path} is not a saved Capture") from error


def _frame_survey(
    url: str,
    origin: list[float],
    clip: list[float] | None,
    found: dict[str, Any],
    covered_texts: list[int],
    covered_pictures: list[int],
) -> FrameSurvey:
    shown = Box(*clip) if clip else None
    return FrameSurvey(url, (origin[0], origin[1]), shown, found, tuple(covered_texts), tuple(covered_pictures))


def _decoded(png: bytes) -> Any:
    import cv2
    import numpy as np

    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)
