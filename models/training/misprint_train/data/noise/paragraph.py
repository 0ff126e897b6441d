"""Puts errors into one paragraph of text, for calibration and for the networks that do not train from tables."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from random import Random

import numpy as np

from ...lexicon.alphabet import fold
from ...words import is_checked, split_words
from ..context import SPACED, is_spaced
from ..small_words import SMALL_WORD_NUMBERS, SMALL_WORDS
from .choose import (
    ALWAYS_MISSPELLED,
    DROPPED,
    KEPT,
    Array,
    Susceptibility,
    choose_errors,
    proneness_scale,
    small_word_rates,
)
from .corrupted import Corrupted
from .misspell import Misspeller, Misspelling, choose
from .spaces import add_spacing_noise, respace_words
from .styles import INFLECTION, POOLS, REAL_WORD, TYPO, Style


def restyle(text: str, random: Random, may_respace: bool = True) -> str:
    """Now and then, writes a text in a way that is no error: in one case, or with spaces around its punctuation."""
    draw = random.random()
    if draw < 0.025 and may_respace:
        text = " ".join(word.text for word in split_words(text)).replace(" - ", "-")
    if 0.015 < draw < 0.066:
        return text.lower()
    return text.upper() if draw > 0.996 else text


def _small_words(texts: Iterable[str]) -> Array:
    return np.array([SMALL_WORD_NUMBERS.get(text, 0) for text in texts], np.int32)


class Corrupter:
    def __init__(self, misspeller: Misspeller, sample: Callable[[], Sequence[str]]) -> None:
        """`sample` gives typical paragraphs. It is over text like them that errors come at a style's rates."""
        self._misspeller, self._sample = misspeller, sample
        self._proneness = lru_cache(1 << 17)(lambda text: misspeller.proneness(text, misspeller.real_words(text)))

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(word.text for paragraph in self._sample() for word in split_words(paragraph))

    @cached_property
    def _scale(self) -> Array:
        return proneness_scale(np.array([*map(self._proneness, self._counts)]), np.array([*self._counts.values()]))

    @cached_property
    def _small_word_rates(self) -> tuple[Array, Array]:
        return small_word_rates(_small_words(self._counts), np.array([*self._counts.values()]))

    def _susceptibility(self, texts: Sequence[str], style: Style) -> Susceptibility:
        if style.typos or style.real_words or style.inflections:
            proneness = np.array([*map(self._proneness, texts)]) * self._scale
        else:
            # The thesis's noises take all words alike, which spares the search for each word's neighbours.
            proneness = np.array([[is_checked(text)] * POOLS for text in texts])
        rows = proneness.astype(np.float32).reshape(-1, POOLS)
        return Susceptibility(rows, _small_words(texts), *self._small_word_rates)

    def _replacement(self, word: str, pool: int, random: Random) -> Misspelling:
        if pool in (REAL_WORD, INFLECTION):
            return Misspelling(choose(self._misspeller.real_words(word)[pool], random) or word)
        return self._misspeller.misspell(word, pool, random) or Misspelling(word)

    def corrupt(self, paragraph: str, style: Style, random: Random) -> Corrupted:
        words = split_words(paragraph)
        numbers = {text: number for number, text in enumerate(dict.fromkeys(word.text for word in words))}
        errors = choose_errors(
            self._susceptibility(list(numbers), style),
            np.array([numbers[word.text] for word in words], np.int32),
            np.array([SPACED * is_spaced(words, index) for index in range(len(words))], np.uint16),
            np.array(style, float),
            True,
            np.random.default_rng(random.getrandbits(64)),
        )
        text, unspellable = Corrupted([], [], [], [], set(), set()), dict[str, Misspelling]()
        for index, ((word, _, _), (fate, needless)) in enumerate(zip(words, errors.tolist(), strict=True)):
            if fate == DROPPED:
                continue
            if needless:
                small = list(SMALL_WORDS)[needless - 1]
                text.add(small, small, True, "needless")
            follows_gap = index > 0 and errors[index - 1, 0] == DROPPED
            if follows_gap:
                text.grammar_errors.add((len(text.intended), "missing"))
            if fate == ALWAYS_MISSPELLED:
                typed = unspellable[word] = unspellable.get(word) or self._replacement(word, TYPO, random)
            else:
                typed = Misspelling(word) if fate == KEPT else self._replacement(word, fate, random)
            if not typed.is_listed:
                text.unlisted.add(fold(typed.text))
            spaced = bool(follows_gap) or (index > 0 and is_spaced(words, index))
            if fate == INFLECTION and typed.text != word:
                text.add(typed.text, typed.text, spaced, "form")
            else:
                text.add(word, typed.text, spaced)
        respace_words(text, style, self._misspeller, random)
        add_spacing_noise(text, style, random)
        return text
