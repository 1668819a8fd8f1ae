import pytest
from playwright.async_api import Error

from locator.browser import camera
from locator.browser.devtools import DevTools
from locator.errors import CaptureError
from tests.browser.pages import CARD, picture_top


@pytest.fixture
def refuse_screenshots(monkeypatch):
    """Make the browser give no picture, so many times."""
    send, refusals = DevTools.send, []

    async def reluctant(self, method, **parameters):
        if method == "Page.captureScreenshot" and refusals:
            raise refusals.pop()
        return await send(self, method, **parameters)

    monkeypatch.setattr(DevTools, "send", reluctant)
    monkeypatch.setattr(camera, "_RETRY_SECONDS", (0, 0, 0))
    return lambda times: refusals.extend([Error("Protocol error: Unable to capture screenshot")] * times)


def test_a_refused_screenshot_is_taken_again(visit, refuse_screenshots):
    refuse_screenshots(2)
    assert picture_top(visit(CARD)) == 0


def test_a_screenshot_that_is_always_refused_fails_the_capture(visit, refuse_screenshots):
    refuse_screenshots(100)
    with pytest.raises(CaptureError, match="Unable to capture screenshot"):
        visit(CARD).screenshot()
