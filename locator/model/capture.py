"""One moment of a page as plain data. Teasers are read from it with no browser."""

import json
import os
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from locator.errors import InputError
from locator.files import replacing
from locator.model.faults import NO_FAULTS, Faults
from locator.model.geometry import Box
from locator.model.image import Image, encode_image

VERSION = 2  # of the saved file, the rows of its surveys included
ELEMENT_NUMBER = "data-locator-element"  # in `Capture.html`: an element's position in the main frame's survey
MAX_UNPACKED_BYTES = 500_000_000  # more than the largest page that can be captured takes
_FACTS, _SCREENSHOT = "capture.json", "screenshot.png"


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
    faults: Faults = NO_FAULTS
    partial: str | None = None  # what part of the page did not arrive, in a few words, as the faults alone tell
    html: str | None = field(default=None, repr=False)  # the main frame's markup, kept only for a wrapper to read
    screenshot: Image | None = field(default=None, repr=False, compare=False)  # None until it is taken

    def to_dict(self) -> dict[str, Any]:
        """All but the screenshot, as values that `json.dumps` takes."""
        facts = vars(self) | {
            "version": VERSION,
            "captured_at": self.captured_at.isoformat(),
            "frames": [frame._asdict() for frame in self.frames],
            "faults": self.faults.to_dict(),
        }
        del facts["screenshot"]
        return facts

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> Capture:
        """Read what `to_dict` gave, in this release or an earlier one."""
        facts = {each.name: values[each.name] for each in fields(cls) if each.name in values}
        facts["captured_at"] = datetime.fromisoformat(facts["captured_at"])
        facts["frames"] = tuple(_frame_survey(**frame) for frame in facts["frames"])
        facts["overlays"] = tuple(facts["overlays"])
        is_first_version = values["version"] == 1
        facts["faults"] = Faults(remark=facts.get("partial")) if is_first_version else Faults.from_dict(facts["faults"])
        return cls(**facts)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one ZIP file, which `Capture.load` reads."""
        with replacing(Path(path)) as stream, zipfile.ZipFile(stream, "w") as archive:
            archive.writestr(_FACTS, json.dumps(self.to_dict()), zipfile.ZIP_DEFLATED)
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
                screenshot = _decoded(archive.read(_SCREENSHOT)) if _SCREENSHOT in archive.namelist() else None
            if facts["version"] > VERSION:
                raise InputError(f"{path} was saved by another version of locate: capture the page again")
            return replace(cls.from_dict(facts), screenshot=screenshot)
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
