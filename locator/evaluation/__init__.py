"""Score the methods against labelled pages, and help to label new ones.

`formats` and `pages` read the ground truth, `batch` runs the methods, `scoring` and `summary` turn answers into
figures, and `report` writes them. `labelling` keeps the folder behind `locate label`.
"""
