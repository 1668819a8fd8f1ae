"""The attention that outlets gave to a subject, or to each topic, as pictures."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import UTC, timedelta, tzinfo
from math import nan
from pathlib import Path
from typing import TYPE_CHECKING, Any

from matplotlib import dates
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from locator.history.outlets.subjects import MAX_LINES, Subject
from locator.reports.plots import PHONE_WIDTH, check_format, label_times, save

if TYPE_CHECKING:
    from locator.history.outlets.topics import TopicDay, Topics

# Okabe and Ito's, which people with a colour deficiency can tell apart. With the markers, they survive print too.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c6d31")
MARKERS = "osD^vPX*"
OTHERS = {"color": "#cccccc", "linewidth": 0.7, "marker": ".", "markersize": 3, "zorder": 1}
LEAST_TOP = 0.05  # of the axis of shares: a subject that hardly showed should look so
MAX_TOPICS = 20  # in one plot


def plot(subject: Subject, path: Path) -> None:
    """A subject's chart, in a PNG, SVG or PDF file."""
    check_format(path)
    figure = Figure(figsize=(10, 5), layout="constrained")
    figure.suptitle(f"{subject.words}\n{subject.note}".strip(), parse_math=False)
    draw(figure, subject)
    save(figure, path)


def draw(figure: Figure, subject: Subject, zone: tzinfo = UTC) -> None:
    """The share over time: one line for each of the outlets that gave it the most."""
    axes: Any = figure.subplots()
    lines = {}
    for number, outlet in enumerate(subject.plotted):
        middles = [start + subject.step / 2 for start in outlet.shares]
        (lines[outlet.site.title],) = axes.plot(middles, list(outlet.shares.values()), **_style(number))
    axes.set(ylabel="Share of prominence", xlabel=str(zone))
    axes.yaxis.set_major_formatter(_percent)
    _finish_panel(axes, "", LEAST_TOP)
    label_times(axes, zone)
    _add_key(figure, lines)


def plot_topics(topics: Topics, path: Path) -> None:
    """A row for each topic, with its share and its hours as the lead, and a last row for the coverage."""
    check_format(path)
    names = _largest([(each.topic, each.share) for each in topics.days], MAX_TOPICS)
    in_colour = _largest([(each.site.title, each.share) for each in topics.days], MAX_LINES)
    sites = dict.fromkeys([*in_colour, *(each.site.title for each in topics.days)])
    series: dict[tuple[str, str], list[TopicDay]] = defaultdict(list)
    for each in topics.days:
        series[each.topic, each.site.title].append(each)

    figure = Figure(figsize=(11, 1.9 * (len(names) + 1) + 1), layout="constrained")
    *rows, (compared, observed) = figure.subplots(len(names) + 1, 2, sharex=True)
    lines = {}
    for number, site in enumerate(sites):
        style = _style(number) if number < MAX_LINES else OTHERS
        for name, (shares, leads) in zip(names, rows, strict=True):
            _draw_days(shares, series[name, site], "share", 1, style)
            _draw_days(leads, series[name, site], "lead_seconds", 3600, style)
        _draw_days(compared, series[names[0], site], "captures", 1, style)
        line = _draw_days(observed, series[names[0], site], "observed_seconds", 3600, style)
        lines[site if number < MAX_LINES else "other outlets"] = line
    for name, (shares, leads) in zip(names, rows, strict=True):
        _finish_panel(shares, f"{name}: share of prominence", LEAST_TOP)
        _finish_panel(leads, f"{name}: hours as the lead, at the least")
        shares.yaxis.set_major_formatter(_percent)
    _finish_panel(compared, "Coverage: captures compared")
    _finish_panel(observed, "Coverage: hours observed")
    _label_days(compared, topics)
    left_out = f"These are the largest {MAX_TOPICS} topics." if len(topics.names) > MAX_TOPICS else ""
    figure.suptitle(f"By day in {topics.zone}. {topics.note} {left_out}", fontsize="medium")
    _add_key(figure, lines)
    save(figure, path)


def _largest(shares: list[tuple[str, float | None]], count: int) -> list[str]:
    """The names with the largest sums of shares, in the order in which they come."""
    sums: dict[str, float] = defaultdict(float)
    for name, share in shares:
        sums[name] += share or 0
    largest = sorted(sums, key=lambda name: -sums[name])[:count]
    return [name for name in sums if name in largest]


def _draw_days(axes: Any, days: list[TopicDay], field: str, unit: int, style: Mapping[str, Any]) -> Any:
    """One site's line. It breaks where a day has no figure."""
    known = {each.day: value / unit for each in days if (value := getattr(each, field)) is not None}
    every_day = [days[0].day + timedelta(days=number) for number in range((days[-1].day - days[0].day).days + 1)]
    return axes.plot(every_day, [known.get(day, nan) for day in every_day], **style)[0]


def _percent(share: float, _position: int) -> str:
    return f"{100 * share:.3g}%"


def _style(number: int) -> dict[str, Any]:
    return {"color": COLOURS[number], "marker": MARKERS[number], "markersize": 4, "clip_on": False}


def _finish_panel(axes: Any, title: str, least_top: float = 1) -> None:
    axes.set_title(title, loc="left", fontsize="medium", parse_math=False)
    axes.set_ylim(0, max(least_top, 1.1 * axes.dataLim.y1))
    axes.spines[["top", "right"]].set_visible(False)


def _label_days(axes: Any, topics: Topics) -> None:
    """Whole days, however short the period is."""
    days = [each.day for each in topics.days]
    first, last = dates.date2num([min(days), max(days)])  # type: ignore[no-untyped-call]
    axes.set_xlim(first - 0.5, last + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(dates.DateFormatter("%Y-%m-%d"))  # type: ignore[no-untyped-call]


def _add_key(figure: Figure, lines: Mapping[str, Any]) -> None:
    columns = 1 if figure.get_figwidth() <= PHONE_WIDTH else 4
    key = figure.legend(lines.values(), lines.keys(), loc="outside lower center", ncols=columns, frameon=False)
    for text in key.get_texts():
        text.set_parse_math(False)
