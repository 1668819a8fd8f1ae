"""Fills the templates of a layout with made-up records, and keeps the truth."""

import html
import random
import re
from dataclasses import dataclass, field

WORDS = re.findall(
    r"\w+",
    "harbour lantern copper meadow winter signal garden velvet engine orchard compass thunder marble island ribbon"
    " falcon timber canyon mirror saddle pepper willow anchor glacier basket violet furnace prairie walnut"
    " beacon cellar drum ember fossil granite hollow ivory juniper kettle ledger mosaic nectar oyster parcel quarry"
    " raven summit café",
)


@dataclass
class Listing:
    html: str = ""
    texts: list[str] = field(default_factory=list)  # of each record
    rows: list[dict[str, str]] = field(default_factory=list)  # the first has every field


class Maker:
    """Fills a layout's templates. `{name}` is a field, `[...]` is left out now and then, `{words}` is filler."""

    def __init__(self, seed: int, count: int) -> None:
        self.random, self.count, self.listing = random.Random(seed), count, Listing()

    def words(self, low: int, high: int) -> str:
        return " ".join(self.random.choices(WORDS, k=self.random.randint(low, high)))

    def _value(self, name: str) -> str:
        number = self.random.randint
        return {
            "title": lambda: self.words(3, 7).capitalize() + self.random.choice(["", "", "", ": a life", " & co, 2nd"]),
            "summary": lambda: f"{self.words(6, 14).capitalize()}, {self.words(4, 14)}.",
            "maker": lambda: self.words(2, 3).title(),
            "price": lambda: f"${number(1, 1400):,}.{number(10, 99)}",
            "date": lambda: f"{number(1, 28)} {self.random.choice(['Jan', 'May', 'Oct'])} {number(1995, 2026)}",
            "site": lambda: f"www.{self.words(1, 1)}.example/{number(1, 999)}.html",
            "code": lambda: str(number(10000, 99999)),
        }[name]()

    def record(self, template: str, highlight: str = "") -> str:
        is_first, row = not self.listing.rows, {}

        def optional(found: re.Match[str]) -> str:
            is_field = re.search(r"\{(?!words|n|id|cost)\w+\}", found[1])
            return found[1] if (is_first and is_field) or self.random.random() < 0.6 else ""

        def fill(found: re.Match[str]) -> str:
            fillers = {"words": self.words(2, 4), "n": len(self.listing.rows) + 1, "id": self.random.getrandbits(30)}
            fillers["cost"] = self._value("price")
            if found[1] in fillers:
                return str(fillers[found[1]])
            row[found[1]] = self._value(found[1])
            words = html.escape(row[found[1]]).split()
            if highlight and found[1] in ("title", "summary"):
                words = [highlight.format(word) if self.random.random() < 0.12 else word for word in words]
            return " ".join(words)

        markup = re.sub(r"\{(\w+)\}", fill, re.sub(r"\[([^]]*)\]", optional, template))
        self.listing.rows.append(row)
        self.listing.texts.append(" ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split()))
        return markup

    def records(self, template: str, highlight: str = "") -> list[str]:
        return [self.record(template, highlight) for _ in range(self.count)]

    def join(self, template: str, between: str = "", highlight: str = "", stranger: str = "") -> str:
        """All the records, with a `stranger` (an advert or a heading) before every fourth."""
        records = self.records(template, highlight)
        return between.join(
            stranger.format(words=self.words(2, 5)) + each if at % 4 == 3 else each for at, each in enumerate(records)
        )

    def rows(self, template: str, width: int, row: str, between: str = "") -> str:
        """The records in groups of `width`; the last group may be short."""
        cells = self.records(template)
        groups = ("".join(cells[at : at + width]) for at in range(0, len(cells), width))
        return between.join(row.format(group, words=self.words(1, 3).title()) for group in groups)

    def columns(self, template: str, width: int, between: str = "") -> str:
        """Non-contiguous records: `|` parts the cells that go in successive rows."""
        records = [each.split("|") for each in self.records(template)]
        self.listing.texts = [text.replace("|", "") for text in self.listing.texts]
        bands = (zip(*records[at : at + width], strict=True) for at in range(0, len(records), width))
        return between.join("".join(f"<tr>{''.join(row)}</tr>" for row in band) for band in bands)

    def links(self, count: int, template: str, low: int = 1, high: int = 2) -> str:
        return "".join(
            template.format(f'<a href="/{at}">{self.words(low, high).title()}</a>', n=self.random.randint(1, 400))
            for at in range(count)
        )


TITLE = '<a href="/item/{id}">{title}</a>'
PICTURE = '<a href="/item/{id}"><img src="/{id}.jpg"></a>'
