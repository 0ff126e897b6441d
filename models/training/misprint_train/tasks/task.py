"""What the training loop and the export ask of a model."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from torch import Tensor, nn

Batch = dict[str, Tensor]
# The model folder's files by name, and its manifest's entries by role.
Exported = tuple[dict[str, bytes], dict[str, dict[str, Any]]]
LEXICON, TOKENIZER = "lexicon.safetensors", "tokenizer.json"


@dataclass
class Progress:
    steps: int = 0
    tokens: int = 0
    seconds: float = 0
    # The share of the budget that is spent.
    done: float = 0


class Task(Protocol):
    @property
    def network(self) -> nn.Module: ...

    def parameter_groups(self) -> list[dict[str, Any]]:
        """For the optimiser, each with its peak learning rate. Gradients are clipped by group."""

    def batches(self, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        """Endless training batches, each with the number of tokens in it. The loop keeps `progress` up to date."""

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Weighted, so that their sum is what to lower."""

    def export(self) -> Exported: ...
