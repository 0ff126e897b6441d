import json

import pytest
from conftest import REPOSITORY

from misprint_train.parity import answers

NUMBERS = {"features", "rivalFeatures", "rivalSlips", "logits", "scores"}
# These come from graphs that round their activations, which processors do differently.
ROUNDED = {"firstLetter", "spaces"}


def assert_same(actual, expected):
    for key, value in expected.items():
        if key == "mistakes":
            for pair in zip(actual[key], value, strict=True):
                assert_same(*pair)
        elif key in NUMBERS | ROUNDED:
            wanted = pytest.approx([*map(float, value.split())], abs=1.5 if key in ROUNDED else 0.005)
            assert [*map(float, actual[key].split())] == wanted
        else:
            assert actual[key] == value


def test_the_fixture_holds_what_python_computes_with_the_shipped_models():
    cases = json.loads((REPOSITORY / "test/fixtures/parity.json").read_text("utf-8"))
    for pair in zip(answers(REPOSITORY / "models", cases), cases, strict=True):
        assert_same(*pair)
