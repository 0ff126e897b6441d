"""Layers over [rows, length, width] states, which know positions only by the distances between them."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..networks.layers import NEVER, Dense
from .member import Size

# By head: the distance that it favours, and how fast its interest falls off from there.
_FOCUS = ((0, 0.5), (-1, 1), (1, 1), (0, 0.04))
_SLOWEST_TURN = 200


class Linear(Dense):
    def forward(self, states: Tensor) -> Tensor:
        return super().forward(states.flatten(0, -2)).reshape(*states.shape[:-1], -1)


def two_layers(inputs: int, hidden: int, outputs: int, gain: float = 1) -> nn.Module:
    return nn.Sequential(Linear(inputs, hidden), nn.GELU(), Linear(hidden, outputs, gain))


def places(sequence: Tensor) -> Tensor:
    """The positions from zero on, as one row of [1, length]."""
    return torch.arange(sequence.shape[1], device=sequence.device)[None]


def holds(bounds: Tensor, sequence: Tensor) -> Tensor:
    """[rows, words, length]: whether a position lies between a word's first and last. Padding's bounds are -1."""
    return (places(sequence)[:, None] >= bounds[:, :, :1]) & (places(sequence)[:, None] <= bounds[:, :, 1:])


def by_word(states: Tensor, inside: Tensor) -> Tensor:
    return inside.float() / inside.float().sum(2, keepdim=True).clamp(min=1) @ states


def by_letter(words: Tensor, inside: Tensor) -> Tensor:
    return inside.float().transpose(1, 2) @ words


class AttentionPattern(NamedTuple):
    """What each query may see. Near keys are favoured from the start, which a short run has no time to learn."""

    bias: Tensor
    # Cosines and sines that turn queries and keys by their positions (Su et al., 2021).
    query_turn: tuple[Tensor, Tensor]
    key_turn: tuple[Tensor, Tensor]

    @staticmethod
    def of(size: Size, queries: Tensor, keys: Tensor, allowed: Tensor) -> "AttentionPattern":
        """It is made from the [rows, length] positions of queries and keys, and a [rows, queries, keys] mask.

        Any of those sizes may be 1.
        """
        focus = [(_FOCUS[head % 4][0], _FOCUS[head % 4][1] / (1 + head // 4)) for head in range(size.heads)]
        centre, slope = (torch.tensor(values, device=keys.device)[:, None, None] for values in zip(*focus, strict=True))
        distance = (keys[:, None] - queries[:, :, None]).float()[:, None]
        bias = (~allowed).float()[:, None] * NEVER - (distance - centre).abs() * slope
        pairs = size.width // size.heads // 2
        speeds = [_SLOWEST_TURN ** (-pair / pairs) for pair in range(pairs)]
        signed = torch.tensor([*(-speed for speed in speeds), *speeds], device=keys.device)
        query, key = (positions.float()[:, None, :, None] * signed for positions in (queries, keys))
        return AttentionPattern(bias, (query.cos(), query.sin()), (key.cos(), key.sin()))

    def attend(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """Queries, keys and values are [rows, heads, length, head width]."""
        query, key = (
            (part * cos + torch.cat(part.chunk(2, -1)[::-1], -1) * sin).to(value.dtype)
            for part, (cos, sin) in ((query, self.query_turn), (key, self.key_turn))
        )
        return functional.scaled_dot_product_attention(query, key, value, self.bias.to(value.dtype))


def in_heads(states: Tensor, size: Size) -> Sequence[Tensor]:
    """Cuts the states into parts of `size.width`, each shaped as [rows, heads, length, head width]."""
    heads = states.reshape(states.shape[0], states.shape[1], -1, size.width // size.heads).transpose(1, 2)
    parts: Sequence[Tensor] = heads.split(size.heads, 1)
    return parts


def joined(heads: Tensor) -> Tensor:
    return heads.transpose(1, 2).flatten(2)


class Attention(nn.Module):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size, self.norm = size, nn.LayerNorm(size.width)
        self.query, self.key_value = Linear(size.width, size.width), Linear(size.width, 2 * size.width)
        self.mix = Linear(size.width, size.width)

    def forward(self, states: Tensor, pattern: AttentionPattern, context: Tensor | None = None) -> Tensor:
        seen = self.norm(states)
        [query] = in_heads(self.query(seen), self.size)
        key, value = in_heads(self.key_value(seen if context is None else context), self.size)
        result: Tensor = states + self.mix(joined(pattern.attend(query, key, value)))
        return result


class Layer(nn.Module):
    def __init__(self, size: Size, contexts: int) -> None:
        super().__init__()
        self.own, self.across = Attention(size), nn.ModuleList(Attention(size) for _ in range(contexts))
        self.feed = nn.Sequential(nn.LayerNorm(size.width), two_layers(size.width, 2 * size.width, size.width))

    def forward(
        self, states: Tensor, pattern: AttentionPattern, contexts: Sequence[tuple[AttentionPattern, Tensor]]
    ) -> Tensor:
        states = self.own(states, pattern)
        for attention, context in zip(self.across, contexts, strict=True):
            states = attention(states, *context)
        result: Tensor = states + self.feed(states)
        return result


class Stack(nn.Module):
    """Transformer layers, each with one cross-attention for each context."""

    def __init__(self, size: Size, layers: int, contexts: int = 0) -> None:
        super().__init__()
        self.size, self.norm = size, nn.LayerNorm(size.width)
        self.layers = nn.ModuleList(Layer(size, contexts) for _ in range(layers))

    def forward(
        self, states: Tensor, allowed: Tensor, contexts: Sequence[tuple[AttentionPattern, Tensor]] = ()
    ) -> Tensor:
        pattern = AttentionPattern.of(self.size, places(states), places(states), allowed)
        for layer in self.layers:
            states = layer(states, pattern, contexts)
        result: Tensor = self.norm(states)
        return result


class TokenVectors(nn.Module):
    """The pretrained encoder's embeddings, frozen, and brought to the network's width."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.embeddings = nn.Parameter(torch.zeros(size.vocabulary, size.embedding), requires_grad=False)
        self.narrow = nn.Sequential(two_layers(size.embedding, 2 * size.width, size.width), nn.LayerNorm(size.width))

    def forward(self, tokens: Tensor) -> Tensor:
        # The values in the pretrained embeddings are about an eighth, so they are scaled up.
        result: Tensor = self.narrow(functional.embedding(tokens, self.embeddings) * 8)
        return result
