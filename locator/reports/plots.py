"""What the charts share. Matplotlib draws each of them, for a file and for the dashboard alike."""

import io
import threading
import warnings
from datetime import UTC, tzinfo
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import dates
from matplotlib.figure import Figure

from locator.errors import InputError

FORMATS = (".png", ".svg", ".pdf")
PAGE_WIDTH, PHONE_WIDTH = 11, 3.8  # inches, at which the labels come out as large as the page's text
_DRAWING = threading.Lock()  # Matplotlib's settings and fonts are shared by all threads


def check_format(path: Path) -> None:
    """Refuse a file name that no plot can be written to."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"--plot writes {', '.join(FORMATS)}, not {path.name}")


def save(figure: Figure, path: Path) -> None:
    """Write a plot in the format that the file's name ends in."""
    _write(figure, path, dpi=120)


def page_figure(narrow: bool, height: float) -> Figure:
    """An empty figure as wide as a page of the dashboard, or as a phone. `height` is in inches."""
    return Figure(figsize=(PHONE_WIDTH if narrow else PAGE_WIDTH, height), layout="constrained")


def svg(figure: Figure) -> bytes:
    """A figure for the dashboard, with no ground of its own."""
    image = io.BytesIO()
    _write(figure, image, format="svg", transparent=True)
    return image.getvalue()


def label_times(axes: Any, zone: tzinfo = UTC) -> None:
    """Put short times on the x axis, as many as there is room for."""
    most = 5 if axes.get_figure(root=True).get_figwidth() <= PHONE_WIDTH else 10
    ticks = dates.AutoDateLocator(tz=zone, minticks=2, maxticks=most)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(ticks)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(ticks, tz=zone))  # type: ignore[no-untyped-call]


def _write(figure: Figure, target: Path | io.BytesIO, **options: Any) -> None:
    """In an SVG, words stay text, so that the viewer's fonts draw the letters that Matplotlib's lacks."""
    with _DRAWING, matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure.savefig(target, **options)
