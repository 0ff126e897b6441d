"""The corpus as entry numbers, cut into windows."""

from array import array
from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from numba import njit

from ..data.features import addresses
from ..data.noise import restyle
from ..data.small_words import SMALL_WORDS
from ..data.stream import Stream
from ..lexicon.alphabet import fold
from ..words import WORD, is_checked, is_lower, plain
from .layout import IN_EMAIL, IN_URL, SPACED, STARTS_SENTENCE, UNCLEAR, Array
from .parallel import parallel_map

# In place of a source's number: the word is looked up in the whole lexicon.
NO_SOURCE = -1
_WORDS_IN_WINDOW = 88


class Term(NamedTuple):
    """What an entry is made for: a text, and the source that is left out of the lexicon when it is looked up."""

    text: str
    source: int


class NumberedText(NamedTuple):
    terms: list[Term]
    # By word: its place in `terms`, and its flags.
    words: Array
    flags: Array
    window_starts: Array


def term_of(stream: Stream, text: str, source: int) -> Term:
    """Only a word that owes much of its count to its own source gets an entry for that source."""
    forms = stream.lexicon.forms(fold(text)) if is_checked(text) else ()
    total, own = sum(form.uses for form in forms), sum(stream.left_out[source][form.text] for form in forms)
    return Term(text, source if own > total * (0.4 if total > 100 else 0.1) else NO_SOURCE)


def address_flags(chunk: str) -> int:
    is_url, is_email = addresses(chunk)
    return IN_URL * is_url + IN_EMAIL * is_email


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
    is_stop = np.array([text.rstrip("\"')").endswith((".", "!", "?")) for text in numbers])
    is_capital = np.array([text[0].isupper() for text in numbers])
    flags[1:][is_stop[words[:-1]] & is_capital[words[1:]] & (flags[1:] & SPACED > 0)] |= STARTS_SENTENCE
    # Clean text is not free of typos, and each would teach the network to pass its like.
    is_slip = np.array([is_lower(text) and stream.lexicon.listed(fold(text))[1] for text in numbers], bool)
    flags[is_slip[words]] |= UNCLEAR
    terms = [term_of(stream, text, source) for text in numbers]
    return NumberedText(terms, words, flags, _window_starts(flags, np.array(line_starts)))


def number_corpus(stream: Stream) -> NumberedText:
    parts = parallel_map(lambda source: _number_source(stream, source), range(len(stream.sources)))
    distinct = {term for part in parts for term in part.terms} | {Term(word, NO_SOURCE) for word in SMALL_WORDS}
    # The terms of one key lie together, so that one worker searches the lexicon for it.
    terms = [Term("", NO_SOURCE), *sorted(distinct, key=lambda term: (term.text.lower(), term))]
    entries = {term: entry for entry, term in enumerate(terms)}
    words = [np.array([entries[term] for term in part.terms], np.int32)[part.words] for part in parts]
    offsets = np.cumsum([0, *map(len, words)])
    starts = [part.window_starts[1:] + start for part, (start, _) in zip(parts, pairwise(offsets), strict=True)]
    flags = np.concatenate([part.flags for part in parts])
    return NumberedText(terms, np.concatenate(words), flags, np.concatenate([[0], *starts]))
