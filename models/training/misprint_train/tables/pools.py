"""Fills the pools of replacements from the generator, and prepares the examples that no swap of one word can give."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import numpy as np

from ..data.example import Example, compare
from ..data.misspellings import Pair
from ..data.noise.corrupted import label
from ..data.noise.styles import INFLECTION, POOLS, RESPACED_STYLES, TYPO, choose_style
from ..data.sentences import sentence_offsets
from ..data.stream import Stream, excerpt, sentences_with_mistakes
from ..data.tokens import Tokens
from ..data.windows import split_windows
from ..lexicon.alphabet import fold
from ..words import is_checked, split_words
from .entries import EntryWriter, Part, triples
from .layout import FLAGS, REAL, Array
from .text import NumberedText

# The search for fixes is slow, so only this share of the typos gets a list of them.
_TYPOS_WITH_FIXES = 0.05
# Text with the thesis's spacing noise is full of unknown words, so it ends with the sentence that passes this length.
_NOISY_CHARACTERS = 90


class PoolFiller:
    """Each method that gives a `Part` is one worker's job, and its result depends on its arguments alone."""

    def __init__(self, stream: Stream, tokens: Tokens, text: NumberedText) -> None:
        self._stream, self._tokens, self._distinct = stream, tokens, text.distinct
        self.counts = np.bincount(text.words, minlength=len(text.distinct))
        self._entries = {sourced: entry for entry, sourced in enumerate(text.distinct)}
        # By text: its commonest entry.
        self.usual_entries = {text.distinct[entry].text: entry for entry in self.counts.argsort(kind="stable").tolist()}

    def writer(self) -> EntryWriter:
        return EntryWriter(self._stream, self._tokens, self._entries)

    def corpus_entries(self, entries: Sequence[int], random: Random) -> Part:
        """Describes these entries, with their `proneness` and their pools of real words."""
        writer, proneness, replacements = self.writer(), np.zeros((len(entries), POOLS), np.float32), []
        misspeller = self._stream.misspeller
        for row, entry in enumerate(entries):
            writer.entry(sourced := self._distinct[entry])
            # Only a word that the corpus has can replace another, since no other has an entry.
            real_words = {
                pool: {text: weight for text, weight in weights.items() if text in self.usual_entries}
                for pool, weights in misspeller.real_words(sourced.text).items()
            }
            proneness[row] = misspeller.proneness(sourced.text, real_words)
            draws = min(4 + 6 * int(self.counts[entry] ** 0.5), 600)
            for pool, weights in real_words.items():
                drawn = random.choices(list(weights), list(weights.values()), k=draws) if weights else []
                replacements += [(entry, pool, self.usual_entries[text]) for text in drawn]
        return Part(writer.arrays() | {"proneness": proneness}, triples(replacements))

    def typos(self, wanted: Sequence[tuple[int, int]], random: Random) -> Part:
        """Tries to make a typo for each (entry, pool)."""
        writer, replacements, fix_lists = self.writer(), [], []
        for entry, pool in wanted:
            if made := self._stream.misspeller.misspell(self._distinct[entry].text, pool, random):
                sourced = self._distinct[entry]._replace(text=made.text)
                replacements.append((entry, pool, typo := writer.entry(sourced, made.is_listed)))
                if random.random() < _TYPOS_WITH_FIXES:
                    fix_lists.append((typo, 0, writer.spelling_fixes(sourced, made.is_listed)))
        return Part(writer.arrays(), triples(replacements), triples(fix_lists))

    def real_word_fixes(self, wanted: Sequence[tuple[int, int]], _: Random) -> Part:
        """A list of fixes for each (entry, pool in which it replaces others)."""
        writer, fix_lists = self.writer(), []
        for entry, pool in wanted:
            make_list = writer.inflection_fixes if pool == INFLECTION else writer.spelling_fixes
            fix_lists.append((entry, int(pool == INFLECTION), make_list(self._distinct[entry])))
        return Part(writer.arrays(), fix_lists=triples(fix_lists))

    def _mistyped_term(self, paragraph: str, source: int, random: Random) -> Example | None:
        """A typo in a term that only its paragraph knows, so that such a term comes up as a fix."""
        words = [word for word in split_words(paragraph) if len(word.text) > 3 and is_checked(word.text)]
        counts, lexicon = Counter(word.text for word in words), self._stream.views[source]
        terms = [word for word in words if counts[word.text] > 1 and not lexicon.forms(fold(word.text))]
        if terms and (made := self._stream.misspeller.misspell((word := random.choice(terms)).text, TYPO, random)):
            return compare(paragraph[: word.start] + made.text + paragraph[word.end :], paragraph)
        return None

    def respaced(self, attempts: Sequence[int], random: Random) -> Part:
        """Examples with split or merged words, or with a mistyped term."""
        writer, sources, examples = self.writer(), self._stream.sources, []
        for source in random.choices(range(len(sources)), [len(own.training) for own in sources], k=len(attempts)):
            paragraph = excerpt(random.choice(sources[source].training), random)
            example, fix_share = self._mistyped_term(paragraph, source, random), 1.0
            if not example:
                style = choose_style(RESPACED_STYLES, random)
                ends = [end for end in sentence_offsets(paragraph) if end > _NOISY_CHARACTERS]
                paragraph = paragraph[: ends[0]] if ends and style.is_thesis_noise else paragraph
                example = label(self._stream.corrupter.corrupt(paragraph, style, random))
                fix_share = 0.12 if style.is_thesis_noise else 0.3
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
