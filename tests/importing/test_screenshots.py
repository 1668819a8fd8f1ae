"""From a folder of screenshots to history, changes, export, the dashboard and scoring."""

import csv
import json
import shutil

import httpx
import pytest

from locator import Store
from locator.cli import main
from locator.web.app import create_app
from locator.web.server import Server
from tests.conftest import serving
from tests.screenshots import HEADLINES, front_page, photograph, url_of, write_links

MORNING, NOON = "post-2024-03-01T07:15:58.864583-07:00", "post-2024-03-01T11:15:02.000001-07:00"
LATER = [*HEADLINES[:3], "Storm closes the coast road for a second day", *HEADLINES[4:]]


@pytest.fixture(scope="module")
def images(locator, tmp_path_factory):
    folder = tmp_path_factory.mktemp("images")
    with serving() as site:
        photograph(locator, front_page(site), folder / f"{MORNING}.fullpage.jpg")
        photograph(locator, front_page(site, LATER), folder / f"{NOON}.fullpage.jpg")
    return folder


@pytest.fixture
def folder(images, tmp_path, monkeypatch):
    monkeypatch.setenv("LOCATOR_DB", str(tmp_path / "store.db"))
    return shutil.copytree(images, tmp_path / "archive")


def answer(capsys, *arguments):
    capsys.readouterr()
    assert main(list(map(str, arguments))) == 0
    return capsys.readouterr().out


def test_a_folder_with_link_lists_becomes_a_history(folder, tmp_path, capsys):
    write_links(folder / f"{MORNING}.hyperlinks.json")
    write_links(folder / f"{NOON}.hyperlinks.json", LATER)
    shutil.copy(folder / f"{MORNING}.fullpage.jpg", folder / f"{MORNING}.jpg")
    assert "2 imported, 0 already there, 0 failed" in answer(capsys, "track", "import", folder)
    assert "0 imported, 2 already there" in answer(capsys, "track", "import", folder)
    assert "2024-03-01T14:15:58Z" in answer(capsys, "track", "history", url_of(HEADLINES[0]), "--json")
    answer(capsys, "track", "export", "-o", tmp_path / "all.csv")
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))
    assert sorted(row["url"] for row in rows) == sorted(map(url_of, HEADLINES + LATER))

    # The outlet stays one site, even where a later screenshot has no links to name it.
    (folder / f"{NOON}.fullpage.jpg").rename(folder / "post-2024-03-02T07:00:00-07:00.jpg")
    answer(capsys, "track", "import", folder / "post-2024-03-02T07:00:00-07:00.jpg")
    with Store(tmp_path / "store.db") as store:
        assert [site.url for site in store.sites()] == ["https://post.example/"]


def test_teasers_without_urls_are_followed_by_their_text(folder, tmp_path, capsys):
    answer(capsys, "track", "import", folder)
    changes = answer(capsys, "track", "changes", "post.invalid", "--since", "2024-03-01", "--json")
    assert LATER[3] in changes and not any(headline in changes for headline in HEADLINES[:3])
    with Store(tmp_path / "store.db") as store, Server(create_app(store)) as server:
        assert LATER[3] in httpx.get(f"{server.url}/sites/1", trust_env=False, timeout=60).text


def test_a_screenshot_that_names_no_site_or_time_asks_for_them(folder, capsys):
    image = str((folder / f"{NOON}.fullpage.jpg").rename(folder / "front.jpg"))
    assert main(["track", "import", image]) == 2 and "--site" in capsys.readouterr().err
    assert main(["track", "import", image, "--site", "post.example"]) == 2 and "--at" in capsys.readouterr().err
    assert "1 imported" in answer(
        capsys, "track", "import", image, "--site", "post.example", "--at", "2024-03-01T08:00"
    )


@pytest.mark.parametrize("with_links", [True, False])
def test_a_screenshot_is_labelled_and_scored(folder, tmp_path, capsys, with_links):
    if with_links:
        write_links(folder / f"{MORNING}.hyperlinks.json")
    answer(capsys, "label", folder / f"{MORNING}.fullpage.jpg", "-o", tmp_path / "truth", "--propose-only")
    labels = json.loads((tmp_path / "truth/labels.json").read_text())
    assert (labels["annotations"][0]["url"] == url_of(HEADLINES[0])) == with_links
    labels["annotations"][0]["bbox"] = [600, 560, 200, 40]
    (tmp_path / "truth/labels.json").write_text(json.dumps(labels))
    answer(capsys, "eval", tmp_path / "truth", "-o", tmp_path / "report")
    overall = json.loads((tmp_path / "report/summary.json").read_text())["overall"]
    assert {method: (each["hits"], each["labels"]) for method, each in overall.items()} == {"auto": (5, 6)}
