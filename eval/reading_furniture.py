"""What other people's screenshots have and saved pages lack: a browser's window, adverts, topics and cookie bars."""

import random
from html import escape

from eval.reading_designs import ENGLISH, LATIN_FONTS, photo

SLOGANS = (
    "Make this the year you finally switch|Sleep better from the very first night|The savings account that works harder"
    "|Discover the new electric family car|Summer starts here: book your escape|Built for teams that move fast"
    "|Get three months for the price of one|Where great ideas become great businesses|Feel the difference in every step"
    "|Unlimited access to independent journalism|Fresh meals, delivered to the door|Invest in what matters most"
).split("|")
OFFERS = ("Learn more", "Shop now", "Get a quote", "Try it today", "Book now", "See the offer")
SITES = ("Inbox (3) - Mail", "New Tab", "Weather forecast for the week", "Shared documents", "Maps", "Train times")
BOOKMARKS = ("Work", "Calendar", "Reading list", "Recipes for the weekend", "Bank", "Timetable and fares", "Photos")


def furniture(kind, seed, width):
    """The HTML of a band across a page: kind is `window`, `advert`, `topics` or `consent`."""
    dice = random.Random(f"{kind} {seed}")
    inner = {"window": _window, "advert": _advert, "topics": _topics, "consent": _consent}[kind](dice, width)
    return (
        f"""<div id=band style="width: {width}px; overflow: hidden; font: 13px '{dice.choice(LATIN_FONTS)}'">{inner}"""
    )


def _window(dice, width):
    frame, paper, ink = dice.choice(
        (("#dee1e6", "#fff", "#222"), ("#202124", "#35363a", "#eee"), ("#eee", "#fafafa", "#000"))
    )
    titles = [each.headline for each in dice.sample(ENGLISH, dice.randint(1, 4))] + dice.sample(
        SITES, dice.randint(0, 2)
    )
    tabs = "".join(
        f"<div style='width: 210px; padding: 10px 16px; overflow: hidden; background: {frame if number else paper}'>"
        f"● {escape(title)}</div><div style='padding: 10px 6px'>×</div>"
        for number, title in enumerate(titles)
    )
    address = f"https://www.daily.example/{'-'.join(titles[0].lower().split()[: dice.randint(0, 7)])}"
    marks = " &emsp; ".join(dice.sample(BOOKMARKS, 5)) if dice.random() < 0.6 else ""
    return f"""<div style="font-family: 'Noto Sans'; white-space: nowrap; color: {ink}; background: {paper}">
    <div style="display: flex; padding: 6px 0 0 {dice.choice((8, 80))}px; background: {frame}">{tabs}</div>
    <div style="margin: 6px 90px; padding: 6px 20px; border-radius: 16px; font-size: 15px; background: {frame}">
    {escape(address)}</div><div style="padding: 2px 16px 6px">{marks}</div></div>"""


def _advert(dice, width):
    across, down = dice.choice(((970, 250), (728, 90), (970, 90), (1200, 280), (940, 160), (width, 120), (300, 250)))
    hue, is_dark = dice.randrange(360), dice.random() < 0.7
    ground = f"hsl({hue} {dice.randint(20, 90)}% {dice.randint(15, 45) if is_dark else dice.randint(75, 92)}%)"
    picture = f"<img src='{photo(dice.randrange(20))}' style='width: 30%; height: 100%'>" if dice.random() < 0.6 else ""
    small = f"<div style='font: 15px sans-serif'>{dice.choice(SLOGANS)}</div>" if dice.random() < 0.5 else ""
    size = min(down // 3, min(across, width) // 18, dice.randint(20, 44))
    return f"""<div style="padding: 14px 0; text-align: center; color: #888;
    background: {dice.choice(("#fff", "#eee"))}">
    {dice.choice(("", "Advertisement"))}<div style="display: flex; gap: 3%; align-items: center; margin: auto;
    justify-content: space-around; max-width: {across}px; height: {down}px; background: {ground};
    color: {"#fff" if is_dark else "#111"}">{picture}<div style="font: {dice.choice((400, 700))} {size}px sans-serif">
    {dice.choice(SLOGANS)}{small}</div><b style="padding: 10px;
    background: #fc3; color: #000">{dice.choice(OFFERS)}</b>"""


def _topics(dice, width):
    topics = [
        " ".join(each.headline.split()[: dice.randint(2, 4)]) for each in dice.sample(ENGLISH, dice.randint(3, 7))
    ]
    return f"""<div style="display: flex; gap: {dice.choice((16, 22, 32))}px; padding: 16px 40px; white-space: nowrap;
    justify-content: {dice.choice(("center", "start"))}; background: #fff; font-size: {dice.randint(13, 16)}px;
    font-weight: {dice.choice((400, 700))}"><b>{dice.choice(("Trending", "Topics", "In the news"))}</b>
    {"".join(f"<span>{escape(topic)}</span>" for topic in topics)}</div>"""


def _consent(dice, width):
    paper, ink = dice.choice((("#123", "#fff"), ("#222", "#eee"), ("#eee", "#111"), ("#036", "#fff"), ("#fd5", "#111")))
    title = dice.choice(("", "Your visit, your choice", "Before you read on", "Good journalism depends on readers"))
    return f"""<div style="display: flex; gap: 40px; align-items: center; padding: 14px {width // 24}px 24px;
    background: {paper}; color: {ink}"><div><b style="font-size: {dice.randint(15, 22)}px">{title}</b><br>
    We and our partners use cookies to measure how the site is read and to choose the adverts that you see.
    You can change your privacy settings at any time, at the foot of every page.</div>
    <b style="padding: 10px 30px; border: 1px solid; white-space: nowrap">Accept all</b></div>"""
