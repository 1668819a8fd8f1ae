"""Arrays in, boxes out. Knows no browser, DOM or URL.

1. `patch` is what is looked for: the pixels of one headline or picture.
2. `indexed` holds a screenshot with its indexes (`keys`, `features`, `correlation`). They propose places for a patch.
3. `comparison` scores a patch against the screenshot at each proposed place.
4. `claims` turns a teaser's comparisons into claims on places, and settles rival ones.

`scale` measures someone else's screenshot before all that.
"""
