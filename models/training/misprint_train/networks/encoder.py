"""A RoBERTa encoder with its masked-word head, and word features added to its embeddings."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from ..data.features import WORD_FEATURES
from ..data.tokens import WINDOW
from ..errors import InputError
from .attention import attend_in_windows
from .layers import NEVER, Block, Dense

_FILES = ["config.json", "model.safetensors", "tokenizer.json"]


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    width: int
    layers: int
    heads: int
    hidden: int
    pad: int
    # It is only given for a screen, whose few heads no longer add up to the width.
    head_width: int | None = None

    def described(self) -> dict[str, int]:
        return {name: size for name, size in asdict(self).items() if size is not None}


class Encoder(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.embeddings = nn.Parameter(torch.zeros(shape.vocabulary, shape.width), requires_grad=False)
        self.positions = nn.Parameter(torch.zeros(WINDOW + 2, shape.width))
        self.features = Dense(WORD_FEATURES, shape.width, gain=0)
        self.norm = nn.LayerNorm(shape.width)
        sizes = shape.width, shape.heads, shape.head_width or shape.width // shape.heads, shape.hidden
        self.blocks = nn.ModuleList(Block(*sizes, attend_in_windows) for _ in range(shape.layers))
        # Turns a state into a vector whose product with a token's embedding says how well that token fits.
        self.expectation = nn.Sequential(Dense(shape.width, shape.width), nn.GELU(), nn.LayerNorm(shape.width))
        self.token_bias = nn.Parameter(torch.zeros(shape.vocabulary), requires_grad=False)

    def freeze(self, layers: int) -> None:
        """Keeps the first layers, and all below them, as they are. They then need no backward pass."""
        for part in (self.positions, self.features, self.norm, self.blocks[:layers]) if layers > 0 else ():
            part.requires_grad_(False)

    def layers(self) -> list[Block]:
        return [block for block in self.blocks if isinstance(block, Block)]

    def embed(self, tokens: Tensor) -> Tensor:
        return functional.embedding(tokens, self.embeddings)

    def first_states(self, tokens: Tensor, features: Tensor, positions: Tensor) -> Tensor:
        embedded = (self.embed(tokens) + functional.embedding(positions, self.positions)).reshape(-1, self.shape.width)
        states: Tensor = self.norm(embedded + self.features(features.reshape(-1, WORD_FEATURES)) * 0.3)
        return states

    def forward(self, tokens: Tensor, features: Tensor, positions: Tensor, together: Tensor) -> list[Tensor]:
        """From [rows, length] tokens and their features to the [rows × length, width] states after each layer.

        A row holds several windows. `positions` count from each one's start, and the [rows, length, length] mask
        `together` keeps them from seeing each other.
        """
        states, bias = [self.first_states(tokens, features, positions)], window_bias(together)
        for block in self.blocks:
            states.append(block(states[-1], tokens.shape[1], bias))
        return states[1:]


def window_bias(together: Tensor) -> Tensor:
    return (1 - together.float()[:, None]) * NEVER


def _renamed(weights: dict[str, Tensor], shape: Shape) -> dict[str, Tensor]:
    embeddings = {name.split(".")[2]: value for name, value in weights.items() if name.startswith("roberta.embed")}
    first = shape.pad + 1
    state = {
        "embeddings": embeddings["word_embeddings"],
        "positions": embeddings["position_embeddings"][first : first + WINDOW + 2]
        + embeddings["token_type_embeddings"],
        "token_bias": weights["lm_head.bias"],
    }
    sources = {
        "norm": ["roberta.embeddings.LayerNorm"],
        "expectation.0": ["lm_head.dense"],
        "expectation.2": ["lm_head.layer_norm"],
    }
    for layer in range(shape.layers):
        for ours, theirs in {
            "attention": [f"attention.self.{part}" for part in ("query", "key", "value")],
            "mix": ["attention.output.dense"],
            "mix_norm": ["attention.output.LayerNorm"],
            "widen": ["intermediate.dense"],
            "narrow": ["output.dense"],
            "norm": ["output.LayerNorm"],
        }.items():
            sources[f"blocks.{layer}.{ours}"] = [f"roberta.encoder.layer.{layer}.{name}" for name in theirs]
    for ours, theirs in sources.items():
        for kind in ("weight", "bias"):
            state[f"{ours}.{kind}"] = torch.cat([weights[f"{name}.{kind}"] for name in theirs]).t()
    return state


def load_pretrained(name: str) -> tuple[Encoder, str]:
    """A RoBERTa model, by its name on the Hugging Face Hub or its folder, and its tokenizer's definition."""
    try:
        folder = Path(name if Path(name).is_dir() else snapshot_download(name, allow_patterns=_FILES))
        config = json.loads((folder / "config.json").read_text("utf-8"))
        keys = "vocab_size hidden_size num_hidden_layers num_attention_heads intermediate_size pad_token_id"
        encoder = Encoder(Shape(*(config[key] for key in keys.split())))
        encoder.load_state_dict(_renamed(load_file(folder / "model.safetensors"), encoder.shape), strict=False)
        return encoder, (folder / "tokenizer.json").read_text("utf-8")
    except (OSError, KeyError, ValueError) as error:
        raise InputError(f"cannot load {name} as a RoBERTa encoder: {str(error).splitlines()[0]}") from error
