"""Trains the detector, alone or with the corrector."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..data.stream import TrainingData
from ..data.tokens import Tokens
from ..errors import InputError
from ..export.folder import ModelFolder
from ..export.weights import load_weights
from ..networks.encoder import Encoder, Shape, load_pretrained
from ..networks.spelling import SpellingNetwork
from ..tables.lone_words import LoneWords
from .rows import Rows
from .spelling_export import export_spelling_network
from .spelling_losses import encode, lexical_loss, losses, run_heads
from .task import Batch, Exported, Progress

_HEAD_RATE, _RATES = 6e-4, {"ranker.ending": 1e-4, "lexical.": 2e-3}
# For each row, a batch has so many terms, and as many typos, out of their sentences.
_LONE_WORDS = 16


def load_spelling_network(folder: ModelFolder, corrects: bool) -> tuple[SpellingNetwork, Tokens]:
    folder.expect("detector", ["transformer-plus", "transformer-word"])
    role = folder.role("detector")
    network = SpellingNetwork(Encoder(Shape(**role["shape"])), corrects)
    load_weights(network, folder.weights("detector"))
    return network, Tokens(folder.read(role["tokenizer"]).decode())


def _load_teacher(folder: ModelFolder, tokens: Tokens) -> SpellingNetwork:
    teacher, its_tokens = load_spelling_network(folder, corrects=False)
    if "grammar" not in folder.role("detector"):
        raise InputError(f"the detector in {folder.path} has no grammar output, and so cannot be a teacher")
    if its_tokens.vocabulary != tokens.vocabulary:
        raise InputError(f"the teacher in {folder.path} has another tokenizer")
    return teacher


class SpellingTask:
    # `batches` sets this when it is first called, so that a run that only exports builds no tables.
    _rows: Rows

    def __init__(self, options: Namespace, data: TrainingData, init: ModelFolder | None) -> None:
        corrects = options.model == "transformer-word"
        if init:
            self.network, self._tokens = load_spelling_network(init, corrects)
        else:
            pretrained, tokenizer = load_pretrained(options.encoder)
            self.network, self._tokens = SpellingNetwork(pretrained, corrects), Tokens(tokenizer)
        self.network.encoder.freeze(options.freeze)
        self._teacher = _load_teacher(ModelFolder(options.teacher), self._tokens) if options.teacher else None
        self._options, self._data, self._init = options, data, init

    def parameter_groups(self) -> list[dict[str, Any]]:
        encoder_rate = 7e-5 if self.network.encoder.shape.width <= 768 else 3.5e-5
        groups: dict[float, list[Tensor]] = {}
        for name, parameter in self.network.named_parameters():
            is_pretrained = name.startswith("encoder") and not name.startswith("encoder.features")
            own_rate = next((rate for part, rate in _RATES.items() if name.startswith(part)), _HEAD_RATE)
            rate = encoder_rate if is_pretrained else own_rate
            if parameter.requires_grad:
                groups.setdefault(rate, []).append(parameter)
        return [{"params": own, "lr": rate, "eps": 1e-7, "weight_decay": 0.02} for rate, own in groups.items()]

    def batches(self, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        device = self.network.encoder.embeddings.device
        self._rows = Rows(self._options, self._data, self._tokens, device)
        if self._teacher:
            self._teacher.to(device)
        lone_words, generator = LoneWords(self._rows.tables), np.random.default_rng(random.getrandbits(64))
        return (
            (batch | lone_words.draw(_LONE_WORDS * self._rows.in_batch, generator), tokens)
            for batch, tokens in self._rows.batches(random, progress)
        )

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Leaves the encoder's states in the batch. When it is replayed, only the heads above them learn."""
        inputs, taught = self._rows.inputs(batch), None
        if "states" in batch:
            states = batch["states"].float()
        else:
            states = encode(self.network, inputs)[-1]
            batch["states"] = states.detach().half()
            if self._teacher:
                with torch.no_grad():
                    taught = run_heads(self._teacher, inputs, encode(self._teacher, inputs)[-1])
        found = losses(self.network, inputs, run_heads(self.network, inputs, states), taught)
        return found | {"alone": lexical_loss(self.network, self._rows.lookup, batch["terms"], batch["typos"])}

    def export(self) -> Exported:
        return export_spelling_network(self._options.model, self.network, self._tokens, self._data, self._init)
