"""The shapes of the API's answers, and what its requests share. A later release may add fields."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from locator.clicks.report import Verdict
from locator.history.changes import Kind
from locator.history.health import Condition
from locator.limits import MAX_ID
from locator.reports.advice import Kind as AdviceKind
from locator.store.pages.corrections import Kind as CorrectionKind

Json = dict[str, Any]
Line = Annotated[str, Field(max_length=8192, pattern=r"^[^\x00]*$")]
RowId = Annotated[int, Field(ge=1, le=MAX_ID)]


class Body(BaseModel):
    """What a request sends. A field that is misspelt is refused, and not passed over."""

    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)


class _Answer(BaseModel):
    model_config = ConfigDict(extra="allow")


class Box(_Answer):
    """CSS pixels from the page's top left."""

    x: int
    y: int
    width: int
    height: int


class Teaser(_Answer):
    """One display of a news item on a homepage. A page without layout has no box, fold, lead, prominence or share."""

    url: str | None = Field(description="Null for a teaser that was read from a screenshot, and matched no link.")
    headline: str
    kicker: str | None
    summary: str | None
    kind: str | None
    external: bool | None = Field(description="Whether it leads to another site.")
    picture: str | None
    box: Box | None
    place: int = Field(description="The number that people see: 1 is the lead, and the others follow by prominence.")
    rank: int = Field(description="The position in reading order, from 1.")
    corrected: bool
    above_fold: bool | None
    lead: bool | None
    prominence: float | None = Field(description="From 0 to 100, by size, type and depth.")
    share: float | None = Field(description="Of the prominence of all the page's news, from 0 to 1.")
    region: str | None


class ShownTeaser(Teaser):
    """A teaser on one capture, with its article's id and its picture."""

    article_id: int
    block: str | None = Field(description="The same for all teasers that a `block` correction leaves out together.")
    crop: str | None = Field(description="The path of the teaser's part of the screenshot.")


class Failure(_Answer):
    """A capture that failed."""

    at: datetime
    cause: str


class Site(_Answer):
    """One homepage on one device, and how its tracking is doing."""

    id: int
    site: str
    device: str
    condition: Condition
    next_capture: datetime | None
    last_capture: datetime | None
    articles: int | None
    lead: Teaser | None
    failures_in_a_row: int
    last_failure: Failure | None


class Capture(_Answer):
    """One look at a site. `fold` is the height of its first screen."""

    id: int
    site_id: int
    captured_at: datetime
    width: int
    height: int
    fold: int
    cut: bool
    partial: str | None = Field(description="What part of the page did not arrive.")
    from_pixels: bool = Field(description="It was read from a screenshot alone.")
    has_layout: bool = Field(description="False for markup without its styles, which has no screenshot and no boxes.")
    corrected: bool
    article_count: int


class Gap(_Answer):
    """A time without captures. `end` is null while it lasts."""

    start: datetime
    end: datetime | None
    cause: str


class Captures(_Answer):
    """The captures of a period, and the gaps between them."""

    captures: list[Capture]
    gaps: list[Gap]


class Change(_Answer):
    """What happened to an article between the captures at `since` and `at`."""

    kind: Kind
    at: datetime
    since: datetime
    url: str | None
    headline: str
    before: Teaser | None
    after: Teaser | None
    possible_test: bool = Field(description="The site seems to serve two layouts by turns, which differ in this.")


class Tile(_Answer):
    """One strip of a screenshot."""

    url: str
    height: int


class FrontPage(_Answer):
    """A capture with its screenshot, its teasers and its changes."""

    capture: Capture
    tiles: list[Tile] = Field(description="The screenshot from the top down; empty once it has been deleted.")
    teasers: list[ShownTeaser]
    changes: list[Change]


class Match(_Answer):
    """An article that a search found."""

    article_id: int
    headline: str
    teaser: ShownTeaser | None = Field(description="Null when the article is not on this capture.")
    hidden: bool = Field(description="The capture links it, but shows no teaser of it.")


