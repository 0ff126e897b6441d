"""Trains the detector, alone or with the corrector."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from itertools import islice
from random import Random
from typing import Any

import safetensors.numpy
import torch
from torch import Tensor
from torch.nn import functional

from ..data.candidates import CANDIDATE_FEATURES
from ..data.example import IGNORED, Example
from ..data.letters import PAD
from ..data.stream import Material, Stream, bucketed
from ..data.tokens import Tokens
from ..data.windows import Reader, collate, collate_spellings
from ..export.folder import ModelFolder
from ..export.graph import export_graph
from ..export.weights import load_weights, quantise
from ..lexicon.lexicon import Lexicon
from ..lexicon.phrases import count_phrases
from ..networks.encoder import Encoder, Shape, load_pretrained
from ..networks.speller import Speller
from ..words import split_words
from .calibration import calibrate
from .task import LEXICON, TOKENIZER, Batch

_BATCH_TOKENS = 1536
_DECODED_WORDS = 64
_LONE_WORDS = 256
# The words without a sentence that a batch holds for the decoder, and how many of them one step takes.
_DRILLS, _DRILLED = 512, 96
# Losses are sums over a batch, divided by about its number of mistakes.
_MISTAKES = 100
_EMBEDDINGS, _PHRASES = "embeddings.safetensors", "phrases.safetensors"
_FROZEN = ("encoder.embeddings", "encoder.token_bias")


def load_speller(folder: ModelFolder, corrects: bool) -> tuple[Speller, Tokens]:
    folder.expect("detector", ["transformer-plus", "transformer-word"])
    role = folder.role("detector")
    network = Speller(Encoder(Shape(**role["shape"])), corrects)
    load_weights(network, [folder.read(name) for name in role["weights"]])
    return network, Tokens(folder.read(role["tokenizer"]).decode())


def candidates_of(batch: Batch, name: str) -> tuple[Tensor, Tensor, Tensor]:
    return batch[f"{name}_bounds"], batch[f"{name}_tokens"], batch[f"{name}_features"]


def verdicts(network: Speller, batch: Batch) -> Tensor:
    states = network.encoder(batch["tokens"], batch["features"])
    return network.detect(states, batch["features"], *candidates_of(batch, "rival"))[0]


class SpellingTask:
    def __init__(self, options: Namespace, material: Material, init: ModelFolder | None, corrects: bool) -> None:
        if init:
            self.network, self._tokens = load_speller(init, corrects)
        else:
            pretrained, tokenizer = load_pretrained(options.encoder)
            self.network, self._tokens = Speller(pretrained, corrects), Tokens(tokenizer)
        self.network.encoder.freeze(options.freeze)
        self._name, self._material, self._reader = options.model, material, Reader(self._tokens, corrects)
        self._init = init

    def parameter_groups(self) -> list[dict[str, Any]]:
        groups: dict[float, list[Tensor]] = {}
        for name, parameter in self.network.named_parameters():
            pretrained = name.startswith("encoder") and not name.startswith("encoder.features")
            rate = 7e-5 if pretrained else 2e-3 if name.startswith(("decoder", "lexical")) else 8e-4
            if parameter.requires_grad:
                groups.setdefault(2e-4 if name.startswith("ranker.ending") else rate, []).append(parameter)
        return [{"params": parameters, "lr": rate / 2 if self._init else rate} for rate, parameters in groups.items()]

    def batches(self, random: Random) -> Iterator[tuple[Batch, int]]:
        stream, reader = Stream(self._material, development=False), Reader(self._tokens, corrects=False)
        for windows in bucketed(lambda: self._reader.read(*stream.example(random), random), _BATCH_TOKENS, random):
            words = (stream.lone_word(random) for _ in range(_LONE_WORDS))
            lone = [reader.read(word, lexicon) for word, lexicon in words if word]
            extra = collate(lone, self._tokens.pad) if lone else {}
            batch = collate(windows, self._tokens.pad) | {f"lone_{name}": value for name, value in extra.items()}
            if self.network.decoder:
                drills = sorted((stream.drill(random) for _ in range(_DRILLS)), key=lambda pair: len(pair[0]))
                batch |= {f"drill_{name}": value for name, value in collate_spellings(drills).items()}
            yield batch, sum(map(len, windows))

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Leaves the encoder's states in the batch. When it is replayed, only the heads above them learn."""
        features, labels, is_new = batch["features"], batch["labels"], "states" not in batch
        states = self.network.encoder(batch["tokens"], features) if is_new else batch["states"].float()
        batch["states"] = states.detach().half()
        logits, scores, _ = self.network.detect(states, features, *candidates_of(batch, "rival"))
        errors = functional.binary_cross_entropy_with_logits(logits, labels.clamp(min=0), reduction="none")
        errors = (errors * (labels != IGNORED)).sum(0)
        losses = {
            "wrong": errors[0],
            "spacing": 0.4 * errors[1:].sum(),
            "rivals": 0.4 * functional.cross_entropy(scores, batch["rival_answer"], reduction="sum"),
        }
        if "lone_labels" in batch:
            losses["lexical"] = self._lexical_loss(batch)
        if len(batch["hidden"]):
            losses |= self._correction_losses(batch, states, is_new)
        if "drill_typed" in batch:
            start = int(torch.randint(_DRILLS - _DRILLED + 1, ()))
            typed, spelled = (batch[f"drill_{name}"][start : start + _DRILLED] for name in ("typed", "spelled"))
            losses["drill"] = self._decoder_loss(states.new_zeros(_DRILLED, states.shape[1]), typed, spelled)
        return {name: loss / _MISTAKES for name, loss in losses.items()}

    def _lexical_loss(self, batch: Batch) -> Tensor:
        _, tokens, described = candidates_of(batch, "lone_rival")
        logits = self.network.lexical(self.network.encoder, batch["lone_features"][:, 1], tokens, described)
        return functional.binary_cross_entropy_with_logits(logits, batch["lone_labels"][:, :1], reduction="sum")

    def _correction_losses(self, batch: Batch, states: Tensor, is_new: bool) -> dict[str, Tensor]:
        encoder, answer = self.network.encoder, batch["fix_answer"]
        scores, spans, _ = self.network.rank(states, batch["features"], *candidates_of(batch, "fix"))
        # Predicting masked words over the whole vocabulary keeps the encoder from forgetting the language.
        masked = (batch["hidden"] != IGNORED) & is_new
        expected = encoder.expectation(spans[masked])
        with torch.autocast(states.device.type, enabled=False):  # Casting the table costs more than it saves.
            guesses = functional.linear(expected.float(), encoder.embeddings, encoder.token_bias)
        # The decoder matters most where no candidate is right.
        chosen = (answer != 0).int().argsort(stable=True)[:_DECODED_WORDS]
        context = 0.1 * spans[chosen] + 0.9 * spans[chosen].detach()
        return {
            "fixes": 0.8 * functional.cross_entropy(scores, answer, reduction="sum"),
            "masked": 0.15 * functional.cross_entropy(guesses, batch["hidden"][masked], reduction="sum"),
            "decoder": self._decoder_loss(context, batch["typed"][chosen], batch["spelled"][chosen]),
        }

    def _decoder_loss(self, context: Tensor, typed: Tensor, spelled: Tensor) -> Tensor:
        assert self.network.decoder
        typed, spelled = _trimmed(typed), _trimmed(spelled)
        letters = self.network.decoder(context, typed, spelled[:, :-1]).flatten(0, 1)
        return 0.3 * functional.nll_loss(letters, spelled[:, 1:].flatten().long(), ignore_index=PAD, reduction="sum")

    def _judge(self, example: Example, lexicon: Lexicon) -> tuple[Tensor, Tensor]:
        batch = collate([Reader(self._tokens, corrects=False).read(example, lexicon)], self._tokens.pad)
        return verdicts(self.network, batch), batch["labels"]

    def _phrases(self) -> bytes:
        """A table cannot take more text, so a model that goes on from another keeps the one that it has."""
        if self._init and (name := self._init.manifest["roles"].get("corrector", {}).get("phrases")):
            return self._init.read(name)
        lines = (line for source in self._material.sources for line in source.training)
        return safetensors.numpy.save({"phrases": count_phrases(lines)})

    def export(self) -> tuple[dict[str, bytes], dict[str, dict[str, Any]]]:
        network, decoder, own = self.network, self.network.decoder, f"{self._name}.safetensors"
        stream, random = Stream(self._material, development=True), Random(0)
        examples = bucketed(lambda: self._reader.read(*stream.example(random), random), _BATCH_TOKENS // 4, random)
        samples = [collate(windows, self._tokens.pad) for windows in islice(examples, 12)]
        weights = quantise(network, lambda: [self.losses(batch) for batch in samples])
        files = weights.save({_EMBEDDINGS: _FROZEN}, rest=own)
        load_weights(network, list(files.values()))
        files[TOKENIZER] = self._tokens.definition.encode()
        common = {"name": self._name, "tokenizer": TOKENIZER, "weights": [_EMBEDDINGS, own]}

        def read(
            tokens: Tensor, features: Tensor, bounds: Tensor, ends: Tensor, *described: Tensor
        ) -> dict[str, Tensor]:
            states = network.encoder(tokens, features)
            logits, scores, spans = network.detect(states, features, bounds, ends, torch.cat(described, -1))
            return {"verdicts": logits, "scores": scores, "states": spans}

        window = collate(
            [self._reader.read(Example(split_words("Ths is a sampel.")), self._material.lexicon)], self._tokens.pad
        )
        bounds, ends, described = candidates_of(window, "rival")
        inputs = {
            "tokens": (window["tokens"], {1: "length"}),
            "features": (window["features"], {1: "length"}),
            "bounds": (bounds, {0: "spans"}),
            "candidate_tokens": (ends, {0: "spans", 1: "candidates"}),
            "candidate_features": (described[:, :, :CANDIDATE_FEATURES], {0: "spans", 1: "candidates"}),
            "candidate_slips": (described[:, :, CANDIDATE_FEATURES:], {0: "spans", 1: "candidates"}),
        }
        graph = {device: f"{self._name}.{device}.onnx" for device in ("cpu", "gpu")}
        files |= export_graph(network, read, inputs, weights, graph)
        detector = {"graph": graph, "shape": asdict(network.encoder.shape)}
        roles = {"detector": common | detector | calibrate(self._judge, stream)}
        if decoder:
            letters = torch.full((2, 3), PAD + 1, dtype=torch.int32)
            inputs = {
                "states": (torch.zeros(2, network.encoder.shape.width), {0: "words"}),
                "typed": (letters, {0: "words", 1: "typed_length"}),
                "spelled": (letters[:, :2].clone(), {0: "words", 1: "spelled_length"}),
            }
            spells = {"cpu": f"{self._name}.decoder.onnx"}
            files |= export_graph(network, lambda *given: {"next": decoder(*given)[:, -1]}, inputs, weights, spells)
            # The detector starts sooner for not checking the table of phrases.
            roles["detector"]["files"] = [*files, LEXICON]
            files[_PHRASES] = self._phrases()
            roles["corrector"] = common | {"graph": graph, "decoder": spells, "phrases": _PHRASES}
        return files, roles


def _trimmed(letters: Tensor) -> Tensor:
    return letters[:, : int((letters != PAD).sum(1).max())]
