import contextlib
import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from locator.browser.browser import Browser
from locator.browser.driver import executable
from locator.browser.settle.failures import retry_after
from locator.errors import CaptureError, InputError
from locator.model.options import CaptureOptions
from tests.browser.pages import CARD, OTHERS, STORY, document, gap, links

POLICY = "<a href=/privacy>Read our privacy and cookie policy</a>"
ANSWERS = {
    "HTTP 403 Forbidden": (403, {}, document(CARD)),
    "HTTP 500": (500, {}, ""),
    "HTTP 401": (401, {"WWW-Authenticate": "Basic"}, "Log in"),
    r"bot check \(HTTP 403": (403, {"cf-mitigated": "challenge"}, "Wait"),
    "shows a bot check": "<title>Just a moment...</title><a href=/help>Help</a>",
    "a bot check in place": "<iframe src=/captcha/frame></iframe><a href=/help>Hilfe</a>",
    "shows a consent page": f"<div hidden>{CARD}</div><div style='position: fixed; inset: 0'>We use cookies. {POLICY}</div>",
    "redirected to a consent page": (302, {"Location": "/consent?continue=1"}, ""),
    "redirected to a login page": "<script>location = '/sign-in'</script>",
    "an error page": "<h1>Down for maintenance</h1><a href=/status>Status</a>",
    "empty page": "<div id=app></div>",
    "is an empty page": "",
    "/feed answered HTTP 404": "<a href=/>Home</a><script>fetch('/feed').then(Object)</script>",
    "application/json, not a web page": (200, {"Content-Type": "application/json"}, "{}"),
    "is a download": (200, {"Content-Disposition": "attachment"}, document(CARD)),
    "redirects in a loop": (302, {"Location": "/"}, ""),
    "keeps reloading": "<script>location.search = Math.random()</script>",
    "HTTP 404": "<script>location = '/gone'</script>",
    "could not be loaded": (302, {"Location": "file:///"}, ""),
}


def browser_processes(parent=None):
    return psutil.Process(parent).children(recursive=True)


def survivors(processes):
    deadline = time.monotonic() + 30
    while True:
        alive = []
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                alive += [process] if process.status() != psutil.STATUS_ZOMBIE else []
        if not alive or time.monotonic() > deadline:
            return alive
        time.sleep(0.05)


@pytest.mark.parametrize("cause", ANSWERS)
def test_a_page_that_is_not_the_homepage_fails_with_its_cause(browser, site, cause):
    for gate in ("/consent", "/sign-in"):
        site.add(gate, "<p>Bevor es weitergeht</p><a href=/info>Mehr Informationen zu unseren Partnern</a>")
    with pytest.raises(CaptureError, match=cause):
        browser.open(site.add("/", ANSWERS[cause]))


def test_news_about_bot_checks_and_cookies_is_news(visit):
    assert links(visit(f"<h1>Access denied: are you a robot? The end of cookies</h1>{CARD}"))


def test_any_page_opens_when_no_homepage_is_asked_for(browser, site):
    with browser.open(site.add("/", "<table><td>1"), homepage=False) as tab:
        assert "<td>1</td>" in tab.html()


def test_the_error_carries_status_and_wait(browser, site):
    with pytest.raises(CaptureError) as caught:
        browser.open(site.add("/", (429, {"Retry-After": "120"}, "Slow down")))
    assert (caught.value.status, caught.value.retry_after) == (429, 120)


@pytest.mark.parametrize(
    ("header", "seconds"), [("", None), ("soon", None), ("-1", None), ("Sun, 06 Nov 1994 08:49:37 GMT", 0)]
)
def test_retry_after(header, seconds):
    assert retry_after(header) == seconds


def test_a_page_past_the_height_limit_is_refused(visit):
    with pytest.raises(CaptureError, match="the limit is 100,000"):
        visit(CARD + gap(5_000_000) + "<script>onscroll = () => {}</script>")


@pytest.mark.parametrize(
    ("options", "message"), [({"hide": ["a["]}, "not a CSS selector"), ({"timezone": "Mars/Base"}, "not a time zone")]
)
def test_options_that_only_the_browser_can_check(visit, options, message):
    with pytest.raises(InputError, match=message):
        visit(CARD, **options)


