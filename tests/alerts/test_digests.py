from locator import times
from locator.alerts import alerts, digests
from tests.rival_pages import OURS, POST, morning
from tests.stored_pages import at, on_both_databases


@on_both_databases
def test_a_scheduled_digest_goes_once_to_those_who_take_it_and_covers_the_time_since(store, track, inbox, monkeypatch):
    def run_at(step):
        monkeypatch.setattr(times, "now", lambda: at(step))
        track("run", "--once")
        return [message["title"] for message in received]

    target, received = inbox
    morning(store)
    run_at(0)
    assert "no alert takes" in track("digest", OURS, "--every", "0 10 * * *", "--timezone", "Europe/Berlin").err
    alerts.add_alert(store, target, None, alerts.EVENTS)
    alerts.add_alert(store, f"{target}/pager", None, ["failing"])
    alerts.add_alert(store, f"{target}/other-desk", store.sites(POST)[0].id, alerts.EVENTS)
    assert "0 10 * * * (Europe/Berlin)" in track("alert", "list").out
    assert run_at(3) == []
    assert run_at(4) == run_at(5) == ["Digest of news.example, 3 Jan 10:00 to 4 Jan 2027 10:00 CET"]
    assert "Storm closes ports" in received[0]["message"]
    assert run_at(300)[1:] == ["Digest of news.example, 4 Jan 10:00 to 7 Jan 2027 12:00 CET"]
    track("digest", OURS, "--every", "never")
    assert len(run_at(900)) == 2


def test_a_digest_can_be_sent_at_once(store, track, inbox):
    target, received = inbox
    morning(store)
    assert "no alert takes" in track("digest", "--send", code=2).err
    alerts.add_alert(store, target, None, ["digest"])
    track("digest", "--send")
    assert received[0]["title"].startswith("Digest of all sites")
    alerts.add_alert(store, f"{target}/broken", None, ["digest"])
    assert "Not delivered yet to alert 2" in track("digest", "--send", code=1).err
    assert "not a schedule" in track("digest", "--every", "sometimes", code=2).err


def test_a_digest_that_a_clock_ahead_put_off_comes_at_its_true_time(store, track, inbox, monkeypatch):
    target, received = inbox
    alerts.add_alert(store, target)
    monkeypatch.setattr(times, "now", lambda: at(3000))
    track("digest", "--every", "0 10 * * *")
    for step, count in ((0, 0), (8, 1)):
        monkeypatch.setattr(times, "now", lambda step=step: at(step))
        digests.send_due(store)
        assert len(received) == count
