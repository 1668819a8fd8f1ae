"""The words by which a page in the homepage's place gives itself away. They name it, and settle doubts."""

import re
from urllib.parse import urlsplit

from locator.text.consent import consent_words

_GATES = {
    "a consent page": r"consent|collectconsent|cookies?|cookiewall|gdpr|guce|privacy|myprivacy|zustimmung",
    "a bot check": r"captcha|challenge|sorry|blocked|perfdrive",
    "a login page": r"login|signin|sso|auth",
}
_WORDS = {
    "a bot check": (
        r"captcha|just a moment|checking (if|your)|verif\w+ (that )?you are|are you (a )?(human|robot)|not a (ro)?bot"
        r"|unusual (traffic|activity)|attention required|pardon our interruption|press (&|and) hold|security check"
        r"|access (to this page has been |is )?denied|you have been blocked"
        r"|request (was )?(blocked|rejected|unsuccessful)|challenge-platform|challenges\.cloudflare|_incapsula_"
        r"|(kein|ein) roboter|\b(un|um|een|en) rob[oô]t?\b|робот\b|验证|驗證|ロボットでは|로봇이|روبوت"
    ),
    "an error page": (
        r"(service|temporarily|currently) unavailable|maintenance|not available in your|page not found|went wrong"
        r"|server error|bad gateway|too many requests|application error|(enable|turn on) javascript|has not archived"
        r"|outage|be (right )?back|wartung|störung|mantenimiento|en obras|manutenção|manutenzione|onderhoud|\bstoring\b"
        r"|underhåll|vedlikehold|vedligehold|huoltokatko|przerwa techniczna|údržb|karbantart|bakım|συντήρησ"
        r"|техническ\w+ работ|технічн\w+ робот|メンテナンス|维护|維護|점검|صيانة|bảo trì|pemeliharaan"
    ),
}
_OVER_NEWS = re.compile(
    r"news|latest|stories|headlines|nachrichten|aktuell|not[ií]cias|notizie|actualit|à la une|nieuws|nyhe[dt]er|uutis"
    r"|wiadomości|aktualności|zprávy|hírek|haberler|новости|новини|ニュース|新闻|新聞|뉴스|أخبار|berita|tin tức",
    re.IGNORECASE,
)


def named_by(text: str) -> str | None:
    """The kind of page that speaks so.

    >>> named_by("Wegen Wartungsarbeiten geschlossen"), named_by("News from the valley")
    ('an error page', None)
    """
    named = [kind for kind, pattern in _WORDS.items() if re.search(pattern, text, re.IGNORECASE)]
    if consent_words(text) and "a bot check" not in named:
        return "a consent page"
    return next(iter(named), None)


def announces_news(heading: str) -> bool:
    """Whether a heading is one such as "Latest news"."""
    return bool(_OVER_NEWS.search(heading))


def gate_between(asked: str, landed: str) -> str | None:
    """The kind of page to which a redirect has led, by the new words of its address.

    >>> gate_between("https://post.example/", "https://post.example/sign-in")
    'a login page'
    """
    new_words = _words(landed) - _words(asked)
    gates = (gate for gate, pattern in _GATES.items() if any(re.fullmatch(pattern, word) for word in new_words))
    return next(gates, None)


def _words(url: str) -> set[str]:
    parts = urlsplit(url.lower())
    address = f"{parts.hostname}{parts.path}"
    return {*re.split(r"[^a-z]+", address), *re.split(r"[^a-z]+", address.replace("-", ""))}
