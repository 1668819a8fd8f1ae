"""The words of a headline: what is taken off it, and what stays."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from locator.teasers.headlines.text_kinds import count_words, is_note, is_stock_phrase
from tests.pages import OTHERS, STORY, TITLE, page
from tests.teasers.pieces import LINKED, LONG, SUMMARY, headlines, links, placements

RED, SMALL = 'style="color:#c00"', 'style="font-size:12px"'
PLATE = 'style="background:#c00;color:#fff"'

# What stands in the heading's link: (markup, the kicker).
TRIMMED = {
    "coloured kicker": (f"<span {RED}>Transport</span> <span>{TITLE}</span>", "Transport"),
    "small kicker": (f"<span {SMALL}>Sea travel</span> {TITLE}", "Sea travel"),
    "kicker in a block": (f'<div style="font-weight:400">Sea travel</div>{TITLE}', "Sea travel"),
    "kicker on its own line": (f'<span style="font-weight:400">Sea travel</span><br>{TITLE}', "Sea travel"),
    "kicker parted only by a margin": (f'<span style="color:#c00;margin-right:8px">Analysis</span>{TITLE}', "Analysis"),
    "kicker glued by its colon": (f"<span {RED}>Related:</span>{TITLE}", "Related"),
    "kicker with a colon": (f'<span style="font-weight:400">Ann Lee:</span> {TITLE}', "Ann Lee"),
    "kicker in capitals": (f'<span style="font-weight:400">SEA TRAVEL</span> {TITLE}', "SEA TRAVEL"),
    "kicker known only by its class": (f'<span class="kicker">Transport</span> {TITLE}', "Transport"),
    "kicker and a bar": (f"<span {RED}>Transport</span> | <span>{TITLE}</span>", "Transport"),
    "kicker in brackets": (f"<span {RED}>[Transport]</span>{TITLE}", "Transport"),
    "long kicker in small type": (f"<small>After a winter of storms and a summer of waiting</small><br>{TITLE}", "After a winter of storms and a summer of waiting"),
    "long kicker in bold capitals": (f'<b>NEWS FROM ISLANDS</b><br><span style="font-weight:400">{TITLE}</span>', "NEWS FROM ISLANDS"),
    "badge on a plate": (f"<span {PLATE}>Live</span>{TITLE}", "Live"),
    "time before": (f"<span {RED}>12:45</span> {TITLE}", None),
    "list number with a stop": (f"<span {RED}>1.</span> {TITLE}", None),
    "list number in a block": (f'<span style="float:left;font-size:40px">1</span>{TITLE}', None),
    "age": (f"{TITLE} <span {RED}>vor 5 Minuten</span>", None),
    "age in a time element": (f"{TITLE} <time>Monday</time>", None),
    "age typed after a dash": (f"{TITLE} - 5 minutes ago", None),
    "count in brackets": (f"{TITLE} <span {RED}>(47)</span>", None),
    "count in small type": (f"{TITLE} <span {SMALL}>47</span>", None),
    "count known only by its class": (f'{TITLE} <span class="commentCount">47</span>', None),
    "badge after": (f"{TITLE} <span {RED}>Video</span>", None),
    "plate after": (f"{TITLE} <span {PLATE}>Members</span>", None),
    "byline": (f'{TITLE} <i style="font-weight:400">by Ann Lee</i>', None),
    "source in small type": (f"{TITLE} <span {SMALL}>Island Wire</span>", None),
    "kicker in bolder type": (f'<b>Sea travel</b> <span style="font-weight:400">{TITLE}</span>', "Sea travel"),
    "kicker with a stop": (f'<b>News from islands.</b> <span style="font-weight:400">{TITLE}</span>', "News from islands."),
    "letter of an icon font": (f"<i>&#xe901;</i> {TITLE}", None),
    "bullet": (f"▶ {TITLE}", None),
    "soft hyphens": ("Fer&shy;ry ser&shy;vice re&shy;turns to the&nbsp;is<wbr>lands", None),
}  # fmt: skip

# (markup, the headline)
WHOLE = {
    "emphasis first": ("<em>Hamilton</em> Returns To The Islands", "Hamilton Returns To The Islands"),
    "colour first": (f"<span {RED}>Ferry</span> service returns to the islands", TITLE),
    "coloured name on the last line": (f"Islanders cheer their captain<br><span {RED}>Ann Lee</span>", "Islanders cheer their captain Ann Lee"),
    "colour in the middle": (f"Ferry service <span {RED}>returns</span> to the islands", TITLE),
    "colour last": (f"Ferry service returns to <span {RED}>the islands</span>", TITLE),
    "coloured name with an ending": (f"<span {RED}>Ann Lee</span>’s ferry is back at last", "Ann Lee’s ferry is back at last"),
    "coloured number first": (f"<span {RED}>10</span> Ways To Reach The Islands", "10 Ways To Reach The Islands"),
    "coloured number last": (f"Death toll in the storm rises to <span {RED}>12</span>", "Death toll in the storm rises to 12"),
    "subscript": ("Ferries must halve their CO<sub>2</sub>", "Ferries must halve their CO2"),
    "coloured ruby first": (f"<ruby {RED}>島<rt>しま</rt></ruby> への船がまた動く", "島 への船がまた動く"),
    "words in a plain wrapper first": ('<span style="display:inline-block">Ferry Service</span> Returns To The Islands', "Ferry Service Returns To The Islands"),
    "words in brackets last, in the same style": (f"{TITLE} <span>(at last)</span>", f"{TITLE} (at last)"),
    "end of a word in small type": (f"Ferry returns to Pier 1<span {SMALL}>st</span>", "Ferry returns to Pier 1st"),
    "ruby with a wide reading": ("<ruby>志<rt>こころざしのある</rt></ruby>の船がまた動く", "志の船がまた動く"),
    "source in a colour": ('Ferry service returns to <span style="color:#6090c0">Seal Island</span>', "Ferry service returns to Seal Island"),
    "bold name in a title with capitals": ('<b>Ann Lee</b> <span style="font-weight:400">Returns to the Islands</span>', "Ann Lee Returns to the Islands"),
    "lines that grow": ('<div>Ferry service</div><div style="font-size:26px">returns to the islands</div>', TITLE),
    "lines that shrink": ('<div style="font-size:30px">Ferry service</div><div>returns to the islands</div>', TITLE),
    "prefix in the same style": (f"Analysis: {TITLE}", f"Analysis: {TITLE}"),
    "age that is part of the sentence": ("The last ferry left 5 hours ago", "The last ferry left 5 hours ago"),
    "line break": ("Ferry service returns<br>to the islands", TITLE),
    "larger last word": ('Ferry service returns to the <span style="font-size:30px">islands</span>', TITLE),
    "larger first words": ('<span style="font-size:22px">Ferry Service</span><br>Returns To The Islands At Last', "Ferry Service Returns To The Islands At Last"),
    "ruby": ("<ruby>島<rt>しま</rt></ruby>への<ruby>船<rt>ふね</rt></ruby>がまた<ruby>動<rt>うご</rt></ruby>く", "島への船がまた動く"),
    "break hint in Japanese": ("島への船が<em>運航</em>を<wbr>再開した", "島への船が運航を再開した"),
    "colour in Chinese": (f"<span {RED}>渡轮</span>服务九个月后恢复运营", "渡轮服务九个月后恢复运营"),
}  # fmt: skip


def only_placement(read, markup):
    (placement,) = read(page(f"{OTHERS}<article>{markup}</article>"), STORY)[0].placements
    return placement


@pytest.mark.parametrize(("markup", "kicker"), TRIMMED.values(), ids=TRIMMED)
def test_what_is_set_apart_is_no_part_of_the_headline(read, markup, kicker):
    placement = only_placement(read, f'<h2><a href="{STORY}">{markup}</a></h2>')
    assert (placement.headline, placement.kicker) == (TITLE, kicker)


@pytest.mark.parametrize(("markup", "headline"), WHOLE.values(), ids=WHOLE)
def test_the_headlines_own_words_stay(read, markup, headline):
    placement = only_placement(read, f'<h2><a href="{STORY}">{markup}</a></h2>')
    assert (placement.headline, placement.kicker) == (headline, None)


NUMBERED = {
    "rank": "<span>{n}</span> {title}",
    "rank in a tag of emphasis": "<em>{n}</em> {title}",
    "count": "{title} <span>{n}</span>",
    "time": "<span>12:4{n}</span> {title}",
    "age in a language that no list has": "{title} <span>{n} นาทีที่แล้ว</span>",
}


@pytest.mark.parametrize("pattern", NUMBERED.values(), ids=NUMBERED)
def test_a_number_that_every_item_has_is_no_part_of_it(read, pattern):
    items = [pattern.format(n=n, title=title) for n, title in enumerate(LONG, 1)]
    assert headlines(read(page(f"<ul>{links(items)}</ul>"))) == LONG


def test_vertical_text_is_read_down_its_columns(read):
    markup = f'<h2 style="writing-mode:vertical-rl;height:130px"><a href="{STORY}"><span style="font-weight:400">交通</span><br>島への船が<em>運航</em>を再開した</a></h2>'
    placement = only_placement(read, markup)
    assert (placement.headline, placement.kicker) == ("島への船が運航を再開した", "交通")


OTHER = "Notes from our man on the quay"


def in_link(*blocks):
    return f'<a href="{STORY}">{"".join(blocks)}</a>'


# Cards in which the headline competes with another phrase.
CHOSEN = {
    "bolder": in_link(f"<div>{OTHER}</div><p><b>{TITLE}</b></p>"),
    "in a heading": in_link(f'<div style="font-size:18px">{OTHER}</div><h3 style="font:15px serif">{TITLE}</h3>'),
    "class of a title": in_link(f"<div>{OTHER}</div><p class=title>{TITLE}</p>"),
    "class of something else": in_link(f"<div class=standfirst>{OTHER}</div><p>{TITLE}</p>"),
    "not prose": in_link(f'<div style="font-size:17px">{SUMMARY}</div><p>{TITLE}</p>'),
    "not a short label": in_link(f'<p>{TITLE}</p><div style="font-size:18px">Transport</div>'),
    "larger than a kicker that is a heading": in_link(f'<h3 style="font-size:14px">Transport and travel news</h3><p style="font-size:20px">{TITLE}</p>'),
    "summary on the next line": in_link(f"<b>{TITLE}</b><br>Islanders have waited for nine long months and more"),
    "class of a title round it": in_link(f"<div>{OTHER}</div><div class=title><div>{TITLE}</div></div>"),
    "unlinked words after a dash": f'<li><a href="{STORY}">{TITLE}</a> - from our man on the quay</li>',
    "unlinked capitals after the link in a heading": f'<h2><a href="{STORY}">{TITLE}</a> <span>Island Wire</span></h2>',
    "plainer second line linked apart": f'<div><a href="{STORY}"><b>{TITLE}</b></a><br><a href="{STORY}">Islanders have waited for nine long months and more</a></div>',
    "unlinked title of its block": f'<h2>All the latest from the coast</h2><p><a href="{STORY}">{TITLE}</a></p>',
    "linked line by line": f'<h2><a href="{STORY}">Ferry service returns</a> <a href="/video/1">Video</a><br><a href="{STORY}">to the islands</a></h2>',
    "end of a heading linked": f'<h2>Ferry service <a href="{STORY}">returns to the islands</a></h2>',
    "middle of an item linked": f'<li>Ferry <a href="{STORY}">service returns</a> to the islands</li>',
    "unlinked byline after the link": f'<li><a href="{STORY}">{TITLE}</a> by Ann Lee</li>',
    "unlinked label before the link": f'<li>Transport: <a href="{STORY}">{TITLE}</a> (Island Wire)</li>',
    "unlinked words in smaller type": f'<li><a href="{STORY}">{TITLE}</a> <small>and more from the coast</small></li>',
    "unlinked second sentence": f'<li><a href="{STORY}">{TITLE}</a> at last. Islanders queued from dawn</li>',
    "caption of a picture that never came": f'{LINKED}<p><a href="/2027/01/02/other">{LONG[0]}</a></p><figure><a href="{STORY}"><figcaption style="font-size:10px">{OTHER}</figcaption></a></figure>',
}  # fmt: skip


@pytest.mark.parametrize("markup", CHOSEN.values(), ids=CHOSEN)
def test_the_headline_is_chosen(read, markup):
    assert only_placement(read, markup).headline == TITLE


def test_a_heading_with_capitals_is_whole_though_only_its_start_is_linked(read):
    markup = f'<h2><a href="{STORY}">Ferry Service Returns</a> To The Islands</h2>'
    assert only_placement(read, markup).headline == "Ferry Service Returns To The Islands"


def test_a_label_with_a_colon_does_not_run_on_into_lower_case(read):
    markup = f'<li>Transport: <a href="{STORY}">{TITLE.lower()}</a></li>'
    assert only_placement(read, markup).headline == TITLE.lower()


def test_a_short_title_beats_its_linked_summary(read):
    markup = in_link('<b style="font-size:20px">Ferry returns</b>') + in_link(f"<p>{SUMMARY}</p>")
    assert only_placement(read, markup).headline == "Ferry returns"


def test_a_short_title_beats_a_kicker_of_its_own_length(read):
    placement = only_placement(read, f"<h2>{in_link(f'<span {RED}>The Big Read.</span> The long goodbye')}</h2>")
    assert (placement.headline, placement.kicker) == ("The long goodbye", "The Big Read.")


def test_a_short_title_in_large_type_beats_its_read_more_link(read):
    markup = f'<div style="font-size:24px">The long goodbye</div><p>{SUMMARY}</p>{in_link("Read more")}'
    assert only_placement(read, markup + "<p>Calm</p>" * 3).headline == "The long goodbye"


def test_a_kicker_lies_outside_the_box(read):
    with_kicker, plain = placements(read(page(links([f"<span {RED}>Transport</span> {TITLE}", TITLE]))))
    assert with_kicker.box.x > plain.box.x + 50


@pytest.mark.parametrize(
    ("label", "headline"),
    [
        ("Privacy policy", "Government cuts the housing allowance next year"),
        ("Datenschutzerklärung", "Hallitus leikkaa asumistukea ensi vuonna"),
        ("国际新闻", "政府明年削减住房补贴"),
        ("プライバシーポリシー", "政府が来年から住宅手当を削減"),
        ("개인정보", "정부, 내년부터 주거수당 삭감"),
        ("Bất động sản thế giới", "Chính phủ cắt giảm trợ cấp nhà ở vào năm tới"),
        ("ข่าวต่างประเทศ", "รัฐบาลลดเงินช่วยเหลือค่าที่อยู่อาศัยในปีหน้า"),
    ],
)
def test_length_is_counted_fairly_in_every_script(label, headline):
    assert count_words(label) < 4 <= 5 <= count_words(headline)


@given(st.text(max_size=80))
def test_any_text_has_a_length_and_a_note_is_a_stock_phrase(text):
    assert 0 <= count_words(text) <= 1.4 * len(text)
    assert is_stock_phrase(text) or not is_note(text)


def test_hidden_marks_go_but_joiners_stay(read):
    title = "کشتی\u200cها به جزیره باز می\u200cگردند 👩\u200d✈️ क्\u200dष"
    marks = "\u200b\u200c\u200d\ufeff\u200d\u200c" * 9
    assert only_placement(read, f'<h2><a href="{STORY}">{title}{marks}</a></h2>').headline == title
