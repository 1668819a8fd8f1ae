"""What a request is for, as far as the words of its address tell."""

import re
from urllib.parse import urlsplit

from locator.urls import is_advert, original

# These serve statistics or adverts, wherever they stand.
_STATISTICS = re.compile(r"\w*(analytics|beacon|telemetry|tracking|tracker|metrics|pixel|consent|fonts?)\w*|prebid|cmp")
# These bring no news either, unless the address also says that it does.
_ASIDE = re.compile(
    r"track|collect|stats?|logs?|logger|ping|rum|hits?|count(er)?s?|pageviews?|impressions?|vitals|errors?"
    r"|sentry|gtm|gtag|ga|matomo|piwik|plausible|insights|report|weather|newsletters?|cookies?|user|me|session|auth"
    r"|login|account|paywall|comments?|chat|poll|longpoll|heartbeat|socket|push|notifications?|share|social|typekit"
    r"|icons?|print|px|pxl|gif|tag|visits?|geo|geoip|stocks?|quotes|rates"
)
# What other firms add to a page.
_ADD_ON = re.compile(
    r"widgets?|embeds?|sdk|plugins?|player|recommend\w*|recs|bids?|bidder|hb|(open)?rtb|auction|\w*sync|identity"
    r"|segments?|audiences?|config|flags|experiments?|surveys?"
)
_STORIES = re.compile(r"stories|articles|teasers|headlines|news|posts|homepage|frontpage")
_PERHAPS_NEWS = re.compile(r"feed|latest|top|home|front|content")
# What a page is built with.
_CENTRAL = re.compile(r"app|main|bundle|index|chunks?|runtime|vendors?|site|styles?|graphql|ajax|query|data")
_BUNDLE = re.compile(r"(chunk.*|[/.-](?=[a-z]*\d)[0-9a-f]{8,})\.m?js$")
_EVENTS = re.compile(r"events?")


def serves_statistics(url: str) -> bool:
    """Whether an address is plainly a tracker's or an advert's."""
    return _says(_STATISTICS, url) or is_advert(original(url))


def names_aside(url: str) -> bool:
    """Whether it names something beside the news, such as the weather or the reader's login."""
    return _says(_ASIDE, url)


def names_add_on(url: str) -> bool:
    """Whether it names what another firm adds to a page, such as a widget."""
    return _says(_ADD_ON, url)


def names_events(url: str) -> bool:
    """Such an address may take reports, push updates, or give the page's data."""
    return _says(_EVENTS, url)


def names_stories(url: str) -> bool:
    """Whether it plainly names the news.

    >>> names_stories("https://cdn.example/v2/top-stories.json"), names_stories("https://cdn.example/news/js/zoom.js")
    (True, False)
    """
    return _says(_STORIES, _last_parts(url))


def may_name_news(url: str) -> bool:
    return names_stories(url) or _says(_PERHAPS_NEWS, _last_parts(url))


def names_bundle(url: str) -> bool:
    """Whether it is named as build tools name a page's scripts.

    >>> names_bundle("https://cdn.example/static/812.3f2a9c0d.js"), names_bundle("https://cdn.example/loader.js")
    (True, False)
    """
    return bool(_BUNDLE.search(urlsplit(url).path))


def has_weighty_name(url: str) -> bool:
    """Whether it is named like the news, or like what a page is built with, such as main.js."""
    return may_name_news(url) or names_bundle(url) or _says(_CENTRAL, _last_parts(url))


def _last_parts(url: str) -> str:
    """The file's name and its folder. Those above them hold all sorts of files."""
    return "/".join(urlsplit(original(url)).path.rstrip("/").split("/")[-2:])


def _says(pattern: re.Pattern[str], url: str) -> bool:
    """Whether a word of the path or of the subdomain matches."""
    parts = urlsplit(original(url))
    subdomains = (parts.hostname or "").split(".")[:-2]
    return any(map(pattern.fullmatch, [*subdomains, *re.findall(r"[a-z]+", parts.path.lower())]))
