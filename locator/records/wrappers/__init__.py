"""Extracting the records that are like one example.

1. The `example` is given by its values, whose `hits` are looked up in the page, or by `marks` in the HTML.
2. It is remembered as a `pattern`, which a `wrapper` saves and loads.
3. `like_records` finds its like on a page, and `values` reads their fields. `bounds` finds a field inside a text.
"""
