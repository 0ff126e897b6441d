"""The thesis's Transformer+ and Transformer word, on one encoder."""

import torch
from torch import Tensor, nn

from ..data.candidates import DESCRIPTION
from ..data.features import WORD_FEATURES
from .decoder import Decoder
from .encoder import Encoder
from .layers import perceptron
from .lexical import Lexical
from .ranker import Ranker, pool

# For each word: it is wrong; it holds several words; a space before it is missing or needless.
VERDICTS = 3


class Speller(nn.Module):
    def __init__(self, encoder: Encoder, corrects: bool) -> None:
        super().__init__()
        width = encoder.shape.width
        self.encoder, self.ranker, self.lexical = encoder, Ranker(width), Lexical(width)
        self.head = perceptron(width + WORD_FEATURES + DESCRIPTION + 3, 256, VERDICTS)
        self.decoder = Decoder(width) if corrects else None

    def rank(
        self, states: Tensor, features: Tensor, bounds: Tensor, tokens: Tensor, described: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """For each span: its candidates' scores, its state, and its first word's features."""
        overall = features.mean(1, keepdim=True) + torch.zeros_like(features)
        setting = torch.cat([features, overall], -1).reshape(-1, 2 * WORD_FEATURES)[bounds[:, 0]]
        spans = pool(states, bounds)
        return self.ranker(self.encoder, spans, setting, tokens, described), spans, setting[:, :WORD_FEATURES]

    def detect(
        self, states: Tensor, features: Tensor, bounds: Tensor, tokens: Tensor, described: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """[words, VERDICTS] logits, the scores of each word as typed (first) and of its rivals, and its state."""
        scores, spans, own = self.rank(states, features, bounds, tokens, described)
        margin = (scores[:, 1:].logsumexp(1, keepdim=True) - scores[:, :1]).clamp(-15, 15)
        margin = margin * (tokens[:, 1:2, 0] != 0).float() - 15 * (tokens[:, 1:2, 0] == 0).float()
        favourite = (scores[:, 1:, None].softmax(1) * described[:, 1:]).sum(1)
        evidence = [margin / 5, margin.sigmoid(), (margin / 2).tanh(), favourite]
        logits = self.head(torch.cat([spans.float(), own, *evidence], -1)).float()
        # The head learns what the sentence adds to the verdict on the word alone, which has a loss of its own.
        alone = self.lexical(self.encoder, own, tokens, described).detach()
        return torch.cat([logits[:, :1] * 2 + 0.5 * margin + 0.7 * alone, logits[:, 1:] * 2 - 5], -1), scores, spans
