"""Editors who rearrange the sample broadsheet through a day."""

import random
from dataclasses import replace

from locator.samples import BROADSHEET, SampleStory

EDITIONS = 25
BURIED = 15  # the snowed-in pass, which the rivals play high, stays low on the page all day
# Edition: (the story's place in the paper's pool, its new place on the page). Stories from 33 on are breaking news.
MOVES = {
    0: [(BURIED, 20)],
    2: [(35, 4)],
    4: [(34, 3), (14, 8)],
    6: [(33, 5)],
    8: [(33, 0), (37, 9)],
    11: [(36, 3), (6, 24)],
    13: [(38, 18), (17, 4)],
    17: [(0, 0), (39, 14)],
    19: [(40, 6), (34, 16)],
    21: [(41, 8)],
    24: [(36, 0), (42, 7)],
}
NEW_HEADLINES = {
    5: (0, "Sea wall bill passes by six votes after a night of bargaining"),
    12: (33, "Thousands without power as storm shuts western ports"),
    17: (0, "Work on the £4bn sea wall will start in spring, minister says"),
    24: (3, "Rates stay on hold, but the bank hints at a cut by summer"),
}
NEW_PICTURES = {19: (0, 1)}  # edition: (the story, the one whose picture it takes)


def editions(seed: int = 1) -> list[list[SampleStory]]:
    """The stories of each edition, the lead first."""
    chance = random.Random(seed)
    pool = list(BROADSHEET.stories)
    page = list(range(BROADSHEET.slots))
    day = []
    for number in range(EDITIONS):
        for story, place in MOVES.get(number, ()):
            _move(page, story, place)
        if number:  # and the small shuffles of any half hour
            one, other = chance.sample([place for place in range(4, len(page)) if page[place] != BURIED], 2)
            page[one], page[other] = page[other], page[one]
        if number in NEW_HEADLINES:
            story, headline = NEW_HEADLINES[number]
            pool[story] = replace(pool[story], headline=headline)
        if number in NEW_PICTURES:
            story, donor = NEW_PICTURES[number]
            pool[story] = replace(pool[story], id=pool[donor].id, scene=pool[donor].scene)
        day.append([pool[story] for story in page])
    return day


def _move(page: list[int], story: int, place: int) -> None:
    """The story that had the place takes the one that comes free; after breaking news, that is far down the page."""
    if story not in page:
        page.insert(len(page) - 7, story)
        page.pop()
    free = page.index(story)
    page[free], page[place] = page[place], story
