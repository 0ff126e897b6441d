"""Traces a network into ONNX graphs that read its int8 weights as external data."""

import io
import warnings
from collections.abc import Callable, Mapping

import numpy as np
import onnx
import torch
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor, nn

from .weights import TABLE_ZERO, Weights

# By name: an example, and the names of its axes whose length varies.
Inputs = Mapping[str, tuple[Tensor, dict[int, str]]]
Forward = Callable[..., dict[str, Tensor]]

_PREFIX = "network."
_TYPES = {torch.float32: TensorProto.FLOAT, torch.int8: TensorProto.INT8, torch.uint8: TensorProto.UINT8}


class _Traced(nn.Module):
    def __init__(self, network: nn.Module, forward: Forward) -> None:
        super().__init__()
        self.network, self._forward = network, forward

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return tuple(self._forward(*inputs).values())


def _trace(network: nn.Module, forward: Forward, inputs: Inputs) -> onnx.ModelProto:
    examples, file = tuple(example for example, _ in inputs.values()), io.BytesIO()
    with torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        outputs = forward(*examples)
        axes = {name: {axis: f"{name}_{axis}" for axis in range(value.dim())} for name, value in outputs.items()}
        torch.onnx.export(
            _Traced(network, forward),
            examples,
            file,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=list(outputs),
            dynamic_axes=axes | {name: varying for name, (_, varying) in inputs.items()},
            export_params=False,
            do_constant_folding=False,
            opset_version=20,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())


def _product(node: NodeProto, device: str) -> list[NodeProto]:
    (states, weight, bias), [result] = node.input, node.output
    smoothed, scale = f"{result}.smoothed", f"{weight}.scale"
    nodes = [helper.make_node("Mul", [states, f"{weight}.smoothing"], [smoothed])]
    if device == "cpu":
        operands = [smoothed, weight, scale, "", bias]
        return [*nodes, helper.make_node("DynamicQuantizeMatMul", operands, [result], domain="com.microsoft")]
    return [
        *nodes,
        helper.make_node("DequantizeLinear", [weight, scale], [f"{result}.weight"], axis=1),
        helper.make_node("MatMul", [smoothed, f"{result}.weight"], [f"{result}.product"]),
        helper.make_node("Add", [f"{result}.product", bias], [result]),
    ]


def _lookup(node: NodeProto) -> list[NodeProto]:
    (table, rows), [result] = node.input, node.output
    zero = numpy_helper.from_array(np.array(TABLE_ZERO, np.float32))
    return [
        helper.make_node("Gather", [table, rows], [f"{result}.bytes"]),
        helper.make_node("Gather", [f"{table}.scale", rows], [f"{result}.scale"]),
        helper.make_node("Cast", [f"{result}.bytes"], [f"{result}.floats"], to=TensorProto.FLOAT),
        helper.make_node("Constant", [], [f"{result}.zero"], value=zero),
        helper.make_node("Sub", [f"{result}.floats", f"{result}.zero"], [f"{result}.centred"]),
        helper.make_node("Mul", [f"{result}.centred", f"{result}.scale"], [result]),
    ]


def _external(name: str, weights: Weights) -> TensorProto:
    value = weights.tensors[name.removeprefix(_PREFIX)]
    tensor = TensorProto(name=name, dims=value.shape, data_type=_TYPES[value.dtype], data_location=TensorProto.EXTERNAL)
    for key, place in zip(("location", "offset", "length"), weights.places[name.removeprefix(_PREFIX)], strict=True):
        tensor.external_data.add(key=key, value=str(place))
    return tensor


def _quantised(traced: onnx.ModelProto, inputs: Inputs, weights: Weights, device: str) -> bytes:
    def is_quantised(name: str) -> bool:
        return f"{name.removeprefix(_PREFIX)}.scale" in weights.tensors

    nodes: list[NodeProto] = []
    for node in traced.graph.node:
        if node.op_type == "Gemm" and is_quantised(node.input[1]):
            nodes += _product(node, device)
        elif node.op_type == "Gather" and is_quantised(node.input[0]):
            nodes += _lookup(node)
        # The tracer makes a weight that equals another a copy of it. Each has its own place in our files.
        elif not node.output[0].startswith(_PREFIX):
            nodes.append(node)
    used = sorted({name for node in nodes for name in node.input if name.startswith(_PREFIX)})
    given = [value for value in traced.graph.input if value.name in inputs]
    graph = helper.make_graph(nodes, "misprint", given, traced.graph.output, [_external(n, weights) for n in used])
    opsets = [*traced.opset_import, helper.make_opsetid("com.microsoft", 1)]
    content: bytes = helper.make_model(graph, opset_imports=opsets, ir_version=traced.ir_version).SerializeToString()
    return content


def export_graph(
    network: nn.Module, forward: Forward, inputs: Inputs, weights: Weights, names: Mapping[str, str]
) -> dict[str, bytes]:
    """A graph file for each device in `names`: integer products for "cpu", float ones for "gpu"."""
    traced = _trace(network, forward, inputs)
    return {name: _quantised(traced, inputs, weights, device) for device, name in names.items()}
