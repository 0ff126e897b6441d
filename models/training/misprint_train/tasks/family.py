"""Trains and exports any member of the family, by the roles and inputs that it declares."""

from argparse import Namespace
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import asdict, replace
from itertools import islice
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ..data.batching import bucketed, prefetched
from ..data.example import Example, compare
from ..data.letters import PAD
from ..data.noise.corrupted import label
from ..data.noise.styles import SPACING_STYLES
from ..data.passage import Passage, PassageReader, collate_passages, cut
from ..data.stream import Stream, TrainingData
from ..data.tokens import Tokens
from ..export.folder import ModelFolder
from ..export.graph import Forward, export_graph
from ..export.weights import load_weights, quantise
from ..family import FAMILY
from ..family.member import Member, Size
from ..family.parts import TokenVectors
from ..lexicon.lexicon import Lexicon
from ..networks.encoder import load_pretrained
from .calibration import calibrate
from .task import TOKENIZER, Batch, Exported, Progress
from .whitespace import load_whitespace

# The letters in a passage. A decoder that writes all of it gets short ones, so that more of its work is on mistakes.
_PASSAGE, _REWRITTEN_PASSAGE = 440, 72
# For a network that learns spaces, this share of the paragraphs has the whitespace model's noise.
_RESPACED = 0.3
# The weight of a letter that a decoder only has to copy.
_COPIED = 0.3


def load_member(folder: ModelFolder, role_name: str) -> tuple[Member, Tokens | None]:
    role = folder.role(role_name)
    network = FAMILY[role["name"]](Size(**role["size"]))
    load_weights(network, folder.weights(role_name))
    return network, Tokens(folder.read(role["tokenizer"]).decode()) if "tokenizer" in role else None


def _new_member(options: Namespace) -> tuple[Member, Tokens | None]:
    kind = FAMILY[options.model]
    size = kind.presets[options.size]
    if "tokens" not in kind.inputs:
        network = kind(size)
        if "repaired_bounds" in kind.inputs:
            network.backbone.load_state_dict(load_whitespace(ModelFolder(options.backbone)).state_dict())
        return network, None
    encoder, tokenizer = load_pretrained(options.encoder)
    network = kind(replace(size, vocabulary=encoder.shape.vocabulary, embedding=encoder.shape.width))
    next(part for part in network.modules() if isinstance(part, TokenVectors)).embeddings.copy_(encoder.embeddings)
    return network, Tokens(tokenizer)


def reader_for(network: Member, tokens: Tokens | None) -> PassageReader:
    # The copy stays on the CPU, where the batches are made.
    backbone = deepcopy(network.backbone) if "repaired_bounds" in network.inputs else None
    return PassageReader(network.inputs, network.scope, tokens, backbone)


def next_letters(network: Member, states: Tensor, batch: Batch) -> Tensor:
    """For each script and each of its letters, the log probabilities of the letter after it."""
    row, first, last = batch["sources"].t()[:, :, None]
    at = first + torch.arange(int((last - first).max()) + 1, device=states.device)
    letters: Tensor = network.decoder(
        states[row, at.minimum(last)], at <= last, batch["spelled"][:, :-1], batch["guide"]
    )
    return letters


def _binary_loss(logits: Tensor, labels: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, labels.clamp(min=0), reduction="none") * (labels >= 0)


