from datetime import UTC, datetime
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.archives.saved_pages.dates import time_in_name, time_in_page
from locator.times import moment

MORNING, EVENING = "2024-03-21T08:05:09", "2024-03-21T20:05:09"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("courier-20240321080509.html", MORNING),
        ("courier-20240321080509123-00001.html", MORNING),
        ("20240321T080509Z.html", MORNING),
        ("courier_2024-03-21_08-05-09.html", MORNING),
        ("courier-2024-03-21T01:05:09.864583-07:00.fullpage.jpg", MORNING),
        ("courier-2024-03-21T09_05_09+01_00.jpg", MORNING),
        ("Screenshot 2024-03-21 at 8.05.09\u202fAM.png", MORNING),
        ("Screenshot_20240321-080509.png", MORNING),
        ("The Courier (3_21_2024 8：05：09 AM).html", MORNING),
        ("Der Kurier (21.3.2024 08_05_09).html", MORNING),
        ("Capture d’e\u0301cran 2024-03-21 a\u0300 08.05.09.png", MORNING),
        ("Captura de pantalla 2024-03-21 a la(s) 8.05.09\u202fp.\xa0m..png", EVENING),
        ("Screenshot 2024-03-21 at 8.05.09 p.m..png", EVENING),
        ("Screenshot 2024-03-21 at 8.05.09 pm copy 2.png", EVENING),
        ("Skärmavbild 2024-03-21 kl. 20.05.09.png", EVENING),
        ("Снимок экрана 2024-03-21 в 08.05.09.png", MORNING),
        ("Näyttökuva 2024-3-21 kello 8.05.09.png", MORNING),
        ("Στιγμιότυπο οθόνης 2024-03-21, 8.05.09 μμ.png", EVENING),
        (normalize("NFD", "스크린샷 2024-03-21 오후 8.05.09.png"), EVENING),
        ("截圖 2024-03-21 晚上8.05.09.png", EVENING),
        ("截屏2024-03-21 上午8.05.09.png", MORNING),
        ("スクリーンショット 2024-03-21 午後8.05.09.png", EVENING),
        ("Ekran Resmi 2024-03-21 ÖS 8.05.09.png", EVENING),
        ("\u200fلقطة الشاشة ٢٠٢٤-٠٣-٢١ في \u200f٨.٠٥.٠٩ م.png", EVENING),
        ("צילום מסך 2024-03-21 ב-20.05.09.png", EVENING),
        ("courier 2024-03-21 12.30 de.html", "2024-03-21T12:30"),
        ("courier-2024-03-21-edition-1234.html", "2024-03-21"),
        ("1711008309.html", MORNING),
        ("courier-2024-03-21-0805.html", "2024-03-21T08:05"),
        ("courier 2024-03-21 12.30 am.html", "2024-03-21T00:30"),
        ("channel4-2024-03-21 (2).html", "2024-03-21"),
        ("courier 21 March 2024.html", "2024-03-21"),
        ("courier-Mar-21-2024.html", "2024-03-21"),
    ],
)
def test_times_as_people_and_tools_write_them_in_names(name, expected):
    assert time_in_name(name) == moment(expected)


@pytest.mark.parametrize(
    "name", ["index.html", "story-1711008309.html", "03-04-2024.html", "20241399.html", "2999-01-01.html", "12340101.html"]
)  # fmt: skip
def test_what_is_no_sure_time_is_none(name):
    assert time_in_name(name) is None


@pytest.mark.parametrize("name", ["08.05.09 2024-03-21.png", "2024-03-21 8pm.png", "2024-03-21 20時05分.png", "2024-03-21 25.61.png"])  # fmt: skip
def test_a_time_of_day_that_is_there_but_unread_is_not_taken_for_midnight(name):
    assert time_in_name(name) is None


@given(
    st.datetimes(datetime(1995, 1, 1), datetime(2025, 1, 1), timezones=st.just(UTC)),
    st.sampled_from(["%Y%m%d%H%M%S", "%Y-%m-%d_%H-%M-%S", "%d.%m.%Y %H.%M.%S", "%b %d, %Y at %I.%M.%S %p"]),
)
def test_a_time_survives_being_written_in_a_name(written, spelling):
    assert time_in_name(f"front {written:{spelling}}.html") == written.replace(microsecond=0)


@pytest.mark.parametrize(
    "note",
    [
        "<!--\n Page saved with SingleFile \n url: https://a.example/ \n saved date: Thu Mar 21 2024 03:05:09 GMT-0500 (EST)\n-->",
        '<meta name="savepage-date" content="Thu Mar 21 2024 09:05:09 GMT+0100 (CET)">',
        "<!-- Mirrored from a.example/ by HTTrack Website Copier/3.x [XR&CO'2014], Thu, 21 Mar 2024 08:05:09 GMT -->",
        "<!-- Saved from https://a.example/ at 2024-03-21T08:05:09Z using monolith v2.8.1 -->",
        '<html data-scrapbook-create="20240321080509123">',
    ],
)
def test_the_notes_of_tools_that_save_pages(note):
    assert time_in_page(f"<!doctype html>{note}<p>Published 2020-01-01") == moment(MORNING)
