import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
import torch
from conftest import REPOSITORY
from safetensors.torch import save

from misprint_train import benchmark
from misprint_train.cli import main
from misprint_train.data.example import Example
from misprint_train.data.small_words import SMALL_WORDS
from misprint_train.data.windows import detector_inputs
from misprint_train.errors import InputError
from misprint_train.export.folder import ModelFolder
from misprint_train.export.session import load_graph
from misprint_train.export.weights import load_weights
from misprint_train.networks.encoder import Encoder
from misprint_train.networks.layers import perceptron
from misprint_train.tables import cache
from misprint_train.tasks import calibration
from misprint_train.tasks.rows import pair_share
from misprint_train.tasks.spelling import SpellingTask, load_spelling_network
from misprint_train.tasks.task import Progress
from misprint_train.tasks.whitespace import WhitespaceTask, load_whitespace
from misprint_train.words import split_words

# Written by commit 4fe36a3, which had a network for lone words and none for grammar.
FORMAT_1 = REPOSITORY / "test/fixtures/format-1"
TYPO = "Our readers recieve the letters today."


def read(folder, text):
    """The detector's inputs, and its outputs in PyTorch."""
    network, tokens = load_spelling_network(folder, corrects=False)
    inputs = detector_inputs(tokens, folder.lexicon("detector"), Example(split_words(text)))
    with torch.no_grad():
        return inputs, network(inputs)


@pytest.fixture
def train(flags, tmp_path, monkeypatch):
    """Trains a detector on small batches, and gives the network without exporting it."""
    networks = []
    monkeypatch.setattr(SpellingTask, "export", lambda task: networks.append(task.network) or ({}, {"detector": {}}))

    def run(*arguments):
        assert main(["transformer-plus", *flags, f"--out={tmp_path}", "--rows=2", "--typos=200", *arguments]) == 0
        return networks[-1]

    return run


def test_two_runs_fill_one_folder(models):
    assert list(models.manifest["roles"]) == ["corrector", "detector", "whitespace"]
    assert {path.name for path in models.path.iterdir()} == {"manifest.json", *models.manifest["files"]}
    assert ["phrases.safetensors" in models.role(name)["files"] for name in ("corrector", "detector")] == [True, False]
    thresholds = models.role("detector")["thresholds"]
    assert 0 < thresholds["high"] < thresholds["normal"] <= thresholds["low"] < 1


def test_the_manifest_describes_grammar(models):
    grammar = models.role("detector")["grammar"]
    assert grammar["smallWords"] == list(SMALL_WORDS)
    assert set(grammar["calibration"]) == {"form", "needless", "missing"}


def test_a_tiny_detector_learns(models):
    assert read(models, TYPO)[1]["verdicts"][:6, 0].argmax() == 2


@pytest.mark.parametrize(("device", "tolerance"), [("cpu", 0.3), ("gpu", 0.03)])
def test_the_graphs_compute_what_pytorch_does(models, device, tolerance):
    inputs, expected = read(models, "The writers descibe a form from hmoe.")
    computed = load_graph(models.path / models.role("detector")["graph"][device])(inputs)
    assert computed["grammar"].shape == (8, 2 + len(SMALL_WORDS))
    torch.testing.assert_close(computed, expected, atol=tolerance, rtol=0.02)


def test_the_shipped_weights_load_as_the_network_that_their_graph_is():
    shipped = ModelFolder(REPOSITORY / "models")
    inputs, expected = read(shipped, TYPO)
    computed = load_graph(shipped.path / shipped.role("detector")["graph"]["gpu"])(inputs)
    torch.testing.assert_close(computed, expected, atol=0.1, rtol=0.01)


def test_an_export_loads_back_and_goes_on(models, flags, tmp_path):
    for steps in (0, 5):
        out = f"--out={tmp_path / str(steps)}"
        assert main(["transformer-plus", *flags, f"--init={models.path}", out, f"--steps={steps}", "--rows=2"]) == 0
    folders = (models, ModelFolder(tmp_path / "0"), ModelFolder(tmp_path / "5"))
    before, same, after = (read(folder, TYPO)[1]["verdicts"].numpy() for folder in folders)
    np.testing.assert_allclose(same, before, atol=0.1)
    assert 0 < np.abs(after - same).max() < 3
    later = ModelFolder(tmp_path / "5")
    assert list(later.manifest["roles"]) == ["detector"]
    assert [run["steps"] for run in later.role("detector")["recipe"]["runs"]] == [120, 5]
    assert later.read("embeddings.safetensors") == models.read("embeddings.safetensors")


