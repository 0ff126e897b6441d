"""Attention over [rows, length, 3 × width] queries, keys and values. `bias` is added to each head's scores."""

from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

# Of the operators that export/operators.py defines for each device.
DOMAIN = "misprint"


def attend(parts: Tensor, bias: Tensor | None, heads: int, head_width: int) -> Tensor:
    by_head = parts.reshape(parts.shape[0], -1, 3 * heads, head_width).transpose(1, 2)
    query, key, value = by_head.split(heads, dim=1)
    bias = None if bias is None else bias.to(query.dtype)
    if parts.is_cuda:
        means = functional.scaled_dot_product_attention(query, key, value, bias)
    else:  # On a CPU the fused kernel is slower.
        scores = query @ key.transpose(2, 3) * head_width**-0.5
        means = (scores if bias is None else scores + bias).softmax(-1) @ value
    return means.transpose(1, 2).flatten(2)


class _OneOperator(torch.autograd.Function):
    @staticmethod
    def forward(_: Any, query: Tensor, key: Tensor, value: Tensor, bias: Tensor, heads: int, width: int) -> Tensor:
        return attend(torch.cat([query, key, value], -1), bias, heads, width)

    @staticmethod
    def symbolic(graph: Any, query: Any, key: Any, value: Any, bias: Any, heads: int, width: int) -> Any:
        attributes = {"num_heads_i": heads, "shape_i": [0, 0, heads, width], "scale_f": width**-0.5}
        return graph.op(f"{DOMAIN}::Attention", query, key, value, bias, **attributes).setType(query.type())


def attend_in_windows(parts: Tensor, bias: Tensor | None, heads: int, head_width: int) -> Tensor:
    """The same for a [rows, 1, length, length] `bias` that only keeps windows apart. It exports as one operator."""
    if not torch.onnx.is_in_onnx_export():
        return attend(parts, bias, heads, head_width)
    split = parts.split([heads * head_width] * 3, -1)
    attended: Tensor = _OneOperator.apply(*split, bias, heads, head_width)  # type: ignore[no-untyped-call]
    return attended
