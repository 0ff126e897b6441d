"""Draws examples, and corrupts the corpus's from the pools. Compiled."""

import numpy as np
from numba import njit
from numpy.random import Generator

from .layout import (
    COLUMNS,
    ENTRY,
    FIX_LIST,
    FLAGS,
    FURTHER_WORDS,
    IN_EMAIL,
    IN_URL,
    INFLECTED,
    MASKED,
    MEANT_ENTRY,
    MEANT_HASH,
    MEANT_TOKEN,
    MISSING,
    NATURAL,
    NEEDLESS,
    POOLS,
    REAL,
    ROW_LENGTH,
    SPACED,
    STARTS_SENTENCE,
    UNCLEAR,
    WRONG,
    WRONG_FORM,
    Array,
    Pools,
)

# A row for each style: its weight, its rate for each pool, and its rates of missing and of needless words.
_STYLES = np.array(
    [
        [7, 0, 0, 0, 0, 0, 0, 0],
        [16, 0.011, 0.012, 0, 0, 0.004, 0.002, 0.001],
        [10, 0.045, 0.03, 0, 0, 0.006, 0.003, 0.001],
        [30, 0.004, 0.05, 0, 0, 0.01, 0.007, 0.002],
        [22, 0.006, 0.02, 0, 0, 0.045, 0.035, 0.012],
        [10, 0, 0, 0.2, 0, 0, 0, 0],
        [5, 0, 0, 0, 0.2, 0, 0, 0],
    ]
)
_STYLE_CHANCES = _STYLES[:, 0].cumsum() / _STYLES[:, 0].sum()
_MISSING_RATE, _NEEDLESS_RATE = POOLS + 1, POOLS + 2
_RESPACED_SHARE = 0.05
# Of the examples from the corpus: the sentences around a habit's spot.
_HABIT_SHARE = 0.4
# Of the corpus's windows: those cut inside a sentence, as the server cuts long ones, and those read by the sentence.
_RAGGED_SHARE, _SENTENCES_SHARE = 0.07, 0.3
_MOST_WORDS = 120
_KEPT_FLAGS = SPACED | IN_URL | IN_EMAIL | UNCLEAR
# Of the examples: those with masked words. In them: the mistakes that are masked, and the right words.
_MASKING_SHARE, _MASKED_MISTAKES, _MASKED_WORDS = 0.2, 0.8, 0.04


@njit(cache=True)
def token_count(pools: Pools, word: Array) -> int:
    return 1 if word[FLAGS] & MASKED else int(pools.tokens[word[ENTRY], word[FLAGS] & SPACED, 0])


@njit(cache=True)
def _replacement(pools: Pools, entry: int, style: Array, random: Generator) -> tuple[int, int]:
    """The entry that is typed for this one, mostly itself, and its pool."""
    chance = random.random()
    for pool in range(POOLS):
        chance -= min(style[pool + 1] * pools.proneness[entry, pool], 0.3)
        if chance < 0:
            start, end = pools.replacement_starts[entry * POOLS + pool : entry * POOLS + pool + 2]
            return (pools.replacements[start + int(random.random() * (end - start))] if end > start else entry), pool
    return entry, NATURAL


@njit(cache=True)
def _needless_word(pools: Pools, at: int, first: int, last: int, random: Generator) -> int:
    """Mostly a small word that stands nearby, as one is left behind when a sentence is reworded."""
    near = pools.words[min(max(at - 3 + int(random.random() * 6), first), last - 1)]
    if pools.small_word[near] and random.random() < 0.8:
        return int(near)
    return int(pools.small_entries[np.searchsorted(pools.needless_chances, random.random(), "right")])


@njit(cache=True)
def _style(random: Generator) -> Array:
    style: Array = _STYLES[np.searchsorted(_STYLE_CHANCES, random.random())]
    return style


