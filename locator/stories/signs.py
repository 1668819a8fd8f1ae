"""The signs that two articles report one event, and the chance that they add up to.

The weights are those of a logistic regression. `python -m eval.story_weights` fits them.
"""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit

from locator.stories.neighbours import SOUGHT, VERY_CLOSE, Floats, Indices, Pairs, Points, ranks
from locator.stories.sketches import PIECE_BITS, Sketch

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_FITTED = json.loads(WEIGHTS_FILE.read_text())
WEIGHTS: dict[str, float] = _FITTED["weights"]
USUAL_VECTOR = np.array(_FITTED["usual_vector"], np.float32)  # the mean of many headlines
COMMON_PART = 0.95  # of a mean vector is taken away
UNSEEN_ARTICLES = 10  # usual ones count in each mean: among five headlines on one event, the mean is that event
A_FEW_ALIKE = 6  # articles that are very close count as so many at most
AGREEING, SHARE_OF_OUTLET, SHARE_OF_ALL = 3, 0.2, 0.03  # the headlines that bear out the guess of a language
SPELLING_FROM_MEANING = 0.9  # what two headlines would share in spelling, if they were in one language
CROWDING = range(5, 15)  # an article's neighbours that tell it: the first few may well be on its own event
# A subject's many events crowd its articles up to 0.5. More comes from one event that many report, and counts less.
COUNTS_AS = (0, 0.5, 0.575), (0, 0.5, 0.2)
# The weights are fitted to days of up to so many articles. Among more, all have nearer neighbours by mere luck.
FITTED_ARTICLES, USUAL_CROWDING = 350, 0.17
PAIRS_AT_ONCE = 50_000
COMPANY = 0.3  # the likeness from which a neighbour counts as company


def languages_of(sites: Sequence[str], sketches: Sequence[Sketch]) -> list[str]:
    """Each article's language. One headline is too short to tell, so a guess needs others that agree.

    A guess that has none gives way to the outlet's usual language, and that to the most common of all.
    """
    guesses = list(zip(sites, (each.language for each in sketches), strict=True))
    of_site, of_language, of_guess = Counter(sites), Counter(language for _, language in guesses), Counter(guesses)
    trusted = [
        (site, language)
        for (site, language), count in of_guess.most_common()
        if count >= SHARE_OF_OUTLET * of_site[site]
        and (count >= AGREEING or of_language[language] >= SHARE_OF_ALL * len(guesses))
    ]
    usual, most_common, is_trusted = dict(reversed(trusted)), of_language.most_common(1)[0][0], set(trusted)
    return [own if (site, own) in is_trusted else usual.get(site, most_common) for site, own in guesses]


class Meanings:
    """Cosines of the articles' vectors, without what all their news has in common.

    Within a language, that is its own mean vector. Across languages it is the mean of all, since a language's mean
    also holds its main events, and those are what the others share.
    """

    def __init__(self, points: Points, languages: Sequence[str], pairs: Pairs) -> None:
        self._points, self.languages = points, _numbers(languages)
        count = len(languages)
        alike = np.bincount(np.concatenate(pairs.take(pairs.cosines >= VERY_CLOSE)[:2]), minlength=count)
        weights = np.minimum(1, A_FEW_ALIKE / (1 + alike), dtype=np.float32)  # or a big event would be the mean
        sums = sparse.csr_array((weights / points.lengths, (self.languages, np.arange(count)))) @ points.vectors
        overall = (sums.sum(axis=0) + UNSEEN_ARTICLES * USUAL_VECTOR) / (weights.sum() + UNSEEN_ARTICLES)
        sizes = np.bincount(self.languages, weights).astype(np.float32)[:, None]
        means = COMMON_PART * np.vstack([(sums + UNSEEN_ARTICLES * overall) / (sizes + UNSEEN_ARTICLES), overall])
        self._with_means = points.vectors @ means.T / points.lengths[:, None]
        self._means, self._squares = means, (means * means).sum(axis=1)

    def of(self, pairs: Pairs) -> Floats:
        """The product (a - mean) · (b - mean) is multiplied out, so that no pair's vectors need be fetched again."""
        own, theirs = self.languages[pairs.ones], self.languages[pairs.others]
        mean = np.where(own == theirs, own, -1)
        one, other = self._with_means[pairs.ones, mean], self._with_means[pairs.others, mean]
        square = self._squares[mean]
        lengths = np.sqrt((1 - 2 * one + square) * (1 - 2 * other + square))
        cosines: Floats = (pairs.cosines - one - other + square) / lengths
        return cosines

    def of_groups(self, members: sparse.csr_array) -> Floats:
        """For each group with each, by the sums of their vectors. `members` has a row for each group, of 0 and 1."""
        languages = sparse.eye_array(len(self._means), format="csr")[self.languages]
        sums = (members / self._points.lengths).astype(np.float32) @ self._points.vectors
        sums -= members @ languages @ self._means
        sums /= np.linalg.norm(sums, axis=1, keepdims=True)
        cosines: Floats = sums @ sums.T
        return cosines

    def between(self, ones: Indices, others: Indices) -> Floats:
        """For each of `ones`, in rows, with each of `others`."""
        cosines = self._points.cosines(ones, others)
        return np.where(cosines > 0, self.of(Pairs(ones[:, None], others, cosines)), 0)


