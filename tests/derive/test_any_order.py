"""The history is a function of the stored captures, whatever way they came."""

import random
from dataclasses import replace

import pytest

from locator.derive import recording
from locator.model.faults import Cause, Faults, Loss, Party
from locator.store.pages import captures
from locator.store.tracking import sites
from locator.store_api import Store
from tests.derive.surveyed import USUAL
from tests.stored_pages import HOME, at, on_both_databases, page

WORDS = "harbour bridge council ferry school storm market museum railway hospital garden theatre island winter".split()


def a_day(chance, steps=9):
    """Stories come, go, return, move, get new slugs and headlines, and take turns in a slot. Some have no URL."""

    def words():
        return " ".join(chance.sample(WORDS, 5))

    def story(number):
        headline, kind = words(), chance.choice(["id", "slug", "slug", "pixels"])
        return {"id": f"-{7_100_001 + number}" * (kind == "id"), "slug": headline, "headline": headline, "kind": kind}

    shown, away, in_slot, results = [story(number) for number in range(4)], [], words(), []
    for step in range(steps):
        match chance.choice(["new", "return", "slug", "headline", "both", "slot", "move"]), chance.choice(shown):
            case "new", old:
                away.append(old)
                shown[shown.index(old)] = story(10 + step)
            case "return", _ if away:
                shown.append(away.pop(0))
            case "slug", old:
                old["slug"] += " again"
            case "headline", old:
                old["headline"] += " today"
            case "both", old:
                old["slug"] = old["headline"] = words()
            case "slot", _:
                in_slot = words()
            case _:
                chance.shuffle(shown)
        headlines = {
            f"{HOME}{each['kind']}/{each['slug'].replace(' ', '-')}{each['id']}": each["headline"] for each in shown
        }
        result = page(step, [*headlines, HOME + "top-story"], headlines=headlines | {HOME + "top-story": in_slot})
        articles = tuple(replace(each, url=None) if "/pixels/" in each.url else each for each in result.articles)
        results.append(replace(result, articles=articles, partial="data" if chance.random() < 0.15 else None))
    return results


def history_of(store, site):
    """All that is derived, with each article named by its first placement."""
    names, rows = {}, store.placements(site).to_pylist()
    for row in sorted(rows, key=lambda row: (row["captured_at"], row["rank"])):
        names.setdefault(row["article_id"], len(names))

    def plain(table):
        own = (
            {**row, "article_id": names[row["article_id"]], "capture_id": 0, "site": 0, "site_id": 0} for row in table
        )
        return sorted(map(repr, own))

    changes = [(each.at, each.kind, names[each.sighting.article_id]) for each in store.changes(site, "2020-01-01")]
    verdicts = [(each.partial, each.stretch, each.article_count) for each in captures.captures_between(store, site.id)]
    return plain(rows), plain(store.spells(site).to_pylist()), changes, verdicts


def recorded(store, number, results):
    site = sites.ensure_site(store, f"{HOME}edition{number}")
    return site, {result.captured_at: recording.record(store, site.id, result) for result in results}


def ids_of(store, site):
    return {(row["captured_at"], row["rank"]): row["article_id"] for row in store.placements(site).to_pylist()}


def check_every_way(store, results, chance):
    site, capture_ids = recorded(store, 0, results)
    expected, article_ids = history_of(store, site), ids_of(store, site)
    for number, order in enumerate([results[::-1], chance.sample(results, len(results))], 1):
        assert history_of(store, recorded(store, number, order)[0]) == expected

    chosen = chance.sample(results, 3)
    for result in chosen:
        recording.delete_capture(store, capture_ids[result.captured_at])
    others = [each for each in results if each not in chosen]
    assert history_of(store, site) == history_of(store, recorded(store, 3, others)[0])
    capture_ids |= recorded(store, 0, chosen)[1]
    assert (history_of(store, site), ids_of(store, site)) == (expected, article_ids)

    moved = chance.choice(results).captured_at
    for time in (at(chance.choice([-5, 3.5, 50])), moved):
        recording.redate_capture(store, capture_ids[moved], time)
    assert (history_of(store, site), ids_of(store, site)) == (expected, article_ids)


@pytest.mark.parametrize("seed", range(4))
def test_articles_and_their_ids_depend_on_the_captures_alone(store, seed):
    chance = random.Random(seed)
    check_every_way(store, a_day(chance), chance)


@on_both_databases
def test_whole_or_partial_depends_on_the_captures_alone(store, surveyed):
    lost = Faults((Loss(f"{HOME}api/top", "data", Cause.STATUS, Party.SITE, 500),))
    more = f"{USUAL} quake potato cinema"
    results = [
        surveyed(0, more),
        surveyed(1, USUAL, faults=lost),
        surveyed(2, more, faults=lost),
        surveyed(3, "bridge tram"),
        surveyed(4, more),
    ]
    check_every_way(store, results, random.Random(0))
    assert [bool(each.partial) for each in captures.captures_between(store, 1)] == [False, True, False, True, False]


def test_an_earlier_capture_leaves_the_ids_as_they_are(tmp_path):
    old, new = f"{HOME}fire-at-the-port-7654321", f"{HOME}three-hurt-in-blaze-7654321"
    with Store(tmp_path / "store.db", create=True) as store:
        site, _ = recorded(store, 0, [page(1, ["a", new]), page(0, [old, "a"])])
        assert ids_of(store, site) == {(at(0), 1): 2, (at(0), 2): 1, (at(1), 1): 1, (at(1), 2): 2}
