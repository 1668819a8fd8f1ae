"""Parts of a page that come late, go again, or stand in frames."""

import time

import pytest

from locator.browser.settle import traffic
from tests.browser.pages import BELOW_OTHERS, CARD, OTHERS, STORY, SVG, document, gap, links, picture_top

SLOT = "<div id=slot style='min-height: 200px'></div>"
FILL = f"slot.innerHTML = `{CARD}`"
LATE = {
    "timer": f"setTimeout(() => {FILL}, 15000)",
    "interval": f"setInterval(() => {FILL}, 15000)",
    "timer, data, timer": f"setTimeout(() => fetch('/top').then(() => setTimeout(() => {FILL}, 9000)), 15000)",
    "two equal sleeps": f"const sleep = () => new Promise(done => setTimeout(done, 15000)); sleep().then(sleep).then(() => {FILL})",
    "a look at the clock": f"const start = Date.now(); setInterval(() => Date.now() - start > 2000 && !slot.firstChild && ({FILL}), 300)",
    "many requests to one address": f"for (const n of [1, 2, 3]) fetch('/top?part=' + n).then(() => n == 3 && ({FILL}))",
    "work in slices": f"""let left = 40; const {{port1, port2}} = new MessageChannel; port2.postMessage(0);
        port1.onmessage = () => {{ for (const end = Date.now() + 20; Date.now() < end;); left-- ? port2.postMessage(0) : {FILL} }}""",
    "frames that watch the clock": f"(function step(time) {{ time > 9000 ? {FILL} : requestAnimationFrame(step) }})(0)",
    "frames that are counted": f"let left = 400; (function step() {{ left-- ? requestAnimationFrame(step) : {FILL} }})()",
    "idle moments": f"const start = new Date; (function idle() {{ new Date - start > 9000 ? {FILL} : requestIdleCallback(idle) }})()",
    "a chain of short timers": f"(async () => {{ for (let n = 0; n < 90; n++) await new Promise(done => setTimeout(done, 100)); {FILL} }})()",
    "a countdown": f"let left = 12; setInterval(() => --left || ({FILL}), 1000)",
    "a delayed task": f"scheduler.postTask(() => {FILL}, {{delay: 9000}})",
    "a late request with a time limit": f"""setTimeout(() => {{ const limit = new AbortController; setTimeout(() => limit.abort(), 4000);
        fetch('/top?part=3', limit).then(() => {FILL}) }}, 9000)""",
    "the end of an animation": f"slot.animate({{color: 'red'}}, 9000).finished.then(() => slot.animate({{color: 'blue'}}, 5000).onfinish = () => {FILL})",
    "the end of a transition": f"slot.offsetTop; slot.style.transition = 'color 9s'; slot.style.color = 'red'; slot.ontransitionend = () => {FILL}",
    "a worker": f"new Worker(URL.createObjectURL(new Blob(['setTimeout(postMessage, 2000, 1)']))).onmessage = () => {FILL}",
    "a worker that greets first": f"new Worker(URL.createObjectURL(new Blob(['postMessage(0); setTimeout(postMessage, 2000, 1)']))).onmessage = e => e.data && ({FILL})",
    "a stream of events": f"new EventSource('/stream').onmessage = () => {FILL}",
    "asking until it is ready": f"(async function ask() {{ await (await fetch('/job')).text() == 'ready' ? {FILL} : setTimeout(ask, 100) }})()",
}
TURNS = {
    "a class changes": "slot.hidden = true; next.hidden = false",
    "a ticker moves on": "slot.replaceChildren(next.firstChild)",
    "the page leaves": "location = '/offer'",
    "a carousel goes round": "setInterval(() => { slot.hidden = true; next.hidden = false }, 300)",
}
FADES = "<style>#slot { opacity: 0; transform: translateY(60px); transition: .4s } #slot.in, .in #slot { opacity: 1; transform: none }</style>"
REVEALS = {
    "once passed": "slot.classList.toggle('in', y < innerHeight)",
    "while in view": "document.body.classList.toggle('in', y < innerHeight && y > -200)",
    "sliding, not fading": "slot.style.opacity = 1; slot.classList.toggle('in', y < innerHeight)",
    "by inline style": "slot.style.opacity = +(y < innerHeight)",
}


@pytest.mark.parametrize("name", LATE)
def test_a_late_part_is_not_missed(visit, site, name):
    site.add("/top", "")
    site.add("/top?part=3", lambda _: time.sleep(1) or "")
    site.add("/stream", lambda _: time.sleep(2.5) or (200, {"Content-Type": "text/event-stream"}, "data: 1\n\n"))
    site.add("/job", lambda _: "ready" if site.requests.count("/job") > 15 else "wait")
    assert picture_top(visit(f"{OTHERS}{SLOT}<script>{LATE[name]}</script>")) == BELOW_OTHERS


