"""A log as people paste it."""

import gzip

import pytest
from doctor import alarms, doctor, report, words, write

LINES = ["Vx delegate: error_during_init set to 0.", "[     1] HAL user version: 6.4.6.345497",
         "[     2] HAL kernel version: 6.4.8.415784", "E [Init:194]Create tensor fail!", "Segmentation fault"]
PLAIN = "".join(line + "\n" for line in LINES).encode()


def prefixed(prefix, suffix=b""):
    return b"".join(prefix + line.encode() + suffix + b"\n" for line in LINES)


VARIANTS = {
    "crlf": prefixed(b"", b"\r"),
    "colour": prefixed(b"\x1b[1;31m", b"\x1b[0m").replace(b"version", b"\x1b[1mversion\x1b[22m"),
    "timestamps": prefixed(b"2025-03-04T10:11:12.345Z "),
    "journalctl": prefixed(b"Mar 04 10:11:12 verdin python3[812]: "),
    "logcat": prefixed(b"03-04 10:11:12.345  812  830 E tflite  : "),
    "compose": prefixed(b"detector-1  | "),
    "quoted": prefixed(b"> "),
    "stray bytes": prefixed(b"\xff\xfe\xc3 ", b" \x80"),
    "byte order mark": b"\xef\xbb\xbf" + PLAIN,
    "utf-16": PLAIN.decode().encode("utf-16"),
    "no last newline": PLAIN.rstrip(),
    "gzip": gzip.compress(PLAIN),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_pasting_does_not_change_the_answer(tmp_path, variant):
    expected = report("log", write(tmp_path / "app.log", PLAIN))["findings"][0]
    result = report("log", write(tmp_path / "app.log", VARIANTS[variant]))
    found = result["findings"][0]
    assert (result["status"], found["rule"], found["title"]) == (1, expected["rule"], expected["title"])
    assert "345497" in found["title"] + found["explanation"]
    assert found["evidence"][0]["source"].endswith("app.log:2")


def test_standard_input_is_read():
    result = report("log", "-", input=PLAIN.decode())
    assert len(alarms(result)) == 1 and "Create tensor fail" in words(result["findings"][0]["consequences"])


def test_a_message_deep_in_one_long_line_is_found(tmp_path):
    line = b"x " * 400_000 + b"libfoo.so.1: cannot open shared object file: No such file or directory" + b" y" * 400_000
    finding = report("log", write(tmp_path / "app.log", line))["findings"][0]
    assert finding["subject"] == "libfoo.so.1" and len(finding["evidence"][0]["text"]) <= 400


def test_an_unknown_failure_shows_its_first_errors(tmp_path):
    result = report("log", write(tmp_path / "app.log", "starting\nERROR: the flux is low\ndone\n"))
    assert (result["status"], result["verdict"], alarms(result)) == (3, "unknown", [])
    assert result["findings"][0]["evidence"] == [{"source": f"{tmp_path}/app.log:2", "text": "ERROR: the flux is low"}]


def test_an_empty_log_has_no_verdict(tmp_path):
    assert report("log", write(tmp_path / "app.log", ""))["status"] == 3


def test_a_truncated_archive_is_refused(tmp_path):
    cut = gzip.compress(bytes(range(256)) * 4000)[:-500]
    assert report("log", write(tmp_path / "app.log.gz", cut))["status"] == 2


def test_control_characters_do_not_reach_the_terminal(tmp_path):
    done = doctor("log", write(tmp_path / "app.log", "error: \x1b]0;owned\x07 \u202e\n"))
    assert "owned" in done.stdout and done.stdout.replace("\n", "").isprintable() and done.stdout.isascii()


@pytest.mark.parametrize("step", [1, -1])
def test_independent_warnings_are_all_kept(step):
    lines = ["hybrid data type is not supported in conv2d", "Failed to open library libNNVXCBinary.so"]
    assert len(set(alarms(report("log", "-", input="\n".join(lines[::step]))))) == 2


@pytest.mark.parametrize("address, status", [("0x10", 3), ("0x9fffffff", 3), ("0xA0000000", 1), ("0x100000000", 1)])
def test_hexadecimal_numbers_are_compared_by_value(tmp_path, address, status):
    when = '{a: {at_least: "0xa0000000"}}'
    write(tmp_path / "a.yaml",
          f'signatures: [{{match: "at (?P<a>0x.+)", when: {when}, candidates: [library.missing]}}]')
    assert report("log", "-", "--rules", tmp_path, input=f"at {address}")["status"] == status


@pytest.mark.parametrize("command", [["rules", "lint"], ["log", "-"]])
def test_a_signature_without_candidates_is_refused_with_its_line(tmp_path, command):
    write(tmp_path / "a.yaml", "signatures:\n- {match: boom, candidates: []}\n")
    done = doctor(*command, "--rules", tmp_path, input="boom")
    assert done.returncode == 2 and "a.yaml:2" in done.stderr


@pytest.mark.parametrize("word", ["0x8000044f", "-2147482545", "2147484751", "0X8000044F", "aee_ebadfd"])
def test_a_code_is_explained_in_every_spelling(word):
    text = doctor("explain", word).stdout
    assert all(part in text for part in ("AEE_EBADFD", "79", "0x4f", "0x8000044f", "-2147482545", "2147484751"))


def test_a_number_is_explained_in_every_family():
    assert all(name in doctor("explain", "-5").stdout for name in ("EIO", "VX_ERROR_", "gcvSTATUS_", "RKNN_ERR_"))
    assert "CUSTOM" in doctor("explain", "32").stdout and doctor("explain", "987654321").returncode == 2


@pytest.mark.parametrize("bare", ["8000044f", "80000406", "8000040E", "fffffffb", "ffffffff80000406", "44f"])
def test_hexadecimal_is_explained_without_its_0x(bare):
    assert doctor("explain", bare).stdout == doctor("explain", "0x" + bare).stdout != ""


def drafted(tmp_path, log, line_end="\n"):
    draft = doctor("rules", "new", "--log", "-", input=log).stdout
    pack = write(tmp_path / "pack/new.yaml", draft.replace("\n", line_end).encode()).parent
    assert doctor("rules", "test", "--rules", pack, "--only", "local.*").stdout == "1 passed, 0 failed\n"
    return lambda other: "local.new-fault" in alarms(report("log", "-", "--rules", pack, input=other))


def test_a_draft_knows_an_error_by_both_of_its_lines(tmp_path):
    log = "[HailoRT] [error] setup failed:\n   stream 3 is missing\n"
    fires_on = drafted(tmp_path, log)
    assert fires_on(log) and not fires_on(log.replace("is missing", "is busy"))


@pytest.mark.parametrize("prefix", ["Jan 02 10:11:12 myboard detect[812]: ", "Jan  2 10:11:12 myboard detect: ",
                                    "2025-01-02T10:11:12+0100 myboard detect[812]: ", "> detect-1  | ", "W/app ( 8): "])
def test_a_draft_leaves_out_how_the_log_was_collected(tmp_path, prefix):
    assert drafted(tmp_path, prefix + "failed to start the pipeline\n")("failed to start the pipeline\n")


def test_a_draft_keeps_words_of_any_script_and_needs_some(tmp_path):
    fires_on = drafted(tmp_path, "E RKNN: [10:11:12.345] 模型加载失败\n")
    assert fires_on("E RKNN: [11:00:00.000] 模型加载失败\n") and not fires_on("E RKNN: [11:00:00.000] 内存不足\n")
    assert "has no words" in doctor("rules", "new", "--log", "-", input="E RKNN: [10:11:12.345] -1\n").stderr


@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_a_pack_may_have_any_line_ends(tmp_path, line_end):
    log = "E RKNN: [10:11:12.345] bad tensor layout for core 2\n"
    assert drafted(tmp_path, log, line_end)(log)


@pytest.mark.parametrize("line", ["12:01:07 acme: core 3 of /dev/acme0 failed (it's at 0x1f00)",
                                  "E [setup:12]Tensor [3] has no {rank}"])
def test_a_new_rule_lints_passes_and_recognises_the_next_such_log(tmp_path, line):
    log = write(tmp_path / "a.log", f"starting\n{line}\n")
    pack = write(tmp_path / "pack/new.yaml", doctor("rules", "new", "--log", log).stdout).parent
    assert doctor("rules", "test", "--rules", pack, "--only", "local.*").stdout == "1 passed, 0 failed\n"
    again = write(tmp_path / "b.log", line.replace("3", "14").replace("1f00", "2e"))
    assert alarms(report("log", again, "--rules", pack)) == ["local.new-fault"]
    assert "already recognised" in doctor("rules", "new", "--log", log, "--rules", pack).stderr
