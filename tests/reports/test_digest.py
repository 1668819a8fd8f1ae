import re

import sqlalchemy as sa

from locator.store import schema
from locator.store.pages.writing import record_failure
from locator.store.tracking.sites import Plan, add_sites
from tests.rival_pages import HEADLINES, OURS, POST, REST, STAR, morning, show
from tests.stored_pages import at, on_both_databases


@on_both_databases
def test_the_text_has_leads_gaps_moves_rewrites_and_failures(store):
    assert "No capture in this period" in store.digest().text()
    morning(store)
    (down,) = add_sites(store, [Plan("https://down.example/")])
    with store.writing() as connection:
        record_failure(connection, down.id, at(4), "the server answered 503")
        connection.execute(sa.update(schema.sites).filter_by(id=down.id).values(failures_in_a_row=3))
    text = store.digest(OURS).text()
    for line in (
        "Digest of news.example, 4 Jan 2027, 08:00 to 09:00 UTC",
        "- From 08:00, for 15 min: Central bank holds rates as wage growth cools",
        "- Since 08:30, 30 min so far: Storm closes ports along the western seaboard",
        "- post.example, since 08:15, 45 min so far: Western ports shut as storm halts the ferries",
        "- Add: Health minister quits over hospital contracts scandal",
        f"  {STAR}news/the-story-of-minister",
        "- 08:45: Central bank holds rates but hints at a cut",
        "- down.example, 3 failed in a row: the server answered 503",
    ):
        assert line in text.splitlines()
    assert "Missing on" not in text  # the advice has told of it
    assert {each.site.host for each in store.digest().leads} == {"news.example", "post.example", "star.example"}


def test_a_busy_day_still_takes_two_minutes(store):
    names = [f"item{letter}" for letter in "abcdefghijkl"]
    for step in range(24):
        headlines = {name: f"Meldung {name} in der Fassung Nummer {step // 2} mit zehn Wörtern" for name in names}
        show(store, OURS, step, names[step % 12 :] + names[: step % 12], headlines=headlines)
    assert len(store.changes(OURS)) > 135
    digest = store.digest()
    assert digest.moves
    assert len(digest.text().split()) < 400
    assert digest.notes[0] == "Shorter leads that are not listed: 19."


def test_the_page_needs_no_other_file_and_keeps_text_as_text(store, track, tmp_path):
    morning(store)
    show(store, POST, 5, ["minister"])
    track("digest", OURS, "-o", tmp_path / "new" / "digest.html", "--timezone", "asia/tokyo")
    page = (tmp_path / "new" / "digest.html").read_text("utf-8")
    assert {source[:15] for source in re.findall(r'src="([^"]*)', page)} == {"data:image/jpeg"}
    assert "&lt;b&gt;hospital" in page
    assert "18:15 JST" in page


def test_without_the_model_the_digest_has_all_but_the_gaps_and_says_so(store, monkeypatch, tmp_path):
    morning(store)
    monkeypatch.setenv("LOCATOR_STORY_MODEL", str(tmp_path))
    digest = store.digest(OURS)
    assert (len(digest.leads), digest.gaps) == (2, [])
    assert "Gaps against rivals are left out" in digest.text()


def test_a_gap_shows_how_the_other_outlets_word_it_also_where_they_play_it_low(store):
    show(store, OURS, 0, ["storm"])
    show(store, STAR, 0, ["minister"])
    show(store, POST, 0, [*REST, "minister"], headlines={name: HEADLINES[OURS][name] for name in REST})
    show(store, STAR, 1, ["llama"])
    show(store, OURS, 1, ["storm"])
    text = store.digest(OURS).text()
    assert "- Missing on news.example; it led on star.example: Health minister quits" in text
    assert "  post.example, no. 10: Health minister resigns" in text
