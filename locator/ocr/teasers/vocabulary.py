"""Words that mark a text as something other than a headline, in the languages that we have met."""

import re

from locator.teasers.headlines.text_kinds import bare, count_words
from locator.teasers.vocabulary import CALL_TO_ACTION
from locator.text.consent import consent_words


def _any_of(words: str) -> re.Pattern[str]:
    """A pattern for these alternatives, which stand apart by commas or line breaks."""
    return re.compile("|".join(word.strip() for word in re.split(r",\s|\n", words) if word.strip()), re.IGNORECASE)


# Bylines, times, credits and counters.
DETAILS = _any_of(
    r"""^(by|von|par|por|di|door|av)\s, \d\d?:\d\d, \b20\d\d\b.*\d, \d\s?(h|hrs?|hours?|m|mins?|minutes?|days?)\b
    \bago\b, \bgetty\b, \breuters\b, \bafp\b, \(ap\b, \bphoto(graph)?s?\b, \bfoto\b, \bcomments?\b, ©, \.com\b
    \bназад\b, منذ, 分前, 時間前, 小时前, \d月\d"""
)

# What a site asks of its reader.
INVITATION = _any_of(
    r"""\bsubscri, \bsign (up|in)\b, \blog ?in\b, \bnewsletter, \bdownload, \b(learn|read|see|view) (more|all)\b
    \b(our|your)\b, \b(shop|buy|order|join|register) now\b, \bfree\b, \d\s?% off\b, [$€£]\s?\d+[.,]\d\d\b, \babonn
    \bsuscr[ií]b, \bassine\b, \babbona, \banmelden\b, \bjetzt\b, подпи[сш], اشترك, 登録, ログイン, 订阅, 登录"""
)

# What bot checks, error pages and notices speak of, beside `consent_words`. A headline seldom has two of these.
NOTICE = _any_of(
    r"""\bpersonali[sz], \b(and|with) our\b, \byou (have been|are unable|are (a )?human)\b, \byou.re not a\b
    \b(value|respect|about) your\b, \bpreferences\b, \bterms of\b, \bthis (web)?site\b, \btracking\b
    \byour (browser|device|experience|choices?|connection|request), \bblocked\b, \baccess denied\b, \bverify
    \bsecurity (service|check)\b, \bcaptcha, \b(ro)?bot\b, \bjavascript\b, \bad.?block, \bcloudflare\b, \bsorry\b
    \bpermission to access\b, \bforbidden\b, \bnot found\b, \berror \d{3}\b"""
)
_MORE_MARKS = (">", "›", "→")
MIN_WORDS = 2.5


def is_label(text: str) -> bool:
    """Whether a text reads as a label more than as a headline: it is short, points to more, or asks for something.

    >>> [is_label(text) for text in ("World news", "Subscribe to our paper", "Ferry returns today", "渡轮恢复运营")]
    [True, True, False, False]
    """
    return count_words(text) < MIN_WORDS or text.endswith(_MORE_MARKS) or bool(CALL_TO_ACTION.search(bare(text)))


def notice_words(text: str) -> int:
    """How many different things `text` says that a consent dialog or a wall would say.

    >>> notice_words("We use cookies"), notice_words("Cookie maker buys its rival")
    (2, 1)
    """
    return len({found[0].casefold() for found in NOTICE.finditer(text)} | consent_words(text))
