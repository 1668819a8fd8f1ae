import csv
import json
from dataclasses import replace

import frictionless
import numpy as np
import pytest
from PIL import Image

from locator.derive.recording import record
from locator.reports.tables.codebook import CODEBOOK
from locator.store.pages.writing import record_failure
from locator.store.tracking.sites import Plan, add_sites
from tests.rival_pages import POST, show
from tests.stored_pages import at, on_both_databases, page

SECRETS = ["hunter2", "t0ken", "pr0xy", "Ann Lee", "login.json"]


@pytest.fixture
def study(store, tmp_path):
    """Two sites, with a secret or a path wherever a user can put one."""
    options = {"proxy": "http://ann:hunter2@pr0xy.example:3128", "storage_state": "/home/Ann Lee/login.json", "hide": ["#ad"]}  # fmt: skip
    (site,) = add_sites(store, [Plan("https://ann:hunter2@news.example/?token=t0ken", options, country="DE")])
    pixels = np.zeros((3000, 1366, 3), np.uint8)
    pixels[400:600, 20:420, 2] = 255  # the second teaser is red
    for step, headline in enumerate(['A "storm", they say', "Calm; at last", "Calm; at last"]):
        result = page(step, "ab", headlines={"a": headline}, pictures={"b": "file:///home/Ann Lee/b.jpg"})
        record(store, site.id, replace(result, screenshot=pixels, source="/home/Ann Lee/shots/one.png"))
    show(store, POST, 0, ["storm"], change=lambda result: replace(result, partial="a style sheet is missing"))
    with store.writing() as connection:
        record_failure(connection, site.id, at(3), "/home/Ann Lee/wrapper.json: No such file or directory")
    (tmp_path / "codebook.csv").write_text("topic,query\nWeather,storm OR calm")
    store.set_topics(tmp_path / "codebook.csv")


def rows(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


@on_both_databases
def test_the_standard_s_validator_passes_it_and_it_holds_no_secret(study, track, tmp_path):
    folder = tmp_path / "for the journal"
    track("export", "--package", folder, "--pictures")
    report = frictionless.validate(str(folder / "datapackage.json"))
    assert report.valid, report.flatten(["message"])
    resources = json.loads((folder / "datapackage.json").read_text(encoding="utf-8"))["resources"]
    assert {each["name"] for each in resources} == set(CODEBOOK)
    assert all(field["description"] for each in resources for field in each["schema"]["fields"])
    text = "".join(path.read_text(encoding="utf-8") for path in folder.glob("*.*"))
    assert [each for each in (*SECRETS, str(tmp_path)) if each in text] == []
    assert rows(folder / "captures.csv")[0]["source"] == "one.png"
    assert rows(folder / "sites.csv")[0] | {"uses_proxy": "True", "hide": "#ad"} == rows(folder / "sites.csv")[0]
    assert [row["topic"] for row in rows(folder / "topics.csv")] == ["Weather"] * 2

    pictures = [row["path"] for row in rows(folder / "pictures.csv")]
    assert pictures == ["pictures/1-1.jpg", "pictures/1-2.jpg", "pictures/2-1.jpg", "pictures/4-1.jpg"]
    with Image.open(folder / pictures[1]) as picture:
        assert picture.size == (400, 200) and picture.getpixel((10, 10)) == pytest.approx((255, 0, 0), abs=20)

    (folder / "failures.csv").write_bytes((folder / "failures.csv").read_bytes().replace(b"such", b"SUCH"))
    assert frictionless.validate(str(folder / "datapackage.json")).flatten(["type"]) == [["hash-count"]]


def test_it_replaces_an_earlier_package_but_no_other_file(study, track, tmp_path):
    folder = tmp_path / "package"
    track("export", "--package", folder, "--pictures")
    track("export", "--package", folder, "--site", POST)
    assert len(rows(folder / "sites.csv")) == 1 and not list(folder.glob("pictures/*"))
    (folder / "notes.txt").touch()
    assert "holds other files" in track("export", "--package", folder, code=2).err
    assert "takes no --table" in track("export", "--package", folder, "--table", "spells", code=2).err
