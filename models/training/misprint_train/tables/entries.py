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
    inflection_fixes,
    neighbours,
)
from ..data.context import SPACED_AFTER, is_spaced, key_hashes, place_flags
from ..data.example import Example
from ..data.features import key_of, own_features
from ..data.letters import END, letter_ids
from ..data.stream import Stream
from ..data.tokens import TOKENS_PER_WORD, Tokens
from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon
from . import layout as at
from .layout import Array
from .text import NO_SOURCE, SourcedWord, sourced_word


def text_hash(text: str) -> int:
    """The hash is positive and fits 31 bits, so that zero can stand for no text."""
    return zlib.crc32(text.encode()) >> 1 | 1


def triples(rows: Sequence[tuple[int, int, int]] = ()) -> Array:
    return np.array(rows, np.int32).reshape(-1, 3)


@dataclass
class Part:
    """What one worker adds to the tables. Its own entries and lists count from -1 downwards, until they are placed."""

    # The new entries and lists, by the names in `layout`.
    arrays: dict[str, Array]
    # Rows of (entry, pool, replacement), and of (entry, whether it is a wrong inflection, list of fixes).
    replacements: Array = field(default_factory=triples)
    fix_lists: Array = field(default_factory=triples)
    pairs: list[Array] = field(default_factory=list)
    respaced: list[Array] = field(default_factory=list)
    confusions: list[Array] = field(default_factory=list)
    spots: Array = field(default_factory=lambda: np.zeros((0, at.SPOT_COLUMNS), np.int64))


class EntryWriter:
    def __init__(self, stream: Stream, tokens: Tokens, placed: Mapping[SourcedWord, int]) -> None:
        self._stream, self._tokens, self._placed = stream, tokens, placed
        self._rows: dict[str, list[Array]] = defaultdict(list)
        self._own: dict[tuple[SourcedWord, bool], int] = {}

    def arrays(self) -> dict[str, Array]:
        return {name: np.stack(rows) for name, rows in self._rows.items()}

    def _lexicon(self, sourced: SourcedWord) -> Lexicon:
        return self._stream.lexicon if sourced.source == NO_SOURCE else self._stream.views[sourced.source]

    def _add_rows(self, rows: Mapping[str, Array]) -> None:
        for name, row in rows.items():
            self._rows[name].append(row)

    def _add_candidates(
        self, kind: str, size: int, sourced: SourcedWord, candidates: Sequence[Candidate | None]
    ) -> None:
        features, tokens = np.zeros((size, DESCRIPTION), np.float16), np.zeros((2, size, 3), np.int32)
        hashes = np.zeros(size, np.int32)
        for place, candidate in enumerate(candidates[:size]):
            if candidate is None:
                features[place], tokens[:, place] = NONE_OF_THESE, (self._tokens.pad, self._tokens.pad, 1)
            else:
                ids = [self._tokens.of(candidate.text, spaced) for spaced in (False, True)]
                features[place] = describe(self._lexicon(sourced), candidate, sourced.text, (), 1)
                tokens[:, place] = [(own[0], own[-1], len(own)) for own in ids]
                hashes[place] = text_hash(candidate.text)
        self._add_rows({f"{kind}_features": features, f"{kind}_tokens": tokens, f"{kind}_hashes": hashes})

    def _add_entry(self, sourced: SourcedWord, listed: bool) -> int:
        text, lexicon = sourced.text, self._lexicon(sourced)
        key = key_of(text)
        rivals = neighbours(lexicon, text, listed) if key else []
        features = own_features(lexicon, text, rivals, listed)
        tokens, letters = np.zeros((2, 1 + TOKENS_PER_WORD), np.int32), np.zeros(at.WORD_LETTERS, np.uint8)
        for spaced in (False, True):
            ids = self._tokens.of(text, spaced)
            tokens[int(spaced), : len(ids) + 1] = [len(ids), *ids]
        if key and len(text) < at.WORD_LETTERS:
            letters[: len(text) + 1] = [*letter_ids(text), END]
        keys = np.array(key_hashes(key, [fold(rival.text) for rival in rivals]), np.int64)
        self._add_rows({"tokens": tokens, "features": np.array(features, np.float16), "letters": letters, "keys": keys})
        self._add_candidates("rival", at.RIVALS, sourced, [as_typed(lexicon, text), *rivals] if key else [])
        return -len(self._rows["tokens"])

    def entry(self, sourced: SourcedWord, listed: bool = True) -> int:
        """Unless it is `listed`, the lexicon pretends not to know the text as a misspelling."""
        if (sourced, listed) not in self._own:
            self._own[sourced, listed] = self._add_entry(sourced, listed)
        return self._own[sourced, listed]

    def _fix_list(self, sourced: SourcedWord, candidates: Sequence[Candidate]) -> int:
        self._add_candidates("fix", at.FIXES, sourced, [None, *candidates])
        return -len(self._rows["fix_hashes"])

    def spelling_fixes(self, sourced: SourcedWord, listed: bool = True, context: Collection[str] = ()) -> int:
        return self._fix_list(sourced, corrections(self._lexicon(sourced), sourced.text, listed, context))

    def inflection_fixes(self, sourced: SourcedWord) -> int:
        return self._fix_list(
            sourced, inflection_fixes(self._lexicon(sourced), sourced.text, self._stream.misspeller.is_word)
        )

    def example(self, window: Example, source: int, fix_share: float, random: Random, is_grammar: bool) -> Array:
        """Only `fix_share` of the misspellings get a list of fixes, since the search for them is slow."""
        words = window.words
        rows = np.zeros((len(words), at.COLUMNS), np.int32)
        for index, (row, word, flags) in enumerate(zip(rows, words, place_flags(words), strict=True)):
            listed = fold(word.text) not in window.unlisted
            placed = self._placed.get(sourced_word(self._stream, word.text, source)) if listed else None
            row[at.ENTRY] = placed or self.entry(SourcedWord(word.text, source), listed)
            # What follows a word is only known once its example is packed.
            row[at.FLAGS] = flags & ~SPACED_AFTER
            row[at.FLAGS] |= at.GAP * (index in window.gaps) + at.UNCLEAR * (index in window.unclear)
            row[at.MEANT_HASH] = text_hash(word.text)
        for first, last, intended in window.mistakes:
            row, typed, whole = rows[first], SourcedWord(window.text_of(first, last), source), rows[first : last + 1]
            whole[:, at.FLAGS] |= at.WRONG_INFLECTION if is_grammar else at.WRONG + at.MERGED * (" " in intended)
            whole[:, at.MEANT_HASH] = 0
            row[at.MEANT_HASH], row[at.FURTHER_WORDS] = text_hash(intended), last - first
            row[at.MEANT_TOKEN] = self._tokens.of(intended, is_spaced(words, first))[0]
            if is_grammar:
                row[at.FIX_LIST] = self.inflection_fixes(typed) if first == last else 0
            elif random.random() < fix_share:
                listed = fold(typed.text) not in window.unlisted
                row[at.FIX_LIST] = self.spelling_fixes(typed, listed, window.checked_words())
        return rows
