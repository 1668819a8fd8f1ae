import pytest

from tests.browser.pages import CARD, STORY


@pytest.mark.parametrize(
    ("answer", "paths"),
    [
        ((301, {"Location": "/hop"}, ""), ["/hop", STORY]),
        (f"<link rel=canonical href={STORY}><img src=/picture>", [STORY]),
        (f"<meta http-equiv=refresh content='0; URL={STORY}'>", [STORY]),
        (f"<script>location.replace('{STORY}')</script>", [STORY]),
        ((404, {}, f"<link rel=canonical href={STORY}>"), []),
        ((302, {"Location": "/"}, ""), []),
        ((302, {"Location": "/short"}, ""), []),
        ((200, {"Content-Disposition": "attachment"}, "file"), []),
    ],
)
def test_follow_gives_redirects_and_the_canonical_address(visit, site, answer, paths):
    site.add("/hop", (302, {"Location": STORY}, ""))
    site.add(STORY, (403, {}, "Members only"))
    tab = visit(CARD)
    assert tab.follow(site.add("/short", answer)) == [site.url + path for path in paths]
    assert "/picture" not in site.requests
