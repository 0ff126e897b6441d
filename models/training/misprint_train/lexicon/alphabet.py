"""Keys: words without case or accents, in the small alphabet that the trie and the error model share.

The twin of server/src/spelling/lexicon/alphabet.ts.
"""

import unicodedata
from functools import lru_cache

import numpy as np
import regex
from numpy.typing import NDArray

# "^" is either end of a word, and "?" is any letter that does not fold to ASCII.
ALPHABET = "^abcdefghijklmnopqrstuvwxyz'?"
SYMBOLS = len(ALPHABET)
# Strings of up to two symbols, numbered by `gram`.
GRAMS = 1 + SYMBOLS + SYMBOLS * SYMBOLS
# Costs are negative log probabilities, as integers so that Python and TypeScript break ties alike.
UNITS_PER_NAT = 8
IMPOSSIBLE = 255

_MARK = regex.compile(r"\p{M}")
_OTHER = regex.compile(r"[^a-z']")
_CODES = bytes.maketrans(ALPHABET.encode(), bytes(range(SYMBOLS)))


@lru_cache(1 << 18)
def fold(word: str) -> str:
    return _OTHER.sub("?", _MARK.sub("", unicodedata.normalize("NFD", word.lower())))


def encode(key: str) -> NDArray[np.uint8]:
    return np.frombuffer(key.encode().translate(_CODES), np.uint8)


def gram(symbols: str) -> int:
    number = 0
    for symbol in symbols:
        number = number * SYMBOLS + ALPHABET.index(symbol) + 1
    return number


def fingerprint(key: str) -> int:
    """FNV-1a, 32 bits."""
    value = 0x811C9DC5
    for byte in key.encode():
        value = (value ^ byte) * 0x01000193 & 0xFFFFFFFF
    return value
