from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.errors import InputError
from locator.store.tracking.schedule import next_slot, next_try
from locator.times import last_moment, moment

ANCHOR = moment("2027-01-04T08:07")


def slots(every, start, count, zone="Europe/Berlin"):
    found = [moment(start)]
    for _ in range(count):
        found.append(next_slot(every, zone, ANCHOR, found[-1]))
    return [f"{each:%m-%d %H:%M}" for each in found[1:]]


@pytest.mark.parametrize(
    ("every", "start", "expected"),
    [
        ("daily", "2027-01-04T08:07", ["01-05 08:07", "01-06 08:07"]),
        ("15m", "2027-01-04T11:00", ["01-04 11:07", "01-04 11:22"]),
        ("2 Hours", "2027-01-04T08:07", ["01-04 10:07", "01-04 12:07"]),
        ("0 6 * * 0", "2027-01-04", ["01-10 05:00", "01-17 05:00"]),  # 0 is Sunday
        # Berlin's clocks skip 02:00-03:00 on 28 March, and repeat that hour on 31 October.
        ("daily", "2027-03-27", ["03-27 08:07", "03-28 08:07"]),
        ("0 6 * * *", "2027-03-27", ["03-27 05:00", "03-28 04:00"]),
        ("30 2 * * *", "2027-03-27T12:00", ["03-28 01:00", "03-29 00:30"]),
        ("30 2 * * *", "2027-10-30T12:00", ["10-31 00:30", "11-01 01:30"]),
        ("30 2 * * *", "2027-10-31T01:10", ["11-01 01:30"]),
        ("*/30 * * * *", "2027-10-31T00:00", ["10-31 00:30", "10-31 01:00", "10-31 01:30", "10-31 02:00"]),
    ],
)
def test_slots(every, start, expected):
    assert slots(every, start, len(expected)) == expected


@given(
    st.sampled_from(["1m", "daily", "* * * * *", "30 2 * * *", "0 */2 * * 1-5"]),
    st.sampled_from(["UTC", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago"]),
    st.datetimes(datetime(2027, 1, 1), datetime(2028, 1, 1), timezones=st.just(UTC)),
)
def test_the_next_slot_is_always_ahead(every, zone, now):
    assert now < next_slot(every, zone, ANCHOR, now) < now + timedelta(days=3)


@pytest.mark.parametrize("every", ["", "30s", "0m", "15", "often", "* * * * * *", "61 * * * *", "0 0 30 2 *", "9999w"])
def test_a_wrong_schedule_is_refused(every):
    with pytest.raises(InputError):
        next_slot(every, "UTC", ANCHOR, ANCHOR)


def waits(every, count, may_pass=True):
    times = [ANCHOR]
    for failures in range(1, count + 1):
        times.append(next_try(times[-1], next_slot(every, "UTC", ANCHOR, times[-1]), failures, may_pass=may_pass))
    return [int((later - earlier).total_seconds()) for earlier, later in pairwise(times)]


def test_retries_back_off():
    assert waits("daily", 4) == [30, 60, 120, 86400 - 210]
    assert waits("1m", 7) == [30, 60, 120, 240, 480, 900, 900]
    assert waits("daily", 2, may_pass=False) == [86400, 86400]


def test_times_as_typed():
    assert moment("2027-01-04 09:07+01:00") == ANCHOR
    assert last_moment("20270104") == moment("2027-01-04T23:59:59Z")
    with pytest.raises(InputError, match="not a time"):
        moment("01/02/2027")
