import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest


@pytest.fixture
def inbox():
    """A webhook on loopback."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            is_down = "broken" in self.path or ("once" in self.path and len(received) == 1)
            text = received[-1].get("content", received[-1].get("message"))
            is_refused = "refuse me" in text or ("content" in received[-1] and len(text) > 2000)  # Discord's limit
            self.send_response(503 if is_down else 400 if is_refused else 200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"json://127.0.0.1:{server.server_port}", received
        server.shutdown()
