"""Finds spots in the corpus for confusions: real words that writers were seen to type for others, again and again.

They are most of people's real-word errors, and would be far too rare among errors made from a word's neighbours alone.
"""

from collections.abc import Mapping
from random import Random

import numpy as np

from ..data.context import SPACED
from ..data.example import compare
from ..data.stream import Stream
from ..lexicon.alphabet import fold
from .entries import EntryWriter, Part
from .layout import SPOT_COLUMNS, STARTS_SENTENCE, Array
from .text import NO_SOURCE, NumberedText

# A confusion gets about this many spots for each time that it was seen, and fewer where that was often.
_SPOTS, _FLATTENING = 150, 0.75
# What was seen only once is mostly chance, so this much is taken off each count.
_DISCOUNT = 0.7
# For each spot at which the typed words are wrong, there are so many at which they are right.
_RIGHT_USES = 0.3


def _count_confusions(stream: Stream) -> dict[tuple[str, str], int]:
    """By (typed, intended), each of one word or several: the real pairs' mistakes that a dictionary passes."""
    return {
        (typed, intended): count
        for (typed, intended), count in stream.misspellings.mistakes.items()
        for keys in [[fold(word) for word in typed.split(" ")]]
        if all(map(stream.lexicon.knows, keys)) and not stream.misspeller.is_variant(keys[0], fold(intended))
    }


def place_confusions(
    stream: Stream, text: NumberedText, entries: Mapping[str, int], writer: EntryWriter, seed: int
) -> Part:
    """`entries` has one entry for each text of the corpus."""
    words = np.array([entries[sourced.text] for sourced in text.distinct], np.int32)[text.words]
    # The places of each entry lie together in `by_entry`, so that no confusion has to search the whole corpus.
    by_entry = words.argsort(kind="stable")
    entry_starts = np.concatenate([[0], np.bincount(words, minlength=len(text.distinct)).cumsum()])
    is_spaced = text.flags & SPACED > 0
    sentences = np.union1d(np.flatnonzero(text.flags & STARTS_SENTENCE), text.window_starts)
    generator, typed_rows, spots = np.random.default_rng(seed), list[Array](), [np.zeros((0, SPOT_COLUMNS), np.int64)]

    def add(typed: str, intended: str, wanted: float) -> None:
        parts = intended.split(" ")
        first = entries.get(parts[0], 0)
        places = by_entry[entry_starts[first] : entry_starts[first + 1]]
        places = places[places + len(parts) <= len(words)]
        for offset, part in enumerate(parts):
            places = places[(words[places + offset] == entries.get(part, 0)) & is_spaced[places + offset]]
        places = generator.choice(places, min(round(wanted), len(places)), replace=False)
        sentence = sentences.searchsorted(places, "right")
        after, number = places + len(parts), np.full_like(places, len(typed_rows))
        own = np.stack([sentences[sentence - 1], places, after, sentences[sentence], number], 1)
        spots.append(own[after <= sentences[sentence]])
        typed_rows.append(writer.example(compare(typed, intended), NO_SOURCE, 1, Random(seed), is_grammar=False))

    for (typed, intended), count in _count_confusions(stream).items():
        add(typed, intended, wanted := _SPOTS * (count**_FLATTENING - _DISCOUNT))
        add(typed, typed, _RIGHT_USES * wanted)
    return Part(writer.arrays(), confusions=typed_rows, spots=np.concatenate(spots))
