"""What a page has asked the network for: what of that is worth waiting for, and what did not come."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from time import monotonic
from urllib.parse import urlsplit

from playwright.async_api import Page, Request, Response

from locator.browser.settle.failures import retry_after
from locator.model.faults import Cause, Loss, Part
from locator.urls import without_tokens

# How long one request may hold up the capture, in seconds. Other kinds (beacons, video) are never waited for.
_PATIENCE = {"script": 8, "stylesheet": 8, "xhr": 8, "fetch": 8, "document": 5, "image": 5, "font": 3, "eventsource": 1}
NO_CONTENT = 204
_SOCKET_PATIENCE = 1
_POLLING_AFTER = 2  # requests to one endpoint that bring nothing new
_TIMED_OUT_AFTER = 1  # seconds; a page that calls a request off sooner has just lost interest in it
_PARTS: dict[str, Part] = {
    "stylesheet": "style sheet",
    "script": "script",
    "xhr": "data",
    "fetch": "data",
    "document": "frame",
}


@dataclass
class _Wait:
    number: int  # in the order of asking
    host: str
    since: float
    patience: float
    is_polling: bool
    is_queued: bool = False  # earlier requests to its host have arrived since, so it was waiting its turn

    @property
    def is_overdue(self) -> bool:
        return monotonic() > self.since + self.patience


class Traffic:
    """The requests of one page and its frames. What is known of them starts anew with each main document."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._open: dict[Request, _Wait] = {}
        self._numbers = count()
        self._repeats: Counter[str] = Counter()
        self._lost: dict[Request, Loss] = {}
        self.parts: dict[str, Part] = {}  # of every URL that was asked for
        self._first_answered: dict[tuple[str, bytes | None], Request] = {}  # by `_question`
        self._socket_until = 0.0
        self._calm = asyncio.Event()
        self.last_arrival = 0.0
        self.documents = 0  # how many the main frame has received
        self.document: Response | None = None  # the latest of them
        self.failure: Request | None = None  # the main frame's latest request, if it failed
        self.assets: list[Response] = []  # what the page needs to look as it does
        self.answers: list[Response] = []  # the style sheets, scripts, data and frames that came to their end
        self._coming: dict[Request, Response] = {}  # and those that have begun
        page.on("request", self._started)
        page.on("response", self._answered)
        page.on("requestfinished", self._finished)
        page.on("requestfailed", self._failed)
        page.on("websocket", self._socket_opened)

    @property
    def busy(self) -> bool:
        """Whether a request is on its way that may still hold up the capture."""
        is_awaited = (not wait.is_polling and not wait.is_overdue for wait in self._open.values())
        return any(is_awaited) or monotonic() < self._socket_until

    @property
    def is_draining(self) -> bool:
        """Whether a queue of requests to one host is still moving."""
        return any(wait.is_queued and not wait.is_overdue for wait in self._open.values())

    @property
    def navigating(self) -> bool:
        return any(self._is_main(request) and not self._is_shown(request) for request in self._open)

    async def until_calm(self, seconds: float) -> None:
        """Sleep until the last awaited request ends, or for `seconds`."""
        self._calm.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._calm.wait(), seconds)

    def awaits(self, kind: str) -> bool:
        """Whether a request of this resource type is on its way."""
        return any(each.resource_type == kind and not wait.is_overdue for each, wait in self._open.items())

    def overdue(self, *kinds: str) -> list[str]:
        """The URLs of these resource types that we have given up on."""
        return [each.url for each, wait in self._open.items() if each.resource_type in kinds and wait.is_overdue]

    def outstanding(self) -> list[tuple[Loss, float]]:
        """What would be lost if the page were taken now, each with the time at which it was asked for."""
        return [
            (loss_of(request, Cause.NO_ANSWER), wait.since)
            for request, wait in self._open.items()
            if self._is_needed(request)
        ]

    def losses(self) -> list[Loss]:
        """The style sheets, scripts, data and frames that failed or are stuck, and that no other try has brought."""
        stuck = {each: loss_of(each, Cause.NO_ANSWER) for each, wait in self._open.items() if wait.is_overdue}
        return [loss for request, loss in (stuck | self._lost).items() if self._is_needed(request)]

    def note_progress(self) -> None:
        """The page showed something new, so its repeated requests were not mere polling."""
        self._repeats.clear()

    def _is_needed(self, request: Request) -> bool:
        if request.resource_type not in _PARTS or self._is_main(request):
            return False
        return self._first_answered.get(_question(request), request) is request

    def _is_main(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame == self._page.main_frame

    def _is_shown(self, request: Request) -> bool:
        return self.document is not None and self.document.request == request

    def _started(self, request: Request) -> None:
        kind, is_polling = request.resource_type, False
        if kind in ("xhr", "fetch"):
            endpoint = request.url.partition("?")[0]
            self._repeats[endpoint] += 1
            is_polling = self._repeats[endpoint] > _POLLING_AFTER
        if kind in _PARTS and not self._is_main(request):
            self.parts[request.url] = _PARTS[kind]
        elif kind == "image":  # it counts only where an archive knows that it has lost it
            self.parts[request.url] = "picture"
        if kind in _PATIENCE:
            host = urlsplit(request.url).netloc
            self._open[request] = _Wait(next(self._numbers), host, monotonic(), _PATIENCE[kind], is_polling)

    def _answered(self, response: Response) -> None:
        request = response.request
        if request in self._open and request.resource_type in ("script", "stylesheet"):  # slow, but not stuck
            self._open[request].patience *= 2
        if self._is_main(request):
            if response.status != NO_CONTENT and not (300 <= response.status < 400 and "location" in response.headers):
                self._begin_document(response)
        elif response.status >= 400 and request in self._open:
            wait = retry_after(response.headers.get("retry-after", ""))
            self._lost[request] = replace(loss_of(request, Cause.STATUS), status=response.status, retry_after=wait)
        elif response.ok and request.resource_type == "stylesheet" and _is_html(response):
            self._lost[request] = replace(loss_of(request, Cause.GARBLED), status=404)  # as good as not found
        elif response.ok:
            self._note_success(response)

    def _note_success(self, response: Response) -> None:
        request = response.request
        if _is_asset(response):
            self.assets.append(response)
        if request.resource_type in _PARTS:
            first = self._first_answered.setdefault(_question(request), request)
            if first is request and response.status == NO_CONTENT:
                self.answers.append(response)
            elif first is request and response.status == 200:
                self._coming[request] = response
        if request.resource_type == "fetch" and "event-stream" in response.headers.get("content-type", ""):
            self._end(request)  # it never will by itself

    def _begin_document(self, response: Response) -> None:
        self.documents += 1
        self.document, self.failure = response, None
        self._open = {each: wait for each, wait in self._open.items() if each == response.request}
        self._lost, self._first_answered = {}, {}
        self.answers, self._coming = [], {}
        self.parts.clear()
        self._repeats.clear()
        self._calm.set()

    def _finished(self, request: Request) -> None:
        """A browser has few connections to a host. The time of those that wait for one starts when it is free."""
        if request in self._coming:
            self.answers.append(self._coming.pop(request))
        ended = self._end(request)
        if not ended or ended.is_polling:
            return
        for wait in self._open.values():
            if wait.host == ended.host and wait.number > ended.number and not wait.is_polling:
                wait.since, wait.is_queued = monotonic(), True

    def _failed(self, request: Request) -> None:
        wait = self._end(request)
        is_called_off = "ERR_ABORTED" in (request.failure or "")
        if self._is_main(request):
            self.failure = self.failure if is_called_off else request
        elif wait and not is_called_off:
            cause = Cause.NO_ANSWER if "TIMED_OUT" in (request.failure or "") else Cause.NO_CONNECTION
            self._lost.setdefault(request, loss_of(request, cause))
        elif wait and request.resource_type != "document" and monotonic() > wait.since + _TIMED_OUT_AFTER:
            self._lost.setdefault(request, loss_of(request, Cause.NO_ANSWER))

    def _end(self, request: Request) -> _Wait | None:
        wait = self._open.pop(request, None)
        if wait and not wait.is_polling:
            self.last_arrival = monotonic()
            if not self.busy:
                self._calm.set()
        return wait

    def _socket_opened(self, _: object) -> None:
        self._socket_until = self._socket_until or monotonic() + _SOCKET_PATIENCE


def loss_of(request: Request, cause: Cause) -> Loss:
    """It is named by what the page asked for. A redirect may have led to /login or /error."""
    while request.redirected_from:
        request = request.redirected_from
    return Loss(request.url, _PARTS.get(request.resource_type, "data"), cause, is_post=request.method != "GET")


def _question(request: Request) -> tuple[str, bytes | None]:
    """Equal for a request and its repeats, though each may carry a new token to get past caches."""
    return without_tokens(request.url), request.post_data_buffer


def _is_html(response: Response) -> bool:
    return "text/html" in response.headers.get("content-type", "")


def _is_asset(response: Response) -> bool:
    kind = response.request.resource_type
    is_sprite = kind == "other" and "svg" in response.headers.get("content-type", "")
    return response.url.startswith("http") and (kind in ("stylesheet", "image", "font") or is_sprite)
