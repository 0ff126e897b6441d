"""A text as typed, with what is wrong in it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from ..words import Word, is_checked, split_words

# The label of a word that the losses leave out.
IGNORED = -100
# As the manifest names them: a wrong inflection, a needless word, and a word that is missing before this one.
GRAMMAR_ERRORS = ("form", "needless", "missing")


class Mistake(NamedTuple):
    """The words from `first` to `last`, both included, stand for `intended`."""

    first: int
    last: int
    intended: str


@dataclass
class Example:
    words: list[Word]
    mistakes: list[Mistake] = field(default_factory=list)
    # Words with a missing or needless space before them.
    gaps: set[int] = field(default_factory=set)
    # Words that the losses leave out, since they are neither right nor a mistake that the models should find.
    unclear: set[int] = field(default_factory=set)
    # Misspellings that the lexicon must pretend not to list, since real ones are often new.
    unlisted: set[str] = field(default_factory=set)
    # Each word and offset in it with a missing or needless space before it, where all of them are known.
    toggled: set[tuple[int, int]] | None = None
    # Each word at which a grammar error is to be reported, with the error's name in GRAMMAR_ERRORS.
    grammar_errors: set[tuple[int, str]] = field(default_factory=set)

    def part(self, start: int, end: int) -> "Example":
        """The words from `start` to before `end`, where no mistake lies across either."""
        kept = range(start, end)
        return Example(
            self.words[start:end],
            [Mistake(first - start, last - start, text) for first, last, text in self.mistakes if first in kept],
            {index - start for index in self.gaps if index in kept[1:]},
            {index - start for index in self.unclear if index in kept},
            self.unlisted,
            self.toggled and {(index - start, at) for index, at in self.toggled if index in kept},
            {(index - start, kind) for index, kind in self.grammar_errors if index in kept},
        )

    def text_of(self, first: int, last: int) -> str:
        return " ".join(word.text for word in self.words[first : last + 1])

    def checked_words(self) -> dict[str, None]:
        """The texts of the checked words, as a set that keeps their order."""
        return dict.fromkeys(word.text for word in self.words if is_checked(word.text))

    def inside_mistakes(self) -> set[int]:
        """The words before which the example must not be cut."""
        return {index for first, last, _ in self.mistakes for index in range(first + 1, last + 1)}

    def labels(self) -> list[tuple[float, ...]]:
        """For each word: it is wrong; it holds several words; a space before it is missing or needless."""
        wrong = {index: text for first, last, text in self.mistakes for index in range(first, last + 1)}
        labels: list[tuple[float, ...]] = []
        for index, word in enumerate(self.words):
            judged = (index in wrong, " " in wrong.get(index, "")) if is_checked(word.text) else (IGNORED, IGNORED)
            labels.append(tuple(map(float, (IGNORED,) * 3 if index in self.unclear else (*judged, index in self.gaps))))
        return labels

    def add(self, first: int, last: int, intended: list[str]) -> None:
        typed = [word.text for word in self.words[first : last + 1]]
        if typed and intended and all(map(is_checked, [*typed, *intended, "".join(typed)])):
            self.mistakes.append(Mistake(first, last, " ".join(intended)))
            self.gaps.update(range(first + 1, last + 1))
        else:
            self.unclear.update(range(first, last + 1))


def compare(typed: str, intended: str) -> Example:
    """Finds the mistakes in a text from its corrected form."""
    example, right = Example(split_words(typed)), [word.text for word in split_words(intended)]
    texts = [word.text for word in example.words]
    start = right_start = 0
    for block in Levenshtein.opcodes(texts, right).as_matching_blocks():
        changed = right[right_start : block.b]
        respaced = "".join(changed) == "".join(texts[start : block.a])
        if len(changed) == block.a - start and not respaced:
            for index, word in enumerate(changed, start):
                example.add(index, index, [word])
        else:
            example.add(start, block.a - 1, changed)
        start, right_start = block.a + block.size, block.b + block.size
    return example
