import json
import math
from itertools import pairwise
from random import Random
from types import SimpleNamespace

import pytest

from misprint_train.cli import main
from misprint_train.export.folder import ModelFolder, write_folder
from misprint_train.scorer.fit import RATES, fit
from misprint_train.scorer.rare_cases import rare_cases

WORDS = 2_000_000


def doubt(gain, is_right):
    return {"doubt": "normal", "alone": [{"type": "form", "features": {"bias": 1, "gain": gain}, "right": is_right}]}


def test_probabilities_hold_for_a_document_whatever_the_sample_holds():
    """An error's gain is drawn around 3 and a right word's around 0: their log likelihood ratio is 3 × gain - 4.5."""
    random, (rate, left) = Random(0), RATES["form"]
    known = [doubt(random.gauss(3, 1), True) for _ in range(3000)]
    unmarked = [doubt(random.gauss(3, 1), False) for _ in range(round(left * WORDS / 1000))]
    right = [doubt(random.gauss(0, 1), False) for _ in range(20_000)]
    sample = {"sample": "normal", "cleanWords": WORDS, "errors": ["form"] * len(known)}
    weights = fit([sample, *known, *unmarked, *right])["alone"]["form"]
    assert weights["gain"] == pytest.approx(3, abs=0.3)
    assert weights["bias"] == pytest.approx(-4.5 + math.log(rate * WORDS / 1000 / len(right)), abs=0.5)


def test_rare_cases_are_made_from_clean_lines():
    lexicon = SimpleNamespace(uses=lambda word: {"advice": 1000, "advices": 1}.get(word, 0))
    pairs = rare_cases(
        ["Put an n here."], ["Go into it.", "Log in to it.", "Take the advice of all."], lexicon, Random(0)
    )
    article, repeat, *others = (typed for typed, _ in pairs)
    assert article == "Put a n here."
    assert any(first == second for first, second in pairwise(repeat.split()))
    assert others == ["Take the advices of all.", "Go in to it.", "Put an a here.", "Log in to it."]
    assert [typed == intended for typed, intended in pairs] == [False] * 4 + [True] * 2


def test_the_command_adds_the_scorer_to_a_folder(tmp_path, capsys):
    write_folder(tmp_path, {"phrases.safetensors": b"table"}, {"corrector": {"phrases": "phrases.safetensors"}})
    features = tmp_path / "features.jsonl"
    arguments = ["scorer", "--out", str(tmp_path), "--features", str(features)]
    assert main(arguments) == 2
    assert "--pairs" in capsys.readouterr().err

    options = [{"type": "ranked", "features": {"ranker": -rank}, "right": rank == 0} for rank in range(2)]
    features.write_text((json.dumps({"suggestion": "teh", "alone": options}) + "\n") * 20)
    assert main(arguments) == 0
    folder = ModelFolder(tmp_path)
    assert list(folder.manifest["roles"]) == ["corrector", "scorer"]
    assert folder.role("scorer")["scores"]["alone"]["ranked"]["ranker"] > 2
