"""Telling a story's appeal from its position and the hour.

    a story's clicks in an hour ≈ the hour's traffic × the story's appeal × the pull of the positions that it held

A position's pull follows its prominence, its rank and the fold, and each rank may depart from that. Stories that
move show what is the position's doing. Where nothing moves the priors decide, and the doubt stays large.
The fit is Gauss-Newton on a negative binomial likelihood, with normal priors on the logarithms.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import linalg, sparse

from locator.clicks.attribution import Floats, Ints

OWN_RANKS = 120  # later ranks share one term
TREND = np.array([0.5, -0.4, 0.0])  # the prior slopes for log prominence, log rank and above the fold
TREND_SPREAD, RANK_SPREAD, APPEAL_SPREAD, TRAFFIC_SPREAD = 0.7, 0.25, 0.6, 10.0
DISPERSION = 0.04  # an hour's clicks vary by a fifth for reasons of their own
STEPS, SETTLED = 25, 0.01


class Teasers(NamedTuple):
    """Parallel arrays, one item for each teaser of each capture."""

    article: Ints  # from 0
    capture: Ints  # from 0
    rank: Ints
    prominence: Floats
    above_fold: Floats


class Fit(NamedTuple):
    expected: Floats  # article x hour: what an average story would have got in its place
    doubt: Floats  # for each article, the variance of its log appeal
    pull: Floats  # for each teaser


def prior_pull(teasers: Teasers) -> Floats:
    return np.asarray(np.exp(_features(teasers) @ TREND))


def fit(teasers: Teasers, traffic: Floats, clicks: Floats) -> Fit:
    """`traffic` is capture x hour: the page's clicks while that capture stood. `clicks` is article x hour."""
    articles, hours = clicks.shape
    count = len(teasers.rank)
    ranks = sparse.csr_array((np.ones(count), (np.arange(count), np.minimum(teasers.rank, OWN_RANKS))))
    terms = sparse.hstack([sparse.csr_array(_features(teasers)), ranks], format="csr")
    # For each article and hour (row), the traffic that each teaser (column) was shown to.
    shown = sparse.csr_array(traffic)[teasers.capture].tocoo()
    cells = teasers.article[shown.row] * hours + shown.col
    exposure = sparse.csr_array((shown.data, (cells, shown.row)), shape=(clicks.size, count))
    # A story that nobody clicked may be one that the source cannot see, such as a link to another site.
    used = np.flatnonzero((exposure.sum(axis=1) > 0) & np.repeat(clicks.any(axis=1), hours))
    seen, observed = exposure[used], clicks.ravel()[used]
    levels = sparse.hstack(
        [
            sparse.eye_array(size, format="csr")[index]
            for size, index in ((articles, used // hours), (hours, used % hours))
        ],
        format="csr",
    )
    spreads = [APPEAL_SPREAD, TRAFFIC_SPREAD, TREND_SPREAD, RANK_SPREAD]
    precision = np.repeat(spreads, [articles, hours, len(TREND), ranks.shape[1]]) ** -2.0
    level = np.log(observed.sum() / (seen @ prior_pull(teasers)).sum())
    prior = np.r_[np.zeros(articles), np.full(hours, level), TREND, np.zeros(ranks.shape[1])]
    estimate, split = prior.copy(), articles + hours
    for _ in range(STEPS):
        pull = np.exp(terms @ estimate[split:])
        drawn = seen @ pull
        mean = drawn * np.exp(levels @ estimate[:split])
        slopes = sparse.hstack([levels, (seen * pull @ terms) * (1 / drawn)[:, None]], format="csr")
        damping = 1 / (1 + DISPERSION * mean)
        weights = mean * damping * (1 + DISPERSION * observed) * damping
        curvature = linalg.cho_factor((slopes.T * weights @ slopes).toarray() + np.diag(precision))
        step = linalg.cho_solve(curvature, slopes.T @ ((observed - mean) * damping) - precision * (estimate - prior))
        estimate += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < SETTLED:
            break
    pull = np.exp(terms @ estimate[split:])
    expected = (exposure @ pull).reshape(clicks.shape) * np.exp(estimate[articles:split])
    return Fit(expected, np.diag(linalg.cho_solve(curvature, np.eye(len(prior), articles))), pull)


def _features(teasers: Teasers) -> Floats:
    return np.stack([np.log(np.maximum(teasers.prominence, 0.01) / 10), np.log(teasers.rank), teasers.above_fold], 1)
