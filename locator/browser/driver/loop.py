"""An event loop on a thread of its own, so that callers stay synchronous, inside a notebook's loop too."""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import CancelledError, Future
from typing import Any

from locator.errors import CaptureError


class BackgroundLoop:
    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        # Calls that are cut off by a deadline or a crash fail later, when nobody waits for them any more.
        self._loop.set_exception_handler(lambda *_: None)
        self._thread = threading.Thread(target=self._loop.run_forever, name="browser", daemon=True)
        self._lock = threading.Lock()
        self.stopped = False
        self._thread.start()

    def start[T](self, work: Coroutine[Any, Any, T]) -> Future[T]:
        with self._lock:
            if self.stopped:
                work.close()
                raise CaptureError("the browser is closed")
            return asyncio.run_coroutine_threadsafe(work, self._loop)

    def run[T](self, work: Coroutine[Any, Any, T]) -> T:
        return wait(self.start(work))

    def stop(self) -> None:
        """Calls that still wait, in other threads, end with a CaptureError."""
        with self._lock:
            self.stopped = True
        asyncio.run_coroutine_threadsafe(_cancel_others(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


def wait[T](future: Future[T]) -> T:
    try:
        return future.result()
    except CancelledError:
        raise CaptureError("the browser is closed") from None
    finally:
        future.cancel()  # on Ctrl-C


async def _cancel_others() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    if others:
        await asyncio.wait(others, timeout=1)
