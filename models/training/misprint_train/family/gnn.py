"""The thesis's GNN and GNN+. The word graph is a mask for each relation, and message passing is dense attention."""

from collections.abc import Mapping
from typing import ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from ..data.features import THESIS_FEATURES
from ..networks.spelling import VERDICTS
from .member import Member, Size
from .parts import AttentionPattern, Linear, TokenVectors, by_word, holds, in_heads, joined, places, two_layers

_NODES, _EDGES = ("token", "word"), ("connects_to_token", "connects_to_word", "in", "self")


class Relation(NamedTuple):
    source: str
    edge: str
    target: str


def word_graph(tokens: Tensor, bounds: Tensor) -> dict[Relation, Tensor]:
    """For each relation, [rows, targets, sources]: whether there is an edge."""
    inside = holds(bounds, tokens)
    is_word = inside.any(2, keepdim=True)
    words, siblings = is_word & is_word.transpose(1, 2), inside.float().transpose(1, 2) @ inside.float() > 0
    same_word, same_token = (places(nodes)[:, None] == places(nodes)[:, :, None] for nodes in (bounds, tokens))
    return {
        Relation("word", "connects_to_word", "word"): words & ~same_word,
        Relation("word", "self", "word"): words & same_word,
        Relation("token", "connects_to_token", "token"): siblings & ~same_token,
        Relation("token", "self", "token"): siblings & same_token,
        Relation("token", "in", "word"): inside,
    }


class Round(nn.Module):
    """Attends within each relation, with weights by node type and by edge type, and sums the relations' messages."""

    def __init__(self, size: Size, features: int) -> None:
        super().__init__()
        self.size, width = size, size.width
        self.read = nn.ModuleDict({"token": Linear(width, 3 * width), "word": Linear(width + features, 3 * width)})
        unchanged = torch.eye(width // size.heads).repeat(size.heads, 1, 1)
        self.edges = nn.ParameterDict({edge: unchanged + torch.randn_like(unchanged) * 0.05 for edge in _EDGES})
        self.mix = nn.ModuleDict({node: Linear(width, width, gain=0.5) for node in _NODES})
        self.norm = nn.ModuleDict({node: nn.LayerNorm(width) for node in _NODES})

    def forward(
        self,
        nodes: Mapping[str, Tensor],
        features: list[Tensor],
        graph: Mapping[Relation, tuple[AttentionPattern, Tensor]],
    ) -> dict[str, Tensor]:
        described = {"token": nodes["token"], "word": torch.cat([nodes["word"], *features], -1)}
        read = {node: in_heads(self.read[node](described[node]), self.size) for node in _NODES}
        messages: dict[str, Tensor] = {}
        for (source, edge, target), (pattern, reached) in graph.items():
            parts = (read[target][0], read[source][1], read[source][2])
            # Attention over a single neighbour gives its value.
            weight = self.edges[edge]
            heads = parts[2] @ weight if edge == "self" else pattern.attend(*(part @ weight for part in parts))
            messages[target] = joined(heads) * reached + messages.get(target, 0)
        return {node: self.norm[node](nodes[node] + self.mix[node](message)) for node, message in messages.items()}


class Gnn(Member):
    roles = ("detector",)
    inputs: ClassVar[tuple[str, ...]] = ("tokens", "token_bounds")

    def __init__(self, size: Size) -> None:
        super().__init__(size)
        features = THESIS_FEATURES * ("word_features" in self.inputs)
        self.tokens, self.head = TokenVectors(size), two_layers(size.width, size.width, VERDICTS)
        self.rounds = nn.ModuleList(Round(size, features) for _ in range(size.layers))

    def forward(self, given: Mapping[str, Tensor]) -> dict[str, Tensor]:
        tokens, bounds = given["tokens"], given["token_bounds"]
        features = [given["word_features"]] if "word_features" in self.inputs else []
        where, graph = {"token": places(tokens), "word": places(bounds)}, {}
        for relation, edges in word_graph(tokens, bounds).items():
            # For the distances between a word and its tokens, the word has the position of its first token.
            targets = bounds[:, :, 0].long() if relation.edge == "in" else where[relation.target]
            graph[relation] = (
                AttentionPattern.of(self.size, targets, where[relation.source], edges),
                edges.any(2, True).float(),
            )
        vectors = self.tokens(tokens)
        nodes = {"token": vectors, "word": by_word(vectors, holds(bounds, tokens))}
        for passing in self.rounds:
            nodes = passing(nodes, features, graph)
        return {"verdicts": self.head(nodes["word"]).float() - 2}


class GnnPlus(Gnn):
    inputs = (*Gnn.inputs, "word_features")
