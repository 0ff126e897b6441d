"""How many errors of each kind a text gets."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

# The pools of replacements for a word: writers' typos, other real words, the thesis's two noises, and inflections.
TYPO, REAL_WORD, REALISTIC, ARTIFICIAL, INFLECTION = range(5)
POOLS = 5
# For each pool of misspellings: the weights of the ways to make one.
WAYS: Mapping[int, Mapping[str, float]] = {
    TYPO: {"listed": 30, "mistyped": 45, "random": 19, "stumbled": 6},
    REALISTIC: {"listed": 62, "mistyped": 14, "random": 11, "real word": 10, "accented": 3},
    ARTIFICIAL: {"edited": 1},
}


class Style(NamedTuple):
    """The share of a text's words that get each kind of error. The first five are the pools', in their order."""

    typos: float = 0
    real_words: float = 0
    realistic: float = 0
    artificial: float = 0
    inflections: float = 0
    missing: float = 0
    needless: float = 0
    # Words that are split, merged with the one before, or parted from it at the wrong letter.
    respaced: float = 0
    # The thesis's spacing noise: the chance of a space before any character, and that of losing any space.
    inserted_spaces: float = 0
    lost_spaces: float = 0

    @property
    def is_thesis_noise(self) -> bool:
        return bool(self.realistic or self.artificial)


# Styles with their weights.
Mix = list[tuple[float, Style]]


def _thesis_spacing(misspelled: float, inserted: float, lost: float) -> Style:
    return Style(realistic=misspelled / 2, artificial=misspelled / 2, inserted_spaces=inserted, lost_spaces=lost)


# Errors in about the proportions in which writers make them.
_EVERYDAY_STYLES: Mix = [
    (7, Style()),
    (16, Style(typos=0.011, real_words=0.012, inflections=0.004, missing=0.002, needless=0.001)),
    (10, Style(typos=0.045, real_words=0.03, inflections=0.006, missing=0.003, needless=0.001)),
]
GRAMMAR_STYLE = Style(typos=0.006, real_words=0.02, inflections=0.045, missing=0.035, needless=0.012)
DENSE_STYLES: Mix = [(10, Style(realistic=0.2)), (5, Style(artificial=0.2))]
# The styles that leave the spaces alone. Real words and grammar errors are the hardest to learn, so they are frequent.
WORD_STYLES: Mix = [
    *_EVERYDAY_STYLES,
    (30, Style(typos=0.004, real_words=0.05, inflections=0.01, missing=0.007, needless=0.002)),
    (22, GRAMMAR_STYLE),
    *DENSE_STYLES,
]
_RESPACED_BY_WRITERS: Mix = [(3, Style(typos=0.0075, respaced=0.0425))]
RESPACED_STYLES: Mix = [
    *_RESPACED_BY_WRITERS,
    (1, _thesis_spacing(0.05, 0.025, 0.1)),
    (0.75, _thesis_spacing(0.2, 0.025, 0.1)),
    (0.25, _thesis_spacing(0.1, 0.1, 0.4)),
]
# What every detector and corrector is trained on.
SPELLING_STYLES = WORD_STYLES + RESPACED_STYLES
# The part of that which stands for real documents in calibration.
SPARSE_STYLES = _EVERYDAY_STYLES + _RESPACED_BY_WRITERS
# What the whitespace model is trained on.
SPACING_STYLES: Mix = [
    (15, Style(typos=0.02, real_words=0.015, respaced=0.005, inserted_spaces=0.002, lost_spaces=0.01)),
    (20, _thesis_spacing(0.05, 0.025, 0.1)),
    (20, _thesis_spacing(0.2, 0.025, 0.1)),
    (20, _thesis_spacing(0.05, 0.1, 0.4)),
    (20, _thesis_spacing(0.2, 0.1, 0.4)),
    (3, _thesis_spacing(0.05, 0, 1)),
    (2, _thesis_spacing(0.05, 0.5, 0.5)),
]


def total_weight(mix: Mix) -> float:
    return sum(weight for weight, _ in mix)


def choose_style(mix: Mix, random: Random) -> Style:
    return random.choices([style for _, style in mix], [weight for weight, _ in mix])[0]
