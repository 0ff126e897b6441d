"""What the detector and the corrector compute on a packed batch, and what they learn from it."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ..data.context import MASKED
from ..data.letters import PAD, START
from ..networks.decoder import Decoder
from ..networks.spelling import GRAMMAR_FLAGS, VERDICTS, SpellingNetwork, WordLogits
from ..tables import layout as at
from ..tables.inputs import Inputs, Lookup

# A teacher's share of each target, and the temperature of its verdicts. Real pairs keep their own labels.
_TAUGHT, _TEMPERATURE = 0.6, 2
# Losses are sums, divided by about the number of mistakes: this share of the words.
_MISTAKES = 0.05


class Outputs(NamedTuple):
    # [place, width]: at a word's first token, the mean state of its tokens.
    spans: Tensor
    words: WordLogits
    # [words with fixes, fixes], and [masked words, vocabulary].
    fixes: Tensor
    guesses: Tensor


def encode(network: SpellingNetwork, inputs: Inputs) -> list[Tensor]:
    """The states after each layer."""
    packed = inputs.packed
    states: list[Tensor] = network.encoder(packed[at.TOKEN], inputs.features, packed[at.POSITION], inputs.together)
    return states


def _pooled(pooling: Tensor, states: Tensor) -> Tensor:
    return (pooling @ states.float().view(-1, at.ROW_LENGTH, states.shape[1])).flatten(0, 1)


def run_detector(network: SpellingNetwork, inputs: Inputs, states: Tensor) -> tuple[Tensor, WordLogits]:
    """The `spans` and the `words` of `Outputs`."""
    # Close rivals differ by less than bf16 can tell.
    with torch.autocast(states.device.type, enabled=False):
        spans = _pooled(inputs.word_pooling, states)
        return spans, network.detect(spans[inputs.words], inputs.setting[inputs.words], *inputs.rivals[:2])


def run_heads(network: SpellingNetwork, inputs: Inputs, states: Tensor) -> Outputs:
    encoder = network.encoder
    with torch.autocast(states.device.type, enabled=False):
        mistakes = _pooled(inputs.mistake_pooling, states)[inputs.fixed]
        fixes = network.ranker(encoder, mistakes, inputs.setting[inputs.fixed], *inputs.fixes[:2])
        expected = encoder.expectation(states[inputs.masked].float())
        guesses = functional.linear(expected, encoder.embeddings, encoder.token_bias)
    return Outputs(*run_detector(network, inputs, states), fixes, guesses)


def _choice_loss(scores: Tensor, answers: Tensor, taught: Tensor | None, share: Tensor | float) -> Tensor:
    """By row: the cross-entropy against the answers, of which `share` gives way to the teacher's choice."""
    targets = answers.float() if taught is None else answers * (1 - share) + taught.softmax(1) * share
    return -(scores.log_softmax(1) * targets).sum(1)


def _flag_logits(words: WordLogits) -> Tensor:
    return torch.cat([words.verdicts, words.grammar[:, :GRAMMAR_FLAGS]], 1)


def _missing_logits(words: WordLogits) -> Tensor:
    """The logits of each small word being missing, after a first column that stands for none."""
    return functional.pad(words.grammar[:, GRAMMAR_FLAGS:], (1, 0))


