"""Arrays in, boxes out. Knows no browser, DOM or URL.

`scene` holds a screenshot and its finders (`keys`, `features`, `correlation`), which propose places for a `template`.
`verify` judges each proposal, `evidence` turns the verdicts into claims, and `choosing` settles rival claims.
"""
