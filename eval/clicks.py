"""Whether the clicks report recovers the stories' appeal from simulated traffic.

The demo's day is tracked once in a real browser. Each trial draws new appeal and new readers, whose position effects
(`locator.demo.readers.PULL`) the model doesn't know, and imports their clicks from a file. With "odd places", each
place's pull is multiplied by a random factor too.
"""

import argparse
import math
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
from scipy.stats import spearmanr

from locator.clicks import ledger
from locator.clicks.importing import TableOptions, import_file
from locator.clicks.report import page_report
from locator.demo import newsroom, readers
from locator.demo.day import STEP, track_day
from locator.store.pages.captures import captures_before
from locator.store.tracking.sites import all_sites
from locator.store_api import Store

# name: (clicks an hour, kind of file, whether the stories differ in appeal, the spread of odd places)
SCENARIOS = {
    "log, 3,000 clicks an hour": (3000, "log", True, 0),
    "hourly CSV, 3,000 an hour": (3000, "csv", True, 0),
    "log, 300 an hour": (300, "log", True, 0),
    "log, 10 an hour": (10, "log", True, 0),
    "control: equal appeal": (3000, "log", False, 0),
    "log, odd places": (3000, "log", True, 0.35),
    "control, odd places": (3000, "log", False, 0.35),
}


def write(path, clicks, kind):
    if kind == "log":
        path.write_text("".join(readers.log_line(at, story, "desktop") for at, story in clicks))
    else:
        counts = Counter((f"{at:%Y%m%d%H}", story) for at, story in clicks)
        rows = (f"{hour},{story},{count}\n" for (hour, story), count in counts.items())
        path.write_text("Date + hour (YYYYMMDDHH),Link URL,Clicks\n" + "".join(rows))


def trial(store, site, file, scenario, seed):
    """Rank correlations with the true appeal (the report's, and that of raw clicks), and a tally of verdicts."""
    per_hour, kind, differ, oddness = scenario
    chance = np.random.default_rng(seed)
    appeal = {path: each if differ else 1 for path, each in readers.draw_appeal(chance).items()}
    [capture] = captures_before(store, site.id)
    editions = newsroom.editions()
    day = {capture.captured_at - STEP * (len(editions) - 1 - at): each for at, each in enumerate(editions)}
    pulls = readers.PULL * np.random.default_rng([seed, 1]).lognormal(0, oddness, len(readers.PULL))
    write(file, readers.clicks(day, appeal, per_hour, chance, pulls), kind)
    ledger.forget(store, [site.id], None, None)
    import_file(store, file, [site], TableOptions(timezone="UTC"))
    average = math.exp(
        np.mean([math.log(appeal[path]) for path in {story.path for each in editions for story in each}])
    )
    stories = [(story, urlsplit(story.sighting.url).path) for story in page_report(store, capture).stories]
    stories = [(story, appeal[path] / average) for story, path in stories if path in appeal]
    rated = [(story, truth) for story, truth in stories if story.ratio is not None]
    advised = [(story, truth) for story, truth in rated if story.verdict in ("promote", "demote")]
    tally = Counter(
        stories=len(stories),
        unsure=sum(story.verdict == "too_little_data" for story, _ in stories),
        rated=len(rated),
        covered=sum(story.interval[0] <= truth <= story.interval[1] for story, truth in rated),
        advised=len(advised),
        right=sum(truth > 1 if story.verdict == "promote" else truth < 1 for story, truth in advised),
    )
    if not (differ and len(rated) > 2):
        return None, tally
    truths = [truth for _, truth in rated]
    return [spearmanr([getattr(each, name) for each, _ in rated], truths)[0] for name in ("ratio", "clicks")], tally


def measure(store, folder, trials):
    site = next(each for each in all_sites(store) if each.device == "desktop")
    print(f"{'':28}Spearman (worst)  raw clicks  advised  right  in interval  too little data")
    for name, scenario in SCENARIOS.items():
        results = [trial(store, site, folder / "clicks", scenario, seed) for seed in range(100, 100 + trials)]
        orders = np.array([order for order, _ in results if order])
        tally = sum((each for _, each in results), Counter())

        def share(part, whole, tally=tally):
            return f"{tally[part] / tally[whole]:.0%}" if tally[whole] else "-"

        ours = f"{orders[:, 0].mean():.2f} ({orders[:, 0].min():.2f})" if len(orders) else "-"
        raw = f"{orders[:, 1].mean():.2f}" if len(orders) else "-"
        right = share("right", "advised") if scenario[2] else "-"
        shares = f"{share('advised', 'stories'):9}{right:7}{share('covered', 'rated'):13}{share('unsure', 'stories')}"
        print(f"{name:28}{ours:18}{raw:12}{shares}", flush=True)
    start = time.process_time()
    trial(store, site, folder / "clicks", (20_000, "log", True, 0), 0)
    lines = (folder / "clicks").read_text().count("\n")
    print(f"Simulating, importing and judging a log of {lines:,} clicks: {time.process_time() - start:.1f} s of CPU")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=20)
    trials = parser.parse_args().trials
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder) / "demo.db", create=True) as store:
        start = time.perf_counter()
        list(track_day(store, Path(folder) / "pages"))
        print(f"Tracking the demo's whole day: {time.perf_counter() - start:.0f} s")
        measure(store, Path(folder), trials)


if __name__ == "__main__":
    main()