def test_a_page_cannot_read_local_files(visit, tmp_path):
    secret = tmp_path / "secret.html"
    secret.write_text("<a href=/secret>secret</a>")
    tab = visit(f"{CARD}<iframe src={secret.as_uri()}></iframe><script>location = '{secret.as_uri()}'</script>")
    assert not any("secret" in tab.evaluate("document.body.innerText", frame=frame) for frame in tab.frames())
    assert tab.follow(secret.as_uri()) == []


def test_the_browser_serves_the_next_page_after_hangs_and_crashes(site):
    good = site.add("/", document(OTHERS + CARD))
    released = threading.Event()
    before = set(browser_processes())
    seen = set()

    def started():
        seen.update(now := set(browser_processes()) - before)
        return now

    def kill(word):
        for process in started():
            if word in " ".join(process.cmdline()):
                process.kill()

    with Browser() as browser:
        browser.open(good).close()
        for answer in (lambda _: released.wait() and "", "<script>while (true);</script>"):
            started()
            with pytest.raises(CaptureError, match=r"within 1 s \(see --timeout\)"):
                browser.open(site.add("/bad", answer), CaptureOptions(timeout=1))
        released.set()
        for victim in ("--type=renderer", "--no-startup-window"):
            with browser.open(good) as tab, pytest.raises(CaptureError, match="crashed"):
                threading.Timer(0.1, kill, [victim]).start()
                tab.evaluate("new Promise(() => {})")
        with browser.open(good) as tab:
            assert site.url + STORY in links(tab)
            started()
    assert not survivors(seen)
    with pytest.raises(CaptureError, match="closed"):
        tab.html()


def test_chromium_is_shared_and_then_replaced(site, monkeypatch):
    def chromiums():
        return set(psutil.Process().children()) - others

    monkeypatch.setattr("locator.browser.browser.PAGES_PER_CHROMIUM", 2)
    url, others = site.add("/", document(OTHERS + CARD)), set()
    others = chromiums()
    with Browser() as browser:
        with browser.open(url) as first:
            browser.open(url).close()
            (old,) = chromiums()
            browser.open(url).close()
            assert len(chromiums()) == 2
            assert site.url + STORY in links(first)  # retired, but open while it is in use
        assert len(chromiums()) == 1 and old not in chromiums()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_browser_outlives_the_command(site, tmp_path, number):
    hanging = threading.Event()
    site.add("/hanging", lambda _: hanging.set() or "")
    url = site.add(
        "/", "<script>r = new XMLHttpRequest; r.open('GET', '/hanging', false); r.send(); while (true);</script>"
    )
    # A test run in the background hands on that Ctrl-C is ignored.
    program = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    program += "import sys; from locator.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", program, "capture", url, "-o", str(tmp_path)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        assert hanging.wait(60)
        started = browser_processes(process.pid)
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)  # a terminal signals the whole group
        errors = process.communicate()[1]
    assert len(started) > 3
    assert not survivors(started)
    assert errors.strip() == ""


def test_a_wrong_browser_is_named(monkeypatch):
    monkeypatch.setenv("LOCATOR_BROWSER", "/no/such/browser")
    with Browser() as browser, pytest.raises(CaptureError, match="LOCATOR_BROWSER names /no/such/browser"):
        browser.open("http://127.0.0.1/")


def test_without_a_browser_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setattr("locator.browser.driver.chromium.find_executables", list)
    with Browser() as browser, pytest.raises(CaptureError) as caught:
        browser.open("http://127.0.0.1/")
    assert str(caught.value) == executable.INSTALL_HINT


def test_a_refused_sandbox_names_the_switch(monkeypatch, tmp_path):
    refusing = tmp_path / "chromium"
    refusing.write_text(
        '#!/bin/sh\ncase "$*" in *--no-sandbox*) echo other >&2;; *) echo "No usable sandbox!" >&2;; esac; exit 1'
    )
    refusing.chmod(0o755)
    monkeypatch.setenv("LOCATOR_BROWSER", str(refusing))
    monkeypatch.delenv("LOCATOR_SANDBOX", raising=False)
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with Browser() as browser, pytest.raises(CaptureError, match="LOCATOR_SANDBOX=0"):
        browser.open("http://127.0.0.1/")