def test_a_run_goes_on_from_a_folder_without_grammar(flags, tmp_path):
    arguments = [f"--init={FORMAT_1}", f"--out={tmp_path}", "--steps=1", "--rows=2", "--keep=0.5"]
    assert main(["transformer-word", *flags, *arguments]) == 0
    earlier, later = ModelFolder(FORMAT_1), ModelFolder(tmp_path)
    assert ["grammar" in folder.role("detector") for folder in (earlier, later)] == [False, True]
    assert later.read("phrases.safetensors") == earlier.read("phrases.safetensors")
    inputs, outputs = read(later, TYPO)
    before = load_graph(FORMAT_1 / earlier.role("detector")["graph"]["gpu"])(inputs)
    torch.testing.assert_close(outputs["scores"], before["scores"], atol=0.3, rtol=0.01)


def test_weights_of_another_shape_are_refused():
    with pytest.raises(InputError, match="another network"):
        load_weights(perceptron(5, 4, 2), [save(perceptron(3, 4, 2).state_dict())])


def test_frozen_layers_stay_as_they_are(models, train):
    before = load_spelling_network(models, corrects=False)[0].state_dict()
    after = train(f"--init={models.path}", "--steps=3", "--freeze=1").state_dict()
    biases = ["encoder.features.bias", "encoder.blocks.0.mix.bias", "encoder.expectation.0.bias", "head.0.bias"]
    assert [torch.equal(before[name], after[name]) for name in biases] == [True, True, False, False]


def test_replayed_batches_train_the_heads_without_the_encoder(train, monkeypatch):
    calls, losses, forward = [], SpellingTask.losses, Encoder.forward
    monkeypatch.setattr(SpellingTask, "losses", lambda *given: calls.append("heads") or losses(*given))
    monkeypatch.setattr(Encoder, "forward", lambda *given: calls.append("encoder") or forward(*given))
    train("--steps=12", "--replay=1")
    assert (calls.count("encoder"), calls.count("heads")) == (12, 14)


def test_a_student_takes_up_its_teachers_belief(models, train, monkeypatch):
    teacher, tokens = load_spelling_network(models, corrects=False)
    teacher.grammar[2].bias.data[0] = 10
    monkeypatch.setattr("misprint_train.tasks.spelling._load_teacher", lambda *_: teacher)
    inputs = detector_inputs(tokens, models.lexicon("detector"), Example(split_words(TYPO)))
    alone, taught = (
        train("--steps=25", *flag)(inputs)["grammar"][:6, 0] for flag in ([], [f"--teacher={models.path}"])
    )
    assert taught.min() > alone.max() + 1


def test_a_teacher_needs_the_grammar_output(models, flags, train, tmp_path, capsys):
    train("--steps=1", f"--teacher={models.path}")
    assert ModelFolder(tmp_path).role("detector")["recipe"]["runs"][0]["taught"]
    assert main(["transformer-plus", *flags, f"--out={tmp_path}", f"--teacher={FORMAT_1}"]) == 2
    assert "cannot be a teacher" in capsys.readouterr().err


def test_real_pairs_come_mostly_at_the_end_and_only_so_often():
    def share(done, tokens):
        return pair_share(600_000, Progress(tokens=int(done * tokens), done=done))

    assert (share(0.1, 2e6), share(0.9, 2e6)) == (0.05, 0.3)
    assert share(0.9, 1e9) * 0.4e9 == pytest.approx(2 * 600_000)


@pytest.mark.parametrize("rate", [1 / 300, 1 / 3000])
def test_calibration_finds_the_true_odds(rate):
    # For normal distributions around 2 and -2, the log likelihood ratio is four times the value.
    torch.manual_seed(0)
    clean = torch.randn(60_000) - 2
    clean[: round(len(clean) * rate / 2)] += 4
    slope, offset = calibration.fit_lines(torch.randn(2000) + 2, clean, rate)[0].tolist()
    assert (slope, offset) == pytest.approx((4, np.log(rate)), abs=0.4)


def test_fine_tuning_teaches_the_lexicon_a_field(models, flags, tmp_path):
    (tmp_path / "own.txt").write_text("".join(f"The zorblat reads page {page} today.\n" for page in range(30)))
    arguments = [f"--corpus={tmp_path}", f"--init={models.path}", f"--out={tmp_path / 'out'}", "--steps=1"]
    assert main(["tr", *flags, *arguments]) == 0
    lexicon = ModelFolder(tmp_path / "out").lexicon("whitespace")
    assert (lexicon.uses("zorblat"), lexicon.uses("today")) == (30, 30 + 64)
    assert list(lexicon.listed("recieve")[0]) == ["receive"]


def test_a_seed_repeats_a_run(models, flags, tmp_path):
    for seed in (0, 1):
        assert main(["tr", *flags, f"--out={tmp_path / str(seed)}", "--steps=2", f"--seed={seed}"]) == 0
    same, other = (ModelFolder(tmp_path / seed).read("tr.safetensors") for seed in "01")
    assert same == models.read("tr.safetensors") != other


def test_a_seed_repeats_a_run_on_the_tables(train):
    first, same, other = (train("--steps=2", f"--seed={seed}").head[0].weight for seed in (0, 0, 1))
    assert torch.equal(first, same) and not torch.equal(first, other)


