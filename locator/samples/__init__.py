"""Three made-up newspapers: the project's ground truth, and the site that `locate demo` tracks."""

from locator.samples.papers import BROADSHEET, PAPERS, Paper
from locator.samples.stories import Story

__all__ = ["BROADSHEET", "PAPERS", "Paper", "Story"]
