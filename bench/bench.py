"""Times npu-doctor beside a peer in the same run. `bench/run` starts it."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Callable, Iterable, Union

Command = list[Union[str, Path]]
DOCTOR = Path(__file__).resolve().parents[1] / "build/npu-doctor"
ROUNDS = 10
MEGABYTE = 1 << 20


def run(command: Command) -> float:
    start = time.perf_counter()
    # Not /dev/null, for which grep stops at the first match.
    done = subprocess.run(command, capture_output=True, env={"PATH": "/usr/bin:/bin", "LC_ALL": "C"})
    if done.returncode not in (0, 1, 3):
        sys.exit(f"{command[0]} failed: {done.stderr.decode()}")
    return time.perf_counter() - start


def peak_megabytes(command: Command) -> float:
    done = subprocess.run(["/usr/bin/time", "-f", "%M", *command], capture_output=True)
    return int(done.stderr.split()[-1]) / 1024


def compare(name: str, ours: Command, peer_name: str, peer: Command, count: int = ROUNDS) -> None:
    os.sync()  # Or writing out the inputs would compete with the first rounds.
    # Whichever runs second reuses memory that the first has just freed, which is cheaper in a virtual machine.
    rounds = [(run(ours), run(peer)) if number % 2 == 0 else (run(peer), run(ours))[::-1] for number in range(count)]
    mine, theirs = (statistics.median(times) for times in zip(*rounds))
    print(f"| {name} | {mine * 1000:.0f} ms, {peak_megabytes(ours):.0f} MB | {peer_name} | {theirs * 1000:.0f} ms "
          f"| {mine / theirs:.2f} |", flush=True)


def fill(path: Path, blocks: Iterable[bytes]) -> Path:
    with path.open("wb") as file:
        file.writelines(blocks)
    return path


def libraries(real: Path, scratch: Path) -> None:
    root, library = real / "root", "/usr/lib/aarch64-linux-gnu/libopencv_videoio.so.410"
    trace = ["-E", "LD_TRACE_LOADED_OBJECTS=1", "-E", "LD_WARN=yes", "-E", "LD_BIND_NOW=yes"]
    compare("`deps` on libopencv_videoio", [DOCTOR, "deps", library, "--root", root], "`ldd -r` under qemu-user",
            ["qemu-aarch64-static", "-L", root, *trace, root / "lib/ld-linux-aarch64.so.1", library])
    board = Path(sys.argv[2]) if len(sys.argv) > 2 else scratch / "board"
    if not board.exists():
        subprocess.run([DOCTOR, "rules", "export", "nxp-verdin-overlays-missing", board], check=True)
    compare("`check` of a Verdin board", [DOCTOR, "check", board], "`lddtree` on its delegate",
            ["/usr/bin/python3", "/usr/bin/lddtree", "-R", board, "-l", "/usr/lib/libvx_delegate.so"])


def usual_line(n: int) -> str:
    return f"2025-03-04 10:{n // 60 % 60:02}:{n % 60:02}.{n * 37 % 1000:03} " + (
        f"ERROR camera {n % 4}: frame {n} was dropped" if n % 50 == 0 else
        f"INFO frame {n}: {n % 7} objects, inference took {n * 13 % 40}.{n % 10} ms on /dev/video{n % 4}") + "\n"


# What each 200 MB log has as its line with a given number.
LOGS: dict[str, Callable[[int], str]] = {
    "200 MB log": usual_line,
    "the same as one line": lambda n: usual_line(n).replace("\n", " "),
    "the same with CRLF": lambda n: usual_line(n).replace("\n", "\r\n"),
    "the same with colour codes": lambda n: "\x1b[32m" + usual_line(n).replace(" ", "\x1b[0m ", 1),
    "200 MB of `frame 7: 3 objects, inference 11.2 ms`":
        lambda n: f"frame {n}: {n % 7} objects, inference {n * 13 % 40}.{n % 10} ms\n",
    "200 MB with a stack's error on every line":
        lambda n: usual_line(n)[:24] + "ERROR: Node number 31 (Vx Delegate) failed to invoke.\n",
}


def large_log(scratch: Path, line: Callable[[int], str]) -> Path:
    block = "".join(map(line, range(20_000))).encode()
    return fill(scratch / "app.log", [block] * (200 * MEGABYTE // len(block)) + [b"E Create tensor fail!\n"])


def logs(scratch: Path) -> None:
    for name, line in LOGS.items():
        log = large_log(scratch, line)
        compare(name, [DOCTOR, "log", log], "release 0.1.0", [os.environ["FIRST_RELEASE"], "log", log], 4)
        compare(name, [DOCTOR, "log", log], "`grep -ciE`", ["grep", "-ciE", "error|fail|fatal", log], 4)


def processor_time(command: Command) -> float:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    return float(usage.ru_utime + usage.ru_stime)


def start_up(scratch: Path) -> None:
    subprocess.run([DOCTOR, "rules", "export", "nxp-verdin-overlays-missing", scratch / "small"], check=True)
    log = fill(scratch / "line.log", [b"[     1] Failed to open device: No such file or directory, Try again...\n"])
    tasks: dict[str, Command] = {"`--version`": ["--version"], "a small `check`": ["check", scratch / "small"],
                                 "a one-line log": ["log", log]}
    programs: Command = [DOCTOR, os.environ["LAST_RELEASE"]]
    rounds = [[[processor_time([program, *task]) for program in programs] for task in tasks.values()]
              for _ in range(10 * ROUNDS)]
    medians = [[1000 * statistics.median(times) for times in zip(*task)] for task in zip(*rounds)]
    for number, (name, times) in enumerate(zip(tasks, medians)):
        mine, theirs = (whole - (start if number else 0) for whole, start in zip(times, medians[0]))
        print(f"| processor time of {name}{', less that' * bool(number)} | {mine:.1f} ms | release 0.2.0 "
              f"| {theirs:.1f} ms | {mine / theirs:.2f} |", flush=True)


def signatures(scratch: Path) -> None:
    (scratch / "pack").mkdir()
    fill(scratch / "pack/many.yaml", [b"signatures:\n", *(
        f"- {{match: 'unit{n * 7919} failed with (?P<code>\\d+)', candidates: [library.missing]}}\n".encode()
        for n in range(20_000))])
    command: Command = [DOCTOR, "log", large_log(scratch, usual_line)]
    compare("200 MB log with 20,000 further signatures", [*command, "--rules", scratch / "pack"], "without them",
            command, 4)


def field(number: int, length: int) -> bytes:
    """The start of a length-delimited protobuf field."""
    return bytes([number << 3 | 2, *(length >> shift & 127 | 128 for shift in range(0, 28, 7)), length >> 28])


def onnx_model(path: Path, megabytes: int) -> None:
    """100 layers, whose weights make up the size."""
    size = megabytes * MEGABYTE // 100
    layer = field(1, 10) + field(4, 4) + b"Conv" + field(5, size + 6) + field(9, size) + os.urandom(size)
    fill(path, [b"\x08\x07" + field(7, 100 * len(layer)), *[layer] * 100, field(8, 2) + b"\x10\x0d"])


def models(scratch: Path) -> None:
    subprocess.run([DOCTOR, "rules", "export", "nxp-verdin-overlays-missing", scratch / "models"], check=True)
    for megabytes in (5, 500):
        onnx_model(scratch / f"models/{megabytes}.onnx", megabytes)
    check: Command = [DOCTOR, "check", scratch / "models", "--model"]
    compare("`--model` of 500 MB", [*check, "/500.onnx"], "one of 5 MB", [*check, "/5.onnx"])


def graph_model(path: Path, operators: int, gigabytes: int = 0, weights_are_used: bool = False) -> Path:
    """A chain of 3x3 convolutions and ReLUs, with an operator that no NPU has as every hundredth."""
    def message(number: int, *parts: bytes) -> bytes:
        return field(number, sum(map(len, parts))) + b"".join(parts)

    def node(number: int) -> bytes:
        kind = b"Sign" if number % 100 == 99 else (b"Conv", b"Relu")[number % 2]
        pads = message(5, message(1, b"pads"), b"\x40\x01" * 4)
        return message(1, message(1, b"/layer%d/out" % number), message(2, b"/layer%d/out" % (number + 1)),
                       message(4, kind), *([message(1, b"w"), pads] if kind == b"Conv" else []))

    shape = message(2, *(message(1, bytes([8, size])) for size in (1, 16, 32, 32)))
    kernel = b"\x08\x10\x08\x10\x08\x03\x08\x03\x10\x01" + message(8, b"w")
    graph = b"".join(map(node, range(operators))) + (b"" if weights_are_used else message(5, kernel))
    graph += message(11, message(1, b"/layer0/out"), message(2, message(1, b"\x08\x01", shape)))
    weights = max(0, (gigabytes << 30) - MEGABYTE)
    described = kernel if weights_are_used else b""
    graph += field(5, len(described) + weights + 6) + described + field(9, weights)
    if weights_are_used:
        graph = message(12, message(1, b"/layer%d/out" % operators)) + graph
    with path.open("wb") as file:
        file.write(b"\x08\x07" + field(7, len(graph) + weights) + graph)
        file.seek(weights, os.SEEK_CUR)
        file.write(field(8, 2) + b"\x10\x0d")
    return path


def placement(scratch: Path) -> None:
    def command(operators: int, gigabytes: int = 0) -> Command:
        model = graph_model(scratch / f"{operators}-{gigabytes}.onnx", operators, gigabytes)
        return [DOCTOR, "model", model, "--stack", "tidl", "--format", "json"]

    compare("`model` with 1,000 operators", command(1000), "`--version`", [DOCTOR, "--version"])
    compare("with 100,000", command(100_000), "10,000", command(10_000), 4)
    compare("with 1,000 and 2 GB of weights", command(1000, 2), "without them", command(1000))
    # Both parts read the weights, so they are written twice.
    heavy = graph_model(scratch / "heavy.onnx", 1000, 1, weights_are_used=True)
    afresh: Command = ["sh", "-c", 'rm -rf "$0" && mkdir "$0" && exec "$@"', scratch / "parts"]
    split: Command = [DOCTOR, "model", heavy, "--stack", "tidl", "--split", scratch / "parts"]
    copy: Command = ["sh", "-c", 'dd if="$0" of="$1/a" bs=8M && dd if="$0" of="$1/b" bs=8M', heavy, scratch / "parts"]
    compare("`--split` of 1 GB of weights that both parts read", [*afresh, *split], "`dd` of the file, twice",
            [*afresh, *copy], 2)


def tracing(scratch: Path) -> None:
    program = scratch / "calls"
    subprocess.run(["gcc", "-O2", "-pthread", Path(__file__).with_name("calls.c"), "-o", program], check=True)
    (scratch / "pack").mkdir()
    fill(scratch / "pack/a.yaml", [b"""
