from random import Random

import pytest
import torch

from misprint_train import loop
from misprint_train.replay import Replay


def batch_of(rows):
    """A screen's kept states, which take no memory on this device."""
    return {"states": torch.empty(2, rows * 128, 768, dtype=torch.half, device="meta")}


@pytest.mark.parametrize(("rows", "replayed"), [(16, 5), (256, 1)])
def test_the_batches_that_are_replayed_fit_two_gigabytes(rows, replayed, capsys):
    replay, seen = Replay(5, Random(0), torch.device("cpu")), {}
    for _ in range(500):
        replay.keep(batch_of(rows))
    for _ in range(1000):
        assert len(drawn := replay.draw()) == replayed
        seen |= {id(batch): batch["states"].nbytes for batch in drawn}
    assert 1.8e9 < sum(seen.values()) <= 2e9
    assert ("each step replays 1" in capsys.readouterr().err) == (replayed == 1)


@pytest.mark.parametrize(("major", "is_used"), [(7, False), (8, True)])
def test_bf16_is_used_only_on_a_gpu_that_has_it_without_emulation(major, is_used, monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 0)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda _: type("Properties", (), {"major": major}))
    monkeypatch.setattr(torch.cuda, "_check_bf16_tensor_supported", lambda _: True)
    with loop._autocast(torch.device("cuda")):
        assert torch.is_autocast_enabled("cuda") == is_used


def test_training_turns_off_the_attention_that_plans_for_each_shape(tmp_path):
    class Task:
        network = torch.nn.Linear(1, 1)

        def parameter_groups(self):
            return [{"params": list(self.network.parameters()), "lr": 1}]

    torch.backends.cuda.enable_cudnn_sdp(True)
    loop.train(Task(), loop.Budget(0, 0), 0, torch.device("cpu"), tmp_path / "checkpoint", 0)
    assert not torch.backends.cuda.cudnn_sdp_enabled()
