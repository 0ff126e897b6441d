"""Puts spelling and spacing errors into a clean paragraph, and keeps track of them."""

import math
import string
from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from ..lexicon.alphabet import fold
from ..words import cased_like, is_checked, split_words
from .example import Example
from .forms import forms_of
from .misspell import Misspeller, accented, edited, is_grammar, stumbled


class Style(NamedTuple):
    """How a paragraph is corrupted."""

    # The share of words misspelled, and the weights of the ways to do it.
    rate: float
    ways: Mapping[str, float]
    # The thesis's spacing noise: the chance of a space before a character, and of losing a space.
    insert: float = 0
    delete: float = 0

    @property
    def is_natural(self) -> bool:
        return self.ways in (_NATURAL, _CONFUSED)


_NATURAL = {
    "confused": 38,
    "listed": 17,
    "slipped": 23,
    "random": 9,
    "stumbled": 3,
    "split": 5,
    "merged": 5,
    "shifted": 1,
}
_CONFUSED = {"confused": 1.0}
REALISTIC = {"listed": 62, "slipped": 14, "random": 11, "confused": 10, "accented": 3}
ARTIFICIAL = {"edited": 1.0}
_MIXED = {**REALISTIC, "edited": 100}

# Styles with their weights.
Mix = list[tuple[int, Style]]

SPELLING_STYLES: Mix = [
    (10, Style(0, _NATURAL)),
    (26, Style(0.03, _NATURAL)),
    (26, Style(0.09, _NATURAL)),
    # A batch of natural errors holds few real words, and they are the hardest to learn.
    (55, Style(0.07, _CONFUSED)),
    (26, Style(0.2, REALISTIC)),
    (16, Style(0.2, ARTIFICIAL)),
    (4, Style(0.05, _MIXED, 0.025, 0.1)),
    (3, Style(0.2, _MIXED, 0.025, 0.1)),
    (1, Style(0.1, _MIXED, 0.1, 0.4)),
]
SPARSE_STYLES = [(weight, style) for weight, style in SPELLING_STYLES if style.ways is _NATURAL]
DENSE_STYLES = [(weight, style) for weight, style in SPELLING_STYLES if not style.is_natural and not style.delete]
SPACING_STYLES: Mix = [
    (15, Style(0.04, _NATURAL, 0.002, 0.01)),
    (20, Style(0.05, _MIXED, 0.025, 0.1)),
    (20, Style(0.2, _MIXED, 0.025, 0.1)),
    (20, Style(0.05, _MIXED, 0.1, 0.4)),
    (20, Style(0.2, _MIXED, 0.1, 0.4)),
    (3, Style(0.05, _MIXED, 0, 1)),
    (2, Style(0.05, _MIXED, 0.5, 0.5)),
]


class Corrupted(NamedTuple):
    """A paragraph with misspelled words, before its spacing is corrupted."""

    intended: list[str]
    typed: list[str]
    spaced: list[bool]
    # By word: the offsets in it before which a space is added or lost.
    toggled: list[set[int]]
    unlisted: set[str]


def choose_style(mix: Mix, random: Random) -> Style:
    return random.choices([style for _, style in mix], [weight for weight, _ in mix])[0]


def restyle(text: str, random: Random, may_respace: bool = True) -> str:
    """Ways of writing that are no errors."""
    draw = random.random()
    if draw < 0.025 and may_respace:
        text = " ".join(word.text for word in split_words(text)).replace(" - ", "-")
    if 0.015 < draw < 0.066:
        return text.lower()
    return text.upper() if draw > 0.996 else text


def _learner_grammar(words: list[str], misspeller: Misspeller, random: Random) -> list[str]:
    """Faulty grammar must not look like spelling. A dropped word is empty."""

    def faulty(word: str) -> str:
        return "" if word in ("a", "an", "the") else random.choice([*forms_of(word, misspeller.is_word)] or [word])

    return [faulty(word) if random.random() < 0.1 else word for word in words]


def proneness(word: str) -> float:
    """How readily writers mistype a word. In real fixes that grows with about the cube of its length."""
    return 8 + math.pow(min(len(word), 12), 2.7)


def _misspelled(word: str, way: str, misspeller: Misspeller, random: Random) -> str:
    if way == "edited":
        return edited(word, random)
    if way == "accented":
        return accented(word, random)
    key = fold(word)
    if key != word.lower():
        return word
    if way == "stumbled":
        return cased_like(stumbled(key, random), word)
    if way == "random":
        return cased_like(edited(key, random, string.ascii_lowercase), word)
    typed = {"listed": misspeller.listed, "confused": misspeller.confused}.get(way, misspeller.slipped)(key, random)
    return cased_like(misspeller.slipped(key, random) if typed == key and way == "listed" else typed, word)


