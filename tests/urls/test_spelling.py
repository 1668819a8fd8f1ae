from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.urls import (
    article_key,
    names,
    numbering,
    on_one_site,
    original,
    picture_key,
    site_name,
    target,
    with_scheme,
)

paths = st.lists(st.text("abcäж新019-", min_size=1, max_size=9), min_size=1, max_size=4).map("/".join)


@given(
    paths,
    st.sampled_from(["http://", "https://www.", "HTTPS://WWW.", "https://archive.example/web/20270104id_/http://"]),
    st.sampled_from(["", "/", "?utm_source=mail", "/?fbclid=1&UTM_medium=2", "#top"]),
    st.booleans(),
)
def test_spelling_never_matters(path, start, end, is_encoded):
    spelt = f"{start}Post.example/{quote(path) if is_encoded else path}{end}"
    assert article_key(spelt) == article_key(f"https://post.example/{path}")


@given(paths, paths)
def test_different_paths_are_different_articles(a, b):
    assert (article_key(f"https://post.example/{a}") == article_key(f"https://post.example/{b}")) == (a == b)


@pytest.mark.parametrize(
    ("a", "b", "is_same"),
    [
        ("/ferry-returns-today?page=2", "/ferry-returns-today#video", True),
        ("/news/articles/cpxyl84jxgxo?from=app", "/news/articles/cpxyl84jxgxo", True),
        ("/read.php?id=1&cat=2", "/read.php?cat=2&id=1#top", True),
        ("/港口大桥重新开放?box=top", "/港口大桥重新开放?box=list", True),
        ("/read.php?id=1", "/read.php?id=2", False),
        ("/show_news_item.php?id=1", "/show_news_item.php?id=2", False),
        ("/#/story/1", "/#/story/2", False),
        ("/?a=1%26b%3D2", "/?a=1&b=2", False),
    ],
)
def test_the_query_is_the_id_only_where_the_path_names_no_story(a, b, is_same):
    assert (article_key(f"https://post.example{a}") == article_key(f"https://post.example{b}")) == is_same


@pytest.mark.parametrize(
    ("typed", "scheme"),
    [("post.example/a?to=http://b", "https"), ("localhost:8000", "http"), ("127.0.0.1:81/a", "http")],
)
def test_a_missing_scheme_is_added(typed, scheme):
    assert with_scheme(typed) == with_scheme(f"{scheme}://{typed}") == f"{scheme}://{typed}"


def test_only_an_archives_prefix_is_unwrapped():
    assert original("http://127.0.0.1:81/web/20270104120000/https://post.example/a?b=1") == "https://post.example/a?b=1"
    for url in ("https://post.example/web/2027/ferry-returns", "https://post.example/web/202701/ferry.html"):
        assert original(url) == url


@pytest.mark.parametrize(
    "prefix", ["/pywb/20270104120000/", "/a/b/20270104120000mp_/", "/news/mp_/", "/20270104120000id_/"]
)
def test_other_replay_servers_are_unwrapped_too(prefix):
    assert original(f"http://archive.example{prefix}https://post.example/a") == "https://post.example/a"


@given(st.text("/?&=#;%:.-aZ19é() ", max_size=40), st.sampled_from(["/", "/go?url=", "/r/https://", "/go?u=aHR0c"]))
def test_any_path_and_query_can_be_named(rest, start):
    url = f"https://post.example{start}{rest}"
    assert names(url) and picture_key(url) and numbering(url)
    assert article_key(target(url)) == article_key(url)


@pytest.mark.parametrize(
    ("a", "b", "is_one"),
    [
        ("img.gaceta.gob.mx", "gaceta.gob.mx", True),
        ("gaceta.gob.mx", "diario.gob.mx", False),
        ("post.kiev.ua", "herald.kiev.ua", False),
        ("post.github.io", "herald.github.io", False),
        ("news.web.de", "web.de", True),
        ("m.post.example", "post.example:8443", True),
        ("127.0.0.1:81", "127.0.0.1:82", False),
        ("localhost:81", "localhost:82", False),
        ("10.0.0.1", "10.1.0.1", False),
    ],
)
def test_hosts_are_one_site_under_a_registered_domain(a, b, is_one):
    assert on_one_site(f"http://{a}/", f"https://{b}/a") == is_one
    assert (site_name(a) == site_name(b)) == is_one
