import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from locator.cli import main
from locator.evaluation.labelling import Workspace
from locator.samples import BROADSHEET

SAMPLE = Path(__file__).parents[2] / "groundtruth" / "broadsheet"


@pytest.fixture(scope="module")
def proposed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("label") / "paper"
    assert main(["label", str(SAMPLE / "page.html"), "-o", str(folder), "--propose-only"]) == 0
    return folder


@pytest.fixture
def folder(proposed, tmp_path):
    return Path(shutil.copytree(proposed, tmp_path / "paper"))


def contents(folder):
    return [(each.url, each.box, each.state, each.headline) for each in Workspace.open(folder).read().labels]


def overall(path, method, tmp_path, *arguments):
    assert main(["eval", str(path), "--method", method, "-o", str(tmp_path / "out"), *arguments]) == 0
    return json.loads((tmp_path / "out/summary.json").read_text())["overall"][method]


def test_a_capture_comes_with_proposals_and_the_links_to_draw_round(proposed):
    lead = BROADSHEET.stories[0]
    url, box, _, headline = contents(proposed)[0]
    assert (url, headline) == (BROADSHEET.url + lead.path, lead.headline)
    assert {state for _, _, state, _ in contents(proposed)} == {"proposed"}
    assert any(
        link["url"] == url and box.contains(link["box"]["x"], link["box"]["y"]) for link in Workspace(proposed).links()
    )


def test_a_capture_is_labelled_where_it_lies(folder):
    expected = contents(folder)
    (folder / "labels.json").unlink()
    assert main(["label", str(folder), "--propose-only"]) == 0
    assert len(contents(folder)) == len(expected)
    assert all(new[0] == old[0] and new[1].hits(old[1]) for new, old in zip(contents(folder), expected, strict=True))


def test_a_live_page_is_labelled_on_a_phone_and_scored_as_one(site, tmp_path):
    home = site.add("/", BROADSHEET.render(base_url=site.url))
    assert main(["label", home, "-o", str(tmp_path / "phone"), "--device", "mobile", "--propose-only"]) == 0
    assert Workspace(tmp_path / "phone").read().size[0] == 390
    site.requests.clear()
    assert overall(tmp_path / "phone", "dom", tmp_path)["mean_iou"] > 0.98
    assert site.requests == []


def test_element_labels_become_fixed_boxes_that_score_the_same_from_label_studio(tmp_path):
    folder = tmp_path / "fixed"
    arguments = ["-o", str(folder), "--import", str(SAMPLE / "labels.json"), "--export", str(folder / "studio.json")]
    assert main(["label", str(SAMPLE / "page.html"), *arguments]) == 0
    figures = overall(folder / "studio.json", "auto", tmp_path, "--fail-under", "90")
    assert (figures["labels"], figures["unseen"]) == (35, 4)


def test_export_and_import_keep_the_labels_and_a_copy_of_the_old_ones(folder, tmp_path):
    before, old_file, studio = contents(folder), (folder / "labels.json").read_bytes(), tmp_path / "studio.json"
    assert main(["label", str(folder), "--export", str(studio)]) == 0
    [task] = json.loads(studio.read_text())
    assert task["data"]["image"] == "/data/local-files/?d=paper/screenshot.png"
    task["annotations"] = task.pop("predictions")  # as when a user submits the task
    studio.write_text(json.dumps([task]))
    assert main(["label", str(folder), "--import", str(studio)]) == 0
    assert contents(folder) == [(url, box, "confirmed", headline) for url, box, _, headline in before]
    assert min(label.id for label in Workspace(folder).read().labels) > len(before)
    assert [backup.read_bytes() for backup in folder.glob("*.bak")] == [old_file]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("{sample}/page.html -o {folder}", "has labels already"),
        ("{sample}/page.html", "-o DIR"),
        ("{sample}", "was not made by `locate label`"),
        ("{folder} --export {folder}/labels.json", "choose another name"),
        ("{folder} --import {sample}/labels.json", "names elements"),
        ("{folder} --import {folder}/other.json", "drawn on an image of 800 x"),
    ],
)
def test_no_mistake_costs_any_labels(folder, capsys, arguments, message):
    before = (folder / "labels.json").read_text("utf-8")
    other = json.loads(before)
    other["images"][0]["width"], other["annotations"] = 800, other["annotations"][:1]
    (folder / "other.json").write_text(json.dumps(other))
    assert main(["label", *(each.format(sample=SAMPLE, folder=folder) for each in arguments.split())]) == 2
    assert message in capsys.readouterr().err
    assert (folder / "labels.json").read_text("utf-8") == before


def test_the_command_serves_on_loopback_until_it_is_interrupted(folder):
    script = (  # a test run in the background has SIGINT ignored, and its children inherit that
        "import signal, sys; from locator.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "label", str(folder), "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            [url] = [word for word in process.stderr.readline().split() if word.startswith("http://127.0.0.1:")]
            served = httpx.get(f"{url}labels", trust_env=False, timeout=60).json()["labels"]
        finally:
            process.send_signal(signal.SIGINT)
        assert f"0 confirmed, {len(served)} proposed" in process.stdout.read()
    assert process.returncode == 0