class FamilyTask:
    def __init__(self, options: Namespace, data: TrainingData, init: ModelFolder | None) -> None:
        role = FAMILY[options.model].roles[0]
        if init:
            init.expect(role, [options.model])
        self.network, self._tokens = load_member(init, role) if init else _new_member(options)
        self._name, self._data, self._scale = options.model, data, 0.5 if init else 1
        self._reader = reader_for(self.network, self._tokens)

    def parameter_groups(self) -> list[dict[str, Any]]:
        trained = [parameter for parameter in self.network.parameters() if parameter.requires_grad]
        return [{"params": trained, "lr": self.network.size.rate * self._scale}]

    def _passages(self, random: Random) -> Iterator[Passage]:
        stream, roles = Stream(self._data, development=False), self.network.roles
        while True:
            if "whitespace" in roles and not self._reader.backbone and random.random() < _RESPACED:
                text, lexicon = stream.corrupted(random, SPACING_STYLES)
                example = label(text)
            else:
                example, lexicon = stream.example(random)
            for part in cut(example, _REWRITTEN_PASSAGE if self.network.scope == "sequence" else _PASSAGE):
                # Without a detector, clean text has little to teach.
                if part.mistakes or "detector" in roles or random.random() < 0.1:
                    yield self._reader.read(part, lexicon)

    def batches(self, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        return prefetched(self._batches(random))

    def _batches(self, random: Random) -> Iterator[tuple[Batch, int]]:
        for passages in bucketed(self._passages(random).__next__, self.network.size.batch, random):
            yield collate_passages(passages), sum(len(passage.rows["labels"]) for passage in passages)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        outputs = self.network(batch)
        losses: dict[str, Tensor] = {}
        if "verdicts" in outputs:
            errors = _binary_loss(outputs["verdicts"], batch["labels"]).sum((0, 1))
            losses |= {"wrong": errors[0], "spacing": 0.4 * errors[1:].sum()}
        if "spaces" in outputs:
            losses["spaces"] = _binary_loss(outputs["spaces"], batch["spaces"]).sum()
        if "spelled" in batch:
            letters, following = next_letters(self.network, outputs["states"], batch), batch["spelled"][:, 1:].long()
            errors = functional.nll_loss(letters.transpose(1, 2), following, ignore_index=PAD, reduction="none")
            flagged = batch["guide"][:, :, 2]
            losses |= {"fixes": (errors * flagged).sum(), "copies": _COPIED * (errors * (1 - flagged)).sum()}
        # About the number of mistakes in a batch.
        return {name: loss * 48 / self.network.size.batch for name, loss in losses.items()}

    def _detect(self, example: Example, lexicon: Lexicon) -> dict[str, Tensor]:
        batches = (collate_passages([self._reader.read(part, lexicon)]) for part in cut(example, _PASSAGE))
        return {"verdicts": torch.cat([self.network(batch)["verdicts"][0] for batch in batches])}

    def export(self) -> Exported:
        network, name, own = self.network, self._name, f"{self._name}.safetensors"
        samples = [batch for batch, _ in islice(self._batches(Random(0)), 4)]
        weights = quantise(network, lambda: [self.losses(batch) for batch in samples])
        files = weights.save({}, rest=own)
        load_weights(network, [files[own]])
        common: dict[str, Any] = {"name": name, "size": asdict(network.size), "weights": [own]}
        if self._tokens:
            files[TOKENIZER], common["tokenizer"] = self._tokens.definition.encode(), TOKENIZER

        def graph(part: str, forward: Forward, given: Batch, devices: tuple[str, ...] = ("cpu",)) -> dict[str, str]:
            names = {device: f"{name}.{part}.{device}.onnx" for device in devices}
            inputs = {key: (value, {0: f"{key}_rows", 1: f"{key}_length"}) for key, value in given.items()}
            files.update(export_graph(network, forward, inputs, weights, names))
            return names

        def read(*given: Tensor) -> dict[str, Tensor]:
            outputs = network(dict(zip(network.inputs, given, strict=True)))
            return {key: value for key, value in outputs.items() if key != "spaces"}

        def write(states: Tensor, spelled: Tensor, guide: Tensor) -> dict[str, Tensor]:
            return {"next": network.decoder(states, torch.ones(1, 1, dtype=torch.bool), spelled, guide)[:, -1]}

        example = compare("Ths is a sampel.", "This is a sample.")
        sample = collate_passages([self._reader.read(example, self._data.lexicon)])
        encoder = graph("encoder", read, {key: sample[key] for key in network.inputs}, ("cpu", "gpu"))
        reading, roles = common | {"inputs": network.inputs, "graph": encoder}, {}
        if "whitespace" in network.roles:
            given = {"letters": sample["letters"], "features": sample["spacing"]}
            spaces = graph("spaces", lambda *both: {"spaces": network.spaces(*both)}, given)
            roles["whitespace"] = common | {"graph": spaces}
            reading |= {"backbone": spaces} if self._reader.backbone else {}
        if "corrector" in network.roles:
            given = {"states": network(sample)["states"].detach()}
            given |= {"spelled": sample["spelled"][[0, 0], :-1], "guide": sample["guide"][[0, 0]]}
            roles["corrector"] = reading | {"scope": network.scope, "decoder": graph("decoder", write, given)}
        if "detector" in network.roles:
            roles["detector"] = reading | calibrate(self._detect, Stream(self._data, development=True))
        return files, roles
