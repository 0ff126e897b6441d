"""A paragraph with the errors that were put into it, and the ways to read it."""

from typing import NamedTuple

from ...words import split_words
from ..example import Example


class Corrupted(NamedTuple):
    # Grammar errors are in both lists of words, since a word in the wrong place is still spelled rightly.
    intended: list[str]
    typed: list[str]
    # By word: whether a space is intended before it, and the offsets in it before which a space is added or lost.
    spaced: list[bool]
    toggled: list[set[int]]
    # These two are as in `Example`.
    unlisted: set[str]
    grammar_errors: set[tuple[int, str]]

    def add(self, intended: str, typed: str, spaced: bool, grammar_error: str | None = None) -> None:
        if grammar_error:
            self.grammar_errors.add((len(self.intended), grammar_error))
        self.intended.append(intended)
        self.typed.append(typed)
        self.spaced.append(spaced)
        self.toggled.append(set())


def characters(text: Corrupted) -> list[tuple[str, int, bool, bool]]:
    """For each character but the spaces: itself, its word, and whether a space is typed and intended before it."""
    return [
        (character, index, (space and not at) != (at in toggled), space and not at)
        for index, (word, space, toggled) in enumerate(zip(text.typed, text.spaced, text.toggled, strict=True))
        for at, character in enumerate(word)
    ]


def as_intended(text: Corrupted) -> str:
    return "".join(" " * space + word for word, space in zip(text.intended, text.spaced, strict=True))


def as_typed(text: Corrupted) -> str:
    return "".join(" " * typed + mark for mark, _, typed, _ in characters(text))


def label(text: Corrupted) -> Example:
    """Reads the corrupted text as the detector will, and says what each stretch of it stands for."""
    marks = characters(text)
    example = Example(split_words(as_typed(text)), unlisted=text.unlisted)
    example.toggled = set()
    position = first = start = 0
    for index, word in enumerate(example.words):
        own = marks[position : position + word.end - word.start]
        example.toggled.update((index, at) for at, mark in enumerate(own) if mark[2] != mark[3])
        if index and (index, 0) in example.toggled:
            example.gaps.add(index)
        example.grammar_errors.update((index, kind) for at, kind in text.grammar_errors if at == own[0][1])
        position += word.end - word.start
        if position < len(marks) and marks[position][1] == marks[position - 1][1]:
            continue
        intended = text.intended[marks[start][1] : marks[position - 1][1] + 1]
        if first < index or intended != [word.text]:
            example.add(first, index, intended)
        first, start = index + 1, position
    return example
