"""What "p.m.", "오후" and "晚上" say of an hour, from Unicode's locale data."""

import unicodedata
from functools import cache

# Those in which macOS names screenshots. All of the data would take a second to load.
LANGUAGES = (
    "ar bg ca cs da de el en es fa fi fr he hi hr hu id it ja ko ms nb nl pl pt ro ru sk sl sv th tr uk vi zh zh_Hant"
).split()
NOON = 12


def hour_of_day(hour: int, before: str, after: str) -> int:
    """From 0 to 23, for an hour with these words round its clock. Raises ValueError if they leave it open.

    >>> hour_of_day(8, "at", "p.m."), hour_of_day(8, "晚上", ""), hour_of_day(12, "오전", "")
    (20, 20, 0)
    """
    if not 1 <= hour <= NOON or not _bare(before + after):
        return hour
    leading, trailing = _periods()
    words_before, words_after = before.split(), after.split()
    said = [leading.get(_bare(word)) for word in words_before[-1:]]
    said += [trailing.get(_bare("".join(words_after[:count]))) for count in (1, 2)]  # Spanish has "p. m."
    hours = next(filter(None, said), None)
    if hours is None:
        return hour
    (found,) = hours & {hour % NOON, hour % NOON + NOON}
    return found


@cache
def _periods() -> tuple[dict[str, set[int]], dict[str, set[int]]]:
    """The hours of each word that stands before a clock, and of each that stands after one."""
    from babel import Locale

    leading: dict[str, set[int]] = {}
    trailing: dict[str, set[int]] = {}
    for locale in map(Locale.parse, LANGUAGES):
        hours = {"am": set(range(NOON)), "pm": set(range(NOON, 24))}
        form = locale.datetime_skeletons["hms"].pattern
        if "B" in form:  # it names finer parts of the day
            for period, rules in locale.day_period_rules[None].items():
                hours[period] = {hour for rule in rules for hour in range(24) if _holds(rule, hour * 3600)}
        for period, word in locale.day_periods["format"]["abbreviated"].items():
            if hours.get(period):
                table = trailing if form.endswith("a") else leading
                table.setdefault(_bare(word), set()).update(hours[period])
    return leading | {word: trailing[word] for word in ("am", "pm")}, trailing


def _holds(rule: dict[str, int], second: int) -> bool:
    return rule.get("from", 0) <= second < rule.get("before", 0)


def _bare(words: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFC", words).casefold()))
