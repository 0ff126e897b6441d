"""Puts spaces in the wrong places: as writers do, and as the thesis's noise does."""

from random import Random

from ...lexicon.alphabet import fold
from ...words import is_checked
from .corrupted import Corrupted
from .misspell import Misspeller, choose
from .styles import Style

_WAYS = {"split": 42, "merged": 36, "shifted": 7}
# Two words that people are known to run together are merged so many times as often as any others.
_KNOWN_MERGE = 60


def _split(text: Corrupted, index: int, misspeller: Misspeller, random: Random) -> None:
    word = text.typed[index]
    if len(word) <= 2 or "'" in word:
        return
    if len(word) > 6 and random.random() < 0.15:
        word = text.typed[index] = misspeller.typed(word, "random", random)
    points = range(1, len(word))
    seams = [at for at in points if misspeller.is_word(fold(word[:at])) and misspeller.is_word(fold(word[at:]))]
    text.toggled[index].add(random.choice(seams if seams and random.random() < 0.35 else points))


def _merge(text: Corrupted, index: int, is_shifted: bool, random: Random) -> None:
    if not text.spaced[index] or not is_checked(text.typed[index - 1]):
        return
    text.toggled[index].add(0)
    if is_shifted:
        word, offset = (index, 1) if random.random() < 0.5 else (index - 1, len(text.typed[index - 1]) - 1)
        text.toggled[word] |= {offset} - {0}


def respace_words(text: Corrupted, style: Style, misspeller: Misspeller, random: Random) -> None:
    places = [index for index, word in enumerate(text.intended) if style.respaced and is_checked(word)]
    for _ in range(sum(random.random() < style.respaced for _ in places)):
        way = choose(_WAYS, random)
        pairs = (" ".join(text.intended[at - 1 : at + 1]).lower() for at in places)
        weights = [_KNOWN_MERGE if way == "merged" and pair in misspeller.merges else 1 for pair in pairs]
        index = places.pop(random.choices(range(len(places)), weights)[0])
        if way == "split":
            _split(text, index, misspeller, random)
        else:
            _merge(text, index, way == "shifted", random)


def add_spacing_noise(text: Corrupted, style: Style, random: Random) -> None:
    if not style.inserted_spaces and not style.lost_spaces:
        return
    for word, spaced, toggled in zip(text.typed, text.spaced, text.toggled, strict=True):
        for at in range(len(word)):
            if random.random() < (style.lost_spaces if spaced and not at else style.inserted_spaces):
                toggled.add(at)
