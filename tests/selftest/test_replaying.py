"""A self-test's bundle gives the same report on a machine that has neither the runtime nor the model."""

import re

import pytest
from doctor import alarms, as_measured, report
from images import tool
from systems import FAULTY

STAND_IN = ["--delegate", "/mnt/delegate.so"]


def replayed_like(on_board, out, *options):
    replayed = report("check", out / "b.tar.xz", *options)
    assert as_measured(replayed) == as_measured(on_board) and "other findings" not in on_board["stderr"]
    return replayed


@pytest.mark.parametrize("mode, result", [("split", "ok"), ("no-device", "failed"), ("crash", "crashed")])
def test_each_result_replays(selftest, tmp_path, mode, result):
    on_board = selftest(*STAND_IN, "--option", f"mode={mode}", "--bundle", "/out/b.tar.xz", out=tmp_path)
    assert replayed_like(on_board, tmp_path)["inferences"][0]["result"] == result


def test_a_missed_time_budget_replays(selftest, files, tmp_path):
    on_board = selftest("--max-ms", "0.001", "-o", "/out/b.tar.xz", out=tmp_path,
                        recipe="format: tflite, delegate: /mnt/delegate.so, options: mode=right")
    assert alarms(replayed_like(on_board, tmp_path, "--rules", files / "pack")) == ["selftest.over-budget"]


def test_it_holds_the_culprit_but_no_weights_inputs_or_secrets(selftest, files, generated_models, tmp_path):
    (files / "frame.raw").write_bytes(b"FAKE" * (32 * 32 * 3 // 4))
    on_board = selftest("--model", "/mnt/net251.tflite", "--input", "/mnt/frame.raw", "--option", "fault=garbage",
                        "--option", "at=op100_Depthwise", "--env", "LICENSE_TOKEN=FAKEvariable1", "--locate",
                        "-o", "/out/b.tar.xz", recipe=f"format: tflite, delegate: {FAULTY[1]}", out=tmp_path)
    assert replayed_like(on_board, tmp_path, "--rules", files / "pack")["inferences"][0]["culprits"]
    held, model = tool("tar", "-xOf", tmp_path / "b.tar.xz"), (files / "net251.tflite").read_bytes()
    samples = [model[at:at + 32] for at in range(0, len(model) - 32, len(model) // 200)]
    assert b"FAKE" not in held and not any(one in held for one in samples if re.search(rb"[\x80-\xff]{3}", one))
