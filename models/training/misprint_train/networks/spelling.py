"""The thesis's Transformer+ and Transformer word, on one encoder, with a head for grammar."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ..data.candidates import DESCRIPTION
from ..data.features import WORD_FEATURES
from ..data.small_words import SMALL_WORDS
from .decoder import Decoder
from .encoder import Encoder
from .layers import perceptron
from .lexical import Lexical
from .ranker import Ranker, pool

# For each word: it is wrong; it holds several words; a space before it is missing or needless.
VERDICTS = 3
# The `grammar` output starts with two logits: the word is wrongly inflected; it is needless.
GRAMMAR_FLAGS = 2
# The margin between a word and its rivals is bounded by this, in nats.
_WIDEST = 15


class WordLogits(NamedTuple):
    # [words, VERDICTS]
    verdicts: Tensor
    # [words, candidates]: the word as typed, then its rivals.
    scores: Tensor
    # [words, GRAMMAR_FLAGS + small words]: after the flags, the log odds against none of each missing before the word.
    grammar: Tensor


class SpellingNetwork(nn.Module):
    def __init__(self, encoder: Encoder, corrects: bool) -> None:
        super().__init__()
        width = encoder.shape.width
        self.encoder, self.ranker = encoder, Ranker(width)
        # How much the verdict on the word alone counts. It starts at nothing, as that network may be untrained.
        self.lexical, self.lexical_weight = Lexical(width), nn.Parameter(torch.zeros(1))
        self.head = perceptron(width + WORD_FEATURES + DESCRIPTION + 3, 256, VERDICTS)
        self.grammar = perceptron(width, 384, GRAMMAR_FLAGS + len(SMALL_WORDS))
        self.decoder = Decoder(width) if corrects else None

    def forward(self, given: Mapping[str, Tensor]) -> dict[str, Tensor]:
        """The exported graph. docs/model-folders.md describes its inputs."""
        features, positions, bounds = given["features"], given["positions"], given["bounds"]
        starts = torch.arange(positions.shape[1]).float() - positions.float()
        together = (starts[:, :, None] == starts[:, None]).float()
        overall = together @ features / together.sum(-1, keepdim=True)
        setting = torch.cat([features, overall], -1).reshape(-1, 2 * WORD_FEATURES)[bounds[:, 0]]
        spans = pool(self.encoder(given["tokens"], features, positions, together)[-1], bounds)
        described = torch.cat([given["candidate_features"], given["candidate_slips"]], -1)
        return self.detect(spans, setting, given["candidate_tokens"], described)._asdict() | {"states": spans}

    def detect(self, spans: Tensor, setting: Tensor, tokens: Tensor, described: Tensor) -> WordLogits:
        """Its arguments are the ranker's. Spans that come after the last list of candidates have no rival.

        The constant scales and offsets make an untrained head start near the rates at which its errors occur.
        """
        ranked = tokens.shape[0]
        scores = self.ranker(self.encoder, spans[:ranked], setting[:ranked], tokens, described)
        margin = (scores[:, 1:].logsumexp(1, keepdim=True) - scores[:, :1]).clamp(-_WIDEST, _WIDEST)
        favourite = (scores[:, 1:, None].softmax(1) * described[:, 1:]).sum(1)
        alone = self.lexical(self.encoder, setting[:ranked], tokens, described).detach()
        has_rival = (tokens[:, 1:2, 0] != 0).float()
        rival = torch.cat([alone * has_rival, (margin + _WIDEST) * has_rival, favourite], -1)
        rival = torch.cat([rival, torch.zeros_like(setting[ranked:, : 2 + DESCRIPTION])])
        alone, margin = rival[:, :1], rival[:, 1:2] - _WIDEST
        evidence = [margin / 5, margin.sigmoid(), (margin / 2).tanh(), rival[:, 2:]]
        verdicts = self.head(torch.cat([spans, setting[:, :WORD_FEATURES], *evidence], -1)) * 3
        grammar = self.grammar(spans) * 3
        return WordLogits(
            torch.cat([verdicts[:, :1] + 0.5 * margin + 5 * self.lexical_weight * alone, verdicts[:, 1:] - 5], -1),
            scores,
            torch.cat([grammar[:, :GRAMMAR_FLAGS] - 5, grammar[:, GRAMMAR_FLAGS:] - 9], -1),
        )
