"""An article's history as a chart: its place above, and its box on the page below."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from locator.history.article.life import History
from locator.reports.plots import PHONE_WIDTH, check_format, label_times, save

Floats = NDArray[np.float64]
INK, LEAD, GAP, FOLD, RETITLED = "#1f5a96", "#f2c230", "#999999", "#b3261e", "#7b3fb3"
DAY = 86400  # seconds; Matplotlib counts time in days since 1970
MAX_DOTS = 100  # a longer series gets a dot only where no line shows
MAX_SHAPES = 2000  # of boxes; more are drawn as pixels, or an SVG would run to megabytes
LEAST_MARGIN = timedelta(minutes=2)


def plot(histories: Sequence[History], path: Path) -> None:
    """Write a chart for each site to a PNG, SVG or PDF file."""
    check_format(path)
    figure = Figure(figsize=(10, 5.5 * len(histories)), layout="constrained")
    for part, history in zip(figure.subfigures(len(histories), squeeze=False).flat, histories, strict=True):
        part.suptitle(f"{history.points[-1].sighting.headline[:100]}\n{history.site.label}", parse_math=False)
        draw(part, history)
        part.axes[-1].set_xlabel("UTC")
    save(figure, path)


def draw(figure: Figure | SubFigure, history: History, zone: tzinfo = UTC) -> None:
    """Draw on an empty figure. An article that never had a box gets the upper half alone."""
    sightings = [point.sighting for point in history.points]
    has_boxes = any(each.has_box for each in sightings)
    panels = list(figure.subplots(2 if has_boxes else 1, sharex=True, squeeze=False).flat)
    _draw_places(panels[0], history)
    if has_boxes:
        _draw_boxes(panels[1], history)
    start, end = history.on_page[0].after or history.first_seen, history.on_page[-1].before or history.last_seen
    margin = max((end - start) / 40, LEAST_MARGIN)
    for axes in panels:
        axes.set_xlim(start - margin, end + margin)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.3)
        _shade(axes, ((spell.first, spell.last) for spell in history.lead), LEAD, "The lead")
        _shade(axes, ((gap.start, gap.end or end + margin) for gap in history.gaps), GAP, "No coverage")
        if retitled := [version.first for version in history.headlines[1:]]:
            whole_height = axes.get_xaxis_transform()
            axes.vlines(retitled, 0, 1, transform=whole_height, color=RETITLED, linestyle=":", label="New headline")
    label_times(panels[-1], zone)
    handles, labels = panels[-1].get_legend_handles_labels()
    if handles:
        columns = 2 if figure.figure.get_figwidth() <= PHONE_WIDTH else len(handles)
        figure.legend(handles, labels, loc="outside lower center", ncols=columns, frameon=False)


def _draw_places(axes: Any, history: History) -> None:
    places = np.array([point.sighting.place for point in history.points], np.float64)
    _draw_line(axes, *_with_breaks(history, places))
    last = max(3, int(places.max()))
    round_places = MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]).tick_values(1, last)
    axes.set_yticks([1, *(each for each in round_places if 1 + last / 10 < each <= last)])
    axes.set_ylim(last * 1.08, 1 - last * 0.08)
    axes.set_title("Place", loc="left", fontweight="bold")


def _draw_boxes(axes: Any, history: History) -> None:
    columns = history.columns
    known_tops = np.where(columns.height > 0, columns.y, np.nan)
    times, tops = _with_breaks(history, known_tops)
    _, bottoms = _with_breaks(history, known_tops + columns.height)
    _draw_line(axes, times, tops)
    axes.fill_between(times, tops, bottoms, step="mid", color=INK, alpha=0.16, lw=0, rasterized=len(times) > MAX_SHAPES)
    fold = max(capture.fold for capture in history.captures)
    axes.axhline(fold, color=FOLD, linestyle="--", linewidth=1, label="Fold")
    axes.set_ylim(1.1 * max(fold, np.nanmax(bottoms)), 0)
    axes.set_title("Pixels from the top", loc="left", fontweight="bold")


def _with_breaks(history: History, values: Floats) -> tuple[Floats, Floats]:
    """Each capture's time and value. The value is NaN where a capture lacks the story, and within each gap."""
    columns = history.columns
    series = np.full(len(columns.seconds), np.nan)
    series[columns.capture] = values
    gaps = [gap.start.timestamp() for gap in history.gaps]
    after_gaps = np.searchsorted(columns.seconds, gaps, "right")
    return np.insert(columns.seconds / DAY, after_gaps, np.divide(gaps, DAY)), np.insert(series, after_gaps, np.nan)


def _draw_line(axes: Any, times: Floats, values: Floats) -> None:
    """Steps, since a slope would show places where the story never stood."""
    missing = np.r_[True, np.isnan(values), True]
    dotted = ~missing[1:-1] if np.isfinite(values).sum() <= MAX_DOTS else missing[:-2] & missing[2:]
    axes.step(times, values, where="mid", color=INK, linewidth=2, marker=".", markevery=dotted.tolist())


def _shade(axes: Any, periods: Iterable[tuple[datetime, datetime]], colour: str, label: str) -> None:
    """The outline keeps a single moment visible."""
    if bands := [(start.timestamp() / DAY, (end - start).total_seconds() / DAY) for start, end in periods]:
        whole_height = axes.get_xaxis_transform()
        axes.broken_barh(bands, (0, 1), transform=whole_height, color=colour, alpha=0.25, linewidth=2, label=label)
