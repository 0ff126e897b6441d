"""Scores candidates by the sentence and by how they were typed."""

import torch
from torch import Tensor, nn

from ..data.candidates import CANDIDATE_FEATURES, DESCRIPTION
from ..data.features import WORD_FEATURES
from .encoder import Encoder
from .layers import NEVER, Dense, perceptron

_SUMMARY = 16


def pool(states: Tensor, bounds: Tensor) -> Tensor:
    """The mean state from each first to each last position of [spans, 2] bounds."""
    positions, limits = torch.arange(states.shape[0], device=states.device).float(), bounds.float()
    inside = ((positions >= limits[:, :1]) & (positions <= limits[:, 1:])).float()
    return (inside / inside.sum(1, keepdim=True)) @ states


class Ranker(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.ending = Dense(width, width, gain=0.05)
        self.summary = Dense(width, _SUMMARY)
        self.judge = perceptron(DESCRIPTION + _SUMMARY + 4 + 2 * WORD_FEATURES, 160, 1)

    def forward(self, encoder: Encoder, spans: Tensor, setting: Tensor, tokens: Tensor, described: Tensor) -> Tensor:
        """[spans, candidates] scores, from each candidate's first and last token. Token 0 marks an empty place.

        `setting` holds each span's word features, and their mean over its window, which tells how it was typed.
        """
        features, typos = described[:, :, :CANDIDATE_FEATURES], described[:, :, CANDIDATE_FEATURES:]
        masked = setting[:, WORD_FEATURES - 1 : WORD_FEATURES]
        first, last = tokens[:, :, 0], tokens[:, :, 1]
        expected, ending = encoder.expectation(spans), self.ending(spans)
        fit = (encoder.embed(first) @ expected[:, :, None])[:, :, 0] + encoder.token_bias[first]
        end_fit = (encoder.embed(last) @ ending[:, :, None])[:, :, 0]
        empty, is_word = (first == 0).float() * NEVER, 1 - features[:, :, -1]
        best = (fit + empty + (1 - is_word) * NEVER).amax(1, keepdim=True).clamp(min=-20)
        lead, zeros = (fit - best).clamp(-30, 0) * is_word, torch.zeros_like(fit)
        evidence = torch.stack([lead / 5, end_fit / 3, best / 10 + zeros, masked + zeros], -1)
        summary = self.summary(spans)[:, None] + zeros[:, :, None]
        seen = torch.cat([features, evidence, summary, typos, setting[:, None] + zeros[:, :, None]], -1)
        learned = self.judge(seen.flatten(0, 1)).reshape(fit.shape)
        # This is a noisy channel model, plus a learned correction. The first feature is the typing cost in ten nats.
        scores: Tensor = 0.7 * lead - 7 * features[:, :, 0] - 14 * (1 - is_word) + end_fit + 4 * learned + empty
        return scores
