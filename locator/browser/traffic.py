"""What a page has asked the network for, and what of that is worth waiting for."""

from __future__ import annotations

from collections import Counter
from time import monotonic

from playwright.async_api import Page, Request, Response

# How long one request may hold up the capture, in seconds. Other kinds (beacons, video) are never waited for.
_PATIENCE = {"script": 8, "stylesheet": 8, "xhr": 8, "fetch": 8, "document": 5, "image": 5, "font": 3, "eventsource": 1}
_SOCKET_PATIENCE = 1
_BUILDS_CONTENT = ("script", "xhr", "fetch")


class Traffic:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._pending: dict[Request, float] = {}  # each with the time at which we give up on it
        self._repeats: Counter[str] = Counter()
        self._socket_until = 0.0
        self.last_arrival = 0.0
        self.documents = 0  # how many the main frame has received
        self.document: Response | None = None  # the latest of them
        self.failure: str | None = None  # why the main frame's latest request failed
        self.lost: list[str] = []  # scripts and data that did not come
        self.assets: list[Response] = []  # what the page needs to look as it does
        page.on("request", self._started)
        page.on("response", self._answered)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._failed)
        page.on("websocket", self._socket_opened)

    @property
    def busy(self) -> bool:
        return monotonic() < max((self._socket_until, *self._pending.values()))

    @property
    def navigating(self) -> bool:
        return any(self._is_main(request) and not self._is_shown(request) for request in self._pending)

    def overdue(self, *kinds: str) -> list[str]:
        """The URLs of these kinds that we have given up on."""
        now = monotonic()
        return [each.url for each, until in self._pending.items() if each.resource_type in kinds and until < now]

    def missing(self) -> list[str]:
        """The scripts and data that failed or are stuck."""
        return self.lost + self.overdue(*_BUILDS_CONTENT)

    def note_progress(self) -> None:
        """The page showed something new, so its repeated requests were not mere polling."""
        self._repeats.clear()

    def _is_main(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame == self._page.main_frame

    def _is_shown(self, request: Request) -> bool:
        return self.document is not None and self.document.request == request

    def _started(self, request: Request) -> None:
        kind = request.resource_type
        if kind in ("xhr", "fetch"):
            endpoint = request.url.partition("?")[0]
            self._repeats[endpoint] += 1
            if self._repeats[endpoint] > 2:
                return
        if kind in _PATIENCE:
            self._pending[request] = monotonic() + _PATIENCE[kind]

    def _answered(self, response: Response) -> None:
        request = response.request
        if request in self._pending and request.resource_type in ("script", "stylesheet"):  # slow, but not stuck
            self._pending[request] += _PATIENCE[request.resource_type]
        if self._is_main(request):
            if response.status != 204 and not (300 <= response.status < 400 and "location" in response.headers):
                self.documents += 1
                self.document, self.failure, self.lost = response, None, []
                self._pending = {each: until for each, until in self._pending.items() if each == request}
        elif response.ok and _is_asset(response):
            self.assets.append(response)
        elif request.resource_type in _BUILDS_CONTENT and response.status >= 400:
            self.lost.append(request.url)

    def _ended(self, request: Request) -> None:
        if self._pending.pop(request, None):
            self.last_arrival = monotonic()

    def _failed(self, request: Request) -> None:
        self._ended(request)
        if "ERR_ABORTED" in (request.failure or ""):
            return
        if self._is_main(request):
            self.failure = request.failure
        elif request.resource_type in _BUILDS_CONTENT:
            self.lost.append(request.url)

    def _socket_opened(self, _: object) -> None:
        self._socket_until = self._socket_until or monotonic() + _SOCKET_PATIENCE


def _is_asset(response: Response) -> bool:
    kind = response.request.resource_type
    is_sprite = kind == "other" and "svg" in response.headers.get("content-type", "")
    return response.url.startswith("http") and (kind in ("stylesheet", "image", "font") or is_sprite)