class Position(_Answer):
    """Where an article was on one site at one time."""

    article_id: int
    site_id: int
    status: Literal["found", "absent", "unknown"] = Field(description="Unknown: no capture near that time can tell.")
    hidden: bool = Field(description="The capture links it, but shows no teaser of it.")
    capture: Capture | None = Field(description="The nearest in time, however far off.")
    teasers: list[ShownTeaser]


class Story(Teaser):
    """An article's clicks, against what its positions usually get."""

    article_id: int
    clicks: float
    expected: float | None = Field(description="What an average story would have got in its positions at those hours.")
    ratio: float | None
    interval: tuple[float, float] | None = Field(description="Of the ratio, at 95%.")
    verdict: Verdict


class Heat(ShownTeaser):
    """A teaser with its share of its article's clicks."""

    clicks: float


class Clicks(_Answer):
    """The clicks on a front page in the hours up to a capture."""

    capture: Capture
    hours: int
    placed: float = Field(description="The clicks of those hours that have a position.")
    no_position: float = Field(description="Those that have none: no capture near their time shows the story.")
    enough_data: bool
    stories: list[Story]
    heat: list[Heat] = Field(description="Each teaser's clicks while this capture was the nearest.")


class Advice(Teaser):
    """A story to move. The teaser is ours, but a rival's where the story is missing."""

    kind: AdviceKind
    action: str = Field(description="What to do, such as: Move up.")
    reason: str
    site_id: int
    article_id: int
    capture_id: int
    age_seconds: int = Field(description="Since its site first showed it.")
    in_place_seconds: int = Field(description="How long it has been the lead, high on the page, or lower.")


class LinkedAdvice(Advice):
    view: str = Field(description="The path of the dashboard's page that shows its box.")


class Spell(_Answer):
    """An unbroken stay, from `first` to `last`. The captures at `after` and `before` did not show it."""

    after: datetime | None
    first: datetime
    last: datetime
    before: datetime | None
    min_seconds: int = Field(description="The time that was observed.")
    unobserved_seconds: int = Field(description="Between `first` and `last`, in gaps of the coverage.")
    max_seconds: int | None


class Version(_Answer):
    """One of an article's headlines or pictures, which is in the field `headline` or `picture`."""

    first: datetime
    last: datetime
    possible_test: bool
    crop: str | None


class Point(Teaser):
    """An article's most prominent teaser on one capture."""

    captured_at: datetime


class RankClicks(_Answer):
    """The clicks that an article got while it had one rank."""

    rank: int
    clicks: float


class PlaceClicks(_Answer):
    """The clicks that an article got while it had one place by prominence."""

    place: int
    clicks: float


class ArticleClicks(_Answer):
    """All clicks on an article."""

    total: int
    by_rank: list[RankClicks]
    by_place: list[PlaceClicks]
    no_position: int


class Article(_Answer):
    """An article's life on one site."""

    id: int
    site_id: int
    shortened: bool = Field(description="Only its last 14 days are here; ask with whole=true for all.")
    urls: list[str]
    first_seen: datetime
    last_seen: datetime
    spells: dict[Literal["on_page", "above_fold", "lead"], list[Spell]]
    headlines: list[Version]
    pictures: list[Version]
    gaps: list[Gap]
    positions: list[Point]
    clicks: ArticleClicks


class ImportedClicks(_Answer):
    """What came of an upload."""

    read: int
    new: int = Field(description="Those that were not imported before.")
    message: str = Field(description="The same for people, with what was skipped and why.")


class Correction(_Answer):
    """A user's word on what was read."""

    id: int
    site_id: int
    made_at: datetime
    kind: CorrectionKind
    text: str = Field(description="What it says, for people.")


class Corrections(_Answer):
    corrections: list[Correction]
    captures_waiting: int = Field(description="The older captures that are still to be derived with them.")


class Alert(_Answer):
    """Where alerts go. The address is a secret, and is never given."""

    id: int
    service: str
    site_id: int | None
    events: list[str]


class Watches(_Answer):
    """The articles and the words that are watched."""

    urls: list[str]
    words: list[str]


class DigestSchedule(_Answer):
    """When a site's digest is sent, or with `site_id` null that of all sites."""

    site_id: int | None
    every: str
    timezone: str
    due_at: datetime
    sent_at: datetime | None
