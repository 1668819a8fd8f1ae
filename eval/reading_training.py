"""Learn the weights in locator/ocr/teasers/weights.

With no folder, they are fitted to the cases in eval/reading_cases.npz: measures and answers, with no text or pixels.
A change to what is measured needs labelled screenshots, and then those cases are written anew too:

    python -m eval.reading_examples out/examples HOMEPAGES/*/
    python -m eval.reading_training out/examples

An example is NAME.jpg beside NAME.json, which holds `{"headlines": [{"box", "picture"}], "unsure": [box]}` with each
box as [left, top, right, bottom]. What is read from an image is kept beside it in NAME.survey, as reading is slow.

A score on pages that were learned from says little: `python -m eval.reading_left_out` gives one that counts.
"""

import argparse
import json
import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import get_args

import lightgbm
import numpy as np

from eval.reading_designs import DESIGN_PREFIX
from eval.reading_examples import DEPTHS
from locator import times
from locator.archives.source import UNKNOWN_SITE
from locator.inputs import read_image
from locator.model.geometry import Box
from locator.ocr.layout.blocks import stacked, wrap_measures
from locator.ocr.layout.dividers import Dividers
from locator.ocr.layout.lines import Line
from locator.ocr.page import ALL_LINES, read_page
from locator.ocr.survey import ScreenshotSurvey
from locator.ocr.teasers import weighing
from locator.ocr.teasers.pairing import pair_measures

WEIGHTS = Path(weighing.__file__).with_name("weights")
CASES = Path(__file__).with_name("reading_cases.npz")
WORTH_READING = 0.01  # the later questions learn from the lines that any search would read
NO_LINES = 2  # as a chance of being a headline
FOLD = 900
# More trees for the wraps and the headlines learn the labels' faults, and do worse on outlets that are left out.
TREES = {"wraps_by_layout": 60, "headline_by_layout": 300, "wraps": 60, "headline": 150, "picture": 300}
WORTH_OF_OTHERS = 3  # a screenshot that somebody else took is what users bring, and its labels leave nothing out
SETTINGS = {
    "objective": "binary",
    "boost_from_average": False,
    "learning_rate": 0.08,
    "num_leaves": 8,
    "min_data_in_leaf": 15,
    "feature_fraction_bynode": 0.3,
    "lambda_l2": 3,
    "num_threads": 1,
    "deterministic": True,
    "verbose": -1,
}
# What we know without examples: more of these never speaks for a yes, or never against it. Few outlets can be had to
# learn from, and this keeps the trees from learning their whims.
WRAP_SIGNS = {
    -1: """pitch gap size_change height_change body_change stroke_change colour_change hue_change paper_change
        misalignment lower_longer_by rule_between pitch_over_neighbours text_upper_ends_sentence text_word_would_fit
        text_lower_starts_capital text_lower_starts_mark text_case_changes text_unread""",
    +1: "upper_fills_column pitch_under_neighbours text_upper_ends_open text_lower_starts_small",
}
HEADLINE_SIGNS = {
    -1: """short_in_row paper_colourful on_picture_texts above_size above_stroke below_size below_stroke text_digits
        text_starts_small text_ends_sentence text_exclaims text_sentences text_separators text_is_label text_details
        text_invites follows_title style_follows_title style_ends_sentence style_details chance_above
        chance_below""",
    +1: """size size_over_usual stroke_over_usual contrast contrast_over_usual top room_below style_count gap_in_row
        above_gap list_length chance_of_style""",
}
PICTURE_SIGNS = {
    -1: """gap distance misalignment rule_between nearer_headline_by nearer_picture_by headlines_inside
        headlines_above_inside texts_inside pictures_inside""",
    +1: "shared_across size_over_rivals stroke_over_rivals repeats repeats_over_rivals",
}
SIGNS = {"wraps": WRAP_SIGNS, "headline": HEADLINE_SIGNS, "picture": PICTURE_SIGNS}


