"""Run the benchmarks behind docs/figures.md, one after another. Timings need an idle machine."""

import argparse
import subprocess
import sys
from pathlib import Path


def benchmarks(homepages, listings, textbook_page=""):
    def script(name, *arguments):
        return [sys.executable, "-m", f"eval.{name}", *arguments]

    return {
        "accuracy": script("accuracy", homepages),
        "discovery": script("discovery", homepages),
        "speed": script("speed", homepages, "--textbook-page", textbook_page),
        "foreign": script("foreign", homepages),
        "reading": script("reading_speed"),
        "records": script("records", *(sorted(listings.glob("*/")) if listings else ())),
        "crashes": script("tracking_crashes"),
        "endurance": script("tracking_endurance"),
        "slow-sites": script("slow_sites"),
        "scale": script("tracking_scale"),
        "archives": script("archives"),
        "stories": script("stories"),
        "dashboard": script("dashboard"),
        "clicks": script("clicks"),
    }


def main():
    parser = argparse.ArgumentParser(prog="python -m eval", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"some of {', '.join(benchmarks('', None))}; all by default")
    parser.add_argument("--homepages", type=Path, default=Path("groundtruth"), help="a folder of labelled homepages")
    parser.add_argument("--listings", type=Path, help="a folder of labelled listing pages")
    parser.add_argument("--textbook-page", default="", help="the homepage on which to time the textbook recipes")
    args = parser.parse_args()
    commands = benchmarks(args.homepages, args.listings, args.textbook_page)
    if unknown := set(args.names) - commands.keys():
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    failed = []
    for name in args.names or commands:
        print(f"\n== {name}", flush=True)
        failed += [name] if subprocess.run(commands[name]).returncode else []
    return f"failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
