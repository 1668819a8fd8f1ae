"""Is this the whole homepage? Pure functions answer that from what a capture recorded.

- `stand_ins`: whether a page is a bot check, a consent form, a notice or an advert.
- `suspects`: how much each fault weighs, by the page alone.
- `judging`: the verdict, by the site's earlier captures too.
"""

from locator.wholeness.judging import LOOK_BACK, judge
from locator.wholeness.page import Page, PageTeaser
from locator.wholeness.suspects import flaw_alone
from locator.wholeness.verdict import Flaw, Verdict

__all__ = ["LOOK_BACK", "Flaw", "Page", "PageTeaser", "Verdict", "flaw_alone", "judge"]
