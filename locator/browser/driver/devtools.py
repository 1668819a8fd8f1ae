"""Run our scripts in a page, through the DevTools protocol.

They run in a world of their own: the same document, but none of the page's globals and patched prototypes.
"""

import json
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from locator.errors import CaptureError

if TYPE_CHECKING:
    from playwright.async_api import CDPSession

_LIBRARY = ("dom", "overlays", "scroll", "prepare", "questions", "standing", "signs", "reveal", "rows", "snapshot")


@cache
def script(name: str, folder: str = "browser/scripts") -> str:
    """The text of `NAME.js`, in a folder of this package."""
    return files("locator").joinpath(f"{folder}/{name}.js").read_text(encoding="utf-8")


@cache
def library_function(name: str) -> str:
    """An expression for one of the functions in `scripts/`."""
    library = "\n".join(map(script, _LIBRARY))
    return f"(() => {{\n{library}\nreturn {name} }})()"


def drawn_page_script(*parts: str) -> str:
    """The parts as the body of one function of `argument`, with the helpers of geometry.js in scope."""
    body = "\n".join([script("geometry"), *parts])
    return f"async argument => {{\n{body}}}"


class DevTools:
    def __init__(self, session: CDPSession, main_frame: str) -> None:
        self.session = session
        self.main_frame = main_frame
        self._worlds: dict[str, int] = {}

    @classmethod
    async def attach(cls, session: CDPSession) -> DevTools:
        return cls(session, (await session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"])

    async def send(self, method: str, **parameters: Any) -> dict[str, Any]:
        return await self.session.send(method, parameters)

    def forget_worlds(self) -> None:
        """To be called after a navigation."""
        self._worlds.clear()

    async def evaluate(self, code: str, argument: Any = None, frame: str | None = None) -> Any:
        """The value of an expression or, if that is a function, of its call. Values travel as one JSON string."""
        call = (
            "(async (value, argument) => JSON.stringify(await (typeof value === 'function' ? value(argument) : value)))"
            f"((\n{code.rstrip().removesuffix(';')}\n), JSON.parse({json.dumps(json.dumps(argument))}))"
        )
        world = await self._world(frame)
        return _value(await self.send("Runtime.evaluate", expression=call, contextId=world, awaitPromise=True))

    async def call(self, function: str, argument: Any = None, frame: str | None = None) -> Any:
        """The value of a function in `scripts/`."""
        return await self.evaluate(library_function(function), argument, frame)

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
            made = await self.send("Page.createIsolatedWorld", frameId=frame, worldName="locator")
            self._worlds[frame] = made["executionContextId"]
        return self._worlds[frame]


def _value(answer: dict[str, Any]) -> Any:
    if details := answer.get("exceptionDetails"):
        description = details.get("exception", {}).get("description", details["text"])
        raise CaptureError(f"a script failed in the page: {' '.join(description.split())[:300]}")
    return json.loads(answer["result"].get("value", "null"))
