"""Checks that the formats share, with errors that name the entry."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError

from locator.evaluation.labels import is_article_url
from locator.model.geometry import Box


class EntryError(Exception):
    """A fault at one entry of a label file, such as `annotations[3].bbox`."""

    def __init__(self, entry: str, problem: str) -> None:
        super().__init__(f"{entry}: {problem}" if entry else problem)


def _article_url(text: str) -> str:
    if not is_article_url(text.strip()):
        raise ValueError(f"{text[:80]!r} is not an http(s) URL")
    return text.strip()


Url = Annotated[str, AfterValidator(_article_url)]
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Coordinate = Annotated[float, Field(allow_inf_nan=False)]
Length = Annotated[float, Field(gt=0, allow_inf_nan=False)]


def parse[T](shape: type[T], value: Any, entry: str = "") -> T:
    """`value`, which stands at `entry` in its file, as a `shape`."""
    try:
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        steps = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"])
        problem = "should be an object" if first["type"] == "model_type" else first["msg"].removeprefix("Value error, ")
        raise EntryError((entry + steps).lstrip("."), problem[0].lower() + problem[1:]) from error


def checked_url(text: str | None, entry: str) -> str:
    """An entry's article URL, without the spaces round it. Raises EntryError when it is none."""
    if not text:
        raise EntryError(entry, "the box has no article URL")
    try:
        return _article_url(text)
    except ValueError as error:
        raise EntryError(entry, str(error)) from error


def checked_box(box: Box, size: tuple[int, int], entry: str) -> Box:
    """The same box. Raises EntryError when it lies wholly outside an image of this size."""
    if not box.intersection(Box(0, 0, *size)):
        raise EntryError(entry, f"the box lies outside the image of {size[0]} x {size[1]} pixels")
    return box


def check_version(version: int, newest: int, entry: str) -> None:
    """Raise EntryError for a file that a later release wrote."""
    if version > newest:
        raise EntryError(entry, f"version {version} comes from a later release; upgrade locate")
