from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
import torch
from conftest import REPOSITORY

from misprint_train.data.context import MASKED
from misprint_train.data.corpus import Source
from misprint_train.data.example import compare
from misprint_train.data.misspellings import Misspellings, Pair
from misprint_train.data.small_words import SMALL_WORDS
from misprint_train.data.stream import Stream, TrainingData
from misprint_train.data.tokens import WINDOW, Tokens
from misprint_train.data.windows import detector_inputs, fix_choice, graph_inputs, split_windows
from misprint_train.export.folder import ModelFolder
from misprint_train.networks.encoder import Encoder, Shape
from misprint_train.networks.spelling import SpellingNetwork
from misprint_train.tables import cache
from misprint_train.tables import layout as at
from misprint_train.tables.build import build_tables
from misprint_train.tables.draw import draw_examples
from misprint_train.tables.entries import text_hash
from misprint_train.tables.inputs import Lookup
from misprint_train.tables.lone_words import LoneWords
from misprint_train.tables.pack import pack
from misprint_train.tasks.spelling_losses import encode, run_heads

CLEAN = [
    "The writer sends a form to the readers (from home), and then the reader sends an answer.",
    "It is more than ten pages. They are sent in a box with some forms.",
    "The treaps are seperate.",
]
PAIRS = [
    (
        "We recieve the compnay's letters form home, then from work.",
        "We receive the company's letters from home, then from work.",
    ),
    ("Most ofthe pages (see ￼) describe the exper iment.", "Most of the pages (see ￼) describe the experiment."),
    (
        "Mail jo@example.com or www.example.org about Zorblat and Zorbalt.",
        "Mail jo@example.com or www.example.org about Zorblat and Zorblat.",
    ),
]


@pytest.fixture(scope="module")
def shipped():
    folder = ModelFolder(REPOSITORY / "models")
    return Tokens(folder.read("tokenizer.json").decode()), folder.lexicon("detector")


def stream_of(shipped, clean, pairs):
    misspellings = Misspellings()
    for texts in pairs:
        misspellings.add_pair(Pair(*texts, is_grammar=False, held_out=False))
    data = TrainingData([Source("a", clean, [], Counter(" ".join(clean).split()))], misspellings, shipped[1], [], [])
    return Stream(data, development=False)


def tables_of(shipped, clean, pairs):
    return build_tables(stream_of(shipped, clean, pairs), shipped[0], typos=300, seed=0)


@pytest.fixture(scope="module")
def tables(shipped):
    return tables_of(shipped, CLEAN, PAIRS)


@pytest.fixture(scope="module")
def drawn(tables):
    return draw_examples(tables.pools, 60_000, 0.0, np.random.default_rng(0))


@torch.no_grad()
def test_packed_examples_give_the_logits_that_the_server_gets_for_each_alone(shipped, tables):
    tokens, lexicon = shipped
    torch.manual_seed(0)
    network = SpellingNetwork(Encoder(Shape(len(tokens.vocabulary), 16, 1, 2, 16, tokens.pad)), corrects=False)
    for parameter in (network.encoder.embeddings, network.encoder.positions, network.encoder.features.weight):
        parameter.normal_()
    network.lexical_weight.fill_(0.2)
    batch = pack(tables.pools, tokens, tables.pools.pairs, tables.pools.pair_starts, rows=1)
    inputs = Lookup(tables.descriptions, torch.device("cpu")).inputs(batch)
    packed = run_heads(network, inputs, encode(network, inputs)[-1])
    for number, example in enumerate((compare(*texts) for texts in PAIRS), 1):
        given, own = detector_inputs(tokens, lexicon, example), inputs.column(at.EXAMPLE, inputs.words) == number
        features = inputs.features[inputs.packed[at.EXAMPLE] == number]
        torch.testing.assert_close(features, given["features"][0], atol=0.002, rtol=0)
        for name, logits in packed.words._asdict().items():
            torch.testing.assert_close(logits[own], network(given)[name], atol=0.02, rtol=0.001)
        own = inputs.column(at.EXAMPLE, inputs.fixed) == number
        for mistake, scores, is_meant in zip(
            example.mistakes, packed.fixes[own], inputs.fixes.is_meant[own], strict=True
        ):
            choice = fix_choice(lexicon, example, mistake)
            choice = choice._replace(candidates=choice.candidates[: at.FIXES])
            [expected] = network(graph_inputs(tokens, lexicon, example, [choice]))["scores"]
            torch.testing.assert_close(scores[: len(expected)], expected, atol=0.02, rtol=0.001)
            assert choice.candidates[is_meant.nonzero().item()].text == mistake.intended


