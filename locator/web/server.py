"""Serving an app behind the guard."""

import gc
import socket
import threading
import webbrowser
from collections.abc import Callable, Collection
from contextlib import suppress
from types import FrameType
from typing import Self

import uvicorn
from fastapi import FastAPI

from locator.errors import InputError
from locator.web.guard import Guard, is_loopback
from locator.web.signing_in import SignIn

LOOPBACK = "127.0.0.1"
OBJECTS_BETWEEN_COLLECTIONS = 200_000  # at Python's 700, a sixth of a long history's time goes into collecting


class _Uvicorn(uvicorn.Server):
    """Tells of a signal at once, and not only after the open requests have ended."""

    on_signal: Callable[[], None] | None = None

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self.on_signal:
            self.on_signal()
        super().handle_exit(sig, frame)


class Server:
    """Listens from the moment it is made; port 0 takes a free one. `run` it, or enter it to serve in the background."""

    def __init__(
        self,
        app: FastAPI,
        host: str = LOOPBACK,
        port: int = 0,
        *,
        token: str | None = None,
        edit_token: str | None = None,
        names: Collection[str] = (),
    ) -> None:
        if outside := [name for name in (host, *names) if not is_loopback(name)]:
            if not token:
                raise InputError(f"serving on {outside[0]} needs a token; set LOCATOR_TOKEN to a long secret")
            names = [*names, host, socket.gethostname()]
        if edit_token and not token:
            raise InputError("an edit token needs a token for readers beside it; set LOCATOR_TOKEN too")
        self._sign_in = SignIn(app.state.store, token, edit_token) if token else None
        try:
            self._socket = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0]
            raise InputError(f"cannot listen on {host} port {port}: {cause}; try another --host or --port") from error
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        shown = {"0.0.0.0": LOOPBACK, "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        self.url = f"http://{shown}:{self._socket.getsockname()[1]}"
        # No access log: it would hold readers' addresses.
        guarded = Guard(app, sign_in=self._sign_in, names=names)
        self._uvicorn = _Uvicorn(
            uvicorn.Config(guarded, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3)
        )
        self._thread = threading.Thread(target=self.run, daemon=True)

    def run(self, *, open_browser: bool = False, path: str = "/", on_signal: Callable[[], None] | None = None) -> None:
        """Serve until Ctrl+C or `stop`. `on_signal` is called as soon as Ctrl+C or SIGTERM comes."""
        self._uvicorn.on_signal = on_signal
        if open_browser:
            ticket = f"?ticket={self._sign_in.new_ticket()}" if self._sign_in else ""
            threading.Thread(target=webbrowser.open, args=(self.url + path + ticket,), daemon=True).start()
        gc.freeze()  # or a full collection walks all imported libraries in the middle of a request
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        with self._socket, suppress(KeyboardInterrupt):
            self._uvicorn.run([self._socket])

    def stop(self) -> None:
        """Make `run` return. It may be called from any thread."""
        self._uvicorn.should_exit = True

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._thread.join()
