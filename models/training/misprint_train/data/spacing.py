"""What the lexicon says about spaces. The twin of server/src/spelling/whitespace/spacing.ts."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ..lexicon.alphabet import IMPOSSIBLE, fold
from ..lexicon.lexicon import Lexicon
from ..words import is_checked

SPACING_FEATURES = 8
_LONGEST = 20
# The costs, in the lexicon's units, of an unknown word, of each of its letters, and of changing a typed space.
_UNKNOWN, _UNKNOWN_LETTER, _ADDED, _REMOVED = 72, 20, 20, 28
_FAR = 1 << 20


@njit(cache=True)
def _segment(rarities: NDArray[np.uint8], letter: NDArray[np.bool_], cut: NDArray[np.int32]) -> NDArray[np.float32]:
    """For each letter, from the best split with and without a cut before it: their margin, and the words' costs."""
    size = len(letter)
    costs = np.full((size, _LONGEST), _FAR, np.int32)
    for start in range(size):
        costs[start, 0] = 0
        for offset in range(min(_LONGEST, size - start)):
            if not letter[start + offset]:
                break
            rarity = rarities[start, offset]
            costs[start, offset] = _UNKNOWN + _UNKNOWN_LETTER * (offset + 1) if rarity == IMPOSSIBLE else rarity
    before, after = np.full(size + 1, _FAR, np.int32), np.full(size + 1, _FAR, np.int32)
    before[0] = after[size] = 0
    result = np.zeros((size + 1, 3), np.float32)
    for start in range(size):
        for offset in range(min(_LONGEST, size - start)):
            total = before[start] + cut[start] + costs[start, offset]
            if total < before[start + offset + 1]:
                before[start + offset + 1], result[start + offset + 1, 1] = total, costs[start, offset] / 128
    uncut = np.full(size + 1, _FAR, np.int32)
    for start in range(size - 1, -1, -1):
        for offset in range(min(_LONGEST, size - start)):
            total = cut[start] + costs[start, offset] + after[start + offset + 1]
            if total < after[start]:
                after[start], result[start, 2] = total, costs[start, offset] / 128
            for inside in range(start + 1, start + offset + 1):
                uncut[inside] = min(uncut[inside], before[start] + total)
    for at in range(size):
        result[at, 0] = max(-2.0, min(2.0, (uncut[at] - before[at] - after[at]) / 48))
    return result[:size]


def spacing_features(lexicon: Lexicon, characters: Sequence[str], spaced: Sequence[bool]) -> NDArray[np.float32]:
    """[characters, SPACING_FEATURES] for a text without its spaces; `spaced` tells where one was typed before."""
    letter = np.array([character == "'" or is_checked(character) for character in characters])
    keys = "".join(fold(character)[:1] or "?" for character in characters)
    rarities, typed = lexicon.word_rarities(keys, _LONGEST), np.array(spaced)
    blind = _segment(rarities, letter, np.zeros(len(typed), np.int32))
    guided = _segment(rarities, letter, np.where(typed, -_REMOVED, _ADDED).astype(np.int32))
    return np.column_stack([typed, letter, blind, guided]).astype(np.float32)
