"""The HTTP API for corrections. An answer comes once the latest captures obey; the older ones follow."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, HTTPException, Request
from pydantic import Field

from locator.derive.corrections import correcting, correcting_by_name
from locator.history.fronts import capture_at
from locator.inputs import article_url
from locator.store.base import BaseStore
from locator.store.news.lookups import layouts_of
from locator.store.pages import captures, staleness
from locator.store.pages.captures import Sighting
from locator.store.pages.corrections import Correction, all_corrections
from locator.web.access import MAY_CHANGE
from locator.web.api import schemas
from locator.web.api.schemas import Json, Line, RowId
from locator.web.context import Id, OptionalId, TheStore, article_of, capture_of, moment_of, site_of

router = APIRouter(prefix="/api/corrections")


class _OnTeaser(schemas.Body):
    capture_id: RowId
    article_id: RowId
    place: RowId | None = Field(None, description="Which of the article's teasers. By default, the most prominent.")


class TeaserCorrection(_OnTeaser):
    """`not_news` holds for the link on all devices. `block` and `lead` hold for this layout."""

    kind: Literal["not_news", "block", "lead"]


class HeadlineCorrection(_OnTeaser):
    """It replaces this wording, on all devices."""

    kind: Literal["headline"]
    headline: Line


class NewsCorrection(schemas.Body):
    """A link that is to be listed as news, on all devices."""

    kind: Literal["news"]
    site_id: RowId
    url: Line = Field(min_length=1)


class JoinCorrection(schemas.Body):
    """Two articles of one site are one; or two of any sites are one story."""

    kind: Literal["join", "join_stories"]
    article_id: RowId
    other_id: RowId


class SplitCorrection(schemas.Body):
    """Another article is made of the wordings from the time `since` on, or of those at one `url`."""

    kind: Literal["split"]
    article_id: RowId
    since: Line | None = None
    url: Line | None = None


class StorySplitCorrection(schemas.Body):
    """The article does not belong to the story of the others."""

    kind: Literal["split_story"]
    article_id: RowId
    other_ids: list[RowId] = Field(min_length=1, max_length=1000)


NewCorrection = (
    TeaserCorrection | HeadlineCorrection | NewsCorrection | JoinCorrection | SplitCorrection | StorySplitCorrection
)


@router.get("", response_model=schemas.Corrections)
def list_corrections(store: TheStore, site_id: OptionalId = None) -> Json:
    """Those of one site or of all, oldest first."""
    waiting = staleness.count_by_site(store)
    return {
        "corrections": [each.to_dict() for each in all_corrections(store, site_id and site_of(store, site_id).id)],
        "captures_waiting": waiting.get(site_id, 0) if site_id else sum(waiting.values()),
    }


@router.post("", status_code=201, response_model=list[schemas.Correction], dependencies=[MAY_CHANGE])
def correct(request: Request, store: TheStore, new: Annotated[NewCorrection, Body(discriminator="kind")]) -> list[Json]:
    """Correct the past and the future. It causes no change and no alert. The answer has one item for each device."""
    made = _make(store, new)
    request.app.state.catching_up.start()
    return [each.to_dict() for each in made]


@router.delete("/{correction_id}", status_code=204, dependencies=[MAY_CHANGE])
def undo(request: Request, store: TheStore, correction_id: Id) -> None:
    """Take a correction back."""
    if correction_id not in {each.id for each in all_corrections(store)}:
        raise HTTPException(404, f"there is no correction {correction_id}")
    correcting.undo(store, correction_id)
    request.app.state.catching_up.start()


def _make(store: BaseStore, new: NewCorrection) -> list[Correction]:
    match new:
        case TeaserCorrection(kind="not_news"):
            return [correcting.not_news(store, each) for each in _on_all_devices(store, _teaser(store, new))]
        case TeaserCorrection(kind="block"):
            return [correcting.not_news(store, _teaser(store, new), whole_block=True)]
        case TeaserCorrection():
            return [correcting.set_lead(store, _teaser(store, new))]
        case HeadlineCorrection():
            teaser = _teaser(store, new)
            alike = [each for each in _on_all_devices(store, teaser) if each.headline == teaser.headline]
            return [correcting.set_headline(store, each, new.headline) for each in alike]
        case NewsCorrection():
            return correcting_by_name.news(store, layouts_of(store, site_of(store, new.site_id)), new.url)
        case JoinCorrection():
            join = correcting.join_articles if new.kind == "join" else correcting.join_stories
            return [join(store, new.article_id, new.other_id)]
        case SplitCorrection():
            url = new.url and article_url(new.url, site_of(store, article_of(store, new.article_id).site_id).url)
            return [correcting.split_article(store, new.article_id, since=moment_of(new.since), url=url)]
        case StorySplitCorrection():
            return [correcting.split_story(store, new.article_id, new.other_ids)]


def _teaser(store: BaseStore, named: _OnTeaser) -> Sighting:
    """A place alone would not do: another correction may have given it to another story since the caller looked."""
    for teaser in captures.sightings(store, capture_of(store, named.capture_id).id):
        if teaser.article_id == named.article_id and named.place in (None, teaser.place):
            return teaser
    raise HTTPException(409, "the capture does not list that teaser, or no longer at that place; look at it again")


def _on_all_devices(store: BaseStore, teaser: Sighting) -> list[Sighting]:
    """The teaser, and one with the same link from each other device's capture of that time."""
    capture, found = capture_of(store, teaser.capture_id), [teaser]
    for site in layouts_of(store, site_of(store, capture.site_id)):
        if teaser.url and site.id != capture.site_id and (near := capture_at(store, site.id, capture.captured_at)):
            found += [each for each in captures.sightings(store, near.id) if each.url == teaser.url][:1]
    return found
