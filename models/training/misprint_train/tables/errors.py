"""Fills the pools of replacements, and makes the examples that swapping one word for another cannot."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

import numpy as np

from ..data import noise
from ..data.example import Example, compare
from ..data.forms import forms_of
from ..data.misspell import choose
from ..data.misspellings import Pair
from ..data.stream import Stream, excerpt, sentences_with_mistakes
from ..data.tokens import Tokens
from ..data.windows import split_windows
from ..lexicon.alphabet import fold
from ..words import cased_like, is_checked, split_words
from .entries import EntryWriter, Part, triples
from .layout import ARTIFICIAL, CONFUSED, FLAGS, INFLECTED, NATURAL, POOLS, REAL, REALISTIC, Array
from .text import NumberedText

# By pool of typos: its share of them, and the weights of the ways to make one.
TYPO_POOLS: dict[int, tuple[float, Mapping[str, float]]] = {
    NATURAL: (0.5, {"listed": 30, "slipped": 45, "random": 19, "stumbled": 6}),
    REALISTIC: (0.28, noise.REALISTIC),
    ARTIFICIAL: (0.22, noise.ARTIFICIAL),
}
_TYPOS_WITH_FIXES = 0.05
_SPACING_STYLES: noise.Mix = [
    (12, noise.Style(0.05, {"split": 42, "merged": 36, "shifted": 7, "slipped": 15})),
    *((weight, style) for weight, style in noise.SPELLING_STYLES if style.delete),
]


class ErrorMaker:
    """Each method that gives a `Part` is one worker's job, and its result depends on its arguments alone."""

    def __init__(self, stream: Stream, tokens: Tokens, text: NumberedText) -> None:
        self._stream, self._tokens, self._terms = stream, tokens, text.terms
        self.counts = np.bincount(text.words, minlength=len(text.terms))
        self._entries = {term: entry for entry, term in enumerate(text.terms)}
        # By text: its commonest entry.
        self.usual_entries = {text.terms[entry].text: entry for entry in self.counts.argsort(kind="stable").tolist()}

    def writer(self) -> EntryWriter:
        return EntryWriter(self._stream, self._tokens, self._entries)

    def _real_words(self, key: str) -> dict[int, dict[str, float]]:
        """By pool: the real words that may be typed for a key, with weights."""
        misspeller, uses = self._stream.misspeller, self._stream.lexicon.uses
        confusions = misspeller.confusions(key)
        forms = forms_of(key, misspeller.is_word) if key == "a" or misspeller.is_word(key) else {}
        return {
            CONFUSED: {other: weight for other, weight in confusions.items() if not misspeller.is_variant(other, key)},
            INFLECTED: {other: w * min((uses(other) + 1) / (uses(key) + 1), 1) ** 0.3 for other, w in forms.items()},
        }

    def corpus_entries(self, entries: Sequence[int], random: Random) -> Part:
        """Describes these entries, with their `proneness` and their pools of real words."""
        writer, proneness, replacements = self.writer(), np.zeros((len(entries), POOLS), np.float32), []
        misspeller, lexicon = self._stream.misspeller, self._stream.lexicon
        for entry, own in zip(entries, proneness, strict=True):
            writer.entry(term := self._terms[entry])
            if not is_checked(term.text):
                continue
            own[[NATURAL, REALISTIC, ARTIFICIAL]] = noise.proneness(term.text), 1, 1
            if (key := fold(term.text)) != term.text.lower() or not lexicon.forms(key):
                continue
            # Names and common words would otherwise take every turn.
            damping = (lexicon.uses(key) + 1000) ** -0.42 * (1 if key == "a" or misspeller.is_word(key) else 0.3)
            draws = min(4 + 6 * int(self.counts[entry] ** 0.5), 600)
            for pool, keys in self._real_words(key).items():
                texts = {cased_like(other, term.text): weight for other, weight in keys.items()}
                weights = {self.usual_entries[text]: w for text, w in texts.items() if text in self.usual_entries}
                if weights:
                    total = sum(weights.values())
                    own[pool] = total**0.7 * damping if pool == CONFUSED else total
                    drawn = random.choices(list(weights), list(weights.values()), k=draws)
                    replacements += [(entry, pool, other) for other in drawn]
        return Part(writer.arrays() | {"proneness": proneness}, triples(replacements))

    def _typo(self, word: str, pool: int, random: Random) -> tuple[str, bool] | None:
        """The typo, and whether the lexicon may list it."""
        misspeller, way = self._stream.misspeller, choose(TYPO_POOLS[pool][1], random)
        typed = noise.typo(word, way, pool == NATURAL, misspeller, random)
        # Real words have a pool of their own.
        if typed == word or (pool == NATURAL and misspeller.is_word(fold(typed)) and random.random() < 0.5):
            return None
        return typed, not noise.hides_listing(way, random)

    def typos(self, wanted: Sequence[tuple[int, int]], random: Random) -> Part:
        """Tries to make a typo for each (entry, pool)."""
        writer, replacements, fix_lists = self.writer(), [], []
        for entry, pool in wanted:
            if made := self._typo(self._terms[entry].text, pool, random):
                term, listed = self._terms[entry]._replace(text=made[0]), made[1]
                replacements.append((entry, pool, typo := writer.entry(term, listed)))
                if random.random() < _TYPOS_WITH_FIXES:
                    fix_lists.append((typo, 0, writer.spelling_fixes(term, listed)))
        return Part(writer.arrays(), triples(replacements), triples(fix_lists))

    def real_word_fixes(self, wanted: Sequence[tuple[int, int]], _: Random) -> Part:
        """A list of fixes for each (entry, pool in which it replaces others)."""
        writer, fix_lists = self.writer(), []
        for entry, pool in wanted:
            term, is_form = self._terms[entry], pool == INFLECTED
            fix_lists.append((entry, int(is_form), writer.form_fixes(term) if is_form else writer.spelling_fixes(term)))
        return Part(writer.arrays(), fix_lists=triples(fix_lists))

    def _mistyped_term(self, paragraph: str, source: int, random: Random) -> Example | None:
        """A typo in a term that only its paragraph knows, so that such a term comes up as a fix."""
        words = [word for word in split_words(paragraph) if len(word.text) > 3 and is_checked(word.text)]
        counts, lexicon = Counter(word.text for word in words), self._stream.views[source]
        terms = [word for word in words if counts[word.text] > 1 and not lexicon.forms(fold(word.text))]
        if terms and (made := self._typo((word := random.choice(terms)).text, NATURAL, random)):
            return compare(paragraph[: word.start] + made[0] + paragraph[word.end :], paragraph)
        return None

    def respaced(self, attempts: Sequence[int], random: Random) -> Part:
        """Examples with split or merged words, or with a mistyped term."""
        writer, sources, examples = self.writer(), self._stream.sources, []
        for source in random.choices(range(len(sources)), [len(own.training) for own in sources], k=len(attempts)):
            paragraph = excerpt(random.choice(sources[source].training), random)
            example, fix_share = self._mistyped_term(paragraph, source, random), 1.0
            if not example:
                style = noise.choose_style(_SPACING_STYLES, random)
                paragraph = paragraph[: paragraph.find(". ", 90) + 1 or None] if style.delete else paragraph
                example = noise.label(noise.corrupt(paragraph, style, self._stream.misspeller, random))
                fix_share = 0.12 if style.delete else 0.3
            if example.mistakes:
                window = next(split_windows(example, self._tokens))
                examples.append(writer.example(window, source, fix_share, random, is_grammar=False))
        return Part(writer.arrays(), respaced=examples)

    def real_pairs(self, pairs: Sequence[tuple[Pair, int]], random: Random) -> Part:
        """Each pair comes with the number of times that it is wanted."""
        writer = self.writer()
        examples: list[Array] = []
        for pair, times in pairs:
            source = self._stream.closest_source(pair)
            for window in split_windows(sentences_with_mistakes(self._stream.mistakes_of(pair), random), self._tokens):
                if window.mistakes:
                    rows = writer.example(window, source, 1, random, pair.is_grammar)
                    rows[:, FLAGS] |= REAL
                    examples += [rows.copy() for _ in range(times)]
        return Part(writer.arrays(), pairs=examples)