def hides_listing(way: str, random: Random) -> bool:
    """Whether the lexicon must pretend not to list a misspelling that was made this way."""
    return way == "listed" and random.random() < 0.45


def typo(word: str, way: str, is_natural: bool, misspeller: Misspeller, random: Random) -> str:
    """The word misspelled in this way, or as it is where that gives no spelling mistake."""
    typed = _misspelled(word, way, misspeller, random)
    key, meant = fold(typed), fold(word)
    if typed == word or not is_checked(typed) or len(split_words(typed)) > 1 or misspeller.is_variant(key, meant):
        return word
    if is_natural and misspeller.is_word(key) and is_grammar(key, meant):
        return word
    # A capital goes with a dropped first letter. The thesis's realistic method also takes most words in lower case.
    loses_capital = way != "edited" and (typed.lower() == word[1:] or (not is_natural and random.random() < 0.7))
    return typed.lower() if loses_capital else typed


def _split_point(word: str, misspeller: Misspeller, random: Random) -> int:
    points = range(1, len(word))
    seams = [at for at in points if misspeller.is_word(fold(word[:at])) and misspeller.is_word(fold(word[at:]))]
    return random.choice(seams if seams and random.random() < 0.35 else points)


def _respace(text: Corrupted, index: int, way: str, misspeller: Misspeller, random: Random) -> None:
    word = text.typed[index]
    if way == "split" and len(word) > 2 and "'" not in word:
        if len(word) > 6 and random.random() < 0.15:
            word = text.typed[index] = _misspelled(word, "random", misspeller, random)
        text.toggled[index].add(_split_point(word, misspeller, random))
    elif way != "split" and text.spaced[index] and is_checked(text.typed[index - 1]):
        text.toggled[index].add(0)
        if way == "shifted":
            moved = (index, 1) if random.random() < 0.5 else (index - 1, len(text.typed[index - 1]) - 1)
            text.toggled[moved[0]] |= {moved[1]} - {0}


def corrupt(paragraph: str, style: Style, misspeller: Misspeller, random: Random) -> Corrupted:
    words = split_words(paragraph)
    intended = [word.text for word in words]
    if style.is_natural and random.random() < 0.12:
        intended = _learner_grammar(intended, misspeller, random)
    spaced = [index > 0 and word.start > words[index - 1].end for index, word in enumerate(words)]
    spaced = [space or (at > 0 and not intended[at - 1]) for at, space in enumerate(spaced) if intended[at]]
    intended = [word for word in intended if word]
    text = Corrupted(intended, intended.copy(), spaced, [set() for _ in intended], set())
    places = [index for index, word in enumerate(intended) if is_checked(word)]
    for _ in range(sum(random.random() < style.rate for _ in places)):
        way = random.choices(list(style.ways), list(style.ways.values()))[0]
        weights = [1.0] * len(places)
        if way == "confused":
            weights = [misspeller.confusability(fold(intended[index])) for index in places]
        elif way == "merged":
            weights = [60 if " ".join(intended[at - 1 : at + 1]).lower() in misspeller.merges else 1 for at in places]
        elif style.is_natural:
            weights = [proneness(intended[index]) for index in places]
        index = places.pop(random.choices(range(len(places)), weights)[0])
        if way in ("split", "merged", "shifted"):
            _respace(text, index, way, misspeller, random)
            continue
        word = intended[index]
        if (typed := typo(word, way, style.is_natural, misspeller, random)) == word:
            continue
        # A writer who cannot spell a word misspells it each time.
        habit = way in ("listed", "slipped") and random.random() < 0.3
        for at in [index, *(at for at in places if habit and intended[at] == word and len(word) > 4)]:
            text.typed[at] = typed
        if hides_listing(way, random):
            text.unlisted.add(fold(typed))
    for word, space, toggled in (
        zip(text.typed, spaced, text.toggled, strict=True) if style.insert or style.delete else ()
    ):
        toggled.update(
            at for at in range(len(word)) if random.random() < (style.insert, style.delete)[space and not at]
        )
    return text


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
        position += word.end - word.start
        if position < len(marks) and marks[position][1] == marks[position - 1][1]:
            continue
        intended = text.intended[marks[start][1] : marks[position - 1][1] + 1]
        if first < index or intended != [word.text]:
            example.add(first, index, intended)
        first, start = index + 1, position
    return example
