"""Telling a story's appeal from its position and the hour.

    a story's clicks in an hour ≈ the hour's traffic × the story's appeal × the pull of the positions that it held

A position's pull follows its prominence, its rank and the fold, and each place in the layout may depart from that.
Stories that move show what is the position's doing. Where nothing moves the priors decide, and the doubt stays large.
The fit is Gauss-Newton on a negative binomial likelihood, with normal priors on the logarithms.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from locator.clicks.overlap import Floats, Ints

OWN_PLACES = 150  # the places that draw less than these share one term
TREND = np.array([0.5, -0.4, 0.0])  # the prior slopes for log prominence, log rank and above the fold
# The priors' standard deviations, on the logarithms.
TREND_SPREAD, PLACE_SPREAD, APPEAL_SPREAD, TRAFFIC_SPREAD = 0.7, 0.4, 0.6, 10.0
DISPERSION = 0.04  # an hour's clicks vary by a fifth for reasons of their own
STEPS = 25  # of the fit, at most
LONGEST_STEP = 2.0  # no logarithm changes by more in one step
SETTLED = 0.5  # the fit ends with a step that lowers the cost by less


class TeaserArrays(NamedTuple):
    """Parallel arrays, one item for each teaser of each capture."""

    article: Ints  # from 0
    capture: Ints  # from 0
    rank: Ints
    prominence: Floats
    above_fold: Floats


class Fit(NamedTuple):
    """What the model has learned from a day's clicks."""

    expected: Floats  # article x hour: what an average story would have got in its place
    doubt: Floats  # for each article, the variance of its log appeal
    pull: Floats  # for each teaser


class _State(NamedTuple):
    estimate: Floats  # the logarithms of appeal and of traffic, then the terms of the pull
    pull: Floats
    mean: Floats
    cost: float


def prior_pull(teasers: TeaserArrays) -> Floats:
    """How many clicks each teaser's position draws, in any unit, before any click has been seen."""
    return np.asarray(np.exp(_features(teasers) @ TREND))


def fit(teasers: TeaserArrays, places: Ints, traffic: Floats, clicks: Floats) -> Fit:
    """Learn each position's pull and each story's appeal.

    `places` numbers each teaser's place in the layout.
    `traffic` has a row for each capture and a column for each hour: the page's clicks while that capture stood.
    `clicks` has a row for each article, and the same columns.
    """
    articles, hours = clicks.shape
    count = len(teasers.rank)
    by_pull = np.argsort(-np.bincount(places, prior_pull(teasers)))
    place_term = np.minimum(np.argsort(by_pull), OWN_PLACES)[places]
    in_place = sparse.csr_array((np.ones(count), (np.arange(count), place_term)))
    terms = sparse.hstack([sparse.csr_array(_features(teasers)), in_place], format="csr")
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
    spreads = [APPEAL_SPREAD, TRAFFIC_SPREAD, TREND_SPREAD, PLACE_SPREAD]
    precision = np.repeat(spreads, [articles, hours, len(TREND), in_place.shape[1]]) ** -2.0
    level = np.log(observed.sum() / (seen @ prior_pull(teasers)).sum())
    prior = np.r_[np.zeros(articles), np.full(hours, level), TREND, np.zeros(in_place.shape[1])]
    split = articles + hours

    def state(estimate: Floats) -> _State:
        pull = np.exp(terms @ estimate[split:])
        mean = (seen @ pull) * np.exp(levels @ estimate[:split])
        misfit = (observed + 1 / DISPERSION) @ np.log1p(DISPERSION * mean) - observed @ np.log(mean)
        return _State(estimate, pull, mean, misfit + precision @ (estimate - prior) ** 2 / 2)

    now = state(prior)
    for _ in range(STEPS):
        shares = _diagonal(1 / (seen @ now.pull)) @ seen @ _diagonal(now.pull)
        slopes = sparse.hstack([levels, shares @ terms], format="csr")
        damping = 1 / (1 + DISPERSION * now.mean)
        weights = _diagonal(now.mean * damping**2 * (1 + DISPERSION * observed))
        curvature = slopes.T.tocsr() @ (weights @ slopes) + _diagonal(precision)
        # The articles come first and their block is diagonal, so the factors stay sparse in this order.
        factors = splu(curvature.tocsc(), permc_spec="NATURAL", diag_pivot_thresh=0)
        step = factors.solve(((observed - now.mean) * damping) @ slopes - precision * (now.estimate - prior))
        step /= max(1.0, np.abs(step).max() / LONGEST_STEP)
        before, tries = now, (state(now.estimate + step / 2**halved) for halved in range(8))
        now = next((each for each in tries if each.cost < before.cost), before)
        if before.cost - now.cost < SETTLED:
            break
    expected = (exposure @ now.pull).reshape(clicks.shape) * np.exp(now.estimate[articles:split])
    return Fit(expected, np.diag(factors.solve(np.eye(len(prior), articles))), now.pull)


def _diagonal(values: Floats) -> sparse.csr_array:
    return sparse.csr_array((values, np.arange(len(values)), np.arange(len(values) + 1)))


def _features(teasers: TeaserArrays) -> Floats:
    return np.stack([np.log(np.maximum(teasers.prominence, 0.01) / 10), np.log(teasers.rank), teasers.above_fold], 1)
