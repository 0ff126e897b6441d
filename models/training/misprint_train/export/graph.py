"""Traces a network into ONNX graphs that read its int8 weights as external data."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence

import onnx
import torch
from onnx import NodeProto, TensorProto, ValueInfoProto, helper, inliner
from torch import Tensor, nn

from ..networks.attention import DOMAIN
from .operators import operators
from .weights import Weights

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


def _external(name: str, weights: Weights) -> TensorProto:
    value = weights.tensors[name.removeprefix(_PREFIX)]
    tensor = TensorProto(name=name, dims=value.shape, data_type=_TYPES[value.dtype], data_location=TensorProto.EXTERNAL)
    for key, place in zip(("location", "offset", "length"), weights.places[name.removeprefix(_PREFIX)], strict=True):
        tensor.external_data.add(key=key, value=str(place))
    return tensor


def _is_sum(node: NodeProto, name: str) -> bool:
    return bool(node.op_type == "Add" and node.output[0] == name)


def _encoder_shapes(nodes: Sequence[NodeProto], weights: Weights) -> list[ValueInfoProto]:
    """Says that the states of all layers are equally long, which the runtime cannot infer through a reshape.

    As it loads a graph, it compares each tensor with all earlier ones whose memory it has found no new use for. Without
    these names that takes most of a model's loading time.
    """
    shapes: dict[str, list[str | int]] = {}
    for node in nodes:
        if node.op_type == "Attention":
            *_, heads, width = helper.get_node_attr_value(node, "shape")
            shapes |= {name: ["rows", "length", heads * width] for name in node.input[:3]}
    for node in nodes if shapes else ():
        if node.op_type == "Product" and ".blocks." in node.input[1]:
            shapes[node.input[0]] = ["places", len(weights.tensors[node.input[1].removeprefix(_PREFIX)])]
    return [helper.make_tensor_value_info(name, TensorProto.FLOAT, shape) for name, shape in shapes.items()]


def _quantised(traced: onnx.ModelProto, inputs: Inputs, weights: Weights, device: str) -> bytes:
    def is_quantised(name: str) -> bool:
        return f"{name.removeprefix(_PREFIX)}.scale" in weights.tensors

    nodes: list[NodeProto] = []
    for node in traced.graph.node:
        if node.op_type == "Gemm" and is_quantised(node.input[1]):
            states, weight, bias = node.input
            operands = [states, weight, f"{weight}.scale", f"{weight}.smoothing", bias]
            nodes.append(helper.make_node("Product", operands, node.output, domain=DOMAIN))
        elif node.op_type == "Gather" and is_quantised(node.input[0]):
            table, rows = node.input
            nodes.append(helper.make_node("Lookup", [table, f"{table}.scale", rows], node.output, domain=DOMAIN))
        elif node.op_type == "LayerNormalization" and ".blocks." in node.input[1] and _is_sum(nodes[-1], node.input[0]):
            operands = [*nodes.pop().input, *node.input[1:]]
            nodes.append(helper.make_node("ResidualNorm", operands, node.output, domain=DOMAIN))
        # The tracer makes a weight that equals another a copy of it. Each has its own place in our files.
        elif not node.output[0].startswith(_PREFIX):
            nodes.append(node)
    used = sorted({name for node in nodes for name in node.input if name.startswith(_PREFIX)})
    given = [value for value in traced.graph.input if value.name in inputs]
    graph = helper.make_graph(nodes, "misprint", given, traced.graph.output, [_external(n, weights) for n in used])
    graph.value_info.extend(_encoder_shapes(nodes, weights))
    opsets = [helper.make_opsetid(*opset) for opset in (("", 20), ("com.microsoft", 1), (DOMAIN, 1))]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=traced.ir_version, functions=operators(device))
    content: bytes = inliner.inline_local_functions(model).SerializeToString()
    return content


def export_graph(
    network: nn.Module, forward: Forward, inputs: Inputs, weights: Weights, names: Mapping[str, str]
) -> dict[str, bytes]:
    """A graph file for each device in `names`: integer products for "cpu", half-precision ones for "gpu"."""
    traced = _trace(network, forward, inputs)
    return {name: _quantised(traced, inputs, weights, device) for device, name in names.items()}
