"""The DevTools protocol over Chromium's pipe: JSON messages, each ended by a zero byte.

We speak it ourselves, since a driver in between is slow to start, and works for every frame and every request.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

type Message = dict[str, Any]
type Listener = Callable[[str, Message], None]  # of an event's name and parameters


class ProtocolError(Exception):
    """The browser has refused a call, or is gone."""


class Connection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.WriteTransport) -> None:
        self._writer = writer
        self._numbers = count(1)
        self._calls: dict[int, tuple[str, asyncio.Future[Message]]] = {}  # each with its session
        self.listeners: dict[str, Listener] = {}  # by session
        self.ended = asyncio.create_task(self._read(reader))

    async def send(self, method: str, session: str = "", /, **parameters: Any) -> Message:
        """Call the browser itself or, with a `session`, a page or a worker."""
        if self.ended.done():
            raise ProtocolError("the browser has crashed")
        number, answer = next(self._numbers), asyncio.get_running_loop().create_future()
        call = {"id": number, "method": method, "params": parameters} | ({"sessionId": session} if session else {})
        self._calls[number] = session, answer
        self._writer.write(json.dumps(call).encode() + b"\0")
        try:
            message = await answer
        finally:
            del self._calls[number]
        if "error" in message:
            raise ProtocolError(message["error"]["message"])
        return dict(message["result"])

    def close(self) -> None:
        self._writer.close()

    async def _read(self, reader: asyncio.StreamReader) -> None:
        with suppress(asyncio.IncompleteReadError, OSError):
            while True:
                self._receive(json.loads((await reader.readuntil(b"\0"))[:-1].decode(errors="replace")))
        self._fail_calls("the browser has crashed")

    def _receive(self, message: Message) -> None:
        if "id" in message:
            if (call := self._calls.get(message["id"])) and not call[1].done():
                call[1].set_result(message)
        elif message["method"] == "Target.detachedFromTarget":
            self.listeners.pop(message["params"]["sessionId"], None)
            self._fail_calls("the page is closed", message["params"]["sessionId"])
        elif listener := self.listeners.get(message.get("sessionId", "")):
            # Not called from here, so that one page's fault cannot end the reading for all.
            asyncio.get_running_loop().call_soon(listener, message["method"], message.get("params", {}))

    def _fail_calls(self, reason: str, only_session: str | None = None) -> None:
        for session, answer in self._calls.values():
            if only_session in (None, session) and not answer.done():
                answer.set_result({"error": {"message": reason}})
