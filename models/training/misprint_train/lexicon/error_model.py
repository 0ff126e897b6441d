"""The cost of typing one string of up to two symbols for another (after Brill and Moore, 2000)."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate, product
from random import Random

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from .alphabet import ALPHABET, GRAMS, IMPOSSIBLE, UNITS_PER_NAT, gram

_GRAM_TEXTS = ["".join(symbols) for size in range(3) for symbols in product(ALPHABET, repeat=size)]
# In nats: what a typo costs at most, even if nobody was seen to make it.
_DEAREST = {"insert": 8.5, "replace": 8.0, "delete": 5.5, "swap": 5.5}


def _columns(intended: str, typed: str) -> list[tuple[str, str]]:
    columns = [("^", "^")]
    for block in Levenshtein.opcodes(intended, typed):
        source, target = intended[block.src_start : block.src_end], typed[block.dest_start : block.dest_end]
        columns += [(source[i : i + 1], target[i : i + 1]) for i in range(max(len(source), len(target)))]
    return [*columns, ("^", "^")]


def _typos(intended: str, typed: str) -> Iterator[tuple[str, str]]:
    columns = _columns(intended, typed)
    for start in range(len(columns)):
        source = target = ""
        for meant, written in columns[start : start + 3]:
            source, target = source + meant, target + written
            if source != target and len(source) <= 2 and len(target) <= 2:
                yield source, target


def count_costs(pairs: Mapping[tuple[str, str], float]) -> NDArray[np.uint8]:
    """[typed gram, intended gram] from weighted (typed, intended) keys, given that the word is mistyped."""
    typos, chances = np.zeros((GRAMS, GRAMS)), np.zeros(GRAMS)
    number = {text: index for index, text in enumerate(_GRAM_TEXTS)}
    words: Counter[str] = Counter()
    for (typed, intended), weight in pairs.items():
        if Levenshtein.distance(typed, intended) <= max(2, len(intended) // 3):
            words[f"^{intended}^"] += weight  # type: ignore[assignment]
            for source, target in _typos(intended, typed):
                typos[number[source], number[target]] += weight
    for word, weight in words.items():
        for size in range(3):
            for start in range(len(word) - size + 1):
                chances[number[word[start : start + size]]] += weight
    with np.errstate(divide="ignore"):
        nats = -np.log(np.maximum(typos - 1, 0) / (chances[:, None] + 100))

    def cap(source: str, target: str, typo: str) -> None:
        nats[gram(source), gram(target)] = min(nats[gram(source), gram(target)], _DEAREST[typo])

    for first in ALPHABET[1:]:
        cap("", first, "insert")
        cap(first, "", "delete")
        for second in ALPHABET[1:].replace(first, ""):
            cap(first, second, "replace")
            cap(first + second, second + first, "swap")
    costs = np.clip(np.round(nats * UNITS_PER_NAT), UNITS_PER_NAT, IMPOSSIBLE).astype(np.uint8)
    for symbol in ALPHABET:
        costs[gram(symbol), gram(symbol)] = 0
    return np.ascontiguousarray(costs.T)


class Typist:
    """Makes typos as often as the error model expects them."""

    def __init__(self, costs: NDArray[np.uint8]) -> None:
        self._typos: dict[str, tuple[list[str], list[float]]] = {}
        for source, row in zip(_GRAM_TEXTS, costs.T, strict=True):
            targets = [t for t in np.flatnonzero((row > 0) & (row < IMPOSSIBLE)) if "?" not in _GRAM_TEXTS[t]]
            if targets:
                chances = np.exp(row[targets] / -UNITS_PER_NAT).tolist()
                self._typos[source] = [_GRAM_TEXTS[t] for t in targets], list(accumulate(chances))

    def typo(self, key: str, random: Random) -> str:
        word = f"^{key}^"
        places = [
            (start, start + size)
            for size in range(3)
            for start in range(size == 0, len(word) - max(size, 1) + 1)
            if word[start : start + size] in self._typos
        ]
        start, end = random.choices(places, [self._typos[word[a:b]][1][-1] for a, b in places])[0]
        targets, cumulative = self._typos[word[start:end]]
        return (word[:start] + random.choices(targets, cum_weights=cumulative)[0] + word[end:]).replace("^", "")
