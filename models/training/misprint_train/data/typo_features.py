"""How a candidate's letters differ from those typed. The twin of server/src/spelling/encoder/typo-features.ts.

The error model knows people's usual typos, two letters at a time and without case. These features see what it cannot:
stray capitals, random noise, whole syllables dropped or doubled, and letters out of order.
"""

from collections import Counter
from functools import lru_cache
from os.path import commonprefix

import regex
from rapidfuzz.distance import OSA

from ..words import has_stray_capital

TYPO_FEATURES = 11

_SILENT = regex.compile(r"(?<!^)[aeiouyhw']")
_ALIKE = str.maketrans("ckqszxjv", "kkkkkkgf")
_RUN = regex.compile(r"(.)\1+")


def _sound(word: str) -> str:
    return _RUN.sub(r"\1", _SILENT.sub("", word.replace("ph", "f")).translate(_ALIKE))


def _surplus(word: str, other: str) -> int:
    return (Counter(word) - Counter(other)).total()


@lru_cache(1 << 18)
def typo_features(typed: str, intended: str) -> tuple[float, ...]:
    """Neither text may hold a space."""
    own, meant = typed.lower(), intended.lower()
    short, long = sorted((own, meant), key=len)
    head, tail = len(commonprefix([own, meant])), len(commonprefix([own[::-1], meant[::-1]]))
    gap = len(long) - len(short)
    is_stretch = gap > 1 and head + tail >= len(short)
    counts = [
        OSA.distance(typed, intended),
        OSA.distance(own, meant),
        _surplus(typed, intended),
        _surplus(own, meant),
        _surplus(meant, own),
    ]
    return (
        *(min(count, 5) / 2 for count in counts),
        head / len(long),
        tail / len(long),
        is_stretch,
        # The common ends overlap as far as the stretch repeats its neighbours.
        is_stretch and head + tail >= len(short) + 2,
        _sound(own) == _sound(meant),
        has_stray_capital(typed),
    )
