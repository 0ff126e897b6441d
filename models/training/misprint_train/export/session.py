"""Runs an exported graph, as the server does."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import onnxruntime
import torch
from torch import Tensor

Graph = Callable[[Mapping[str, Tensor]], dict[str, Tensor]]


def load_graph(path: Path) -> Graph:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = torch.get_num_threads()
    # Without this, 8-bit products overflow on a processor that lacks VNNI, and the server avoids that too.
    # A GPU's graph has no such products, and the option breaks the way in which format 1 unpacks its weights.
    if not path.name.endswith(".gpu.onnx"):
        options.add_session_config_entry("session.x64quantprecision", "1")
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    taken, names = ([value.name for value in values] for values in (session.get_inputs(), session.get_outputs()))

    def run(inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        outputs = session.run(names, {name: inputs[name].numpy() for name in taken})
        return dict(zip(names, map(torch.from_numpy, outputs), strict=True))

    return run


@contextmanager
def open_graph(files: Mapping[str, bytes], name: str) -> Iterator[Graph]:
    """For files that are not in a model folder yet."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for file, content in files.items():
            Path(folder, file).write_bytes(content)
        yield load_graph(Path(folder, name))
