"""Weigh measures with small decision trees that were learned from labelled homepages.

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

Measures = dict[str, float]  # measures by their names; a yes or no is 1 or 0
Tree = float | list[Any]
Question = Literal[
    "wraps_by_layout",  # does the lower of two lines carry on the upper one?
    "headline_by_layout",  # is a block a headline?
    "wraps",  # the first question again, once the lines are read
    "headline",  # the second again, once the block is read
    "picture",  # does a picture belong to a headline?
]
Judge = Callable[[Question, Sequence[Measures]], list[float]]


class Forest:
    """Trees, laid out as arrays so that all of them are walked at once.

    >>> [round(each, 2) for each in Forest([["size", 14, -2.0, 2.0]]).chances([{"size": 12}, {"size": 20}])]
    [0.12, 0.88]
    """

    def __init__(self, trees: Sequence[Tree]) -> None:
        self._names: dict[str, int] = {}
        self._roots = np.arange(len(trees))
        nodes, rows = list(trees), []
        for number, node in enumerate(nodes):  # the list grows by each node's two branches
            if isinstance(node, list):
                rows.append((self._names.setdefault(node[0], len(self._names)), node[1], len(nodes), 0.0))
                nodes += node[2:]
            else:
                rows.append((0, np.inf, number, node))  # a leaf leads to itself
        self._measure, self._limit, self._branch, self._value = map(np.array, zip(*rows, strict=True))

    def chances(self, cases: Sequence[Measures]) -> list[float]:
        """For each case, the chance that the answer is yes."""
        table = np.array([[case[name] for name in self._names] for case in cases], float)
        at = np.tile(self._roots, (len(cases), 1))
        while np.isfinite(self._limit[at]).any():
            is_more = np.take_along_axis(table, self._measure[at], axis=1) > self._limit[at]
            at = self._branch[at] + is_more
        return list(map(float, 1 / (1 + np.exp(-self._value[at].sum(axis=1)))))


def judge(question: Question, cases: Sequence[Measures]) -> list[float]:
    """What the shipped weights make of each case."""
    return _forest(question).chances(cases)


@cache
def _forest(question: Question) -> Forest:
    return Forest(json.loads((files(__package__) / "weights" / f"{question}.json").read_text()))
