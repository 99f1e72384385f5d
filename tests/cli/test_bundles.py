"""capture, its console form, and collect.sh."""

import json
import shutil
import subprocess

import pytest
from doctor import PROJECT, alarms, compile_c, diagnosis, doctor, export, report, words, write
from images import tool

SECRETS = [
    "plant-7-line-3",
    "SN00424242",
    "00:14:2d:ab:cd:ef",
    "192.168.77.5",
    "2001:db8::7334",
    "hunter2hunter2",
    "AKIAABCDEFGHIJKLMNOP",
    "colleague",
    "Full Name",
    "s3cr3t-argument",
    "tax-returns",
    "ghp_abcdefghijklmnopqrstuvwx",
    "someone@example.com",
    "unrelated-value",
]
CODE = bytes(range(128, 192))
LATER_RULES = """
accelerator: galcore
checks:
  - {id: later.held, title: A, role: advice, probe: library, with: {name: libteflon.so}}
  - {id: later.absent, title: B, role: advice, probe: file, with: {any_of: [/dev/later]}}
  - {id: later.not-held, title: C, role: advice, probe: file, with: {any_of: [/srv/later/*]}}
  - {id: later.string, title: D, role: advice, probe: content, with: {file: /usr/lib/libGAL.so, match: later}}
  - {id: later.variable, title: E, role: advice, probe: file, when: {env.LATER: {exists: false}}, with: {any_of: /usr}}
"""


def capture(board, *options):
    bundle = board.with_suffix(".tar.xz")
    done = doctor("capture", board, "-o", bundle, *options)
    assert done.returncode == 0 and "other findings" not in done.stderr
    return bundle


def statuses(result):
    return {check["id"]: check["status"] for check in result["checks"]}


def test_secrets_and_code_stay_on_the_board(broken, tmp_path):
    host, serial, mac, ipv4, ipv6, password, key, user, name, argument, folder, token, mail, value = SECRETS
    write(broken / "etc/hostname", host + "\n")
    write(broken / "etc/passwd", f"root:x:0:0:{name}:/root:/bin/sh\n{user}:x:1001:1001::/home/{user}:/bin/sh\n")
    write(broken / "etc/group", f"root:x:0:\nvideo:x:44:{user}\n{user}:x:1001:\n")
    write(broken / f"home/{user}/{folder}/notes", "")
    write(broken / "proc/self/environ", f"PATH=/usr/bin\0DB_PASSWORD={password}\0OTHER={value}\0QNN_TOKEN={token}\0")
    write(broken / "proc/77/cmdline", f"server\0{argument}\0")
    write(broken / "proc/cmdline", f"cma=1G ip={ipv4}::: androidboot.serialno={serial} systemd.hostname={host}\n")
    write(broken / "sys/devices/soc0/serial_number", serial)
    write(
        broken / "var/log/dmesg", f"fec eth0: MAC {mac}\nsystemd[1]: Hostname set to <{host}>.\nchip {serial} ready\n"
    )
    for tree in (broken / "sys/firmware/fdt", *broken.glob("boot/*.dtb")):
        tool("fdtput", "-ts", tree, "/", "serial-number", serial)
        tool("fdtput", "-ts", tree, "/", "local-mac-address", mac)
    (broken / "usr/lib/libtim-vx.so").unlink()
    for path in [*broken.glob("usr/lib/libGAL.so"), *broken.rglob("galcore.ko")]:
        write(path, path.read_bytes() + CODE)
    compile_c(
        broken / "usr/bin/app", f'const char weights[] = {{{",".join(map(str, CODE))}}}; int main() {{ return 0; }}'
    )
    write(broken / "opt/model.tflite", b"\0\0\0\0TFL3" + CODE)
    log = write(
        tmp_path / "app.log",
        f"Dec 1 {host} app: rtsp://admin:{password}@{ipv4}/s {ipv6} {key} {mail}\nlogin {password}\n"
        "TIDL version 10.1.0.4\n",
    )
    options = ["--log", log, "--app", "/usr/bin/app", "--model", "/opt/model.tflite"]

    bundle = capture(broken, *options)
    held = tool("tar", "-xOf", bundle) + tool("tar", "-tf", bundle)
    assert [secret for secret in SECRETS if secret.encode() in held] == []
    assert CODE[:16] not in held and b"%80%81%82%83" not in held and b"version 10.1.0.4" in held
    assert alarms(report("check", bundle)) == alarms(report("check", broken, *options))
    assert ipv4.encode() in tool("tar", "-xOf", capture(broken, *options, "--keep-private"))


