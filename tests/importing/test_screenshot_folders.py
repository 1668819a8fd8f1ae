"""Which files of a folder are imported, and under which site. No image is read for that."""

import json
from pathlib import Path

import pytest

from locator import CaptureOptions
from locator.importing.inventory import Inventory

RUN = "2024-03-01T07:15:58.864583+01:00"
SINGLE_FILE = "<!-- Page saved with SingleFile  saved date: Fri Mar 01 2024 07:16:09 GMT+0100 (CET) -->"


def taken(*arguments, site=None, stored=()):
    """The site of each file that would be imported, and the complaints."""
    errors = []
    inventory = Inventory(None, CaptureOptions(), lambda _, error: errors.append(str(error)), site_url=site)
    inventory.stored_sources = lambda part: [each for each in stored if part in each[1]]
    return {Path(each.name).name: each.site_url for each in inventory.take(list(map(str, arguments)))}, errors


def save_run(folder, handle, *sections):
    urls = [f"https://post.example/{section}/2024/03/01/ferry-returns-to-the-island" for section in sections]
    (folder / f"{handle}-{RUN}.hyperlinks.json").write_text(json.dumps([{"text": "", "url": url} for url in urls]))
    (folder / f"{handle}-{RUN}.jpg").touch()
    return f"{handle}-{RUN}.jpg"


def test_editions_on_one_host_are_sites_of_their_own(tmp_path):
    sections = {"post": ["local", "sport"], "post_en": ["en"], "a_mundo": ["mundo"], "post_sunday": ["arts", "food"]}
    names = [save_run(tmp_path, handle, *own) for handle, own in sections.items()]
    sites = [f"https://post.example/{path}" for path in ("", "en/", "mundo/", "?edition=post_sunday")]
    assert taken(tmp_path) == (dict(zip(names, sites, strict=True)), [])
    assert taken(tmp_path, site=sites[1]) == ({names[1]: sites[1]}, [])
    assert taken(tmp_path / names[2], stored=[(sites[0], f"old/{names[0]}")]) == ({names[2]: sites[2]}, [])


@pytest.mark.parametrize(("note", "ending"), [(SINGLE_FILE, ".html"), ("", ".jpg")])
@pytest.mark.parametrize("one_by_one", [False, True])
def test_a_downloaded_item_gives_one_capture_for_each_run(tmp_path, note, ending, one_by_one):
    save_run(tmp_path, "post", "local", "sport")
    (tmp_path / f"post-{RUN}.html").write_text(f"<!doctype html>{note}<a href=/news/ferry>Ferry returns</a>")
    for name in f"post-{RUN}_thumb.jpg", "__ia_thumb.jpg":
        (tmp_path / name).touch()
    arguments = [*tmp_path.glob("*.html"), *tmp_path.glob("*.jpg")] if one_by_one else [tmp_path]
    assert taken(*arguments) == ({f"post-{RUN}{ending}": "https://post.example/"}, [])


def test_a_file_whose_name_says_another_site_is_not_filed_under_the_one_given(tmp_path):
    own, other = (f"screencapture-{host}-2024-03-01-08_00_12.png" for host in ("the-post-co-uk", "courier-co-uk"))
    (tmp_path / own).touch()
    (tmp_path / other).touch()
    sites, (error,) = taken(tmp_path, site="https://www.the-post.com/")
    assert list(sites) == [own] and "courier-co-uk" in error


def test_links_that_name_another_site_than_the_one_given_bring_a_warning(tmp_path, caplog):
    name = save_run(tmp_path, "post", "local", "sport")
    assert taken(tmp_path, site="https://courier.example/") == ({name: "https://courier.example/"}, [])
    assert "seem to show https://post.example/" in caplog.text
