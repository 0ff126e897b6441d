"""What a typed word may stand for. The twin of server/src/spelling/lexicon/candidates.ts."""

import math
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from ..lexicon.alphabet import UNITS_PER_NAT, fold
from ..lexicon.lexicon import NEAR_WORD, STANDARD, TWO_WORDS, Lexicon, Limits
from ..words import capitalised, cased_like, is_lower, is_title, is_upper
from .inflections import inflections_of
from .typo_features import TYPO_FEATURES, typo_features

_NEAR_NONWORD = Limits(most=7, reach=112, ceiling=208, margin=56, careful=4)
_WIDE = Limits(most=24, reach=160, ceiling=256, margin=88, careful=2)
_WIDE_SHORT = _WIDE._replace(careful=0)
NEIGHBOURS = 7
_WIDE_KEYS = 30
_RECASED_KEYS = 8
_SPACE_COST, _INFLECTION_COST = 40, 40
# For two words that are listed as run together: the cost of that, and how much more often than by chance they meet.
_MERGE_COST, _AFFINITY = 16, 10
_UNLISTED = 128
# The last of these features marks "none of these". In a description, the typo features follow them.
CANDIDATE_FEATURES = 18
DESCRIPTION = CANDIDATE_FEATURES + TYPO_FEATURES
# The features that depend on a word's place: the candidate's number of tokens, and whether it stands elsewhere too.
TOKEN_COUNT, IN_CONTEXT = 9, 14


class Candidate(NamedTuple):
    text: str
    typing_cost: int
    # The cost by the lists of misspellings.
    listed_cost: int
    # The uses of its key; for several words, as if they met by chance.
    uses: float


def _ranked_keys(lexicon: Lexicon, key: str, search: Limits, listed: bool) -> list[Candidate]:
    costs = dict(lexicon.nearest(key, search))
    if key.endswith("'s") and len(key) > 4:
        costs = {stem + "'s": cost for stem, cost in lexicon.nearest(key[:-2], search) if "'" not in stem} | costs
    fixes = lexicon.listed(key)[0] if listed else {}
    costs |= {fix: lexicon.typing_cost(key, fix) for fix in fixes if fix not in costs and fix != TWO_WORDS}
    found = [
        Candidate(other, cost, fixes.get(other, _UNLISTED), lexicon.uses(other))
        for other, cost in costs.items()
        if lexicon.forms(other)
    ]

    def order(candidate: Candidate) -> tuple[int, str]:
        cost = candidate.typing_cost
        if candidate.listed_cost != _UNLISTED:
            cost = min(cost, candidate.listed_cost + 24)
        return cost - round(math.log(candidate.uses + 1) * UNITS_PER_NAT), candidate.text

    return sorted(found, key=order)


@lru_cache(1 << 14)
def splits(lexicon: Lexicon, word: str, parts: int) -> list[Candidate]:
    """The ways to cut a word into two known ones or, for `parts` above two, into up to that many; likeliest first."""
    found = []
    for at in range(1, len(word)):
        uses = lexicon.uses(fold(word[:at]))
        if uses:
            rest = Candidate(word[at:], 0, _UNLISTED, lexicon.uses(fold(word[at:])))
            for tail in [rest, *(splits(lexicon, rest.text, parts - 1)[:1] if parts > 2 else [])]:
                if tail.uses and tail.text[0] != "'":
                    cost, chance = tail.typing_cost + _SPACE_COST, uses * tail.uses / lexicon.total
                    found.append(Candidate(f"{word[:at]} {tail.text}", cost, _UNLISTED, chance))
    return sorted(found, key=lambda candidate: -candidate.uses)


def _listed_split(lexicon: Lexicon, word: str) -> list[Candidate]:
    """The two words that people are known to write as this one. They meet far more often than by chance."""
    cost = lexicon.listed(fold(word))[0].get(TWO_WORDS)
    if cost is None:
        return []
    return [Candidate(c.text, _MERGE_COST, cost, c.uses * _AFFINITY) for c in splits(lexicon, word, 2)[:1]]


def _written(lexicon: Lexicon, key: str, typed: str) -> str:
    """The usual way to write a key, where `typed` stands."""
    forms = lexicon.forms(key)
    lower = next((form for form in forms if is_lower(form.text) and form.uses * 20 >= forms[0].uses), None)
    return cased_like((lower or forms[0]).text, typed)


def _distinct(candidates: Iterable[Candidate], typed: str) -> list[Candidate]:
    first: dict[str, Candidate] = {}
    for candidate in candidates:
        first.setdefault(candidate.text, candidate)
    return [candidate for candidate in first.values() if candidate.text != typed]


