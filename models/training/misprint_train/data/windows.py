"""Turns examples into the tensors that the detector and the corrector read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon
from ..words import is_checked
from .candidates import (
    DESCRIPTION,
    NEIGHBOURS,
    NONE_OF_THESE,
    Candidate,
    as_typed,
    corrections,
    describe,
    neighbours,
)
from .example import IGNORED, Example, Mistake
from .features import MASKED, is_spaced, word_features
from .letters import END, PAD, START, letter_ids
from .tokens import WINDOW, Tokens

_MASKED_SHARE = 0.3


class Choice(NamedTuple):
    """Candidates for the tokens from `first` to `last`, both included."""

    first: int
    last: int
    # For each candidate, its first and last token.
    tokens: list[tuple[int, int]]
    features: list[list[float]]
    answer: int


@dataclass
class Window:
    tokens: list[int] = field(default_factory=list)
    token_features: list[list[float]] = field(default_factory=list)
    # By word.
    rivals: list[Choice] = field(default_factory=list)
    labels: list[tuple[float, ...]] = field(default_factory=list)
    # By mistake.
    fixes: list[Choice] = field(default_factory=list)
    spellings: list[tuple[str, str]] = field(default_factory=list)
    # By mistake: the first token of the right word where the typed one is masked.
    hidden: list[int] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.tokens)


class Reader:
    def __init__(self, tokens: Tokens, corrects: bool) -> None:
        self._tokens, self._corrects = tokens, corrects

    def _fitted(self, example: Example) -> tuple[Example, list[list[int]]]:
        ids, size = [], 0
        for index, word in enumerate(example.words):
            ids.append(self._tokens.of(word.text, is_spaced(example.words, index)))
            size += len(ids[-1])
            if size > WINDOW:
                cut = min([index, *(m.first for m in example.mistakes if m.last >= index)])
                return example.part(0, cut), ids[:cut]
        return example, ids

    def read(self, example: Example, lexicon: Lexicon, random: Random | None = None) -> Window:
        """With `random`, some wrong words are masked, so that the corrector also learns to judge by context alone."""
        example, ids = self._fitted(example)
        words = example.words
        context = dict.fromkeys(word.text for word in words if is_checked(word.text))
        rivals = [
            neighbours(lexicon, word.text, fold(word.text) not in example.unlisted) if word.text in context else []
            for word in words
        ]
        features = word_features(lexicon, words, rivals, example.unlisted)
        wrong = {index: mistake for mistake in example.mistakes for index in range(mistake.first, mistake.last + 1)}
        masked = {
            mistake.first
            for mistake in example.mistakes
            if self._corrects and random and mistake.first == mistake.last and random.random() < _MASKED_SHARE
        }
        blank = [0.0] * len(MASKED)
        window, bounds = Window([self._tokens.start], [blank]), []
        for index in range(len(words)):
            own = [self._tokens.mask] if index in masked else ids[index]
            bounds.append((len(window), len(window) + len(own) - 1))
            window.tokens += own
            window.token_features += [MASKED if index in masked else features[index]] * len(own)
        window.tokens.append(self._tokens.end)
        window.token_features.append(blank)

        def choice(mistake: Mistake, typed: str, candidates: list[Candidate]) -> Choice:
            tokens = [self._tokens.of(candidate.text, is_spaced(words, mistake.first)) for candidate in candidates]
            described = [describe(lexicon, c, typed, context, len(t)) for c, t in zip(candidates, tokens, strict=True)]
            answer = next((at for at, c in enumerate(candidates) if c.text == mistake.intended), IGNORED)
            ends = [(own[0], own[-1]) for own in tokens]
            return Choice(bounds[mistake.first][0], bounds[mistake.last][1], ends, described, answer)

        for index, word in enumerate(words):
            mistake, skipped = wrong.get(index), index in masked or index in example.unclear
            meant = word.text if not mistake else mistake.intended if mistake.first == mistake.last else ""
            candidates = [as_typed(lexicon, word.text), *rivals[index]] if word.text in context else []
            window.rivals.append(choice(Mistake(index, index, "" if skipped else meant), word.text, candidates))
        window.labels = [(IGNORED,) * 3 if index in masked else own for index, own in enumerate(example.labels())]
        for mistake in example.mistakes if self._corrects else ():
            typed = " ".join(word.text for word in words[mistake.first : mistake.last + 1])
            listed = fold(typed) not in example.unlisted
            first, last, ends, described, answer = choice(mistake, typed, corrections(lexicon, typed, listed, context))
            none = (self._tokens.pad, self._tokens.pad)
            window.fixes.append(Choice(first, last, [none, *ends], [NONE_OF_THESE, *described], max(answer + 1, 0)))
            window.spellings.append((typed, mistake.intended))
            right = self._tokens.of(mistake.intended, is_spaced(words, mistake.first))[0]
            window.hidden.append(right if mistake.first in masked else IGNORED)
        return window


def padded(rows: Sequence[Any], fill: float, dtype: type, *tail: int, width: int = 1) -> Tensor:
    array: NDArray[Any] = np.full((len(rows), max([width, *map(len, rows)]), *tail), fill, dtype)
    for index, row in enumerate(rows):
        if len(row):
            array[index, : len(row)] = row
    return torch.from_numpy(array)


def _choices(by_window: Sequence[list[Choice]], name: str, length: int, width: int) -> dict[str, Tensor]:
    """Token positions count through the whole batch, so that its words need no padding."""
    choices = [choice for own in by_window for choice in own]
    bounds = [(row * length + c.first, row * length + c.last) for row, own in enumerate(by_window) for c in own]
    return {
        f"{name}_bounds": torch.tensor(bounds, dtype=torch.int32).reshape(-1, 2),
        f"{name}_tokens": padded([c.tokens for c in choices], 0, np.int32, 2, width=width),
        f"{name}_features": padded([c.features for c in choices], 0, np.float32, DESCRIPTION, width=width),
        f"{name}_answer": torch.tensor([c.answer for c in choices], dtype=torch.int64),
    }


def collate(windows: Sequence[Window], pad: int) -> dict[str, Tensor]:
    length = max(map(len, windows))
    return {
        "tokens": padded([window.tokens for window in windows], pad, np.int32),
        "features": padded([window.token_features for window in windows], 0, np.float32, len(MASKED)),
        "labels": torch.tensor([label for window in windows for label in window.labels]).reshape(-1, 3),
        **_choices([window.rivals for window in windows], "rival", length, NEIGHBOURS + 1),
        **_choices([window.fixes for window in windows], "fix", length, 1),
        "hidden": torch.tensor([token for window in windows for token in window.hidden], dtype=torch.int64),
        **collate_spellings([pair for window in windows for pair in window.spellings]),
    }


def collate_spellings(spellings: Sequence[tuple[str, str]]) -> dict[str, Tensor]:
    """For the decoder, from words as typed and as intended."""
    return {
        "typed": padded([[*letter_ids(typed), END] for typed, _ in spellings], PAD, np.int32),
        "spelled": padded([[START, *letter_ids(intended), END] for _, intended in spellings], PAD, np.int32),
    }
