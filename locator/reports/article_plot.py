"""An article's history as a picture."""

import warnings
from collections.abc import Sequence
from datetime import UTC
from itertools import groupby
from pathlib import Path
from typing import Any

from matplotlib import dates
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from locator.errors import InputError
from locator.history.life import History

FORMATS = (".png", ".svg", ".pdf")
INK, LEAD, GAP, FOLD, RETITLED = "#1f4e79", "#e69f00", "#999999", "#c0392b", "#009e73"


def plot(histories: Sequence[History], path: Path) -> None:
    """For each site, the rank above and the place on the page below."""
    check_format(path)
    figure = Figure(figsize=(10, 5.5 * len(histories)), layout="constrained")
    for part, history in zip(figure.subfigures(len(histories), squeeze=False).flat, histories, strict=True):
        ranks, places = part.subplots(2, sharex=True)
        part.suptitle(f"{history.points[-1].sighting.headline[:100]}\n{history.site.label}", parse_math=False)
        _draw(ranks, places, history)
        handles = {
            label: handle
            for axes in (ranks, places)
            for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
        }
        part.legend(handles.values(), handles.keys(), loc="outside lower center", ncols=5, frameon=False)
    save(figure, path)


def check_format(path: Path) -> None:
    """Refuse a file name that no plot can be written to."""
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"--plot writes {', '.join(FORMATS)}, not {path.name}")


def save(figure: Figure, path: Path) -> None:
    """Write a plot, without a warning for each letter that its font lacks."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        figure.savefig(path, dpi=120)


def _draw(ranks: Any, places: Any, history: History) -> None:
    shown = {point.at: point.sighting for point in history.points}
    start, end = history.on_page[0].after or history.first_seen, history.on_page[-1].before or history.last_seen
    captures = [capture for capture in history.captures if start <= capture.captured_at <= end]
    # The line breaks where a capture lacks the story, and in each gap.
    breaks = [gap.start + (gap.end - gap.start) / 2 for gap in history.gaps if gap.end]
    times = sorted([capture.captured_at for capture in captures] + breaks)
    for run in [list(run) for is_shown, run in groupby(times, shown.__contains__) if is_shown]:
        # Steps, since a slope would show places where the story never stood.
        tops, bottoms = [shown[at].y for at in run], [shown[at].box.bottom for at in run]
        ranks.step(run, [shown[at].rank for at in run], where="mid", color=INK, marker=".")
        places.step(run, tops, where="mid", color=INK, marker=".")
        places.fill_between(run, tops, bottoms, step="mid", color=INK, alpha=0.2, label="Box")
    ranks.set(ylabel="Rank", ylim=(max(each.rank for each in shown.values()) + 1, 0.5))
    ranks.yaxis.set_major_locator(MaxNLocator(integer=True))
    places.axhline(captures[-1].fold, color=FOLD, linestyle="--", label="Fold")
    places.set(ylabel="Pixels from the top", xlabel="UTC", ylim=(max(places.get_ylim()), 0))
    for axes in (ranks, places):
        axes.spines[["top", "right"]].set_visible(False)
        for spell in history.lead:
            axes.axvspan(spell.first, spell.last, color=LEAD, alpha=0.25, linewidth=4, label="Lead")
        for gap in history.gaps:
            axes.axvspan(gap.start, gap.end or end, color=GAP, alpha=0.25, linewidth=0, label="No coverage")
        for version in history.headlines[1:]:
            axes.axvline(version.first, color=RETITLED, linestyle=":", label="Retitled")
    label_times(places)


def label_times(axes: Any) -> None:
    """Put short UTC times on the x axis."""
    ticks = dates.AutoDateLocator(tz=UTC)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(ticks)
    axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(ticks, tz=UTC))  # type: ignore[no-untyped-call]
