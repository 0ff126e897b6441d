"""Word splitting. The twin of server/src/text/words.ts."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

PLACEHOLDER = "\ufffc"
LONGEST_WORD = 32

WORD = regex.compile(r"[\p{L}\p{M}\p{N}_]+(?:['’][\p{L}\p{M}]+)*|\uFFFC|[^\p{White_Space}\p{L}\p{M}\p{N}_\uFFFC]+")
_SPELLED = regex.compile(r"\p{Script=Latin}[\p{Script=Latin}\p{M}']*")
_QUOTES = str.maketrans("‘’“”", "''\"\"")


class Word(NamedTuple):
    text: str
    start: int
    end: int


def plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).translate(_QUOTES)


def split_words(text: str) -> list[Word]:
    return [Word(plain(match[0]), *match.span()) for match in WORD.finditer(text)]


@lru_cache(1 << 17)
def is_checked(word: str) -> bool:
    """Whether the models judge this word's spelling."""
    return len(word) <= LONGEST_WORD and _SPELLED.fullmatch(word) is not None


def is_upper(word: str) -> bool:
    return word == word.upper() and word != word.lower()


def is_lower(word: str) -> bool:
    return word == word.lower() and word != word.upper()


def is_title(word: str) -> bool:
    return is_upper(word[:1]) and word[1:] == word[1:].lower()


def has_stray_capital(word: str) -> bool:
    return word[1:] != word[1:].lower() and word != word.upper()


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def cased_like(word: str, model: str) -> str:
    """Gives a word the capitals of `model`, and keeps its own."""
    if len(model) > 1 and is_upper(model):
        return word.upper()
    return capitalised(word) if is_upper(model[:1]) and is_lower(word) else word
