import lzma
import math
import unicodedata
from random import Random

import pytest
from conftest import REPOSITORY, SENTENCES

from misprint_train.data.batching import bucketed
from misprint_train.data.candidates import neighbours
from misprint_train.data.corpus import read_corpus
from misprint_train.data.example import compare
from misprint_train.data.inflections import inflections_of
from misprint_train.data.misspellings import read_misspellings
from misprint_train.data.noise.misspell import Misspeller, is_grammar
from misprint_train.data.sentences import sentence_offsets
from misprint_train.data.stream import excerpt, sentences_with_mistakes
from misprint_train.data.tokens import Tokens
from misprint_train.errors import InputError
from misprint_train.export.folder import ModelFolder
from misprint_train.lexicon.lexicon import Limits
from misprint_train.lexicon.ngrams import count_ngrams


@pytest.fixture(scope="module")
def lexicon():
    return ModelFolder(REPOSITORY / "models").lexicon("detector")


@pytest.fixture(scope="module")
def misspeller(lexicon, data):
    return Misspeller(lexicon, read_misspellings(data / "misspellings"), development=False)


def test_a_pair_gives_its_mistakes():
    example = compare("We recieve letters.", "We receive letters.")
    assert example.mistakes == [(1, 1, "receive")]
    assert compare("Most ofthe pages", "Most of the pages").mistakes == [(1, 1, "of the")]
    split = compare("An exper iment failed", "An experiment failed")
    assert (split.mistakes, split.gaps) == ([(1, 2, "experiment")], {2})


def test_grammar_and_dialect_are_not_spelling(lexicon):
    assert is_grammar("page", "pages") and is_grammar("a", "an") and not is_grammar("then", "than")
    assert lexicon.differ_in_dialect("colour", "color") and not lexicon.differ_in_dialect("colon", "color")


@pytest.mark.parametrize(
    ("word", "inflections"),
    [
        ("a", {"an"}),
        ("libraries", {"library"}),
        ("stopped", {"stop", "stops", "stopping"}),
        ("wrote", {"write", "written"}),
        ("thing", set()),
    ],
)
def test_a_word_has_its_inflections(word, inflections, misspeller):
    assert set(inflections_of(word, misspeller.is_word)) == inflections


def test_a_source_is_left_out_of_its_own_counts(lexicon):
    without = lexicon.without({"kubectl": 10**6, "Kubectl": 10**6, "house": 5})
    assert lexicon.forms("kubectl") and not without.forms("kubectl")
    assert without.uses("house") == lexicon.uses("house") - 5


@pytest.mark.parametrize("typed", ["recieve", "teh", "hous", "acomodate"])
def test_the_search_prunes_nothing_in_reach(lexicon, typed):
    found = dict(lexicon.nearest(typed, Limits(most=5000, reach=56, ceiling=500, margin=500, careful=0)))
    keys = (key for key in lexicon.keys.values() if abs(len(key) - len(typed)) <= 3 and key[0] == typed[0])
    expected = {key: cost for key in keys if 0 < (cost := lexicon.typing_cost(typed, key)) <= 56}
    assert expected and expected.items() <= found.items()


def test_a_word_that_is_also_two_has_them_as_a_rival(lexicon):
    assert [neighbours(lexicon, word, True)[0].text for word in ("setup", "login")] == ["set up", "log in"]


def test_a_pair_is_cut_down_to_the_sentences_with_its_mistakes():
    pair = compare("It is late. We recieve it. Then we go.", "It is late. We receive it. Then we go.")
    cut = sentences_with_mistakes(pair, Random(0))
    assert ([word.text for word in cut.words], cut.mistakes) == (["We", "recieve", "it", "."], [(1, 1, "receive")])


def test_ngrams_are_counted_in_any_case_and_rare_ones_left_out():
    table = count_ngrams(["The cat", "the cat", "THE CAT", "a dog"])
    counts = sorted(round(math.exp((int(value) - 1) / 8)) for value in table[:, 1] if value)
    # Two words, three pairs and two triples within the paragraphs; then their five ends, and all 13 places, rounded.
    assert counts == [3] * 7 + [5, 14]


def test_sentences_start_as_the_server_has_it_and_an_excerpt_keeps_them_whole():
    text = 'It ends. "Does it?" 3 say so, e.g. here.No more'
    assert [text[offset:][:3] for offset in sentence_offsets(text)] == ['"Do', "3 s"]
    random, paragraph = Random(0), " ".join(SENTENCES[:40])
    for part in (excerpt(paragraph, random) for _ in range(50)):
        assert len(part) <= 440 and {f"{own}." for own in f"{part} ".split(". ")[:-1]} <= set(SENTENCES)
        assert part.endswith(".")


def test_a_tokenizer_without_a_special_token_is_refused(data):
    with pytest.raises(InputError, match="no <mask> token"):
        Tokens((data / "encoder/tokenizer.json").read_text().replace("<mask>", "<hide>"))


def test_batches_hold_items_of_like_length():
    random = Random(0)
    batches = bucketed(lambda: "x" * random.randint(1, 50), 200, random)
    for batch, _ in zip(batches, range(40), strict=False):
        assert len(batch) * max(map(len, batch)) <= 200


def test_files_read_alike_however_they_were_saved(tmp_path):
    results = []
    text, listed = "The café opens.\nIt closes.\n", "cafee\tcafé\t2\nteh\tthe\n"
    for name, save in {
        "clean": lambda content: content.encode(),
        "windows": lambda content: content.rstrip().replace("\n", "\r\n").encode("utf-8-sig"),
        "decomposed": lambda content: unicodedata.normalize("NFD", content).encode(),
    }.items():
        (folder := tmp_path / name).mkdir()
        (folder / "a.txt.xz").write_bytes(lzma.compress(save(text)))
        (folder / "a.tsv").write_bytes(save(listed))
        results.append((read_corpus(folder)[0].uses, read_misspellings(folder).weights))
    assert results[0][0]["café"] == 1
    assert results[0] == results[1] == results[2]
