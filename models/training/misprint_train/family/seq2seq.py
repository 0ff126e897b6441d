"""The thesis's sequence-to-sequence correctors: on subword tokens, and on letters with tokenization repair."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

import torch
from torch import Tensor, nn

from ..data.letters import LETTERS, PAD
from ..data.spacing import SPACING_FEATURES
from .decoder import CrossDecoder
from .member import PRESETS, Member, Size
from .parts import Linear, Stack, by_letter, holds, places
from .transformer import WordStates


class Seq2seq(Member):
    """A token does not show its spelling, so the decoder attends to each letter together with its word's state."""

    roles = ("corrector",)
    inputs = ("tokens", "token_bounds", "letters", "letter_bounds")
    scope = "sequence"

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.words, self.letters = WordStates(size), nn.Embedding(len(LETTERS), size.width)
        self.first, self.norm = nn.Parameter(torch.randn(size.width) * 0.5), nn.LayerNorm(size.width)
        self.decoder = CrossDecoder(size, contexts=1)

    def forward(self, given: Mapping[str, Tensor]) -> dict[str, Tensor]:
        letters, bounds = given["letters"], given["letter_bounds"]
        words = by_letter(self.words(given["tokens"], given["token_bounds"]), holds(bounds, letters))
        is_first = (places(letters)[:, :, None] == bounds[:, None, :, 0]).any(2, keepdim=True).float()
        return {"states": self.norm(self.letters(letters) + 0.5 * words + is_first * self.first)}


class Seq2seqTr(Member):
    """Its decoder writes spaces as well. For spaces alone, a head on the encoder spares the decoding."""

    roles = ("corrector", "whitespace")
    inputs = ("letters", "spacing")
    presets: ClassVar[Mapping[str, Size]] = PRESETS | {"thesis": replace(PRESETS["thesis"], layers=12)}
    scope = "sequence"

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.letters, self.spacing = nn.Embedding(len(LETTERS), size.width), Linear(SPACING_FEATURES, size.width)
        self.stack, self.space = Stack(size, size.layers), Linear(size.width, 1)
        self.decoder = CrossDecoder(size, contexts=1)

    def forward(self, given: Mapping[str, Tensor]) -> dict[str, Tensor]:
        letters = given["letters"]
        states = self.stack(self.letters(letters) * 0.7 + self.spacing(given["spacing"]), (letters != PAD)[:, None])
        return {"states": states, "spaces": self.space(states)[:, :, 0].float() * 3}
