import json
import re
import shutil
import subprocess
import sys

import numpy as np
import onnxruntime
import pytest
import torch
from safetensors.torch import save

from misprint_train import benchmark
from misprint_train.cli import main
from misprint_train.data.candidates import CANDIDATE_FEATURES
from misprint_train.data.example import compare
from misprint_train.data.windows import Reader, collate
from misprint_train.export.folder import ModelFolder
from misprint_train.export.weights import load_weights
from misprint_train.networks.encoder import Encoder
from misprint_train.networks.layers import perceptron
from misprint_train.tasks.spelling import SpellingTask, candidates_of, load_speller, verdicts
from misprint_train.tasks.whitespace import WhitespaceTask, load_whitespace


@pytest.fixture(scope="module")
def trained(flags, tmp_path_factory):
    out = tmp_path_factory.mktemp("models")
    assert main(["transformer-word", *flags, f"--out={out}", "--steps=40"]) == 0
    assert main(["tr", *flags, f"--out={out}", "--steps=2"]) == 0
    return ModelFolder(out)


def read(folder, typed, intended):
    network, tokens = load_speller(folder, corrects=False)
    window = Reader(tokens, corrects=False).read(compare(typed, intended), folder.lexicon("detector"))
    batch = collate([window], tokens.pad)
    with torch.no_grad():
        return batch, verdicts(network, batch).numpy()


def test_two_runs_fill_one_folder(trained):
    assert list(trained.manifest["roles"]) == ["corrector", "detector", "whitespace"]
    assert {path.name for path in trained.path.iterdir()} == {"manifest.json", *trained.manifest["files"]}
    assert ["phrases.safetensors" in trained.role(name)["files"] for name in ("corrector", "detector")] == [True, False]
    thresholds = trained.role("detector")["thresholds"]
    assert 0 < thresholds["high"] < thresholds["normal"] <= thresholds["low"] < 1


def test_a_tiny_detector_learns(trained):
    _, logits = read(trained, "Our readers recieve the letters today.", "Our readers receive the letters today.")
    assert logits[:6, 0].argmax() == 2


@pytest.mark.parametrize("device", ["cpu", "gpu"])
def test_the_graphs_compute_what_pytorch_does(trained, device):
    batch, logits = read(trained, "The writers descibe a form from hmoe.", "The writers describe a form from home.")
    names = ["tokens", "features", "bounds", "candidate_tokens", "candidate_features", "candidate_slips"]
    bounds, tokens, described = candidates_of(batch, "rival")
    values = [batch["tokens"], batch["features"], bounds, tokens, *described.split(CANDIDATE_FEATURES, -1)]
    session = onnxruntime.InferenceSession(trained.path / trained.role("detector")["graph"][device])
    [computed] = session.run(["verdicts"], {name: value.numpy() for name, value in zip(names, values, strict=True)})
    np.testing.assert_allclose(computed, logits, atol=0.2)


def test_an_export_loads_back_and_goes_on(trained, flags, tmp_path):
    text = ("Our readers recieve the letters.", "Our readers receive the letters.")
    for steps in (0, 5):
        out = f"--out={tmp_path / str(steps)}"
        assert main(["transformer-plus", *flags, f"--init={trained.path}", out, f"--steps={steps}"]) == 0
    before, same, after = (read(ModelFolder(path), *text)[1] for path in (trained.path, tmp_path / "0", tmp_path / "5"))
    np.testing.assert_allclose(same, before, atol=0.1)
    assert 0 < np.abs(after - same).max() < 3
    later = ModelFolder(tmp_path / "5")
    assert list(later.manifest["roles"]) == ["detector"]
    assert [run["steps"] for run in later.role("detector")["recipe"]["runs"]] == [40, 5]
    assert later.read("embeddings.safetensors") == trained.read("embeddings.safetensors")


def test_frozen_layers_stay_as_they_are(trained, flags, tmp_path):
    arguments = [f"--init={trained.path}", f"--out={tmp_path}", "--steps=3", "--freeze=1"]
    assert main(["transformer-plus", *flags, *arguments]) == 0
    before, after = (load_speller(folder, False)[0].state_dict() for folder in (trained, ModelFolder(tmp_path)))
    biases = ["encoder.features.bias", "encoder.blocks.0.mix.bias", "encoder.expectation.0.bias", "head.0.bias"]
    assert [torch.equal(before[name], after[name]) for name in biases] == [True, True, False, False]


def test_replayed_batches_train_the_heads_without_the_encoder(trained, flags, tmp_path, monkeypatch):
    calls, losses, forward = [], SpellingTask.losses, Encoder.forward
    monkeypatch.setattr(SpellingTask, "losses", lambda *given: calls.append("heads") or losses(*given))
    monkeypatch.setattr(Encoder, "forward", lambda *given: calls.append("encoder") or forward(*given))
    monkeypatch.setattr(SpellingTask, "export", lambda _: ({}, {"detector": {}}))
    assert main(["transformer-word", *flags, f"--out={tmp_path}", "--steps=12", "--replay=1"]) == 0
    assert (calls.count("encoder"), calls.count("heads")) == (12, 14)


