"""Time the whole command on screenshots against stock RapidOCR merely reading them, and see how it grows with height.

Stock RapidOCR brings its own OpenCV, so it is installed in an environment of its own.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from locator import Locator
from locator.ocr.engines.networks import PACKAGE

LOCATE = Path(sys.executable).with_name("locate")
SAMPLES = Path(__file__).parent.parent / "groundtruth"
STOCK = "import sys; from rapidocr import RapidOCR; list(map(RapidOCR(), sys.argv[1:]))"
FIRST_SCREENS = 1600  # pixels, as in the news-homepages archive
HEIGHTS = (2500, 25_000)


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


def cost_of(command):
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def ours(image):
    return cost_of([LOCATE, "--screenshot", image, "--all", "--json"])


def stock_python(folder):
    python = folder / "bin" / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", PACKAGE, "onnxruntime"], check=True)
    return python


def sample(name):
    with Locator() as locator, locator.open(SAMPLES / name / "page.html") as page:
        return page.capture.screenshot


def saved(image, path):
    cv2.imwrite(str(path), image, [cv2.IMWRITE_JPEG_QUALITY, 80])
    return path


def compare(images, python):
    print("| Screenshot | locate, s | RapidOCR, s | Times as fast | The same by CPU time |\n|---|---|---|---|---|")
    costs = {image.stem: np.array([ours(image), cost_of([python, "-c", STOCK, image])]) for image in images}
    for name, (our, stock) in (costs | {"all": sum(costs.values())}).items():
        print(f"| {name} | {our[0]:.1f} | {stock[0]:.1f} | {stock[0] / our[0]:.2f} | {stock[1] / our[1]:.2f} |")


def compare_series(folder, python, scratch):
    """One import of a folder, against one RapidOCR that is given all its images."""
    our = cost_of([LOCATE, "track", "import", folder, "--site", "example.com", "--db", scratch / "series.db"])
    stock = cost_of([python, "-c", STOCK, *sorted(folder.glob("*.jpg"))])
    print(
        f"A series: {our.seconds:.1f} s against {stock.seconds:.1f} s, {stock.seconds / our.seconds:.2f} times as fast"
    )
    print(f"By CPU time: {our.cpu_seconds:.1f} s against {stock.cpu_seconds:.1f} s")


def growth(page, scratch):
    print("\n| Height, px | Seconds | CPU seconds | Peak memory, MB |\n|---|---|---|---|")
    for height in HEIGHTS:
        cost = ours(saved(np.resize(page, (height, *page.shape[1:])), scratch / "tall.jpg"))
        print(f"| {height:,} | {cost.seconds:.1f} | {cost.cpu_seconds:.1f} | {cost.megabytes:.0f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", nargs="*", type=Path, help="first screens; by default those of the sample newspapers")
    parser.add_argument("--stock", type=Path, default=Path("out/stock-ocr"), help="the environment for stock RapidOCR")
    parser.add_argument("--no-growth", action="store_true", help="leave out the tall page")
    parser.add_argument("--series", type=Path, help="time only the import of this folder of one site's screenshots")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if args.series:
            compare_series(args.series, stock_python(args.stock), scratch)
            return
        names = ("broadsheet", "tabloid")
        images = args.images or [saved(sample(name)[:FIRST_SCREENS], scratch / f"{name}.jpg") for name in names]
        compare(images, stock_python(args.stock))
        if not args.no_growth:
            growth(sample("broadsheet"), scratch)


if __name__ == "__main__":
    main()
