"""Which links are news items, and the headline and picture of each."""

from locator.teasers.teaser import Teaser

__all__ = ["Teaser"]
