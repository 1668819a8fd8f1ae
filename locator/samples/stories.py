"""The made-up news. Each row is `section | scene of the picture | kicker | headline | summary`."""

import re
import zlib
from dataclasses import dataclass
from importlib.resources import files
from urllib.parse import quote


@dataclass(frozen=True)
class SampleStory:
    id: int
    path: str  # of the article, from the site's root
    section: str
    scene: str  # what its picture shows
    kicker: str
    headline: str
    summary: str

    @property
    def picture_path(self) -> str:
        """Where the homepage looks for the picture, relative to itself."""
        return f"pictures/{self.id}.webp"

    def picture(self) -> bytes:
        """The story's own picture, as WebP. A poster has the headline baked in."""
        from locator.samples.pictures import draw

        return draw(self.scene, self.id, self.headline)


def _pool(name: str, path: str) -> tuple[SampleStory, ...]:
    """The stories of `templates/samples/NAME.txt`, with addresses after the pattern `path`."""
    stories = []
    for row in files("locator.templates").joinpath(f"samples/{name}.txt").read_text("utf-8").splitlines():
        section, scene, kicker, headline, summary = (cell.strip() for cell in row.split("|"))
        number = 100_000 + zlib.crc32(headline.encode()) % 900_000
        words = re.findall(r"\w+", headline.lower().replace("’", ""))
        pattern = "/p/{id}" if len(words) <= 2 else path  # the shortest titles get short addresses too
        address = quote(pattern.format(section=section.lower(), slug="-".join(words[:7]), id=number))
        stories.append(SampleStory(number, address, section, scene, kicker, headline, summary))
    return tuple(stories)


BROADSHEET = _pool("broadsheet", "/{section}/2027/01/04/{slug}")
TABLOID = _pool("tabloid", "/{section}/{id}/{slug}.html")
ARABIC = _pool("rtl", "/news/{id}/{slug}")
# For the demo: the broadsheet's news in its rivals' words, and some that it lacks.
TABLOID_RIVAL = _pool("tabloid-rival", "/{section}/{id}/{slug}.html")
COURIER = _pool("courier", "/{section}/{slug}-{id}")
ADVERT = SampleStory(100, "/", "", "coast", "", "", "")  # the picture of paid cards
