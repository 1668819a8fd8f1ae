"""The Python entry point: one browser, any number of homepages."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import TYPE_CHECKING, Self

from locator.browser.browser import Browser
from locator.inputs import Location
from locator.model.options import CaptureOptions
from locator.model.results import Method, Result

if TYPE_CHECKING:
    from locator.pipeline.homepage import Homepage
    from locator.records import Wrapper


class Locator:
    """Keeps one browser open, and gives each page a clean context in it.

    The calls block, and work inside a running event loop such as a notebook's. Use it in a `with` block,
    or call `close`.
    """

    def __init__(self) -> None:
        self._browser = Browser()

    def open(self, home: Location, options: CaptureOptions | None = None, wrapper: Wrapper | None = None) -> Homepage:
        """Capture a homepage, to search it as often as needed. `home` is a URL, a saved page or an archive.

        A `wrapper` with a `headline` field (and perhaps `url` and `image`) teaches it the page's teasers.
        """
        with ThreadPoolExecutor(1) as pool:  # OpenCV loads while the browser does
            pool.submit(import_module, "locator.pipeline.homepage")
            tab = self._browser.open(home, options)
            try:
                capture = tab.capture(with_html=wrapper is not None)
            except BaseException:
                tab.close()
                raise
        from locator.pipeline.homepage import Homepage

        return Homepage(capture, tab, wrapper)

    def locate(
        self,
        home: Location,
        articles: str | Iterable[str] | None = None,
        *,
        method: Method = "auto",
        screenshot: Location | None = None,
        options: CaptureOptions | None = None,
    ) -> Result:
        """Capture a homepage and search it once. See `Homepage.locate`."""
        with self.open(home, options) as page:
            return page.locate(articles, method=method, screenshot=screenshot)

    def close(self) -> None:
        self._browser.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def locate(
    home: Location,
    articles: str | Iterable[str] | None = None,
    *,
    method: Method = "auto",
    screenshot: Location | None = None,
    options: CaptureOptions | None = None,
) -> Result:
    """Search one homepage in a browser of its own. For several pages, a `Locator` is quicker."""
    with Locator() as locator:
        return locator.locate(home, articles, method=method, screenshot=screenshot, options=options)
