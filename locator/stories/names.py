"""The names of people, places and firms in a headline.

Capitals cannot tell them in German, in Title Case or in most scripts. The sentence model's vectors can: a linear rule
that is fitted to a few made-up headlines finds names in other languages too.
"""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from locator.stories.encoder import Encoder
from locator.stories.neighbours import Floats
from locator.text.words import is_unspaced, words

EXAMPLES = """\
Floods cut off villages in northern [Peru] as rivers rise
[Okafor] Quits As Coach After Heavy Defeat In [Lisbon]
Police arrest mayor of [Glasgow] over bribes from [Siemens]
Central Bank Holds Rates While Wage Growth Cools
Streik legt den Flughafen in [Hamburg] lahm, sagt Ministerin [Weber]
Sturm und Hochwasser: Regierung in [Österreich] verspricht Hilfe für Bauern
Lokführer drohen im Tarifstreit mit Warnstreiks an den Feiertagen
Un incendie ravage une usine près de [Marseille], selon [Dupont]
El presidente de [Colombia] destituye a [Ramírez] tras el escándalo
Пожар на заводе в [Казани]: губернатор [Петров] просит помощи у [Турции]
وزير خارجية [مصر] يزور [باريس] لبحث الأزمة مع [ماكرون]
[上海] 暴雨导致航班取消， [王明] 访问 [德国] 讨论贸易
[大阪] で大雪、 [田中] 首相が [インド] 訪問を中止
[부산] 공장 화재로 3명 사망, [김민수] 장관 [캐나다] 방문
[मुंबई] में भारी बारिश से ट्रेनें रुकीं, [शर्मा] ने मदद मांगी
ראש העיר [חיפה] התפטר אחרי ביקור [לוי]
Động đất làm rung chuyển miền bắc [Thái Lan], nhiều người bị thương""".splitlines()
RIDGE = 1.0  # how much the fit prefers small weights
WORD_START = "▁"  # in a token


class NameFinder:
    def __init__(self, encoder: Encoder) -> None:
        self._tokenizer = encoder.tokenizer
        rows, labels = [], []
        for example in EXAMPLES:
            ids, alone, in_text = encoder.encode(re.sub(r"[][]", "", example))
            of_names = {token for name in re.findall(r"\[(.*?)]", example) for token in self._tokenizer.tokenize(name)}
            rows.append(_signs(alone, in_text))
            labels += [1 if token in of_names - {WORD_START} else -1 for token in self._tokens(ids)]
        signs = np.concatenate(rows)
        self._weights = signs.T @ np.linalg.solve(signs @ signs.T + RIDGE * np.eye(len(signs)), labels)

    def names(self, ids: Sequence[int], alone: Floats, in_text: Floats) -> list[str]:
        """The folded words that are names, in what `Encoder.encode` gave."""
        found: list[tuple[str, list[float]]] = []  # each word, with its tokens' scores
        for token, score in zip(self._tokens(ids), _signs(alone, in_text) @ self._weights, strict=True):
            if found and token.isalpha() and not is_unspaced(token) and found[-1][0][-1].isalpha():
                found[-1] = found[-1][0] + token, [*found[-1][1], score]
            else:
                found.append((token, [score]))
        runs = groupby(found, key=lambda word: np.mean(word[1]) > 0)
        text = " ".join("".join(word for word, _ in run) for is_name, run in runs if is_name)
        return [word for word in dict.fromkeys(words(text)) if len(word) > 1 and not word.isdigit()]

    def _tokens(self, ids: Sequence[int]) -> list[str]:
        return [self._tokenizer.id_to_token(each) or "" for each in ids[1:-1]]


def _signs(alone: Floats, in_text: Floats) -> Floats:
    """A row for each token but the marks: what it means by itself, and what sets it apart in its text."""
    parts = [alone[1:-1], in_text[1:-1] - in_text.mean(axis=0)]
    directions = [part / np.linalg.norm(part, axis=1, keepdims=True) for part in parts]
    return np.hstack([*directions, np.ones((len(alone) - 2, 1), np.float32)])
