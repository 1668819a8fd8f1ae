import json

import pytest
from PIL import Image

from locator.errors import InputError
from locator.evaluation.pages import find_pages

URL = "https://paper.example/news/a-long-story"


def element_page(folder):
    folder.mkdir(parents=True)
    (folder / "page.html").write_text("<h2>News</h2>")
    (folder / "labels.json").write_text(json.dumps({"articles": [{"url": URL, "placements": [{"headline": "//h2"}]}]}))


def coco_file(file, *images):
    listed = [{"id": n, "file_name": name, "width": 40, "height": 30} for n, name in enumerate(images)]
    boxes = [{"image_id": n, "bbox": [1, 1, 9, 9], "url": URL} for n in range(len(images))]
    file.write_text(json.dumps({"images": listed, "annotations": boxes}))


def capture(folder, size=(40, 30)):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "page.mhtml").touch()
    Image.new("RGB", size).save(folder / "shot.png")


def test_a_folder_without_labels_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"no labels\.json"):
        find_pages([tmp_path])


def test_pages_are_found_at_any_depth_once_and_named_apart(tmp_path):
    for name in ("monday/paper", "tuesday/paper", "other"):
        element_page(tmp_path / name)
    pages, failures = find_pages([tmp_path, tmp_path / "other"])
    assert [page.site for page in pages] == ["monday/paper", "other", "tuesday/paper"]
    assert not failures


def test_an_export_beside_a_saved_page_is_found_under_any_name(tmp_path):
    capture(tmp_path)
    coco_file(tmp_path / "instances_default.json", "C:\\work\\images\\shot.png")
    (tmp_path / "settings.json").write_text("{}")
    [page], failures = find_pages([tmp_path])
    assert (page.screenshot, failures) == (tmp_path / "shot.png", [])


def test_each_image_of_a_file_is_a_page_and_fails_alone(tmp_path):
    capture(tmp_path / "a")
    capture(tmp_path / "b", size=(80, 60))
    coco_file(tmp_path / "labels.json", "a/shot.png", "b/shot.png", "c/shot.png")
    pages, failures = find_pages([tmp_path])
    assert [(page.site, page.source) for page in pages] == [("a", tmp_path / "a/page.mhtml")]
    assert "drawn on an image of 40 x 30" in str(failures[0].error)
    assert "'c/shot.png' is not in" in str(failures[1].error)


def test_a_label_file_cannot_pull_an_image_from_elsewhere_into_the_report(tmp_path):
    capture(tmp_path)
    (tmp_path / "site").mkdir()
    coco_file(tmp_path / "site/labels.json", "../shot.png", str(tmp_path / "shot.png"))
    pages, failures = find_pages([tmp_path / "site"])
    assert (pages, len(failures)) == ([], 2)


def test_labels_without_their_saved_page_say_what_is_missing(tmp_path):
    element_page(tmp_path / "paper")
    (tmp_path / "paper/page.html").unlink()
    _, [failure] = find_pages([tmp_path])
    assert "no page.mhtml or page.html" in str(failure.error)
