"""Ways to misspell one word."""

import math
import string
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from os.path import commonprefix
from random import Random
from typing import NamedTuple

from ...lexicon.alphabet import UNITS_PER_NAT, fold
from ...lexicon.error_model import Typist
from ...lexicon.lexicon import NEAR_WORD, STANDARD, Lexicon
from ...words import cased_like, is_checked, split_words
from ..files import is_held_out
from ..inflections import inflections_of
from ..misspellings import Misspellings
from .styles import INFLECTION, POOLS, REAL_WORD, REALISTIC, TYPO, WAYS

_ENDINGS = [{"", "s", "es", "d", "ed", "ing"}, {"y", "ies", "ied"}, {"e", "ing"}]
_AGREEMENTS = [{"a", "an"}, {"is", "are"}, {"was", "were"}, {"has", "have"}, {"this", "these"}, {"that", "those"}]
_ACCENTED = {"a": "àáâäåæ", "c": "ç", "e": "èéêë", "i": "ìíîï", "n": "ñ", "o": "òóôöø", "s": "šß", "u": "ùúûü"}
# The share of listed misspellings that the lexicon pretends not to list, since real ones are often new.
_HIDDEN_LISTINGS = 0.45

Choices = dict[str, dict[str, float]]


class Misspelling(NamedTuple):
    text: str
    # Whether the lexicon may show that it lists this as a misspelling.
    is_listed: bool = True


def is_grammar(typed: str, intended: str) -> bool:
    """Whether two keys look like inflections of one word."""
    stem = len(commonprefix([typed, intended]))
    inflects = any({typed[stem:], intended[stem:]} <= endings for endings in _ENDINGS)
    return {typed, intended} in _AGREEMENTS or (stem >= 3 and inflects)


class Misspeller:
    """It uses either the listed misspellings that are held out for `development`, or all the others."""

    def __init__(
        self,
        lexicon: Lexicon,
        misspellings: Misspellings,
        development: bool,
        ways: Mapping[int, Mapping[str, float]] = WAYS,
    ) -> None:
        self._lexicon, self._typist = lexicon, Typist(lexicon.costs)
        self.merges, self._ways = misspellings.merges, ways
        self._listed: Choices = defaultdict(dict)
        self._confusions: Choices = defaultdict(dict)
        self._near_words = lru_cache(1 << 16)(self._find_near_words)
        for (typed, intended), weight in misspellings.weights.items():
            if is_held_out(typed) == development:
                self._listed[intended][typed] = weight
            if self.is_word(typed) and not is_grammar(typed, intended):
                known = (typed, intended) in misspellings.confusions
                cost = lexicon.typing_cost(typed, intended)
                if known or cost <= NEAR_WORD.reach:
                    likeness = math.exp(-cost / UNITS_PER_NAT / 2)
                    self._confusions[intended][typed] = min(weight * likeness, 0.5) + (0.5 if known else 0)
        for (typed, intended), count in misspellings.fixes.items():
            if self.is_word(typed) and not is_grammar(typed, intended):
                self._confusions[intended][typed] = self._confusions[intended].get(typed, 0) + count**0.7

    def is_word(self, key: str) -> bool:
        return any(form.lists & STANDARD and form.text == key and len(key) > 1 for form in self._lexicon.forms(key))

    def is_variant(self, typed: str, intended: str) -> bool:
        return self._lexicon.differ_in_dialect(typed, intended)

    def _find_near_words(self, key: str) -> dict[str, float]:
        """The real words that may be typed for a key: those near it, and those that people were seen to type."""
        lexicon = self._lexicon
        found = Counter(
            {
                other: math.exp(-cost / UNITS_PER_NAT * 0.7) * (lexicon.uses(other) + 1) ** 0.2
                for other, cost in lexicon.nearest(key, NEAR_WORD)
            }
        )
        found.update(self._confusions.get(key, {}))
        found.update(_apostrophes(key))
        return {
            other: weight
            for other, weight in found.items()
            if self.is_word(other) and not is_grammar(other, key) and not self.is_variant(other, key)
        }

    def real_words(self, word: str) -> dict[int, dict[str, float]]:
        """For the pools REAL_WORD and INFLECTION: the words that may be typed for this one, with their weights."""
        key, uses = fold(word), self._lexicon.uses
        if not is_checked(word) or key != word.lower() or not self._lexicon.forms(key):
            return {REAL_WORD: {}, INFLECTION: {}}
        inflections = inflections_of(key, self.is_word) if key == "a" or self.is_word(key) else {}
        keys = {
            REAL_WORD: self._near_words(key),
            INFLECTION: {
                other: w * min((uses(other) + 1) / (uses(key) + 1), 1) ** 0.3 for other, w in inflections.items()
            },
        }
        return {pool: {cased_like(other, word): weight for other, weight in own.items()} for pool, own in keys.items()}

    def proneness(self, word: str, real_words: Mapping[int, Mapping[str, float]]) -> list[float]:
        """By pool: how readily the word is replaced from it. Only the ratios between words have a meaning."""
        if not is_checked(word):
            return [0] * POOLS
        key = fold(word)
        # Names and common words would otherwise get nearly all the real-word errors.
        damping = (self._lexicon.uses(key) + 1000) ** -0.42 * (1 if key == "a" or self.is_word(key) else 0.3)
        found = {
            TYPO: typo_proneness(word),
            REAL_WORD: math.pow(sum(real_words[REAL_WORD].values()), 0.7) * damping,
            INFLECTION: sum(real_words[INFLECTION].values()),
        }
        return [found.get(pool, 1) for pool in range(POOLS)]

    def misspell(self, word: str, pool: int, random: Random) -> Misspelling | None:
        """A replacement from one of the pools in WAYS, or None where the attempt gave no spelling mistake."""
        way = choose(self._ways[pool], random)
        typed = self.typed(word, way, random)
        key, meant = fold(typed), fold(word)
        if typed == word or not is_checked(typed) or len(split_words(typed)) > 1 or self.is_variant(key, meant):
            return None
        # Real words and inflections have pools of their own.
        if pool == TYPO and self.is_word(key) and (is_grammar(key, meant) or random.random() < 0.5):
            return None
        # A capital goes with a dropped first letter. The thesis's realistic noise also puts most words in lower case.
        loses_capital = way != "edited" and (typed.lower() == word[1:] or (pool == REALISTIC and random.random() < 0.7))
        is_listed = way != "listed" or random.random() >= _HIDDEN_LISTINGS
        return Misspelling(typed.lower() if loses_capital else typed, is_listed)

    def typed(self, word: str, way: str, random: Random) -> str:
        """The word as it is typed in one of the ways that WAYS names. It may come out unchanged."""
        if way in ("edited", "accented"):
            return edited(word, random) if way == "edited" else accented(word, random)
        key = fold(word)
        if key != word.lower():
            return word
        if way == "stumbled":
            typed = stumbled(key, random)
        elif way == "random":
            typed = edited(key, random, string.ascii_lowercase)
        elif way == "real word":
            typed = choose(self._near_words(key), random) or key
        else:
            listed = choose(self._listed.get(key, {}), random) if way == "listed" else ""
            typed = listed or self._mistyped(key, random)
        return cased_like(typed, word)

    def _mistyped(self, key: str, random: Random) -> str:
        typed = self._typist.typo(key, random)
        return self._mistyped(typed, random) if typed and random.random() < 0.12 else typed


