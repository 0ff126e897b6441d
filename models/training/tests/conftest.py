import json
from itertools import product
from pathlib import Path

import pytest
import torch
from safetensors.torch import save_file
from tokenizers import ByteLevelBPETokenizer

from misprint_train.cli import main
from misprint_train.export.folder import ModelFolder
from misprint_train.lexicon.build import WORD_LISTS

REPOSITORY = Path(__file__).parents[3]
SENTENCES = [
    f"{who} {does} {what} {when}."
    for who, does, what, when in product(
        ["The writers", "Our readers", "These students", "Their friends"],
        ["receive", "separate", "describe", "remember"],
        ["the letters", "more than ten pages", "an experiment", "a form from home"],
        ["today", "every morning", "before dinner", "and then leave"],
    )
]
WIDTH, HIDDEN, VOCABULARY = 128, 128, 1024


def write_encoder(folder):
    """A tiny, untrained RoBERTa, large enough for its weights to be quantised."""
    tokenizer = ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    tokenizer.train_from_iterator(SENTENCES, vocab_size=400, special_tokens=specials, show_progress=False)
    tokenizer.save(str(folder / "tokenizer.json"))
    sizes = {"vocab_size": VOCABULARY, "hidden_size": WIDTH, "intermediate_size": HIDDEN}
    config = {**sizes, "num_hidden_layers": 1, "num_attention_heads": 2, "pad_token_id": 1}
    (folder / "config.json").write_text(json.dumps(config))
    torch.manual_seed(0)
    weights = {"lm_head.bias": torch.zeros(VOCABULARY)}
    for name, rows in {"word": VOCABULARY, "position": 514, "token_type": 1}.items():
        weights[f"roberta.embeddings.{name}_embeddings.weight"] = torch.randn(rows, WIDTH) / 20
    layer = "roberta.encoder.layer.0"
    dense = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    dense = [f"{layer}.{name}" for name in [*dense, "intermediate.dense", "output.dense"]] + ["lm_head.dense"]
    norms = [f"{name}.LayerNorm" for name in ("roberta.embeddings", f"{layer}.attention.output", f"{layer}.output")]
    for name in [*dense, *norms, "lm_head.layer_norm"]:
        weights[f"{name}.weight"] = torch.randn(WIDTH, WIDTH) / 20 if name in dense else torch.ones(WIDTH)
        weights[f"{name}.bias"] = torch.zeros(WIDTH)
    save_file(weights, folder / "model.safetensors")


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    root = tmp_path_factory.mktemp("data")
    words = sorted({word.strip(".").lower() for sentence in SENTENCES for word in sentence.split()})
    files = {
        "corpus/everyday-a.txt": SENTENCES[::2],
        "corpus/everyday-b.txt": SENTENCES[1::2],
        "misspellings/list.tsv": ["recieve\treceive\t9", "seperate\tseparate", "then\tthan\t", "teh\tthe\t3"],
        "misspellings/fixes/corrupt.txt": ["We recieve ofthe letters.", "A letter form home."],
        "misspellings/fixes/correct.txt": ["We receive of the letters.", "A letter from home."],
        **{f"dictionaries/{name}": [*words, "colour" if "british" in name else "color"] for name in WORD_LISTS},
    }
    for name, lines in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("\n".join(lines) + "\n")
    (root / "encoder").mkdir()
    write_encoder(root / "encoder")
    return root


@pytest.fixture(scope="session")
def flags(data):
    return [f"--{name}={data / name}" for name in ("corpus", "misspellings", "dictionaries", "encoder")]


@pytest.fixture(scope="session")
def models(flags, tmp_path_factory):
    """A tiny folder of the shipped kind."""
    out = tmp_path_factory.mktemp("models")
    assert main(["transformer-word", *flags, f"--out={out}", "--steps=120", "--rows=4"]) == 0
    assert main(["tr", *flags, f"--out={out}", "--steps=2"]) == 0
    return ModelFolder(out)
