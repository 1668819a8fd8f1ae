import json
from dataclasses import replace

import httpx
import numpy as np
import pytest
from playwright.sync_api import expect

from locator.derive import recording
from locator.derive.corrections import auditing
from locator.reports.audit import audit_report
from locator.store.research.audits import Answer, all_questions
from locator.store.tracking.sites import ensure_site
from locator.store_api import Store
from locator.web.app import create_app
from locator.web.server import Server
from tests.derive.surveyed import TITLES, surveyed, url  # noqa: F401
from tests.stored_pages import HOME, link, on_both_databases, page

MISSED = f"{HOME}games/quiz"
BETTER = "Trams <b>win</b> the vote"


@pytest.fixture
def store(db):
    with Store(db, create=True) as store:
        yield store


def test_answers_by_keyboard_become_corrections_and_the_rates_are_those_before_them(store, surveyed, tab, track):  # noqa: F811
    result = surveyed(0, tail=f'<nav><a href="{MISSED}">Quiz</a></nav>')
    recording.record(
        store, ensure_site(store, HOME).id, replace(result, screenshot=np.zeros((result.height, 16, 3), np.uint8))
    )
    with Server(create_app(store)) as server:
        tab.goto(f"{server.url}/audit")

        def press(*keys, then):
            tab.wait_for_load_state()
            for key in keys:
                tab.keyboard.press(key)
            expect(tab).to_have_title(f"Audit{f': question {then} of 7' if then else ''} · locate")

        expect(tab.get_by_role("button", name="Draw")).to_be_focused()
        press("Enter", then=1)
        press("3", then=2)
        press("ArrowLeft", then=1)  # she thinks again, and the first correction is taken back
        press("2", then=2)
        for number in range(3, 8):
            tab.wait_for_load_state()
            if (headline := tab.locator(".story").inner_text()) == TITLES["tram"]:
                tab.keyboard.press("h")
                tab.keyboard.type(BETTER)
            keys = {TITLES["tram"]: "Enter", TITLES["choir"]: "n", TITLES["roof"]: "ArrowRight"}
            press(keys.get(headline, "y"), then=number)
        press("1", "+", "2", "Enter", then=None)
        expect(tab.locator("#methods")).to_contain_text("listed teasers that were news, 75.0% (30.1-95.4; 3/4)")

    assert sorted(each.kind for each in store.corrections()) == ["headline", "lead", "news", "not_news"]
    rows = {row["url"]: row for row in store.placements().to_pylist()}
    assert (rows[url("tram")]["lead"], rows[url("tram")]["headline"]) == (True, BETTER)
    assert MISSED in rows and url("choir") not in rows
    rates = json.loads(track("audit", "--json").out)["outlets"]["news.example"]
    counts = {"news": (3, 4), "headline": (2, 3), "lead": (0, 1), "found": (5, 8)}
    assert {name: (each["right"], each["of"]) for name, each in rates.items()} == counts
    exported = store.table("audit").group_by("measure").aggregate([("right", "sum"), ("judged", "sum")])
    assert {row["measure"]: (row["right_sum"], row["judged_sum"]) for row in exported.to_pylist()} == counts
    assert "All outlets" in track("audit", "--report").out
    assert [each.url for each in auditing.unlisted_links(store, all_questions(store)[-1])] == [MISSED]


def test_a_seed_gives_one_sample_whatever_the_order_of_import_and_the_corrections(tmp_path):
    results = [page(step, "abcde") for step in range(5)]
    unfit = [replace(page(5, "abcde"), has_layout=False), replace(page(6, "abcde"), partial="data")]

    def samples(name, results, not_news=None):
        with Store(tmp_path / name, create=True) as store:
            for result in results:
                recording.record(store, ensure_site(store, HOME).id, result)
            if not_news:
                store.correct(HOME, not_news=not_news)
            for seed, count in ((1, 2), (2, 2), (1, 4), (3, 99)):  # a seed that is drawn stays as it is
                auditing.draw(store, store.sites(), seed, count, 3)
            return [[each._replace(capture_id=0) for each in all_questions(store, seed)] for seed in (1, 2, 3)]

    first, second, everything = samples("forwards.db", results + unfit)
    assert [first, second, everything] == samples("backwards.db", results[::-1], link("a"))
    assert len(first) == 10 and [each.teasers for each in first] != [each.teasers for each in second]
    assert {each.captured_at for each in everything} == {each.captured_at for each in results}


@on_both_databases
def test_answers_outlive_their_capture_and_wrong_ones_are_refused(store):
    capture_id = recording.record(store, ensure_site(store, HOME).id, page(0, "ab"))
    auditing.draw(store, store.sites(), 1)
    lead, teaser, _, screen = all_questions(store)
    auditing.answer(store, lead, Answer("right"))
    with Server(create_app(store)) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        for question, wrong in (
            (lead, {"lead": 2}),
            (teaser, {"headline": teaser.teasers[0].headline}),
            (screen, {"missed": ["https://elsewhere.example/"]}),
        ):
            answer = client.put(f"/api/audit/1/questions/{question.id}", json={"verdict": "wrong", **wrong})
            assert answer.status_code == 400
        path, as_reader = f"/api/audit/1/questions/{teaser.id}", {"Via": "a proxy"}
        assert client.put(path, json={"verdict": "not_news"}, headers=as_reader).status_code == 403
        recording.delete_capture(store, capture_id)
        assert "no longer kept" in client.get("/audit/1/4").text
    report = audit_report(all_questions(store), store.sites())
    assert (report.answered, report.outlets["All outlets"]["lead"].percent, store.corrections()) == (1, 100, [])


@pytest.mark.parametrize(("option", "message"), [("--no-open", "needs captures"), ("--report", "no audit")])
def test_with_nothing_to_audit_it_says_so(store, track, option, message):
    recording.record(store, ensure_site(store, HOME).id, replace(page(0, "ab"), partial="data"))
    assert message in track("audit", option, code=2).err
