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
from misprint_train.data.forms import forms_of
from misprint_train.data.grammar_errors import with_missing_word, with_needless_word, with_wrong_form
from misprint_train.data.misspell import Misspeller, is_grammar, stumbled
from misprint_train.data.misspellings import read_misspellings
from misprint_train.data.noise import REALISTIC, SPELLING_STYLES, Style, as_intended, as_typed, corrupt, label
from misprint_train.data.stream import sentences_with_mistakes
from misprint_train.export.folder import ModelFolder
from misprint_train.lexicon.lexicon import Limits
from misprint_train.lexicon.phrases import count_phrases
from misprint_train.words import split_words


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


@pytest.mark.parametrize("style", [style for _, style in SPELLING_STYLES])
def test_mending_the_labelled_mistakes_gives_the_text_back(style, misspeller):
    random = Random(0)
    for sentence in SENTENCES[::4]:
        text = corrupt(sentence, style, misspeller, random)
        example = label(text)
        words = [word.text for word in example.words]
        for first, last, intended in reversed(example.mistakes):
            words[first : last + 1] = intended.split()
        assert example.unclear or words == [word.text for word in split_words(as_intended(text))]


def test_noise_comes_at_its_rate(misspeller):
    random = Random(0)
    texts = [corrupt(sentence, Style(0.2, {"edited": 1}), misspeller, random) for sentence in SENTENCES]
    wrong = [a != b for t in texts for a, b in zip(as_typed(t).split(), as_intended(t).split(), strict=True)]
    assert sum(wrong) / len(wrong) == pytest.approx(0.2, abs=0.03)


def test_only_dense_realistic_noise_often_loses_a_capital(misspeller):
    def lost(style):
        random = Random(0)
        typed = [corrupt("Government", style, misspeller, random).typed[0] for _ in range(300)]
        assert "government" not in typed
        typos = [word for word in typed if word != "Government"]
        return sum(word.islower() for word in typos) / len(typos)

    assert lost(SPELLING_STYLES[0][1]._replace(rate=1)) < 0.1
    assert lost(Style(1, REALISTIC)) == pytest.approx(0.7, abs=0.1)


@pytest.mark.parametrize(
    ("intended", "typed"), [("clarity", "clarify"), ("team's", "teams"), ("library's", "libraries")]
)
def test_a_word_is_confused_with_real_words_that_no_list_gives(intended, typed, misspeller):
    random = Random(0)
    assert typed in {misspeller.confused(intended, random) for _ in range(100)}


def test_rarer_words_are_confused_more_often_for_their_uses(misspeller):
    assert misspeller.confusability("noting") > 5 * misspeller.confusability("the")


def test_grammar_and_dialect_are_not_spelling(lexicon):
    assert is_grammar("page", "pages") and is_grammar("a", "an") and not is_grammar("then", "than")
    assert lexicon.differ_in_dialect("colour", "color") and not lexicon.differ_in_dialect("colon", "color")


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        ("a", {"an"}),
        ("libraries", {"library"}),
        ("stopped", {"stop", "stops", "stopping"}),
        ("wrote", {"write", "written"}),
        ("thing", set()),
    ],
)
def test_a_word_has_its_other_forms(word, forms, misspeller):
    assert set(forms_of(word, misspeller.is_word)) == forms


def test_a_slip_of_grammar_is_at_the_word_that_reports_it(misspeller):
    def marked(slip):
        return " ".join(f"⟦{word.text}⟧" if at == slip[1] else word.text for at, word in enumerate(slip[0].words))

    assert marked(with_wrong_form("All libraries agree", misspeller, Random(0))) == "All ⟦library⟧ agree"
    assert marked(with_missing_word("Try to go", Random(0))) == "Try ⟦go⟧"
    assert marked(with_needless_word("Try to go home", Random(0))) == "Try to ⟦to⟧ go home"
    assert with_missing_word("Nothing small here", Random(0)) is None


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


def test_stumbling_drops_doubles_and_exchanges():
    random = Random(0)
    assert {"rember", "rememember", "rebemmer"} <= {stumbled("remember", random) for _ in range(200)}


def test_a_pair_is_cut_down_to_the_sentences_with_its_mistakes():
    pair = compare("It is late. We recieve it. Then we go.", "It is late. We receive it. Then we go.")
    cut = sentences_with_mistakes(pair, Random(0))
    assert ([word.text for word in cut.words], cut.mistakes) == (["We", "recieve", "it", "."], [(1, 1, "receive")])


def test_phrases_are_counted_in_any_case_and_rare_ones_left_out():
    table = count_phrases(["The cat", "the cat", "THE CAT", "a dog"])
    counts = sorted(round(math.exp((int(value) - 1) / 8)) for value in table[:, 1] if value)
    # Two words, three pairs and two triples within the paragraphs; then their five ends, and all 13 places, rounded.
    assert counts == [3] * 7 + [5, 14]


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
