"""The shapes of the answers across outlets, for the OpenAPI description. A later release may add fields."""

from datetime import datetime

from pydantic import BaseModel, Field

from locator.history.outlets.rivals import Finding
from locator.web.api import schemas


class Outlet(BaseModel):
    site_id: int
    site: str
    device: str


class Period(BaseModel):
    since: datetime = Field(description="The first capture of the period.")
    until: datetime = Field(description="The last.")


class Appearance(Outlet):
    """An article, in the wording of its most prominent teaser."""

    article_id: int
    url: str | None
    headline: str
    kicker: str | None
    summary: str | None
    best_standing: int | None = Field(description="1 is the lead; then by falling prominence.")
    above_fold: bool | None
    first_seen: datetime
    last_seen: datetime


class Lead(BaseModel):
    article_id: int
    headline: str
    url: str | None
    seconds: int = Field(description="From its first capture as the lead to its last, without gaps in coverage.")
    first: datetime
    last: datetime


class Share(BaseModel):
    at: datetime = Field(description="The start of the step.")
    share: float


class Attention(Outlet):
    article_count: int
    first_seen: datetime
    last_seen: datetime
    lead_seconds: int = Field(description="For how long the subject was the lead, at the least.")
    lead_captures: int
    share: float | None = Field(description="Of the page's prominence, from 0 to 1: the mean of `shares`, if any.")
    shares: list[Share]


class Subject(Period):
    words: str
    step_seconds: int
    screens: float | None = Field(description="Shares are of so many screens from the top; null: of whole pages.")
    sites: list[Attention]
    articles: list[Appearance]


class Play(Outlet):
    first_seen: datetime
    missing_at: datetime | None = Field(description="The last whole capture without it, where others had it too.")
    best_standing: int | None
    above_fold: bool | None
    share: float


class StoryGroup(BaseModel):
    id: int = Field(description="That of its most prominent article.")
    headline: str
    sites: list[str]
    first: str | None = Field(description="The site that surely had it first.")
    plays: list[Play]
    articles: list[Appearance]


class Stories(Period):
    stories: list[StoryGroup]


class Shortfall(BaseModel):
    verdict: Finding
    ours: Appearance | None = Field(description="The buried article, or the one that may be on the same event.")
    story: StoryGroup


class Rivals(Period, Outlet):
    rivals: list[Outlet]
    in_other_languages: list[Outlet]
    gaps: list[Shortfall]
    exclusives: list[StoryGroup]
    ahead: list[StoryGroup]
    behind: list[StoryGroup]


class SiteLead(Lead, Outlet):
    pass


class SiteChange(schemas.Change, Outlet):
    pass


class SiteShortfall(Shortfall, Outlet):
    pass


class Digest(Period):
    site: str | None
    leads: list[SiteLead]
    rival_leads: list[SiteLead]
    moves: list[SiteChange]
    rewrites: list[SiteChange]
    gaps: list[SiteShortfall]
    advice: list[schemas.Advice]
    failing: list[schemas.Site]
    notes: list[str]
    text: str
