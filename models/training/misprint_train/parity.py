"""What TypeScript must compute alike. `python -m misprint_train.parity MODELS FIXTURE` renews the fixture's answers."""

import json
import sys
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .data.candidates import CANDIDATE_FEATURES, corrections
from .data.example import compare
from .data.letters import letter_ids
from .data.spacing import spacing_features
from .data.windows import Reader, collate
from .export.folder import ModelFolder
from .tasks.spelling import candidates_of, load_speller
from .tasks.whitespace import load_whitespace
from .words import is_checked, plain


def _flat(values: Tensor) -> str:
    """Numbers in one string, which keeps the fixture short."""
    return " ".join(f"{round(value, 3) + 0:g}" for value in values.flatten().tolist())


@torch.no_grad()
def answers(models: Path, cases: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each case has a text as `typed` and as `intended`, with at least one mistake."""
    folder = ModelFolder(models)
    lexicon = folder.lexicon("detector")
    (network, tokens), whitespace = load_speller(folder, corrects=True), load_whitespace(folder)
    assert network.decoder
    results = []
    for case in cases:
        example = compare(case["typed"], case["intended"])
        window = Reader(tokens, corrects=True).read(example, lexicon)
        batch = collate([window], tokens.pad)
        states = network.encoder(batch["tokens"], batch["features"])
        verdicts, *_ = network.detect(states, batch["features"], *candidates_of(batch, "rival"))
        scores, spans, _ = network.rank(states, batch["features"], *candidates_of(batch, "fix"))
        letters = network.decoder(spans, batch["typed"], batch["spelled"][:, :-1])
        context = dict.fromkeys(word.text for word in example.words if is_checked(word.text))
        chunks = plain(case["typed"]).split()
        spaced = [at == 0 and index > 0 for index, chunk in enumerate(chunks) for at in range(len(chunk))]
        spacing = torch.from_numpy(spacing_features(lexicon, "".join(chunks), spaced))
        spaces = whitespace(torch.tensor([letter_ids("".join(chunks))]), spacing[None])
        texts = [[c.text for c in corrections(lexicon, typed, True, context)] for typed, _ in window.spellings]
        rivals = [choice for choice in window.rivals if choice.tokens]
        described = torch.tensor([row for choice in rivals for row in choice.features])
        results.append(
            {
                "typed": case["typed"],
                "intended": case["intended"],
                "words": " ".join(word.text for word in example.words),
                "tokens": _flat(batch["tokens"]),
                "features": _flat(batch["features"]),
                "rivalTokens": _flat(torch.tensor([ends for choice in rivals for ends in choice.tokens])),
                "rivalFeatures": _flat(described[:, :CANDIDATE_FEATURES]),
                "rivalSlips": _flat(described[:, CANDIDATE_FEATURES:]),
                "verdicts": _flat(verdicts.sigmoid()),
                "mistakes": [
                    {
                        **mistake._asdict(),
                        "candidates": "|".join(texts[row]),
                        "probabilities": _flat(scores[row, : len(texts[row]) + 1].softmax(0)),
                        "firstLetter": _flat(letters[row, 0].exp()),
                    }
                    for row, mistake in enumerate(example.mistakes)
                ],
                "spaces": _flat(spaces.sigmoid()),
            }
        )
    return results


if __name__ == "__main__":
    fixture = Path(sys.argv[2])
    renewed = answers(Path(sys.argv[1]), json.loads(fixture.read_text("utf-8")))
    fixture.write_text(json.dumps(renewed, indent=2, ensure_ascii=False) + "\n", "utf-8")
