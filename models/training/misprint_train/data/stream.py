"""Draws corrupted paragraphs and real pairs for training or for development."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from random import Random

from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon
from ..words import split_words
from .corpus import Source, shares
from .example import Example, compare
from .misspell import Misspeller
from .misspellings import Misspellings, Pair
from .noise import SPELLING_STYLES, Corrupted, Mix, choose_style, corrupt, label, restyle

# Most of our users write documentation and papers.
_GENRE_WEIGHTS = {"tech": 1.3, "encyc": 1.0, "everyday": 0.9, "fiction": 0.7, "sci": 0.9}
# The networks that read examples one by one learn the language from nothing, so they need mostly the corpus.
_PAIR_SHARE = 0.18
_LONGEST = 440


@dataclass(frozen=True)
class TrainingData:
    sources: list[Source]
    misspellings: Misspellings
    lexicon: Lexicon
    # The names of the sources that the lexicon counted.
    counted: list[str]
    # The names of the sources that stand for real documents in calibration.
    typical: list[str]


def excerpt(paragraph: str, random: Random) -> str:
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
    starts = [0, *filter(example.starts_sentence, range(len(example.words))), len(example.words)]
    if not example.mistakes:
        return example.part(*random.choice(list(pairwise(starts))))
    first, last = example.mistakes[0].first, example.mistakes[-1].last
    return example.part(max(at for at in starts if at <= first), min(at for at in starts if at > last))


class Stream:
    def __init__(self, data: TrainingData, development: bool) -> None:
        self.sources, self.lexicon, self._typical, self._development = (
            data.sources,
            data.lexicon,
            data.typical,
            development,
        )
        self.misspeller = Misspeller(data.lexicon, data.misspellings, development)
        # A lone source is all that the lexicon knows, or a field whose words the model is meant to trust.
        counted = data.counted if len(self.sources) > 1 else []
        # By source: the uses that are left out of the lexicon when its text is read, and the lexicon without them.
        self.left_out: list[Counter[str]] = [own.uses if own.name in counted else Counter() for own in self.sources]
        self.views = [data.lexicon.without(uses) for uses in self.left_out]
        weights = zip(self.sources, shares(self.sources), strict=True)
        self._weights = [share * _GENRE_WEIGHTS.get(source.genre, 1) for source, share in weights]
        self.pairs = [pair for pair in data.misspellings.pairs if pair.held_out == development]
        self._unseen: list[Pair] = []

    def _lines(self, source: Source) -> list[str]:
        return source.development if self._development else source.training

    def documents(self, random: Random) -> list[tuple[str, Lexicon]]:
        """The clean paragraphs of the sources that stand for real documents, shuffled."""
        views = zip(self.sources, self.views, strict=True)
        lines = [(line, view) for own, view in views if own.name in self._typical for line in self._lines(own)]
        return random.sample(lines, len(lines))

    def corrupted(self, random: Random, mix: Mix = SPELLING_STYLES) -> tuple[Corrupted, Lexicon]:
        [(source, lexicon)] = random.choices(list(zip(self.sources, self.views, strict=True)), self._weights)
        paragraph, style = excerpt(random.choice(self._lines(source)), random), choose_style(mix, random)
        paragraph = restyle(paragraph, random, may_respace=not style.delete)
        return corrupt(paragraph, style, self.misspeller, random), lexicon

    def mistakes_of(self, pair: Pair) -> Example:
        """A change of dialect is none."""
        example, is_variant = compare(pair.typed, pair.intended), self.misspeller.is_variant
        example.mistakes = [
            own for own in example.mistakes if not is_variant(fold(example.words[own.first].text), fold(own.intended))
        ]
        return example

    def closest_source(self, pair: Pair) -> int:
        """The corpus may hold this very paragraph: this is the source that knows its rare words best."""
        words = [[uses[word.text] for uses in self.left_out] for word in split_words(pair.intended)]
        rare = [uses for uses in words if sum(uses) < 300]
        return max(range(len(self.sources)), key=lambda source: sum(uses[source] / (sum(uses) + 1) for uses in rare))

    def real(self, pair: Pair) -> tuple[Example, Lexicon]:
        """With its spelling mistakes alone."""
        example = self.mistakes_of(pair)
        if pair.is_grammar:
            example.mistakes = []
        return example, self.views[self.closest_source(pair)]

    @cached_property
    def weighted_pairs(self) -> list[Pair]:
        """Every pair, and those three times that a dictionary would pass: they are few, and teach the most."""

        def is_subtle(pair: Pair) -> bool:
            changed = split_words(" ".join(set(pair.typed.split()) - set(pair.intended.split())))
            return all(self.misspeller.is_word(fold(word.text)) for word in changed if word.text.isalpha())

        return self.pairs + 2 * [pair for pair in self.pairs if is_subtle(pair)]

    def example(self, random: Random) -> tuple[Example, Lexicon]:
        if self.pairs and random.random() < _PAIR_SHARE:
            self._unseen = self._unseen or random.sample(self.weighted_pairs, len(self.weighted_pairs))
            example, lexicon = self.real(self._unseen.pop())
            return sentences_with_mistakes(example, random), lexicon
        text, lexicon = self.corrupted(random)
        return label(text), lexicon
