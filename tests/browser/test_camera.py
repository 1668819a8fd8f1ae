import pytest

from locator.browser.driver.connection import ProtocolError
from locator.browser.driver.devtools import DevTools
from locator.browser.survey import camera
from locator.errors import CaptureError
from tests.browser.pages import CARD, picture_top
from tests.pages import OTHERS, STORY, TITLE, page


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
    return lambda times: refusals.extend([ProtocolError("Unable to capture screenshot")] * times)


def test_a_refused_screenshot_is_taken_again(visit, refuse_screenshots):
    refuse_screenshots(2)
    assert picture_top(visit(CARD)) == 0


def test_a_screenshot_that_is_always_refused_fails_the_capture(visit, refuse_screenshots):
    refuse_screenshots(100)
    with pytest.raises(CaptureError, match="Unable to capture screenshot"):
        visit(CARD).screenshot()


def test_frames_of_a_buttons_size_are_not_looked_into(locator, site):
    button = site.add("/like", "<a href='/share'>Like</a>")
    ticker = site.add("/ticker", f"<body style='margin:0'><a href='{STORY}'>{TITLE}</a>")
    frames = f"<iframe src='{button}' width=90 height=21></iframe>" * 3 + f"<iframe src='{ticker}' height=24></iframe>"
    with locator.open(site.add("/", page(OTHERS + frames))) as homepage:
        assert [frame.url for frame in homepage.capture.frames[1:]] == [ticker]
        assert homepage.locate(STORY).articles[0].status == "found"


def test_a_story_that_only_an_unseen_frame_links_is_hidden(locator, site):
    outer = site.add("/outer", f"<iframe src='{site.add('/inner', f'<a href={STORY}>{TITLE}</a>')}'></iframe>")
    result = locator.locate(site.add("/", page(f"{OTHERS}<iframe hidden src='{outer}'></iframe>")), STORY)
    assert result.articles[0].status == "hidden"


def test_a_frame_is_clipped_by_its_holder_unless_it_is_positioned_outside(locator, site):
    frame = f"<iframe src='{site.add('/inner', 'text')}' width=400 height=300 style='border:0;{{}}'></iframe>"
    holder = "<div style='height:100px;overflow:hidden'>{}</div>"
    body = holder.format(frame.format("display:block")) + holder.format(frame.format("position:absolute"))
    with locator.open(site.add("/", page(body + OTHERS))) as homepage:
        assert [frame.clip.height for frame in homepage.capture.frames[1:]] == [100, 300]
