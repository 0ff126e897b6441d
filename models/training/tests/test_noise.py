from collections import Counter
from random import Random

import numpy as np
import pytest
import torch
from conftest import REPOSITORY, SENTENCES

from misprint_train.data.corpus import Source
from misprint_train.data.example import GRAMMAR_ERRORS
from misprint_train.data.misspellings import Misspellings
from misprint_train.data.noise.corrupted import as_intended, as_typed, label
from misprint_train.data.noise.misspell import stumbled
from misprint_train.data.noise.styles import REAL_WORD, REALISTIC, SPELLING_STYLES, TYPO, WORD_STYLES, Style
from misprint_train.data.small_words import SMALL_WORDS
from misprint_train.data.stream import Stream, TrainingData
from misprint_train.data.tokens import Tokens
from misprint_train.export.folder import ModelFolder
from misprint_train.tables import layout as at
from misprint_train.tables.build import build_tables
from misprint_train.tables.draw import draw_examples
from misprint_train.tasks.calibration import grammar_error_logits, with_grammar_errors
from misprint_train.words import split_words

SHIPPED = ModelFolder(REPOSITORY / "models")


@pytest.fixture(scope="module")
def stream():
    source = Source("a", SENTENCES, [], Counter(" ".join(SENTENCES).split()))
    return Stream(TrainingData([source], Misspellings(), SHIPPED.lexicon("detector"), [], []), development=False)


@pytest.mark.parametrize("style", [style for _, style in SPELLING_STYLES])
def test_mending_the_labelled_mistakes_gives_the_text_back(style, stream):
    random = Random(0)
    for sentence in SENTENCES[::4]:
        text = stream.corrupter.corrupt(sentence, style, random)
        example = label(text)
        words = [word.text for word in example.words]
        for first, last, intended in reversed(example.mistakes):
            words[first : last + 1] = intended.split()
        assert example.unclear or words == [word.text for word in split_words(as_intended(text))]


@pytest.mark.parametrize(("kind", "rate"), [("artificial", 0.2), ("artificial", 0.6), ("real_words", 0.05)])
def test_noise_comes_at_its_rate(kind, rate, stream):
    random = Random(0)
    texts = [stream.corrupter.corrupt(sentence, Style(**{kind: rate}), random) for sentence in SENTENCES * 2]
    wrong = [a != b for t in texts for a, b in zip(as_typed(t).split(), as_intended(t).split(), strict=True)]
    assert sum(wrong) / len(wrong) == pytest.approx(rate, rel=0.2)


def test_text_and_tables_get_the_same_share_of_each_grammar_error(stream):
    random = Random(0)
    texts = [stream.corrupted(random, WORD_STYLES)[0] for _ in range(6000)]
    in_text = Counter(kind for text in texts for _, kind in text.grammar_errors)
    tables = build_tables(stream, Tokens(SHIPPED.read("tokenizer.json").decode()), typos=300, seed=0)
    rows, _ = draw_examples(tables.pools, 80_000, 0.0, np.random.default_rng(0))
    in_tables = {"needless": rows[:, at.FLAGS] & at.NEEDLESS > 0, "missing": rows[:, at.MISSING] > 0}
    for kind, marks in in_tables.items():
        assert in_text[kind] / sum(len(text.typed) for text in texts) == pytest.approx(marks.mean(), rel=0.25)


def test_a_grammar_error_is_labelled_at_the_word_that_reports_it(stream):
    def marked(paragraph, kind, **rates):
        random = Random(0)
        examples = [label(stream.corrupter.corrupt(paragraph, Style(**rates), random)) for _ in range(200)]
        assert not any(example.mistakes for example in examples)
        return {
            " ".join(
                f"⟦{word}⟧" if (at, kind) in example.grammar_errors else word
                for at, (word, _, _) in enumerate(example.words)
            )
            for example in examples
        }

    assert marked("The libraries", "form", inflections=0.5) == {"The libraries", "The ⟦library⟧"}
    assert marked("Try to go", "missing", missing=0.05) == {"Try to go", "Try ⟦go⟧"}
    needless = marked("Go home", "needless", needless=0.5)
    assert {"Go home", "Go ⟦the⟧ home"} <= needless <= {"Go home", *(f"Go ⟦{word}⟧ home" for word in SMALL_WORDS)}


@pytest.mark.parametrize("kind", GRAMMAR_ERRORS)
def test_calibration_reads_the_logit_of_each_made_up_grammar_error(kind, stream):
    def detect(example, _):
        grammar = torch.full((len(example.words), 3), -5.0)
        for index, own in example.grammar_errors:
            grammar[index, GRAMMAR_ERRORS.index(own)] = 5
        return {"grammar": grammar}

    examples = with_grammar_errors(stream, [(sentence, stream.lexicon) for sentence in SENTENCES], kind)
    logits = grammar_error_logits(detect, examples, kind)
    assert len(logits) >= 200 and (logits == 5).all()


def test_only_the_realistic_noise_often_loses_a_capital(stream):
    def lost(pool):
        random = Random(0)
        typos = [made.text for _ in range(300) if (made := stream.misspeller.misspell("Government", pool, random))]
        assert "government" not in typos
        return sum(word.islower() for word in typos) / len(typos)

    assert lost(TYPO) < 0.1
    assert lost(REALISTIC) == pytest.approx(0.7, abs=0.1)


@pytest.mark.parametrize(
    ("intended", "typed"), [("clarity", "clarify"), ("team's", "teams"), ("library's", "libraries")]
)
def test_a_word_is_replaced_by_real_words_that_no_list_gives(intended, typed, stream):
    weights = stream.misspeller.real_words(intended)[REAL_WORD]
    assert weights[typed] > sum(weights.values()) / 100


def test_rarer_words_get_more_real_word_errors_for_their_uses(stream):
    rare, common = (stream.misspeller.proneness(word, stream.misspeller.real_words(word)) for word in ("noting", "the"))
    assert rare[REAL_WORD] > 3 * common[REAL_WORD]


def test_stumbling_drops_doubles_and_exchanges():
    random = Random(0)
    assert {"rember", "rememember", "rebemmer"} <= {stumbled("remember", random) for _ in range(200)}
