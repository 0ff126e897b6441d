"""The files and the manifest's entries of the detector and the corrector."""

from collections.abc import Mapping
from random import Random
from typing import Any

import safetensors.numpy
import torch
from torch import Tensor

from ..data.example import Example
from ..data.letters import END, START, letter_ids
from ..data.small_words import SMALL_WORDS
from ..data.stream import Stream, TrainingData
from ..data.tokens import Tokens
from ..data.windows import detector_inputs, split_windows
from ..export.folder import ModelFolder
from ..export.graph import export_graph
from ..export.session import Graph, open_graph
from ..export.weights import Weights, load_weights, quantise
from ..lexicon.lexicon import Lexicon
from ..lexicon.ngrams import count_ngrams
from ..networks.spelling import SpellingNetwork
from ..words import split_words
from .calibration import Detect, calibrate
from .task import LEXICON, TOKENIZER, Exported

_EMBEDDINGS, _NGRAMS = "embeddings.safetensors", "phrases.safetensors"
_FROZEN = ("encoder.embeddings", "encoder.token_bias")
# The examples that show how large the layers' inputs get.
_SAMPLES = 100


def decoder_inputs(states: Tensor, typed: str, spelled: str) -> dict[str, Tensor]:
    """For one word, of which `spelled` is written so far."""
    letters = {"typed": [*letter_ids(typed), END], "spelled": [START, *letter_ids(spelled)]}
    return {"states": states} | {name: torch.tensor([ids], dtype=torch.int32) for name, ids in letters.items()}


def _quantised(network: SpellingNetwork, tokens: Tokens, stream: Stream) -> Weights:
    def read_samples() -> None:
        random = Random(0)
        for example, lexicon in (stream.example(random) for _ in range(_SAMPLES)):
            for window in split_windows(example, tokens):
                states = network(detector_inputs(tokens, lexicon, window))["states"]
                for first, last, intended in window.mistakes:
                    if network.decoder and first == last:
                        network.decoder(*decoder_inputs(states[[first]], window.words[first].text, intended).values())

    return quantise(network, read_samples)


def _encoder_graphs(
    network: SpellingNetwork, sample: Mapping[str, Tensor], weights: Weights, names: Mapping[str, str]
) -> dict[str, bytes]:
    rows = {0: "rows", 1: "length"}
    axes = {"tokens": rows, "features": rows, "positions": rows, "bounds": {0: "spans"}}
    inputs = {name: (value, axes.get(name, {0: "ranked", 1: "candidates"})) for name, value in sample.items()}
    return export_graph(network, lambda *given: network(dict(zip(sample, given, strict=True))), inputs, weights, names)


def _decoder_graph(network: SpellingNetwork, weights: Weights, names: Mapping[str, str]) -> dict[str, bytes]:
    assert (decoder := network.decoder)
    sample = decoder_inputs(torch.zeros(1, network.encoder.shape.width), "ab", "a")
    lengths = {"typed": {1: "typed_length"}, "spelled": {1: "spelled_length"}}
    inputs = {name: (value.repeat(2, 1), {0: "words"} | lengths.get(name, {})) for name, value in sample.items()}
    return export_graph(network, lambda *given: {"next": decoder(*given)[:, -1]}, inputs, weights, names)


def detecting(run: Graph, tokens: Tokens) -> Detect:
    def detect(example: Example, lexicon: Lexicon) -> dict[str, Tensor]:
        parts = [run(detector_inputs(tokens, lexicon, window)) for window in split_windows(example, tokens)]
        return {name: torch.cat([part[name] for part in parts]) for name in ("verdicts", "grammar")}

    return detect


def _calibration(files: Mapping[str, bytes], graph: str, tokens: Tokens, stream: Stream) -> dict[str, Any]:
    """Measures the int8 graph itself, which is also faster than PyTorch."""
    with open_graph(files, graph) as run:
        found = calibrate(detecting(run, tokens), stream)
    return found | {"grammar": {"smallWords": list(SMALL_WORDS), **found["grammar"]}}


def export_encoder(
    name: str, network: SpellingNetwork, tokens: Tokens, stream: Stream
) -> tuple[Weights, dict[str, bytes], dict[str, Any]]:
    """With its files, and what each role that runs it has in the manifest. `network` gets the rounded weights."""
    weights, own = _quantised(network, tokens, stream), f"{name}.safetensors"
    files = weights.save({_EMBEDDINGS: _FROZEN}, rest=own)
    load_weights(network, list(files.values()))
    files[TOKENIZER] = tokens.definition.encode()
    graph = {device: f"{name}.{device}.onnx" for device in ("cpu", "gpu")}
    sample = detector_inputs(tokens, stream.lexicon, Example(split_words("Ths is a sampel.")))
    files |= _encoder_graphs(network, sample, weights, graph)
    entry = {"name": name, "tokenizer": TOKENIZER, "weights": [_EMBEDDINGS, own], "graph": graph, "packs": True}
    return weights, files, entry


def export_spelling_network(
    name: str, network: SpellingNetwork, tokens: Tokens, data: TrainingData, init: ModelFolder | None
) -> Exported:
    stream = Stream(data, development=True)
    weights, files, common = export_encoder(name, network, tokens, stream)
    measured = _calibration(files, common["graph"]["cpu"], tokens, stream)
    detector = common | {"shape": network.encoder.shape.described()} | measured
    if not network.decoder:
        return files, {"detector": detector}
    decoder = {"cpu": f"{name}.decoder.onnx"}
    files |= _decoder_graph(network, weights, decoder)
    # The detector starts sooner for not checking the table of n-grams.
    detector["files"] = [*files, LEXICON]
    earlier = init.manifest["roles"].get("corrector", {}) if init else {}
    # A table cannot take more text, so a model that goes on from another keeps the one that it has.
    if init and "phrases" in earlier:
        files[_NGRAMS] = init.read(earlier["phrases"])
    else:
        lines = (line for source in data.sources for line in source.training)
        files[_NGRAMS] = safetensors.numpy.save({"phrases": count_ngrams(lines)})
    corrector = common | {"decoder": decoder, "phrases": _NGRAMS}
    return files, {"detector": detector, "corrector": corrector}