accelerators: [{id: acme, title: Acme, when: {platform.running: true}}]
tables:
  - {id: submissions, extends: true, rows: [{accelerator: acme, device: /dev/null, ioctl: 30000, write_length: 4}]}
"""])
    for name, *words in (("`run` of 8 threads that read, write, poll and yield", "threads", "400000"),
                         ("`run` of 10,000 opens", "opens", "10000"),
                         ("`run` of 10,000 submissions", "submit", "10000")):
        compare(name, [DOCTOR, "run", "--rules", scratch / "pack", "--", program, *words], "alone",
                [program, *words], 4)


def redaction(scratch: Path) -> None:
    subprocess.run([DOCTOR, "rules", "export", "nxp-verdin-overlays-missing", scratch / "board"], check=True)

    def command(kilobytes: int) -> Command:
        # No label here is followed by a secret, so each must be looked at.
        log = fill(scratch / f"{kilobytes}.log", [b"key token=12 " * (kilobytes * 1000 // 13), b"\n"])
        return [DOCTOR, "capture", scratch / "board", "--log", log, "-o", scratch / "bundle.tar.gz"]

    compare("`capture` of a 160 kB line of labels", command(160), "a 40 kB line", command(40))


def shell(script: str, folder: Path) -> None:
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True, stdout=subprocess.DEVNULL)


def wic(scratch: Path, name: str) -> Path:
    """1 GB: a FAT partition with the DTB, and the tree as ext4."""
    shell(f"""truncate -s 1G {name}
        printf 'start=2048, size=32768, type=c\\nstart=34816\\n' | /sbin/sfdisk -q {name}
        /sbin/mkfs.vfat -F 16 --offset 2048 {name} 16384 2>/dev/null
        mcopy -i {name}@@1M tree/usr/lib/linux-image-*/freescale/imx8mp-evk.dtb ::
        /sbin/mke2fs -Fq -t ext4 -N 200000 -d tree -E offset={17 * MEGABYTE} {name} 1007M""", scratch)
    return scratch / name


def images(real: Path, scratch: Path) -> None:
    shell(f"mkdir tree && cp -a {real}/root/. {real}/kernel/. tree", scratch)
    image = wic(scratch, "one.wic")
    check: Command = [DOCTOR, "check", "--require", "etnaviv:tflite"]
    subprocess.run([*check, image], check=True, stdout=subprocess.DEVNULL)
    dump = f"/sbin/debugfs -R \"rdump / $(mktemp -d -p {scratch})\" '{image}?offset={17 * MEGABYTE}'"
    compare("`check` of a 1 GB .wic", [*check, image], "`debugfs rdump`", ["sh", "-c", dump], 4)
    for suffix, tool, count in (("zst", "zstd", ROUNDS), ("gz", "gzip", 4), ("xz", "xz", 2), ("bz2", "bzip2", 2)):
        shell(f"{tool} -q -1 -k one.wic", scratch)
        compare(f"the same as .{suffix}", [*check, f"{image}.{suffix}"], f"`{tool} -d` over its last output",
                [tool, "-dkf", f"{image}.{suffix}"], count)
    compare("the same as .zst", [*check, f"{image}.zst"], "`zstd -d` to a new file, and `rm`",
            ["sh", "-ec", f"zstd -qd {image}.zst -o {image}.new; rm {image}.new"])
    for number in range(9 * sum(len(files) for _, _, files in os.walk(scratch / "tree"))):
        folder = scratch / f"tree/usr/{('share', 'lib')[number % 2]}/unrelated{number // 200}"
        folder.mkdir(exist_ok=True)
        (folder / f"{number}.txt").touch()
    compare("with ten times the files", [*check, wic(scratch, "ten.wic")], "the first", [*check, image])


def fleet(scratch: Path) -> None:
    subprocess.run([DOCTOR, "rules", "export", "nxp-verdin-overlays-missing", scratch / "one"], check=True)
    report = subprocess.run([DOCTOR, scratch / "one", "--format", "json"], capture_output=True).stdout
    (scratch / "fleet").mkdir()
    for number in range(10_000):
        (scratch / f"fleet/{number}.json").write_bytes(report)
    load = f"import glob, json\nfor name in glob.glob('{scratch}/fleet/*'): json.load(open(name))"
    compare("`summary` of 10,000 reports", [DOCTOR, "summary", scratch / "fleet"], "Python's `json.load`",
            ["/usr/bin/python3", "-c", load], 4)


def main() -> None:
    print("| Task | npu-doctor | Peer | Its time | Ratio |\n| --- | --- | --- | --- | --- |")
    real = Path(sys.argv[1])
    groups: dict[str, Callable[[Path], None]] = {
        "start_up": start_up, "libraries": partial(libraries, real), "logs": logs, "signatures": signatures,
        "models": models, "fleet": fleet, "placement": placement, "tracing": tracing, "redaction": redaction,
        "images": partial(images, real)}
    for name in os.environ.get("ONLY", "").split() or groups:
        with tempfile.TemporaryDirectory() as scratch:
            groups[name](Path(scratch))


if __name__ == "__main__":
    main()
