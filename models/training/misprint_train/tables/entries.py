"""Describes words and lists of fixes, and turns examples into their numbers."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

import numpy as np

from ..data.candidates import (
    DESCRIPTION,
    NONE_OF_THESE,
    Candidate,
    as_typed,
    corrections,
    describe,
    neighbours,
    other_forms,
)
from ..data.example import Example
from ..data.features import chunks_of, is_spaced, word_features
from ..data.letters import END, letter_ids
from ..data.stream import Stream
from ..data.tokens import TOKENS_PER_WORD, Tokens
from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon
from ..words import Word, is_checked
from . import layout as at
from .layout import Array
from .text import NO_SOURCE, Term, address_flags, term_of

_HASH_BASE = 1_000_003


def text_hash(text: str) -> int:
    """Positive, in 31 bits."""
    return zlib.crc32(text.encode()) >> 1 | 1


def _int64(number: int) -> int:
    return (number + (1 << 63)) % (1 << 64) - (1 << 63)


def key_hash(key: str) -> int:
    """A polynomial, so that the hash of two joined keys follows from theirs."""
    value = 0
    for byte in key.encode():
        value = value * _HASH_BASE + byte
    return _int64(value)


def triples(rows: Sequence[tuple[int, int, int]] = ()) -> Array:
    return np.array(rows, np.int32).reshape(-1, 3)


@dataclass
class Part:
    """What one worker adds to the tables. Its own entries and lists count from -1 downwards, until they are placed."""

    # The new entries and lists, by the names in `layout`.
    arrays: dict[str, Array]
    # Rows of (entry, pool, replacement), and of (entry, whether it is a wrong form, list of fixes).
    replacements: Array = field(default_factory=triples)
    fix_lists: Array = field(default_factory=triples)
    pairs: list[Array] = field(default_factory=list)
    respaced: list[Array] = field(default_factory=list)
    habits: list[Array] = field(default_factory=list)
    spots: Array = field(default_factory=lambda: np.zeros((0, at.SPOT_COLUMNS), np.int64))


class EntryWriter:
    def __init__(self, stream: Stream, tokens: Tokens, placed: Mapping[Term, int]) -> None:
        self._stream, self._tokens, self._placed = stream, tokens, placed
        self._rows: dict[str, list[Array]] = defaultdict(list)
        self._own: dict[tuple[Term, bool], int] = {}

    def arrays(self) -> dict[str, Array]:
        return {name: np.stack(rows) for name, rows in self._rows.items()}

    def _lexicon(self, term: Term) -> Lexicon:
        return self._stream.lexicon if term.source == NO_SOURCE else self._stream.views[term.source]

    def _add_rows(self, rows: Mapping[str, Array]) -> None:
        for name, row in rows.items():
            self._rows[name].append(row)

    def _add_candidates(self, kind: str, size: int, term: Term, candidates: Sequence[Candidate | None]) -> None:
        features, tokens = np.zeros((size, DESCRIPTION), np.float16), np.zeros((2, size, 3), np.int32)
        hashes = np.zeros(size, np.int32)
        for place, candidate in enumerate(candidates[:size]):
            if candidate is None:
                features[place], tokens[:, place] = NONE_OF_THESE, (self._tokens.pad, self._tokens.pad, 1)
            else:
                ids = [self._tokens.of(candidate.text, spaced) for spaced in (False, True)]
                features[place] = describe(self._lexicon(term), candidate, term.text, (), 1)
                tokens[:, place] = [(own[0], own[-1], len(own)) for own in ids]
                hashes[place] = text_hash(candidate.text)
        self._add_rows({f"{kind}_features": features, f"{kind}_tokens": tokens, f"{kind}_hashes": hashes})

    def _add_entry(self, term: Term, listed: bool) -> int:
        text, lexicon = term.text, self._lexicon(term)
        key = fold(text) if is_checked(text) else ""
        rivals = neighbours(lexicon, text, listed) if key else []
        [features] = word_features(lexicon, [Word(text, 0, 1)], [rivals], () if listed else {key})
        tokens, letters = np.zeros((2, 1 + TOKENS_PER_WORD), np.int32), np.zeros(at.WORD_LETTERS, np.uint8)
        for spaced in (False, True):
            ids = self._tokens.of(text, spaced)
            tokens[int(spaced), : len(ids) + 1] = [len(ids), *ids]
        if key and len(text) < at.WORD_LETTERS:
            letters[: len(text) + 1] = [*letter_ids(text), END]
        others = [0 if fold(rival.text) == key else key_hash(fold(rival.text)) for rival in rivals[:2]]
        keys = np.array([key_hash(key), _int64(_HASH_BASE ** len(key)), *others, 0, 0][:4], np.int64)
        self._add_rows({"tokens": tokens, "features": np.array(features, np.float16), "letters": letters, "keys": keys})
        self._add_candidates("rival", at.RIVALS, term, [as_typed(lexicon, text), *rivals] if key else [])
        return -len(self._rows["tokens"])

    def entry(self, term: Term, listed: bool = True) -> int:
        """Unless it is `listed`, the lexicon pretends not to know the text as a misspelling."""
        if (term, listed) not in self._own:
            self._own[term, listed] = self._add_entry(term, listed)
        return self._own[term, listed]

    def _fix_list(self, term: Term, candidates: Sequence[Candidate]) -> int:
        self._add_candidates("fix", at.FIXES, term, [None, *candidates])
        return -len(self._rows["fix_hashes"])

    def spelling_fixes(self, term: Term, listed: bool = True, context: Collection[str] = ()) -> int:
        return self._fix_list(term, corrections(self._lexicon(term), term.text, listed, context))

    def form_fixes(self, term: Term) -> int:
        return self._fix_list(term, other_forms(self._lexicon(term), term.text, self._stream.misspeller.is_word))

    def example(self, window: Example, source: int, fix_share: float, random: Random, is_grammar: bool) -> Array:
        """Only `fix_share` of the misspellings get a list of fixes, since the search for them is slow."""
        words = window.words
        rows = np.zeros((len(words), at.COLUMNS), np.int32)
        for index, (row, word, chunk) in enumerate(zip(rows, words, chunks_of(words), strict=True)):
            listed = fold(word.text) not in window.unlisted
            placed = self._placed.get(term_of(self._stream, word.text, source)) if listed else None
            row[at.ENTRY] = placed or self.entry(Term(word.text, source), listed)
            row[at.FLAGS] = at.SPACED * is_spaced(words, index) + address_flags(chunk)
            row[at.FLAGS] |= at.GAP * (index in window.gaps) + at.UNCLEAR * (index in window.unclear)
            row[at.MEANT_HASH] = text_hash(word.text)
        for first, last, intended in window.mistakes:
            row, typed, whole = rows[first], Term(window.text_of(first, last), source), rows[first : last + 1]
            whole[:, at.FLAGS] |= at.WRONG_FORM if is_grammar else at.WRONG + at.MERGED * (" " in intended)
            whole[:, at.MEANT_HASH] = 0
            row[at.MEANT_HASH], row[at.FURTHER_WORDS] = text_hash(intended), last - first
            row[at.MEANT_TOKEN] = self._tokens.of(intended, is_spaced(words, first))[0]
            if is_grammar:
                row[at.FIX_LIST] = self.form_fixes(typed) if first == last else 0
            elif random.random() < fix_share:
                listed = fold(typed.text) not in window.unlisted
                row[at.FIX_LIST] = self.spelling_fixes(typed, listed, window.checked_words())
        return rows
