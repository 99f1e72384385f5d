"""No output holds a secret of a log, a command line or the environment. Every made-up secret has FAKE in it."""

import html
import json
import os
import random
import shutil
import tarfile
import urllib.parse

import pytest
from doctor import alarms, doctor, report, write

FORMATS = ["text", "json", "markdown", "html", "junit"]
ERROR = "QnnDsp <E> Failed to fetch the model, "
LABELS = ["password", "PASSWD", "db_password", "clientSecret", "api-key", "X-Auth-Token", "psk", "access_token"]
SEPARATORS = ["=", ": ", " = ", " -> ", "\u00a0=\u00a0", "\uff1a", " => "]
QUOTINGS = ["{}", '"{}"', "'two {}'", "[{}]", "\u201c{}\u201d", '0x5555 "{}"', '("bob", "{}")']
ENCODINGS = [
    lambda text: text,
    html.escape,
    lambda text: urllib.parse.quote(text, safe=" "),
    lambda text: json.dumps({"log": text}),
    lambda text: text[:3] + "\x1b[1;31m" + text[3:] + "\x1b[0m",
]


def labelled_secret(chance):
    value = chance.choice(QUOTINGS).format(f"FAKE{chance.getrandbits(32):x}")
    return chance.choice(ENCODINGS)(chance.choice(LABELS) + chance.choice(SEPARATORS) + value)


def outputs(folder, command, *arguments, **options):
    """All that one command writes, by name."""
    requests = [word for name in FORMATS for word in ("--report", f"{name}={folder / name}")]
    done = doctor(command, "--full", *requests, *arguments, **options)
    assert done.returncode in (0, 1, 3), done.stderr
    return {"stdout": done.stdout, "stderr": done.stderr, **{name: (folder / name).read_text() for name in FORMATS}}


def leaking(written):
    return [name for name, text in written.items() if "FAKE" in text]


@pytest.mark.parametrize("seed", range(24))
def test_no_output_has_a_labelled_value(seed, image, tmp_path):
    line = ERROR + labelled_secret(random.Random(seed))
    log = write(tmp_path / "app.log", line + "\n")
    bundle = tmp_path / "bundle.tar.xz"
    written = outputs(tmp_path, "capture", image, "--log", log, "-o", bundle, "-vv")
    with tarfile.open(bundle) as archive:
        written["bundle"] = str([archive.extractfile(one).read() for one in archive if one.isfile()])
    written["draft"] = doctor("rules", "new", "--log", log).stdout
    assert all("Failed to fetch" in written[name] for name in ("json", "bundle", "draft"))
    assert leaking(written) == leaking(outputs(tmp_path, "log", log)) == [], line


def test_a_draft_fires_on_the_line_that_had_the_secret(tmp_path):
    log = write(tmp_path / "app.log", "QnnDsp <E> Failed to fetch https://bob:FAKE1@example.org/m?token=FAKE2 err 9\n")
    draft = doctor("rules", "new", "--log", log).stdout
    pack = write(tmp_path / "pack/new.yaml", draft.replace("TODO ", "")).parent
    assert "FAKE" not in draft and alarms(report("log", log, "--rules", pack)) == ["local.new-fault"]
    assert "FAKE2" in doctor("rules", "new", "--log", log, "--keep-private").stdout


def test_a_line_is_cleaned_before_it_is_cut(tmp_path):
    known = "Failed to open device: Permission denied, Try again..."
    for line in (f"password={'x' * 500}FAKE {known}", f"{known} {'x' * 325} rtsp://admin:FAKE{'x' * 99}@cam/",
                 f"password={'x' * 5000}FAKE {known}"):
        written = outputs(tmp_path, "log", write(tmp_path / "app.log", line + "\n"))
        assert leaking(written) == [] and json.loads(written["json"])["verdict"] == "fail"


def test_the_command_line_is_cleaned_and_the_programs_own_output_is_not(tmp_path):
    script = 'echo "QnnDsp <E> Failed to log in with $2 or $API_TOKEN"; exit 1'
    command = ["--", "sh", "-c", script, "sh", "--password", "FAKE-one", "rtsp://admin:FAKE-two@cam/s"]
    environment = {**os.environ, "API_TOKEN": "FAKE-three"}
    written = outputs(tmp_path, "run", "--env", "DB_PASSWORD=FAKE-four", *command, env=environment)
    own_output, diagnosis = written.pop("stdout").split("\n", 1)
    assert own_output.endswith("with FAKE-one or FAKE-three")
    assert leaking({**written, "diagnosis": diagnosis}) == []
    assert "FAKE-two" in outputs(tmp_path, "run", "--keep-private", *command)["json"]


def test_a_summary_cleans_reports_that_kept_their_secrets(tmp_path):
    log = write(tmp_path / "app.log", ERROR + "password=FAKE\n")
    kept = outputs(tmp_path, "log", log, "--keep-private")
    assert set(leaking(kept)) >= set(FORMATS)
    assert "FAKE" not in doctor("summary", tmp_path / "json", "--full").stdout


def test_a_difference_has_no_secret(image, tmp_path):
    other = shutil.copytree(image, tmp_path / "other", symlinks=True)
    write(other / "etc/environment", "TIDL_PASSWORD=FAKE1\nVIV_VX_SOURCE=https://bob:FAKE2@example.org/\n")
    for form in ("text", "json"):
        assert "FAKE" not in doctor("diff", image, other, "--format", form).stdout


def test_a_refusal_has_no_secret():
    done = doctor("check", "--format", "json", "--password=FAKE")
    assert done.returncode == 2 and "FAKE" not in done.stdout + done.stderr


@pytest.mark.parametrize("prefix", ["session_id=cam0", "pass=warmup", "password: FAKE"])
def test_a_label_before_a_known_message_changes_no_diagnosis(prefix, image, tmp_path):
    message = "OSError: libvx_delegate.so: cannot open shared object file: No such file or directory"
    log = write(tmp_path / "app.log", f"{prefix} {message}\n")
    for command in (["log", log], ["check", image, "--log", log]):
        cleaned, kept = ([(one["title"], one["fixes"]) for one in report(*command, *more)["findings"]]
                         for more in ([], ["--keep-private"]))
        assert cleaned == kept and "FAKE" not in str(report(*command))


def test_a_secret_that_is_an_ordinary_word_leaves_the_fix_whole(faulty_image):
    fixes = str(report("check", faulty_image, "--env", "WIFI_SSID=verdin")["findings"][0]["fixes"])
    assert "verdin-imx8mp" in fixes and "removed" not in fixes


def test_ordinary_arguments_stay():
    command = ["false", "--user", "toradex", "--port", "ttyUSB0", "--input-key", "images", "sk-resnet50-int8-quantized"]
    environment = {**os.environ, "SERIAL_PORT": "ttyUSB0", "AUTH_USER": "toradex"}
    assert report("run", "--", *command, env=environment)["command"]["argv"] == command


def test_a_value_that_the_program_prints_without_its_label_is_removed(tmp_path):
    program = write(tmp_path / "app", 'echo "QnnDsp <E> Failed to log in with $B_TOKEN, $C_TOKEN" >&2; exit 1\n')
    environment = {**os.environ, "A_KEY": "Zq7made", "B_TOKEN": "Zq7madeFAKE1"}
    result = report("run", "--", "sh", "-c", f"C_TOKEN=FAKE-two sh {program}", env=environment)
    assert "FAKE" in result.pop("stderr")
    assert "Failed to log in" in str(result) and "FAKE" not in str(result)
