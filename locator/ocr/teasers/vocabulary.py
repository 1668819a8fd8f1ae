"""Words that mark a text as something other than a headline, in the languages that we have met."""

import re

from locator.teasers.headlines.text_kinds import bare, count_words, is_byline, is_stock_phrase
from locator.teasers.vocabulary import CALL_TO_ACTION, PAID_LABEL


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

# What consent dialogs, bot checks and error pages speak of. A headline may use one of these; it seldom uses two.
NOTICE = _any_of(
    r"""cookie, \bconsent, \bprivacy\b, \bpersonal (data|information)\b, \bpersonali[sz], \b(we|our \w+) uses?\b
    \b(and|with) our\b, \byou (agree|accept|have been|are unable|are (a )?human)\b, \byou.re not a\b, \baccept all\b
    \b(value|respect|about) your\b
    \bpreferences\b, \bterms of\b, \bthis (web)?site\b, \byour (browser|device|experience|choices?|connection|request)
    \bblocked\b, \baccess denied\b, \bsecurity (service|check)\b, \bverify, \bcaptcha, \b(ro)?bot\b, \bjavascript\b
    \bad.?block, \bcloudflare\b, \bsorry\b, \bpermission to access\b, \bforbidden\b, \bnot found\b, \berror \d{3}\b
    \bpartenaires\b, \bdonnées personnelles\b, \baccepter\b, \bconfidentialité, \btraceurs\b, \bnous utilisons\b
    \bdatenschutz, \beinwillig, \bzustimm, \bakzeptieren\b, \bwir (verwenden|nutzen|und unsere)\b, \btracking\b
    \bprivacidade?\b, \bacept(ar|o)\b, \baceit(ar|o)\b, \b(utilizamos|usamos)\b, \bnuestros socios\b, \baccett[aio]\b
    \butilizziamo\b, \btoestemming\b, \baccepteren\b, \b(wij|we) gebruiken\b, \bakkoord\b
    \bкуки\b, \bсоглас(ие|ен|н)|соглашае, конфиденциальност, \bмы используем\b, \bперсональных данных\b
    ملفات تعريف, الارتباط, الخصوصية, الكوكيز, کوکی, クッキー, プライバシー, 同意, 利便性, 隐私, 我们使用"""
)


_COUNTERS = re.compile(r"\W*[\d.,k]+ ?(comments?|shares?|min read|(videos?|photos?|pictures?)$)")
_MORE_MARKS = (">", "›", "→")
MIN_WORDS = 2.5


def is_furniture(text: str) -> bool:
    """Whether a text is no headline even inside a story's link: a byline, a count, a time, or the mark of an ad.

    >>> [is_furniture(text) for text in ("By Ann Lee, staff writer", "43 comments 4 shares", "By the end of May")]
    [True, True, False]
    """
    is_mark = _COUNTERS.match(text) or PAID_LABEL.fullmatch(bare(text))
    return bool(is_mark) or is_byline(text.partition(",")[0]) or is_stock_phrase(text)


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
    return len({found[0].casefold() for found in NOTICE.finditer(text)})
