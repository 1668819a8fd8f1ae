"""COCO's object detection JSON, with the article's URL on each annotation. Boxes are [x, y, width, height] in pixels.

See https://cocodataset.org/#format-data.
"""

from typing import Annotated, Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, PositiveInt

from locator.evaluation.formats.entries import (
    AnyCase,
    Coordinate,
    EntryError,
    Length,
    Url,
    check_version,
    checked_box,
    checked_url,
    parse,
)
from locator.evaluation.labels import Label, LabelSet, State
from locator.model.geometry import Box

VERSION = 1
_URL_NAMES = ("url", "article_url")


class _Image(BaseModel):
    id: int | str
    file_name: str
    width: PositiveInt
    height: PositiveInt
    hidden: list[Url] = []
    absent: list[Url] = []


class _Annotation(BaseModel):
    id: int | str = Field(0, union_mode="left_to_right")
    image_id: int | str
    bbox: tuple[Coordinate, Coordinate, Length, Length]
    # Labelling tools put fields of the user's own under "attributes".
    url: str = Field("", validation_alias=AliasChoices(*_URL_NAMES, *(AliasPath("attributes", n) for n in _URL_NAMES)))
    state: Annotated[State, AnyCase] = Field(
        "confirmed", validation_alias=AliasChoices("state", AliasPath("attributes", "state"))
    )
    headline: str = ""
    lead: bool = Field(False, validation_alias=AliasChoices("lead", AliasPath("attributes", "lead")))


class _File(BaseModel):
    version: int = Field(VERSION, validation_alias=AliasPath("info", "locate_version"))
    images: list[_Image]
    annotations: list[_Annotation]


def recognises(document: Any) -> bool:
    """Whether parsed JSON looks like a COCO file."""
    return isinstance(document, dict) and "annotations" in document


def is_our_own(document: Any) -> bool:
    """Whether `write` made it, so that writing it again loses nothing."""
    return recognises(document) and isinstance(document.get("info"), dict) and "locate_version" in document["info"]


def read(document: Any) -> list[LabelSet]:
    """The labels of each image. Raises EntryError for one that is malformed."""
    file = parse(_File, document)
    check_version(file.version, VERSION, "info.locate_version")
    images: dict[str, tuple[_Image, list[Label]]] = {}
    for number, image in enumerate(file.images):
        if str(image.id) in images:
            raise EntryError(f"images[{number}].id", f"{image.id!r} is the id of an earlier image too")
        images[str(image.id)] = image, []
    for number, each in enumerate(file.annotations):
        entry = f"annotations[{number}]"
        if str(each.image_id) not in images:
            raise EntryError(f"{entry}.image_id", f"no image has the id {each.image_id!r}")
        image, labels = images[str(each.image_id)]
        url = each.url if each.state == "draft" else checked_url(each.url, f"{entry}.url")
        box = checked_box(Box(*each.bbox), (image.width, image.height), f"{entry}.bbox")
        label_id = each.id if isinstance(each.id, int) else 0
        labels.append(Label(url, box, each.state, each.headline, entry=entry, id=label_id, lead=each.lead))
    return [
        LabelSet(tuple(labels), tuple(image.hidden), tuple(image.absent), image.file_name, (image.width, image.height))
        for image, labels in images.values()
    ]


def write(page: LabelSet) -> dict[str, Any]:
    """One page's boxes as a COCO document."""
    assert page.size
    width, height = page.size
    image = {"id": 1, "file_name": page.image, "width": width, "height": height}
    return {
        "info": {"description": "Teasers on a newspaper's homepage", "locate_version": VERSION},
        "licenses": [],
        "categories": [{"id": 1, "name": "teaser", "supercategory": "news"}],
        "images": [{**image, "hidden": list(page.hidden), "absent": list(page.absent)}],
        "annotations": [
            {
                "id": label.id,
                "image_id": 1,
                "category_id": 1,
                "bbox": list(label.box),
                "area": label.box.area,
                "segmentation": [],
                "iscrowd": 0,
                "url": label.url,
                "state": label.state,
                "headline": label.headline,
                "lead": label.lead,
            }
            for label in page.labels
            if label.box
        ],
    }
