import re

import pytest
import sqlalchemy as sa
from alembic import command, config
from hypothesis import given, settings
from hypothesis.strategies import lists, sampled_from, sets

from locator.errors import InputError
from locator.store import schema
from locator.store.database import MIGRATIONS, Database
from locator.store.news.search import holds, key_of, latest_matches, parse, words_of
from locator.store_api import Store
from tests.stored_pages import on_both_databases, page

HEADLINES = {
    "a": "Łódź’s sea wall: 5% done",
    "b": "Việt Nam thắng đẹp",
    "c": "مذاکرات ایران و آمریکا",
    "d": "北京市发布暴雨预警",
    "e": "Wall Street fears tariffs at sea",
    "f": "京市与北京无关",
    "g": "น้ำท่วมกรุงเทพวันนี้",
    "h": "दिल्ली में बारिश",
    "i": "서울에서 폭우 " + "x" * 1900,
}
FINDS = {
    "LODZ": "a", "thang dep": "b", "ايران": "c", "暴雨": "d", "雨": "d", "警": "d", "北京": "df", "北京市": "d", "北京，预警": "d",
    "sea wall": "ae", '"sea wall"': "a", "“wall street” sea": "e", "tariff": "", "tariff*": "e", "all": "", "5%": "a",
    "กรุงเทพ": "g", "दिल्ली": "h", "서울": "i", "x" * 200: "i", "sea' & !wall:*": "ae",
    "lodz OR 暴雨": "ad", "lodz or 暴雨": "", "sea NOT street": "a", "sea AND wall": "ae", 'wall NOT "sea wall"': "e",
    "lodz OR wall street": "ae", "(lodz OR wall) street": "e", "北京 NOT (北京市 OR tariff*)": "f", '"OR" OR(5%)': "a",
    "NOT (sea OR 京 OR 서울 OR nam)": "cgh", "NOT sea NOT (NOT nam)": "b", "(" * 8 + "nam" + " OR y) NOT z" * 8: "b",
}  # fmt: skip


def found(store, query, site_id=1):
    return {match.headline for match in latest_matches(store, parse(query), site_id, 99)}


@on_both_databases
def test_words_are_found_in_any_script_and_spelling(store, record):
    record(page(0, HEADLINES, headlines=HEADLINES))
    for query, names in FINDS.items():
        expected = {HEADLINES[name] for name in names}
        assert found(store, query) == expected, query
        assert {each for each in HEADLINES.values() if holds(parse(query), each)} == expected, query


FAULTS = {
    "": "no word", '% "" *': "no word", "NOT ()": "no word", "a " * 200: "300 characters", "sea OR": "missing at the end",
    "OR sea": "missing beside OR", "NOT NOT sea": "missing beside NOT", "sea ()": "missing beside", "(sea": "not closed",
    "sea) wall": "not opened", "(" * 9 + "sea" + ")" * 9: "at most 8",
}  # fmt: skip


@pytest.mark.parametrize(("query", "cause"), FAULTS.items())
def test_a_faulty_query_is_refused_with_its_cause(query, cause):
    with pytest.raises(InputError, match=cause):
        parse(query)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(lists(sampled_from(["a", "b", "c", "AND", "OR", "NOT", "(", ")"]), max_size=7), sets(sampled_from("abc")))
def test_a_query_is_refused_or_means_what_python_makes_of_it(tokens, present):
    try:
        query = parse(" ".join(tokens))
    except InputError:
        return
    spelt = re.sub(r"(?<=[abc)]) (?=[abc(N])", " AND ", " ".join(tokens)).lower()
    assert holds(query, *present) == eval(spelt, {word: word in present for word in "abc"})


def test_a_pasted_headline_has_no_operators():
    assert holds(words_of("NOT GUIL :) OR", open_ended=True), "Not guilty, or so")


def test_the_index_forgets_a_site_that_is_deleted(store, record):
    record(page(0, "a", headlines={"a": "Volcano erupts"}))
    with store.writing() as connection:
        connection.execute(sa.delete(schema.sites))
        assert connection.exec_driver_sql("SELECT rowid FROM teaser_words('volcano')").all() == []


def write_old_store(db, revision, *rows):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Database, "_migrate", lambda *_: None)
        old = Database(db, create=True)
    with old.writing() as connection:
        setup = config.Config(attributes={"connection": connection})
        setup.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(setup, revision)
        for row in rows:
            connection.exec_driver_sql(f"INSERT INTO {row}")
    old.close()


@on_both_databases
def test_a_released_store_is_indexed_when_it_is_opened(db):
    write_old_store(
        db,
        "0002",
        "sites VALUES (1, 'n.example', 'n.example', 'https://n.example/', 'desktop', '{}', 'archived', 'daily', 'UTC', false, 0, 0, NULL, 0)",
        "articles VALUES (1, 1, 'https://n.example/a')",
        "teasers VALUES (1, 1, 'https://n.example/a', 'Łódź floods', NULL, 'łodz floods')",
        "captures VALUES (1, 1, 86400, NULL, 1366, 900, 900, false, 1, NULL)",
        "placements VALUES (1, 1, 1, 1, 0, 0, 90, 90, true, 50, 20, NULL, 1, 'ncc')",
    )
    with Store(db) as store:
        assert found(store, "lodz") == {"Łódź floods"}


def test_words_that_were_watched_before_there_were_operators_keep_their_meaning(db):
    key = " a or b | f x | guilty | not "
    write_old_store(db, "0011", f"""word_watches VALUES ('{key}', 'NOT "A OR B" (guilty f(x)')""")
    with Store(db) as store, store.reading() as connection:
        assert key_of(parse(connection.scalar(sa.select(schema.word_watches.c.words)))) == key
