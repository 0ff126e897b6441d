"""Ways to misspell one word."""

import math
import string
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from os.path import commonprefix
from random import Random

from ..lexicon.alphabet import UNITS_PER_NAT
from ..lexicon.error_model import Typist
from ..lexicon.lexicon import STANDARD, Lexicon
from .candidates import NEAR_WORD
from .files import is_held_out
from .misspellings import Misspellings

_ENDINGS = [{"", "s", "es", "d", "ed", "ing"}, {"y", "ies", "ied"}, {"e", "ing"}]
_AGREEMENTS = [{"a", "an"}, {"is", "are"}, {"was", "were"}, {"has", "have"}, {"this", "these"}, {"that", "those"}]
_ACCENTED = {"a": "àáâäåæ", "c": "ç", "e": "èéêë", "i": "ìíîï", "n": "ñ", "o": "òóôöø", "s": "šß", "u": "ùúûü"}

Choices = dict[str, dict[str, float]]


def is_grammar(typed: str, intended: str) -> bool:
    """Whether two keys look like forms of one word."""
    stem = len(commonprefix([typed, intended]))
    inflects = any({typed[stem:], intended[stem:]} <= endings for endings in _ENDINGS)
    return {typed, intended} in _AGREEMENTS or (stem >= 3 and inflects)


class Misspeller:
    """Each method takes a key and gives it back changed, or unchanged where it knows no way."""

    def __init__(self, lexicon: Lexicon, misspellings: Misspellings, development: bool) -> None:
        self._lexicon, self._typist = lexicon, Typist(lexicon.costs)
        self.merges = misspellings.merges
        self._listed: Choices = defaultdict(dict)
        self._confused: Choices = defaultdict(dict)
        self.confusions = lru_cache(1 << 16)(self._find_confusions)
        for (typed, intended), weight in misspellings.weights.items():
            if is_held_out(typed) == development:
                self._listed[intended][typed] = weight
            if self.is_word(typed) and not is_grammar(typed, intended):
                known = (typed, intended) in misspellings.confusions
                cost = lexicon.typing_cost(typed, intended)
                if known or cost <= NEAR_WORD.reach:
                    likeness = math.exp(-cost / UNITS_PER_NAT / 2)
                    self._confused[intended][typed] = min(weight * likeness, 0.5) + (0.5 if known else 0)
        for (typed, intended), count in misspellings.fixes.items():
            if self.is_word(typed) and not is_grammar(typed, intended):
                self._confused[intended][typed] = self._confused[intended].get(typed, 0) + count**0.7

    def is_word(self, key: str) -> bool:
        return any(form.lists & STANDARD and form.text == key and len(key) > 1 for form in self._lexicon.forms(key))

    def is_variant(self, typed: str, intended: str) -> bool:
        return self._lexicon.differ_in_dialect(typed, intended)

    def _find_confusions(self, key: str) -> dict[str, float]:
        """The real words that may be typed for a key: those near it, and those that people were seen to type."""
        lexicon = self._lexicon
        found = Counter(
            {
                other: math.exp(-cost / UNITS_PER_NAT * 0.7) * (lexicon.uses(other) + 1) ** 0.2
                for other, cost in lexicon.nearest(key, NEAR_WORD)
            }
        )
        found.update(self._confused.get(key, {}))
        found.update(_apostrophes(key))
        return {other: weight for other, weight in found.items() if self.is_word(other) and not is_grammar(other, key)}

    def confusability(self, key: str) -> float:
        """Common words have many confusions and occur often. Unchecked, they would take every turn."""
        return math.pow(sum(self.confusions(key).values()), 0.7) / math.sqrt(self._lexicon.uses(key) + 1000) + 1e-9

    def listed(self, key: str, random: Random) -> str:
        """The thesis's realistic method."""
        return choose(self._listed.get(key, {}), random) or key

    def slipped(self, key: str, random: Random) -> str:
        typed = self._typist.slip(key, random)
        return self.slipped(typed, random) if typed and random.random() < 0.12 else typed

    def confused(self, key: str, random: Random) -> str:
        """Another real word."""
        return choose(self.confusions(key), random) or key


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
    """The thesis's artificial method: a geometric number of random insertions, deletions, swaps and replacements."""
    at, letter = random.randrange(len(word)), random.choice(letters)
    gap, pair = random.randint(0, len(word)), random.randrange(max(len(word) - 1, 1))
    edits = [word[:gap] + letter + word[gap:], word[:at] + letter + word[at + 1 :]]
    if len(word) > 1:
        edits += [word[:at] + word[at + 1 :], word[:pair] + word[pair + 1] + word[pair] + word[pair + 2 :]]
    typed = random.choice(edits)
    return typed if random.random() < 0.8 else edited(typed, random, letters)


def stumbled(word: str, random: Random) -> str:
    """Slips in long words: a syllable dropped or doubled, or two letters exchanged across a third."""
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
