"""The `misprint-train` command."""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import safetensors.numpy
import torch

from . import ranks
from .data.corpus import Source, read_corpus
from .data.misspellings import Misspellings, read_misspellings
from .data.stream import TrainingData
from .errors import InputError, run_command
from .export.folder import MANIFEST, ModelFolder, write_folder
from .export.weights import saved_names
from .family import FAMILY
from .family.member import PRESETS
from .lexicon.build import build_lexicon, extend_lexicon, read_word_lists, with_neighbours
from .lexicon.lexicon import Lexicon
from .loop import Budget, train
from .scorer import command as scorer
from .tables.cache import tables_path
from .tasks.family import FamilyTask
from .tasks.screen import ScreenTask
from .tasks.spelling import SpellingTask
from .tasks.task import LEXICON, Progress, Task
from .tasks.whitespace import WhitespaceTask

Factory = Callable[[argparse.Namespace, TrainingData, ModelFolder | None], Task]
# By the thesis's names: the role that `--init` must hold, and how to set the model up.
MODELS: dict[str, tuple[str, Factory]] = {
    "transformer-plus": ("detector", SpellingTask),
    "transformer-word": ("detector", SpellingTask),
    "screen": ("screen", ScreenTask),
    "tr": ("whitespace", WhitespaceTask),
    **{name: (kind.roles[0], FamilyTask) for name, kind in FAMILY.items()},
}


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("misprint-train", description="Trains a model and leaves a model folder.")
    parser.epilog = "The scorer has flags of its own: see `misprint-train scorer --help`."
    add = parser.add_argument
    add("model", choices=MODELS, help="transformer-word, screen and tr are the ones that ship")
    add("--corpus", type=Path, required=True, metavar="DIR", help="clean text, a paragraph a line, in *.txt[.xz]")
    add("--misspellings", type=Path, required=True, metavar="DIR", help="*.tsv[.xz] lists, and folders of pairs")
    add("--out", type=Path, required=True, metavar="DIR", help="the model folder to make, or to add to")
    add("--minutes", type=float, default=30, metavar="N", help="how long to train (default: %(default)s)")
    add("--steps", type=int, metavar="N", help="train for N batches instead")
    add("--init", type=Path, metavar="DIR", help="go on from this model folder; new text joins its lexicon")
    add("--keep", type=float, default=0, metavar="SHARE", help="mix this share of --init's weights into the result")
    add("--freeze", type=int, default=0, metavar="N", help="keep the encoder's first N layers as they are, for speed")
    add("--replay", type=int, default=0, metavar="N", help="after each batch, train the heads on N earlier ones")
    add("--teacher", type=Path, metavar="DIR", help="also learn from the outputs of this model folder's detector")
    add("--rows", type=_positive, metavar="N", help="rows of 128 tokens in a batch (default: 16, or 256 with CUDA)")
    add("--typos", type=_positive, metavar="N", help="how many to prepare (default: by the corpus's size)")
    add("--calibrate-on", nargs="+", metavar="NAME", help="the corpus's files that look like real documents")
    add("--encoder", default="distilbert/distilroberta-base", help="a RoBERTa's name or folder (default: %(default)s)")
    add("--size", choices=PRESETS, default="cpu", help=f"for {', '.join(FAMILY)} (default: %(default)s)")
    add("--backbone", type=Path, default="models", metavar="DIR", help="the tr under tr-plus (default: %(default)s)")
    add("--lexicon", type=Path, metavar="DIR", help="take this model folder's lexicon as it is")
    add("--dictionaries", type=Path, default="/usr/share/dict", metavar="DIR", help="SCOWL (default: %(default)s)")
    add("--checkpoint", type=Path, metavar="FILE", help="where to save and resume (default: OUT/MODEL.checkpoint)")
    add("--device", choices=["cpu", "cuda"], default="cuda" if torch.cuda.is_available() else "cpu")
    add("--seed", type=int, default=0)
    return parser


def _lexicon(
    options: argparse.Namespace, init: ModelFolder | None, sources: Sequence[Source], misspellings: Misspellings
) -> tuple[Lexicon, list[str]]:
    """With the names of the sources that it has counted."""
    folder, role = init, MODELS[options.model][0]
    if options.lexicon:
        folder = ModelFolder(options.lexicon)
        role = next(iter(folder.manifest["roles"]))
    counted: list[str] = folder.role(role)["recipe"]["lexiconSources"] if folder else []
    new = [] if options.lexicon else [source for source in sources if source.name not in counted]
    uses: Counter[str] = Counter()
    for source in new:
        uses.update(source.uses)
    if folder:
        lexicon = Lexicon(extend_lexicon(folder.lexicon(role), uses)) if new else folder.lexicon(role)
    else:
        lexicon = Lexicon(build_lexicon(uses, read_word_lists(options.dictionaries), misspellings))
    return lexicon, [*counted, *(source.name for source in new)]


