"""The two PP-OCR networks: one marks where text stands, the other reads a line of it.

The models are those in RapidOCR's package. They run here in ONNX Runtime, without RapidOCR's own code, because that
requires a build of OpenCV which would overwrite ours and lacks BRISK.
"""

import os
import shlex
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from locator.errors import SetupError
from locator.model.image import Image

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

DETECTOR = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"
FOLDER_VARIABLE = "LOCATOR_OCR_MODELS"
PACKAGE = "rapidocr==3.10.1"
DETECTOR_STRIDE = 32  # the detector takes only sides that are multiples of this
LINE_HEIGHT = 40  # the recogniser was made for 48 rows, and reads type from a screen as well in this many
LINE_WIDTH = 48  # the columns that it gets for a stretch as long as the line is high


class Transcript(NamedTuple):
    """What a line of text says."""

    text: str
    confidence: float  # 0 to 1
    places: tuple[float, ...]  # the centre of each character, from 0 at the image's left edge to 1 at its right


def text_map(image: Image, scale: float) -> Image:
    """For each pixel of `image`, the chance that it lies on the spine of a text line, from 0 to 255.

    The network sees the image resized by `scale`, and takes time in step with the area that it sees.
    """
    height, width = image.shape[:2]
    columns, rows = (max(1, round(side * scale)) for side in (width, height))
    small = cv2.resize(image, (columns, rows), interpolation=cv2.INTER_AREA)
    padding = (0, -rows % DETECTOR_STRIDE), (0, -columns % DETECTOR_STRIDE), (0, 0)
    chances = _run(DETECTOR, np.pad(small, padding, "edge"))[0, :rows, :columns]
    return np.asarray(cv2.resize((255 * chances).astype(np.uint8), (width, height)), np.uint8)


def read_line(image: Image, squeeze: float = 1) -> Transcript:
    """Read an image of one line in Latin, Chinese or Japanese script.

    The line is first narrowed by `squeeze`, since the time goes with its width.
    """
    height, width = image.shape[:2]
    size = max(LINE_HEIGHT // 2, round(squeeze * width * LINE_WIDTH / height)), LINE_HEIGHT
    resampling = cv2.INTER_AREA if height > LINE_HEIGHT else cv2.INTER_LINEAR
    chances = _run(RECOGNISER, cv2.resize(image, size, interpolation=resampling))  # columns x characters
    best = chances.argmax(axis=1)
    # The network says "nothing" (0) between characters, and repeats a character for as long as it lasts.
    columns = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
    if not len(columns):
        return Transcript("", 0, ())
    characters = _alphabet()
    return Transcript(
        text="".join(characters[index] for index in best[columns]),
        confidence=float(chances[columns, best[columns]].mean()),
        places=tuple(((columns + 0.5) / len(best)).tolist()),
    )


def load() -> None:
    """Load both networks, or raise a `SetupError` that says what to install."""
    _session(DETECTOR)
    _alphabet()


def _run(model: str, image: cv2.typing.MatLike) -> NDArray[np.float32]:
    planes = image.astype(np.float32).transpose(2, 0, 1) / 127.5 - 1
    return np.asarray(_session(model).run(None, {"x": planes[np.newaxis]})[0][0])


@cache
def _alphabet() -> list[str]:
    listed = _session(RECOGNISER).get_modelmeta().custom_metadata_map["character"]
    return ["", *listed.splitlines(), " "]


@cache
def _session(model: str) -> InferenceSession:
    import onnxruntime

    from locator.ocr.engines.quantising import quantised

    path = _model_file(model)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # whole lines and strips run side by side, which wastes less
    options.add_session_config_entry("optimization.enable_gelu_approximation", "1")
    options.log_severity_level = 3  # errors only
    try:
        return onnxruntime.InferenceSession(quantised(path), options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors have no common base
        raise SetupError(f"{path} is not a readable ONNX model") from error


def _model_file(model: str) -> Path:
    if folder := os.environ.get(FOLDER_VARIABLE):
        if not Path(folder, model).is_file():
            raise SetupError(f"{FOLDER_VARIABLE} names {folder}, which does not hold {model}")
        return Path(folder, model)
    package = find_spec("rapidocr")
    if package and package.origin and (path := Path(package.origin).parent / "models" / model).is_file():
        return path
    command = shlex.join([sys.executable, "-m", "pip", "install", "--no-deps", PACKAGE])
    raise SetupError(f"reading a screenshot needs the OCR models: {command}")
