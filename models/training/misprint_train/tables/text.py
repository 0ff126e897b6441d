"""The corpus as entry numbers, cut into windows."""

from array import array
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from numba import njit

from ..data.context import SPACED, address_flags
from ..data.noise.paragraph import restyle
from ..data.sentences import may_end_sentence, may_start_sentence
from ..data.small_words import SMALL_WORDS
from ..data.stream import Stream
from ..lexicon.alphabet import fold
from ..words import WORD, is_checked, is_lower, plain
from .layout import STARTS_SENTENCE, UNCLEAR, Array
from .parallel import parallel_map

# A word with this in place of a source's number is looked up in the whole lexicon.
NO_SOURCE = -1
_WORDS_IN_WINDOW = 88


class SourcedWord(NamedTuple):
    """What an entry is made for: a text, and the source that is left out of the lexicon when it is looked up."""

    text: str
    source: int


class NumberedText(NamedTuple):
    distinct: list[SourcedWord]
    # By word: its place in `distinct`, and its flags.
    words: Array
    flags: Array
    window_starts: Array


def sourced_word(stream: Stream, text: str, source: int) -> SourcedWord:
    """Only a word that owes much of its count to its own source gets an entry for that source."""
    forms = stream.lexicon.forms(fold(text)) if is_checked(text) else ()
    total, own = sum(form.uses for form in forms), sum(stream.left_out[source][form.text] for form in forms)
    return SourcedWord(text, source if own > total * (0.4 if total > 100 else 0.1) else NO_SOURCE)


@njit(cache=True)
def _window_starts(flags: Array, line_starts: Array) -> Array:
    """Long lines are cut, between sentences where possible."""
    starts = [0]
    for line in range(len(line_starts) - 1):
        start, sentence = line_starts[line], 0
        for at in range(line_starts[line] + 1, line_starts[line + 1]):
            sentence = at if flags[at] & STARTS_SENTENCE else sentence
            if at - start >= _WORDS_IN_WINDOW and flags[at] & SPACED:
                start = sentence if sentence > start else at
                starts.append(start)
        starts.append(line_starts[line + 1])
    return np.array(starts)


def _number_source(stream: Stream, source: int) -> NumberedText:
    numbers: dict[str, int] = {}

    @cache
    def parse(chunk: str) -> tuple["array[int]", "array[int]"]:
        texts, address = WORD.findall(plain(chunk)), address_flags(chunk)
        own = array("i", [numbers.setdefault(text, len(numbers)) for text in texts])
        return own, array("B", [address + SPACED * (at == 0) for at in range(len(texts))])

    random, all_words, all_flags, line_starts = Random(source), array("i"), array("B"), [0]
    for line in stream.sources[source].training:
        for own_words, own_flags in map(parse, restyle(line, random).split()):
            all_words += own_words
            all_flags += own_flags
        line_starts.append(len(all_words))
    words, flags = np.array(all_words), np.array(all_flags, np.uint16)
    may_end, may_start = (np.array([*map(test, numbers)]) for test in (may_end_sentence, may_start_sentence))
    flags[1:][may_end[words[:-1]] & may_start[words[1:]] & (flags[1:] & SPACED > 0)] |= STARTS_SENTENCE
    # Clean text is not free of typos, and each would teach the network to pass its like.
    is_typo = np.array([is_lower(text) and stream.lexicon.listed(fold(text))[1] for text in numbers], bool)
    flags[is_typo[words]] |= UNCLEAR
    distinct = [sourced_word(stream, text, source) for text in numbers]
    return NumberedText(distinct, words, flags, _window_starts(flags, np.array(line_starts)))


def number_corpus(stream: Stream) -> NumberedText:
    parts = parallel_map(lambda source: _number_source(stream, source), range(len(stream.sources)))
    found = {word for part in parts for word in part.distinct} | {SourcedWord(word, NO_SOURCE) for word in SMALL_WORDS}
    # The words of one key lie together, so that one worker searches the lexicon for it.
    distinct = [SourcedWord("", NO_SOURCE), *sorted(found, key=lambda word: (word.text.lower(), word))]
    entries = {word: entry for entry, word in enumerate(distinct)}
    words = [np.array([entries[word] for word in part.distinct], np.int32)[part.words] for part in parts]
    offsets = np.cumsum([0, *map(len, words)])
    starts = [part.window_starts[1:] + start for part, (start, _) in zip(parts, pairwise(offsets), strict=True)]
    flags = np.concatenate([part.flags for part in parts])
    return NumberedText(distinct, np.concatenate(words), flags, np.concatenate([[0], *starts]))
