import numpy as np
import pytest

from locator.evaluation.batch import Evaluation, ScoredPage
from locator.evaluation.labels import Label, LabelSet
from locator.evaluation.listing import FIGURES, check_listing
from locator.evaluation.report.files import write_all
from locator.evaluation.report.gallery import picture_misses
from locator.evaluation.report.plots import ALLOWED, hit_curve
from locator.evaluation.report.summary import figures
from locator.evaluation.scoring import score
from locator.model.geometry import Box
from locator.model.results import Article, Placement

TRUE = Box(0, 0, 100, 100)
FAR = TRUE.moved(0, 1000)


def answer(url, *boxes):
    placements = tuple(Placement(box, "", 1, "auto", 1, True) for box in boxes)
    return Article(url, "found" if boxes else "not_located", placements)


def run(labels, answers, hidden=()):
    return score("site", "auto", LabelSet(tuple(Label(*each) for each in labels), hidden), answers, seconds=2)


@pytest.mark.parametrize(
    ("found", "hit", "distance", "iou"),
    [
        ([], False, None, 0),
        ([TRUE], True, 0, 1),
        ([TRUE.moved(3, 4)], True, 5, 97 * 96 / (20000 - 97 * 96)),
        ([Box(0, 0, 100, 50)], True, 25, 0.5),
        ([Box(0, 0, 100, 49)], False, 25.5, 0.49),
        ([FAR, TRUE], True, 0, 1),
        ([FAR, TRUE.moved(300, 400)], False, 500, 0),
    ],
)
def test_a_label_is_held_against_its_best_box(found, hit, distance, iou):
    [row] = run([("a", TRUE)], [answer("a", *found)]).rows
    assert (row.hit, row.distance, row.iou) == (hit, distance, pytest.approx(iou))


def test_the_box_of_another_article_is_no_hit():
    assert not any(row.hit for row in run([("a", TRUE), ("b", FAR)], [answer("a", FAR), answer("b", TRUE)]).rows)


def test_a_hit_on_one_teaser_gives_the_articles_other_teaser_no_distance():
    rows = run([("a", TRUE), ("a", FAR)], [answer("a", TRUE)]).rows
    assert [(row.hit, row.distance) for row in rows] == [(True, 0), (False, None)]


def test_misses_stay_in_the_denominators():
    labels = [("a", TRUE), ("b", TRUE), ("c", TRUE), ("undrawn", None)]
    answers = [answer("a", TRUE, FAR), answer("b", FAR), answer("c"), answer("undrawn"), answer("x", FAR), answer("y")]
    scored = run(labels, answers, hidden=("x", "y"))
    each = figures([scored])
    assert (each["hits"], each["labels"], each["hit_percent"], each["mean_iou"]) == (1, 4, 25, 0.25)
    assert each["interval"] == pytest.approx([4.56, 69.94], abs=0.005)  # Wilson's formula for 1 of 4
    assert each["distance"] == {"over": 2, "mean": 500, "median": 500, "p95": 950}
    assert (each["false_finds"], each["unseen"], each["extra_boxes"]) == (["x"], 2, 1)
    assert each["seconds_per_article"] == pytest.approx(2 / 6, abs=1e-6)


def test_a_method_that_finds_nothing_has_no_distances():
    each = figures([run([("a", TRUE)], [answer("a")])])
    assert (each["hit_percent"], each["distance"]["median"]) == (0, None)


def test_the_curve_rises_with_the_allowed_distance_to_the_hit_rate():
    answers = [answer("a", TRUE), answer("b", TRUE.moved(10, 0)), answer("c", TRUE.moved(60, 0)), answer("d")]
    curve = hit_curve(run([(url, TRUE) for url in "abcd"], answers).rows)
    assert curve == [25 if allowed < 10 else 50 for allowed in ALLOWED]


def test_the_report_rounds_once_and_never_up_to_a_limit(tmp_path):
    urls = [f"https://paper.example/story-{number}" for number in range(68)]
    answers = [answer(url, TRUE if number < 63 else Box(0, 0, 100, 49.6)) for number, url in enumerate(urls)]
    scored = run([(url, TRUE) for url in urls], answers)
    misses = picture_misses([scored], np.zeros((200, 200, 3), np.uint8), lambda url: [])
    labels = tuple(row.label for row in scored.rows)
    write_all(
        Evaluation(["auto"], pages=[ScoredPage("site", labels, 0, [], 1, {"auto": scored}, misses, [])]), tmp_path
    )
    report = (tmp_path / "report.html").read_text()
    assert "<b>92.6</b>" in report and ">92.7" not in report and "IoU 0.496," in report


@pytest.mark.parametrize(("url", "lead", "is_right"), [("a", "a", True), ("a", "b", False), ("a", None, True), ("b", "a", False), (None, "a", True)])  # fmt: skip
def test_the_lead_must_be_the_marked_article_which_its_place_tells_if_no_address_does(url, lead, is_right):
    labels = [Label(f"https://paper.example/{name}", box, lead=name == lead) for name, box in (("a", TRUE), ("b", FAR))]
    listed = Article(url and f"http://www.paper.example/{url}/", "found", (Placement(TRUE, "", 1, "auto", 1, True, lead=True),))  # fmt: skip
    checks = {figure: [each.is_right for each in check_listing(labels, [listed]) if each.figure == figure] for figure in FIGURES}  # fmt: skip
    assert (checks["lead"], checks["found"]) == ([is_right], [url != "b", False])
