"""What the training loop and the export ask of a model."""

from collections.abc import Iterator
from random import Random
from typing import Any, Protocol

from torch import Tensor, nn

Batch = dict[str, Tensor]
LEXICON, TOKENIZER = "lexicon.safetensors", "tokenizer.json"


class Task(Protocol):
    @property
    def network(self) -> nn.Module: ...

    def parameter_groups(self) -> list[dict[str, Any]]:
        """For the optimiser, each with its peak learning rate. Gradients are clipped by group."""

    def batches(self, random: Random) -> Iterator[tuple[Batch, int]]:
        """Endless training batches, each with the number of tokens in it."""

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Weighted, so that their sum is what to lower."""

    def export(self) -> tuple[dict[str, bytes], dict[str, dict[str, Any]]]:
        """The model folder's files by name, and its manifest's entries by role."""
