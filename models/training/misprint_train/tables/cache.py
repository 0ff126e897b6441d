"""Keeps the tables in a file, for a run that resumes and for the other ranks of a parallel one."""

import hashlib
import sys
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import load_file, save_file
from torch import distributed

from ..data.stream import Stream
from ..data.tokens import Tokens
from ..ranks import rank
from .build import build_tables
from .layout import Descriptions, Pools, Tables


def tables_path(checkpoint: Path) -> Path:
    return checkpoint.with_name(f"{checkpoint.name}.tables")


def _made_from(path: Path) -> str | None:
    try:
        with safe_open(path, "numpy") as file:
            return str(file.metadata()["made_from"])
    except (OSError, SafetensorError):
        return None


def _code() -> list[bytes]:
    """The source of all that makes the tables, so that a file in the layout of other code is never loaded."""
    package = Path(__file__).parents[1]
    return [
        path.read_bytes() for name in ("data", "lexicon", "tables") for path in sorted((package / name).rglob("*.py"))
    ]


def cached_tables(path: Path, stream: Stream, tokens: Tokens, typos: int | None, seed: int) -> Tables:
    sizes = [(source.name, source.uses.total()) for source in stream.sources]
    given = [
        _code(),
        sizes,
        stream.pairs,
        stream.misspellings.weights,
        stream.lexicon.total,
        tokens.definition,
        typos,
        seed,
    ]
    made_from = hashlib.sha256(repr(given).encode()).hexdigest()
    if rank() == 0 and _made_from(path) != made_from:
        print("Describing the corpus's words and their typos", file=sys.stderr, flush=True)
        named = {
            name: array for part in build_tables(stream, tokens, typos, seed) for name, array in part._asdict().items()
        }
        partial = path.with_suffix(".partial")
        save_file(
            {name: np.ascontiguousarray(array) for name, array in named.items()}, partial, {"made_from": made_from}
        )
        partial.replace(path)
        del named
    if distributed.is_initialized():
        distributed.barrier()
    arrays = load_file(path)
    return Tables(Pools(*map(arrays.pop, Pools._fields)), Descriptions(**arrays))