def test_undoing_the_labelled_errors_gives_the_corpus_back(tables, drawn):
    pools, (words, starts) = tables.pools, drawn
    corpus, small = f" {' '.join(map(str, pools.words))} ", pools.small_entries
    # Only the words that were drawn from the corpus say which entry they stand for.
    is_drawn = (words[:, at.MEANT_ENTRY] > 0) | (words[:, at.FLAGS] & at.NEEDLESS > 0)
    # So the words on each side of a confusion are taken by themselves.
    cuts = np.union1d(starts, np.flatnonzero(np.diff(is_drawn)) + 1)
    runs = [words[start:end] for start, end in pairwise(cuts) if is_drawn[start]]
    assert len(cuts) > len(starts) > 1000
    for rows in runs:
        kept = rows[rows[:, at.FLAGS] & at.NEEDLESS == 0]
        is_changed = kept[:, at.ENTRY] != kept[:, at.MEANT_ENTRY]
        assert (is_changed == (kept[:, at.FLAGS] & (at.WRONG | at.WRONG_INFLECTION) > 0)).all()
        mended = [entry for row in kept for entry in (small[row[at.MISSING]], row[at.MEANT_ENTRY]) if entry]
        assert f" {' '.join(map(str, mended))} " in corpus


def test_every_kind_of_error_is_drawn_and_most_words_stay_right(drawn):
    words = drawn[0]
    kinds = (at.WRONG, at.MERGED, at.GAP, at.WRONG_INFLECTION, at.NEEDLESS, MASKED)
    assert all(0 < (words[:, at.FLAGS] & flag > 0).mean() < 0.1 for flag in kinds)
    assert {"a", "the", "to"} <= {list(SMALL_WORDS)[number - 1] for number in words[:, at.MISSING] if number}


def test_a_listed_misspelling_in_the_corpus_teaches_nothing(tables, drawn):
    words = drawn[0]
    is_typo = tables.pools.hashes[words[:, at.MEANT_ENTRY]] == text_hash("seperate")
    assert is_typo.any()
    assert (is_typo == (words[:, at.FLAGS] & at.UNCLEAR > 0))[words[:, at.MEANT_ENTRY] > 0].all()


def test_a_confusion_is_put_where_the_corpus_has_the_intended_words_and_met_where_it_is_right(shipped):
    clean = ["We set up a desk. The setup is new.", "They set the table from-to", "up there, and set", "up from here."]
    pairs = [("Go and setup a shop form home.", "Go and set up a shop from home."), ("Teh end.", "The end.")]
    pools = tables_of(shipped, clean, pairs).pools
    texts = {text_hash(word): word for line in clean for word in [*line.replace("-", " ").split(), "form"]}

    def read(entries):
        return " ".join(texts[code] for code in pools.hashes[entries] if code in texts)

    found = set()
    for first, start, end, _, confusion in pools.spots:
        typed = pools.confusions[pools.confusion_starts[confusion] : pools.confusion_starts[confusion + 1]]
        is_wrong = bool(typed[0, at.FLAGS] & at.WRONG)
        assert typed[0, at.MEANT_HASH] == text_hash(read(pools.words[start:end]))
        found.add((read(pools.words[first:start]), read(typed[:, at.ENTRY]), is_wrong))
    assert found == {
        ("We", "setup", True),
        ("The", "setup", False),
        ("They set the table", "form", True),
        ("up", "form", True),
    }

    words, starts = draw_examples(pools, 5000, 0.0, np.random.default_rng(0))
    examples = {read(words[start:end, at.ENTRY]) for start, end in pairwise(starts)}
    assert "We setup a" in examples


def test_saved_tables_are_built_again_once_the_code_has_changed(shipped, tables, tmp_path, monkeypatch):
    builds, stream = [], stream_of(shipped, CLEAN, PAIRS)
    monkeypatch.setattr(cache, "build_tables", lambda *_: builds.append(1) or tables)
    assert any(b"class Pools" in source for source in cache._code())
    for code, expected in ((b"one", 1), (b"one", 1), (b"two", 2)):
        monkeypatch.setattr(cache, "_code", lambda code=code: [code])
        loaded = cache.cached_tables(tmp_path / "tables", stream, shipped[0], typos=300, seed=0)
        assert len(builds) == expected
        assert (loaded.pools.spots == tables.pools.spots).all()


def test_lone_words_are_the_corpus_s_terms_and_made_up_typos(tables):
    lone = LoneWords(tables).draw(200, np.random.default_rng(0))
    assert set(tables.pools.hashes[lone["terms"]]) == {text_hash("treaps")}
    assert len(lone["typos"].unique()) > 20
    assert not np.isin(lone["typos"], tables.pools.words).any()


def test_rows_are_nearly_full(shipped, tables):
    examples = draw_examples(tables.pools, 16 * at.ROW_LENGTH, 0.3, np.random.default_rng(0))
    assert (pack(tables.pools, shipped[0], *examples, rows=16)["packed"][at.EXAMPLE] > 0).float().mean() > 0.9


def test_a_long_example_is_cut_between_sentences_and_never_in_a_mistake(shipped):
    for sentence in ("We ran the exper iment once more. ", "exper iment "):
        example = compare(sentence * 90, sentence.replace("exper iment", "experiment") * 90)
        example.mistakes = [(i, i + 1, "experiment") for i, word in enumerate(example.words) if word.text == "exper"]
        windows = list(split_windows(example, shipped[0]))
        assert [word for window in windows for word in window.words] == example.words
        assert {window.words[0].text for window in windows} == {sentence.split()[0]}
        assert all(sum(len(shipped[0].of(word.text, True)) for word in own.words) <= WINDOW for own in windows)
