"""The script that watches a page from within, and the way to ask it. Its parts are in `scripts/watch/`."""

import asyncio
import json
from collections.abc import Sequence
from functools import cache
from typing import Any

from playwright.async_api import Error, Frame

from locator.browser.driver.devtools import DevTools, script

_WATCHER = "window[Symbol.for('locator.watch')]"
_PARTS = ("document", "requests", "timers", "answers", "channels", "fonts", "state")


@cache
def watcher_script() -> str:
    """To be run in every frame, before the page's own scripts."""
    parts = "\n".join(script(f"watch/{name}") for name in _PARTS)
    return f"(() => {{\n{parts}}})();"


async def ask_watcher(devtools: DevTools, method: str, argument: Any = None) -> Any:
    """The answer of the main frame's watcher; None where it has not run, or the page has broken it."""
    expression = f"{_WATCHER}?.{method}({json.dumps(argument)})"
    answer = await devtools.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
    return None if "exceptionDetails" in answer else answer["result"].get("value")


async def ask_frames(frames: Sequence[Frame], method: str, argument: Any = None, seconds: float = 1) -> list[Any]:
    """The answers of these inner frames' watchers. A frame that is still loading gives none within `seconds`."""

    async def ask(frame: Frame) -> Any:
        try:
            return await asyncio.wait_for(frame.evaluate(f"{_WATCHER}?.{method}({json.dumps(argument)})"), seconds)
        except TimeoutError, Error:
            return None

    return await asyncio.gather(*(ask(frame) for frame in frames if frame.url))