@njit(cache=True)
def _append_corrupted(
    pools: Pools, first: int, last: int, style: Array, rows: Array, size: int, random: Generator
) -> int:
    """Appends the corpus's words from `first` to before `last` to an example's `size` rows, and gives its new size."""
    missing, hard_word, hard_typed = 0, 0, 0
    for at in range(first, last):
        entry, flags = pools.words[at], pools.flags[at] & _KEPT_FLAGS | SPACED * (size == 0)
        if flags & SPACED and size > 0 and not missing:
            small = pools.small_word[entry]
            if at + 1 < last and random.random() < style[_MISSING_RATE] * pools.drop_rates[small]:
                missing = small
                continue
            if random.random() < style[_NEEDLESS_RATE]:
                other = _needless_word(pools, at, first, last, random)
                if other != entry:
                    row, size = rows[size], size + 1
                    row[ENTRY], row[FLAGS], row[MEANT_HASH] = other, SPACED | NEEDLESS, pools.hashes[other]
        typed, pool = (hard_typed, NATURAL) if entry == hard_word else _replacement(pools, entry, style, random)
        row, size = rows[size], size + 1
        if typed != entry:
            flags |= WRONG_FORM if pool == INFLECTED else WRONG
            row[FIX_LIST] = pools.fix_lists[typed, int(pool == INFLECTED)]
            # A writer who cannot spell a word misspells it each time.
            if pool == NATURAL and pools.proneness[entry, pool] > 0.5 and random.random() < 0.3:
                hard_word, hard_typed = entry, typed
        row[ENTRY], row[FLAGS], row[MISSING], missing = typed, flags, missing, 0
        row[MEANT_HASH], row[MEANT_ENTRY] = pools.hashes[entry], entry
        row[MEANT_TOKEN] = pools.tokens[entry, flags & SPACED, 1]
    return size


@njit(cache=True)
def _append_window(pools: Pools, rows: Array, starts: list[int], random: Generator) -> None:
    window, chance = int(random.random() * (len(pools.window_starts) - 1)), random.random()
    first = pools.window_starts[window]
    last = min(pools.window_starts[window + 1], first + _MOST_WORDS)
    if chance < _RAGGED_SHARE and last - first > 24:
        first, last = first + int(random.random() * 10), last - int(random.random() * 10)
    for at in range(first + 1, last + 1):
        if at == last or (chance > 1 - _SENTENCES_SHARE and pools.flags[at] & STARTS_SENTENCE):
            size = _append_corrupted(pools, first, at, _style(random), rows[starts[-1] :], 0, random)
            starts.append(starts[-1] + size)
            first = at


@njit(cache=True)
def _append_habit(pools: Pools, rows: Array, starts: list[int], random: Generator) -> None:
    first, at, after, last, habit = pools.spots[int(random.random() * len(pools.spots))]
    typed = pools.habits[pools.habit_starts[habit] : pools.habit_starts[habit + 1]]
    style, example, reach = _style(random), rows[starts[-1] :], _MOST_WORDS // 3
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
    """So the corrector learns to judge by the context alone, and the encoder does not forget the language."""
    for word in example:
        chance = (
            _MASKED_MISTAKES if word[FIX_LIST] else 0 if word[FLAGS] & (WRONG | WRONG_FORM | REAL) else _MASKED_WORDS
        )
        if word[MEANT_TOKEN] and not word[FURTHER_WORDS] and not word[MISSING] and random.random() < chance:
            word[FLAGS] |= MASKED


@njit(cache=True)
def draw_examples(pools: Pools, tokens: int, pair_share: float, random: Generator) -> tuple[Array, Array]:
    """Examples of about so many tokens, end to end, and where each starts."""
    rows, starts, total = np.zeros((tokens + 16 * ROW_LENGTH, COLUMNS), np.int32), [0], 0
    while total < tokens and starts[-1] < len(rows) - 2 * ROW_LENGTH:
        drawn, chance = len(starts) - 1, random.random()
        if chance < pair_share and len(pools.pairs):
            _append_ready(pools.pairs, pools.pair_starts, rows, starts, random)
        elif chance > 1 - _RESPACED_SHARE and len(pools.respaced):
            _append_ready(pools.respaced, pools.respaced_starts, rows, starts, random)
        elif random.random() < _HABIT_SHARE and len(pools.spots):
            _append_habit(pools, rows, starts, random)
        else:
            _append_window(pools, rows, starts, random)
        for number in range(drawn, len(starts) - 1):
            example = rows[starts[number] : starts[number + 1]]
            if random.random() < _MASKING_SHARE:
                _mask(example, random)
            total += min(2 + sum([token_count(pools, word) for word in example]), ROW_LENGTH)
    return rows[: starts[-1]], np.array(starts)
