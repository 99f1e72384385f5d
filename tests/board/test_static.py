"""The files that are shipped: the static binaries, their relinking kits, and the package."""

import errno
import json
import os
import random
import re
import subprocess

import pytest
from doctor import DOCTOR, EXAMPLE, FIXED_TIME, PROJECT, doctor, export, write
from images import COMPRESSORS, compressed, ext, squashfs, tarball, wic
from seccomp_filter import ABOVE, refuse_system_calls

ARCHITECTURES = ["aarch64", "x86_64"]
ENVIRONMENT = {**FIXED_TIME, **os.environ}


def output(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **{"env": ENVIRONMENT, **options}).stdout


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_it_is_one_small_static_file_with_its_notices(board_binary, architecture):
    binary = board_binary(architecture)
    assert binary.stat().st_size <= 8_000_000
    assert "There is no dynamic section" in output("readelf", "-d", binary)
    notices = binary.with_suffix(".notices.txt").read_text()
    assert all(name in notices for name in ("systemd=", "kmod=", "elfutils=", "glibc=", "LESSER GENERAL PUBLIC"))


def test_the_unit_and_rule_tests_pass_on_aarch64(board_binary):
    emulated = ["qemu-aarch64-static", board_binary("aarch64")]
    subprocess.run(["ninja", "--quiet", "-j2", "-C", PROJECT / "build/aarch64", "unit_tests"], check=True)
    # The mutation tests run the same code for each file of each board, which would take many minutes here.
    # The tests that kill a child need ptrace, which the emulator lacks.
    selection = "--gtest_filter=-Mutation.*:InterruptionTest.SurvivesAKill*"
    assert "[  PASSED  ]" in subprocess.check_output(
        [emulated[0], PROJECT / "build/aarch64/tests/unit_tests", selection], text=True
    )
    assert output(*emulated, "rules", "test") == doctor("rules", "test").stdout


def test_the_kit_relinks_it(board_binary, tmp_path):
    subprocess.run(["tar", "-xf", board_binary("aarch64").with_suffix(".relink.tar.gz"), "-C", tmp_path], check=True)
    subprocess.run([tmp_path / "relink/relink"], check=True, capture_output=True)
    assert output("qemu-aarch64-static", tmp_path / "relink/npu-doctor", "--version") == doctor("--version").stdout


@pytest.fixture(params=ARCHITECTURES)
def static(request, board_binary):
    """Runs a static binary, which must not reach what cmake/left_out.c stands in for."""
    program = [*(["qemu-aarch64-static"] if request.param == "aarch64" else []), board_binary(request.param)]

    def run(*arguments):
        done = subprocess.run([*program, *arguments], capture_output=True, text=True, env=ENVIRONMENT)
        assert done.returncode >= 0, done.stderr
        return done

    return run


def test_it_reads_every_kind_of_image(static, tmp_path):
    tree = export("nxp-verdin-image-healthy", tmp_path / "tree")
    archive = tarball(tree, tmp_path / "tar")
    for image in [*(compressed(archive, suffix) for suffix in COMPRESSORS),
                  *(squashfs(tree, tmp_path / method, "-comp", method) for method in ("gzip", "xz", "zstd", "lz4")),
                  ext(tree, tmp_path / "casefold", "-Ocasefold"), wic(tree, tmp_path / "wic", "gpt")]:
        done = static("check", image, "--format", "json")
        assert (done.returncode, done.stdout) == (0, doctor("check", image, "--format", "json").stdout)


@pytest.mark.parametrize("suffix", ["xz", "gz", "zst"])
def test_it_writes_every_kind_of_bundle(static, tmp_path, suffix):
    tree, bundle = export(EXAMPLE, tmp_path / "tree"), tmp_path / f"bundle.tar.{suffix}"
    numbers = random.Random(1)
    log = write(tmp_path / "app.log", "".join(f"frame {numbers.randrange(10**9)}\n" for _ in range(20_000)))
    assert static("capture", tree, "--log", log, "-o", bundle).returncode == 0
    assert "boot.overlay-file-missing" in static("check", bundle).stdout
    assert "boot.overlay-file-missing" in doctor("check", bundle).stdout


@pytest.mark.parametrize("version", [5, 6, 7])
def test_it_refuses_a_frame_in_an_early_format_of_zstd(static, tmp_path, version):
    packed = compressed(tarball(export(EXAMPLE, tmp_path / "tree"), tmp_path / "tar"), "zst")
    first = compressed(write(tmp_path / "empty", ""), "zst").read_bytes()
    write(packed, first + bytes([0x20 + version]) + packed.read_bytes()[1:])
    assert static("check", packed).returncode == 2


