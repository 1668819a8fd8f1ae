import re
from contextlib import contextmanager
from datetime import timedelta
from queue import Queue
from threading import Thread

import httpx
import pytest
from fastapi import FastAPI, Response

from locator import times
from locator.cli import main
from locator.errors import InputError
from locator.web.access import MAY_CHANGE
from locator.web.app import create_app
from locator.web.server import Server

TOKEN, EDIT_TOKEN = "a-token-for-this-test", "the-second-token-of-this-test"


@pytest.fixture
def app(store):
    app = FastAPI()
    app.state.store = store
    app.get("/")(lambda: Response("inside"))
    app.post("/", dependencies=[MAY_CHANGE])(lambda: Response("changed"))
    return app


@contextmanager
def serving(app, **options):
    with Server(app, **options) as server, httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client:
        yield client


def test_only_our_own_host_names_are_answered(app):
    wanted = {"localhost:80": 200, "[::1]:80": 200, "other.example": 400, "localhost.other.example": 400, "[": 400}
    with serving(app) as client:
        assert {host: client.get("/", headers={"Host": host}).status_code for host in wanted} == wanted
        assert "frame-ancestors 'none'" in client.get("/").headers["content-security-policy"]


def test_other_sites_cannot_write(app):
    with serving(app) as client:
        ours = str(client.base_url).rstrip("/")
        for headers in ({}, {"Origin": ours}, {"Origin": ours, "Sec-Fetch-Site": "same-origin"}):
            assert client.post("/", headers=headers).status_code == 200
        for headers in ({"Origin": "https://other.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}):
            assert client.post("/", headers=headers).status_code == 403


def test_the_token_goes_in_a_header_or_a_form_and_never_in_the_address(app):
    with serving(app, token=TOKEN, names=["desk.example"]) as client:
        assert client.get("/").status_code == client.get("/", params={"token": TOKEN}).status_code == 401
        assert "is wrong" in client.post("/", data={"token": "wröng"}).text
        bearer = {"Authorization": f"Bearer {TOKEN}"}
        assert client.get("/", headers={**bearer, "Host": "desk.example"}).text == "inside"
        assert client.get("/", headers={**bearer, "Host": "other.example"}).status_code == 400
        answer = client.post("/sites/1?at=6h", data={"token": TOKEN})
        assert answer.headers["location"] == "/sites/1?at=6h" and TOKEN not in answer.headers["set-cookie"]
        assert client.get("/").text == "inside"


@pytest.mark.parametrize(
    "headers", [{"X-Forwarded-For": "192.0.2.1"}, {"Origin": "https://desk.example", "Sec-Fetch-Site": "same-origin"}]
)
def test_without_a_token_a_visitor_behind_a_proxy_only_reads(app, headers):
    with serving(app) as client:
        assert (client.get("/", headers=headers).status_code, client.post("/", headers=headers).status_code) == (
            200,
            403,
        )


@pytest.mark.parametrize(("token", "status"), [(TOKEN, 403), (EDIT_TOKEN, 200)])
def test_only_the_second_token_may_change(app, token, status):
    with serving(app, token=TOKEN, edit_token=EDIT_TOKEN) as client:
        assert client.post("/", headers={"Authorization": f"Bearer {token}"}).status_code == status
        client.post("/", data={"token": token})
        assert (client.get("/").status_code, client.post("/").status_code) == (200, status)


def test_every_route_that_writes_refuses_a_reader(store):
    dashboard = create_app(store)
    paths = {path: methods for path, methods in dashboard.openapi()["paths"].items() if path.startswith("/api/")}
    writes = [(method, re.sub("{.*?}", "1", path)) for path in paths for method in paths[path] if method != "get"]
    with serving(dashboard, token=TOKEN, edit_token=EDIT_TOKEN) as client:
        client.headers["Authorization"] = f"Bearer {TOKEN}"
        assert writes and [each for each in writes if client.request(*each, json={}).status_code != 403] == []


def test_a_session_outlives_a_restart_but_not_signing_out_its_token_or_its_month(app, monkeypatch):
    def status(cookie, edit_token=EDIT_TOKEN):
        with serving(app, token=TOKEN, edit_token=edit_token) as client:
            return client.get("/", headers=cookie).status_code

    with serving(app, token=TOKEN, edit_token=EDIT_TOKEN) as client:
        answers = [client.post("/", data={"token": EDIT_TOKEN}) for _ in range(2)]
        ended, other = ({"Cookie": each.headers["set-cookie"].partition(";")[0]} for each in answers)
        client.post("/sign-out", headers=ended)
        assert client.get("/", headers=ended).status_code == 401
    assert (status(ended), status(other), status(other, "a-token-that-replaces-it")) == (401, 200, 401)
    later = times.now() + timedelta(days=31)
    monkeypatch.setattr("locator.times.now", lambda: later)
    assert status(other) == 401


def test_the_browser_that_the_server_opens_gets_a_ticket_that_works_once(app, monkeypatch):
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
        (["--token", TOKEN, "--edit-token", "x"], "16"),
        (["--token", TOKEN, "--edit-token", TOKEN], "must differ"),
        (["--edit-token", TOKEN], "a token for readers"),
    ],
)
def test_serving_beyond_loopback_needs_a_real_token(tmp_path, capsys, monkeypatch, options, message):
    monkeypatch.delenv("LOCATOR_TOKEN", raising=False)
    assert main(["serve", "--no-open", "--db", str(tmp_path / "store.db"), *options]) == 2
    assert message in capsys.readouterr().err


def test_a_port_in_use_is_named(app):
    with serving(app) as client, pytest.raises(InputError, match=f"port {client.base_url.port}"):
        Server(app, port=client.base_url.port)
