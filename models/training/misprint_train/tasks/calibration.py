"""Turns the detector's logits into confidences for real documents, and chooses each sensitivity's threshold."""

import math
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from ..data.example import IGNORED, Example
from ..data.noise import DENSE_STYLES, SPARSE_STYLES, label
from ..data.stream import Stream
from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon

# The [words, VERDICTS] logits and labels of as many of an example's words as a detector reads at once.
Judge = Callable[[Example, Lexicon], tuple[Tensor, Tensor]]
KINDS = ("nonword", "context", "whitespace")
# Of the words in a real document, about this share is wrong.
_REAL_RATE = 0.002
# A real fix leaves about this share of its paragraph's errors in place, and they must not flatten the fit.
_UNFIXED = 0.04
# Fixes favour what other checkers find, so real-word errors count for this much more in a document. Set on `commits`.
_OVERLOOKED = 1.5
_EXAMPLES = 600
_LOW = 0.8


def _observe(judge: Judge, examples: Iterable[tuple[Example, Lexicon]]) -> tuple[Tensor, Tensor, Tensor]:
    """For each judged word: its logit, the index of its kind, and whether it is wrong."""
    rows = []
    for example, lexicon in examples:
        with torch.no_grad():
            logits, labels = judge(example, lexicon)
        wrong, merged, gap = logits.sigmoid().t()
        spacing = torch.stack([merged, gap, functional.pad(gap[1:], (0, 1))]).amax(0) > wrong / 2
        known = torch.tensor([lexicon.knows(fold(word.text)) for word in example.words[: len(logits)]])
        kinds = torch.where(spacing, 2, known.long())
        rows.append(torch.stack([logits[:, 0], kinds, labels[:, 0]], 1))
    logit, kind, truth = (observed := torch.cat(rows))[observed[:, 2] != IGNORED].t()
    return logit, kind.long(), truth


def _fit(logit: Tensor, kind: Tensor, truth: Tensor) -> Tensor:
    """[kind, (slope, offset)] by logistic regression, drawn towards no change where the data is thin."""
    unchanged = torch.tensor([1.0, 0.0])
    shared, own = unchanged.clone().requires_grad_(), torch.zeros(len(KINDS), 2, requires_grad=True)
    optimiser = torch.optim.LBFGS([shared, own], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        slope, offset = (shared + own)[kind].t()
        fixed = (slope * logit + offset).sigmoid() * (1 - _UNFIXED)
        total = functional.binary_cross_entropy(fixed, truth, reduction="sum")
        total = total + (shared - unchanged).square().sum() + (own.square() * torch.tensor([200, 5])).sum()
        total.backward()
        return total

    optimiser.step(loss)
    return (shared + own).detach()


def _best_threshold(confidence: Tensor, truth: Tensor, beta: float) -> float:
    """The threshold with the best F-beta; a beta under 1 counts false alarms more than misses."""
    ordered, order = confidence.sort(descending=True)
    scores = truth[order].cumsum(0) / (beta**2 * truth.sum() + torch.arange(1, len(order) + 1))
    # The top of the curve is flat and noisy, so take its middle.
    return float(ordered[scores >= scores.max() * 0.993].log().mean().exp())


def calibrate(judge: Judge, stream: Stream) -> dict[str, Any]:
    random = Random(0)
    count = min(_EXAMPLES, stream.size)
    dense, sparse = ([stream.spoiled(random, mix) for _ in range(count // 2)] for mix in (DENSE_STYLES, SPARSE_STYLES))
    real = [stream.real(pair) for pair in stream.pairs if not pair.is_grammar][:_EXAMPLES]
    made_up = [] if len(real) >= 100 else [(label(text), lexicon) for text, lexicon in sparse]
    logit, kind, truth = _observe(judge, real + made_up)
    lines = _fit(logit, kind, truth)
    lines[:, 1] += math.log(_REAL_RATE * (len(truth) + 1) / (float(truth.sum()) + 1))

    def threshold(logit: Tensor, kind: Tensor, truth: Tensor, beta: float) -> float:
        return _best_threshold((lines[kind, 0] * logit + lines[kind, 1]).sigmoid(), truth, beta)

    normal = min(threshold(logit, kind, truth, beta=0.8), _LOW)
    high = threshold(*_observe(judge, [(label(text), lexicon) for text, lexicon in dense]), beta=1)
    thresholds = {"low": _LOW, "normal": normal, "high": min(high, normal / 2)}
    # After the thresholds, which are chosen on text without such a lean.
    lines[KINDS.index("context"), 1] += math.log(_OVERLOOKED)
    return {
        "calibration": {name: [round(x, 4) for x in line] for name, line in zip(KINDS, lines.tolist(), strict=True)},
        "thresholds": {name: float(f"{value:.3g}") for name, value in thresholds.items()},
    }
