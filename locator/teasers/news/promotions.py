"""The signs of a promotion: a link that is set like news, but leads to a service, an offer or an advertiser.

Its look tells little. So these signs ask what it says, what its neighbours say, and whether it leads where the page's
headlines do. A trait of its address counts against it only as far as those lack it.
"""

from collections.abc import Iterable, Sequence
from statistics import fmean, mode

from locator.teasers import vocabulary
from locator.teasers.candidate import Candidate
from locator.teasers.headlines.text_kinds import FULL_WORDS, count_words
from locator.teasers.news.addresses import Destination, destination
from locator.teasers.news.signs import Signs, ramp

INWARD_SHARES = (0.4, 0.8)  # of a page's headlines; where fewer stay on the site, it is a page of links to others
TELLING_SHARES = (0.1, 0.3)  # of a page's headlines; where so many addresses tell of news, a bare code is suspect
NUMBERED_SHARES = (0.5, 0.8)  # of a page's headlines; where so many have a date or an id, its articles have one
FEW_TO_ENOUGH = (2, 8)  # headlines, to tell that
USUAL_SHARES = (0.3, 0.6)  # of a page's headlines; a trait that so many have is nothing special
FEW_NEIGHBOURS = 3  # a share of fewer is mostly chance
BANNER_AREA = 970 * 250  # the largest of the usual ad slots
SHORTEST_NAME = 3  # letters; a site's name with fewer is too often a word


def promotion_signs(
    candidates: Sequence[Candidate], lists: Iterable[list[Candidate]], site: str
) -> dict[Candidate, Signs]:
    """The signs of each of a page's candidates. `lists` are from `peers.lists_of`, and `site` is the outlet's own."""
    page = _Page(candidates, site)
    signs = {each: _of_words(each, site) | page.signs_of(each) for each in candidates}
    for members in lists:
        promotes = {each: signs[each]["worded as an offer"] or signs[each]["names the outlet"] for each in members}
        total, neighbours = sum(promotes.values()), max(FEW_NEIGHBOURS, len(members) - 1)
        for each in members:
            signs[each]["links of its list are promotions"] = (total - promotes[each]) / neighbours
    return signs


def _of_words(candidate: Candidate, site: str) -> Signs:
    text = candidate.text.lower()
    names_site = len(site) >= SHORTEST_NAME and site in text.replace(" ", "")
    return {
        "worded as an offer": bool(vocabulary.OFFER.search(text)),
        "names the outlet": names_site and destination(candidate.url).story_likeness < 1,
    }


class _Page:
    """Where a page's headlines lead."""

    def __init__(self, candidates: Sequence[Candidate], site: str) -> None:
        self._site = site
        headlines = [each for each in candidates if count_words(each.text) >= FULL_WORDS] or candidates
        usual = [destination(each.url) for each in headlines]
        self._host = mode(found.host for found in usual)
        # Each of these is from 0 to 1, and says how firmly the page's news has a trait.
        self._stays_on_site = fmean(found.site == site for found in usual)
        self._never_forwards = _rarity(found.forwards for found in usual)
        self._shows_targets = _rarity(found.is_blind_counter for found in usual)
        self._shuns_bare_codes = ramp(fmean(found.tells_of_news for found in usual), *TELLING_SHARES)
        self._numbers_articles = ramp(fmean(map(_has_number, usual)), *NUMBERED_SHARES) * ramp(
            len(usual), *FEW_TO_ENOUGH
        )
        self._shuns_campaigns = _rarity(found.has_campaign for found in usual)
        self._story_likeness = sorted(found.story_likeness for found in usual)[len(usual) * 3 // 4]

    def signs_of(self, candidate: Candidate) -> Signs:
        found = destination(candidate.url)
        leads_out = (found.site != self._site) * self._stays_on_site
        strays = ramp(leads_out, *INWARD_SHARES)
        is_unvouched = "nofollow" in candidate.link.element.hint_words and candidate.picture is not None
        unnumbered = (not _has_number(found)) * self._numbers_articles
        advertised = found.has_campaign * self._shuns_campaigns
        is_coded = found.is_bare_code and not candidate.anchor.heading
        clip = candidate.survey.frame.clip
        in_small_frame = bool(candidate.survey.number and clip and clip.area <= BANNER_AREA)
        return {
            "address is plainer than the headlines'": max(0.0, self._story_likeness - found.story_likeness),
            "unnumbered, as few headlines are": unnumbered,
            "unnumbered, and a listing's": unnumbered * found.is_listing,
            "names a campaign, as few headlines do": advertised,
            "unnumbered, and names a campaign": unnumbered * advertised,
            "names a campaign, on a side host": advertised * (found.site == self._site and found.host != self._host),
            "leads out of a small frame": found.site != self._site and in_small_frame,
            "leads out, as few headlines do": leads_out,
            "leads out to no story, as few headlines do": strays * (not found.tells_of_news),
            "picture leads out unvouched, as few headlines do": strays * is_unvouched,
            "forwards, as few headlines do": found.forwards * self._never_forwards,
            "hides its target, as few headlines do": found.is_blind_counter * self._shows_targets,
            "address is a bare code, and others tell of news": is_coded * self._shuns_bare_codes,
        }


def _rarity(have_trait: Iterable[bool]) -> float:
    return 1 - ramp(fmean(have_trait), *USUAL_SHARES)


def _has_number(found: Destination) -> bool:
    is_numbered_by_query = found.has_id_in_query and not found.names_story and not found.has_campaign
    return found.is_dated or (found.has_id and not found.is_index) or is_numbered_by_query