def test_a_clock_is_run_ahead_and_a_poll_is_not(visit, site):
    site.add("/ping", "1")
    tab = visit(f"""{CARD}<p id=clock>0</p><script>setInterval(() => clock.textContent++, 1000);
        setInterval(() => fetch('/ping'), 600)</script>""")
    assert int(tab.evaluate("document.getElementById('clock').textContent")) >= 20
    assert site.requests.count("/ping") < 20


def test_a_late_part_of_a_frame_is_not_missed(visit, site):
    site.add("/frame", document(f"{SLOT}<script>{LATE['timer']}</script>"))
    assert (
        picture_top(
            visit(
                OTHERS + "<iframe src=/frame style='display: block; border: 0; width: 500px; height: 200px'></iframe>"
            )
        )
        == BELOW_OTHERS
    )


def test_slow_data_is_waited_for_past_the_usual_bound(visit, site, monkeypatch):
    monkeypatch.setitem(traffic._PATIENCE, "fetch", 0.1)
    site.add("/top", lambda _: time.sleep(1.5) or "")
    tab = visit(f"{OTHERS}{SLOT}<script>fetch('/top').then(() => {FILL})</script>")
    assert (picture_top(tab), tab.partial) == (BELOW_OTHERS, None)


def test_pictures_that_wait_for_a_connection_are_not_given_up(visit, site, monkeypatch):
    monkeypatch.setitem(traffic._PATIENCE, "image", 1.5)
    site.add("/slow.svg", lambda _: time.sleep(0.3) or SVG)
    tab = visit(OTHERS + "".join(f"<img src=/slow.svg?{n}>" for n in range(42)))
    assert tab.evaluate("[...document.images].every(image => image.naturalWidth)")


@pytest.mark.parametrize(("wanted", "is_run"), [([STORY], False), ([STORY, "/2027/03/09/not-there"], True)])
def test_a_page_that_shows_all_that_is_wanted_pays_nothing(browser, site, wanted, is_run):
    home = site.add("/", document(f"{CARD}<script>setTimeout(() => fetch('/late'), 19000)</script>"))
    browser.open(home, wanted=wanted).close()
    assert ("/late" in site.requests) == is_run


@pytest.mark.parametrize("name", TURNS)
def test_a_late_timer_that_brings_no_story_leaves_no_trace(visit, site, name):
    following = "<div id=next hidden><a href=/2027/03/09/next>The story on the second slide</a></div>"
    tab = visit(
        f"<div id=slot>{CARD}</div>{following}{OTHERS}<script>setTimeout(() => {{ {TURNS[name]} }}, 19000)</script>"
    )
    assert (picture_top(tab), len(links(tab)), tab.url) == (0, 4, site.url + "/")


@pytest.mark.parametrize("name", REVEALS)
def test_a_story_that_fades_out_on_the_way_up_stays(visit, name):
    script = f"onscroll = () => {{ const y = slot.getBoundingClientRect().y; {REVEALS[name]} }}"
    tab = visit(f"{FADES}{OTHERS}{gap(2600)}<div id=slot>{CARD}</div>{gap(2000)}<script>{script}</script>")
    assert picture_top(tab) == 3000


@pytest.mark.parametrize("style", ["position: absolute; top: 0", "position: fixed; bottom: 0"])
def test_a_slide_or_a_bar_that_showed_for_a_while_does_not(visit, style):
    script = "onscroll = () => slot.style.opacity = +(scrollY > 500)"
    tab = visit(f"{OTHERS}{gap(2600)}<div id=slot style='opacity: 0; {style}'>{CARD}</div><script>{script}</script>")
    assert picture_top(tab) is None


@pytest.mark.parametrize(
    "frames",
    [
        "<frameset rows='100,*' border=0><frame src=/menu><frame src=/news></frameset>",
        "<frameset rows='100,70%,*' border=0><frame src=/menu><frameset cols='20%,80%'><frame src=/menu><frame src=/news></frameset><frame src=/menu></frameset>",
    ],
)
def test_a_frameset_is_unrolled(locator, site, frames):
    site.add("/story.svg", SVG)
    site.add("/menu", "<a href=/>Home</a>")
    site.add("/news", document(OTHERS + gap(2000) + CARD))
    (article,) = locator.locate(site.add("/", frames), STORY).articles
    assert [(each.box.y, each.method != "dom", each.above_fold) for each in article.placements] == [(2500, True, False)]


def test_a_wanted_article_is_sought_further_ahead(browser, site):
    home = site.add("/", document(f"{OTHERS}{SLOT}<script>setTimeout(() => {FILL}, 45000)</script>"))
    with browser.open(home, wanted=[STORY]) as tab:
        assert site.url + STORY in links(tab)
