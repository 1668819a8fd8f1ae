"""What the speed is measured against: the browser's own work (`link`), and the textbook recipes.

A textbook recipe takes one template screenshot and makes one search of the whole page for each article.
Only its time is of use here, so it prints nothing.
"""

import argparse
import base64
import shutil
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

DESCRIPTORS = {
    "sift": (cv2.SIFT_create, cv2.NORM_L2),
    "brief": (cv2.xfeatures2d.BriefDescriptorExtractor_create, cv2.NORM_HAMMING),
    "brisk": (cv2.xfeatures2d.BRISK_create, cv2.NORM_HAMMING),
}


def floor(home):
    """Start a browser, load the page, and take and decode one screenshot."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        page = browser.new_page(viewport={"width": 1366, "height": 900}, offline=True)
        page.goto(Path(home).resolve().as_uri())
        whole = {"x": 0, "y": 0, "width": 1366, "height": page.evaluate("document.documentElement.scrollHeight")}
        request = {"clip": whole | {"scale": 1}, "captureBeyondViewport": True, "optimizeForSpeed": True}
        png = page.context.new_cdp_session(page).send("Page.captureScreenshot", request)["data"]
        cv2.imdecode(np.frombuffer(base64.b64decode(png), np.uint8), cv2.IMREAD_COLOR)


def recipe(home, urls, method):
    from locator import Locator

    fast = cv2.FastFeatureDetector_create(40)
    with Locator() as locator, locator.open(home) as page:
        scene = cv2.cvtColor(page.tab.screenshot(), cv2.COLOR_BGR2GRAY)
        if method != "ncc":
            create, norm = DESCRIPTORS[method]
            describer = create()
            known = describer.compute(scene, fast.detect(scene))[1]
        for template in (template for url in urls for template in page.template(url)[:1]):
            pixels = cv2.cvtColor(template.image, cv2.COLOR_BGR2GRAY)
            if method == "ncc":
                cv2.minMaxLoc(cv2.matchTemplate(scene, pixels, cv2.TM_CCOEFF_NORMED))
            elif (wanted := describer.compute(pixels, fast.detect(pixels))[1]) is not None:
                cv2.BFMatcher(norm).knnMatch(wanted, known, k=2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", required=True)
    parser.add_argument("--articles", type=Path, required=True)
    parser.add_argument("--method", choices=["link", "ncc", *DESCRIPTORS], required=True)
    args = parser.parse_args()
    if args.method == "link":
        floor(args.home)
    else:
        recipe(args.home, args.articles.read_text().split(), args.method)
