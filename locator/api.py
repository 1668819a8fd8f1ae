"""The Python entry point: one browser, any number of homepages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import PathLike
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit

from locator.browser.browser import Browser
from locator.errors import InputError
from locator.late_imports import load
from locator.model.options import CaptureOptions
from locator.model.results import Method, Result

if TYPE_CHECKING:
    from locator.archives.source import Source
    from locator.inputs import Location
    from locator.pipeline.homepage import Homepage
    from locator.pipeline.matching.given_screenshot import GivenScreenshot
    from locator.pipeline.opaque import Answer
    from locator.records import Wrapper


class Locator:
    """Keeps one browser open, and gives each page a clean context in it.

    The calls block, and work inside a running event loop such as a notebook's. Use it in a `with` block,
    or call `close`.
    """

    def __init__(self) -> None:
        self.browser = Browser()
        self._answers: dict[str, list[Answer]] = defaultdict(list)  # where each host's opaque links led

    def open(
        self,
        home: Location | Source,
        options: CaptureOptions | None = None,
        wrapper: Wrapper | str | PathLike[str] | None = None,
        *,
        wanted: Sequence[str] | None = None,
    ) -> Homepage:
        """Capture a homepage, to search it as often as needed. `home` is a URL, a saved page or an archive.

        A `wrapper` with a `headline` field (and perhaps `url` and `image`) teaches it the page's teasers.
        With `wanted`, the capture ends as soon as the page shows those articles, and does not wait for late parts.
        """
        if options is not None and not isinstance(options, CaptureOptions):
            raise InputError(f"options takes a CaptureOptions(...), not a {type(options).__name__}")
        if isinstance(wrapper, str | PathLike):
            from locator.records import Wrapper

            wrapper = Wrapper.load(wrapper)
        self.browser.start()
        from locator.archives import resolve

        source = resolve(home)
        with ThreadPoolExecutor(1) as pool:  # OpenCV loads while the page does
            pool.submit(load, "locator.pipeline.homepage")
            tab = self.browser.open(source, options, wanted=wanted)
            try:
                if tab.has_layout:  # else the screenshot is seldom wanted
                    tab.begin_screenshot()
                capture = tab.capture(with_html=wrapper is not None)
            except BaseException:
                tab.close()
                raise
        from locator.pipeline.homepage import Homepage

        answers = self._answers[urlsplit(capture.url).netloc] if capture.live else None
        return Homepage(capture, tab, wrapper, answers)

    def locate(
        self,
        home: Location | Source,
        articles: str | Iterable[str] | None = None,
        *,
        method: Method = "auto",
        screenshot: GivenScreenshot | None = None,
        options: CaptureOptions | None = None,
        wrapper: Wrapper | str | PathLike[str] | None = None,
    ) -> Result:
        """Capture a homepage and search it once. The arguments are those of the function `locate`."""
        if articles is not None:
            articles = [articles] if isinstance(articles, str) else list(articles)
            if wrong := [each for each in articles if not isinstance(each, str)]:  # a data frame's empty cells
                raise InputError(f"{wrong[0]!r} is not an article's URL")
        with self.open(home, options, wrapper, wanted=articles) as page:
            return page.locate(articles, method=method, screenshot=screenshot)

    def close(self) -> None:
        """End the browser, and with it every page that is still open."""
        self.browser.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def locate(
    home: Location,
    articles: str | Iterable[str] | None = None,
    *,
    method: Method = "auto",
    screenshot: GivenScreenshot | None = None,
    options: CaptureOptions | None = None,
    wrapper: Wrapper | str | PathLike[str] | None = None,
) -> Result:
    """Find articles on a homepage, in a browser of its own. For several pages, a `Locator` is quicker.

    For a screenshot of which there is no page, use `Screenshot`.

    Args:
        home: a URL, a saved page, an archive, or a folder that `locate capture` wrote.
        articles: one URL or several, whole or relative. With None, every news item that a reader sees.
        method: how the pixels are searched. Keep `auto` unless you compare methods.
        screenshot: an image file or a BGR array to search in place of our own screenshot. Boxes are in its pixels.
        options: the device, window, language, login and so on with which the page is opened.
        wrapper: teasers as taught with `learn`, or the file of them, for a page on which the rules go wrong.

    Raises:
        InputError: an argument or a file is wrong.
        CaptureError: the page did not load, or is not the homepage.
    """
    with Locator() as locator:
        return locator.locate(home, articles, method=method, screenshot=screenshot, options=options, wrapper=wrapper)
