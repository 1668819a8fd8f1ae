import json
from dataclasses import replace

import pytest

from locator.store.pages.writing import record_failure
from locator.store.tracking.sites import Plan, add_sites
from locator.store_api import Store
from tests.rival_pages import OURS, POST, STAR, morning, show
from tests.stored_pages import at, on_both_databases

CODEBOOK = "My study;\n\nTopic;Query;Notes\nWeather;storm OR flood*;\nMoney;bank NOT hints;rates\nweather;reef\n"


@pytest.fixture
def csv_file(tmp_path):
    def write(text):
        (tmp_path / "file.csv").write_text(text, encoding="utf-8-sig")
        return tmp_path / "file.csv"

    return write


def coded(store):
    urls = {row["article_id"]: row["url"] for row in store.placements().to_pylist()}
    rows = store.table("article_topics", OURS).to_pylist()
    return {(urls[row["article_id"]].rpartition("-")[2], row["topic"], row["own_code"]) for row in rows}


@on_both_databases
def test_the_figures_are_those_of_the_placements(store, csv_file):
    morning(store)
    store.set_topics(csv_file(CODEBOOK))
    rows = {(row["site"], row["topic"]): row for row in store.table("topics").to_pylist()}
    assert list(rows) == [(site, topic) for site in (OURS, POST, STAR) for topic in ("Weather", "Money")]
    shares = [row["share"] for row in store.placements(OURS).to_pylist() if row["url"].endswith(("storm", "reef"))]
    assert rows[OURS, "Weather"]["share"] == pytest.approx(sum(shares) / 5, abs=1e-4)
    assert [(row["lead_seconds"], row["lead_captures"]) for row in rows.values()] == [
        (1800, 3), (900, 2), (2700, 4), (0, 1), (0, 0), (0, 0)
    ]  # fmt: skip
    assert {(row["captures"], row["observed_seconds"], row["screens"]) for row in rows.values()} == {(5, 3600, None)}
    assert rows[STAR, "Money"]["share"] == 0


def test_days_part_at_midnight_and_tell_their_coverage(store, track, csv_file):
    for step in (62.5, 63.5, 64.5, 65.5, 66.5):  # midnight is step 64
        show(store, OURS, step, ["storm"])
    show(store, OURS, 200, ["storm"], change=lambda result: replace(result, partial="a style sheet is missing"))
    with store.writing() as connection:
        record_failure(connection, 1, at(66), "timed out")
    names = "day", "share", "lead_seconds", "observed_seconds", "captures", "left_out", "failures"

    def days(*options):
        found = json.loads(track("topics", "--codebook", csv_file("topic,query\nA,storm"), "--json", *options).out)
        return [tuple(day[name] for name in names) for day in found["days"]]

    assert days() == [
        ("2027-01-04", 1, 1350, 1350, 2, 0, 0),
        ("2027-01-05", 1, 1350, 1350, 3, 0, 1),
        ("2027-01-06", None, 0, 0, 0, 1, 0),
    ]
    assert days("--timezone", "Europe/Berlin")[0] == ("2027-01-05", 1, 2700, 2700, 5, 0, 1)


@on_both_databases
def test_her_own_codes_have_the_last_word_and_are_copied(store, track, csv_file, tmp_path):
    morning(store)
    store.set_topics(csv_file(CODEBOOK))
    (yard,) = store.history(f"{OURS}news/the-story-of-yard")
    codes = f"article_id,url,topic\n{yard.article.id}.0,,money\n{yard.article.id},,Work\n,news.example/news/the-story-of-reef?utm_source=x,None\n,{OURS}news/the-story-of-later,Work\n1,,\n"
    assert "No site has shown 1 of the URLs" in track("topics", "--codes", csv_file(codes)).err
    show(store, OURS, 5, ["later"], headlines={"later": "A storm in a teacup"})
    by_query = {("storm", "Weather", False), ("bank", "Money", False)}
    assert coded(store) == by_query | {("yard", "Money", True), ("yard", "Work", True), ("later", "Work", True)}

    store.set_topics(codes=csv_file(f"link,code\n{yard.article.url},Ships"))
    track("copy", tmp_path / "copy.db")
    with Store(tmp_path / "copy.db") as copy:
        assert coded(copy) == by_query | {("yard", "Ships", True), ("later", "Work", True)}
    track("topics", "--forget-codes")
    assert coded(store) == by_query | {("reef", "Weather", False), ("later", "Weather", False)}


@on_both_databases
def test_the_longest_queries_work(store, csv_file):
    show(store, OURS, 0, ["storm"], headlines={"storm": "A storm"})
    store.set_topics(csv_file(f"topic,query\nAll,{'a ' * 750}\nAny,{'b OR ' * 299}a"))
    assert store.table("topics")["share"].to_pylist() == [1, 1]


FAULTS = [
    ("--codebook", "Weather,storm", "needs a header row with the columns topic and query"),
    ("--codebook", "topic,query", "no rows"),
    ("--codebook", "topic,query\nA,storm\nB,(bank", "line 3: a bracket is not closed"),
    ("--codebook", "topic,query\n,storm", "line 2: a topic needs a name"),
    ("--codebook", "topic,query\nA,storm, flood", "more cells"),
    ("--codes", "article_id,topic\n1,A\n999,A", "line 3: this store has no article 999"),
    ("--codes", "url,topic\n/news/storm,A", "neither an article's id nor its whole URL"),
    ("--codes", "article_id,topic\n1,", "no article a topic"),
]


def test_a_faulty_file_is_named_and_changes_nothing(store, track, csv_file):
    show(store, OURS, 0, ["storm"])
    assert "no topics yet" in track("topics", code=2).err
    store.set_topics(csv_file(CODEBOOK))
    for option, text, cause in FAULTS:
        assert cause in track("topics", option, csv_file(text), code=2).err
    assert coded(store) == {("storm", "Weather", False)}


def test_the_table_and_the_plot_of_a_panel(store, track, csv_file, tmp_path):
    morning(store)
    add_sites(store, [Plan(OURS, name="_The $1 News$", country="DE"), Plan(POST, country="de")])
    printed = track("topics", "--codebook", csv_file(CODEBOOK), "--country", "DE", "--plot", tmp_path / "a.svg").out
    for text in (printed, (tmp_path / "a.svg").read_text(encoding="utf-8")):
        assert "_The $1 News$" in text and "Money" in text and "star.example" not in text
