"""Front pages of random design, with the sample newspapers' stories.

Few real outlets can be had to learn from, and each has only a few ways of setting a teaser. These pages mix all the
common ones: the picture above, below, beside or behind the headline, with and without kickers, summaries and rules.
They teach which picture goes with which headline. For the other questions they did worse than real pages alone.
A labelled headline has `data-headline`, and its picture has `data-picture` with the same number.
"""

import base64
import random
from functools import cache
from html import escape
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np

from locator.samples import stories

DESIGN_PREFIX = "design-"  # of such a page's files among the examples
WIDTH, HEIGHT = 1366, 1800
ENGLISH = (*stories.BROADSHEET, *stories.TABLOID, *stories.COURIER)
LATIN_FONTS = ("Liberation Sans", "Liberation Serif", "Noto Sans", "Noto Serif", "Liberation Sans Narrow")
ARABIC_FONTS = ("Noto Kufi Arabic", "Noto Naskh Arabic", "Noto Sans Arabic", "DejaVu Sans")
ARABIC_SHARE = 0.2
COLOURS = ("#c00", "#05a", "#063", "#707", "#b50", "#666")
GRIDS = ((1, 1, 1), (1, 1, 1, 1), (2, 1, 1), (1, 2, 1), (2, 1), (3, 2, 2), (1, 1), (1, 1, 1, 1, 1), (5, 3, 3))
PLACES = {"above": 5, "below": 2, "start": 3, "end": 3, "under start": 2.5, "under end": 1, "behind": 1.5, "none": 4}
WIDE = 480  # pixels; a column this wide has large type
NARROW = 270  # and one this narrow has no room for a picture beside the text
DETAILS = ("2 hours ago", "14:05", "5 min read", "4 Jan 2027", "By Our Correspondent", "Staff | 12 comments")


class Card(NamedTuple):
    """How the teasers of one column, or of one row of equal columns, are set."""

    place: str  # of the picture: one of PLACES
    size: int  # of the headline's type
    shape: float  # the picture's width over its height
    share: int  # percent of the width, for a picture beside the text
    is_centred: bool  # such a picture and its text share their middle, not their top
    parts: frozenset  # of "kicker", "summary", "details", "caption", "related" and "panel"


