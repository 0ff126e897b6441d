"""Fits the weights on the records that evaluation/records.ts writes.

A doubt's record comes from clean text or from a known error. The sample holds far more errors than a document does, and
its clean text still holds some that nobody marked. The fit allows for both, so that a probability holds for a document.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

Record = Mapping[str, Any]
Weights = dict[str, dict[str, float]]

# How many errors of each type there are in 1,000 words: of a draft, for which the probabilities are to hold, and of the
# corpus's clean text. The second numbers are estimated from what the scorer finds there. The first are assumed.
RATES = {
    # A draft has about two. They count threefold, since a project's terms silence most of the jargon that looks like
    # them, and the clean lines have no project.
    "nonword": (6.0, 0.1),
    "context": (0.7, 0.2),
    "whitespace": (0.2, 0.08),
    "form": (0.8, 0.35),
    "article": (0.1, 0.02),
    "plural": (0.05, 0.01),
    "missing": (1.0, 0.45),
    "needless": (0.25, 0.1),
    "repeated": (0.2, 0.04),
    "preposition": (0.5, 0.2),
}
# How strongly a weight is drawn to zero where all types share it, and where it is one type's own.
_SHARED_PENALTY, _OWN_PENALTY = 0.15, 1.0


class Options(NamedTuple):
    """The options of all records in a row, ordered by type."""

    # By type: the names of the features that occur, and their values as [options, features].
    names: dict[str, list[str]]
    features: dict[str, Tensor]
    # An index into the records.
    record: Tensor
    is_right: Tensor
    # In nats: how much likelier than a draft the sample is to hold the error as a known one, and as an unmarked one.
    known: Tensor
    unmarked: Tensor


def _known_shifts(sample: Record) -> dict[str, float]:
    errors: Counter[str] = Counter(sample["errors"])
    return {
        kind: math.log((errors[kind] + 1) / (rate * sample["cleanWords"] / 1000)) for kind, (rate, _) in RATES.items()
    }


def _options(records: Sequence[Record], stage: str, samples: Sequence[Record]) -> Options:
    shifts = {sample["sample"]: _known_shifts(sample) for sample in samples}
    flat = [(number, record, option) for number, record in enumerate(records) for option in record[stage]]
    flat.sort(key=lambda entry: entry[2]["type"])
    names, features = {}, {}
    for kind, entries in groupby(flat, lambda entry: entry[2]["type"]):
        rows = [option["features"] for *_, option in entries]
        names[kind] = sorted({name for row in rows for name, value in row.items() if value})
        features[kind] = torch.from_numpy(np.array([[row.get(name, 0) for name in names[kind]] for row in rows], "f"))
    known = [shifts[record["doubt"]][option["type"]] if "doubt" in record else 0.0 for _, record, option in flat]
    rates = [RATES.get(option["type"], (1, 1)) for *_, option in flat]
    return Options(
        names,
        features,
        torch.tensor([number for number, *_ in flat]),
        torch.tensor([option["right"] for *_, option in flat]),
        torch.tensor(known),
        torch.tensor([math.log(left / rate) for rate, left in rates]),
    )


def _loss(scores: Tensor, options: Options, may_be_right: bool) -> Tensor:
    def summed(odds: Tensor) -> Tensor:
        return odds.new_zeros(int(options.record.max()) + 1).index_add(0, options.record, odds)

    odds = scores.double().clamp(-200, 200).exp()
    known = odds * options.known.exp()
    unmarked = may_be_right * (1 + summed(odds * options.unmarked.exp()))
    is_error = summed(options.is_right.double()) > 0
    observed = torch.where(is_error, summed(known * options.is_right), unmarked)
    return ((summed(known) + unmarked).log() - observed.log()).sum()


def _fit(records: Sequence[Record], stage: str, samples: Sequence[Record]) -> Weights:
    """The records are all doubts or all suggestions. One whose right option the judge never read is left out."""

    def is_error(options: Sequence[Record]) -> bool:
        return any(option["right"] for option in options)

    usable = [
        record for record in records if record.get(stage) and is_error(record[stage]) == is_error(record["alone"])
    ]
    if not usable:
        return {}
    options = _options(usable, stage, samples)
    names = sorted({name for own in options.names.values() for name in own})
    columns = {kind: torch.tensor([names.index(name) for name in own]) for kind, own in options.names.items()}
    # The first row is shared by all types, and each further row is one type's own addition to it.
    table = torch.zeros(1 + len(columns), len(names), requires_grad=True)
    penalties = torch.tensor([[_SHARED_PENALTY], *[[_OWN_PENALTY]] * len(columns)])
    # How rare an error is has nothing to do with how small the weights should be.
    penalties = penalties * torch.tensor([0.01 if name == "bias" else 1.0 for name in names])
    optimiser = torch.optim.LBFGS([table], max_iter=400, history_size=20, line_search_fn="strong_wolfe")

    def weights() -> dict[str, Tensor]:
        return {kind: (table[0] + table[row])[own] for row, (kind, own) in enumerate(columns.items(), 1)}

    def loss() -> Tensor:
        optimiser.zero_grad()
        scores = torch.cat([options.features[kind] @ own for kind, own in weights().items()])
        total = _loss(scores, options, may_be_right="doubt" in usable[0]) + (penalties * table.square()).sum()
        total.backward()
        return total

    optimiser.step(loss)
    return {
        kind: {name: round(weight, 3) for name, weight in zip(options.names[kind], own.tolist(), strict=True)}
        for kind, own in weights().items()
    }


def fit(records: Sequence[Record]) -> dict[str, Weights]:
    """The weights without the judge's features, and with them."""
    samples, doubts, suggestions = ([one for one in records if key in one] for key in ("sample", "doubt", "suggestion"))
    return {stage: _fit(doubts, stage, samples) | _fit(suggestions, stage, samples) for stage in ("alone", "judged")}
