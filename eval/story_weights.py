"""Fit the weights of the signs that two articles report one event, and score each set with the others' weights.

python -m eval.story_weights [--write]
python -m eval.story_weights --from FILE.csv...   first makes the examples anew, from tables with a column `story`

The examples are numbers alone: each near pair's signs, and each article's story. The sets named allsides are headlines
that AllSides' editors grouped (HLTCHKUST/framing-bias-metric), and count as one. The others are model-labelled days.
The scores leave out the last step of grouping, which joins the parts of a very large story, and needs the vectors.
"""

import argparse
import csv
import json
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from scipy.special import expit

from locator.stories.grouping import CONTRADICTION, Grouping
from locator.stories.linkage import link
from locator.stories.neighbours import Points
from locator.stories.signs import USUAL_VECTOR, WEIGHTS_FILE, chances
from locator.stories.table import Row, items_of

EXAMPLES = Path(__file__).with_name("story_examples.npz")
RIDGE, STEPS = 0.1, 15
LARGE_STORY = 8  # articles. The pairs of a larger one count for less, or a single event would decide the fit


def labelled_items(file):
    with file.open(encoding="utf-8", newline="") as text:
        rows = list(csv.DictReader(text))
    return items_of([Row(row["site"], row["url"], row["headline"]) for row in rows]), [row["story"] for row in rows]


def make_examples(days):
    """From each day's items and stories. It also sets the usual vector, on which the signs depend."""
    points = Points([item.sketch.vector for items, _ in days.values() for item in items], [])
    USUAL_VECTOR[:] = (points.vectors / points.lengths[:, None]).mean(axis=0).round(4)
    arrays = {}
    for day, (items, stories) in days.items():
        grouping = Grouping(items)
        found = {
            "stories": np.unique(stories, return_inverse=True)[1].astype(np.int16),
            "pairs": np.array(grouping.pairs[:2], np.int16),
            "contradicted": grouping.contradicted,
            **{f"sign {name}": values.astype(np.float16) for name, values in grouping.signs.items()},
        }
        arrays |= {f"{day}/{name}": values for name, values in found.items()}
    np.savez_compressed(EXAMPLES, **arrays)


def examples():
    days = defaultdict(lambda: {"signs": {}})
    for key, values in np.load(EXAMPLES).items():
        day, name = key.split("/")
        if name.startswith("sign "):
            days[day]["signs"][name.removeprefix("sign ")] = values.astype(np.float32)
        else:
            days[day][name] = values.astype(np.intp)
    return days


def fit(days):
    """A logistic regression, by Newton's method."""
    rows, labels, counts = [], [], []
    for day in days:
        own, theirs = day["stories"][day["pairs"]]
        rows.append(np.column_stack([*day["signs"].values(), np.ones(len(own))]))
        labels.append(own == theirs)
        counts.append(np.where(own == theirs, np.minimum(1, LARGE_STORY / np.bincount(day["stories"])[own]), 1))
    rows, labels, counts = map(np.concatenate, (rows, labels, counts))
    weights, ridge = np.zeros(rows.shape[1]), np.diag([RIDGE] * (rows.shape[1] - 1) + [0])
    for _ in range(STEPS):
        chance = expit(rows @ weights)
        slope = rows.T @ (counts * (chance - labels)) + ridge @ weights
        weights -= np.linalg.solve(rows.T * (counts * chance * (1 - chance)) @ rows + ridge, slope)
    return dict(zip([*days[0]["signs"], "bias"], weights.round(3).tolist(), strict=True))


def score(days, weights):
    """Precision, recall and F1 over pairs of articles."""
    right = labelled = reported = 0
    for day in days:
        found = chances(day["signs"], weights)
        found[day["contradicted"]] = CONTRADICTION
        numbers = link(*day["pairs"], found, np.arange(len(day["stories"])))
        right += count_pairs(zip(numbers, day["stories"], strict=True))
        labelled, reported = labelled + count_pairs(day["stories"]), reported + count_pairs(numbers)
    return right / reported, right / labelled, 2 * right / (labelled + reported)


def count_pairs(groups):
    return sum(size * (size - 1) // 2 for size in Counter(groups).values())


def left_out_scores(days):
    sets = defaultdict(list)
    for name, day in days.items():
        sets["allsides" if name.startswith("allsides") else name].append(day)
    rest = {name: [day for other in sets if other != name for day in sets[other]] for name in sets}
    return {name: score(own, fit(rest[name])) for name, own in sets.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--from", dest="files", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the weights that are shipped")
    arguments = parser.parse_args()
    if arguments.files:
        make_examples({file.stem: labelled_items(file) for file in arguments.files})
    days = examples()
    for name, (precision, recall, f1) in left_out_scores(days).items():
        print(f"{name:18} left out: precision {precision:.3f}, recall {recall:.3f}, F1 {f1:.3f}")
    weights = fit(list(days.values()))
    print(weights)
    if arguments.write:
        usual = USUAL_VECTOR.astype(float).round(4).tolist()
        WEIGHTS_FILE.write_text(json.dumps({"weights": weights, "usual_vector": usual}) + "\n")


if __name__ == "__main__":
    main()
