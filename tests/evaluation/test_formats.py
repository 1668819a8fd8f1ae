import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.errors import InputError
from locator.evaluation import formats
from locator.evaluation.formats import coco, elements, label_studio
from locator.evaluation.formats.entries import EntryError
from locator.evaluation.labels import Label, LabelSet
from locator.model.geometry import Box

URL = "https://paper.example/news/a-long-story"
ELEMENTS = {"articles": [{"url": URL, "placements": [{"headline": "//h2", "image": None}]}], "hidden": [URL + "-2"]}
COCO = {
    "images": [{"id": 7, "file_name": "shot.png", "width": 1000, "height": 4000}],
    "annotations": [{"id": 1, "image_id": 7, "category_id": 1, "bbox": [100, 200, 300, 40], "url": URL}],
}
SHAPE = {"x": 10, "y": 5, "width": 30, "height": 1, "rotation": 0}
SIZE = {"id": "a", "to_name": "image", "original_width": 1000, "original_height": 4000}
RESULT = [
    {**SIZE, "from_name": "label", "type": "rectanglelabels", "value": {**SHAPE, "rectanglelabels": ["Article"]}},
    {**SIZE, "from_name": "link", "type": "textarea", "value": {**SHAPE, "text": [URL]}},
]
STUDIO = [
    {"data": {"image": "/data/upload/3/0a1b2c3d-shot.png"}, "annotations": [{"result": RESULT}], "predictions": [4]}
]


@pytest.fixture
def read(tmp_path):
    def read(document, encoding="utf-8"):
        file = tmp_path / "labels.json"
        file.write_text(document if isinstance(document, str) else json.dumps(document), encoding)
        return formats.read(file)

    return read


def changed(document, path, value):
    document = inner = copy.deepcopy(document)
    *steps, last = path
    for step in steps:
        inner = inner[step]
    inner[last] = value
    return document


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_element_labels(read, encoding):
    [page] = read(ELEMENTS, encoding)
    assert page == LabelSet((Label(URL, headline_xpath="//h2", entry="articles[0].placements[0]"),), (URL + "-2",))


@pytest.mark.parametrize("document", [COCO, STUDIO, STUDIO[0]], ids=["coco", "tasks", "one task"])
def test_fixed_boxes_are_read_as_pixels(read, document):
    [page] = read(document)
    assert (page.image, page.size) == ("shot.png", (1000, 4000))
    assert [(each.url, each.box, each.state) for each in page.labels] == [(URL, Box(100, 200, 300, 40), "confirmed")]


def test_coco_takes_the_url_from_a_labelling_tools_attributes(read):
    annotation = {"image_id": 7, "bbox": [1, 2, 3, 4], "attributes": {"url": URL, "occluded": False}}
    assert read({**COCO, "annotations": [annotation]})[0].labels[0].url == URL


def test_a_state_may_be_typed_in_any_case(read):
    assert read(changed(COCO, ["annotations", 0, "state"], " Proposed"))[0].labels[0].state == "proposed"


def test_label_studio_takes_the_url_from_a_regions_note(read):
    document = changed(STUDIO, [0, "annotations", 0, "result"], [{**RESULT[0], "meta": {"text": [URL]}}])
    assert read(document)[0].labels[0].url == URL


def test_a_prediction_is_a_proposal_and_a_skipped_annotation_is_nothing(read):
    task = {**STUDIO[0], "annotations": [{"result": [], "was_cancelled": True}], "predictions": [{"result": RESULT}]}
    assert [label.state for label in read([task])[0].labels] == ["proposed"]


def test_a_proposal_that_was_deleted_in_label_studio_stays_deleted(read):
    task = {**STUDIO[0], "annotations": [{"result": []}], "predictions": [{"result": RESULT}]}
    assert read([task])[0].labels == ()


def test_the_ground_truth_annotation_wins_over_a_later_one(read):
    task = {**STUDIO[0], "annotations": [{"result": RESULT, "ground_truth": True}, {"result": []}]}
    assert len(read([task])[0].labels) == 1


