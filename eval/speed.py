"""Wall times of whole commands on saved pages, side by side; and memory, scaling and start-up.

The floor is the browser's own work: start, load the page, take one screenshot. `auto` is told where each link is, so it
is compared only with the floor. Each blind method is compared with the textbook recipe for the same descriptor.
"""

import argparse
import json
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from email.mime.multipart import MIMEMultipart
from email.mime.text import MIMEText
from pathlib import Path

import psutil

from locator import Locator
from locator.model.image import save_image

LOCATE = [str(Path(sys.executable).with_name("locate"))]
NAMED_METHODS = ("sift", "surf", "brief", "brisk", "ncc")
WITH_TEXTBOOK = ("sift", "brief", "brisk", "ncc")  # OpenCV's wheels have no SURF
BUTTONS = 280


def seconds(*command):
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode not in (0, 1) or "Traceback" in done.stderr:
        raise SystemExit(f"{command} failed: {done.stderr}")
    return time.perf_counter() - started


def side_by_side(runs, *commands):
    """The median time of each command, taking turns."""
    rounds = [[seconds(*command) for command in commands] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def peak_megabytes(*command):
    """Of the command's own process: the browser and its driver aside."""
    process, peak = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.005)
    return peak / 1e6


def labelled_urls(home):
    return [article["url"] for article in json.loads(home.with_name("labels.json").read_text())["articles"]]


def url_list(home, scratch):
    path = scratch / f"{home.parent.name}.txt"
    path.write_text("\n".join(labelled_urls(home)))
    return path


def floor_command(home, baseline, scratch):
    (scratch / "no-articles.txt").touch()
    return [*baseline, "--home", home, "--articles", scratch / "no-articles.txt", "--method", "link"]


def against_floor(homes, baseline, runs, scratch):
    def show(name, floor, ours):
        print(f"{name:26} floor {floor:5.2f} s   --all {ours:5.2f} s   {ours / floor:.2f}x")

    def timed(home):
        return side_by_side(runs, floor_command(home, baseline, scratch), [*LOCATE, "--home", home, "--all", "--json"])

    times = {}
    for home in homes:
        times[home.parent.name] = timed(home)
        show(home.parent.name, *times[home.parent.name])
    show("all pages", *map(sum, zip(*times.values(), strict=True)))
    worst = max(times, key=lambda name: times[name][1] / times[name][0])
    show(f"worst: {worst}", *times[worst])
    show(f"{BUTTONS} small frames", *timed(page_with_buttons(scratch)))


def against_textbook(home, baseline, runs, scratch):
    asked = ["--home", home, "--articles", url_list(home, scratch), "--method"]
    floor, auto = side_by_side(runs, floor_command(home, baseline, scratch), [*LOCATE, *asked, "auto"])
    print(f"{home.parent.name}, every label: floor {floor:.2f} s; auto (guided) {auto:.2f} s. Blind:")
    for method in NAMED_METHODS:
        (ours,) = side_by_side(runs, [*LOCATE, *asked, method])
        line = f"  {method:5} {ours:5.2f} s"
        if method in WITH_TEXTBOOK:
            textbook = seconds(*baseline, *asked, method)
            line += f"   textbook {method:5} {textbook:6.1f} s   {textbook / ours:.1f} times as long"
        print(line)


def given_screenshots(home, other, runs, scratch):
    """The search tries every scale before it gives up on an image, so one of another page takes longest."""
    images = scratch / "own.jpg", scratch / "other.jpg"
    with Locator() as locator:
        for page, image in zip((home, other), images, strict=True):
            save_image(image, locator.locate(page, method="dom").screenshot[:6000])
    own, none = side_by_side(runs, *([*LOCATE, "--home", home, "--all", "--screenshot", image] for image in images))
    print(f"--screenshot, the top 6,000 px as JPEG: of the same page {own:.2f} s; of another page {none:.2f} s")


def further_article(home):
    first, *others = labelled_urls(home)
    with Locator() as locator, locator.open(home) as page:
        page.locate(first)
        times = []
        for url in others:
            started = time.perf_counter()
            page.locate(url)
            times.append(1000 * (time.perf_counter() - started))
    print(f"a further article on an open page: median {statistics.median(times):.2f} ms, at most {max(times):.1f} ms")


def tall_page(rows, scratch):
    """A page of `rows` rows of four different teasers."""
    words = "harbour council school market storm bridge budget river museum railway festival hospital".split()
    dice = random.Random(rows)
    cards = "".join(
        f'<article><a href="https://post.example/2027/01/04/story-number-{number}"><div style="height:150px;'
        f'background:hsl({number * 47},40%,60%)"></div><h3>'
        f"{' '.join(dice.choices(words, k=7)).capitalize()}</h3></a></article>"
        for number in range(4 * rows)
    )
    path = scratch / f"tall-{rows}.html"
    path.write_text(f'<!doctype html><body style="display:grid;gap:20px;grid-template-columns:repeat(4,1fr)">{cards}')
    return path


def page_with_buttons(scratch):
    """A saved page with a share button, in a frame of its own, under each story."""
    page = MIMEMultipart("related")
    stories = "".join(
        f'<h3><a href="/2027/01/04/story-{number}">Harbour story {number * 7919} is told again today</a></h3>'
        f'<iframe src="cid:{number}@buttons" width=110 height=22></iframe>'
        for number in range(BUTTONS)
    )
    parts = [("Content-Location", "https://post.example/", f'<!doctype html><body style="columns:4">{stories}')]
    parts += [
        ("Content-ID", f"<{number}@buttons>", '<a href="https://social.example/">Share</a>')
        for number in range(BUTTONS)
    ]
    for header, name, html in parts:
        part = MIMEText(html, "html", "utf-8")
        part[header] = name
        page.attach(part)
    path = scratch / "buttons.mhtml"
    path.write_bytes(page.as_bytes(policy=page.policy.clone(linesep="\r\n")))
    return path


def scaling(runs, scratch):
    for method in ("auto", "ncc"):
        commands = [[*LOCATE, "--home", tall_page(rows, scratch), "--all", "--method", method] for rows in (18, 180)]
        short, tall = side_by_side(runs, *commands)
        print(f"{method}: a page of 72 teasers {short:.2f} s; ten times as tall {tall:.2f} s, {tall / short:.1f}x")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="?", type=Path, default=Path("groundtruth"), help="a folder of labelled pages")
    parser.add_argument("--baseline", default=f"{sys.executable} -m eval.textbook", help="another textbook's command")
    parser.add_argument("--textbook-page", help="the page for the textbook recipes; the first by default")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    homes = sorted(next(labels.parent.glob("page.*html")) for labels in args.pages.glob("*/labels.json"))
    chosen = next((home for home in homes if home.parent.name == args.textbook_page), homes[0])
    largest = max(homes, key=lambda home: home.stat().st_size)
    with tempfile.TemporaryDirectory() as scratch:
        against_floor(homes, shlex.split(args.baseline), args.runs, Path(scratch))
        against_textbook(chosen, shlex.split(args.baseline), args.runs, Path(scratch))
        given_screenshots(chosen, homes[homes.index(chosen) - 1], args.runs, Path(scratch))
        further_article(chosen)
        scaling(args.runs, Path(scratch))
    for method in ("auto", *NAMED_METHODS):
        peak = peak_megabytes(*LOCATE, "--home", largest, "--all", "--json", "--method", method)
        print(f"peak memory on {largest.parent.name}, {method}: {peak:.0f} MB")
    print(f"locate --help: {side_by_side(5, [*LOCATE, '--help'])[0]:.2f} s")


if __name__ == "__main__":
    main()
