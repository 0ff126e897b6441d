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
from .misspellings import Misspellings, Pair
from .noise.corrupted import Corrupted, label
from .noise.misspell import Misspeller
from .noise.paragraph import Corrupter, restyle
from .noise.styles import SPELLING_STYLES, Mix, choose_style
from .sentences import sentence_offsets, starts_sentence

# Most of our users write documentation and papers.
_GENRE_WEIGHTS = {"tech": 1.3, "encyc": 1.0, "everyday": 0.9, "fiction": 0.7, "sci": 0.9}
# The networks that read examples one by one learn the language from nothing, so they need mostly the corpus.
_PAIR_SHARE = 0.18
# The bounds of an excerpt, in characters.
_SHORTEST, _LONGEST = 60, 440
# So many excerpts show how prone the corpus's words are to each kind of error.
_SAMPLE = 200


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
    if len(paragraph) <= _LONGEST:
        return paragraph
    offsets = sentence_offsets(paragraph)
    starts = [offset for offset in offsets if offset < len(paragraph) - _SHORTEST]
    start = random.choice(starts) if starts and random.random() < 0.6 else 0
    if len(paragraph) - start <= _LONGEST:
        return paragraph[start:]
    limit = start + random.randint(_LONGEST // 2, _LONGEST)
    last_space = max(paragraph.rfind(" ", start, start + _LONGEST), start + _SHORTEST)
    end = max((offset for offset in offsets if start + _SHORTEST < offset <= limit), default=last_space)
    return paragraph[start:end].rstrip()


def sentences_with_mistakes(example: Example, random: Random) -> Example:
    """The rest of a paragraph takes long, and teaches little. An example without a mistake gives any one sentence."""
    words = example.words
    starts = [0, *(index for index in range(len(words)) if starts_sentence(words, index)), len(words)]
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
        self.corrupter, self.misspellings = Corrupter(self.misspeller, self._sample), data.misspellings
        # A lone source is not left out: it is all that the lexicon knows, or a field whose words are to be trusted.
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

    def _excerpt(self, random: Random) -> tuple[str, Lexicon]:
        [(source, lexicon)] = random.choices(list(zip(self.sources, self.views, strict=True)), self._weights)
        return excerpt(random.choice(self._lines(source)), random), lexicon

    def _sample(self) -> list[str]:
        random = Random(0)
        return [self._excerpt(random)[0] for _ in range(_SAMPLE)]

    def documents(self, random: Random) -> list[tuple[str, Lexicon]]:
        """The clean paragraphs of the sources that stand for real documents, shuffled."""
        views = zip(self.sources, self.views, strict=True)
        lines = [(line, view) for own, view in views if own.name in self._typical for line in self._lines(own)]
        return random.sample(lines, len(lines))

    def corrupted(self, random: Random, mix: Mix = SPELLING_STYLES) -> tuple[Corrupted, Lexicon]:
        (paragraph, lexicon), style = self._excerpt(random), choose_style(mix, random)
        paragraph = restyle(paragraph, random, may_respace=not style.lost_spaces)
        return self.corrupter.corrupt(paragraph, style, random), lexicon

    def mistakes_of(self, pair: Pair) -> Example:
        """A pair's text as typed, with its mistakes. A change of dialect does not count as one."""
        example, is_variant = compare(pair.typed, pair.intended), self.misspeller.is_variant
        example.mistakes = [
            own for own in example.mistakes if not is_variant(fold(example.words[own.first].text), fold(own.intended))
        ]
        return example

    def closest_source(self, pair: Pair) -> int:
        """The source that knows a pair's rare words best. It may hold this very paragraph, and so must be left out."""
        words = [[uses[word.text] for uses in self.left_out] for word in split_words(pair.intended)]
        rare = [uses for uses in words if sum(uses) < 300]
        return max(range(len(self.sources)), key=lambda source: sum(uses[source] / (sum(uses) + 1) for uses in rare))

    def real(self, pair: Pair) -> tuple[Example, Lexicon]:
        """A pair as an example, with the lexicon to read it by."""
        example = self.mistakes_of(pair)
        if pair.is_grammar:
            example.grammar_errors = {(mistake.first, "form") for mistake in example.mistakes}
            example.mistakes = []
        return example, self.views[self.closest_source(pair)]

    @cached_property
    def pair_weights(self) -> Counter[Pair]:
        """How often each pair is drawn. Those that a dictionary would pass count more: they teach the most."""

        def is_subtle(pair: Pair) -> bool:
            changed = split_words(" ".join(set(pair.typed.split()) - set(pair.intended.split())))
            return all(self.misspeller.is_word(fold(word.text)) for word in changed if word.text.isalpha())

        return Counter({pair: times * (3 if is_subtle(pair) else 1) for pair, times in Counter(self.pairs).items()})

    def example(self, random: Random) -> tuple[Example, Lexicon]:
        if self.pairs and random.random() < _PAIR_SHARE:
            self._unseen = self._unseen or random.sample([*self.pair_weights.elements()], self.pair_weights.total())
            example, lexicon = self.real(self._unseen.pop())
            return sentences_with_mistakes(example, random), lexicon
        text, lexicon = self.corrupted(random)
        return label(text), lexicon
