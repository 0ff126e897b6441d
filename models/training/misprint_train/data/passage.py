"""A few sentences as the inputs that a network names. The twin of server/src/spelling/family/encoder.ts."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..lexicon.lexicon import Lexicon
from ..words import PLACEHOLDER, Word, split_words
from .batching import padded
from .context import is_spaced
from .example import IGNORED, Example
from .features import THESIS_FEATURES, thesis_features
from .letters import OTHER, PAD, letter_ids
from .script import Scope, Script, scripts
from .spacing import SPACING_FEATURES, spacing_features
from .tokens import Tokens

LETTERS_PER_WORD = 48
# By name: what pads it, its type, and the shape of one entry.
_LAYOUTS: dict[str, tuple[int, type, tuple[int, ...]]] = {
    "tokens": (0, np.int32, ()),
    "letters": (PAD, np.int32, ()),
    "spacing": (0, np.float32, (SPACING_FEATURES,)),
    **dict.fromkeys(("token_bounds", "letter_bounds", "repaired_bounds"), (-1, np.int32, (2,))),
    **dict.fromkeys(("word_features", "repaired_features"), (0, np.float32, (THESIS_FEATURES,))),
    "labels": (IGNORED, np.float32, (3,)),
    "spaces": (IGNORED, np.float32, ()),
}


@dataclass
class Passage:
    rows: dict[str, Any]
    scripts: list[Script]

    def __len__(self) -> int:
        return len(self.rows["letters"])


def _bounds(sizes: Sequence[int]) -> list[tuple[int, int]]:
    return [(start, end - 1) for start, end in pairwise(accumulate(sizes, initial=0))]


def cut(example: Example, letters: int) -> Iterator[Example]:
    """Parts of about so many letters, cut at spaces and never inside a mistake."""
    tied = example.inside_mistakes()
    start = size = 0
    for index, word in enumerate(example.words):
        is_clean_cut = is_spaced(example.words, index) and index not in example.gaps
        if size >= letters * (1 if is_clean_cut else 1.5) and index not in tied:
            yield example.part(start, index)
            start, size = index, 0
        size += len(word.text)
    if size:
        yield example.part(start, len(example.words))


@dataclass(frozen=True)
class PassageReader:
    inputs: Collection[str]
    scope: Scope | None
    tokens: Tokens | None
    # The whitespace model that the `repaired_` inputs follow.
    backbone: Callable[[Tensor, Tensor], Tensor] | None

    def read(self, example: Example, lexicon: Lexicon) -> Passage:
        words = [word._replace(text=word.text[:LETTERS_PER_WORD]) for word in example.words]
        text, bounds = "".join(word.text for word in words), _bounds([len(word.text) for word in words])
        rows: dict[str, Any] = {"letters": letter_ids(text), "letter_bounds": bounds, "labels": example.labels()}
        if self.tokens:
            ids = [self.tokens.of(word.text, is_spaced(words, index)) for index, word in enumerate(example.words)]
            rows |= {"tokens": [token for own in ids for token in own], "token_bounds": _bounds(list(map(len, ids)))}
        if "word_features" in self.inputs:
            rows["word_features"] = thesis_features(lexicon, words)
        if "spacing" in self.inputs:
            marks = [(index, at) for index, word in enumerate(words) for at in range(len(word.text))]
            spaced = [not at and index > 0 and is_spaced(words, index) for index, at in marks]
            rows["spacing"] = spacing_features(lexicon, text, spaced)
            rows["spaces"] = [
                IGNORED if example.toggled is None or mark == (0, 0) else space != (mark in example.toggled)
                for mark, space in zip(marks, spaced, strict=True)
            ]
        if self.backbone:
            repaired = _repaired(text, rows["letters"], rows["spacing"], self.backbone)
            rows["repaired_bounds"] = _bounds([word.end - word.start for word in repaired])
            rows["repaired_features"] = thesis_features(lexicon, repaired)
        return Passage(rows, scripts(example, bounds, self.scope) if self.scope else [])


@torch.no_grad()
def _repaired(text: str, letters: list[int], spacing: Any, backbone: Callable[[Tensor, Tensor], Tensor]) -> list[Word]:
    wanted = (backbone(torch.tensor([letters]), torch.from_numpy(spacing)[None])[0] > 0).tolist()
    known = [letter != OTHER and mark != PLACEHOLDER for letter, mark in zip(letters, text, strict=True)]
    spaces = [wanted[at] if at and known[at - 1] and known[at] else bool(spacing[at, 0]) for at in range(len(text))]
    return split_words("".join(" " * space + mark for space, mark in zip(spaces, text, strict=True)))


def collate_passages(passages: Sequence[Passage]) -> dict[str, Tensor]:
    batch = {
        name: padded([passage.rows[name] for passage in passages], fill, dtype, *tail)
        for name, (fill, dtype, tail) in _LAYOUTS.items()
        if name in passages[0].rows
    }
    if written := [(row, script) for row, passage in enumerate(passages) for script in passage.scripts]:
        batch["sources"] = torch.tensor([(row, script.first, script.last) for row, script in written])
        batch["spelled"] = padded([script.spelled for _, script in written], PAD, np.int32)
        batch["guide"] = padded([script.guide for _, script in written], 0, np.int32, 3)
    return batch
