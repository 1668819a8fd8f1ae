"""Label Studio's JSON: a list of tasks, whose rectangles are percentages of the image.

The results of one region share an id: here a rectangle, and a text area that holds the article's URL.
See https://labelstud.io/guide/task_format and https://labelstud.io/tags/rectanglelabels.
"""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, quote, unquote, urlsplit

from pydantic import BaseModel, PositiveInt

from locator.evaluation.formats.entries import Coordinate, EntryError, Length, Url, checked_box, checked_url, parse
from locator.evaluation.labels import Label, LabelSet, State, is_article_url
from locator.model.geometry import Box

_RECTANGLES = ("rectanglelabels", "rectangle")
_UPLOAD_PREFIX = re.compile(r"^.*/upload/(\d+/)?[0-9a-f]{8}-")
# An annotation counts as reviewed, so a label in it that was not reviewed says so by its class.
_CLASSES: dict[State, str] = {"confirmed": "teaser", "proposed": "proposed", "draft": "draft"}
_LEAD = "lead"  # the class of the teaser that is the top story


class _Value(BaseModel):
    x: Coordinate
    y: Coordinate
    width: Length
    height: Length
    rotation: Coordinate = 0
    rectanglelabels: list[str] = []


class _Rectangle(BaseModel):
    original_width: PositiveInt
    original_height: PositiveInt
    value: _Value


class _Texts(BaseModel):
    text: list[str] | str = []

    @property
    def lines(self) -> list[str]:
        return [self.text] if isinstance(self.text, str) else self.text


class _Result(BaseModel, extra="allow"):
    id: str | int | None = None
    type: str
    from_name: str = ""
    value: _Texts = _Texts()
    meta: _Texts | None = None


class _Pass(BaseModel):
    """An annotation or a prediction."""

    result: list[dict[str, Any]] = []
    was_cancelled: bool = False
    ground_truth: bool = False


class _Data(BaseModel):
    image: str
    hidden: list[Url] = []
    absent: list[Url] = []


class _Task(BaseModel):
    data: _Data
    annotations: list[_Pass] = []
    predictions: list[_Pass | int] = []  # an export may hold only their ids


def recognises(document: Any) -> bool:
    """Whether parsed JSON looks like Label Studio's export."""
    first = document[0] if isinstance(document, list) and document else document
    return isinstance(first, dict) and "data" in first


def read(document: Any) -> list[LabelSet]:
    """The labels of each task. Raises EntryError for one that is malformed."""
    if isinstance(document, dict):
        return [_read_task(parse(_Task, document), "")]
    return [_read_task(task, f"[{number}].") for number, task in enumerate(parse(list[_Task], document))]


def _read_task(task: _Task, entry: str) -> LabelSet:
    """The labels of the task's annotation. If it has none, those of its prediction, as proposals."""
    reviewed = any(not each.was_cancelled for each in task.annotations)
    number, chosen = _chosen_annotation(task) if reviewed else _last_prediction(task)
    entry += f"{'annotations' if reviewed else 'predictions'}[{number}].result"
    results = parse(list[_Result], chosen.result, entry)
    regions: dict[str | int, list[_Result]] = {}
    for result in results:
        if result.id is not None:
            regions.setdefault(result.id, []).append(result)
    labels, size = [], None
    for place, result in enumerate(results):
        if result.type in _RECTANGLES:
            rectangle = parse(_Rectangle, chosen.result[place], f"{entry}[{place}]")
            size = rectangle.original_width, rectangle.original_height
            region = [result] if result.id is None else regions[result.id]
            labels.append(_read_region(rectangle, region, reviewed, f"{entry}[{place}]"))
    return LabelSet(tuple(labels), tuple(task.data.hidden), tuple(task.data.absent), _file_name(task.data.image), size)


