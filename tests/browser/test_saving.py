import base64
import gzip
import json
from pathlib import Path

import cv2
import matplotlib
import numpy as np
import pytest

from locator.browser.saving.folder import capture
from locator.cli import main
from locator.errors import InputError
from locator.model.options import CaptureOptions
from tests.browser.pages import CARD, OTHERS, STORY, STYLE, SVG, document, gap, links, mhtml

FONT = (
    200,
    {"Access-Control-Allow-Origin": "*"},
    Path(matplotlib.get_data_path(), "fonts/ttf/cmtt10.ttf").read_bytes(),
)
IN_FONT = f"<style>a {{ font-family: web, serif }}</style>{CARD}"
PAGES = {
    "web font": "<style>@font-face { font-family: web; src: url(/font) }</style>" + IN_FONT,
    "font from another site": "<link rel=stylesheet href=OTHER/font.css>" + IN_FONT,
    "font added by a script": IN_FONT
    + "<script>new FontFace('web', 'url(/font)').load().then(f => document.fonts.add(f))</script>",
    "font from bytes": IN_FONT
    + """<script>fetch('/font').then(r => r.arrayBuffer())
        .then(bytes => document.fonts.add(new FontFace('web', bytes)))</script>""",
    "srcset": f"<a href={STORY}><img srcset='/story.svg 2x' style='width: auto; height: auto'>River locks reopen to barges</a>",
    "picture sources": CARD.replace(
        '<img src="/story.svg">', "<picture><source srcset=/story.svg><img src=/none></picture>"
    ),
    "rules added by a script": CARD
    + """<script>document.styleSheets[0].insertRule('article { padding: 30px }');
        const sheet = new CSSStyleSheet(); sheet.replaceSync('body { padding: 9px }'); document.adoptedStyleSheets = [sheet]</script>""",
    "shorthand with a variable": f"<style>article {{ --gap: 40px; padding: var(--gap); padding-left: 0 }}</style>{CARD}",
    "custom element": f"""<style>x-card:not(:defined) {{ display: none }} x-card:defined {{ display: block; margin: 9px }}</style>
        <x-card></x-card><script>customElements.define('x-card',
        class extends HTMLElement {{ connectedCallback() {{ this.attachShadow({{mode: 'closed'}}).innerHTML = `{STYLE}{CARD}` }} }})</script>""",
    "scrolled carousel": f"<div id=c style='height: 200px; overflow: hidden'>{OTHERS}{CARD}</div><script>c.scrollTop = 400</script>",
    "ticker": f"<style>@keyframes go {{ to {{ margin-left: 600px }} }} article {{ animation: go 9s -3s infinite }}</style>{CARD}",
    "wall and lock": f"""<body style='position: fixed; inset: 0; overflow: hidden'>{OTHERS}{gap(900)}{CARD}
        <div style='position: fixed; inset: 0; background: #eee'>Wall</div>""",
    "frame": f"{OTHERS}{gap(900)}<iframe src=OTHER/frame width=500 height=300></iframe>",
    "canvas": CARD + "<canvas id=c></canvas><script>c.getContext('2d').fillRect(9, 9, 50, 50)</script>",
    "nesting that only a script can make": f"<p id=p style='padding: 30px'></p><script>p.innerHTML = `{CARD}`</script>",
    "link in a link": f"<a id=a href=/x style='display: block; padding: 30px'></a><script>a.innerHTML = `{CARD}`</script>",
}


@pytest.mark.parametrize("name", PAGES)
def test_the_saved_page_looks_as_the_live_one_did(browser, site, tmp_path, name):
    site.add("/story.svg", SVG)
    site.add("/font", FONT)
    site.add("/font.css", (200, {"Content-Type": "text/css"}, "@font-face { font-family: web; src: url(font) }"))
    site.add("/frame", document(CARD))
    url = site.add("/", document(PAGES[name].replace("OTHER", site.url.replace("127.0.0.1", "localhost"))))
    moved, count = capture(browser, url, tmp_path, CaptureOptions())
    assert moved == 0 < count
    assert ("/font" in site.requests) == ("font" in name)
    site.requests.clear()
    with browser.open(tmp_path) as tab:
        assert np.array_equal(tab.screenshot(), cv2.imread(str(tmp_path / "screenshot.png")))
    assert site.requests == []


def test_the_folder_keeps_settings_time_and_hidden_links_but_no_secret(browser, site, tmp_path, capsys):
    def members_only(request):
        if request.headers["Authorization"] == "Basic " + base64.b64encode(b"me:hunter2").decode():
            return document(f"<meta name=viewport content='width=device-width'>{OTHERS}<div hidden>{CARD}</div>")
        return 401, {"WWW-Authenticate": 'Basic realm="paper"'}, ""

    url = site.add("/", members_only)
    site.add(url, members_only)  # as a proxy is asked
    login, folder = tmp_path / "login.json", tmp_path / "saved"
    login.write_text(json.dumps({"cookies": [{"name": "session", "value": "hunter2", "url": url}]}))
    secrets = ["--proxy", site.url.replace("//", "//me:hunter2@"), "--storage-state", str(login)]
    assert main(["capture", url.replace("//", "//me:hunter2@"), "-o", str(folder), "--device", "mobile", *secrets]) == 0
    assert capsys.readouterr() == (f"{folder}\n", "")
    assert sorted(file.name for file in folder.iterdir()) == ["capture.json", "page.warc.gz", "screenshot.png"]
    assert (
        b"hunter2"
        not in gzip.decompress((folder / "page.warc.gz").read_bytes()) + (folder / "capture.json").read_bytes()
    )
    stored = json.loads((folder / "capture.json").read_text())
    with browser.open(folder) as tab:
        assert (tab.url, tab.options.device, tab.viewport) == (url, "mobile", (390, 844))
        assert tab.captured_at.strftime("%Y-%m-%dT%H:%M:%SZ") == stored["captured_at"]
        assert site.url + STORY in links(tab)


def test_mhtml_is_kept_as_it_is_and_its_settings_are_applied_again(browser, tmp_path):
    source = tmp_path / "source.mhtml"
    source.write_bytes(mhtml(f"<div id=advert>{gap(300)}</div>{CARD}"))
    assert capture(browser, str(source), tmp_path / "saved", CaptureOptions(hide=["#advert"])) == (0, 1)
    assert (tmp_path / "saved/page.mhtml").read_bytes() == source.read_bytes()


def test_an_earlier_capture_is_never_overwritten(browser, site, tmp_path):
    (tmp_path / "page.mhtml").write_text("earlier")
    with pytest.raises(InputError, match="already holds"):
        capture(browser, site.add("/", document(CARD)), tmp_path, CaptureOptions())
    assert (tmp_path / "page.mhtml").read_text() == "earlier"


def test_a_failed_capture_writes_nothing(site, tmp_path):
    assert main(["capture", site.add("/", (503, {}, "Busy")), "-o", str(tmp_path / "saved")]) == 3
    assert not (tmp_path / "saved").exists()


@pytest.mark.parametrize(("manifest", "message"), [('{"version": 99}', "later release"), ("{", "damaged")])
def test_a_folder_that_cannot_be_read_says_why(browser, tmp_path, manifest, message):
    (tmp_path / "page.mhtml").write_text("page")
    (tmp_path / "capture.json").write_text(manifest)
    with pytest.raises(InputError, match=message):
        browser.open(tmp_path)
