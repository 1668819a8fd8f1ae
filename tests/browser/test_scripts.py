"""Stories that a page's own scripts take down: by failing, or by using their rows again."""

import json

import pytest

from locator.model.faults import Mishap
from tests.browser.pages import CARD, NARROW, OTHERS, PICTURE, STORY, document, gap, links, picture_top

MANY = "".join(f"<p><a href=/2027/03/09/s-{n}>Another story of the day, number {n}</a>" for n in range(15))
SORRY = "app.innerHTML = '<p>Something went wrong.</p>'"
SCRIPTS = {
    "it throws": (True, MANY, f"setTimeout(() => {{ {SORRY}; throw TypeError() }}, 50)"),
    "it catches its error": (True, MANY, f"import('/chunk.js').catch(error => {{ console.error(error); {SORRY} }})"),
    "it empties much, at once": (True, OTHERS, SORRY),
    "it throws later": (True, MANY, "onload = () => { app.innerHTML = ''; setTimeout(() => null.stories, 300) }"),
    "it says nothing, and leaves a column blank": (True, MANY, f"app.innerHTML += `{OTHERS}`; {SORRY}"),
    "it draws the same again": (False, OTHERS, "onload = () => { app.innerHTML = app.innerHTML; throw TypeError() }"),
    "it drops one of many": (False, MANY, "onload = () => app.remove()"),
}


@pytest.fixture
def viewport():
    return NARROW


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_live_page_that_a_script_empties_is_partial(visit, name):
    is_emptied, others, script = SCRIPTS[name]
    tab = visit(f"<div id=app>{CARD}</div>{others}<script>{script}</script>")
    assert (Mishap.EMPTIED_BY_SCRIPT in tab.faults.mishaps) == is_emptied


@pytest.mark.parametrize("script", [SORRY, "onload = () => document.write('Not found')", f"import('/a.js').catch(() => {SORRY})"])  # fmt: skip
def test_a_saved_page_that_a_script_empties_is_replayed_without_scripts(browser, tmp_path, script):
    (tmp_path / "story.svg").write_bytes(PICTURE)
    (tmp_path / "page.html").write_text(document(f"<div id=app>{CARD}{OTHERS}</div><script>{script}</script>"))
    with browser.open(tmp_path / "page.html") as tab:
        assert (picture_top(tab), len(links(tab)), tab.partial) == (0, 3, None)


ROWS = [f"<article><a href=/2027/03/09/row-{n}>The story in the row with number {n}</a></article>" for n in range(20)]
ROWS[12] = CARD
LISTS = {
    "a pool of rows": """const pool = Array.from({length: 7}, () => list.appendChild(document.createElement('div')));
        draw = first => { for (let n = first; n < first + 7; n++) { pool[n % 7].innerHTML = rows[n];
            pool[n % 7].style.cssText = `position: absolute; transform: translateY(${n * 200}px)` } }""",
    "a window that moves": """draw = first => list.innerHTML =
        `<div style="transform: translateY(${first * 200}px)">${rows.slice(first, first + 7).join('')}</div>`""",
}


@pytest.mark.parametrize("scroller", ["", "height: 100vh; overflow: auto"])
@pytest.mark.parametrize("name", LISTS)
def test_a_list_that_recycles_its_rows_shows_them_all(visit, name, scroller):
    tab = visit(f"""<div id=outer style="{scroller}">{gap(100)}<div id=list style="position: relative; height: 4000px"></div></div>
        <script>const rows = {json.dumps(ROWS)}; {LISTS[name]}; draw(0);
        addEventListener('scroll', () => draw(Math.min(13, Math.max(0, Math.floor((scrollY + outer.scrollTop) / 200) - 1))), true)</script>""")
    assert (picture_top(tab), len(set(links(tab))), tab.partial) == (2500, 20, None)


def test_rows_whose_room_is_taken_make_the_page_partial(visit):
    script = f"onscroll = () => slot.innerHTML = scrollY > 1000 ? `{gap(50)}{CARD}` : ''"
    tab = visit(f"{gap(2000)}<div id=slot></div>{OTHERS}{gap(1000)}<script>{script}</script>")
    assert (tab.faults.mishaps, picture_top(tab)) == ({Mishap.ROWS_RECYCLED}, None)


UNSEEN_ROWS = {
    "dropped for good": f"""{gap(1000)}<div id=list>{"".join(ROWS[:4])}</div>{gap(2000)}
        <script>onscroll = () => scrollY > 2500 && list.replaceChildren(list.lastChild)</script>""",
    "never drawn, in a small list": f"""<div style='height: 300px; overflow: auto'>{OTHERS}{gap(3000)}</div><script>0</script>""",
}


@pytest.mark.parametrize("name", UNSEEN_ROWS)
def test_rows_that_cannot_be_put_back_make_the_page_partial(visit, name):
    assert Mishap.ROWS_RECYCLED in visit(MANY + UNSEEN_ROWS[name]).faults.mishaps


def test_a_ticker_is_no_recycled_list(visit, site):
    script = f"let n = 0; onscroll = () => slot.innerHTML = {json.dumps(ROWS)}[++n % 10]"
    tab = visit(f"{CARD}{gap(1200)}<div id=slot>{ROWS[0]}</div>{gap(2000)}<script>{script}</script>")
    assert (len(links(tab)), links(tab)[0], tab.partial) == (2, site.url + STORY, None)
