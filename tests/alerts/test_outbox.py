"""Sending through Apprise, to a webhook and a mail server on loopback."""

import json
import socket
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from apprise.plugins.discord import NotifyDiscord

from locator import times
from locator.alerts import alerts, outbox
from locator.store.tracking.alerts import all_alerts
from locator.store.tracking.outbox import Message, undelivered
from tests.rival_pages import OURS, show


@pytest.fixture
def mailbox():
    received = []

    class Handler:
        async def handle_DATA(self, _server, _session, envelope):
            received.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Handler(), "127.0.0.1", port, server_hostname="localhost")
    server.start()
    yield f"mailto://127.0.0.1:{port}?from=locate@news.example&to=desk@news.example", received
    server.stop()


@pytest.fixture
def wait(monkeypatch):
    def let_pass(**length):
        later = times.now() + timedelta(**length)
        monkeypatch.setattr(times, "now", lambda: later)

    return let_pass


def post(store, title, body):
    outbox.post(store, all_alerts(store), Message(title, body))


def test_an_undelivered_alert_is_kept_shown_and_sent_later_in_order(store, wait, inbox, track, monkeypatch):
    target, received = inbox
    alerts.add_alert(store, target)
    with monkeypatch.context() as outage:
        outage.setattr(outbox, "send", lambda *_: False)
        post(store, "First", "Red\x1b[31m \u202eevil\nsecond line")
        post(store, "Second", "More")
    assert "Alert 1 (json): 2 undelivered since" in track("status").out
    wait(minutes=6)
    outbox.deliver(store)
    assert [message["title"] for message in received] == ["First", "Second"]
    assert received[0]["message"].startswith("Red [31m  evil\nsecond line\nWritten at")
    assert json.loads(track("status", "--json").out)["undelivered"] == []


def test_a_receiver_that_is_down_is_asked_twice_a_round_however_many_messages_wait(store, inbox):
    target, received = inbox
    alerts.add_alert(store, f"{target}/broken")
    for number in range(5):
        post(store, str(number), "News")
    assert len(received) == 1 + 4 * 2


def test_refused_messages_hold_up_no_other_and_are_given_up_in_the_end(store, wait, inbox):
    target, received = inbox
    alerts.add_alert(store, target)
    for title, body in (("1", "refuse me"), ("2", "refuse me"), ("3", "News"), ("4", "More news")):
        post(store, title, body)
    assert [message["title"] for message in received if "refuse" not in message["message"]] == ["3", "4"]
    for day in range(10):
        assert day > 6 or undelivered(store)[0].messages == 2
        wait(days=1)
        outbox.deliver(store)
    assert undelivered(store) == []


def test_a_wait_that_was_set_by_a_clock_ahead_is_not_kept(store, wait, inbox):
    alerts.add_alert(store, f"{inbox[0]}/once")
    wait(days=30)
    post(store, "First", "News")
    wait(days=-30)
    outbox.deliver(store)
    assert undelivered(store) == []


def test_a_text_over_discords_limit_goes_in_parts(store, inbox, monkeypatch):
    target, received = inbox
    monkeypatch.setattr(NotifyDiscord, "notify_url", target.replace("json", "http"))
    alerts.add_alert(store, "discord://1234567890/token")
    lines = [f"Line {number} of a long digest, with a headline of the usual length" for number in range(70)]
    post(store, "Digest", "\n".join(lines))
    assert undelivered(store) == []
    assert [line for part in received for line in part["content"].splitlines() if "Line" in line] == lines


def test_mail_gets_the_digest_as_a_page_with_its_pictures_attached(store, mailbox, track):
    target, received = mailbox
    show(store, OURS, 0, ["storm", "bank"])
    alerts.add_alert(store, target)
    track("digest", "--send")
    (mail,) = received
    page = mail.get_body(("html",)).get_content()
    (picture,) = (part for part in mail.walk() if part.get_content_type() == "image/jpeg")
    assert mail["Subject"].startswith("Digest of news.example")
    assert f'href="{OURS}news/the-story-of-storm"' in page
    assert f'src="cid:{picture["Content-ID"].strip("<>")}"' in page