def detection_losses(inputs: Inputs, words: WordLogits, taught: WordLogits | None) -> dict[str, Tensor]:
    flags = inputs.column(at.FLAGS, inputs.words)
    share = _TAUGHT * (flags & at.REAL == 0)[:, None]
    labels = torch.stack(
        [flags & flag > 0 for flag in (at.WRONG, at.MERGED, at.GAP, at.WRONG_INFLECTION, at.NEEDLESS)], 1
    )
    errors = functional.binary_cross_entropy_with_logits(_flag_logits(words), labels.float(), reduction="none")
    if taught:
        own, target = _flag_logits(words) / _TEMPERATURE, (_flag_logits(taught) / _TEMPERATURE).sigmoid()
        errors = (1 - share) * errors + 3 * share * functional.binary_cross_entropy_with_logits(
            own, target, reduction="none"
        )
    # A space or a small word can also be missing before what is not checked, such as a number.
    counted = flags & (at.UNCLEAR | MASKED) == 0
    checked = counted & (inputs.rivals.tokens[:, 0, 0] != 0)
    errors = (errors * torch.stack([checked, checked, counted, checked, checked], 1)).sum(0)

    gaps = _missing_logits(words)
    absent = functional.one_hot(inputs.column(at.MISSING, inputs.words), gaps.shape[1])
    missing = _choice_loss(gaps, absent, _missing_logits(taught) if taught else None, share)

    # A wrong inflection is spelled rightly, and so is its own answer.
    itself = torch.arange(at.RIVALS, device=flags.device) == 0
    answers = torch.where((flags & at.WRONG_INFLECTION > 0)[:, None], itself, inputs.rivals.is_meant)
    has_answer = checked & answers.any(1) & (inputs.column(at.FURTHER_WORDS, inputs.words) == 0)
    rivals = _choice_loss(words.scores, answers, taught.scores if taught else None, share)
    return {
        "wrong": errors[0],
        "spacing": 0.4 * errors[1:VERDICTS].sum(),
        "grammar": 0.6 * errors[VERDICTS:].sum(),
        "missing": 0.5 * (missing * counted).sum(),
        "rivals": 0.4 * (rivals * has_answer).sum(),
    }


def _decoder_loss(decoder: Decoder, inputs: Inputs, spans: Tensor) -> Tensor:
    typed, meant, context = inputs.typed_letters, inputs.meant_letters, spans[inputs.spelled]
    # The decoder's many letters would otherwise outweigh the detector in shaping the encoder.
    written = decoder(0.1 * context + 0.9 * context.detach(), typed, functional.pad(meant[:, :-1], (1, 0), value=START))
    # A word that is too long has no letters in the tables.
    wanted = torch.where(typed[:, :1] == PAD, PAD, meant)
    return functional.nll_loss(written.flatten(0, 1), wanted.flatten(), ignore_index=PAD, reduction="sum")


def losses(network: SpellingNetwork, inputs: Inputs, outputs: Outputs, taught: Outputs | None) -> dict[str, Tensor]:
    found = detection_losses(inputs, outputs.words, taught.words if taught else None)
    # The first of the fixes is "none of these".
    is_meant = inputs.fixes.is_meant
    answers = torch.cat([~is_meant.any(1, keepdim=True), is_meant[:, 1:]], 1)
    found["fixes"] = 0.8 * _choice_loss(outputs.fixes, answers, taught.fixes if taught else None, 0.7 * _TAUGHT).sum()
    vocabulary = torch.arange(outputs.guesses.shape[1], device=answers.device)
    hidden = inputs.column(at.MEANT_TOKEN, inputs.masked)[:, None] == vocabulary
    found["masked"] = 0.15 * _choice_loss(outputs.guesses, hidden, taught.guesses if taught else None, _TAUGHT).sum()
    if network.decoder and len(inputs.spelled):
        found["decoder"] = 0.3 * _decoder_loss(network.decoder, inputs, outputs.spans)
    return per_mistake(found, inputs)


def lexical_loss(network: SpellingNetwork, lookup: Lookup, terms: Tensor, typos: Tensor) -> Tensor:
    with torch.autocast(terms.device.type, enabled=False):
        logits = network.lexical(network.encoder, *lookup.alone(torch.cat([terms, typos])))[:, 0]
    labels = torch.cat([torch.zeros_like(terms), torch.ones_like(typos)]).float()
    return functional.binary_cross_entropy_with_logits(logits, labels, reduction="sum") / max(len(labels), 1)


def per_mistake(sums: dict[str, Tensor], inputs: Inputs) -> dict[str, Tensor]:
    return {name: loss / (_MISTAKES * len(inputs.words)) for name, loss in sums.items()}
