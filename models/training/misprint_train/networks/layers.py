"""Layers over flat [positions, width] states, in a form that exports to few ONNX operators."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional

from .attention import attend

# Added to the scores of what must get no weight; small enough for any float type.
NEVER = -1e4


class Dense(nn.Module):
    """A linear layer whose weight is [inputs, outputs], as ONNX's integer products want it."""

    def __init__(self, inputs: int, outputs: int, gain: float = 1) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(inputs, outputs) * gain / (2 * inputs) ** 0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, states: Tensor) -> Tensor:
        return torch.addmm(self.bias, states, self.weight)


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(Dense(inputs, hidden), nn.GELU(), Dense(hidden, outputs, gain=0.2))


Attend = Callable[[Tensor, Tensor | None, int, int], Tensor]


class Block(nn.Module):
    """A Transformer layer that normalises after each residual sum, as RoBERTa does."""

    def __init__(self, width: int, heads: int, head_width: int, hidden: int, attend: Attend = attend) -> None:
        super().__init__()
        self.heads, self.head_width, self._attend = heads, head_width, attend
        self.attention = Dense(width, 3 * heads * head_width)
        self.mix, self.mix_norm = Dense(heads * head_width, width), nn.LayerNorm(width)
        self.widen, self.narrow, self.norm = Dense(width, hidden), Dense(hidden, width), nn.LayerNorm(width)

    def attended(self, states: Tensor, length: int, bias: Tensor | None) -> Tensor:
        inner = self.heads * self.head_width
        parts = self.attention(states).reshape(-1, length, 3 * inner)
        return self._attend(parts, bias, self.heads, self.head_width).reshape(-1, inner)

    def widened(self, states: Tensor) -> Tensor:
        return functional.gelu(self.widen(states))

    def forward(self, states: Tensor, length: int, bias: Tensor | None) -> Tensor:
        """`states` is [rows × length, width]; `bias` is added to the [rows, heads, length, length] attention scores."""
        states = self.mix_norm(states + self.mix(self.attended(states, length, bias)))
        result: Tensor = self.norm(states + self.narrow(self.widened(states)))
        return result
