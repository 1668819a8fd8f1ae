"""The words by which the parts of a URL are known. Each pattern is meant to match a whole name."""

import re

_WORD = re.compile(r"[^\W_]+")


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def words_in(text: str) -> list[str]:
    """The runs of letters and digits.

    >>> words_in("/news/ferry_returns-4471902.html")
    ['news', 'ferry', 'returns', '4471902', 'html']
    """
    return _WORD.findall(text)


# Names of parameters.
TRACKING = _any_of(
    r"(utm|at|ns|pk|mtm|mc|hsa|itm|wt|ga)[_.].*|_ga|_gl|\w{1,3}clid|[gw]braid|igshid|mkt_tok|referr?er|ref_src|ref_url"
    r"|cmp|cmpid|intcmp|icid|ico|ito|ocid|ncid|xtor|smid|smtyp|mbid|wtmc|spm|guccounter|rnd|rand|nocache"
)
SESSION = _any_of(r".*sess(ion)?[_-]?(id|key|token)\w*|cfid|cftoken|oscsid|zenid|.*[cx]srf.*|_?(wp)?nonce")
SESSION_IF_RANDOM = _any_of(r"s|sid|sess|session")  # `sid=71` is a story, and `session=2027` a parliament's
ID = _any_of(
    r"(a|n|art|article|story|news|post|content|item|doc|video|wr)?[_-]?(id|idx|idxno|no|nr|num|seq)"
    r"|article|story|item|post"
)
PLACE = _any_of(r"from|src|source|origin|via|pos|position|slot|module|mod|feature|share")  # where a link stands
TARGET = _any_of(r"u|r|to|out|link|href|goto|path|(target|dest|destination|redir|redirect)?[_-]?(url|uri|to)?")
WAY_BACK = _any_of(r".*(ref|from|source|src|origin|return|back|next|continue|via|page|image|img|media).*")

# Words of a host or a path.
COUNTER = _any_of(
    r"r|l|c|go|goto|out|away|url|link|jump|rd|redir|redirect|click|clicks|clk|count|counter|hit|track|tracker|trk"
)
ACTION = _any_of(  # the link does something with the address that it carries, other than go there
    r"share\w*|intent|tweet|submit|send|e?mail|print|save|bookmark\w*|comments?|translate|search|report"
    r"|log(in|on|out)|sign(in|up|out)|o?auth\w*|sso|reg|register|subscri\w+|consent"
)
ADVERT = _any_of(
    r"ads?|adv|adverts?|advertising|ad(click|clk|serv\w*|url|id|frame|link)|aclk|pagead|banners?|banner_?id|sponsor\w*"
    r"|affiliates?|werbung|anzeige|publicidad|reklama?|doubleclick|googleadservices|taboola|outbrain|adnxs|mgid"
)
PAGE_TYPE = _any_of(  # such words name a program, as in /view_news_item, and no story
    r"view|show|read|display|get|open|full|single|print|news|item|article|story|post|content|details?|page|index|amp"
    r"|default"
)
SLOT = _any_of(  # such words name a place on the page, as in /top-story
    r"top|lead|main|splash|featured?|big|live|liveblog|blog|ticker|liveticker|latest|updates?|breaking|now|todays?|daily"
    r"|headlines?|spotlight|editors?|picks?|choice|cartoon|comic|editorial|slot|topstory|aufmacher|direct|directo|diretta"
)
CALENDAR = _any_of(  # weekdays and months
    r"(mon|tues|wednes|thurs|fri|satur|sun)day|(mon|diens|donners|frei|sams|sonn)tag|mittwoch"
    r"|(lun|mar|mercre|jeu|vendre|same|lune|marte|mercole|giove|vener)di|dimanche|sabato|domenica"
    r"|lunes|martes|miercoles|jueves|viernes|sabado|domingo|segunda|terca|quarta|quinta|sexta"
    r"|jan(uary?|vier|eiro)?|enero|gennaio|feb(ruary?|rero|braio)?|fev(rier|ereiro)|mar(ch|s|zo|co)?|maerz"
    r"|apr(ile?)?|a[vb]ril|ma(y|i|yo|io|ggio)|ju[nl](e|y|i|io|ho)?|juin|juillet|giugno|luglio|aug(ust)?|agosto|aout"
    r"|sept?|oct|nov|dec|(septi?|sett?|novi?|de[cz]|dici?)emb(er|re|ro)|(o[ck]to|octu|otto|outu)b(er|re|ro)"
)
EXTENSION = _any_of(r"\.[a-z]{2,5}$")
# Sites number each of these apart from their articles.
OTHER_SERIES = {
    "video": _any_of(r"videos?|watch|clips?"),
    "gallery": _any_of(r"galler(y|ies)|photos?|fotos?|pictures?|slideshows?"),
    "audio": _any_of(r"audio|podcasts?"),
    "list": _any_of(r"tags?|topics?|categor(y|ies)|authors?|profiles?|users?|forums?|threads?"),
}

# Names of a picture's parameters that choose a size, a crop or a format, or sign the request.
RENDITION = _any_of(
    r"[whqs]|(max|min|im)?[_-]?(width|height|w|h)|size|quality|dpr|fit|crop|rect|resize|scale|zoom|ratio|strip|ssl"
    r"|format|fm|auto|webp|smart|disable|enable|im|impolicy|itok|ve|tl"
    r"|sig\w*|auth|hmac|token|exp|expires|policy|key-pair-id|x-(amz|goog|oss)-.*"
)
