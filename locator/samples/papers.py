"""A sample newspaper's homepage, and its labels.

The templates mark each teaser's headline and picture as they lay it out. The marks become the labels, and are taken
out of the page, so the labels are right by construction and the page gives the search no hint.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from locator.samples import stories as pools
from locator.samples.stories import SampleStory
from locator.templating import environment

_MARK = re.compile(r' data-mark="[^"]*"')


@dataclass(frozen=True)
class Paper:
    name: str
    url: str
    stories: tuple[SampleStory, ...]  # the pool, in the order of the saved page
    slots: int  # how many stories a reader sees; the next three are linked but hidden

    def render(self, stories: Sequence[SampleStory] | None = None, base_url: str | None = None) -> str:
        """The homepage with `stories` (at least `slots`), the lead first. Pictures are at their `picture_path`."""
        return _MARK.sub("", self._marked(stories or self.stories, base_url or self.url))

    def labels(self) -> dict[str, Any]:
        """The content of `labels.json` for the page that `render()` gives."""
        teasers: dict[str, dict[str, dict[str, str | None]]] = {}
        hidden = []
        for element in LexborHTMLParser(self._marked(self.stories, self.url)).css("[data-mark]"):
            part, teaser, path = str(element.attributes["data-mark"]).split()
            if part == "hidden":
                hidden.append(self.url + path)
            else:
                parts = teasers.setdefault(self.url + path, {}).setdefault(teaser, {"headline": None, "image": None})
                parts[part] = _xpath(element)
        articles = [{"url": url, "placements": list(each.values())} for url, each in teasers.items()]
        return {"articles": articles, "hidden": hidden, "lead": [self.url + self.stories[0].path]}

    def save(self, folder: Path) -> None:
        """Write `page.html`, the pictures that it shows, and `labels.json`."""
        html = self.render()
        (folder / "pictures").mkdir(parents=True, exist_ok=True)
        (folder / "page.html").write_text(html, encoding="utf-8")
        (folder / "labels.json").write_text(json.dumps(self.labels(), indent=1) + "\n", encoding="utf-8")
        for story in (*self.stories, pools.ADVERT):
            if story.picture_path in html:
                (folder / story.picture_path).write_bytes(story.picture())

    def _marked(self, stories: Sequence[SampleStory], base_url: str) -> str:
        if len(stories) < self.slots:
            raise ValueError(f"the {self.name} needs {self.slots} stories, not {len(stories)}")
        return environment.get_template(f"samples/{self.name}.html").render(
            stories=stories[: self.slots],
            unseen=stories[self.slots : self.slots + 3],
            advert=pools.ADVERT,
            base=base_url.rstrip("/"),
        )


def _xpath(element: LexborNode) -> str:
    parent = element.parent
    if element.tag == "html" or parent is None:
        return "/*"
    siblings = [each.mem_id for each in parent.iter() if each.is_element_node]
    return f"{_xpath(parent)}/*[{siblings.index(element.mem_id) + 1}]"


BROADSHEET = Paper("broadsheet", "https://meridian.example", pools.BROADSHEET, slots=30)
TABLOID = Paper("tabloid", "https://dailyflash.example", pools.TABLOID, slots=24)
COURIER = Paper("courier", "https://harbourcourier.example", pools.COURIER, slots=12)  # only the demo shows it
PAPERS = (BROADSHEET, TABLOID, Paper("rtl", "https://almarsa.example", pools.ARABIC, slots=22))  # the ground truth
