"""Word features: the thesis's thirteen, then ours. The twin of server/src/spelling/encoder/features.ts."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

import regex

from ..lexicon.alphabet import UNITS_PER_NAT, fold
from ..lexicon.lexicon import HUGE, STANDARD, Lexicon
from ..words import Word, has_stray_capital, is_checked, is_lower, is_title, is_upper
from .candidates import Candidate, splits

THESIS_FEATURES, WORD_FEATURES = 13, 32
# The columns that depend on where a word stands. A word that is hidden from the encoder has only "masked".
CONTEXT_FEATURES = {
    "in_url": 4,
    "in_email": 5,
    "spaced_after": 6,
    "spaced": 23,
    "joined_before": 27,
    "joined_after": 28,
    "recurs": 29,
    "rival_occurs": 30,
    "masked": 31,
}
# The columns that no other word bears on; the two that tell a word of the dictionary; that of a listed misspelling.
OF_THE_WORD_ALONE, IS_STANDARD, IS_LISTED = [*range(7, 23), *range(24, 27)], slice(11, 13), 17

_PUNCTUATION, _CURRENCY = regex.compile(r"\p{P}+"), regex.compile(r"\p{Sc}+")
_NUMBER, _LETTERS = regex.compile(r"\p{N}+(?:st|nd|rd|th)?"), regex.compile(r"\p{L}+")
_URL, _EMAIL = regex.compile(r"://|^www\.|\.(?:com|org|net|edu|gov|io)(?![a-z])"), regex.compile(r".@[^@]+\.[a-z]")
_PREFIXES = ("un", "re", "de", "non", "pre", "sub", "co", "multi", "auto", "mis", "over", "inter", "semi", "meta")
_SUFFIXES = ("s", "es", "ed", "ing", "er", "ers", "or", "able", "ly", "ness", "less", "ful", "ize", "ise", "ity", "al")


def _stem_uses(lexicon: Lexicon, key: str) -> int:
    """Jargon is often a known word with an affix."""
    stems = [key[len(prefix) :] for prefix in _PREFIXES if key.startswith(prefix)]
    for suffix in _SUFFIXES:
        if key.endswith(suffix):
            stems += [key[: -len(suffix)], key[: -len(suffix)] + "e"]
    return max((lexicon.uses(stem) for stem in stems if len(stem) > 2), default=0)


def scaled_uses(uses: float) -> float:
    return math.log(uses + 1) / 10


def addresses(chunk: str) -> tuple[bool, bool]:
    """Whether a run of text without spaces is a URL, and whether it is an e-mail address."""
    return _URL.search(chunk) is not None, _EMAIL.search(chunk) is not None


def _spelling(lexicon: Lexicon, text: str, rivals: Sequence[Candidate], listed: bool) -> list[float]:
    key = fold(text)
    forms, uses = lexicon.forms(key), lexicon.uses(key)
    rival = next((candidate for candidate in rivals if " " not in candidate.text), None)
    split = splits(lexicon, text, 2)[:1]
    return [
        any(form.lists & HUGE for form in forms),
        not forms,
        scaled_uses(uses),
        scaled_uses(sum(form.uses for form in forms if form.text == text)),
        listed and lexicon.listed(key)[1],
        max(scaled_uses(rival.uses) - scaled_uses(uses) - rival.typing_cost / UNITS_PER_NAT / 10 + 1, 0)
        if rival
        else 0,
        max(1 - rival.typing_cost / 128, 0) if rival else 0,
        scaled_uses(rival.uses) if rival else 0,
        max(math.log(split[0].uses / (uses + 1)) / 10 + 1, 0) if split else 0,
        scaled_uses(_stem_uses(lexicon, key)),
    ]


def chunks_of(words: Sequence[Word]) -> list[str]:
    """For each word, the run of text without spaces that holds it."""
    chunks: list[str] = []
    first = 0
    for index, word in enumerate(words):
        if index + 1 == len(words) or words[index + 1].start > word.end:
            chunks += ["".join(part.text for part in words[first : index + 1])] * (index + 1 - first)
            first = index + 1
    return chunks


def is_spaced(words: Sequence[Word], index: int) -> bool:
    return index in (0, len(words)) or words[index].start > words[index - 1].end


@lru_cache(1 << 16)
def _shape(text: str) -> tuple[list[bool], list[bool]]:
    kinds = [pattern.fullmatch(text) is not None for pattern in (_PUNCTUATION, _CURRENCY, _NUMBER, _LETTERS)]
    return kinds, [is_title(text), is_upper(text), is_lower(text)]


def thesis_features(lexicon: Lexicon, words: Sequence[Word]) -> list[list[float]]:
    rows: list[list[float]] = []
    for index, ((text, _, _), chunk) in enumerate(zip(words, chunks_of(words), strict=True)):
        (kinds, cases), key = _shape(text), fold(text) if is_checked(text) else ""
        standard = [form.text for form in lexicon.forms(key) if form.lists & STANDARD] if key else []
        is_common = bool(key) and lexicon.uses(key) * 2000 > lexicon.total
        listed = [is_common, text in standard, text.lower() in standard]
        rows.append([*kinds, *addresses(chunk), is_spaced(words, index + 1), *cases, *listed])
    return rows


def word_features(
    lexicon: Lexicon, words: Sequence[Word], rivals: Sequence[Sequence[Candidate]], unlisted: Collection[str] = ()
) -> list[list[float]]:
    keys = [fold(word.text) if is_checked(word.text) else "" for word in words]
    counts = Counter(key for key in keys if key)

    def joined(index: int) -> float:
        """How common the word before `index` and the word there are as one."""
        fits = 0 < index < len(words) and keys[index - 1] and keys[index]
        return scaled_uses(lexicon.uses(keys[index - 1] + keys[index])) if fits else 0

    rows: list[list[float]] = []
    for index, (word, key, first) in enumerate(zip(words, keys, thesis_features(lexicon, words), strict=True)):
        text = word.text
        rows.append(
            [
                *first,
                *(_spelling(lexicon, text, rivals[index], key not in unlisted) if key else [0] * 10),
                is_spaced(words, index),
                has_stray_capital(text),
                bool(key) and not text.isascii(),
                min(len(text), 16) / 8,
                joined(index),
                joined(index + 1),
                counts[key] > 1,
                any(fold(rival.text) != key and fold(rival.text) in counts for rival in rivals[index][:2]),
                0,
            ]
        )
    return rows
