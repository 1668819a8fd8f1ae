"""Captures of small pages, saved in `surveys/` so that the tests of teaser rules need no browser.

A page that has none yet is captured once, with Chromium. When the survey's scripts change, all are captured again.
"""

import hashlib
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from locator import CaptureOptions, Homepage
from locator.browser.survey.capturing import survey_script
from locator.model.capture import Capture

SURVEYS = Path(__file__).parent / "surveys"


def _digest(*values):
    return hashlib.sha256(repr(values).encode()).hexdigest()[:12]


@pytest.fixture
def captured(request):
    """A function from a page's HTML, and perhaps capture options, to its Capture. The screenshot is blank."""
    folder = SURVEYS / _digest(survey_script())

    def record(html, options, file):
        for outdated in set(SURVEYS.glob("*")) - {folder}:
            shutil.rmtree(outdated, ignore_errors=True)
        folder.mkdir(parents=True, exist_ok=True)
        site, locator = request.getfixturevalue("site"), request.getfixturevalue("locator")
        with locator.open(site.add("/", html), CaptureOptions(**options)) as homepage:
            homepage.tab.capture().save(file)

    def captured(html, **options):
        file = folder / f"{_digest(html, options)}.zip"
        if not file.exists():
            record(html, options, file)
        capture = Capture.load(file)
        return replace(capture, screenshot=np.zeros((capture.height, capture.width, 3), np.uint8))

    return captured


@pytest.fixture
def read(captured):
    """A function from a page's HTML, and perhaps URLs to ask for, to the articles that the rules find."""

    def read(html, articles=None, **options):
        return Homepage(captured(html, **options)).locate(articles, method="dom").articles

    return read
