"""Pins test/fixtures/judge.json to the published model in PyTorch. Run this file as a script to renew the fixture.

Each reading is run by itself, in float32, so none of the server's trees, rotations or roundings has a part in it.
"""

import json
from pathlib import Path

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

FIXTURE = Path(__file__).parents[3] / "test/fixtures/judge.json"
BEFORE, AFTER = 24, 6


def with_answers(fixture):
    name, revision = fixture["source"]["name"], fixture["source"]["revision"]
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = AutoModelForCausalLM.from_pretrained(name, revision=revision, dtype=torch.float32).eval()

    def encode(text):
        return tokenizer.encode(text.replace("\ufffc", "X"), add_special_tokens=False)

    def likelihood(left, reading, right):
        context = [tokenizer.bos_token_id, *(encode("\n") + encode(left.rstrip()))[-BEFORE:]]
        words = encode(" " * left.endswith(" ") + reading) if reading else []
        tokens = torch.tensor(context + words + encode(right)[:AFTER])
        with torch.no_grad():
            logs = model(tokens[None]).logits[0].log_softmax(-1)[:-1].gather(1, tokens[1:, None])[len(context) - 1 :]
        return [round(float(part.sum()), 3) for part in (logs[: len(words)], logs[len(words) :])]

    def answered(case):
        return {**case, "logs": [likelihood(case["left"], reading, case["right"]) for reading in case["readings"]]}

    return {**fixture, "cases": [answered(case) for case in fixture["cases"]]}


def test_the_fixture_holds_what_the_published_model_computes():
    fixture = json.loads(FIXTURE.read_text("utf-8"))
    for actual, expected in zip(with_answers(fixture)["cases"], fixture["cases"], strict=True):
        assert actual["logs"] == [pytest.approx(pair, abs=0.005) for pair in expected["logs"]]


if __name__ == "__main__":
    FIXTURE.write_text(json.dumps(with_answers(json.loads(FIXTURE.read_text("utf-8"))), indent=2) + "\n", "utf-8")
