"""The runtime's side of these tests needs `npm ci` in the repository."""

import json
import subprocess
from dataclasses import replace
from functools import cache

import pytest
import torch
from conftest import REPOSITORY

from misprint_train.cli import main
from misprint_train.data.example import Mistake, compare
from misprint_train.data.letters import END, START, letter_ids
from misprint_train.data.passage import collate_passages, cut
from misprint_train.data.script import scripts
from misprint_train.export.folder import ModelFolder
from misprint_train.family import FAMILY
from misprint_train.family.gnn import word_graph
from misprint_train.family.member import Size
from misprint_train.family.tr_plus import as_typed
from misprint_train.tasks.family import load_member, reader_for
from misprint_train.tasks.whitespace import load_whitespace

TINY = Size(width=96, heads=4, layers=2, decoder_layers=1, rate=3e-3, batch=512)
TYPED, INTENDED = "Our readers descirbe the lettxrs today.", "Our readers describe the letters today."
FLAGGED = "descirbe,lettxrs"
# PyTorch computes in floats; the graphs also round their activations to int8.
INT8 = 0.1


def having(role):
    return [name for name, kind in FAMILY.items() if role in kind.roles]


@pytest.fixture(scope="module")
def trained(flags, tmp_path_factory):
    root = tmp_path_factory.mktemp("family")

    @cache
    def train(name):
        steps = 30 if name == "tr" else 300 if "corrector" in FAMILY[name].roles else 120
        backbone = [] if name == "tr" else [f"--backbone={train('tr').path}", f"--lexicon={train('tr').path}"]
        with pytest.MonkeyPatch.context() as patch:
            for kind in FAMILY.values():
                patch.setattr(kind, "presets", {"cpu": TINY})
            assert main([name, *flags, *backbone, f"--out={root / name}", f"--steps={steps}"]) == 0
        return ModelFolder(root / name)

    return train


@pytest.fixture(scope="module")
def served(trained):
    """What the TypeScript runtime makes of a text, with these models over the shipped ones."""
    probe = REPOSITORY / "node_modules/.cache/misprint-probe.mjs"
    options = ["--bundle", "--platform=node", "--format=esm", "--packages=external", f"--outfile={probe}"]
    subprocess.run(["node_modules/.bin/esbuild", "test/spelling/probe.ts", *options], cwd=REPOSITORY, check=True)

    @cache
    def serve(*names, text=TYPED, flagged=FLAGGED):
        folders = [REPOSITORY / "models", *(trained(name).path for name in names)]
        return json.loads(subprocess.check_output(["node", probe, text, flagged, *folders]))

    return serve


def tensors(given):
    return {name: torch.tensor(value["data"]).reshape(value["dims"]) for name, value in given.items()}


def surest(result, count, text=TYPED):
    detections = sorted(result["detections"], key=lambda found: -found["confidence"])[:count]
    return {text[found["start"] : found["end"]] for found in detections}


def firsts(suggestions):
    return [own[0]["text"] for own in suggestions]


@pytest.mark.parametrize("name", having("detector"))
def test_a_detector_learns(served, name):
    assert surest(served(name), 2) == {"descirbe", "lettxrs"}


@pytest.mark.parametrize("name", having("corrector"))
def test_a_corrector_learns(served, name):
    result = served(name)
    assert firsts(result["greedy"]) == firsts(result["suggestions"]) == ["describe", "letters"]


@pytest.mark.parametrize("name", having("corrector"))
def test_a_beam_widens_the_choice_for_typos_near_several_words(served, name):
    # A tiny model may leave any one word a single fix, and which word varies with the noise and the processor.
    result = served(name, text="Our readers describe tha frm fom home and thn leave.", flagged="tha,frm,fom,thn")
    greedy, wide = result["greedy"], result["suggestions"]
    # Where the likeliest spelling is the typo itself, greedy decoding offers nothing.
    assert max(map(len, greedy)) <= 1 < max(map(len, wide))
    assert "then" in [one["text"] for one in wide[-1]]
    assert all(sum(one["probability"] for one in own) <= 1.001 for own in wide)


@pytest.mark.parametrize("name", having("whitespace"))
def test_a_whitespace_model_learns(served, name):
    result = served(name, text="Our rea ders describethe letters.", flagged="rea ders")
    assert result["repaired"] == "Our readers describe the letters."


@pytest.mark.parametrize("name", FAMILY)
@torch.no_grad()
def test_the_runtime_computes_what_pytorch_does(trained, served, name):
    folder, role = trained(name), FAMILY[name].roles[0]
    network, tokens = load_member(folder, role)
    batch = collate_passages([reader_for(network, tokens).read(compare(TYPED, INTENDED), folder.lexicon(role))])
    calls = [call for call in served(name)["calls"] if call["graph"].startswith(f"{name}.")]
    compared, prompts = set(), []
    for call in calls:
        given, [(output, computed)] = tensors(call["inputs"]), tensors(call["outputs"]).items()
        if output == "next":
            everything = torch.ones(1, 1, dtype=torch.bool)
            expected = network.decoder(given["states"].float(), everything, given["spelled"], given["guide"])[:, -1]
            assert (computed.exp() - expected.exp()).abs().sum(1).mean() < 2 * INT8
            prompts += zip(given["spelled"].tolist(), given["guide"].tolist(), strict=True)
        else:
            for key, value in given.items():
                torch.testing.assert_close(value, batch["spacing" if key == "features" else key], check_dtype=False)
            expected = (
                network.spaces(batch["letters"], batch["spacing"]) if output == "spaces" else network(batch)[output]
            )
            assert (computed - expected).norm() < INT8 * expected.norm()
        compared.add(output)
    outputs = {"detector": ["verdicts"], "corrector": ["states", "next"], "whitespace": ["spaces"]}
    assert compared == {output for role in network.roles for output in outputs[role]}
    if prompts:
        # The decoder is led to the end of the last fix as it is in training.
        length = int(batch["guide"][-1, :, 2].nonzero().max()) + 1
        assert (batch["spelled"][-1, :length].tolist(), batch["guide"][-1, :length].tolist()) in prompts