def test_it_can_be_listed_unpacked_and_made_again(broken, tmp_path):
    bundle = capture(broken)
    first = bundle.read_bytes()
    assert capture(broken).read_bytes() == first and not list(tmp_path.glob("*.part"))
    assert "root/digests/usr/lib/libGAL.so.json" in doctor("capture", "--list", bundle).stdout
    assert doctor("capture", "--list", bundle).stdout == doctor("capture", "--list", broken).stdout
    tool("tar", "-xf", bundle, "-C", tmp_path)
    assert diagnosis(report("check", tmp_path / "npu-doctor-bundle")) == diagnosis(report("check", broken))


def test_later_rules_find_more_and_never_take_a_gap_for_a_fault(broken, tmp_path):
    shutil.copy(broken / "usr/lib/libGAL.so", broken / "usr/lib/libteflon.so")
    write(broken / "srv/later/file", "")
    rules = write(tmp_path / "rules/later.yaml", LATER_RULES).parent
    found = statuses(report("check", capture(broken), "--rules", rules))
    assert [found[f"later.{name}"] for name in ("held", "absent", "not-held", "string", "variable")] == [
        "pass",
        "fail",
        "unknown",
        "unknown",
        "unknown",
    ]


def test_a_long_log_keeps_what_was_recognised(broken, tmp_path):
    noise = "".join(f"frame {number} took {number * 7 % 50} ms\n" for number in range(100_000))
    log = write(
        tmp_path / "app.log",
        noise + "[     1] Failed to open device: No such file or directory, Try again...\n" + noise,
    )
    assert "app.log:100001" in words(report("check", capture(broken, "--log", log))["findings"])


@pytest.mark.parametrize(
    "bundle", sorted((PROJECT / "tests/bundles").glob("format-*.tar.xz")), ids=lambda path: path.name
)
def test_a_stored_bundle_of_each_format_opens_and_is_a_rule_test(bundle):
    faults = {"format-1.tar.xz": "boot.overlay-file-missing", "format-2.tar.xz": "selftest.wrong-output"}
    assert alarms(report("check", bundle)) == [faults[bundle.name]]
    assert (
        doctor("rules", "test", "--rules", bundle.parent, "--only", bundle.name.split(".")[0]).stdout
        == "1 passed, 0 failed\n"
    )


def test_a_damaged_or_later_bundle_is_refused(broken, tmp_path):
    bundle = capture(broken)
    assert report("check", write(tmp_path / "cut", bundle.read_bytes()[:-200]))["status"] == 2
    tool("tar", "-xf", bundle, "-C", tmp_path)
    manifest = tmp_path / "npu-doctor-bundle/manifest.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_text()), "bundleFormat": 99}))
    assert "newer release" in report("check", manifest.parent)["error"]["message"]


def test_a_bundle_comes_back_out_of_a_terminals_log(broken, tmp_path):
    lines = doctor("capture", broken, "--text").stdout.splitlines()
    assert max(map(len, lines)) < 80

    def read(saved):
        return report(
            "check", write(tmp_path / "minicom.cap", "root@board:~# npu-doctor capture --text\r\n" + "\r\n".join(saved))
        )

    noisy = [f"[2025-01-01 10:00:00] {line}" for line in lines]
    noisy[3] = noisy[3][:50] + "[  123.456789] usb 1-1: new device\r\n" + noisy[3][50:]
    noisy.insert(6, "[  124.000001] eth0: link up")
    assert diagnosis(read(noisy)) == diagnosis(report("check", broken))
    damaged = [lines[0], lines[1].replace("/", "/1", 1), *lines[2:4], *lines[7:-1]]
    assert f"2, 5-7 and {len(lines)};" in read(damaged)["error"]["message"]
    assert read(damaged + lines[1:7] + lines[-1:])["status"] == 1


@pytest.mark.parametrize("shell", [["dash"], ["busybox", "sh"]])
@pytest.mark.parametrize(
    "test",
    [
        "nxp-verdin-overlays-missing",
        "nxp-verdin-image-healthy",
        "qualcomm-healthy-image",
        "qualcomm-healthy-qnx-without-app",
    ],
)
def test_collect_sh_gathers_what_check_needs(tmp_path, shell, test):
    board = export(test, tmp_path / "board")
    (tmp_path / "bin").mkdir()
    for applet in ("ls", "mkdir", "cat", "id", "tr", "rm", "grep"):
        (tmp_path / "bin" / applet).symlink_to(shutil.which(shell[0] if shell[0] == "busybox" else applet))
    subprocess.run(
        [shutil.which(shell[0]), *shell[1:], PROJECT / "packaging/collect.sh", "-r", board, tmp_path / "out"],
        check=True,
        env={"PATH": tmp_path / "bin"},
    )
    gathered, whole = report("check", tmp_path / "out"), report("check", board)
    assert (alarms(gathered), gathered["verdict"]) == (alarms(whole), whole["verdict"])