def test_a_resumed_run_builds_its_tables_again_only_if_they_would_differ(train, tmp_path, monkeypatch):
    builds, build = [], cache.build_tables
    monkeypatch.setattr(cache, "build_tables", lambda *given: builds.append(given[2]) or build(*given))
    with monkeypatch.context() as patch:
        patch.setattr(SpellingTask, "export", lambda _: sys.exit())
        for arguments in (["--steps=1"], ["--steps=2"], ["--steps=3", "--typos=100"]):
            with pytest.raises(SystemExit):
                train(*arguments)
    train("--steps=3")
    assert builds == [200, 100]
    assert not list(tmp_path.glob("*.checkpoint*"))


def test_a_lexicon_that_is_given_stays_as_it_is(models, flags, tmp_path):
    (tmp_path / "own.txt").write_text("The zorblat reads a page today.\n" * 30)
    arguments = [f"--corpus={tmp_path}", f"--lexicon={models.path}", f"--out={tmp_path / 'out'}", "--steps=1"]
    assert main(["tr", *flags, *arguments]) == 0
    assert ModelFolder(tmp_path / "out").read("lexicon.safetensors") == models.read("lexicon.safetensors")


def test_a_run_can_keep_a_share_of_its_start(models, flags, tmp_path):
    for keep in ("0", "0.25"):
        assert (
            main(["tr", *flags, f"--init={models.path}", f"--out={tmp_path / keep}", "--steps=2", "--keep", keep]) == 0
        )
    folders = (models, ModelFolder(tmp_path / "0"), ModelFolder(tmp_path / "0.25"))
    start, end, mixed = (load_whitespace(folder).space[1].bias.item() for folder in folders)
    assert (mixed - end) / (start - end) == pytest.approx(0.25, abs=0.01)


def test_a_stopped_run_resumes(flags, tmp_path, monkeypatch):
    def stop(_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(WhitespaceTask, "export", stop)
        main(["tr", *flags, f"--out={tmp_path}", "--steps=2"])
    batches, losses = [], WhitespaceTask.losses
    monkeypatch.setattr(
        WhitespaceTask, "losses", lambda task, batch: batches.append(torch.is_grad_enabled()) or losses(task, batch)
    )
    assert main(["tr", *flags, f"--out={tmp_path}", "--steps=3"]) == 0
    assert sum(batches) == 1


def test_minutes_bound_a_run(train, tmp_path):
    train("--minutes=1e-9")
    assert ModelFolder(tmp_path).role("detector")["recipe"]["runs"][0]["steps"] == 1


def test_two_ranks_train_one_model(flags, tmp_path):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--local-addr=127.0.0.1"]
    launcher += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0"]
    arguments = ["transformer-word", *flags, f"--out={tmp_path}", "--steps=2", "--rows=2"]
    subprocess.run([*launcher, "-m", "misprint_train", *arguments], check=True)
    [run] = ModelFolder(tmp_path).role("detector")["recipe"]["runs"]
    assert run["steps"] == 2
    # Two steps of one rank hold 512 tokens at most.
    assert 768 < run["tokens"] <= 1024


def test_bad_input_gets_one_line(models, flags, tmp_path, capsys):
    damaged, newer = (shutil.copytree(models.path, tmp_path / name) for name in ("damaged", "newer"))
    (damaged / "tr.safetensors").write_bytes(b"")
    (newer / "manifest.json").write_text(json.dumps({"format": 3}))
    (tmp_path / "list.tsv").write_text("teh,the\n")
    for flag, message in {
        f"--corpus={tmp_path}": "holds no text",
        f"--misspellings={tmp_path}": "list.tsv:1: expected a misspelling, a tab",
        f"--dictionaries={tmp_path}": "american-english is missing",
        f"--init={damaged}": "tr.safetensors is missing or damaged",
        f"--init={newer}": "model format 3",
        "--keep=0.5": "needs --init",
        "--rows=4": "are for transformer-plus",
        "--calibrate-on=novels": "holds no novels.txt",
    }.items():
        assert main(["tr", *flags, f"--out={tmp_path / 'out'}", "--steps=1", flag]) == 2
        assert re.fullmatch(f"misprint-train: .*{message}.*\n", capsys.readouterr().err)


def test_a_half_clean_benchmark(models, data, tmp_path):
    text = data / "corpus/everyday-a.txt"
    folders = [f"--models={models.path}", f"--misspellings={data / 'misspellings'}", f"--out={tmp_path}"]
    assert benchmark.main([str(text), *folders, "--noise=artificial", "--rate=1", "--half-clean"]) == 0
    typed, intended = ((tmp_path / name).read_text().splitlines() for name in ("corrupt.txt", "correct.txt"))
    assert intended == text.read_text().splitlines()
    assert sum(a == b for a, b in zip(typed, intended, strict=True)) == len(intended) // 2
