"""The `misprint-benchmark` command: a benchmark set from clean text, as in the thesis's section 5.1."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from random import Random

from .data.files import read_lines
from .data.misspellings import read_misspellings
from .data.noise.corrupted import as_intended, as_typed
from .data.noise.misspell import Misspeller
from .data.noise.paragraph import Corrupter
from .data.noise.styles import REALISTIC, WAYS, Style
from .errors import run_command
from .export.folder import ModelFolder

# The thesis's realistic noise takes listed misspellings alone. Training mixes other typos in, to have enough.
_WAYS = {**WAYS, REALISTIC: {"listed": 1}}
# The chance of a space before a character, and of losing a space.
_SPACING = {"none": (0, 0), "low": (0.025, 0.1), "high": (0.1, 0.4)}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("misprint-benchmark", description="Writes corrupt.txt and correct.txt.")
    add = parser.add_argument
    add("text", type=Path, help="clean text, a paragraph a line")
    add("--models", type=Path, required=True, metavar="DIR", help="a model folder, for its lexicon")
    add("--misspellings", type=Path, required=True, metavar="DIR", help="only those held out of training are used")
    add("--out", type=Path, required=True, metavar="DIR")
    add("--noise", choices=["artificial", "realistic"], default="realistic")
    add("--rate", type=float, default=0.2, help="the share of words to misspell (default: %(default)s)")
    add("--spacing", choices=_SPACING, default="none")
    add("--half-clean", action="store_true", help="leave half of the lines as they are, for line-level detection")
    add("--seed", type=int, default=0)
    return parser


def _run(options: argparse.Namespace) -> None:
    lines = [line for line in read_lines(options.text) if line.strip()]
    lexicon, random = ModelFolder(options.models).lexicon("detector"), Random(options.seed)
    misspeller = Misspeller(lexicon, read_misspellings(options.misspellings), development=True, ways=_WAYS)
    corrupter, (inserted, lost) = Corrupter(misspeller, lambda: lines), _SPACING[options.spacing]
    style = Style(**{options.noise: options.rate}, inserted_spaces=inserted, lost_spaces=lost)
    clean = set(random.sample(range(len(lines)), len(lines) // 2 if options.half_clean else 0))
    texts = [corrupter.corrupt(line, Style() if at in clean else style, random) for at, line in enumerate(lines)]
    options.out.mkdir(parents=True, exist_ok=True)
    for name, write in (("corrupt.txt", as_typed), ("correct.txt", as_intended)):
        (options.out / name).write_text("".join(write(text) + "\n" for text in texts), "utf-8")


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _run, arguments)