def test_a_network_with_more_features_and_units_computes_what_the_saved_one_did():
    saved, wider, given = perceptron(3, 4, 2), perceptron(5, 6, 2), torch.randn(7, 5)
    load_weights(wider, [save(saved.state_dict())])
    torch.testing.assert_close(wider(given), saved(given[:, :3]))


def test_the_word_alone_speaks_against_a_typo_and_not_about_a_known_word(trained):
    network, _ = load_speller(trained, corrects=False)
    batch, _ = read(trained, "Our readers descirbe", "Our readers describe")
    bounds, tokens, described = candidates_of(batch, "rival")
    logits = network.lexical(network.encoder, batch["features"][0, bounds[:, 0]], tokens, described)
    assert logits.sign().flatten().tolist() == [0, 0, 1]


def test_fine_tuning_teaches_the_lexicon_a_field(trained, flags, tmp_path):
    (tmp_path / "own.txt").write_text("".join(f"The zorblat reads page {page} today.\n" for page in range(30)))
    arguments = [f"--corpus={tmp_path}", f"--init={trained.path}", f"--out={tmp_path / 'out'}", "--steps=1"]
    assert main(["tr", *flags, *arguments]) == 0
    lexicon = ModelFolder(tmp_path / "out").lexicon("whitespace")
    assert (lexicon.uses("zorblat"), lexicon.uses("today")) == (30, 30 + 64)
    assert list(lexicon.listed("recieve")[0]) == ["receive"]


def test_a_seed_repeats_a_run(trained, flags, tmp_path):
    for seed in (0, 1):
        assert main(["tr", *flags, f"--out={tmp_path / str(seed)}", "--steps=2", f"--seed={seed}"]) == 0
    same, other = (ModelFolder(tmp_path / seed).read("tr.safetensors") for seed in "01")
    assert same == trained.read("tr.safetensors") != other


def test_a_run_can_keep_a_share_of_its_start(trained, flags, tmp_path):
    for keep in ("0", "0.25"):
        assert (
            main(["tr", *flags, f"--init={trained.path}", f"--out={tmp_path / keep}", "--steps=2", "--keep", keep]) == 0
        )
    folders = (trained, ModelFolder(tmp_path / "0"), ModelFolder(tmp_path / "0.25"))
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


def test_minutes_bound_a_run(flags, tmp_path, monkeypatch):
    monkeypatch.setattr(SpellingTask, "export", lambda _: ({}, {"detector": {}}))
    assert main(["transformer-plus", *flags, f"--out={tmp_path}", "--minutes=1e-9"]) == 0
    assert ModelFolder(tmp_path).role("detector")["recipe"]["runs"][0]["steps"] == 1


def test_two_ranks_train_one_model(trained, flags, tmp_path):
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--local-addr=127.0.0.1"]
    launcher += ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0"]
    subprocess.run([*launcher, "-m", "misprint_train", "tr", *flags, f"--out={tmp_path}", "--steps=2"], check=True)
    [alone], [together] = (f.role("whitespace")["recipe"]["runs"] for f in (trained, ModelFolder(tmp_path)))
    assert together["steps"] == 2
    assert together["tokens"] > 1.5 * alone["tokens"]


def test_bad_input_gets_one_line(trained, flags, tmp_path, capsys):
    damaged, newer = (shutil.copytree(trained.path, tmp_path / name) for name in ("damaged", "newer"))
    (damaged / "tr.safetensors").write_bytes(b"")
    (newer / "manifest.json").write_text(json.dumps({"format": 2}))
    (tmp_path / "list.tsv").write_text("teh,the\n")
    for flag, message in {
        f"--corpus={tmp_path}": "holds no text",
        f"--misspellings={tmp_path}": "list.tsv:1: expected a misspelling, a tab",
        f"--dictionaries={tmp_path}": "american-english is missing",
        f"--init={damaged}": "tr.safetensors is missing or damaged",
        f"--init={newer}": "model format 2",
        "--keep=0.5": "needs --init",
    }.items():
        assert main(["tr", *flags, f"--out={tmp_path / 'out'}", "--steps=1", flag]) == 2
        assert re.fullmatch(f"misprint-train: .*{message}.*\n", capsys.readouterr().err)


def test_a_half_clean_benchmark(trained, data, tmp_path):
    text = data / "corpus/everyday-a.txt"
    folders = [f"--models={trained.path}", f"--misspellings={data / 'misspellings'}", f"--out={tmp_path}"]
    assert benchmark.main([str(text), *folders, "--noise=artificial", "--rate=1", "--half-clean"]) == 0
    typed, intended = ((tmp_path / name).read_text().splitlines() for name in ("corrupt.txt", "correct.txt"))
    assert intended == text.read_text().splitlines()
    assert sum(a == b for a, b in zip(typed, intended, strict=True)) == len(intended) // 2
