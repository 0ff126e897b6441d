"""Puts one slip of grammar into a clean paragraph, for calibration. None means that it has no place for one."""

from collections.abc import Sequence
from random import Random

from ..lexicon.alphabet import fold
from ..words import Word, cased_like, is_checked, split_words
from .example import Example
from .forms import forms_of
from .misspell import Misspeller
from .small_words import SMALL_WORDS

# A text, and the index of the word at which its slip is to be reported.
Slip = tuple[Example, int]


def _inner(paragraph: str) -> list[tuple[int, Word]]:
    """The checked words with a space on either side, and their indexes."""
    return [
        (index, word)
        for index, word in enumerate(split_words(paragraph.rstrip())[:-1])
        if index and is_checked(word.text) and paragraph[word.start - 1] == paragraph[word.end] == " "
    ]


def _edited(paragraph: str, edits: Sequence[tuple[int, Word, str, float]], random: Random) -> Slip | None:
    """Makes one of the edits, each of which is an index, its word, the text in its place, and a weight."""
    if not edits:
        return None
    [(index, word, text, _)] = random.choices(edits, [weight for *_, weight in edits])
    return Example(split_words(paragraph[: word.start] + text + paragraph[word.end :])), index


def with_wrong_form(paragraph: str, misspeller: Misspeller, random: Random) -> Slip | None:
    edits = [
        (index, word, cased_like(form, word.text), weight)
        for index, word in _inner(paragraph)
        for form, weight in forms_of(fold(word.text), misspeller.is_word).items()
    ]
    return _edited(paragraph, edits, random)


def with_missing_word(paragraph: str, random: Random) -> Slip | None:
    edits = [(index, word, "", SMALL_WORDS[word.text]) for index, word in _inner(paragraph) if word.text in SMALL_WORDS]
    return _edited(paragraph, edits, random)


def with_needless_word(paragraph: str, random: Random) -> Slip | None:
    """One of the paragraph's small words strays to another place."""
    words = _inner(paragraph)
    small = {word.text: SMALL_WORDS[word.text] for _, word in words if word.text in SMALL_WORDS}
    edits = [
        (index, word, f"{other} {word.text}", weight)
        for index, word in words
        for other, weight in small.items()
        if other != word.text
    ]
    return _edited(paragraph, edits, random)
