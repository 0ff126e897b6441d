"""What a network declares, so that one task trains it and one runtime serves it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import ClassVar

from torch import Tensor, nn

from ..data.script import Scope
from ..networks.whitespace import Whitespace


@dataclass(frozen=True)
class Size:
    width: int
    heads: int
    layers: int
    decoder_layers: int
    # The peak learning rate, and the letters of text in a batch.
    rate: float
    batch: int
    # The shape of the pretrained embeddings, where the network reads tokens.
    vocabulary: int = 0
    embedding: int = 0


PRESETS = {"cpu": Size(128, 4, 3, 2, 2e-3, 2048), "thesis": Size(512, 8, 6, 6, 1e-4, 32768)}


class Member(nn.Module):
    """By role, `forward` gives `verdicts` for each word as typed, and `states` and `spaces` for each letter."""

    roles: ClassVar[tuple[str, ...]]
    # The names of the inputs that it reads, among those that data/passage.py makes.
    inputs: ClassVar[tuple[str, ...]]
    presets: ClassVar[Mapping[str, Size]] = PRESETS
    # What a corrector's decoder reads and writes.
    scope: ClassVar[Scope | None] = None
    decoder: nn.Module
    # The frozen whitespace model that makes the `repaired_` inputs.
    backbone: Whitespace

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size = size

    def forward(self, given: Mapping[str, Tensor]) -> dict[str, Tensor]:
        raise NotImplementedError

    def spaces(self, letters: Tensor, spacing: Tensor) -> Tensor:
        """The whitespace role's graph."""
        return self.forward({"letters": letters, "spacing": spacing})["spaces"]
