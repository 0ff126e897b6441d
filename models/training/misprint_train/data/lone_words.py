"""Words out of their sentences that no dictionary holds: names and terms, or typos."""

from itertools import accumulate
from random import Random

from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon
from ..words import is_checked, split_words
from .corpus import Source
from .example import Example, Mistake
from .features import is_standard
from .misspell import Misspeller
from .noise import hides_listing, misspelled, proneness

_WAYS = {"slipped": 47, "listed": 25, "random": 15, "stumbled": 7, "edited": 5, "accented": 1}
_DRILL_WAYS = ["slipped", "random", "edited", "edited"]
# A term that is used more often is settled by its document's vocabulary, and must not crowd out the rare ones.
_MOST_USES = 8
_DRAWS = 200


class LoneWords:
    """Draws from one source, which `lexicon` has not counted."""

    def __init__(self, source: Source, lexicon: Lexicon, misspeller: Misspeller) -> None:
        self._lexicon, self._misspeller = lexicon, misspeller
        uses = {word: count for word, count in source.uses.items() if is_checked(word)}
        self._words = list(uses)
        self._as_terms = list(accumulate(min(count, _MOST_USES) for count in uses.values()))
        self._as_typos = list(accumulate(count**0.8 * proneness(word) for word, count in uses.items()))

    def drill(self, random: Random) -> tuple[str, str]:
        """A word, rare as often as not, as mistyped and as intended. The decoder has to spell such words unaided."""
        word = random.choices(self._words, cum_weights=self._as_terms)[0] if self._words else "a"
        typed = misspelled(word, random.choice(_DRILL_WAYS), self._misspeller, random)
        return (typed if is_checked(typed) else word), word

    def draw(self, is_typo: bool, random: Random) -> Example | None:
        """None where the source has hardly any such word."""
        for _ in range(_DRAWS if self._words else 0):
            [word] = random.choices(self._words, cum_weights=self._as_typos if is_typo else self._as_terms)
            [way] = random.choices(list(_WAYS), list(_WAYS.values()))
            typed = misspelled(word, way, self._misspeller, random) if is_typo else word
            if is_standard(self._lexicon, typed) or (is_typo and typed == word):
                continue
            if is_checked(typed) and len(words := split_words(typed)) == 1:
                unlisted = {fold(typed)} if is_typo and hides_listing(way, random) else set()
                return Example(words, [Mistake(0, 0, word)] * is_typo, unlisted=unlisted)
        return None
