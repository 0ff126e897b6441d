"""The `misprint-train scorer` command."""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ..data.files import read_lines
from ..data.misspellings import read_misspellings
from ..data.noise.misspell import Misspeller
from ..errors import InputError, run_command
from ..export.folder import ModelFolder, write_folder
from .fit import fit
from .rare_cases import rare_cases
from .texts import clean_lines, dense_errors, held_out_lines, write_set

# The features are computed by the product's own code, in the clone that this package lies in.
_CLONE = Path(__file__).parents[4]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("misprint-train scorer", description="Fits the scorer to a folder's models.")
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="the model folder to add the scorer to")
    add("--features", type=Path, required=True, metavar="FILE", help="made from the data below, unless it exists")
    add("--pairs", type=Path, metavar="DIR", help="corrupt.txt and correct.txt, which no network was trained on")
    add("--corpus", type=Path, metavar="DIR", help="clean text, of which only held-out lines are read")
    add("--misspellings", type=Path, metavar="DIR", help="lists and pairs, of which only held-out ones are read")
    add("--calibrate-on", nargs="+", default=[], metavar="NAME", help="the files that look like real documents")
    add("--words", type=int, default=320_000, metavar="N", help="of clean text (default: %(default)s)")
    add("--seed", type=int, default=0)
    return parser


def write_texts(options: argparse.Namespace, folder: Path) -> list[str | Path]:
    """Gives the flags that name them."""
    random, misspellings = Random(options.seed), read_misspellings(options.misspellings)
    held_out, lexicon = held_out_lines(options.corpus), ModelFolder(options.out).lexicon("detector")
    lines = clean_lines(held_out, options.calibrate_on, options.words)
    (folder / "clean.txt").write_text("".join(line + "\n" for line in lines), "utf-8")
    pairs = [(pair.typed, pair.intended) for pair in misspellings.pairs if pair.held_out]
    rare = rare_cases(lines, [line for own in held_out.values() for line in own], lexicon, random)
    more = write_set(folder / "more", [*pairs, *rare])
    misspeller = Misspeller(lexicon, misspellings, development=True)
    dense = write_set(folder / "dense", dense_errors(lines, misspeller, random))
    return ["--clean", folder / "clean.txt", "--pairs", options.pairs.resolve(), "--more", more, "--dense", dense]


def _write_features(options: argparse.Namespace) -> None:
    if not (options.pairs and options.corpus and options.misspellings):
        raise InputError(f"{options.features} does not exist, and making it takes --pairs, --corpus and --misspellings")
    script = _CLONE / "scripts" / "evaluate.mjs"
    if not script.is_file():
        raise InputError("the features are made in a clone of Misprint; install this package from one, with --editable")
    with TemporaryDirectory() as folder:
        flags = [*write_texts(options, Path(folder)), "--models", options.out.resolve()]
        if subprocess.run(["node", script, "features", options.features.resolve(), *flags]).returncode:
            raise InputError("the features could not be made")


def _run(options: argparse.Namespace) -> None:
    folder = ModelFolder(options.out)
    if not (phrases := folder.role("corrector").get("phrases")):
        raise InputError(f"the corrector in {options.out} has no table of n-grams")
    if not options.features.exists():
        _write_features(options)
    try:
        weights = fit([json.loads(line) for line in read_lines(options.features)])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{options.features} is no file of features: {error}") from error
    role = {"name": "scorer", "phrases": phrases, "weights": [], "scores": weights}
    write_folder(options.out, {phrases: folder.read(phrases)}, {"scorer": role})
    print(f"Wrote the scorer to {options.out}", file=sys.stderr)


def main(arguments: Sequence[str]) -> int:
    return run_command(_parser(), _run, arguments)