def typo_proneness(word: str) -> float:
    """How readily writers mistype a word. In real fixes that grows with about the cube of its length."""
    return 8 + math.pow(min(len(word), 12), 2.7)


def _apostrophes(key: str) -> dict[str, float]:
    """A plural for a possessive, or the reverse. A quarter of writers' real-word errors concern an apostrophe."""
    if key.endswith("'s"):
        return {key[:-2] + "s": 6} | ({key[:-3] + "ies": 6} if key.endswith("y's") else {})
    if key.endswith("ies"):
        return {key[:-3] + "y's": 0.02}
    return {key[:-1] + "'s": 0.05} if key.endswith("s") else {}


def choose(weights: Mapping[str, float], random: Random) -> str:
    return random.choices(list(weights), list(weights.values()))[0] if weights else ""


def edited(word: str, random: Random, letters: str = string.ascii_letters) -> str:
    """The thesis's artificial noise: a geometric number of random insertions, deletions, swaps and replacements."""
    at, letter = random.randrange(len(word)), random.choice(letters)
    gap, pair = random.randint(0, len(word)), random.randrange(max(len(word) - 1, 1))
    edits = [word[:gap] + letter + word[gap:], word[:at] + letter + word[at + 1 :]]
    if len(word) > 1:
        edits += [word[:at] + word[at + 1 :], word[:pair] + word[pair + 1] + word[pair] + word[pair + 2 :]]
    typed = random.choice(edits)
    return typed if random.random() < 0.8 else edited(typed, random, letters)


def stumbled(word: str, random: Random) -> str:
    """Typos in long words: a syllable dropped or doubled, or two letters exchanged across a third."""
    if len(word) < 7:
        return word
    size = random.choice((2, 2, 3))
    places = range(1, len(word) - size)
    # The eye skips from a letter to the next one like it.
    at = random.choices(places, [8 if word[at] == word[at + size] else 1 for at in places])[0]
    head, stretch, tail = word[:at], word[at : at + size], word[at + size :]
    return head + random.choice([tail, tail, stretch * 2 + tail, tail[0] + stretch[1:] + stretch[0] + tail[1:]])


def accented(word: str, random: Random) -> str:
    places = [at for at, letter in enumerate(word) if letter in _ACCENTED]
    if not places:
        return word
    at = random.choice(places)
    return word[:at] + random.choice(_ACCENTED[word[at]]) + word[at + 1 :]
