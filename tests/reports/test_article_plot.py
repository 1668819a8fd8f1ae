from dataclasses import replace

import numpy as np
import pytest
from matplotlib import dates

from locator.derive.recording import record
from locator.history.article.life import Point, history
from locator.reports import article_plot, plots
from locator.store.news.identity import find_articles
from locator.store.tracking.sites import ensure_site
from locator.store_api import Store
from tests.stored_pages import HOME, at, link, page


@pytest.fixture
def life_of_a(tmp_path):
    def life(stories_by_step):
        with Store(tmp_path / "store.db", create=True) as store:
            for step, stories in stories_by_step.items():
                record(store, ensure_site(store, HOME).id, page(step, stories))
            return history(store, find_articles(store, link("a"))[0])

    return life


def drawn(life):
    figure = plots.page_figure(False, 5)
    article_plot.draw(figure, life)
    return figure


def runs(line):
    """The unbroken parts of a line, as the steps of their points."""
    steps = np.round((line.get_xdata() - dates.date2num(at(0))) * 96)
    parts = np.ma.clump_unmasked(np.ma.masked_invalid(line.get_ydata()))
    return [steps[part].tolist() for part in parts]


def test_no_line_runs_past_a_sighting(life_of_a):
    places, _ = drawn(life_of_a(dict(enumerate(["xb", "axb", "xab", "xb", "axb", "xb"])))).axes
    assert runs(places.lines[0]) == [[1, 2], [4]]


def test_the_line_breaks_in_a_gap_and_the_fold_is_drawn(life_of_a):
    places, boxes = drawn(life_of_a({0: "ab", 1: "ab", 2: "ab", 10: "bcda", 11: "bcda"})).axes
    assert runs(places.lines[0]) == [[0, 1, 2], [10, 11]]
    tops, fold = (line.get_ydata() for line in boxes.lines)
    assert tops[0] < fold[0] < tops[-1]
    lead, gap = (band.get_paths()[0].vertices[:, 0] for band in places.collections)
    assert lead.max() == pytest.approx(gap.min(), abs=1e-6)


def test_a_chart_of_many_captures_stays_small_and_keeps_a_moment_as_the_lead(life_of_a):
    short = life_of_a(dict(enumerate(["bca", "bac", "abc"])))
    choices = [2 if step == 7777 else step // 10 % 2 for step in range(20_000)]
    captures = [short.captures[0]._replace(id=step, captured_at=at(step)) for step in range(len(choices))]
    points = [Point(at(step), short.points[n].sighting._replace(capture_id=step)) for step, n in enumerate(choices)]
    on_page = [short.on_page[0]._replace(last=at(len(choices)))]
    figure = drawn(replace(short, captures=captures, points=points, on_page=on_page))
    assert np.nanmin(figure.axes[0].lines[0].get_ydata()) == 1 and len(plots.svg(figure)) < 500_000
