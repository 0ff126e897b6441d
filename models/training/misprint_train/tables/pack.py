"""Lays examples out in rows of equal length, several to a row. Compiled."""

import numpy as np
import torch
from numba import njit
from torch import Tensor

from ..data.context import MASKED, SPACED, SPACED_AFTER
from ..data.tokens import Tokens
from .draw import token_count
from .layout import (
    CHANNELS,
    COLUMNS,
    ENTRY,
    ENTRY_AFTER,
    ENTRY_BEFORE,
    EXAMPLE,
    FIX_LIST,
    FLAGS,
    FURTHER_WORDS,
    MEANT_ENTRY,
    MISTAKE_END,
    POSITION,
    ROW_LENGTH,
    TOKEN,
    WORD_START,
    WRONG,
    Array,
    Pools,
)


@njit(cache=True)
def _write_words(pools: Pools, words: Array, row: Array, at: int, mask: int) -> None:
    """Writes an example's words into a [channel, position] row, from the position `at` on."""
    mistake, further = at, 0
    for index, word in enumerate(words):
        is_last, size = index + 1 == len(words), token_count(pools, word)
        ids = pools.tokens[word[ENTRY], word[FLAGS] & SPACED, 1:]
        for place in range(at, at + size):
            for column in range(COLUMNS):
                row[column, place] = word[column]
            row[FLAGS, place] |= SPACED_AFTER if is_last or words[index + 1, FLAGS] & SPACED else 0
            row[TOKEN, place], row[WORD_START, place] = mask if word[FLAGS] & MASKED else ids[place - at], at
            row[ENTRY_BEFORE, place] = words[index - 1, ENTRY] if index else 0
            row[ENTRY_AFTER, place] = 0 if is_last else words[index + 1, ENTRY]
        mistake, further = (mistake, further - 1) if further else (at, word[FURTHER_WORDS])
        at += size
        row[MISTAKE_END, mistake] = at - 1


@njit(cache=True)
def _first_fit(pools: Pools, words: Array, starts: Array, packed: Array, start: int, end: int, mask: int) -> None:
    """The longest examples go first. An example is cut at a row's length, and left out if it finds no room."""
    lengths, counts = np.full(len(starts) - 1, 2), np.zeros(len(starts) - 1, np.int64)
    for example in range(len(lengths)):
        for word in words[starts[example] : starts[example + 1]]:
            if lengths[example] + token_count(pools, word) > ROW_LENGTH:
                break
            lengths[example] += token_count(pools, word)
            counts[example] += 1
    filled = np.zeros(packed.shape[1], np.int64)
    for example in (-lengths).argsort():
        for number in range(len(filled)):
            row, at, length = packed[:, number], filled[number], lengths[example]
            if at + length <= ROW_LENGTH:
                for position in range(length):
                    row[EXAMPLE, at + position], row[POSITION, at + position] = example + 1, position
                row[TOKEN, at], row[TOKEN, at + length - 1] = start, end
                _write_words(pools, words[starts[example] : starts[example] + counts[example]], row, at + 1, mask)
                filled[number] += length
                break


def pack(pools: Pools, tokens: Tokens, words: Array, starts: Array, rows: int) -> dict[str, Tensor]:
    """`packed` is [channel, row, position]. The other tensors list words by the place of their first token."""
    packed = np.zeros((CHANNELS, rows, ROW_LENGTH), np.int32)
    packed[TOKEN], packed[[WORD_START, MISTAKE_END]] = tokens.pad, np.arange(ROW_LENGTH)
    _first_fit(pools, words, starts, packed, tokens.start, tokens.end, tokens.mask)
    is_word = (packed[ENTRY] > 0) & (packed[WORD_START] == np.arange(ROW_LENGTH))
    kinds = {
        "words": is_word,
        "fixed": is_word & (packed[FIX_LIST] > 0),
        "masked": is_word & (packed[FLAGS] & MASKED > 0),
        "spelled": is_word & (packed[FLAGS] & WRONG > 0) & (packed[MEANT_ENTRY] > 0),
    }
    arrays = {"packed": packed} | {name: np.flatnonzero(where) for name, where in kinds.items()}
    return {name: torch.from_numpy(array) for name, array in arrays.items()}
