"""Draws spoiled paragraphs and real pairs for training or for development."""

from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import TypeVar

from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon
from ..words import split_words
from .corpus import Source, shares
from .example import Example, compare
from .features import is_spaced
from .lone_words import LoneWords
from .misspell import Misspeller
from .misspellings import Misspellings, Pair
from .noise import SPELLING_STYLES, Mix, Spoiled, label, restyle, spoil

# Most of our users write documentation and papers.
_GENRE_WEIGHTS = {"tech": 1.3, "encyc": 1.0, "everyday": 0.9, "fiction": 0.7, "sci": 0.9}
_PAIR_SHARE = 0.35
_LONGEST = 440

Item = TypeVar("Item", bound=Sized)


@dataclass(frozen=True)
class Material:
    sources: list[Source]
    misspellings: Misspellings
    lexicon: Lexicon
    # The names of the sources that the lexicon counted.
    counted: list[str]


def _excerpt(paragraph: str, random: Random) -> str:
    """Whole sentences where possible, mostly short enough for one window."""
    if len(paragraph) > _LONGEST and random.random() < 0.6:
        start = paragraph.find(". ", random.randrange(len(paragraph) - _LONGEST // 2))
        paragraph = paragraph[start + 2 :] if 0 < start < len(paragraph) - 40 else paragraph
    if len(paragraph) <= _LONGEST:
        return paragraph
    end = paragraph.rfind(". ", 60, random.randint(_LONGEST // 2, _LONGEST)) + 1
    return paragraph[: end or max(paragraph.rfind(" ", 0, _LONGEST), 60)]


def sentences_with_mistakes(example: Example, random: Random) -> Example:
    """Or any one sentence, where there is no mistake. The rest of a paragraph takes long, and teaches little."""
    cuts = [
        at
        for at, (word, following) in enumerate(pairwise(example.words), 1)
        if word.text[-1] in ".!?" and is_spaced(example.words, at) and following.text[0].isupper()
    ]
    starts = [0, *cuts, len(example.words)]
    if not example.mistakes:
        return example.part(*random.choice(list(pairwise(starts))))
    first, last = example.mistakes[0].first, example.mistakes[-1].last
    return example.part(max(at for at in starts if at <= first), min(at for at in starts if at > last))


class Stream:
    def __init__(self, material: Material, development: bool) -> None:
        self._sources, self._development, lexicon = material.sources, development, material.lexicon
        self._misspeller = Misspeller(lexicon, material.misspellings, development)
        # A lone source is all that the lexicon knows, or a field whose words the model is meant to trust.
        self._views = [lexicon.without(s.uses) if len(self._sources) > 1 else lexicon for s in self._sources]
        weights = zip(self._sources, shares(self._sources), strict=True)
        self._weights = [share * _GENRE_WEIGHTS.get(source.genre, 1) for source, share in weights]
        self.size = sum(len(source.development if development else source.training) for source in self._sources)
        self.pairs = [pair for pair in material.misspellings.pairs if pair.held_out == development]
        self._unseen: list[Pair] = []

    def spoiled(self, random: Random, mix: Mix = SPELLING_STYLES) -> tuple[Spoiled, Lexicon]:
        [(source, lexicon)] = random.choices(list(zip(self._sources, self._views, strict=True)), self._weights)
        paragraph = _excerpt(random.choice(source.development if self._development else source.training), random)
        style = random.choices([style for _, style in mix], [weight for weight, _ in mix])[0]
        return spoil(restyle(paragraph, style, random), style, self._misspeller, random), lexicon

    def real(self, pair: Pair) -> tuple[Example, Lexicon]:
        example = compare(pair.typed, pair.intended)
        example.mistakes = [
            mistake
            for mistake in example.mistakes
            if not pair.is_grammar
            and not self._misspeller.is_variant(fold(example.words[mistake.first].text), fold(mistake.intended))
        ]
        # The corpus may hold this very paragraph: leave out the source that knows its rare words best.
        words = [word.text for word in split_words(pair.intended)]
        shares_of = [[source.uses[word] for source in self._sources] for word in words]
        fit = [
            sum(uses[at] / (sum(uses) + 1) for uses in shares_of if sum(uses) < 300) for at in range(len(self._views))
        ]
        return example, self._views[fit.index(max(fit))]

    @cached_property
    def _round(self) -> list[Pair]:
        """Every pair, and those three times that a dictionary would pass: they are few, and teach the most."""

        def is_subtle(pair: Pair) -> bool:
            changed = split_words(" ".join(set(pair.typed.split()) - set(pair.intended.split())))
            return all(self._misspeller.is_word(fold(word.text)) for word in changed if word.text.isalpha())

        return self.pairs + 2 * [pair for pair in self.pairs if not pair.is_grammar and is_subtle(pair)]

    def example(self, random: Random, pair_share: float = _PAIR_SHARE) -> tuple[Example, Lexicon]:
        if self.pairs and random.random() < pair_share:
            self._unseen = self._unseen or random.sample(self._round, len(self._round))
            example, lexicon = self.real(self._unseen.pop())
            return sentences_with_mistakes(example, random), lexicon
        text, lexicon = self.spoiled(random)
        return label(text), lexicon

    @cached_property
    def _lone(self) -> list[tuple[LoneWords, Lexicon]]:
        views = zip(self._sources, self._views, strict=True)
        return [(LoneWords(source, lexicon, self._misspeller), lexicon) for source, lexicon in views]

    def lone_word(self, random: Random) -> tuple[Example | None, Lexicon]:
        """An unknown word, which is a typo half of the time."""
        [(words, lexicon)] = random.choices(self._lone, self._weights)
        return words.draw(random.random() < 0.5, random), lexicon

    def drill(self, random: Random) -> tuple[str, str]:
        [(words, _)] = random.choices(self._lone, self._weights)
        return words.drill(random)


def bucketed(draw: Callable[[], Item], budget: int, random: Random) -> Iterator[Sequence[Item]]:
    """Endless batches of items of like length, each of about `budget` positions with its padding."""
    left: list[Item] = []
    while True:
        pool, size = left, 0
        while size < 16 * budget:
            pool.append(draw())
            size += len(pool[-1])
        batches: list[list[Item]] = [[]]
        for item in sorted(pool, key=len, reverse=True):
            if batches[-1] and (len(batches[-1]) + 1) * len(batches[-1][0]) > budget:
                batches.append([])
            batches[-1].append(item)
        left = batches.pop()
        random.shuffle(batches)
        yield from batches
