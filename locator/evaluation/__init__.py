"""Score the methods against labelled pages, and help to label new ones.

`formats` and `pages` read the ground truth, `batch` runs the methods, `scoring` and `listing` hold their answers
against it, and `report` makes the figures. `labelling` keeps the folder behind `locate label`.
"""
