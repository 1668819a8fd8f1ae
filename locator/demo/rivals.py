"""The broadsheet's two rivals through the same day.

The tabloid is first with the storm. The Courier is first with a minister's resignation, which both rivals come to
lead with and the broadsheet misses. Both play the snowed-in mountain pass high, which the broadsheet buries.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from locator.demo.newsroom import EDITIONS
from locator.samples import BROADSHEET, COURIER, TABLOID, Paper, SampleStory
from locator.samples.stories import TABLOID_RIVAL

Arrivals = Mapping[int, Sequence[tuple[SampleStory, int]]]  # edition: (a story, its place on the page)


def editions() -> dict[Paper, list[list[SampleStory]]]:
    """For each rival, the stories of each edition, the lead first."""
    cup, sea_wall, rates, storm, minister, snow, bridge = TABLOID_RIVAL
    storm = replace(storm, id=BROADSHEET.stories[33].id)  # both papers take the agency's picture
    blackout, _same_cup_tie, *others = TABLOID.stories
    tabloid_arrivals = {
        4: [(storm, 0)],
        8: [(snow, 2)],
        16: [(minister, 0)],
        20: [(bridge, 4)],
        24: [(snow, 2)],
    }
    *morning, ports, resignation, vaccine = COURIER.stories
    courier_arrivals = {4: [(vaccine, 3)], 8: [(ports, 0)], 12: [(resignation, 0)], 16: [(morning[1], 1)]}
    return {
        TABLOID: _day([blackout, cup, sea_wall, rates, *others][: TABLOID.slots], tabloid_arrivals),
        COURIER: _day(morning, courier_arrivals),
    }


def _day(page: list[SampleStory], arrivals: Arrivals) -> list[list[SampleStory]]:
    """A story that arrives, or is moved up, pushes the others down, and the last off the page."""
    day = []
    for number in range(EDITIONS):
        for story, place in arrivals.get(number, ()):
            rest = [each for each in page if each != story]
            page = [*rest[:place], story, *rest[place:]][: len(page)]
        day.append(page)
    return day
