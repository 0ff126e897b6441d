"""Trains the whitespace model."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from ..data.batching import bucketed, padded, prefetched
from ..data.letters import PAD, letter_ids
from ..data.noise.corrupted import characters
from ..data.noise.styles import SPACING_STYLES
from ..data.spacing import SPACING_FEATURES, spacing_features
from ..data.stream import Stream, TrainingData
from ..export.folder import ModelFolder
from ..export.graph import export_graph
from ..export.weights import load_weights, quantise
from ..networks.whitespace import Whitespace
from .task import Batch, Exported, Progress

_BATCH_CHARACTERS = 4096


@dataclass(frozen=True)
class _Line:
    letters: list[int]
    features: NDArray[np.float32]
    spaces: Sequence[bool]

    def __len__(self) -> int:
        return len(self.letters)


def load_whitespace(folder: ModelFolder) -> Whitespace:
    folder.expect("whitespace", ["tr"])
    network = Whitespace()
    load_weights(network, folder.weights("whitespace"))
    return network


class WhitespaceTask:
    def __init__(self, options: Namespace, data: TrainingData, init: ModelFolder | None) -> None:
        self.network = load_whitespace(init) if init else Whitespace()
        self._name, self._stream = options.model, Stream(data, development=False)
        self._rate = 1e-3 if init else 2.5e-3

    def parameter_groups(self) -> list[dict[str, Any]]:
        return [{"params": list(self.network.parameters()), "lr": self._rate}]

    def _line(self, random: Random) -> _Line:
        text, lexicon = self._stream.corrupted(random, SPACING_STYLES)
        marks, _, typed, intended = zip(*characters(text), strict=True)
        return _Line(letter_ids("".join(marks)), spacing_features(lexicon, marks, typed), intended)

    def batches(self, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        return prefetched(self._batches(random))

    def _batches(self, random: Random) -> Iterator[tuple[Batch, int]]:
        for lines in bucketed(lambda: self._line(random), _BATCH_CHARACTERS, random):
            batch = {
                "letters": padded([line.letters for line in lines], PAD, np.int32),
                "features": padded([line.features for line in lines], 0, np.float32, SPACING_FEATURES),
                "spaces": padded([line.spaces for line in lines], 0, np.float32),
            }
            yield batch, sum(map(len, lines))

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        logits, counted = self.network(batch["letters"], batch["features"]), batch["letters"] != PAD
        return {"spaces": 100 * functional.binary_cross_entropy_with_logits(logits[counted], batch["spaces"][counted])}

    def export(self) -> Exported:
        samples = [batch for batch, _ in islice(self._batches(Random(0)), 4)]
        weights, own = quantise(self.network, lambda: [self.losses(b) for b in samples]), f"{self._name}.safetensors"
        files, graph = weights.save({}, rest=own), {"cpu": f"{self._name}.onnx"}
        inputs = {name: (samples[0][name][:1], {1: "length"}) for name in ("letters", "features")}
        files |= export_graph(self.network, lambda *given: {"spaces": self.network(*given)}, inputs, weights, graph)
        return files, {"whitespace": {"name": self._name, "graph": graph, "weights": [own]}}
