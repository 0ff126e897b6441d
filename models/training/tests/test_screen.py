import shutil

import pytest
import torch
from conftest import REPOSITORY

from misprint_train.cli import main
from misprint_train.data.example import Example
from misprint_train.data.windows import detector_inputs
from misprint_train.export.folder import ModelFolder
from misprint_train.export.session import load_graph
from misprint_train.networks.cut import cut, cut_shape
from misprint_train.networks.encoder import Encoder, Shape, window_bias
from misprint_train.tasks.spelling import load_spelling_network
from misprint_train.words import split_words


@pytest.fixture(scope="module")
def screened(models, flags, tmp_path_factory):
    out = shutil.copytree(models.path, tmp_path_factory.mktemp("screened") / "models")
    assert main(["screen", *flags, f"--out={out}", "--steps=20", "--rows=4", "--replay=1"]) == 0
    return ModelFolder(out)


def inputs_of(folder, text):
    _, tokens = load_spelling_network(folder, corrects=False)
    return detector_inputs(tokens, folder.lexicon("detector"), Example(split_words(text)))


@torch.no_grad()
def test_the_cut_keeps_the_head_and_the_units_that_matter():
    torch.manual_seed(0)
    shape = Shape(vocabulary=8, width=32, layers=1, heads=4, hidden=64, pad=1)
    whole, small = Encoder(shape), Encoder(cut_shape(shape))
    [big], [own] = whole.layers(), small.layers()
    big.mix.weight[:16] = big.mix.weight[24:] = 0
    big.narrow.weight[torch.arange(64) % 8 != 3] = 0
    together = torch.ones(64, 16, 16, dtype=torch.bool)
    cut(small, whole, torch.randn(1024, 32), together)
    unseen, bias = torch.randn(1024, 32), window_bias(together)
    torch.testing.assert_close(own(unseen, 16, bias), big(unseen, 16, bias), atol=0.02, rtol=0)


def test_a_screen_joins_its_detector_and_doubts_a_typo(models, screened):
    roles = screened.manifest["roles"]
    assert roles == models.manifest["roles"] | {"screen": roles["screen"]}
    assert (roles["screen"]["shape"]["heads"], roles["screen"]["shape"]["hidden"]) == (1, 16)
    run = load_graph(screened.path / roles["screen"]["graph"]["cpu"])
    wrong = run(inputs_of(screened, "Our readers recieve the letters today."))["verdicts"][:6, 0]
    assert wrong.argmax() == 2
    assert wrong[2] >= roles["screen"]["thresholds"]["nonword"]


def test_a_screen_goes_on_from_itself_and_leaves_with_its_detector(screened, flags, tmp_path):
    out = shutil.copytree(screened.path, tmp_path / "models")
    arguments = [*flags, f"--init={screened.path}", f"--out={out}", "--steps=1", "--rows=2"]
    assert main(["screen", *arguments]) == 0
    assert [run["steps"] for run in ModelFolder(out).role("screen")["recipe"]["runs"]] == [20, 1]
    assert main(["transformer-word", *arguments]) == 0
    assert "screen" not in ModelFolder(out).manifest["roles"]


def test_a_screen_needs_a_detector_with_grammar(flags, tmp_path, capsys):
    out = shutil.copytree(REPOSITORY / "test/fixtures/format-1", tmp_path / "models")
    assert main(["screen", *flags, f"--out={out}", "--steps=1"]) == 2
    assert "cannot have a screen" in capsys.readouterr().err


def test_a_screen_cannot_go_on_from_one_of_another_shape(screened, flags, tmp_path, capsys):
    out = shutil.copytree(screened.path, tmp_path / "models")
    assert main(["screen", *flags, f"--init={REPOSITORY / 'models'}", f"--out={out}", "--steps=1"]) == 2
    assert "another network" in capsys.readouterr().err
