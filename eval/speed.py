"""Whole-command times side by side with the floor and the textbook recipes; memory, scaling and start-up."""

import argparse
import json
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from locator import Locator

LOCATE = [str(Path(sys.executable).with_name("locate"))]
NAMED_METHODS = {"sift": "sift", "surf": "sift", "brief": "brief", "brisk": "brisk", "ncc": "ncc"}  # and its textbook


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


def against_floor(homes, baseline, runs, scratch):
    totals = [0, 0]
    for home in homes:
        floor = [*baseline, "--home", home, "--articles", url_list(home, scratch), "--method", "link"]
        times = side_by_side(runs, floor, [*LOCATE, "--home", home, "--all", "--json"])
        totals = [total + each for total, each in zip(totals, times, strict=True)]
        print(f"{home.parent.name:26} floor {times[0]:5.2f} s   --all {times[1]:5.2f} s   {times[1] / times[0]:.2f}x")
    print(f"{'all pages':26} floor {totals[0]:5.2f} s   --all {totals[1]:5.2f} s   {totals[1] / totals[0]:.2f}x")


def against_textbook(home, baseline, runs, scratch):
    asked = ["--home", home, "--articles", url_list(home, scratch), "--method"]
    floor, auto = side_by_side(runs, [*baseline, *asked, "link"], [*LOCATE, *asked, "auto"])
    textbook = {method: seconds(*baseline, *asked, method) for method in set(NAMED_METHODS.values())}
    print(f"{home.parent.name}, every label: floor {floor:.2f} s; auto {auto:.2f} s, {auto / floor:.2f}x the floor,")
    print(f"  and {textbook['ncc'] / auto:.0f} times as fast as textbook ncc")
    for method, rival in NAMED_METHODS.items():
        (ours,) = side_by_side(runs, [*LOCATE, *asked, method])
        print(
            f"  {method:5} {ours:5.2f} s   textbook {rival:5} {textbook[rival]:6.1f} s   {textbook[rival] / ours:.1f}x"
        )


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


def scaling(runs, scratch):
    short, tall = side_by_side(runs, *([*LOCATE, "--home", tall_page(rows, scratch), "--all"] for rows in (18, 180)))
    print(f"a page of 72 teasers {short:.2f} s; ten times as tall {tall:.2f} s, {tall / short:.1f}x")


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
        further_article(chosen)
        scaling(args.runs, Path(scratch))
    for method in ("auto", *NAMED_METHODS):
        peak = peak_megabytes(*LOCATE, "--home", largest, "--all", "--json", "--method", method)
        print(f"peak memory on {largest.parent.name}, {method}: {peak:.0f} MB")
    print(f"locate --help: {side_by_side(5, [*LOCATE, '--help'])[0]:.2f} s")


if __name__ == "__main__":
    main()