@dataclass(frozen=True)
class Example:
    name: str
    survey: ScreenshotSurvey  # with every line read
    headlines: list  # (box, picture or None)
    unsure: list

    @property
    def layout(self):
        return self.survey.layout

    def unread(self, judge):
        """The layout before any line is read."""
        return replace(self.layout, lines=tuple(Line(line.look) for line in self.layout.lines), judge=judge)

    def read(self, looks):
        wanted = set(looks)
        return [line for line in self.layout.lines if line.look in wanted]

    def headline_of(self, box):
        """The number of the labelled headline that a line belongs to; None if it is part of none."""
        shares = [box.overlap(headline) / box.area for headline, _ in self.headlines]
        return int(np.argmax(shares)) if sum(shares) > 0.5 else None

    def is_sure(self, box):
        return not any(area.contains(*box.centre) for area in self.unsure)

    def is_clear(self, block):
        """Whether the labels settle what the block is. A scrap of a headline is neither a headline nor none."""
        number = self.headline_of(block.look.box)
        is_scrap = number is not None and block.box.height < 0.5 * self.headlines[number][0].height
        return self.is_sure(block.box) and not is_scrap

    def is_headline(self, block):
        inside = [line.look.box.width for line in block.lines if self.headline_of(line.look.box) is not None]
        return sum(inside) > 0.55 * sum(line.look.box.width for line in block.lines)


def survey_of(path):
    """That of an image, which is read only once."""
    kept = path.with_suffix(".survey")
    if not kept.exists():
        least = NO_LINES if path.name.startswith(DESIGN_PREFIX) else ALL_LINES  # a design's words are not needed
        survey = ScreenshotSurvey(UNKNOWN_SITE, None, times.now(), 0, 0, 0, True, read_page(read_image(path), least))
        width, height, zoom = survey.layout.width, survey.layout.height, survey.layout.zoom
        survey = replace(survey, width=round(width * zoom), height=round(height * zoom), fold=round(FOLD * zoom))
        kept.write_text(json.dumps(survey.to_dict()))
    return ScreenshotSurvey.from_dict(json.loads(kept.read_text()))


def load(path):
    """Its labels are brought to the size of its layout."""
    labels, survey = json.loads(path.with_suffix(".json").read_text()), survey_of(path)

    def box_of(edges):
        return edges and Box.from_edges(*edges).scaled(1 / survey.layout.zoom)

    boxes = [(box_of(each["box"]), box_of(each["picture"])) for each in labels["headlines"]]
    unsure = [*map(box_of, labels["unsure"]), *(picture for box, picture in boxes if not box)]
    return Example(path.stem, survey, [each for each in boxes if each[0]], unsure)


def cases(question, example, judge):
    """(evidence, answer) for each case in the example. `judge` answers the questions that come before this one."""
    layout = example.unread(judge)
    if question == "wraps_by_layout":
        return wrap_cases(example, layout)
    if question == "headline_by_layout":
        blocks = layout.blocks(layout.wraps("wraps_by_layout"))
        rows = zip(blocks, layout.layout_measures(blocks), strict=True)
        return [(row, example.is_headline(block)) for block, row in rows if example.is_clear(block)]
    layout = layout.with_words(example.read(layout.worth_reading(WORTH_READING)))
    if question == "wraps":
        return wrap_cases(example, layout)
    blocks = layout.blocks(layout.wraps())
    if question == "headline":
        rows = zip(blocks, layout.measures(blocks), strict=True)
        return [(row, example.is_headline(block)) for block, row in rows if block.text and example.is_clear(block)]
    return picture_cases(example, layout, blocks)


def wrap_cases(example, layout):
    """Labels tell nothing of two lines outside all headlines, so such pairs are left out."""
    below = stacked(layout.lines)
    owners = [example.headline_of(line.look.box) for line in layout.lines]
    rows = zip(below.items(), wrap_measures(Dividers(layout.dividers), layout.lines, below), strict=True)
    return [(row, owners[a] == owners[b]) for (a, b), row in rows if (owners[a], owners[b]) != (None, None)]


