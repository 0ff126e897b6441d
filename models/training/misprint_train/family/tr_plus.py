"""The thesis's TR+ and TR++: a word encoder on the frozen whitespace model, over the words that it repaired."""

from collections.abc import Mapping
from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..data.features import THESIS_FEATURES
from ..networks.layers import NEVER
from ..networks.whitespace import WIDTH, Whitespace
from .decoder import CrossDecoder
from .member import Member, Size
from .parts import Linear, Stack, by_letter, by_word, holds, places, two_layers

_MIXED_LAYERS, _CLEAR = 3, -20


def as_typed(misspelled: Tensor, repaired: Tensor, changes: Tensor, spacing: Tensor, bounds: Tensor) -> Tensor:
    """Verdicts for the typed words in `bounds`, from the logits of the repaired words and of each change of a space."""
    inside, at = holds(bounds, changes), places(changes)[:, None]
    overlaps = inside.float() @ repaired.float().transpose(1, 2) > 0
    # A space beside punctuation does not make a word wrong.
    in_word = (spacing[:, :, 1] * functional.pad(spacing[:, :-1, 1], (1, 0)))[:, None] > 0

    def strongest(logits: Tensor, where: Tensor) -> Tensor:
        return (logits[:, None] + (~where).float() * NEVER).amax(2).clamp(min=_CLEAR)

    first, after = at == bounds[:, :, :1], at == bounds[:, :, 1:] + 1
    causes = [strongest(misspelled, overlaps), strongest(changes, (inside | after) & in_word)]
    wrong = torch.stack(causes, -1).logsumexp(-1)
    return torch.stack([wrong, strongest(changes, inside & ~first), strongest(changes, first & (at > 0))], -1)


class TrPlus(Member):
    roles: ClassVar[tuple[str, ...]] = ("detector", "whitespace")
    inputs = ("letters", "spacing", "letter_bounds", "repaired_bounds", "repaired_features")

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.backbone = Whitespace().requires_grad_(False)
        self.shares, self.norm = nn.Parameter(torch.zeros(_MIXED_LAYERS)), nn.LayerNorm(WIDTH)
        self.word, self.stack = Linear(WIDTH + THESIS_FEATURES, size.width), Stack(size, size.layers)
        self.head = two_layers(size.width, size.width, 1)
        # The backbone expects far more spacing errors than most text has.
        self.doubt = nn.Parameter(torch.tensor(-0.2))

    def spaces(self, letters: Tensor, spacing: Tensor) -> Tensor:
        logits: Tensor = self.backbone(letters, spacing)
        return logits

    def forward(self, given: Mapping[str, Tensor]) -> dict[str, Tensor]:
        spacing, repaired = given["spacing"], holds(given["repaired_bounds"], given["letters"])
        layers = self.backbone.layers(given["letters"], spacing)[-_MIXED_LAYERS:]
        letters = self.norm(sum(share * layer for share, layer in zip(self.shares.softmax(0), layers, strict=True)))
        words = self.word(torch.cat([by_word(letters, repaired), given["repaired_features"] * 2], -1))
        words = self.stack(words, repaired.any(2)[:, None])
        changes = self.backbone.logits(layers[-1]) * (1 - 2 * spacing[:, :, 0]) + 5 * self.doubt
        verdicts = as_typed(self.head(words)[:, :, 0].float() - 2, repaired, changes, spacing, given["letter_bounds"])
        return {"verdicts": verdicts} | self.contexts(words, letters, repaired)

    def contexts(self, words: Tensor, letters: Tensor, repaired: Tensor) -> dict[str, Tensor]:
        return {}


class TrPlusPlus(TrPlus):
    roles = ("detector", "corrector", "whitespace")
    scope = "word"

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.letter, self.decoder = Linear(WIDTH, size.width, gain=1.4), CrossDecoder(size, contexts=2)

    def contexts(self, words: Tensor, letters: Tensor, repaired: Tensor) -> dict[str, Tensor]:
        return {"states": torch.cat([by_letter(words, repaired), self.letter(letters)], -1)}
