from contextlib import contextmanager
from queue import Queue
from threading import Thread

import httpx
import pytest
from starlette.responses import PlainTextResponse

from locator.cli import main
from locator.errors import InputError
from locator.web.server import Server

TOKEN = "a-token-for-this-test"


async def app(scope, receive, send):
    if scope["type"] == "http":
        await PlainTextResponse("inside")(scope, receive, send)


@contextmanager
def serving(**options):
    with Server(app, **options) as server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


def test_only_our_own_host_names_are_answered():
    wanted = {"localhost:80": 200, "[::1]:80": 200, "other.example": 400, "localhost.other.example": 400, "[": 400}
    with serving() as client:
        assert {host: client.get("/", headers={"Host": host}).status_code for host in wanted} == wanted
        assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]


def test_other_sites_cannot_write():
    with serving() as client:
        ours = str(client.base_url).rstrip("/")
        for headers in ({}, {"Origin": ours}, {"Origin": ours, "Sec-Fetch-Site": "same-origin"}):
            assert client.post("/", headers=headers).status_code == 200
        for headers in ({"Origin": "https://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
            assert client.post("/", headers=headers).status_code == 403


def test_the_token_goes_in_a_header_or_a_form_and_never_in_the_address():
    with serving(token=TOKEN, names=["desk.example"]) as client:
        assert client.get("/").status_code == client.get("/", params={"token": TOKEN}).status_code == 401
        assert "is wrong" in client.post("/", data={"token": "wröng"}).text
        bearer = {"Authorization": f"Bearer {TOKEN}"}
        assert client.get("/", headers={**bearer, "Host": "desk.example"}).text == "inside"
        assert client.get("/", headers={**bearer, "Host": "other.example"}).status_code == 400
        answer = client.post("/sites/1?at=6h", data={"token": TOKEN})
        assert answer.headers["location"] == "/sites/1?at=6h" and TOKEN not in answer.headers["set-cookie"]
        assert client.get("/").text == "inside"


def test_the_browser_that_the_server_opens_gets_a_ticket_that_works_once(monkeypatch):
    opened = Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    server = Server(app, token=TOKEN)
    thread = Thread(target=server.run, kwargs={"open_browser": True})
    thread.start()
    address = opened.get()
    statuses = [httpx.get(address, trust_env=False, timeout=60).status_code for _ in range(2)]
    server.stop()
    thread.join()
    assert statuses == [303, 401] and TOKEN not in address


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--allow-host", "desk.example"], "needs a token"),
        (["--token", "x"], "16"),
    ],
)
def test_serving_beyond_loopback_needs_a_real_token(tmp_path, capsys, monkeypatch, options, message):
    monkeypatch.delenv("LOCATOR_TOKEN", raising=False)
    assert main(["serve", "--no-open", "--db", str(tmp_path / "store.db"), *options]) == 2
    assert message in capsys.readouterr().err


def test_a_port_in_use_is_named():
    with serving() as client, pytest.raises(InputError, match=f"port {client.base_url.port}"):
        Server(app, port=client.base_url.port)
