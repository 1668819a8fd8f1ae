"""What a replay could not give as it was makes the capture partial, unless the page does not depend on it."""

import pytest

from tests.archives import made
from tests.archives.made import HOME, STYLE, TUESDAY, exchange, front, response, revisit, visit, warc

CDN = "https://static.cdn.example/"
MORE = made.teasers("docks")
SHOW = ".then(r => r.text()).then(t => document.querySelector('main').insertAdjacentHTML('beforeend', t))"
PARTIAL = {
    "a second style sheet elsewhere": (f"<link rel=stylesheet href={CDN}a1.css>", [revisit(f"{CDN}a1.css", "h2 {}")]),
    "a script": ("<script src=/a1.js></script>", [revisit(f"{HOME}a1.js", "start()")]),
    "a picture": ("<a href=/a1><img src=/a1.png></a>", [revisit(f"{HOME}a1.png", "a picture")]),
    "data of another visit": (f"<script>fetch('/a1.json'){SHOW}</script>", [response(f"{HOME}a1.json", MORE)]),
    "data that was cut": (
        f"<script>fetch('/a1.json'){SHOW}</script>",
        [response(f"{HOME}a1.json", MORE[:200], TUESDAY, about={"WARC-Truncated": "time"})],
    ),
    "a call that the visit did not make": (
        f"<script>fetch('/a1', {{method: 'POST', body: 'list=top'}}){SHOW}</script>",
        exchange(f"{HOME}a1", MORE, TUESDAY, "POST", "list=sport"),
    ),
}
WHOLE = {
    "a tracker": ("<script src=https://other.example/t.js></script>", [revisit("https://other.example/t.js", "t()")]),
    "a counting pixel": ("<img src=/pixel.png>", [revisit(f"{HOME}pixel.png", "x")]),
    "what was never recorded": ("<script src=/a1.js></script><img src=/a1.png>", []),
}


@pytest.mark.parametrize("case", PARTIAL | WHOLE)
def test_a_flaw_makes_an_unseen_article_unknown(locator, opened, case):
    markup, records = (PARTIAL | WHOLE)[case]
    tuesday = response(HOME, front(extra=markup), TUESDAY), response(f"{HOME}s.css", STYLE, TUESDAY)
    source = opened(warc(*visit(), *tuesday, *records), page=f"20240305/{HOME}")
    result = locator.locate(source, f"{HOME}news/a-story-that-is-not-there")
    expected = ("unknown", True) if case in PARTIAL else ("absent", False)
    assert (result.articles[0].status, bool(result.partial)) == expected