def picture_cases(example, layout, blocks):
    headlines = [block for block in blocks if example.is_headline(block)]
    owners = [example.headline_of(block.look.box) for block in headlines]
    truths = [None if owner is None else example.headlines[owner][1] for owner in owners]
    pairs, rows = pair_measures(headlines, [block.box for block in blocks], layout)
    answers = [bool(truths[headline]) and truths[headline].iou(picture) > 0.6 for headline, picture in pairs]
    return list(zip(rows, answers, strict=True))


def tabulate(question, examples, judge):
    """The examples' cases as columns: one for each measure, the answer, and what the case is worth.

    A long page counts for more than a short one, but not in proportion. The renderings of one page count as one.
    """
    rows = []
    for example in examples:
        page, is_design = cases(question, example, judge), example.name.startswith(DESIGN_PREFIX)
        share = 1 / len(DEPTHS) if is_design or example.name.endswith(tuple(DEPTHS)) else WORTH_OF_OTHERS
        worth = share / math.sqrt(len(page) + 20)
        rows += [row | {"answer": answer, "worth": worth} for row, answer in page]
    return {name: np.array([row[name] for row in rows], np.float16) for name in rows[0]}


def fit(question, table):
    """Trees for a table of cases."""
    names = [name for name in table if name not in ("answer", "worth")]
    signs = SIGNS[question.removesuffix("_by_layout")]
    sign_of = {name: sign for sign, listed in signs.items() for name in listed.split()}
    measures, worth = np.column_stack([table[name] for name in names]).astype(float), table["worth"].astype(float)
    data = lightgbm.Dataset(measures, table["answer"].astype(float), weight=worth / worth.mean())
    own_settings = {"monotone_constraints": [sign_of.get(name, 0) for name in names]}
    if question.startswith("headline"):  # it has most measures, so they and their limits are drawn at random
        own_settings |= {"extra_trees": True, "feature_fraction_bynode": 0.15}
    model = lightgbm.train(SETTINGS | own_settings, data, TREES[question])

    def written(node):
        if "leaf_value" in node:
            return round(node["leaf_value"], 3)
        limit = round(node["threshold"], 3)
        return [names[node["split_feature"]], limit, written(node["left_child"]), written(node["right_child"])]

    return [written(tree["tree_structure"]) for tree in model.dump_model()["tree_info"]]


def train(examples):
    """The trees and the cases of every question. Each is learned on what the earlier ones make of the examples."""
    trees, tables = {}, {}
    for question in get_args(weighing.Question):
        teaching = [each for each in examples if question == "picture" or not each.name.startswith(DESIGN_PREFIX)]
        tables[question] = tabulate(question, teaching, judge_with(trees))
        trees[question] = fit(question, tables[question])
    return trees, tables


def shipped_cases():
    tables = {}
    with np.load(CASES) as stored:
        for key, column in stored.items():
            question, name = key.split()
            tables.setdefault(question, {})[name] = column
    return tables


def judge_with(trees):
    forests = {question: weighing.Forest(learned) for question, learned in trees.items()}
    return lambda question, rows: forests[question].chances(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?")
    if folder := parser.parse_args().folder:
        trees, tables = train(list(map(load, sorted(folder.glob("*.jpg")))))
        columns = {f"{question} {name}": column for question in tables for name, column in tables[question].items()}
        np.savez_compressed(CASES, **columns)
    else:
        trees = {question: fit(question, table) for question, table in shipped_cases().items()}
    for question, learned in trees.items():
        (WEIGHTS / f"{question}.json").write_text("[\n" + ",\n".join(map(json.dumps, learned)) + "\n]\n")


if __name__ == "__main__":
    main()
