"""Weigh evidence with small decision trees that were learned from labelled homepages.

`weights/` holds a file for each question, with one tree a line. A tree is a number, or a list
`[measure, limit, tree if the measure is at most the limit, tree if it is more]`. The trees' numbers add up to the
log odds of a yes. `python -m eval.reading_training` writes the files.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Evidence = dict[str, float]  # measures by their names; a yes or no is 1 or 0
Tree = float | list[Any]
Question = Literal[
    "wraps_by_layout",  # does the lower of two lines carry on the upper one?
    "headline_by_layout",  # is a block a headline?
    "wraps",  # the first question again, once the lines are read
    "headline",  # the second again, once the block is read
    "picture",  # does a picture belong to a headline?
]
Judge = Callable[[Question, Sequence[Evidence]], list[float]]


def judge(question: Question, cases: Sequence[Evidence]) -> list[float]:
    """For each case, the chance that the answer is yes."""
    return chances(_trees(question), cases)


def chances(trees: Sequence[Tree], cases: Sequence[Evidence]) -> list[float]:
    """What these trees make of each case.

    >>> [round(each, 2) for each in chances([["size", 14, -2.0, 2.0]], [{"size": 12}, {"size": 20}])]
    [0.12, 0.88]
    """
    if not cases:
        return []
    measures = {name: np.array([case[name] for case in cases], float) for name in cases[0]}

    def value(tree: Tree) -> NDArray[np.float64] | float:
        if not isinstance(tree, list):
            return tree
        name, limit, at_most, more = tree
        return np.where(measures[name] <= limit, value(at_most), value(more))

    log_odds = np.zeros(len(cases))
    for tree in trees:
        log_odds += value(tree)
    return list(map(float, 1 / (1 + np.exp(-log_odds))))


@cache
def _trees(question: Question) -> list[Tree]:
    return list(json.loads((files(__package__) / "weights" / f"{question}.json").read_text()))
