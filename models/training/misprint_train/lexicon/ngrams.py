"""How often each n-gram of one to three words occurs. server/src/spelling/lexicon/ngrams.ts reads the table."""

from array import array
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..words import WORD, plain
from .alphabet import UNITS_PER_NAT, fingerprint

# A hash has 24 bits beside its check byte. With a third as many slots, all are equally likely, and take 11 MB.
_MOST_SLOTS = (1 << 24) // 3
# N-grams of one, two and three words that occur less often than this are left out.
_LEAST = (2, 3, 3)

Hashes = NDArray[np.uint32]


def _extended(runs: Hashes, words: Hashes) -> Hashes:
    mixed = (runs ^ runs >> 15) * np.uint32(0x2C1B3C6D) + words
    return (mixed ^ mixed >> 13) * np.uint32(0x297A2D39)


def _hashed(paragraphs: Iterable[str]) -> Hashes:
    """All words in lower case, with the empty word around each paragraph."""
    of_chunk = cache(lambda chunk: array("I", map(fingerprint, WORD.findall(plain(chunk).lower()))))
    words = array("I", [fingerprint("")])
    for paragraph in paragraphs:
        for chunk in paragraph.split():
            words += of_chunk(chunk)
        words.append(words[0])
    return np.frombuffer(words, np.uint32)


def count_ngrams(paragraphs: Iterable[str]) -> NDArray[np.uint8]:
    """A hash table of [slots, (check byte, log count)]. Where two n-grams share a slot, the commoner keeps it.

    The n-gram of no words has the hash zero, and its count is that of all words.
    """
    words = _hashed(paragraphs)
    runs, found = np.zeros_like(words), [(np.zeros(1, np.uint32), np.array([len(words)]))]
    for offset, least in enumerate(_LEAST):
        runs = _extended(runs[: len(words) - offset], words[offset:])
        distinct, counts = np.unique(runs, return_counts=True)
        found.append((distinct[counts >= least], counts[counts >= least]))
    hashes, counts = map(np.concatenate, zip(*found, strict=True))
    table = np.zeros((min(8 * len(hashes), _MOST_SLOTS), 2), np.uint8)
    order = counts.argsort(kind="stable")[::-1]
    slots, first = np.unique((hashes[order] >> 8) % len(table), return_index=True)
    table[slots, 0] = hashes[order[first]] & 255
    table[slots, 1] = 1 + np.round(np.log(counts[order[first]]) * UNITS_PER_NAT)
    return table
