"""What a page has asked the network for: what of that is worth waiting for, and what did not come."""

import asyncio
from base64 import b64decode
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from time import monotonic
from urllib.parse import urlsplit

from locator.browser.driver.connection import Message, ProtocolError
from locator.browser.driver.devtools import DevTools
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


@dataclass(eq=False)
class Request:
    """One request with its redirects, and its answer as far as that has come."""

    id: str
    url: str  # what the page asked for; a redirect may have led to /login or /error
    kind: str  # "document", "script", "image" and so on
    is_main: bool  # it is for the main frame's document
    sent: str | None  # its body; None for a GET
    final_url: str = ""
    host: str = ""
    since: float = field(default_factory=monotonic)
    patience: float = 0
    is_polling: bool = False
    is_queued: bool = False  # earlier requests to its host have arrived since, so it was waiting its turn
    status: int = 0
    headers: dict[str, str] = field(default_factory=dict)  # of the answer, with names in lower case
    is_finished: bool = False
    failure: str = ""  # such as net::ERR_TIMED_OUT
    loss: Loss | None = None

    @property
    def is_overdue(self) -> bool:
        return monotonic() > self.since + self.patience

    @property
    def is_ok(self) -> bool:
        return 200 <= self.status < 300 and not self.loss

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    @property
    def part(self) -> Part | None:
        """What the page loses with it. A picture counts only where an archive knows that it has lost it."""
        return None if self.is_main else _PARTS.get(self.kind)

    def lost(self, cause: Cause) -> Loss:
        return Loss(self.url, self.part or "picture", cause, is_post=self.sent is not None)


