"""What a search answers. Every interface shows these types."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

from locator.errors import InputError
from locator.model.faults import NO_FAULTS, Faults
from locator.model.geometry import Box
from locator.model.image import Image, encode_image, save_image
from locator.model.teaser import Kind
from locator.privacy import without_passwords

Method = Literal["auto", "sift", "surf", "brief", "brisk", "ncc", "dom"]
METHODS: tuple[Method, ...] = get_args(Method)
Status = Literal["found", "hidden", "absent", "not_located", "unknown"]
# Raised with each release whose rules read an unchanged page differently, so that history can tell that from news.
RULES_VERSION = 4
# Of `Result.rows`, and so of the CSV. New columns go at the end, since scripts may count on the order.
ROW_COLUMNS = (
    "home captured_at url status rank x y width height above_fold score method region headline"
    " lead prominence share kind external kicker summary card_x card_y card_width card_height reason"
).split()
NOTEBOOK_SCREENS = 5  # a notebook keeps each picture that it shows, so it gets only the top of a long page


class TextPlace(NamedTuple):
    """Where some text stands, and how large its type is."""

    box: Box
    font_size: float | None  # in CSS pixels; None if the text is too blurred to tell


@dataclass(frozen=True)
class Placement:
    """A teaser found on a screenshot."""

    box: Box
    headline: str
    score: float  # 0 to 1: how well the template's pixels agree with the screenshot's
    method: str
    rank: int  # place in reading order among all the page's teasers, from 1
    above_fold: bool
    picture: str | None = None  # the picture's address
    font_size: float | None = None  # of the headline, in CSS pixels
    region: str | None = None  # the list or block that it stands in
    kicker: str | None = None
    summary: str | None = None
    card: Box | None = None  # the whole card, with kicker, summary and byline
    picture_box: Box | None = None  # the picture's slot
    kind: Kind = "article"
    external: bool = False  # it leads to another site
    lead: bool = False  # the page's top story
    prominence: float = 0  # 0 to 100
    share: float = 0  # of the prominence of all the page's news, 0 to 1
    unsure_words: bool = False  # the headline was read from pixels, and may have wrong or missing words
    block: str | None = None  # names its list or block in every capture of the page
    place: int | None = None  # the number that people see: 1 is the lead, then by prominence. None if it is no news

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {name: value._asdict() if isinstance(value, Box) else value for name, value in vars(self).items()}


@dataclass(frozen=True)
class Article:
    """The answer for one article. It has placements just when its status is `found`."""

    url: str | None  # None for a teaser that was read from a screenshot, and matches no link
    status: Status
    placements: tuple[Placement, ...] = ()
    reason: str | None = None  # why the status is `unknown`

    def __post_init__(self) -> None:
        object.__setattr__(self, "url", self.url and without_passwords(self.url))

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {**vars(self), "placements": [each.to_dict() for each in self.placements]}


@dataclass(frozen=True)
class Result:
    """The articles of one homepage at one moment. Sizes and boxes are in the pixels of `screenshot`."""

    home: str
    captured_at: datetime
    width: int
    height: int
    fold: int  # the height of the first screen
    articles: tuple[Article, ...]
    screenshot: Image = field(repr=False, compare=False)  # this result's own: you may draw on it
    cut: bool = False  # the page went on below `height`
    overlays: tuple[str, ...] = ()  # what was hidden because it covered the content
    partial: str | None = None  # what part of the page did not arrive, in a few words
    source: str | None = None  # the URL or file that was captured
    rules: int = RULES_VERSION  # the version of the rules that read it
    faults: Faults = NO_FAULTS  # the facts behind `partial`
    has_layout: bool = True  # False: the page was saved without its style sheets, so its boxes are not a reader's
    # The rest is for the store: see `derive.evidence`.
    survey: object = field(default=None, repr=False, compare=False)  # from which all the news can be read again
    links: tuple[str, ...] | None = field(default=None, repr=False)  # all of the page's, shown or not
    unsure_links: tuple[str, ...] = field(default=(), repr=False)  # of undated articles that only just passed as news
    targets: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)  # where opaque links lead
    # What a screenshot with no page shows besides its teasers.
    text: str = field(default="", repr=False)  # all that was read, teaser or not
    unread_lines: tuple[TextPlace, ...] = field(default=(), repr=False)  # those that could not be read for sure
    loose_pictures: tuple[Box, ...] = field(default=(), repr=False)  # those that belong to no teaser

    def __post_init__(self) -> None:
        if self.partial and self.faults == NO_FAULTS:
            object.__setattr__(self, "faults", Faults(remark=self.partial))

    def to_dict(self) -> dict[str, Any]:
        """The JSON of the command line."""
        return {
            "home": self.home,
            "captured_at": timestamp(self.captured_at),
            "source": self.source,
            "rules": self.rules,
            "page": {
                "width": self.width,
                "height": self.height,
                "fold": self.fold,
                "cut": self.cut,
                "partial": self.partial,
                "overlays": list(self.overlays),
            },
            "articles": [article.to_dict() for article in self.articles],
        }

    def rows(self) -> list[dict[str, Any]]:
        """One row for each placement, and one for each article that has none: the command line's CSV.

        `pandas.DataFrame(result.rows())` and `polars.DataFrame(result.rows())` make a data frame of them.
        """
        page = {"home": self.home, "captured_at": timestamp(self.captured_at)}
        rows = []
        for article in self.articles:
            if not article.placements:
                rows.append(page | vars(article))
            for placement in article.placements:
                card = placement.card._asdict() if placement.card else {}
                boxes = placement.box._asdict() | {f"card_{name}": value for name, value in card.items()}
                rows.append(page | vars(article) | vars(placement) | boxes)
        return [{name: row.get(name) for name in ROW_COLUMNS} for row in rows]

    def annotate(self, path: str | os.PathLike[str] | None = None, *, screens: float | None = None) -> Image:
        """The screenshot (BGR) with the fold and each placement's box, labelled with its place and prominence.

        With `path`, it is saved there too, as PNG, JPEG or WebP. `screens=2` keeps only the first two screens.
        """
        from locator.model.marking import draw_marks, teaser_mark, with_note

        if screens is not None and not screens > 0:
            raise InputError(f"the number of screens must be above 0, not {screens}")
        rows = self.height
        if screens is not None:
            rows = max(1, round(min(screens * self.fold, self.height)))
        placements = [placement for article in self.articles for placement in article.placements]
        marks = [teaser_mark(each.box, each.place, each.prominence, each.lead, each.picture_box) for each in placements]
        image = draw_marks(self.screenshot[:rows], marks, self.fold)
        if unknown := [article for article in self.articles if article.status == "unknown"]:
            image = with_note(image, f"{len(unknown)} unknown: {unknown[0].reason}")
        elif self.partial:
            image = with_note(image, f"The page is partial: {self.partial}")
        if path is not None:
            save_image(Path(path), image)
        return image

    def _repr_jpeg_(self) -> bytes:
        """What a notebook shows."""
        return encode_image(self.annotate(screens=NOTEBOOK_SCREENS), ".jpg")


class _CopiedWhenRead:
    """Results of one page share a read-only screenshot. Each gets its own copy, but only once it is asked for one."""

    def __set__(self, result: Result, image: Image) -> None:
        vars(result)["screenshot"] = image

    def __get__(self, result: Result | None, _: type) -> Any:
        if result is None:
            return self
        image = vars(result)["screenshot"]
        if not image.flags.writeable:
            image = vars(result)["screenshot"] = image.copy()
        return image


Result.screenshot = _CopiedWhenRead()  # type: ignore[assignment]


def known_method(name: str) -> Method:
    """`name` as one of METHODS. Any other is an InputError."""
    for method in METHODS:
        if method == name:
            return method
    raise InputError(f"unknown method {name!r}: choose one of {', '.join(METHODS)}")


def timestamp(moment: datetime) -> str:
    """The one spelling of a time in output: UTC, to the second.

    >>> timestamp(datetime.fromisoformat("2027-01-04T09:00:00.5+01:00"))
    '2027-01-04T08:00:00Z'
    """
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")