def _chosen_annotation(task: _Task) -> tuple[int, _Pass]:
    """The last one that is marked as ground truth, or else the last of all. With its index."""
    submitted = [(number, each) for number, each in enumerate(task.annotations) if not each.was_cancelled]
    marked = [(number, each) for number, each in submitted if each.ground_truth]
    return (marked or submitted)[-1]


def _last_prediction(task: _Task) -> tuple[int, _Pass]:
    predicted = [(number, each) for number, each in enumerate(task.predictions) if isinstance(each, _Pass)]
    return predicted[-1] if predicted else (0, _Pass())


def _state(classes: list[str], reviewed: bool) -> State:
    if _CLASSES["proposed"] in classes:
        return "proposed"
    if _CLASSES["draft"] in classes:
        return "draft"
    return "confirmed" if reviewed else "proposed"


def _read_region(rectangle: _Rectangle, region: list[_Result], reviewed: bool, entry: str) -> Label:
    value, width, height = rectangle.value, rectangle.original_width, rectangle.original_height
    if value.rotation % 360:
        raise EntryError(entry, f"the box is turned by {value.rotation:g} degrees; boxes must be upright")
    shares = value.x * width, value.y * height, value.width * width, value.height * height
    box = checked_box(Box(*(round(share / 100, 3) for share in shares)), (width, height), entry)
    state = _state(value.rectanglelabels, reviewed)
    headline = " ".join(line for each in region if each.from_name == "headline" for line in each.value.lines)
    texts = [line.strip() for each in region if each.from_name != "headline" for line in each.value.lines]
    texts += [line.strip() for each in region if each.meta for line in each.meta.lines]
    url = max(texts, key=is_article_url, default="")
    url = url if state == "draft" else checked_url(url, entry)
    return Label(url, box, state, headline, entry=entry, lead=_LEAD in value.rectanglelabels)


def _file_name(reference: str) -> str:
    """The image's path without what Label Studio adds to local files and to uploads."""
    try:
        parts = urlsplit(reference)
    except ValueError:
        return reference
    return parse_qs(parts.query).get("d", [_UPLOAD_PREFIX.sub("", unquote(parts.path))])[0]


def write(page: LabelSet, folder_name: str) -> list[dict[str, Any]]:
    """One task. It is a prediction while no label is confirmed, and an annotation after that."""
    assert page.size
    reviewed = any(label.state == "confirmed" for label in page.labels)
    results = []
    for number, label in enumerate(page.labels, 1):
        if label.state == "proposed" and not reviewed:  # submitting a prediction confirms its boxes
            label = replace(label, state="confirmed")
        results += _write_region(f"teaser-{number}", label, *page.size)
    image = f"/data/local-files/?d={quote(f'{folder_name}/{page.image}')}"
    data = {"image": image, "hidden": list(page.hidden), "absent": list(page.absent)}
    if reviewed:
        return [{"data": data, "annotations": [{"result": results}]}]
    return [{"data": data, "predictions": [{"model_version": "locate", "result": results}]}]


def _write_region(region_id: str, label: Label, width: int, height: int) -> list[dict[str, Any]]:
    """The results for one label on an image of this size: its rectangle, and a text area for each of its texts."""
    assert label.box
    totals = width, height, width, height
    shape = {name: 100 * each / total for name, each, total in zip(Box._fields, label.box, totals, strict=True)}

    def result(control: str, kind: str, **value: list[str]) -> dict[str, Any]:
        return {
            "id": region_id,
            "from_name": control,
            "to_name": "image",
            "type": kind,
            "original_width": width,
            "original_height": height,
            "image_rotation": 0,
            "value": {**shape, "rotation": 0, **value},
        }

    is_lead = label.lead and label.state == "confirmed"
    rectangle = result("label", "rectanglelabels", rectanglelabels=[_LEAD if is_lead else _CLASSES[label.state]])
    texts = {"url": label.url, "headline": label.headline}
    return [rectangle, *(result(name, "textarea", text=[text]) for name, text in texts.items() if text)]