def signs(pairs: Pairs, meanings: Meanings, sketches: Sequence[Sketch], sites: Sequence[str]) -> dict[str, Floats]:
    """Each sign's value for each pair."""
    ones, others, _ = pairs
    meaning, spelling = meanings.of(pairs), _spelling(pairs, sketches)
    two_languages = meanings.languages[ones] != meanings.languages[others]
    articles, likeness = np.concatenate([ones, others]), np.tile(meaning + spelling, 2)  # each pair from both sides
    rank = ranks(articles, likeness)
    crowds = (rank >= CROWDING.start) & (rank < CROWDING.stop) & (likeness > 0)
    crowding = np.bincount(articles[crowds], likeness[crowds], len(sites)) / len(CROWDING)
    crowding -= max(0, 1 - FITTED_ARTICLES / len(sites)) * max(0, np.median(crowding) - USUAL_CROWDING)
    spelling = np.where(two_languages, np.maximum(spelling, SPELLING_FROM_MEANING * meaning), spelling)
    site = _numbers(sites)
    return {
        "closeness": pairs.cosines,
        "meaning": meaning,
        "spelling": spelling,
        # In a week of election news, any two headlines on the election are alike, though they report different events.
        "crowding": np.interp(np.minimum(crowding[ones], crowding[others]), *COUNTS_AS).astype(np.float32),
        "company": _shared_company(pairs, np.where(rank < SOUGHT, np.tile(meaning + spelling, 2), 0), len(sites)),
        "one_site": (site[ones] == site[others]).astype(np.float32),
    }


def chances(values: dict[str, Floats], weights: dict[str, float] = WEIGHTS) -> Floats:
    """That each pair is on one event."""
    found: Floats = expit(weights["bias"] + sum(weights[name] * value for name, value in values.items()))
    return found


def _spelling(pairs: Pairs, sketches: Sequence[Sketch]) -> Floats:
    """The cosine of two sets of pieces, less the bits that they would share by chance."""
    columns = np.frombuffer(b"".join(each.pieces for each in sketches), np.uint64).reshape(len(sketches), -1).T.copy()
    counts = np.maximum(np.bitwise_count(columns).sum(axis=0, dtype=np.float32), 1)
    shared = np.zeros(len(pairs.ones), np.float32)
    for column in columns:
        shared += np.bitwise_count(column[pairs.ones] & column[pairs.others])
    product = counts[pairs.ones] * counts[pairs.others]
    cosines: Floats = np.maximum(shared - product / PIECE_BITS, 0) / np.sqrt(product)
    return cosines


def _shared_company(pairs: Pairs, likeness: Floats, count: int) -> Floats:
    """How far two articles are alike to the same others, as a cosine. `likeness` has each pair from both sides."""
    sides = np.concatenate(pairs[:2]), np.concatenate(pairs[1::-1])
    company = sparse.csr_array((np.maximum(likeness - COMPANY, 0), sides), shape=(count, count))
    company += sparse.eye_array(count, dtype=np.float32) / 2  # each is company to itself
    company = sparse.diags_array((company * company).sum(axis=1) ** -0.5) @ company
    company.sort_indices()
    cosines = np.zeros_like(pairs.cosines)
    for start in range(0, len(cosines), PAIRS_AT_ONCE):
        part = slice(start, start + PAIRS_AT_ONCE)
        cosines[part] = (company[pairs.ones[part]] * company[pairs.others[part]]).sum(axis=1)
    return cosines


def _numbers(names: Sequence[str]) -> Indices:
    return np.unique(names, return_inverse=True)[1]
