import pytest

from locator.errors import InputError
from locator.model.geometry import Box
from locator.ocr.links.link_lists import ListedLink, read_links, resolved, site_of

FERRY = ListedLink("Ferry returns, at last", "https://post.example/ferry")


@pytest.mark.parametrize(
    "content",
    [
        '[{"text": " Ferry returns,\\n at last", "url": "https://post.example/ferry"}, {"text": "x", "url": null}]',
        '\ufeff[{"Text": "Ferry returns, at last", "href": "https://post.example/ferry", "top": null}]',
        'text,url\n"Ferry returns, at last",https://post.example/ferry\n',
        "Links of Monday\n\nURL;Headline;Rank\nhttps://post.example/ferry;Ferry returns, at last;1\n;;\n",
        "Titel\tLink\r\nFerry returns, at last\thttps://post.example/ferry\r\n",
        'https://post.example/ferry,"Ferry returns, at last"\n',
    ],
)
def test_a_list_is_read_however_it_was_saved(content, tmp_path):
    (tmp_path / "links").write_text(content)
    assert read_links(tmp_path / "links") == [FERRY]


def test_a_rectangle_is_kept(tmp_path):
    (tmp_path / "links.json").write_text('[{"text": "", "url": "/a", "left": 1, "top": 2, "right": 11, "bottom": 7}]')
    assert read_links(tmp_path / "links.json")[0].box == Box(1, 2, 10, 5)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "is empty"),
        ("a.json", '[{"text": "Ferry", "url": "/fe', "not valid JSON"),
        ("a.json", '{"links": []}', "must hold a list"),
        ("a.json", "[" * 100_000, "not valid JSON"),
        ("a.csv", "name,price\nFerry,3\n", "holds no links"),
        ("a.csv", "url,left one,right one\n/a,Ferry,Bus\n", "header 'text'"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_file_is_refused_with_its_cause(name, content, cause, tmp_path):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        read_links(tmp_path / name)


def test_only_links_that_may_lead_to_news_are_kept():
    urls = ["javascript:void(0)", "mailto:desk@post.example", "#", "http://[", "/2027/01/04/ferry", "/sport"]
    kept = resolved([ListedLink("", url) for url in urls], "https://post.example/")
    assert [(link.url, link.story_likeness) for link in kept] == [
        ("https://post.example/2027/01/04/ferry", 1),
        ("https://post.example/sport", 0),
    ]


def test_the_handle_picks_the_site_among_hosts():
    links = [
        ListedLink("", url)
        for url in ("/a", "/b", "https://x.example/1", "https://x.example/2", "https://www.post.example/c")
    ]
    assert site_of(links, "post") == "https://www.post.example/"


def test_a_link_to_the_parent_company_does_not_name_the_site():
    links = [ListedLink("", f"https://news.group.example/story-{number}") for number in range(20)]
    assert site_of([*links, ListedLink("", "https://post.example/")], "post") == "https://news.group.example/"
