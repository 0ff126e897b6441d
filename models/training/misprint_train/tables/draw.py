"""Draws examples, and puts the generator's errors into those from the corpus by swapping entries. It is compiled."""

import numpy as np
from numba import njit
from numpy.random import Generator

from ..data.context import IN_EMAIL, IN_URL, MASKED, SPACED
from ..data.noise.choose import ALWAYS_MISSPELLED, DROPPED, KEPT, Susceptibility, choose_errors
from ..data.noise.styles import INFLECTION, POOLS, RESPACED_STYLES, SPELLING_STYLES, TYPO, WORD_STYLES, total_weight
from .layout import (
    COLUMNS,
    ENTRY,
    FIX_LIST,
    FLAGS,
    FURTHER_WORDS,
    MEANT_ENTRY,
    MEANT_HASH,
    MEANT_TOKEN,
    MISSING,
    NEEDLESS,
    REAL,
    ROW_LENGTH,
    STARTS_SENTENCE,
    UNCLEAR,
    WRONG,
    WRONG_INFLECTION,
    Array,
    Pools,
)

# A row for each style: the chance of it or an earlier one, and then its rates.
_STYLES = np.array([(weight / total_weight(WORD_STYLES), *style) for weight, style in WORD_STYLES])
_STYLES[:, 0] = _STYLES[:, 0].cumsum()
_RESPACED_SHARE = total_weight(RESPACED_STYLES) / total_weight(SPELLING_STYLES)
# The share of the examples from the corpus that are a sentence with a confusion in it.
_CONFUSION_SHARE = 0.4
# The shares of the corpus's windows that are cut inside a sentence, as the server cuts long ones, and into sentences.
_RAGGED_SHARE, _SENTENCES_SHARE = 0.07, 0.3
_MOST_WORDS = 120
_KEPT_FLAGS = SPACED | IN_URL | IN_EMAIL | UNCLEAR
# The share of the examples that have masked words, and the shares of their mistakes and right words that are masked.
_MASKING_SHARE, _MASKED_MISTAKES, _MASKED_WORDS = 0.2, 0.8, 0.04


@njit(cache=True)
def token_count(pools: Pools, word: Array) -> int:
    return 1 if word[FLAGS] & MASKED else int(pools.tokens[word[ENTRY], word[FLAGS] & SPACED, 0])


@njit(cache=True)
def _replacement(pools: Pools, entry: int, pool: int, random: Generator) -> int:
    start, end = pools.replacement_starts[entry * POOLS + pool : entry * POOLS + pool + 2]
    return int(pools.replacements[start + int(random.random() * (end - start))]) if end > start else entry


@njit(cache=True)
def _style(styles: Array, random: Generator) -> Array:
    style: Array = styles[np.searchsorted(styles[:-1, 0], random.random()), 1:]
    return style


@njit(cache=True)
def _append_corrupted(
    pools: Pools, first: int, last: int, style: Array, rows: Array, size: int, random: Generator
) -> int:
    """Appends the corpus's words from `first` to before `last` to an example's `size` rows, and gives its new size."""
    rates = Susceptibility(pools.proneness, pools.small_word, pools.drop_rates, pools.needless_chances)
    errors = choose_errors(rates, pools.words[first:last], pools.flags[first:last], style, size == 0, random)
    missing, unspellable, its_typo = 0, 0, 0
    for at in range(first, last):
        entry, fate, needless = pools.words[at], errors[at - first, 0], errors[at - first, 1]
        if fate == DROPPED:
            missing = pools.small_word[entry]
            continue
        flags = pools.flags[at] & _KEPT_FLAGS | SPACED * (size == 0 or missing > 0)
        if needless:
            row, size, other = rows[size], size + 1, pools.small_entries[needless]
            row[ENTRY], row[FLAGS], row[MEANT_HASH] = other, SPACED | NEEDLESS, pools.hashes[other]
        if fate == ALWAYS_MISSPELLED and entry != unspellable:
            unspellable, its_typo = entry, _replacement(pools, entry, TYPO, random)
        typed = (
            entry
            if fate == KEPT
            else its_typo
            if fate == ALWAYS_MISSPELLED
            else _replacement(pools, entry, fate, random)
        )
        row, size = rows[size], size + 1
        if typed != entry:
            flags |= WRONG_INFLECTION if fate == INFLECTION else WRONG
            row[FIX_LIST] = pools.fix_lists[typed, int(fate == INFLECTION)]
        row[ENTRY], row[FLAGS], row[MISSING], missing = typed, flags, missing, 0
        row[MEANT_HASH], row[MEANT_ENTRY] = pools.hashes[entry], entry
        row[MEANT_TOKEN] = pools.tokens[entry, flags & SPACED, 1]
    return size


