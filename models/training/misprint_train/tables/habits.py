"""Finds places in the corpus for the real words that writers were seen to type for others.

Such habits are most of people's real-word errors, and far too few of those that a word's neighbours make.
"""

from collections import Counter
from collections.abc import Mapping
from random import Random

import numpy as np

from ..data.example import compare
from ..data.stream import Stream
from ..lexicon.alphabet import fold
from .entries import EntryWriter, Part
from .layout import SPACED, SPOT_COLUMNS, STARTS_SENTENCE, Array
from .text import NO_SOURCE, NumberedText

# A habit gets about this many spots for each time that it was seen, and fewer where that was often.
_SPOTS, _FLATTENING = 150, 0.75
# What was seen once is mostly chance. This much of each count is left to the errors that were never seen.
_DISCOUNT = 0.7
# For each spot where the typed words are wrong, so many have them rightly.
_RIGHT_USES = 0.3


def count_habits(stream: Stream) -> Counter[tuple[str, str]]:
    """By (typed, intended), each of one word or several: the real pairs' mistakes that a dictionary passes."""
    found = (
        (example.text_of(first, last), intended)
        for example in (stream.mistakes_of(pair) for pair in stream.pairs if not pair.is_grammar)
        for first, last, intended in example.mistakes
    )
    return Counter(own for own in found if all(stream.lexicon.knows(fold(word)) for word in own[0].split(" ")))


def habits(stream: Stream, text: NumberedText, entries: Mapping[str, int], writer: EntryWriter, seed: int) -> Part:
    """`entries` has one for each text of the corpus."""
    words = np.array([entries[term.text] for term in text.terms], np.int32)[text.words]
    is_spaced = text.flags & SPACED > 0
    sentences = np.union1d(np.flatnonzero(text.flags & STARTS_SENTENCE), text.window_starts)
    generator, typed_rows, spots = np.random.default_rng(seed), list[Array](), [np.zeros((0, SPOT_COLUMNS), np.int64)]

    def add(typed: str, intended: str, wanted: float) -> None:
        parts = intended.split(" ")
        places = np.flatnonzero(words[: len(words) + 1 - len(parts)] == entries.get(parts[0], 0))
        for offset, part in enumerate(parts):
            places = places[(words[places + offset] == entries.get(part, 0)) & is_spaced[places + offset]]
        places = generator.choice(places, min(round(wanted), len(places)), replace=False)
        sentence = sentences.searchsorted(places, "right")
        after, number = places + len(parts), np.full_like(places, len(typed_rows))
        own = np.stack([sentences[sentence - 1], places, after, sentences[sentence], number], 1)
        spots.append(own[after <= sentences[sentence]])
        typed_rows.append(writer.example(compare(typed, intended), NO_SOURCE, 1, Random(seed), is_grammar=False))

    for (typed, intended), count in count_habits(stream).items():
        add(typed, intended, wanted := _SPOTS * (count**_FLATTENING - _DISCOUNT))
        add(typed, typed, _RIGHT_USES * wanted)
    return Part(writer.arrays(), habits=typed_rows, spots=np.concatenate(spots))
