"""The report's plots, as SVG data URLs."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, StrMethodFormatter

from locator.evaluation.scoring import ScoredLabel
from locator.reports.plots import svg

# Colour (from Okabe and Ito's palette, which survives colour blindness), marker and line of each method.
STYLES = {
    "auto": ("#000000", "o", "-"),
    "sift": ("#0072b2", "s", "--"),
    "surf": ("#56b4e9", "D", "-."),
    "brief": ("#d55e00", "^", "--"),
    "brisk": ("#e69f00", "v", "-."),
    "ncc": ("#009e73", "P", "-"),
    "dom": ("#999999", "X", ":"),
}
ALLOWED = np.geomspace(1, 200, 200)  # pixels; found boxes are whole pixels, so less than one says nothing


def hit_curve(rows: Sequence[ScoredLabel]) -> list[float]:
    """For each ALLOWED distance, the percentage of all rows that are HITs within it."""
    distances = np.sort([row.distance or 0 for row in rows if row.hit])
    return list(100 * np.searchsorted(distances, ALLOWED, side="right") / len(rows))


def hits_by_distance(rows: Mapping[str, Sequence[ScoredLabel]]) -> str:
    """A curve for each method: its HIT rate as the allowed distance grows."""
    axes = _axes("Allowed distance between the centres (px, log scale)")
    for number, (method, each) in enumerate(rows.items()):
        colour, marker, line = STYLES[method]
        staggered = 5 + 9 * number, 9 * len(STYLES)  # so that equal curves can be told apart
        axes.plot(
            ALLOWED, hit_curve(each), marker + line, color=colour, label=method, markevery=staggered, clip_on=False
        )
    axes.set_xscale("log")
    axes.set_xticks([1, 2, 5, 10, 20, 50, 100, 200])
    axes.set_xlim(ALLOWED[0], ALLOWED[-1])
    axes.set_ylim(top=100)
    return _finished(axes)


def accuracy_by_time(overall: Mapping[str, Any]) -> str:
    """A point for each method of a summary's `overall`: its HIT rate against its time."""
    axes = _axes("Time per article (ms, log scale)")
    times = []
    for method, figures in overall.items():
        colour, marker, _ = STYLES[method]
        times.append(max(1000 * figures["seconds_per_article"], 0.001))
        axes.vlines(times[-1], *figures["interval"], color=colour, linewidth=1.2)
        axes.plot(times[-1], figures["hit_percent"], marker, color=colour, label=method, markersize=8, clip_on=False)
    axes.set_xscale("log")
    axes.set_xlim(min(times) / 3.5, max(times) * 3.5)
    axes.set_ylim(top=100)
    return _finished(axes)


def _axes(across: str) -> Axes:
    axes = Figure(figsize=(6, 3.9), layout="constrained").add_subplot(
        xlabel=across, ylabel="HIT rate (% of all labels)"
    )
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e6e6")
    axes.set_axisbelow(True)
    return axes


def _finished(axes: Axes) -> str:
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1.01, 0.5))
    assert isinstance(axes.figure, Figure)
    return f"data:image/svg+xml;base64,{base64.b64encode(svg(axes.figure)).decode()}"
