import gc
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import settings

pytest_plugins = ["tests.store_fixtures", "tests.saved_surveys", "tests.inbox"]

settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # spares each collection of garbage the thousands of modules and tests


class Site:
    """A web site on loopback. A route is a body, `(status, headers, body)`, or a function of the request to either."""

    def __init__(self, host="127.0.0.1"):
        self.routes = {}
        self.requests = []
        site = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                site.requests.append(self.path)
                answer = site.routes.get(self.path, site.routes.get(self.path.split("?")[0], (404, {}, "Not found")))
                answer = answer(self) if callable(answer) else answer
                status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
                body = body.encode() if isinstance(body, str) else body
                self.send_response(status)
                for name, value in {"Content-Type": "text/html; charset=utf-8", **headers}.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(body)))
                self.end_headers()
                self.wfile.write(body)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer((host, 0), Handler)
        self.url = f"http://{host}:{self.server.server_port}"

    def add(self, path, answer):
        """Serve `answer` at `path`, and return its URL."""
        self.routes[path] = answer
        return self.url + path


@contextmanager
def serving(host="127.0.0.1"):
    """A Site, for fixtures that outlive one test."""
    site = Site(host)
    threading.Thread(target=site.server.serve_forever, args=(0.01,), daemon=True).start()
    yield site
    site.server.shutdown()
    site.server.server_close()


@pytest.fixture
def site():
    with serving() as site:
        yield site


@pytest.fixture(scope="session")
def locator():
    from locator import Locator

    with Locator() as locator:
        yield locator