class Designer:
    """Makes one page. The same seed gives the same page."""

    def __init__(self, seed):
        self._dice = dice = random.Random(seed)
        self._numbers = count()
        self._is_arabic = dice.random() < ARABIC_SHARE
        self._stories = [each for each in (stories.ARABIC if self._is_arabic else ENGLISH) if each.summary]
        self._gutter, self._space = dice.choice((16, 20, 24, 32, 40)), dice.choice((5, 8, 10, 14))
        self._width = dice.choice((980, 1100, 1200, 1300))

    def page(self):
        menu = "".join(f"<span>{each.kicker or each.section}</span>" for each in self._dice.sample(self._stories, 8))
        rows = "".join(self._row(is_first=not number) for number in range(6))
        direction = "rtl" if self._is_arabic else "ltr"
        return f"<!doctype html><meta charset=utf-8><body dir={direction}>{self._style()}<nav>{menu}</nav>{rows}"

    def _style(self):
        choice, space = self._dice.choice, self._space
        fonts = ARABIC_FONTS if self._is_arabic else LATIN_FONTS
        leading = 0.25 if self._is_arabic else 0
        rule = "1px solid #ccc"
        return f"""<style>html {{ background: {choice(("#fff", "#fff", "#f4f4f4", "#fdf1e5"))}; overflow: hidden }}
        body {{ width: {self._width}px; margin: {choice((20, 60, 120))}px auto; font-family: '{choice(fonts)}' }}
        nav {{ display: flex; gap: 28px; margin-bottom: 30px; font-size: 15px; font-weight: {choice((400, 700))} }}
        h2 {{ font-size: {choice((16, 20, 26))}px; margin: 0 0 14px; color: {choice(("#000", *COLOURS))} }}
        section {{ display: grid; gap: {self._gutter}px; margin-bottom: {choice((10, 24, 40))}px }}
        section > div + div {{ {choice(("", "", f"border-inline-start: {rule}; padding-inline-start: 14px"))} }}
        article {{ margin-bottom: {space + choice((8, 14, 22))}px; position: relative }}
        article + article {{ {choice(("", f"border-top: {rule}; padding-top: {space + 6}px"))} }}
        article, .text {{ display: flex; flex-direction: column; gap: {space}px }}
        .panel {{ background: {choice(("#eee", "#e8eef5"))}; padding: 12px }} .beside {{ display: flex; gap: 14px }}
        .behind {{ position: absolute; bottom: 14px; inset-inline: 14px }} .behind * {{ color: #fff }}
        h3, li {{ font: {choice((400, 700, 700, 700))} 15px/{choice((1.12, 1.2, 1.3, 1.4)) + leading} '{choice(fonts)}';
          color: {choice(("#000", "#111", "#333", "#036"))} }} h3, p, ul {{ margin: 0 }}
        ul {{ padding-inline-start: 16px }} li {{ font-size: 14px; margin-bottom: {choice((5, 8, 12))}px }}
        p {{ font-size: {choice((13, 14, 15, 16))}px; line-height: {choice((1.3, 1.45, 1.7)) + leading};
          color: {choice(("#222", "#444", "#666"))} }} small {{ font-size: {choice((11, 12, 13))}px; color: #777 }}
        b {{ font-size: {choice((11, 13, 14))}px; color: {choice(("#000", *COLOURS))}; margin-bottom: -4px;
          text-transform: {choice(("none", "uppercase"))} }} img {{ width: 100%; object-fit: cover; flex: none }}
        </style>"""

    def _row(self, is_first):
        dice = self._dice
        grid = dice.choice(GRIDS)
        widths = [self._width * part / sum(grid) - self._gutter for part in grid]
        height = dice.choice((450, 650) if is_first else (200, 350, 500))
        cards = {width: self._card(width) for width in widths}
        columns = "".join(f"<div>{self._column(cards[width], width, height)}</div>" for width in widths)
        title = f"<h2>{dice.choice(self._stories).section}</h2>" if not is_first and dice.random() < 0.6 else ""
        sizes = " ".join(f"minmax(0, {part}fr)" for part in grid)
        return f"{title}<section style='grid-template-columns: {sizes}'>{columns}</section>"

    def _column(self, card, width, height):
        dice = self._dice
        if dice.random() < 0.08:  # an advert
            return self._picture(dice.choice(self._stories), f"aspect-ratio: {dice.choice((0.8, 1.2))}")
        teasers = [self._teaser(card)]
        height -= _rough_height(card, width)
        if dice.random() < 0.5:
            card = self._card(min(width, WIDE - 1), ("start", "end", "under start", "none"))
        while height > _rough_height(card, width) / 2:
            teasers.append(self._teaser(card._replace(place="none") if dice.random() < 0.12 else card))
            height -= _rough_height(card, width)
        return "".join(teasers)

    def _card(self, width, places=tuple(PLACES)):
        dice = self._dice
        if width < NARROW:
            places = [place for place in places if place in ("above", "below", "none", "end")]
        (place,) = dice.choices(places, [PLACES[place] for place in places])
        chances = {"kicker": 0.35, "summary": 0.45, "details": 0.4, "caption": 0.2, "related": 0.15, "panel": 0.1}
        is_wide = width >= WIDE
        return Card(
            place=place,
            size=dice.choice((20, 24, 28, 34, 40) if is_wide else (15, 16, 17, 18, 20, 22)),
            shape=dice.choice((1.78, 1.5, 1.5, 1.33, 1)),
            share=dice.choice((30, 45, 60, 66) if is_wide else (25, 30, 36, 42)),
            is_centred=dice.random() < 0.15,
            parts=frozenset(part for part, chance in chances.items() if dice.random() < chance),
        )

    def _teaser(self, card):
        story, number = self._dice.choice(self._stories), next(self._numbers)
        related = "".join(
            f"<li><span data-headline={next(self._numbers)}>{escape(each.headline)}</span>"
            for each in self._dice.sample(self._stories, 2)
        )
        details = story.kicker if self._is_arabic else self._dice.choice(DETAILS)
        credit = story.kicker if self._is_arabic else f"{story.summary[:50]}. Photo: Agency"
        others = self._dice.sample(self._stories, self._dice.choice((0, 1, 1, 2, 3)))
        summary = " ".join(each.summary for each in (story, *others))
        parts = {
            "kicker": f"<b>{escape(story.kicker)}</b>",
            "summary": f"<p>{escape(summary)}</p>",
            "details": f"<small>{escape(details)}</small>",
            "caption": f"<small>{escape(credit)}</small>",
            "related": f"<ul>{related}</ul>",
        }
        shown = {name: html if name in card.parts else "" for name, html in parts.items()}
        head = (
            f"{shown['kicker']}<h3 data-headline={number} style='font-size:{card.size}px'>{escape(story.headline)}</h3>"
        )
        rest = shown["summary"] + shown["details"] + shown["related"]
        style = f"aspect-ratio: {card.shape};"
        if card.place == "behind":
            style += "filter: brightness(0.55)"
        elif card.place.endswith(("start", "end")):
            style += f"width: {card.share}%"
        picture = self._picture(story, style, f"data-picture={number}")
        direction = "row-reverse" if card.place.endswith("end") else "row"
        alignment = "center" if card.is_centred else "start"
        beside = f"<div class=beside style='flex-direction: {direction}; align-items: {alignment}'>{picture}"
        text = "<div class=text style='flex: 1'>"
        if card.place.startswith("under"):
            body = f"{head}{beside}{text}{parts['summary']}{shown['details']}{shown['related']}</div></div>"
        else:
            body = {
                "above": picture + shown["caption"] + head + rest,
                "below": head + shown["summary"] + picture + shown["caption"] + shown["related"],
                "behind": f"{picture}<div class='text behind'>{head}</div>",
                "none": head + rest,
            }.get(card.place, f"{beside}{text}{head}{rest}</div></div>")
        is_on_panel = "panel" in card.parts and card.place != "behind"
        return f"<article class={'panel' if is_on_panel else 'plain'}>{body}</article>"

    def _picture(self, story, style, label=""):
        return f"<img {label} style='{style}' src='{photo(story.id % 20)}'>"


def _rough_height(card, width):
    picture = {"none": 0, "above": width, "below": width, "behind": width}.get(card.place, width * card.share / 200)
    return picture / card.shape + 3 * card.size + 50 * ("summary" in card.parts) + 70 * ("related" in card.parts)


@cache
def photo(seed):
    """Soft blots of colour, as a data URL."""
    blots = np.random.default_rng(seed).integers(20, 220, (9, 14, 3), np.uint8)
    image = cv2.resize(blots, (140, 90), interpolation=cv2.INTER_CUBIC)
    return "data:image/jpeg;base64," + base64.b64encode(cv2.imencode(".jpg", image)[1]).decode()