@pytest.mark.parametrize("names", [("seq2seq-tr", "gnn-plus", "tr"), ("tr-plus-plus", "transformer", "seq2seq")])
def test_models_from_several_folders_combine(served, names):
    result = served(*names)
    assert {call["graph"].split(".")[0] for call in result["calls"]} == set(names)
    assert surest(result, 2) == {"descirbe", "lettxrs"}
    assert firsts(result["suggestions"]) == ["describe", "letters"]


def test_the_word_graph_has_the_edges_of_the_thesis():
    words = {"Corect": ["C", "ore", "ct"], "this": ["#this"], "sentesne": ["#sent", "es", "ne"], "!": ["#!"]}
    # A fifth word and a ninth token are padding.
    bounds = torch.tensor([[[0, 2], [3, 3], [4, 6], [7, 7], [-1, -1]]])
    nodes = {"word": list(words), "token": [token for own in words.values() for token in own]}
    edges = {
        (nodes[source][start], edge, nodes[target][end])
        for (source, edge, target), mask in word_graph(torch.zeros(1, 9), bounds).items()
        for end, start in mask[0].nonzero().tolist()
    }
    assert edges == {
        *((a, "connects_to_word", b) for a in words for b in words if a != b),
        *((a, "connects_to_token", b) for own in words.values() for a in own for b in own if a != b),
        *((token, "in", word) for word, own in words.items() for token in own),
        *((node, "self", node) for own in nodes.values() for node in own),
    }
    assert len(edges) == 12 + 12 + 8 + 12


def test_labels_of_repaired_words_map_back_to_the_words_as_typed():
    # "a bc de fg" is repaired to "ab c de fg", in which "de" is misspelled.
    repaired = torch.tensor([0, 0, 1, 2, 2, 3, 3]) == torch.arange(4)[None, :, None]
    changes, bounds = torch.tensor([[9.0, 9, 9, -9, -9, -9, -9]]), torch.tensor([[[0, 0], [1, 2], [3, 4], [5, 6]]])
    verdicts = as_typed(torch.tensor([[-9.0, -9, 9, -9]]), repaired, changes, torch.ones(1, 7, 8), bounds)
    assert (verdicts[0] > 0).int().tolist() == [[1, 0, 0], [1, 1, 1], [1, 0, 0], [0, 0, 0]]


def test_the_backbone_stays_frozen(trained):
    before, after = load_whitespace(trained("tr")), load_member(trained("tr-plus"), "detector")[0].backbone
    assert torch.equal(before.letters, after.letters)
    assert torch.equal(before.convolutions[-1].bias, after.convolutions[-1].bias)


def test_a_script_keeps_the_decoders_place():
    example = compare("a ofthe", "a of the")
    [whole], [word] = (scripts(example, [(0, 0), (1, 5)], scope) for scope in ("sequence", "word"))
    assert whole.spelled == [START, *letter_ids("a"), END, *letter_ids("of the"), END]
    assert whole.guide[:6] == [(0, 1, 0), (1, 0, 0), (1, 5, 1), (2, 4, 1), (3, 3, 1), (3, 3, 1)]
    assert (word.first, word.last, word.guide[0], word.guide[-1]) == (1, 5, (0, 5, 1), (5, 0, 1))


def test_a_cut_never_parts_a_mistake():
    parts = list(cut(compare("one two exper iment three", "one two experiment three"), 1))
    assert [len(part.words) for part in parts] == [1, 1, 2, 1]
    assert (parts[2].mistakes, parts[2].gaps) == ([Mistake(0, 1, "experiment")], {1})


@pytest.mark.parametrize("name", FAMILY)
def test_the_thesis_preset_runs(trained, name):
    tiny, tokens = load_member(trained(name), FAMILY[name].roles[0])
    size = replace(FAMILY[name].presets["thesis"], vocabulary=tiny.size.vocabulary, embedding=tiny.size.embedding)
    passage = reader_for(tiny, tokens).read(compare(TYPED, INTENDED), trained("tr").lexicon("whitespace"))
    outputs = FAMILY[name](size)(collate_passages([passage]))
    assert (size.width, size.layers) == (512, 12 if name == "seq2seq-tr" else 6)
    assert outputs
    assert all(value.isfinite().all() for value in outputs.values())


def test_a_run_goes_on_only_from_its_own_kind(trained, flags, tmp_path, capsys):
    arguments = [*flags, f"--init={trained('gnn').path}", f"--out={tmp_path}", "--steps=1"]
    assert main(["gnn", *arguments]) == 0
    assert [run["steps"] for run in ModelFolder(tmp_path).role("detector")["recipe"]["runs"]] == [120, 1]
    for name in ("gnn-plus", "transformer-word"):
        assert main([name, *arguments]) == 2
        assert "is gnn, and " in capsys.readouterr().err
