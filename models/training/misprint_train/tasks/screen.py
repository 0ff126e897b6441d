"""Makes the screen: a small cut of the detector, which is taught to doubt what the detector would report."""

from argparse import Namespace
from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..data.example import GRAMMAR_ERRORS
from ..data.stream import Stream, TrainingData
from ..errors import InputError
from ..export.folder import ModelFolder
from ..export.session import load_graph, open_graph
from ..export.weights import load_weights
from ..networks.cut import cut, cut_shape
from ..networks.encoder import Encoder
from ..networks.spelling import SpellingNetwork
from ..tables.layout import POSITION, TOKEN
from .calibration import KINDS, Detect, grammar_error_logits, misspelled, observe, with_grammar_errors
from .rows import Rows
from .spelling import load_spelling_network
from .spelling_export import detecting, export_encoder
from .spelling_losses import detection_losses, encode, per_mistake, run_detector
from .task import LEXICON, Batch, Exported, Progress

# The cut is fitted on as many rows as this many steps have, within a bound for memory's sake.
_FITTED_STEPS, _MOST_FITTED_ROWS = 12, 256
_RATE, _STATES_WEIGHT = 3e-4, 3
# The share of the detector's right findings whose own word the screen may clear. Another word often saves them.
_LOST_NONWORDS, _LOST_REAL_WORDS, _LOST_GRAMMAR_ERRORS = 0.001, 0.04, 0.03
# In nats. A bound that rests on the faintest few misspellings is shaky, so it is lowered by this.
_MARGIN = 1.5
# The confidence from which the detector counts as having found a grammar error.
_FOUND_GRAMMAR_ERROR = 0.4


def _threshold(logits: Tensor, is_found: Tensor, lost: float) -> float:
    return round(float((logits[is_found] if is_found.any() else logits).quantile(lost)), 3)


def _thresholds(screen: Detect, detector: Detect, role: dict[str, Any], stream: Stream) -> dict[str, float]:
    """The screen's logits from which a word is doubted."""
    random = Random(0)
    examples = misspelled(stream, random)
    own, full = observe(screen, examples), observe(detector, examples)
    slope, offset = torch.tensor(list(role["calibration"].values()))[full.kind].t()
    is_found = full.is_wrong & ((slope * full.logit + offset).sigmoid() >= role["thresholds"]["normal"])
    logits = own.logit - _MARGIN
    found = {
        "wrong": _threshold(logits, is_found & (full.kind == KINDS.index("context")), _LOST_REAL_WORDS),
        "nonword": _threshold(logits, is_found & (full.kind == KINDS.index("nonword")), _LOST_NONWORDS),
    }
    paragraphs = stream.documents(random)
    for kind in GRAMMAR_ERRORS:
        examples = with_grammar_errors(stream, paragraphs, kind)
        slope, offset = role["grammar"]["calibration"][kind]
        is_found = (slope * grammar_error_logits(detector, examples, kind) + offset).sigmoid() >= _FOUND_GRAMMAR_ERROR
        found[kind] = _threshold(grammar_error_logits(screen, examples, kind), is_found, _LOST_GRAMMAR_ERRORS)
    return found


class ScreenTask:
    # `batches` sets this when it is first called, so that a run that only exports builds no tables.
    _rows: Rows

    def __init__(self, options: Namespace, data: TrainingData, init: ModelFolder | None) -> None:
        self._folder = ModelFolder(options.out)
        self._detector, self._tokens = load_spelling_network(self._folder, corrects=False)
        if "grammar" not in self._folder.role("detector"):
            raise InputError(f"the detector in {options.out} has no grammar output, and so cannot have a screen")
        self.network = SpellingNetwork(Encoder(cut_shape(self._detector.encoder.shape)), corrects=False)
        own, whole = self.network.state_dict(), self._detector.state_dict()
        self.network.load_state_dict(
            {name: whole[name] if whole[name].shape == value.shape else value for name, value in own.items()}
        )
        if init:
            load_weights(self.network, init.weights("screen"))
        self._options, self._data, self._is_cut = options, data, init is not None

    def parameter_groups(self) -> list[dict[str, Any]]:
        learning = [parameter for parameter in self.network.parameters() if parameter.requires_grad]
        return [{"params": learning, "lr": _RATE, "eps": 1e-7, "weight_decay": 0.02}]

    def batches(self, random: Random, progress: Progress) -> Iterator[tuple[Batch, int]]:
        device = self.network.encoder.embeddings.device
        self._rows = Rows(self._options, self._data, self._tokens, device)
        whole = self._detector.to(device).encoder
        if progress.steps == 0 and not self._is_cut:
            # Every rank draws the same rows, and so makes the same cut.
            rows, generator = min(_FITTED_STEPS * self._rows.in_batch, _MOST_FITTED_ROWS), np.random.default_rng(0)
            batch = self._rows.batch(rows, progress, generator)
            inputs = self._rows.inputs({name: tensor.to(device) for name, tensor in batch.items()})
            states = whole.first_states(inputs.packed[TOKEN], inputs.features, inputs.packed[POSITION])
            cut(self.network.encoder, whole, states, inputs.together)
        return self._rows.batches(random, progress)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        """Beside the detector's outputs, its states in the middle and at the end are targets.

        They cost twice what the screen's own step does, and so are left in the batch for when it is replayed.
        """
        inputs, layers = self._rows.inputs(batch), ((self.network.encoder.shape.layers - 1) // 2, -1)
        with torch.no_grad():
            if "states" not in batch:
                whole = encode(self._detector, inputs)
                batch["states"] = torch.stack([whole[layer] for layer in layers]).half()
            wanted = batch["states"].float()
            _, taught = run_detector(self._detector, inputs, wanted[-1])
        states = encode(self.network, inputs)
        _, words = run_detector(self.network, inputs, states[-1])
        pairs = zip((states[layer].float() for layer in layers), wanted, strict=True)
        distances = [((own - whole).square().mean(0) / (whole.var(0) + 1e-3)).mean() for own, whole in pairs]
        found = per_mistake(detection_losses(inputs, words, taught), inputs)
        return found | {"states": _STATES_WEIGHT * torch.stack(distances).sum()}

    def export(self) -> Exported:
        stream, role = Stream(self._data, development=True), self._folder.role("detector")
        _, files, entry = export_encoder("screen", self.network, self._tokens, stream)
        detector = detecting(load_graph(self._folder.path / role["graph"]["cpu"]), self._tokens)
        with open_graph(files, entry["graph"]["cpu"]) as run:
            thresholds = _thresholds(detecting(run, self._tokens), detector, role, stream)
        # With the detector's weights among its files, it leaves the folder when they change.
        needed = {*files, LEXICON, *role["weights"]}
        described = {"shape": self.network.encoder.shape.described(), "thresholds": thresholds, "files": needed}
        return files, {"screen": entry | described}
