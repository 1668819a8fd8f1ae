"""Parts of a page that come late, go again, or stand in frames."""

import time

import pytest

from locator.browser.settle import late_content, traffic
from locator.model.faults import Mishap
from tests.browser.pages import BELOW_OTHERS, CARD, NARROW, OTHERS, STORY, SVG, document, gap, picture_top

SLOT = "<div id=slot style='min-height: 200px'></div>"
FILL = f"slot.innerHTML = `{CARD}`"
MANY = "".join(f"<p><a href=/2027/03/09/s-{n}>Another story of the day, number {n}</a>" for n in range(15))
SOON = {
    "a timer": f"setTimeout(() => {FILL}, 3200)",
    "a countdown": f"let left = 4; setInterval(() => --left || ({FILL}), 200)",
    "many requests to one address": f"for (const n of [1, 2, 3]) fetch('/top?part=' + n).then(() => n == 3 && ({FILL}))",
    "work in slices": f"""let left = 20; const {{port1, port2}} = new MessageChannel; port2.postMessage(0);
        port1.onmessage = () => {{ for (const end = Date.now() + 20; Date.now() < end;); left-- ? port2.postMessage(0) : {FILL} }}""",
    "frames that watch the clock": f"(function step(time) {{ time > 900 ? {FILL} : requestAnimationFrame(step) }})(0)",
    "the end of an animation": f"slot.animate({{color: 'red'}}, 900).onfinish = () => {FILL}",
    "a worker that greets first": f"new Worker(URL.createObjectURL(new Blob(['postMessage(0); setTimeout(postMessage, 900, 1)']))).onmessage = e => e.data && ({FILL})",
    "a stream of events": f"new EventSource('/stream').onmessage = () => {FILL}",
    "asking until it is ready": f"(async function ask() {{ await (await fetch('/job')).text() == 'ready' ? {FILL} : setTimeout(ask, 100) }})()",
}
SLEEP = "new Promise(done => setTimeout(done, 15000))"
TOO_LATE = {
    "a timer for a hole": (True, SLOT, f"{SLEEP}.then(() => {FILL})"),
    "a pause before markup": (True, "", f"{SLEEP}.then(() => document.body.innerHTML += `{CARD}`)"),
    "a timer that inserts markup": (True, "", f"setTimeout(() => document.body.innerHTML += `{CARD}`, 45000)"),
    "a countdown": (True, SLOT, f"let left = 99; setInterval(() => --left || ({FILL}), 150)"),
    "idle moments": (True, SLOT, f"(function idle() {{ performance.now() > 19000 ? {FILL} : requestIdleCallback(idle) }})()"),
    "a delayed task": (True, SLOT, f"scheduler.postTask(() => {FILL}, {{delay: 19000}})"),
    "a transition": (True, SLOT, f"slot.offsetTop; slot.style.transition = 'color 19s'; slot.style.color = 'red'; slot.ontransitionend = () => {FILL}"),
    "a worker": (True, SLOT, f"new Worker(URL.createObjectURL(new Blob(['']))).onmessage = () => {FILL}"),
    "a timer in a frame": (True, "<iframe src=/frame></iframe>", ""),
    "a report": (False, SLOT, "setTimeout(() => fetch('/engaged'), 15000)"),
    "a clock": (False, "<p id=clock>0</p>", "setInterval(() => clock.textContent++, 1000)"),
    "an advert": (False, "<div id=ad></div>", "setInterval(() => ad.innerHTML = 'Sale', 12000)"),
    "another firm's timer": (False, f"{SLOT}<script async src=@OTHER/t.js></script>", ""),
}  # fmt: skip
FADES = "<style>#slot { opacity: 0; transform: translateY(60px); transition: .4s } #slot.in, .in #slot { opacity: 1; transform: none }</style>"
REVEALS = {
    "once passed": "slot.classList.toggle('in', y < innerHeight)",
    "while in view": "document.body.classList.toggle('in', y < innerHeight && y > -200)",
    "sliding, not fading": "slot.style.opacity = 1; slot.classList.toggle('in', y < innerHeight)",
    "by inline style": "slot.style.opacity = +(y < innerHeight)",
}


@pytest.fixture
def viewport():
    return NARROW


@pytest.mark.parametrize("name", SOON)
def test_a_part_that_comes_soon_is_waited_for(visit, site, name):
    site.add("/top", "")
    site.add("/top?part=3", lambda _: time.sleep(0.6) or "")
    site.add("/stream", lambda _: time.sleep(1.3) or (200, {"Content-Type": "text/event-stream"}, "data: 1\n\n"))
    site.add("/job", lambda _: "ready" if site.requests.count("/job") > 7 else "wait")
    assert picture_top(visit(f"{OTHERS}{SLOT}<script>{SOON[name]}</script>")) == BELOW_OTHERS


@pytest.mark.parametrize("name", TOO_LATE)
def test_a_page_that_still_waits_for_stories_is_partial(visit, site, monkeypatch, name):
    monkeypatch.setattr(late_content, "_STAY", 0.1)
    is_partial, markup, script = TOO_LATE[name]
    site.add("/frame", document(f"{SLOT}<script>setTimeout(() => {FILL}, 15000)</script>"))
    site.add("/t.js", (200, {"Content-Type": "text/javascript"}, f"setTimeout(() => {FILL}, 15000)"))
    markup = markup.replace("@OTHER", site.url.replace("127.0.0.1", "localhost"))
    tab = visit(f"{MANY}{markup}<script>{script}</script>")
    assert tab.faults.mishaps == ({Mishap.STILL_WAITING} if is_partial else set())


def test_a_visit_costs_the_site_no_more_than_a_short_one_and_names_itself(visit, site):
    agents = {}
    for path in ("/ads/slot", "/stats/engaged", "/beacon", "/prefetched", "/speculated", "/from-worker"):
        site.add(path, lambda request: agents.update({request.path: request.headers["User-Agent"]}) or "{}")
    site.add(
        "/worker.js", (200, {"Content-Type": "text/javascript"}, "fetch('/from-worker').then(() => postMessage(1))")
    )
    visit(f"""{CARD}<link rel=prefetch href=/prefetched>
        <script type=speculationrules>{{"prefetch": [{{"urls": ["/speculated"]}}]}}</script>
        <script>const ad = () => fetch('/ads/slot'); ad(); setInterval(ad, 12000); navigator.sendBeacon('/beacon');
        setTimeout(() => fetch('/stats/engaged'), 15000); new Worker('/worker.js')</script>""")
    assert (site.requests.count("/ads/slot"), site.requests.count("/stats/engaged")) == (1, 0)
    assert {"/prefetched", "/from-worker"} <= agents.keys()
    assert {path: agent for path, agent in agents.items() if not agent.endswith(" locate")} == {}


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
    script = "const ticks = setInterval(() => (clearInterval(ticks), fetch('/late').then(Object)), 1500)"
    browser.open(site.add("/", document(f"{CARD}{SLOT}<script>{script}</script>")), wanted=wanted).close()
    assert ("/late" in site.requests) == is_run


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
