"""The `misprint-train` command."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import safetensors.numpy
import torch
from torch import distributed

from .data.corpus import read_corpus
from .data.misspellings import read_misspellings
from .data.stream import Material
from .errors import InputError, run_command
from .export.folder import MANIFEST, ModelFolder, write_folder
from .family import FAMILY
from .family.member import PRESETS
from .lexicon.build import build_lexicon, extend_lexicon, read_word_lists, with_neighbours
from .lexicon.lexicon import Lexicon
from .loop import Budget, rank, train
from .tasks.family import FamilyTask
from .tasks.spelling import SpellingTask
from .tasks.task import LEXICON, Task
from .tasks.whitespace import WhitespaceTask

Factory = Callable[[argparse.Namespace, Material, ModelFolder | None], Task]
# By the thesis's names: the role that `--init` must hold, and how to set the model up.
MODELS: dict[str, tuple[str, Factory]] = {
    "transformer-plus": ("detector", lambda o, data, init: SpellingTask(o, data, init, corrects=False)),
    "transformer-word": ("detector", lambda o, data, init: SpellingTask(o, data, init, corrects=True)),
    "tr": ("whitespace", lambda o, data, init: WhitespaceTask(o.model, data, init)),
    **{name: (kind.roles[0], FamilyTask) for name, kind in FAMILY.items()},
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("misprint-train", description="Trains a model and leaves a model folder.")
    add = parser.add_argument
    add("model", choices=MODELS, help="transformer-word and tr are the ones that ship")
    add("--corpus", type=Path, required=True, metavar="DIR", help="clean text, a paragraph a line, in *.txt[.xz]")
    add("--misspellings", type=Path, required=True, metavar="DIR", help="*.tsv[.xz] lists, and folders of pairs")
    add("--out", type=Path, required=True, metavar="DIR", help="the model folder to make, or to add to")
    add("--minutes", type=float, default=30, metavar="N", help="how long to train (default: %(default)s)")
    add("--steps", type=int, metavar="N", help="train for N batches instead")
    add("--init", type=Path, metavar="DIR", help="go on from this model folder; new text joins its lexicon")
    add("--keep", type=float, default=0, metavar="SHARE", help="mix this share of --init's weights into the result")
    add("--freeze", type=int, default=0, metavar="N", help="keep the encoder's first N layers as they are, for speed")
    add("--replay", type=int, default=0, metavar="N", help="after each batch, train the heads on N earlier ones")
    add("--encoder", default="distilbert/distilroberta-base", help="a RoBERTa's name or folder (default: %(default)s)")
    add("--size", choices=PRESETS, default="cpu", help=f"for {', '.join(FAMILY)} (default: %(default)s)")
    add("--backbone", type=Path, default="models", metavar="DIR", help="the tr under tr-plus (default: %(default)s)")
    add("--lexicon", type=Path, metavar="DIR", help="take this model folder's lexicon, and build none")
    add("--dictionaries", type=Path, default="/usr/share/dict", metavar="DIR", help="SCOWL (default: %(default)s)")
    add("--checkpoint", type=Path, metavar="FILE", help="where to save and resume (default: OUT/MODEL.checkpoint)")
    add("--device", choices=["cpu", "cuda"], default="cuda" if torch.cuda.is_available() else "cpu")
    add("--seed", type=int, default=0)
    return parser


def _material(options: argparse.Namespace, init: ModelFolder | None, role: str) -> Material:
    if options.lexicon:
        init = ModelFolder(options.lexicon)
        role = next(iter(init.manifest["roles"]))
    lists = {} if init else read_word_lists(options.dictionaries)
    misspellings, sources = read_misspellings(options.misspellings), read_corpus(options.corpus)
    counted: list[str] = init.role(role)["recipe"]["lexiconSources"] if init else []
    new = [source for source in sources if source.name not in counted]
    uses: Counter[str] = Counter()
    for source in new:
        uses.update(source.uses)
    if init:
        lexicon = Lexicon(extend_lexicon(init.lexicon(role), uses)) if new else init.lexicon(role)
    else:
        lexicon = Lexicon(build_lexicon(uses, lists, misspellings))
    return Material(sources, misspellings, lexicon, [*counted, *(source.name for source in new)])


def _device(kind: str) -> torch.device:
    if kind == "cuda" and not torch.cuda.is_available():
        raise InputError("--device cuda was given, but PyTorch finds no CUDA device")
    if "WORLD_SIZE" in os.environ:
        distributed.init_process_group("nccl" if kind == "cuda" else "gloo")
    return torch.device(kind, int(os.environ.get("LOCAL_RANK", 0))) if kind == "cuda" else torch.device(kind)


def _run(options: argparse.Namespace) -> None:
    role, make = MODELS[options.model]
    init = ModelFolder(options.init) if options.init else None
    if options.keep and not (init and 0 < options.keep < 1):
        raise InputError("--keep takes a share between 0 and 1, and needs --init")
    earlier = init.role(role)["recipe"] if init else {"runs": []}
    checkpoint = options.checkpoint or options.out / f"{options.model}.checkpoint"
    for folder in (options.out, checkpoint.parent):
        folder.mkdir(parents=True, exist_ok=True)
    if (options.out / MANIFEST).exists():
        # A folder that cannot be added to is refused now, and not after hours of training.
        ModelFolder(options.out)
    device, material = _device(options.device), _material(options, init, role)
    torch.manual_seed(options.seed)
    # Otherwise threads add up the gradients of a look-up in any order.
    torch.use_deterministic_algorithms(device.type == "cpu")
    task = make(options, material, init)
    starts = [(weight, weight.detach().clone()) for weight in task.network.parameters() if options.keep]
    progress = train(task, Budget(options.minutes, options.steps), options.seed, device, checkpoint, options.replay)
    if rank() == 0:
        for weight, start in starts:
            weight.detach().lerp_(start, options.keep)
        files, roles = task.export()
        files[LEXICON] = safetensors.numpy.save(with_neighbours(material.lexicon))
        run = {"seed": options.seed, "steps": progress.steps, "tokens": progress.tokens, "frozen": options.freeze}
        run |= {"replays": options.replay} if options.replay else {}
        run |= {"kept": options.keep} if options.keep else {}
        recipe = {
            **({"encoder": options.encoder} if "tokenizer" in roles[role] else {}),
            **earlier,
            "lexiconSources": material.counted,
            "runs": [*earlier["runs"], run | {"minutes": round(progress.seconds / 60, 1)}],
        }
        entries = {name: entry | {"lexicon": LEXICON, "recipe": recipe} for name, entry in roles.items()}
        for dropped in write_folder(options.out, files, entries):
            print(f"The earlier {dropped} model needed files that changed, and is no longer listed", file=sys.stderr)
        checkpoint.unlink(missing_ok=True)
        print(f"Wrote the {' and the '.join(roles)} model to {options.out}", file=sys.stderr)
    if distributed.is_initialized():
        distributed.destroy_process_group()


def main(arguments: Sequence[str] | None = None) -> int:
    return run_command(_parser(), _run, arguments)
