"""The script that watches a page from within, and the way to ask it. Its parts are in `scripts/watch/`."""

import asyncio
import json
from contextlib import suppress
from functools import cache
from typing import Any

from locator.browser.driver.connection import ProtocolError
from locator.browser.driver.devtools import DevTools, script
from locator.urls import on_one_site

_WATCHER = "window[Symbol.for('locator.watch')]"
_PARTS = ("document", "requests", "timers", "answers", "channels", "fonts", "state")


@cache
def watcher_script() -> str:
    """To be run in every frame, before the page's own scripts."""
    parts = "\n".join(script(f"watch/{name}") for name in _PARTS)
    return f"(() => {{\n{parts}}})();"


async def ask_watcher(devtools: DevTools, method: str, argument: Any = None, **world: int) -> Any:
    """The answer of the main frame's watcher; None where it has not run, or the page has broken it."""
    call = f"{_WATCHER}?.{method}({json.dumps(argument)})"
    answer = await devtools.send("Runtime.evaluate", expression=call, returnByValue=True, awaitPromise=True, **world)
    return None if "exceptionDetails" in answer else answer["result"].get("value")


async def ask_frames(devtools: DevTools, method: str, *, own_only: bool = False) -> list[Any]:
    """The answers of the inner frames' watchers, or of those on the site itself."""

    async def ask(world: int) -> Any:
        with suppress(ProtocolError):  # the frame has gone meanwhile
            return await ask_watcher(devtools, method, contextId=world)

    origins = devtools.inner_worlds
    worlds = [each for each in origins if not own_only or on_one_site(origins[each], devtools.url)]
    return await asyncio.gather(*map(ask, worlds))
