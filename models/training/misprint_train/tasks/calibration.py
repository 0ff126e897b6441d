"""Turns the detector's logits into confidences for real documents, and chooses each sensitivity's threshold.

Held-out errors show the logits of wrong words, and held-out clean text those of right ones. A logistic fit tells the
two apart, and is then shifted to the rate at which such errors occur in an edited document.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from random import Random
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ..data.example import GRAMMAR_ERRORS, Example
from ..data.noise.corrupted import label
from ..data.noise.styles import DENSE_STYLES, GRAMMAR_STYLE, SPARSE_STYLES, Mix, Style
from ..data.stream import Stream
from ..lexicon.alphabet import fold
from ..lexicon.lexicon import Lexicon
from ..networks.spelling import GRAMMAR_FLAGS
from ..words import split_words

# A detector's `verdicts`, and its `grammar` if it has any, for every word of an example.
Detect = Callable[[Example, Lexicon], dict[str, Tensor]]
Examples = Iterable[tuple[Example, Lexicon]]

KINDS = ("nonword", "context", "whitespace")
# The share of an edited document's words that are misspelled, and that have each grammar error.
_MISSPELLED = 1 / 1000
_GRAMMAR_RATES = {"form": 1 / 1000, "needless": 1 / 3000, "missing": 1 / 3000}
# Clean text still holds about this share of a document's errors, which must not count as false alarms.
_LEFT_IN = 0.5
_CLEAN_WORDS, _MOST_PAIRS, _MADE_UP = 60_000, 600, 200
# So many paragraphs are tried for each made-up example, since a short one seldom gets a grammar error.
_ATTEMPTS = 20
# With fewer real pairs than this, errors are made up.
_FEWEST_PAIRS = 50
_LOW = 0.8


class Observed(NamedTuple):
    """What the detector said of each checked word, and whether the word is wrong."""

    logit: Tensor
    # An index into KINDS.
    kind: Tensor
    is_wrong: Tensor
    # A column for each of GRAMMAR_ERRORS, or none where the detector has no such output.
    grammar: Tensor

    def where(self, kept: Tensor) -> "Observed":
        return Observed(*(column[kept] for column in self))


def grammar_logits(outputs: dict[str, Tensor]) -> Tensor:
    if (grammar := outputs.get("grammar")) is None:
        return outputs["verdicts"][:, :0]
    return torch.cat([grammar[:, :GRAMMAR_FLAGS], grammar[:, GRAMMAR_FLAGS:].logsumexp(1, keepdim=True)], 1)


@torch.no_grad()
def observe(detect: Detect, examples: Examples) -> Observed:
    parts = []
    for example, lexicon in examples:
        outputs, labels = detect(example, lexicon), torch.tensor(example.labels())[:, 0]
        wrong, merged, gap = outputs["verdicts"].sigmoid().t()
        is_spacing = torch.stack([merged, gap, functional.pad(gap[1:], (0, 1))]).amax(0) > wrong / 2
        is_known = torch.tensor([lexicon.knows(fold(word.text)) for word in example.words])
        kind = torch.where(is_spacing, KINDS.index("whitespace"), is_known.long())
        parts.append(Observed(outputs["verdicts"][:, 0], kind, labels > 0, grammar_logits(outputs)).where(labels >= 0))
    return Observed(*map(torch.cat, zip(*parts, strict=True)))


def fit_lines(errors: Tensor, clean: Tensor, rate: float, kinds: Tensor | None = None) -> Tensor:
    """[kind, (slope, offset)] for the logits of errors and of clean words, whose `kinds` come in that order.

    Where the data is thin, the kinds are drawn towards each other, and all towards the logits as they are.
    """
    logit, truth = torch.cat([errors, clean]), torch.cat([torch.ones_like(errors), torch.zeros_like(clean)])
    kind = torch.zeros_like(logit).long() if kinds is None else kinds
    all_errors = len(errors) + _LEFT_IN * rate * len(clean) + 1e-3
    unchanged = torch.tensor([1.0, 0.0])
    shared, own = unchanged.clone().requires_grad_(), torch.zeros(len(KINDS), 2, requires_grad=True)
    optimiser = torch.optim.LBFGS([shared, own], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        slope, offset = (shared + own)[kind].t()
        among_errors = (slope * logit + offset).sigmoid() * len(errors) / all_errors
        total = functional.binary_cross_entropy(among_errors, truth, reduction="sum")
        total = total + (shared - unchanged).square().sum() + (own.square() * torch.tensor([50, 1])).sum()
        total.backward()
        return total

    optimiser.step(loss)
    return (shared + own).detach() + torch.tensor([0, math.log(rate * (len(clean) + 1) / (all_errors + 1))])


def _best_thresholds(lines: Tensor, words: Observed) -> Tensor:
    """All thresholds whose F1 is close to the best, since the top of the curve is flat."""
    ordered, order = (lines[words.kind, 0] * words.logit + lines[words.kind, 1]).sigmoid().sort(descending=True)
    scores = words.is_wrong[order].cumsum(0) / (words.is_wrong.sum() + torch.arange(1, len(order) + 1))
    return ordered[scores >= scores.max() * 0.997]


def _first_words(paragraphs: Iterable[tuple[str, Lexicon]], count: int) -> Iterator[tuple[Example, Lexicon]]:
    for paragraph, lexicon in paragraphs:
        yield Example(words := split_words(paragraph)), lexicon
        if (count := count - len(words)) <= 0:
            return


def _made_up(stream: Stream, mix: Mix, random: Random) -> Examples:
    return [(label(text), lexicon) for text, lexicon in (stream.corrupted(random, mix) for _ in range(_MADE_UP))]


def _rounded(line: Tensor) -> list[float]:
    return [round(number, 4) for number in line.tolist()]


def misspelled(stream: Stream, random: Random) -> Examples:
    """Held-out examples with spelling errors as writers make them."""
    pairs = [stream.real(pair) for pair in stream.pairs if not pair.is_grammar][:_MOST_PAIRS]
    return pairs if len(pairs) >= _FEWEST_PAIRS else _made_up(stream, SPARSE_STYLES, random)


def with_grammar_errors(stream: Stream, paragraphs: Sequence[tuple[str, Lexicon]], kind: str) -> Examples:
    """Held-out examples with one of GRAMMAR_ERRORS. Only wrong inflections occur among the real pairs."""
    pairs = [stream.real(pair) for pair in stream.pairs if pair.is_grammar and kind == "form"][:_MOST_PAIRS]
    if sum(len(example.grammar_errors) for example, _ in pairs) >= _FEWEST_PAIRS:
        return pairs
    # An edited document seldom has a second kind of error nearby, so training's style is cut down to the one kind.
    rate, random = "inflections" if kind == "form" else kind, Random(0)
    style = Style(**{rate: getattr(GRAMMAR_STYLE, rate)})
    attempts = islice(cycle(paragraphs), _ATTEMPTS * _MADE_UP)
    examples = ((label(stream.corrupter.corrupt(text, style, random)), lexicon) for text, lexicon in attempts)
    return list(islice(((example, lexicon) for example, lexicon in examples if example.grammar_errors), _MADE_UP))


@torch.no_grad()
def grammar_error_logits(detect: Detect, examples: Examples, kind: str) -> Tensor:
    """The logit for this kind of grammar error, at each word that has one."""
    logits = [torch.zeros(0)]
    for example, lexicon in examples:
        places = sorted(index for index, own in example.grammar_errors if own == kind)
        logits.append(grammar_logits(detect(example, lexicon))[places, GRAMMAR_ERRORS.index(kind)])
    return torch.cat(logits)


def calibrate(detect: Detect, stream: Stream) -> dict[str, Any]:
    """The detector's entries for the manifest."""
    random = Random(0)
    paragraphs = stream.documents(random)
    clean = observe(detect, _first_words(paragraphs, _CLEAN_WORDS))
    sparse = observe(detect, misspelled(stream, random))
    errors = sparse.where(sparse.is_wrong)
    lines = fit_lines(errors.logit, clean.logit, _MISSPELLED, torch.cat([errors.kind, clean.kind]))
    # Real documents have far fewer errors than these examples, so the quietest of the best is taken.
    normal = min(float(_best_thresholds(lines, sparse).max()), _LOW)
    dense = observe(detect, _made_up(stream, DENSE_STYLES, random))
    high = min(float(_best_thresholds(lines, dense).log().mean().exp()), normal / 2)
    found: dict[str, Any] = {
        "calibration": {kind: _rounded(line) for kind, line in zip(KINDS, lines, strict=True)},
        "thresholds": {
            name: float(f"{value:.3g}") for name, value in (("low", _LOW), ("normal", normal), ("high", high))
        },
    }
    if clean.grammar.numel():
        fitted = {}
        for kind, right in zip(GRAMMAR_ERRORS, clean.grammar.t(), strict=True):
            wrong = grammar_error_logits(detect, with_grammar_errors(stream, paragraphs, kind), kind)
            fitted[kind] = _rounded(fit_lines(wrong, right, _GRAMMAR_RATES[kind])[0])
        found["grammar"] = {"calibration": fitted}
    return found
