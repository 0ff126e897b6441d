"""What TypeScript must compute alike. `python -m misprint_train.parity MODELS FIXTURE` renews the fixture's answers.

The encoder's logits come from PyTorch, and the others from the folder's own graphs.
"""

import json
import sys
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .data.example import Example, Mistake, compare
from .data.letters import letter_ids
from .data.spacing import spacing_features
from .data.windows import detector_inputs, fix_choice, graph_inputs
from .export.folder import ModelFolder
from .export.session import load_graph
from .tasks.spelling import load_spelling_network
from .tasks.spelling_export import decoder_inputs
from .words import plain


def _flat(values: Tensor) -> str:
    """Numbers in one string, which keeps the fixture short."""
    return " ".join(f"{round(value, 3) + 0:g}" for value in values.flatten().tolist())


class _Models:
    def __init__(self, folder: ModelFolder) -> None:
        self._lexicon = folder.lexicon("detector")
        self._encoder, self._tokens = load_spelling_network(folder, corrects=False)
        self._decoder = load_graph(folder.path / folder.role("corrector")["decoder"]["cpu"])
        self._whitespace = load_graph(folder.path / folder.role("whitespace")["graph"]["cpu"])

    def detection(self, example: Example) -> dict[str, str]:
        inputs = detector_inputs(self._tokens, self._lexicon, example)
        is_filled = inputs["candidate_tokens"][:, :, 0] != 0
        return {
            "words": example.text_of(0, len(example.words)),
            "tokens": _flat(inputs["tokens"]),
            "features": _flat(inputs["features"]),
            "rivalTokens": _flat(inputs["candidate_tokens"][is_filled]),
            "rivalFeatures": _flat(inputs["candidate_features"][is_filled]),
            "rivalSlips": _flat(inputs["candidate_slips"][is_filled]),
            "logits": _flat(self._encoder(inputs)["verdicts"]),
        }

    def correction(self, example: Example, mistake: Mistake) -> dict[str, Any]:
        choice = fix_choice(self._lexicon, example, mistake)
        outputs = self._encoder(graph_inputs(self._tokens, self._lexicon, example, [choice]))
        prompt = decoder_inputs(outputs["states"], example.text_of(mistake.first, mistake.last), "")
        return mistake._asdict() | {
            "candidates": "|".join(candidate.text for candidate in choice.candidates if candidate),
            "scores": _flat(outputs["scores"][0, : len(choice.candidates)]),
            "firstLetter": _flat(self._decoder(prompt)["next"]),
        }

    def spaces(self, typed: str) -> str:
        chunks = plain(typed).split()
        text = "".join(chunks)
        spaced = [at == 0 and index > 0 for index, chunk in enumerate(chunks) for at in range(len(chunk))]
        features = torch.from_numpy(spacing_features(self._lexicon, text, spaced))
        inputs = {"letters": torch.tensor([letter_ids(text)], dtype=torch.int32), "features": features[None]}
        return _flat(self._whitespace(inputs)["spaces"])


@torch.no_grad()
def answers(folder: Path, cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each case has a text as `typed` and as `intended`, with at least one mistake."""
    models, results = _Models(ModelFolder(folder)), []
    for typed, intended in ((case["typed"], case["intended"]) for case in cases):
        example = compare(typed, intended)
        mistakes = [models.correction(example, mistake) for mistake in example.mistakes]
        found = models.detection(example) | {"mistakes": mistakes, "spaces": models.spaces(typed)}
        results.append({"typed": typed, "intended": intended} | found)
    return results


if __name__ == "__main__":
    fixture = Path(sys.argv[2])
    renewed = answers(Path(sys.argv[1]), json.loads(fixture.read_text("utf-8")))
    fixture.write_text(json.dumps(renewed, indent=2, ensure_ascii=False) + "\n", "utf-8")
