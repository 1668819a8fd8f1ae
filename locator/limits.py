"""The sizes past which input is refused. docs/capture.md states those of sources."""

from pathlib import Path

from locator.errors import InputError

MEGABYTE = 1 << 20
MAX_PAGE_HEIGHT = 100_000  # CSS pixels
MAX_PAGE_PIXELS = 140_000_000  # the full height at the default width
MAX_HTML_BYTES = 50 * MEGABYTE
MAX_MHTML_BYTES = 200 * MEGABYTE
MAX_HAR_BYTES = 500 * MEGABYTE
MAX_PACKING_RATIO = 200  # of an archive that must be unpacked to be read; web pages pack about 10 times
MAX_ZIP_DEPTH = 3  # a ZIP of a WACZ of WACZs
MAX_RESOURCE_BYTES = 50 * MEGABYTE  # one picture, script or font; a larger one is left out
MAX_ID = 2**62  # of a row in the store; a larger number may not fit the column


def check_size(path: Path, limit: int) -> None:
    if (size := path.stat().st_size) > limit:
        raise InputError(f"{path.name} has {size // MEGABYTE} MB; the limit for its kind is {limit // MEGABYTE} MB")


def max_height(width: int) -> int:
    return min(MAX_PAGE_HEIGHT, MAX_PAGE_PIXELS // width)
