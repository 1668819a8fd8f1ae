"""Made-up newspapers: the project's ground truth, and the sites that `locate demo` tracks."""

from locator.samples.papers import BROADSHEET, COURIER, PAPERS, TABLOID, Paper
from locator.samples.stories import SampleStory

__all__ = ["BROADSHEET", "COURIER", "PAPERS", "TABLOID", "Paper", "SampleStory"]