def _itself(lexicon: Lexicon, key: str) -> list[Candidate]:
    return [Candidate(key, 0, _UNLISTED, lexicon.uses(key))] if lexicon.forms(key) else []


@lru_cache(1 << 16)
def neighbours(lexicon: Lexicon, word: str, listed: bool) -> list[Candidate]:
    """The few rivals that the detector weighs against a word."""
    key = fold(word)
    is_word = any(form.lists & STANDARD for form in lexicon.forms(key)) or lexicon.uses(key) >= 100
    keys = _ranked_keys(lexicon, key, NEAR_WORD if is_word else _NEAR_NONWORD, listed)[:NEIGHBOURS]
    if not (word.isascii() and (is_lower(word) or is_title(word) or is_upper(word))):
        keys = _itself(lexicon, key) + keys
    written = (candidate._replace(text=_written(lexicon, candidate.text, word)) for candidate in keys)
    apart = _listed_split(lexicon, word) if listed else []
    return _distinct([*(apart or ([] if is_word else splits(lexicon, word, 2)[:1])), *written], word)[:NEIGHBOURS]


def corrections(lexicon: Lexicon, typed: str, listed: bool, context: Collection[str]) -> list[Candidate]:
    """Everything that the corrector ranks for a wrong word, or for pieces with spaces between them."""
    word = typed.replace(" ", "")
    key, found = fold(word), []
    keys = (
        _itself(lexicon, key) + _ranked_keys(lexicon, key, _WIDE if len(key) > 4 else _WIDE_SHORT, listed)[:_WIDE_KEYS]
    )
    for rank, candidate in enumerate(keys):
        usual = _written(lexicon, candidate.text, word)
        texts = [usual]
        if rank < _RECASED_KEYS:
            texts += [_written(lexicon, candidate.text, ""), lexicon.forms(candidate.text)[0].text, capitalised(usual)]
            texts += [usual.lower()] if is_lower(word) else []
        found += [candidate._replace(text=text) for text in texts]
    found += _listed_split(lexicon, word) if listed else []
    found += splits(lexicon, word, 4 if len(word) <= 20 else 3)[:4]
    for other in context:
        if len(other) > 3 and not lexicon.forms(fold(other)):
            cost = lexicon.typing_cost(key, fold(other))
            found += [Candidate(other, cost, _UNLISTED, 0)] if cost <= _NEAR_NONWORD.reach else []
    if typed != word:
        found.append(Candidate(word, 0, _UNLISTED, 0))
    return _distinct(found, typed)


def inflection_fixes(lexicon: Lexicon, typed: str, is_word: Callable[[str], bool]) -> list[Candidate]:
    """The fixes of a wrong inflection. All cost the same to type, so that the sentence decides."""
    keys = [key for key in inflections_of(fold(typed), is_word) if lexicon.forms(key)]
    return [Candidate(cased_like(key, typed), _INFLECTION_COST, _UNLISTED, lexicon.uses(key)) for key in keys]


def as_typed(lexicon: Lexicon, word: str) -> Candidate:
    return Candidate(word, 0, _UNLISTED, lexicon.uses(fold(word)))


def describe(lexicon: Lexicon, candidate: Candidate, typed: str, context: Collection[str], tokens: int) -> list[float]:
    """What the ranker knows of a candidate beside the sentence."""
    text, word = candidate.text, typed.replace(" ", "")
    forms = lexicon.forms(fold(text))
    own_uses = sum(form.uses for form in forms if form.text == text)
    return [
        min(candidate.typing_cost, 240) / 80,
        text == typed,
        candidate.listed_cost != _UNLISTED,
        1 - candidate.listed_cost / _UNLISTED,
        math.log(candidate.uses + 0.01) / 10,
        math.log((own_uses + 1) / (candidate.uses + 1)) / 5,
        any(form.lists & STANDARD for form in forms),
        text.count(" "),
        typed != word,
        math.log(tokens),
        is_upper(text[0]) == is_upper(word[0]),
        is_upper(text[0]),
        text[0].lower() == word[0].lower(),
        text[1:] != text[1:].lower(),
        text != typed and text in context,
        max(-4, min(4, len(text) - len(word))) / 4,
        min(len(word), 16) / 8,
        0,
        *typo_features(word, text.replace(" ", "")),
    ]


# Stands first among the corrections, and wins where the right word is not among them.
NONE_OF_THESE = [0.0] * (CANDIDATE_FEATURES - 1) + [1.0] + [0.0] * TYPO_FEATURES
