import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from locator.evaluation import formats
from locator.evaluation.measure import measure
from locator.samples import BROADSHEET, PAPERS
from locator.urls import article_key

GROUNDTRUTH = Path(__file__).parents[2] / "groundtruth"
each_paper = pytest.mark.parametrize("paper", PAPERS, ids=lambda paper: paper.name)


@each_paper
def test_the_saved_ground_truth_is_what_the_generator_writes(paper):
    folder = GROUNDTRUTH / paper.name
    html = (folder / "page.html").read_text("utf-8")
    assert html == paper.render()
    assert json.loads((folder / "labels.json").read_text()) == paper.labels()
    assert all((folder / story.picture_path).is_file() for story in paper.stories if story.picture_path in html)


@each_paper
def test_labels_name_their_stories_own_headlines_and_just_those_are_listed(paper, locator):
    file = GROUNDTRUTH / paper.name / "labels.json"
    [truth] = formats.read(file)
    with locator.open(file.with_name("page.html")) as page:
        labels = measure(page.tab, truth.labels, file)
        listed = page.locate(method="dom").articles
    headlines = {paper.url + story.path: story.headline for story in paper.stories}
    assert {label.url for label in labels} == set(list(headlines)[: paper.slots])
    assert all(label.headline == headlines[label.url] for label in labels if label.headline_xpath)
    assert all(label.box for label in labels)
    assert all(one.box.iou(other.box) < 0.1 for n, one in enumerate(labels) for other in labels[:n])
    assert {label.kind for label in labels} >= {"picture", "small"}
    assert len(truth.hidden) == 3
    found = {article_key(each.url): len(each.placements) for each in listed}
    assert found == {article_key(each["url"]): len(each["placements"]) for each in paper.labels()["articles"]}


@each_paper
def test_stories_are_distinct_articles(paper):
    assert len({article_key(paper.url + story.path) for story in paper.stories}) == len(paper.stories)
    assert len({story.id for story in paper.stories}) == len(paper.stories)


def test_a_page_follows_the_given_order_and_address_and_carries_no_marks():
    lead = replace(BROADSHEET.stories[-1], headline="Fish & <chips>")
    html = BROADSHEET.render([lead, *BROADSHEET.stories[:29]], "http://127.0.0.1:9/")
    assert f'<h2><a href="http://127.0.0.1:9{lead.path}">Fish &amp; &lt;chips&gt;</a></h2>' in html
    assert BROADSHEET.stories[29].path not in html
    assert "data-mark" not in html
    assert BROADSHEET.url not in html


def test_too_few_stories_are_refused():
    with pytest.raises(ValueError, match="needs 30 stories"):
        BROADSHEET.render(BROADSHEET.stories[:5])


def test_every_scene_has_corners_to_match():
    for story in {story.scene: story for paper in PAPERS for story in paper.stories}.values():
        picture = cv2.imdecode(np.frombuffer(story.picture(), np.uint8), cv2.IMREAD_GRAYSCALE)
        assert len(cv2.FastFeatureDetector_create(20).detect(picture)) > 100, story.scene
