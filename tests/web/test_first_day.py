"""An editor's first day, from an empty store: one command, and then only her browser."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from locator.samples import COURIER
from locator.store.tracking.sites import all_sites
from locator.store_api import Store
from locator.times import now

PHONE = {"width": 390, "height": 760}


@pytest.fixture
def served(tmp_path):
    """The process of `locate serve --track`, and its address."""
    command = [
        Path(sys.executable).with_name("locate"),
        "serve",
        "--track",
        "--no-open",
        "--port",
        "0",
        "--timezone",
        "UTC",
    ]
    with subprocess.Popen([*command, "--db", tmp_path / "store.db"], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def fits(tab):
    return tab.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_from_an_empty_store_to_an_alert_on_a_phone(tab, served, site, inbox, tmp_path):
    process, dashboard = served
    webhook, received = inbox
    first, second, *others = COURIER.stories
    home = site.add("/", COURIER.render(base_url=site.url))
    site.add("/robots.txt", (200, {"Content-Type": "text/plain"}, "User-agent: *\nDisallow: /\n"))
    tab.set_viewport_size(PHONE)

    tab.goto(dashboard)
    tab.fill("[name=url]", "not an address")
    tab.click("text=Start tracking")
    expect(tab.get_by_role("alert")).to_contain_text("is not a web address")
    tab.fill("[name=url]", home)
    tab.fill("[name=name]", "The Courier")
    assert fits(tab)
    tab.click("text=Start tracking")
    expect(tab.locator("h1")).to_have_text("The capture failed")
    expect(tab.locator("main")).to_contain_text("robots.txt")
    assert fits(tab)
    tab.click("text=capture it anyway")
    expect(tab.locator(".listed li").first).to_contain_text(first.headline, timeout=120_000)
    expect(tab.locator(".bar .site")).to_have_text("The Courier")

    tab.goto(f"{dashboard}alerts")
    tab.fill("[name=target]", f"{webhook}/a-secret")
    tab.click("text=Add alert")
    tab.click("text=Send a test")
    expect(tab.locator("#toast")).to_have_text("The test was delivered")
    tab.fill("[name=words]", "sea wall")
    tab.click("text=Watch words")
    expect(tab.locator("#watches .row")).to_contain_text("sea wall")
    tab.click("#digests button")
    expect(tab.locator("#digests .row")).to_contain_text("Weekdays at 07:00")
    assert fits(tab) and "a-secret" not in tab.content()

    tab.goto(f"{dashboard}sites/1/clicks")
    export = f"time,url,clicks\n{now():%Y-%m-%d %H:%M},{site.url}{first.path},7\n"
    tab.set_input_files("[type=file]", {"name": "today.csv", "mimeType": "text/csv", "buffer": export.encode()})
    tab.click("button:text('Upload')")
    expect(tab.locator("output")).to_contain_text("7 clicks, 7 of them new")

    site.add("/", COURIER.render([second, first, *others], site.url))
    tab.click(".tabs >> text=Settings")
    tab.click("text=Capture now")
    expect(tab.locator("#toast")).to_contain_text("due now")
    tab.click(".tabs >> text=Front page")
    expect(tab.locator(".listed li").first).to_contain_text(second.headline, timeout=120_000)

    tab.click(".tabs >> text=Settings")
    tab.click("button:text('Pause')")
    expect(tab.locator("#state")).to_contain_text("Paused")
    tab.select_option("[name='schedules.desktop']", label="Another schedule…")
    tab.keyboard.type("20m")
    tab.click("#tracking button")
    expect(tab.locator("select[name='schedules.desktop']")).to_have_value("20m")
    assert fits(tab)

    browsers = psutil.Process(process.pid).children(recursive=True)
    process.send_signal(signal.SIGTERM)
    assert process.wait(60) == 0
    assert browsers and psutil.wait_procs(browsers, 10)[1] == []
    assert any(second.headline in each["message"] and dashboard in each["message"] for each in received)
    with Store(tmp_path / "store.db") as store:
        assert [(each.state, each.every, each.failures_in_a_row) for each in all_sites(store)] == [("paused", "20m", 0)]