class Traffic:
    """The requests of one page, its frames and its workers. What is known starts anew with each main document."""

    def __init__(self, devtools: DevTools) -> None:
        self._devtools = devtools
        self.requests: list[Request] = []  # in the order of asking
        self._open: dict[str, Request] = {}  # by id
        self._repeats: Counter[str] = Counter()
        self._socket_until = 0.0
        self._calm = asyncio.Event()
        self.last_arrival = 0.0
        self.documents = 0  # how many the main frame has received
        self.document: Request | None = None  # the latest of them
        self.failure: Request | None = None  # the main frame's latest request, if it failed
        devtools.on("Network.requestWillBeSent", self._started)
        devtools.on("Network.responseReceived", self._answered)
        devtools.on("Network.loadingFinished", self._finished)
        devtools.on("Network.loadingFailed", self._failed)
        devtools.on("Network.webSocketCreated", self._socket_opened)

    @property
    def busy(self) -> bool:
        """Whether a request is on its way that may still hold up the capture."""
        is_awaited = (not each.is_polling and not each.is_overdue for each in self._open.values())
        return any(is_awaited) or monotonic() < self._socket_until

    @property
    def is_draining(self) -> bool:
        """Whether a queue of requests to one host is still moving."""
        return any(each.is_queued and not each.is_overdue for each in self._open.values())

    @property
    def navigating(self) -> bool:
        return any(each.is_main and each is not self.document for each in self._open.values())

    async def until_calm(self, seconds: float) -> None:
        """Sleep until the last awaited request ends, or for `seconds`."""
        self._calm.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._calm.wait(), seconds)

    def awaits(self, kind: str) -> bool:
        """Whether a request of this kind is on its way."""
        return any(each.kind == kind and not each.is_overdue for each in self._open.values())

    def overdue(self, *kinds: str) -> list[str]:
        """The URLs of these kinds that we have given up on."""
        return [each.url for each in self._open.values() if each.kind in kinds and each.is_overdue]

    def needed(self) -> list[Request]:
        """The style sheets, scripts, data and frames, but for those that another try has brought."""
        parts = {each: (without_tokens(each.url), each.sent) for each in self.requests if each.part}
        first_answered = {question: each for each, question in reversed(parts.items()) if each.is_ok}
        return [each for each, question in parts.items() if first_answered.get(question, each) is each]

    def outstanding(self) -> list[Request]:
        """What would be lost if the page were taken now."""
        return [each for each in self.needed() if each.id in self._open]

    def losses(self) -> list[Loss]:
        """What failed or is stuck."""
        lost = [each for each in self.needed() if each.loss or (each.id in self._open and each.is_overdue)]
        return [each.loss or each.lost(Cause.NO_ANSWER) for each in lost]

    async def body(self, request: Request) -> bytes | None:
        """None where the browser has not kept it: it is cut off or very large, or its frame has gone."""
        with suppress(ProtocolError):
            answer = await self._devtools.send("Network.getResponseBody", requestId=request.id)
            return b64decode(answer["body"]) if answer["base64Encoded"] else answer["body"].encode(errors="replace")
        return None

    def note_progress(self) -> None:
        """The page showed something new, so its repeated requests were not mere polling."""
        self._repeats.clear()

    def _started(self, event: Message) -> None:
        asked, kind = event["request"], event.get("type", "other").lower()
        if not (request := self._open.get(event["requestId"])):  # else this is a redirect
            if not asked["url"].startswith("http") or kind not in (*_PATIENCE, "other"):
                return
            is_main = kind == "document" and event.get("frameId") == self._devtools.main_frame
            sent = None if asked["method"] == "GET" else asked.get("postData", "")
            request = Request(event["requestId"], asked["url"], kind, is_main, sent, patience=_PATIENCE.get(kind, 0))
            self._open[request.id] = request
            self.requests.append(request)
        request.final_url, request.host = asked["url"], urlsplit(asked["url"]).netloc
        if request.part == "data":
            endpoint = request.final_url.partition("?")[0]
            self._repeats[endpoint] += 1
            request.is_polling = self._repeats[endpoint] > _POLLING_AFTER

    def _answered(self, event: Message) -> None:
        if not (request := self._open.get(event["requestId"])):
            return
        request.status = event["response"]["status"]
        request.headers = {name.lower(): value for name, value in event["response"]["headers"].items()}
        if request.kind in ("script", "stylesheet"):  # slow, but not stuck
            request.patience *= 2
        if request.is_main:
            if request.status != NO_CONTENT:
                self._begin_document(request)
        elif request.status >= 400:
            wait = retry_after(request.headers.get("retry-after", ""))
            request.loss = replace(request.lost(Cause.STATUS), status=request.status, retry_after=wait)
        elif request.is_ok and request.kind == "stylesheet" and "text/html" in request.content_type:
            request.loss = replace(request.lost(Cause.GARBLED), status=404)  # as good as not found
        elif request.kind == "fetch" and "event-stream" in request.content_type:
            self._end(request)  # it never will by itself

    def _begin_document(self, request: Request) -> None:
        self.documents += 1
        self.document, self.failure = request, None
        self.requests, self._open = [request], {request.id: request}
        self._repeats.clear()
        self._calm.set()

    def _finished(self, event: Message) -> None:
        """A browser has few connections to a host. The time of those that wait for one starts when it is free."""
        if not (request := self._open.get(event["requestId"])):
            return
        request.is_finished = True
        for later in reversed(self._open.values()):
            if later is request or request.is_polling:
                break
            if later.host == request.host and not later.is_polling:
                later.since, later.is_queued = monotonic(), True
        self._end(request)

    def _failed(self, event: Message) -> None:
        if not (request := self._open.get(event["requestId"])):
            return
        request.failure = event["errorText"] or "net::ERR_BLOCKED"
        if "ERR_ABORTED" in request.failure:  # it was called off
            if request.kind != "document" and monotonic() > request.since + _TIMED_OUT_AFTER:
                request.loss = request.loss or request.lost(Cause.NO_ANSWER)
        elif request.is_main:
            self.failure = request
        else:
            cause = Cause.NO_ANSWER if "TIMED_OUT" in request.failure else Cause.NO_CONNECTION
            request.loss = request.loss or request.lost(cause)
        self._end(request)

    def _end(self, request: Request) -> None:
        del self._open[request.id]
        if request.patience and not request.is_polling:
            self.last_arrival = monotonic()
            if not self.busy:
                self._calm.set()

    def _socket_opened(self, _: Message) -> None:
        self._socket_until = self._socket_until or monotonic() + _SOCKET_PATIENCE
