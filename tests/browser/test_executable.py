from locator.browser.browser import Browser
from locator.browser.driver.executable import find_executables
from tests.browser.pages import CARD, OTHERS, STORY, document, links

STUB = (
    "#!/bin/sh\nif ! [ -x /snap/bin/chromium ]; then echo 'requires the chromium snap to be installed' >&2; exit 1; fi"
)


def program(path, text):
    path.write_text(text)
    path.chmod(0o755)
    return str(path)


def test_a_snap_stub_comes_after_every_other_browser(tmp_path, monkeypatch):
    stub, chrome = program(tmp_path / "chromium-browser", STUB), program(tmp_path / "google-chrome", "#!/bin/sh")
    (folder := tmp_path / "chromium_headless_shell-1200/chrome-headless-shell-linux64").mkdir(parents=True)
    download = program(folder / "chrome-headless-shell", "#!/bin/sh")
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("LOCATOR_BROWSER", raising=False)
    found = find_executables()
    assert found == [chrome, download, stub]


def test_a_browser_that_does_not_start_gives_way_to_the_next(tmp_path, monkeypatch, site):
    working = find_executables()
    broken = program(tmp_path / "broken", "#!/bin/sh\nexit 1")
    monkeypatch.setattr("locator.browser.driver.chromium.find_executables", lambda: [broken, *working])
    with Browser() as browser, browser.open(site.add("/", document(OTHERS + CARD))) as tab:
        assert site.url + STORY in links(tab)
