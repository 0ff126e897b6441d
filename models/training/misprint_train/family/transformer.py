"""The thesis's Transformer for detection: subword tokens, and no features."""

from collections.abc import Mapping

from torch import Tensor, nn

from ..networks.spelling import VERDICTS
from .member import Member, Size
from .parts import Stack, TokenVectors, by_word, holds, two_layers


class WordStates(nn.Module):
    """Encodes the tokens, and averages them by word."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.tokens, self.stack = TokenVectors(size), Stack(size, size.layers)

    def forward(self, tokens: Tensor, bounds: Tensor) -> Tensor:
        inside = holds(bounds, tokens)
        return by_word(self.stack(self.tokens(tokens), inside.any(1, keepdim=True)), inside)


class Transformer(Member):
    roles = ("detector",)
    inputs = ("tokens", "token_bounds")

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        self.words, self.head = WordStates(size), two_layers(size.width, size.width, VERDICTS)

    def forward(self, given: Mapping[str, Tensor]) -> dict[str, Tensor]:
        return {"verdicts": self.head(self.words(given["tokens"], given["token_bounds"])).float() - 2}
