from contextlib import suppress
from datetime import datetime

from hypothesis import given
from hypothesis import strategies as st

from locator.clicks.sources.cells import clicked_url, count_of, time_of

SPELLINGS = ["%Y%m%d%H%M", "%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M", "%d/%m/%y %I:%M %p", "%b %d, %Y %H:%M", "%H:%M %Y-%m-%d"]


@given(st.integers(0, 10**8), st.sampled_from(["", ",", ".", " ", "\u202f", "'"]))
def test_any_thousands_mark_gives_the_same_count(count, mark):
    assert count_of(f"{count:,}".replace(",", mark)) == count


@given(st.datetimes(datetime(2000, 1, 1), datetime(2060, 1, 1)), st.sampled_from(SPELLINGS))
def test_any_spelling_gives_the_same_time(moment, spelling):
    assert time_of(moment.strftime(spelling), day_first=True) == (moment.replace(second=0, microsecond=0), True)


@given(st.text() | st.text("0123456789:/-. TZ+[]"))
def test_any_text_is_read_or_refused(text):
    assert (count_of(text) or 0) >= 0
    assert (clicked_url(text, "https://news.example/") or "http").lower().startswith("http")
    with suppress(ValueError):
        assert isinstance(time_of(text, day_first=True)[0], datetime)
