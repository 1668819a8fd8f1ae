"""One page, through the DevTools protocol: its events, its address, and our scripts in it.

They run in a world of their own: the same document, but none of the page's globals and patched prototypes.
"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Callable, Coroutine
from functools import cache
from importlib.resources import files
from typing import Any

from locator.browser.driver.connection import Connection, Message, ProtocolError
from locator.errors import CaptureError

_LIBRARY = ("dom", "overlays", "scroll", "prepare", "questions", "standing", "signs", "reveal", "rows", "snapshot")


@cache
def script(name: str, folder: str = "browser/scripts") -> str:
    """The text of `NAME.js`, in a folder of this package."""
    return files("locator").joinpath(f"{folder}/{name}.js").read_text(encoding="utf-8")


def drawn_page_script(*parts: str) -> str:
    """The parts as the body of one function of `argument`, with the helpers of geometry.js in scope."""
    body = "\n".join([script("geometry"), *parts])
    return f"async argument => {{\n{body}}}"


class DevTools:
    def __init__(self, connection: Connection, session: str, main_frame: str) -> None:
        self._connection, self._session, self.main_frame = connection, session, main_frame
        self.url = ""  # of the document that is shown
        self.loaded = asyncio.Event()  # that document's load event
        self.inner_worlds: dict[int, str] = {}  # the inner frames' own, each with its origin
        self._shown = asyncio.Event()
        self._worlds: dict[str, asyncio.Task[int]] = {}  # ours, by frame
        self._handlers: dict[str, list[Callable[[Message], object]]] = defaultdict(list)
        self._tasks: set[asyncio.Task[Any]] = set()
        connection.listeners[session] = self._dispatch
        self.on("Page.frameNavigated", self._navigated)
        self.on("Page.navigatedWithinDocument", self._moved)
        self.on("Page.loadEventFired", lambda _: self.loaded.set())
        self.on("Page.javascriptDialogOpening", self._dismiss)

    @classmethod
    async def open(cls, connection: Connection, context: str) -> DevTools:
        """A new, blank page in a browser context."""
        page = (await connection.send("Target.createTarget", url="about:blank", browserContextId=context))["targetId"]
        attached = await connection.send("Target.attachToTarget", targetId=page, flatten=True)
        devtools = cls(connection, attached["sessionId"], page)
        await devtools.send("Page.enable")
        return devtools

    async def send(self, method: str, /, **parameters: Any) -> Message:
        return await self._connection.send(method, self._session, **parameters)

    def on(self, event: str, handler: Callable[[Message], object]) -> None:
        self._handlers[event].append(handler)

    def start(self, work: Coroutine[Any, Any, Any]) -> None:
        """For an event's handler. The work may fail, since the page may be gone by then."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def follow_scripts(self) -> None:
        """From now on, report the requests of the page and its workers, and keep `inner_worlds`."""
        self.on("Target.attachedToTarget", lambda event: self.start(self._follow_worker(event["sessionId"])))
        self.on("Runtime.executionContextCreated", self._world_made)
        self.on("Runtime.executionContextDestroyed", lambda gone: self.inner_worlds.pop(gone["executionContextId"], ""))
        self.on("Runtime.executionContextsCleared", lambda _: self.inner_worlds.clear())
        attach = self.send("Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True)
        await asyncio.gather(attach, self.send("Network.enable"), self.send("Runtime.enable"))

    async def run_first(self, code: str) -> None:
        """Have each new document run `code` before its own scripts, and in their world."""
        await self.send("Page.addScriptToEvaluateOnNewDocument", source=code)

    async def navigate(self, url: str | None = None) -> None:
        """Go to `url`, or load the page again. Returns when the new document has begun."""
        self._shown.clear()
        answer = await (self.send("Page.navigate", url=url) if url else self.send("Page.reload"))
        if failure := "a download" if answer.get("isDownload") else answer.get("errorText"):
            raise ProtocolError(failure)
        await self._shown.wait()

    async def evaluate(self, code: str, argument: Any = None, frame: str | None = None) -> Any:
        """The value of an expression or, if that is a function, of its call. The library's functions are in scope."""
        call = (
            "(async (value, argument) => JSON.stringify(await (typeof value === 'function' ? value(argument) : value)))"
            f"((\n{code.rstrip().removesuffix(';')}\n), JSON.parse({json.dumps(json.dumps(argument))}))"
        )
        world = await self._world(frame)
        return _value(await self.send("Runtime.evaluate", expression=call, contextId=world, awaitPromise=True))

    async def call_on(self, node: int, code: str, argument: Any = None, frame: str | None = None) -> Any:
        """The value of `code(node, argument)`, for the node with this backend id."""
        found = await self.send("DOM.resolveNode", backendNodeId=node, executionContextId=await self._world(frame))
        answer = await self.send(
            "Runtime.callFunctionOn",
            objectId=found["object"]["objectId"],
            functionDeclaration=f"function (argument) {{ return JSON.stringify(({code})(this, argument)) }}",
            arguments=[{"value": argument}],
        )
        return _value(answer)

    async def _world(self, frame: str | None) -> int:
        frame = frame or self.main_frame
        if frame not in self._worlds:
            self._worlds[frame] = asyncio.create_task(self._make_world(frame))
        return await asyncio.shield(self._worlds[frame])  # other calls may be waiting for it too

    async def _make_world(self, frame: str) -> int:
        world = (await self.send("Page.createIsolatedWorld", frameId=frame, worldName="locator"))["executionContextId"]
        await self.send("Runtime.evaluate", expression="\n".join(map(script, _LIBRARY)), contextId=world)
        return int(world)

    def _dispatch(self, event: str, parameters: Message) -> None:
        for handler in self._handlers.get(event, ()):
            handler(parameters)

    def _navigated(self, event: Message) -> None:
        frame = event["frame"]
        self._worlds.pop(frame["id"], None)
        if frame["id"] == self.main_frame:
            self.url = frame["url"] + frame.get("urlFragment", "")
            self.loaded.clear()
            self._shown.set()

    def _moved(self, event: Message) -> None:
        if event["frameId"] == self.main_frame:
            self.url = event["url"]

    def _dismiss(self, dialog: Message) -> None:
        self.start(self.send("Page.handleJavaScriptDialog", accept=dialog["type"] == "beforeunload"))

    def _world_made(self, event: Message) -> None:
        world, about = event["context"], event["context"].get("auxData", {})
        if about.get("isDefault") and about["frameId"] != self.main_frame:
            self.inner_worlds[world["id"]] = world["origin"]

    async def _follow_worker(self, session: str) -> None:
        self._connection.listeners[session] = self._dispatch
        send = self._connection.send
        await asyncio.gather(send("Network.enable", session), send("Runtime.runIfWaitingForDebugger", session))


def _value(answer: dict[str, Any]) -> Any:
    if details := answer.get("exceptionDetails"):
        description = details.get("exception", {}).get("description", details["text"])
        raise CaptureError(f"a script failed in the page: {' '.join(description.split())[:300]}")
    return json.loads(answer["result"].get("value", "null"))
