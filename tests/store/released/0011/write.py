"""How the dumps in this folder were made. It runs with the code of commit ee84627, not with today's:

    python write.py STORE

Then `sqlite3 STORE .dump`, or `pg_dump --inserts --no-owner`. It also writes the last page, and that release's answers.
In all of them, the image's temporary folder was then renamed to /pictures.
"""

import sys
import tempfile
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path

from PIL import Image

from locator import Locator
from locator.cli import main
from locator.samples import BROADSHEET

HERE, HOME = Path(__file__).parent, f"{BROADSHEET.url}/"


def track(*words):
    assert main(["track", "--db", sys.argv[1], *map(str, words)]) == 0


first = list(BROADSHEET.stories)
swapped = [first[3], *first[1:3], first[0], *first[4:]]
quake = replace(first[2], path="/world/quake-in-chile-7654321", headline="Strong earthquake shakes Chile", id=900)
retitled = replace(first[1], headline="A wholly new wording for the second story")
editions = [first, swapped, [swapped[0], retitled, quake, *swapped[3:]]]
for hour, stories in enumerate(editions, 8):
    (HERE / "page.html").write_text(BROADSHEET.render(stories), encoding="utf-8")
    track("import", HERE / "page.html", "--at", f"2027-01-03T{hour:02}:00Z")

with tempfile.TemporaryDirectory() as folder:
    image = Path(folder, "shot.png")
    with Locator() as locator:
        Image.fromarray(locator.locate(HERE / "page.html").screenshot[:900]).save(image)
    track("import", image, "--site", "https://pixels.example/", "--at", "2027-01-03T08:00Z")
    Path(folder, "clicks.csv").write_text(f"time,url,clicks\n2027-01-03 10:00,{BROADSHEET.url}{quake.path},42")
    track("clicks", Path(folder, "clicks.csv"), "--site", HOME, "--per", "hour", "--timezone", "UTC")
track("alert", "add", "json://127.0.0.1:9/", "--on", "lead", "--on", "watched")
track("watch", BROADSHEET.url + quake.path)
track("export", "-o", HERE / "export.csv")
with (HERE / "changes.json").open("w", encoding="utf-8") as file, redirect_stdout(file):
    track("changes", HOME, "--since", "2027-01-01", "--json")
