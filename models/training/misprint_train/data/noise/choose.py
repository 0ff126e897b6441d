"""Decides which words of a text go wrong, and how. It is compiled, since training asks it for every example."""

from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.random import Generator
from numpy.typing import NDArray

from ..context import SPACED
from ..small_words import SMALL_WORDS
from .styles import ARTIFICIAL, POOLS, TYPO, Style

Array = NDArray[Any]

# What happens to a word, where that is not a replacement from one of the pools.
KEPT, DROPPED, ALWAYS_MISSPELLED = POOLS, POOLS + 1, POOLS + 2

_MISSING, _NEEDLESS = Style._fields.index("missing"), Style._fields.index("needless")
# However prone a word is, it is not replaced from one pool more often than this, unless the style's own rate is higher.
_HIGHEST_CHANCE = 0.3
# The chance that a writer cannot spell a long word at all, and misspells it in the same way each time.
_UNSPELLABLE_SHARE = 0.3
# The share of needless words that repeat a small word nearby, as when one is left behind in rewording a sentence.
_LEFT_BEHIND = 0.8


class Susceptibility(NamedTuple):
    """How readily each of some distinct words goes wrong. A style's rates are multiplied by these."""

    # [word, pool]: its mean over the running words of the corpus is one.
    proneness: Array
    # By word: its number among SMALL_WORDS, counted from 1, or else 0.
    small_word: Array
    # By that number: how readily the word is dropped, and the cumulative chance that it is the needless one.
    drop_rates: Array
    needless_chances: Array


def proneness_scale(proneness: Array, counts: Array) -> Array:
    """By pool: the factor that makes the mean of [word, pool] `proneness` one, for words that occur `counts` times."""
    totals = counts @ proneness
    scale: Array = totals[ARTIFICIAL] / np.maximum(totals, 1e-9)
    return scale


def small_word_rates(small_word: Array, counts: Array) -> tuple[Array, Array]:
    """The `drop_rates` and `needless_chances` for a corpus whose words occur `counts` times."""
    weights = np.array([0, *SMALL_WORDS.values()])
    uses = np.bincount(small_word, counts, len(weights)) + 1
    needless = np.cumsum(uses**0.7 * weights)
    return weights * counts.sum() / (uses @ weights), needless / needless[-1]


@njit(cache=True)
def _pool(proneness: Array, style: Array, random: Generator) -> int:
    chance = random.random()
    for pool in range(POOLS):
        chance -= min(style[pool] * proneness[pool], max(style[pool], _HIGHEST_CHANCE))
        if chance < 0:
            return pool
    return KEPT


@njit(cache=True)
def _needless_word(rates: Susceptibility, words: Array, at: int, random: Generator) -> int:
    near = rates.small_word[words[min(max(at - 3 + int(random.random() * 6), 0), len(words) - 1)]]
    if near and random.random() < _LEFT_BEHIND:
        return int(near)
    return int(np.searchsorted(rates.needless_chances, random.random(), "right"))


@njit(cache=True)
def choose_errors(
    rates: Susceptibility, words: Array, flags: Array, style: Array, starts_text: bool, random: Generator
) -> Array:
    """[word, 2]: what happens to each word, and the number of a needless small word before it, or 0.

    `words` are indexes into `rates`, and `style` is a `Style` as an array. A word that is ALWAYS_MISSPELLED is replaced
    from the pool of typos, in the same way wherever it stands.
    """
    errors = np.zeros((len(words), 2), np.int32)
    unspellable = -1
    for at, word in enumerate(words):
        small = rates.small_word[word]
        if flags[at] & SPACED and (errors[at - 1, 0] != DROPPED if at else not starts_text):
            if at + 1 < len(words) and random.random() < style[_MISSING] * rates.drop_rates[small]:
                errors[at, 0] = DROPPED
                continue
            if random.random() < style[_NEEDLESS]:
                needless = _needless_word(rates, words, at, random)
                errors[at, 1] = 0 if needless == small else needless
        errors[at, 0] = ALWAYS_MISSPELLED if word == unspellable else _pool(rates.proneness[word], style, random)
        if errors[at, 0] == TYPO and rates.proneness[word, TYPO] > 0.5 and random.random() < _UNSPELLABLE_SHARE:
            unspellable = word
            errors[at, 0] = ALWAYS_MISSPELLED
    return errors
