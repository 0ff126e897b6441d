"""Trains the detector, alone or with the corrector."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..data.stream import Stream, TrainingData
from ..data.tokens import Tokens
from ..errors import InputError
from ..export.folder import ModelFolder
from ..export.weights import load_weights
from ..networks.encoder import Encoder, Shape, load_pretrained
from ..networks.speller import Speller
from ..tables.cache import cached_tables, tables_path
from ..tables.draw import draw_examples
from ..tables.inputs import Lookup
from ..tables.layout import EXAMPLE, ROW_LENGTH, Pools
from ..tables.pack import pack
from .spelling_export import export_speller
from .spelling_losses import encode, losses, run_heads
from .task import Batch, Exported, Progress

_ROWS = {"cpu": 16, "cuda": 256}
# Real pairs are few, and teach most at the end. They take this share of the examples before and after that point.
_EARLY_PAIRS, _LATE_PAIRS, _LATE = 0.05, 0.3, 0.6
# A long run takes smaller shares, so that its end sees each pair about so many times.
_PAIR_ROUNDS = 3


def load_speller(folder: ModelFolder, corrects: bool) -> tuple[Speller, Tokens]:
    folder.expect("detector", ["transformer-plus", "transformer-word"])
    role = folder.role("detector")
    network = Speller(Encoder(Shape(**role["shape"])), corrects)
    load_weights(network, folder.weights("detector"))
    return network, Tokens(folder.read(role["tokenizer"]).decode())


def _load_teacher(folder: ModelFolder, tokens: Tokens) -> Speller:
    teacher, its_tokens = load_speller(folder, corrects=False)
    if "grammar" not in folder.role("detector"):
        raise InputError(f"the detector in {folder.path} has no grammar output, and so cannot be a teacher")
    if its_tokens.vocabulary != tokens.vocabulary:
        raise InputError(f"the teacher in {folder.path} has another tokenizer")
    return teacher


def pair_share(pair_words: int, progress: Progress) -> float:
    """The share of the examples that are real pairs."""
    late_pair_tokens = progress.tokens / max(progress.done, 1e-9) * (1 - _LATE) * _LATE_PAIRS
    scale = min(_PAIR_ROUNDS * pair_words / max(late_pair_tokens, 1), 1)
    return scale * (_LATE_PAIRS if progress.done > _LATE else _EARLY_PAIRS)


class SpellingTask:
    # There once `batches` has made the tables.
    _lookup: Lookup

    def __init__(self, options: Namespace, data: TrainingData, init: ModelFolder | None) -> None:
        corrects = options.model == "transformer-word"
        if init:
            self.network, self._tokens = load_speller(init, corrects)
        else:
            pretrained, tokenizer = load_pretrained(options.encoder)
            self.network, self._tokens = Speller(pretrained, corrects), Tokens(tokenizer)
        self.network.encoder.freeze(options.freeze)
        self._teacher = _load_teacher(ModelFolder(options.teacher), self._tokens) if options.teacher else None
        self._options, self._data, self._init = options, data, init

    def parameter_groups(self) -> list[dict[str, Any]]:
        encoder_rate = 7e-5 if self.network.encoder.shape.width <= 768 else 3.5e-5
        groups: dict[float, list[Tensor]] = {}
        for name, parameter in self.network.named_parameters():
            is_pretrained = name.startswith("encoder") and not name.startswith("encoder.features")
            rate = encoder_rate if is_pretrained else 1e-4 if name.startswith("ranker.ending") else 6e-4
            if parameter.requires_grad:
                groups.setdefault(rate, []).append(parameter)
        return [{"params": own, "lr": rate, "eps": 1e-7, "weight_decay": 0.02} for rate, own in groups.items()]

    def batches(self, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        options, device = self._options, self.network.encoder.embeddings.device
        stream, path = Stream(self._data, development=False), tables_path(options.checkpoint)
        pools, descriptions = cached_tables(path, stream, self._tokens, options.typos, options.seed)
        self._lookup = Lookup(descriptions, device)
        if self._teacher:
            self._teacher.to(device)
        return self._packed(pools, options.rows or _ROWS[device.type], random, progress)

    def _packed(self, pools: Pools, rows: int, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        generator = np.random.default_rng(random.getrandbits(64))
        while True:
            examples = draw_examples(pools, rows * ROW_LENGTH, pair_share(len(pools.pairs), progress), generator)
            batch = pack(pools, self._tokens, *examples, rows)
            yield batch, int(batch["packed"][EXAMPLE].count_nonzero())

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Leaves the encoder's states in the batch. When it is replayed, only the heads above them learn."""
        with torch.autocast(batch["packed"].device.type, enabled=False):
            inputs, taught = self._lookup.inputs(batch), None
        if "states" in batch:
            states = batch["states"].float()
        else:
            states = encode(self.network, inputs)
            batch["states"] = states.detach().half()
            if self._teacher:
                with torch.no_grad():
                    taught = run_heads(self._teacher, inputs, encode(self._teacher, inputs))
        return losses(self.network, inputs, run_heads(self.network, inputs, states), taught)

    def export(self) -> Exported:
        return export_speller(self._options.model, self.network, self._tokens, self._data, self._init)