def _read_data(options: argparse.Namespace, init: ModelFolder | None) -> TrainingData:
    misspellings, sources = read_misspellings(options.misspellings), read_corpus(options.corpus)
    names = [source.name for source in sources]
    if unknown := [name for name in options.calibrate_on or () if name not in names]:
        raise InputError(f"{options.corpus} holds no {unknown[0]}.txt to calibrate on")
    return TrainingData(
        sources, misspellings, *_lexicon(options, init, sources, misspellings), options.calibrate_on or names
    )


def _describe_run(options: argparse.Namespace, progress: Progress) -> dict[str, Any]:
    run = {"seed": options.seed, "steps": progress.steps, "tokens": progress.tokens, "frozen": options.freeze}
    optional = {"replays": options.replay, "kept": options.keep, "taught": bool(options.teacher)}
    return (
        run | {name: value for name, value in optional.items() if value} | {"minutes": round(progress.seconds / 60, 1)}
    )


def _write(options: argparse.Namespace, task: Task, data: TrainingData, recipe: dict[str, Any]) -> None:
    files, roles = task.export()
    files[LEXICON] = safetensors.numpy.save(with_neighbours(data.lexicon))
    if "tokenizer" in roles[MODELS[options.model][0]]:
        recipe = {"encoder": options.encoder} | recipe
    entries = {name: entry | {"lexicon": LEXICON, "recipe": recipe} for name, entry in roles.items()}
    for dropped in write_folder(options.out, files, entries):
        print(f"The earlier {dropped} model needed files that changed, and is no longer listed", file=sys.stderr)
    print(f"Wrote the {' and the '.join(roles)} model to {options.out}", file=sys.stderr)


def _run(options: argparse.Namespace) -> None:
    role, make = MODELS[options.model]
    init = ModelFolder(options.init) if options.init else None
    if options.keep and not (init and 0 < options.keep < 1):
        raise InputError("--keep takes a share between 0 and 1, and needs --init")
    if options.teacher and make is not SpellingTask:
        raise InputError("--teacher is for transformer-plus and transformer-word")
    if make not in (SpellingTask, ScreenTask) and (options.rows or options.typos):
        raise InputError("--rows and --typos are for transformer-plus, transformer-word and screen")
    if make is ScreenTask:
        # A screen reads the words as its detector does.
        options.encoder = ModelFolder(options.out).role("detector")["recipe"].get("encoder")
        options.lexicon = options.out
    earlier = init.role(role)["recipe"] if init else {"runs": []}
    checkpoint = options.checkpoint = options.checkpoint or options.out / f"{options.model}.checkpoint"
    for folder in (options.out, checkpoint.parent):
        folder.mkdir(parents=True, exist_ok=True)
    if (options.out / MANIFEST).exists():
        # A folder that cannot be added to is refused now, and not after hours of training.
        ModelFolder(options.out)
    device, data = ranks.join(options.device), _read_data(options, init)
    torch.manual_seed(options.seed)
    # Otherwise threads add up the gradients of a look-up in any order.
    torch.use_deterministic_algorithms(device.type == "cpu")
    task = make(options, data, init)
    # A part that is new in this run has no weights worth keeping.
    kept = saved_names(init.weights(role)) if init and options.keep else set()
    starts = [(weight, weight.detach().clone()) for name, weight in task.network.named_parameters() if name in kept]
    progress = train(task, Budget(options.minutes, options.steps), options.seed, device, checkpoint, options.replay)
    if ranks.rank() == 0:
        for weight, start in starts:
            weight.detach().lerp_(start, options.keep)
        runs = [*earlier["runs"], _describe_run(options, progress)]
        _write(options, task, data, earlier | {"lexiconSources": data.counted, "runs": runs})
        for path in (checkpoint, tables_path(checkpoint)):
            path.unlink(missing_ok=True)
    ranks.leave()


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and arguments[0] == "scorer":
        return scorer.main(arguments[1:])
    return run_command(_parser(), _run, arguments)