STUDIO_BOX = [0, "annotations", 0, "result", 0]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ("", "line 1, column 1: not JSON"),
        ('{"articles": [\n{"url": }', "line 2, column 9"),
        ("[" * 200_000, "not readable JSON"),
        ({"boxes": []}, "not a label file"),
        (changed(ELEMENTS, ["articles", 0], "text"), "articles[0]: should be an object"),
        (changed(ELEMENTS, ["articles", 0, "url"], "news"), "articles[0].url: 'news' is not an http(s) URL"),
        (changed(ELEMENTS, ["articles", 0, "placements", 0], {}), "articles[0].placements[0]: names neither"),
        (changed(ELEMENTS, ["articles", 0, "placements", 0, "img"], "//img"), "articles[0].placements[0].img"),
        (changed(ELEMENTS, ["version"], 2), "version: version 2 comes from a later release"),
        (changed(COCO, ["annotations", 0, "bbox"], [1, 2, 3]), "annotations[0].bbox[3]"),
        (changed(COCO, ["annotations", 0, "bbox", 2], -3), "annotations[0].bbox[2]: input should be greater than 0"),
        (changed(COCO, ["annotations", 0, "bbox", 0], float("nan")), "annotations[0].bbox[0]"),
        (changed(COCO, ["annotations", 0, "bbox", 1], 4000), "annotations[0].bbox: the box lies outside"),
        (changed(COCO, ["annotations", 0, "url"], ""), "annotations[0].url: the box has no article URL"),
        (changed(COCO, ["annotations", 0, "image_id"], 8), "annotations[0].image_id: no image has the id 8"),
        (changed(COCO, ["images"], COCO["images"] * 2), "images[1].id"),
        (changed(STUDIO, [*STUDIO_BOX, "id"], "b"), "[0].annotations[0].result[0]: the box has no article URL"),
        (changed(STUDIO, [*STUDIO_BOX, "value", "rotation"], 30), "result[0]: the box is turned by 30 degrees"),
        (changed(STUDIO, [*STUDIO_BOX, "value", "x"], "left"), "[0].annotations[0].result[0].value.x"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_malformed_file_is_named_with_its_entry(read, tmp_path, document, message):
    with pytest.raises(InputError) as raised:
        read(document)
    assert str(raised.value).startswith(f"{tmp_path / 'labels.json'}: ")
    assert message in str(raised.value)


boxes = st.builds(Box, st.integers(0, 1300), st.integers(0, 32000), st.integers(1, 66), st.integers(1, 900))
states = st.sampled_from(["confirmed", "proposed", "draft"])
labels = st.lists(st.builds(Label, st.just(URL), boxes, states, st.text(max_size=8)), min_size=1, max_size=5)


@given(labels)
def test_writing_and_reading_keeps_every_box_and_confirms_no_proposal(labels):
    page = LabelSet(tuple(labels), (URL + "-2",), (URL + "-3",), "shot.png", (1366, 33001))
    for [again] in (coco.read(coco.write(page)), label_studio.read(label_studio.write(page, "my site"))):
        assert [(each.url, each.box, each.state, each.headline) for each in again.labels] == [
            (each.url, each.box, each.state, each.headline) for each in labels
        ]
        assert (again.hidden, again.absent, again.size) == (page.hidden, page.absent, page.size)


json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


@given(st.sampled_from(["id", "type", "value", "meta", "original_width", "from_name"]), json_values)
def test_any_value_in_a_result_is_read_or_refused_by_entry(field, value):
    try:
        [page] = label_studio.read(changed(STUDIO, [*STUDIO_BOX, field], value))
    except EntryError as error:
        assert str(error).startswith("[0].annotations[0].result[0]")
    else:
        assert all(label.url == URL for label in page.labels)


def test_the_lead_is_kept_by_every_format():
    page = LabelSet(
        (Label(URL, Box(0, 0, 9, 9), lead=True), Label(URL, Box(0, 20, 9, 9))), image="a.png", size=(99, 99)
    )
    for [again] in (coco.read(coco.write(page)), label_studio.read(label_studio.write(page, "my site"))):
        assert [(each.lead, each.state) for each in again.labels] == [(True, "confirmed"), (False, "confirmed")]
    assert elements.read(ELEMENTS | {"lead": [URL]}).labels[0].lead
    with pytest.raises(EntryError, match="lead: names none"):
        elements.read(ELEMENTS | {"lead": [URL + "-2"]})
