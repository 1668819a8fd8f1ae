"""Each outlet's share of prominence for a subject, as a picture."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from locator.history.outlets.scope import site_name
from locator.history.outlets.subjects import Subject
from locator.reports.plots import check_format, label_times, save


def plot(subject: Subject, path: Path) -> None:
    """One line for each of the outlets that gave it the most, in a PNG, SVG or PDF file."""
    check_format(path)
    figure = Figure(figsize=(10, 5), layout="constrained")
    axes: Any = figure.subplots()
    for outlet in subject.plotted:
        middles = [start + subject.step / 2 for start in outlet.shares]
        axes.plot(middles, list(outlet.shares.values()), marker=".", label=site_name(outlet.site), clip_on=False)
    axes.set_title(subject.words, parse_math=False)
    axes.set(ylabel="Share of the page’s prominence", xlabel="UTC", ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    label_times(axes)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    save(figure, path)