def test_what_collect_sh_leaves_out_is_unknown(image, tmp_path):
    subprocess.run(["dash", PROJECT / "packaging/collect.sh", "-r", image, tmp_path / "out"], check=True)
    (tmp_path / "out/files/usr/lib/libtim-vx.so").unlink()
    result = report("check", tmp_path / "out")
    assert alarms(result) == [] and "does not hold /usr/lib/libtim-vx.so" in words(result["not_checked"])


def test_the_last_capture_in_a_log_counts_even_if_an_earlier_one_is_whole(broken, image, tmp_path):
    earlier, later = (doctor("capture", board, "--text").stdout.splitlines() for board in (image, broken))
    assert (
        "lost or damaged: 17;"
        in report("check", write(tmp_path / "log", "\n".join(earlier + later[:16] + later[17:])))["error"]["message"]
    )
    later[3] = later[3][:30] + "[   12.300000][  T123] usb 1-1: new device\n" + later[3][30:]
    stamped = "".join(f"[10:00:01] {line}\n" for line in "\n".join(earlier + later).splitlines())
    assert report("check", write(tmp_path / "log", stamped))["status"] == 1


def test_a_capture_that_is_printed_again_is_the_last(broken, image, tmp_path):
    bad, good = (doctor("capture", board, "--text").stdout for board in (broken, image))
    assert diagnosis(report("check", write(tmp_path / "log", bad + good + bad))) == diagnosis(report("check", broken))


def test_a_bundle_survives_a_web_form(broken, tmp_path):
    text, expected = doctor("capture", broken, "--text").stdout, diagnosis(report("check", broken))
    flat = text.replace("\n", " ")
    for pasted in (flat, text.replace("\n", "<br>"), text.replace(" ", "\u00a0"), text.replace(" ", "&nbsp; "),
                   text.replace("+", "&#43;").replace("/", "&#x2F;"),
                   "\n".join(flat[at:at + 200] for at in range(0, len(flat), 200))):
        assert diagnosis(report("check", write(tmp_path / "pasted", pasted))) == expected


@pytest.mark.parametrize(
    "line",
    [
        "host=plant-7,",
        "devices/plant-7/up",
        "plant-7.works.example.com",
        "\x1b[32m10.20.30.40\x1b[0m",
        "tcp/10.20.30.40",
        "peer-10.20.30.40",
        "MQTT_PASS=hidden",
        "DB_PWD=hidden",
        "AccountKey=hidden;",
        "wifi_key: hidden",
        "?a=b&sig=hidden",
        '{\\"password\\":\\"hidden\\"}',
        "<password>hidden</password>",
        "curl -s -u me:hidden",
        "fec.macaddr=hidden,0x14",
        "serialno=hidden",
        "--api-key hidden",
        "Authorization: Basic hidden",
    ],
)
def test_what_is_private_in_a_log(image, tmp_path, line):
    write(image / "etc/hostname", "plant-7\n")
    bundle = capture(image, "--log", write(tmp_path / "app.log", f"before {line}\nafter\n"))
    kept = tool("tar", "-xOf", bundle, "npu-doctor-bundle/application.log").decode()
    assert kept.startswith("before ") and kept.endswith("\nafter\n")
    assert not any(secret in kept for secret in ("hidden", "plant-7", "works", "10.20"))


def test_an_account_or_unit_that_was_left_out_is_not_judged(broken):
    write(broken / "etc/passwd", "root:x:0:0::/root:/bin/sh\nsvc:x:998:998::/:/bin/sh\napp:x:1000:1000::/:/bin/sh\n")
    write(broken / "etc/group", "video:x:44:svc,app\n")
    write(broken / "lib/systemd/system/infer.service", "[Service]\n")
    bundle = capture(broken)
    assert tool("tar", "-xOf", bundle, "npu-doctor-bundle/root/files/etc/group") == b"video:x:44:svc\n"
    assert report("check", bundle, "--user", "svc")["status"] == 1
    for option in (["--user", "app"], ["--user", "1000"], ["--service", "infer"]):
        assert "capture again" in report("check", bundle, *option)["error"]["message"]


def test_an_input_is_never_overwritten(broken):
    bundle = capture(broken)
    before = bundle.read_bytes()
    assert (
        doctor("capture", bundle, "-o", bundle).returncode == doctor(bundle, f"--report=json={bundle}").returncode == 2
    )
    assert bundle.read_bytes() == before