@njit(cache=True)
def _append_window(pools: Pools, styles: Array, rows: Array, starts: list[int], random: Generator) -> None:
    window, chance = int(random.random() * (len(pools.window_starts) - 1)), random.random()
    first = pools.window_starts[window]
    last = min(pools.window_starts[window + 1], first + _MOST_WORDS)
    if chance < _RAGGED_SHARE and last - first > 24:
        first, last = first + int(random.random() * 10), last - int(random.random() * 10)
    for at in range(first + 1, last + 1):
        if at == last or (chance > 1 - _SENTENCES_SHARE and pools.flags[at] & STARTS_SENTENCE):
            size = _append_corrupted(pools, first, at, _style(styles, random), rows[starts[-1] :], 0, random)
            starts.append(starts[-1] + size)
            first = at


@njit(cache=True)
def _append_confusion(pools: Pools, styles: Array, rows: Array, starts: list[int], random: Generator) -> None:
    first, at, after, last, confusion = pools.spots[int(random.random() * len(pools.spots))]
    typed = pools.confusions[pools.confusion_starts[confusion] : pools.confusion_starts[confusion + 1]]
    style, example, reach = _style(styles, random), rows[starts[-1] :], _MOST_WORDS // 3
    size = _append_corrupted(pools, max(first, at - reach), at, style, example, 0, random)
    example[size : size + len(typed)] = typed
    size = _append_corrupted(pools, after, min(last, after + reach), style, example, size + len(typed), random)
    starts.append(starts[-1] + size)


@njit(cache=True)
def _append_ready(ready: Array, ready_starts: Array, rows: Array, starts: list[int], random: Generator) -> None:
    number = int(random.random() * (len(ready_starts) - 1))
    example = ready[ready_starts[number] : ready_starts[number + 1]][:ROW_LENGTH]
    rows[starts[-1] : starts[-1] + len(example)] = example
    starts.append(starts[-1] + len(example))


@njit(cache=True)
def _mask(example: Array, random: Generator) -> None:
    """With some words hidden, the corrector learns to judge by the context, and the encoder keeps its language."""
    for word in example:
        chance = (
            _MASKED_MISTAKES
            if word[FIX_LIST]
            else 0
            if word[FLAGS] & (WRONG | WRONG_INFLECTION | REAL)
            else _MASKED_WORDS
        )
        if word[MEANT_TOKEN] and not word[FURTHER_WORDS] and not word[MISSING] and random.random() < chance:
            word[FLAGS] |= MASKED


@njit(cache=True)
def _draw(
    pools: Pools, styles: Array, tokens: int, pair_share: float, respaced_share: float, random: Generator
) -> tuple[Array, Array]:
    rows, starts, total = np.zeros((tokens + 16 * ROW_LENGTH, COLUMNS), np.int32), [0], 0
    while total < tokens and starts[-1] < len(rows) - 2 * ROW_LENGTH:
        drawn, chance = len(starts) - 1, random.random()
        if chance < pair_share and len(pools.pairs):
            _append_ready(pools.pairs, pools.pair_starts, rows, starts, random)
        elif chance > 1 - respaced_share and len(pools.respaced):
            _append_ready(pools.respaced, pools.respaced_starts, rows, starts, random)
        elif random.random() < _CONFUSION_SHARE and len(pools.spots):
            _append_confusion(pools, styles, rows, starts, random)
        else:
            _append_window(pools, styles, rows, starts, random)
        for number in range(drawn, len(starts) - 1):
            example = rows[starts[number] : starts[number + 1]]
            if random.random() < _MASKING_SHARE:
                _mask(example, random)
            total += min(2 + sum([token_count(pools, word) for word in example]), ROW_LENGTH)
    return rows[: starts[-1]], np.array(starts)


def draw_examples(pools: Pools, tokens: int, pair_share: float, random: Generator) -> tuple[Array, Array]:
    """Examples of about so many tokens, end to end, and where each starts."""
    # The styles are arguments, because Numba's cache would not notice a change to a constant from another file.
    return _draw(pools, _STYLES, tokens, pair_share, _RESPACED_SHARE, random)
