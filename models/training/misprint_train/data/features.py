"""Word features: the thesis's thirteen, then ours. The twin of server/src/spelling/encoder/features.ts."""

import math
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

import regex
import torch
from torch import Tensor

from ..lexicon.alphabet import UNITS_PER_NAT, fold
from ..lexicon.lexicon import HUGE, STANDARD, Lexicon
from ..words import Word, has_stray_capital, is_checked, is_lower, is_title, is_upper
from .candidates import Candidate, splits
from .context import FLAG_COLUMNS, KnownKeys, in_context, key_hashes, place_flags

THESIS_FEATURES, WORD_FEATURES = 13, 32
# The columns that describe a word's case and spelling, whatever stands around it.
OF_THE_WORD_ALONE = [*range(7, 23), *range(24, 27)]
# The two columns that mark a word of the dictionary, and the one that marks a listed misspelling.
IS_STANDARD, IS_LISTED = slice(11, 13), 17

_PUNCTUATION, _CURRENCY = regex.compile(r"\p{P}+"), regex.compile(r"\p{Sc}+")
_NUMBER, _LETTERS = regex.compile(r"\p{N}+(?:st|nd|rd|th)?"), regex.compile(r"\p{L}+")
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


@lru_cache(1 << 16)
def _shape(text: str) -> tuple[list[bool], list[bool]]:
    kinds = [pattern.fullmatch(text) is not None for pattern in (_PUNCTUATION, _CURRENCY, _NUMBER, _LETTERS)]
    return kinds, [is_title(text), is_upper(text), is_lower(text)]


def _thesis_features(lexicon: Lexicon, text: str, flags: int) -> list[float]:
    (kinds, cases), key = _shape(text), key_of(text)
    standard = [form.text for form in lexicon.forms(key) if form.lists & STANDARD] if key else []
    is_common = bool(key) and lexicon.uses(key) * 2000 > lexicon.total
    place = [flags & flag > 0 for flag, column in FLAG_COLUMNS.items() if column < THESIS_FEATURES]
    return [*kinds, *place, *cases, is_common, text in standard, text.lower() in standard]


def thesis_features(lexicon: Lexicon, words: Sequence[Word]) -> list[list[float]]:
    return [_thesis_features(lexicon, word.text, flags) for word, flags in zip(words, place_flags(words), strict=True)]


def key_of(text: str) -> str:
    """A word that is not checked has the empty key."""
    return fold(text) if is_checked(text) else ""


def own_features(lexicon: Lexicon, text: str, rivals: Sequence[Candidate], listed: bool) -> list[float]:
    """The features of a word alone. Those that depend on its place are zero, for `in_context` to fill in."""
    is_spelled = is_checked(text)
    spelling = _spelling(lexicon, text, rivals, listed) if is_spelled else [0] * 10
    shape = [has_stray_capital(text), is_spelled and not text.isascii(), min(len(text), 16) / 8]
    row = [*_thesis_features(lexicon, text, 0), *spelling, 0, *shape]
    return row + [0] * (WORD_FEATURES - len(row))


def word_features(
    lexicon: Lexicon, words: Sequence[Word], rivals: Sequence[Sequence[Candidate]], unlisted: Collection[str]
) -> Tensor:
    """[word, feature] for the words of one window."""
    texts = [word.text for word in words]
    rows = [
        own_features(lexicon, text, own, key_of(text) not in unlisted) for text, own in zip(texts, rivals, strict=True)
    ]
    hashes = [
        key_hashes(key_of(text), [fold(rival.text) for rival in own]) for text, own in zip(texts, rivals, strict=True)
    ]
    padded = torch.tensor([key_hashes("", ()), *hashes, key_hashes("", ())])
    keys = torch.stack([padded[:-2], padded[1:-1], padded[2:]])
    others = ~torch.eye(len(words), dtype=torch.bool) & torch.tensor([is_checked(text) for text in texts])
    joined = [key_of(first) + key_of(second) for first, second in pairwise(texts)]
    known = KnownKeys.of({key: scaled_uses(lexicon.uses(key)) for key in joined})
    features, flags = torch.tensor([rows], dtype=torch.float32), torch.tensor([place_flags(words)])
    return in_context(features, flags, keys[:, None], others[None], known)[0]
