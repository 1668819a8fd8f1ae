"""`locate stories`, which is also `locate track stories`."""

from locator.cli.track.stories import stories as command

__all__ = ["command"]