def pretend_to_be_linux_4_9(refusal=errno.ENOSYS):
    last_call_on_x86_64 = 331
    refuse_system_calls(ABOVE, last_call_on_x86_64, refusal)


def test_where_old_docker_refuses_threads_check_works_and_run_starts_nothing(board_binary, tmp_path):
    def confined(*arguments):
        command = [board_binary("x86_64"), "--format", "json", *arguments]
        return json.loads(output(*command, preexec_fn=lambda: pretend_to_be_linux_4_9(errno.EPERM)))

    assert confined("check", export("nxp-verdin-image-healthy", tmp_path / "board"))["verdict"] == "pass"
    assert "cannot start" in confined("run", "--", "touch", tmp_path / "ran")["error"]["message"]
    assert not (tmp_path / "ran").exists()


def test_it_needs_no_system_call_newer_than_linux_4_9(board_binary, tmp_path):
    board = export("nxp-verdin-image-healthy", tmp_path / "board")
    for arguments in (["check", board], ["check", "--wait", "0.1"], ["run", "--", "cat", "/dev/acme"]):
        old = output(board_binary("x86_64"), "--format", "json", *arguments, preexec_fn=pretend_to_be_linux_4_9)
        assert json.loads(old) == json.loads(output(DOCTOR, "--format", "json", *arguments))


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    subprocess.run(["cpack", "--config", PROJECT / "build/CPackConfig.cmake", "-B", folder], check=True)
    (package,) = folder.glob("*.deb")
    assert "libkmod2" in output("dpkg-deb", "-f", package, "Depends")
    subprocess.run(["dpkg-deb", "-x", package, folder / "root"], check=True)
    return folder / "root/usr"


def test_the_package_works_away_from_the_checkout(installed, tmp_path):
    done = output(installed / "bin/npu-doctor", export(EXAMPLE, tmp_path / "board"), cwd="/", env={})
    assert "boot.overlay-file-missing" in done
    assert re.fullmatch(r"npu-doctor [\d.]+\nrules 1-\w+\n", output(installed / "bin/npu-doctor", "--version"))
    assert (installed / "share/npu-doctor/report.schema.json").exists()
    assert "--wait" in (installed / "share/npu-doctor/examples/npu-doctor.service").read_text()


def test_the_man_page_has_every_command_and_option(installed):
    page = (installed / "share/man/man1/npu-doctor.1").read_text().replace("\\-", "-")
    for command in re.findall(r"(?m)^  ([a-z]+) ", doctor("--help").stdout):
        assert f"npu-doctor {command}" in page
        assert [name for name in re.findall(r"--[a-z-]+", doctor(command, "--help").stdout) if name not in page] == []


def test_the_man_page_has_every_value_and_the_package_its_licence(installed):
    words = re.split(r"[\s,]+", (installed / "share/man/man1/npu-doctor.1").read_text().replace("\\-", "-"))
    for option in ("stack", "soc", "backend", "sdk"):
        assert set(doctor("stacks", "--values", option).stdout.split()) <= set(words)
    assert "the npu-doctor authors" in (installed / "share/doc/npu-doctor/copyright").read_text()


@pytest.mark.parametrize(
    "line, offered",
    [
        ("ex", "explain"),
        ("check --fail", "--fail-on"),
        ("rules li", "list lint"),
        ("--format j", "json junit"),
        ("model --soc imx9", "imx93 imx95 imx943 imx952"),
        ("--require qnn", "qnn qnn:htp qnn:dsp qnn:gpu"),
        ("help self", "selftest"),
        ("explain device.not-in", "device.not-in-group"),
    ],
)
def test_completion(installed, line, offered):
    script = (
        f"source {installed}/share/bash-completion/completions/npu-doctor; COMP_WORDS=({DOCTOR} {line});"
        'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _npu_doctor "$COMP_WORDS" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}";'
        'echo "${COMPREPLY[@]}"'
    )
    assert output("bash", "-c", script).strip() == offered
    # zsh's own compadd, which works only at a prompt, keeps the words that start as the typed one does.
    script = (
        f"words=({DOCTOR} {line}); CURRENT=$#words; compadd() {{ shift; print -r -- ${{(M)@:#$words[CURRENT]*}}; }};"
        f"() {{ source {installed}/share/zsh/site-functions/_npu-doctor; }}"
    )
    assert output("zsh", "-fc", script).strip() == offered
