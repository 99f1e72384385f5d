"""The work of npu-doctor-check.bbclass. `variable` gives a BitBake variable's value, or '' if it is unset."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Callable

Lookup = Callable[[str], str]

# In order of preference: a disk image has the boot files as the board will see them.
TYPES = [base + compression
         for base in ("wic", "ext4", "ext3", "ext2", "squashfs", "squashfs-xz", "squashfs-zst", "squashfs-lz4", "tar",
                      "cpio")
         for compression in ("", ".zst", ".gz", ".xz", ".bz2")]

OPTIONS = {"NPU_DOCTOR_WAIVERS": "--waivers", "NPU_DOCTOR_BASELINE": "--baseline", "NPU_DOCTOR_MODELS": "--model"}

MEANINGS = {
    1: "npu-doctor found a fault in {}",
    2: "npu-doctor could not check {}",
    3: "npu-doctor could not show that the NPU of {} will work. If it did not see the boot files, add wic to "
       "IMAGE_FSTYPES or list them in NPU_DOCTOR_BOOT_FILES",
}


class Refusal(Exception):
    """Why the build must fail."""


def find_image(variable: Lookup) -> Path:
    """Goes by IMAGE_FSTYPES, since the deploy folder may still hold other types from an earlier build."""
    name = variable("NPU_DOCTOR_IMAGE")
    if not name:
        built = variable("IMAGE_FSTYPES").split()
        readable = [kind for kind in TYPES if kind in built]
        if not readable:
            raise Refusal(f"npu-doctor reads none of IMAGE_FSTYPES ({' '.join(built)}); add wic, ext4 or tar")
        name = (variable("IMAGE_LINK_NAME") or variable("IMAGE_NAME")) + "." + readable[0]
    image = Path(variable("DEPLOY_DIR_IMAGE"), name)
    if not image.exists():
        raise Refusal(f"{image} does not exist; name the finished image in NPU_DOCTOR_IMAGE")
    return image


def stage_boot_files(entries: list[str], deploy: Path, folder: Path) -> None:
    """Lays out entries of IMAGE_BOOT_FILES' form: FILE, FILE;NAME, PATTERN or PATTERN;FOLDER."""
    for entry in entries:
        source, _, destination = entry.partition(";")
        source = source.lstrip("/")
        if "*" in source:
            copies = [(path, Path(destination, path.name)) for path in sorted(deploy.glob(source))]
        else:
            copies = [(deploy / source, Path(destination or source))]
        for path, name in copies:
            if not path.exists():
                raise Refusal(f"the boot file {path} was not deployed; see NPU_DOCTOR_BOOT_FILES")
            if ".." in name.parts:
                raise Refusal(f"'{entry}' in NPU_DOCTOR_BOOT_FILES leads out of the boot partition")
            copy = folder / str(name).lstrip("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            if path.is_dir():
                shutil.copytree(path, copy, dirs_exist_ok=True)
            else:
                shutil.copyfile(path, copy)


def options(variable: Lookup) -> list[str]:
    required = variable("NPU_DOCTOR_REQUIRE").split()
    if not required:
        raise Refusal('NPU_DOCTOR_REQUIRE is not set; name what this image must support, such as "galcore:tflite"')
    result = [word for stack in required for word in ("--require", stack)]
    for name, option in OPTIONS.items():
        if variable(name):
            result += [option, variable(name)]
    try:
        return result + shlex.split(variable("NPU_DOCTOR_OPTIONS"))
    except ValueError as error:
        raise Refusal(f"NPU_DOCTOR_OPTIONS: {error}") from None


def run(command: list[str], scratch: str) -> subprocess.CompletedProcess[str]:
    try:
        # A compressed image is unpacked in TMPDIR.
        return subprocess.run(command, env={**os.environ, "TMPDIR": scratch}, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
    except OSError as error:
        raise Refusal(f"cannot run {command[0]}: {error.strerror}; build it with npu-doctor's scripts/build-board, "
                      "or set NPU_DOCTOR_BINARY") from None


def check(variable: Lookup) -> str:
    """Writes the reports and returns the text one, or raises Refusal."""
    json, junit, text = (Path(variable("NPU_DOCTOR_REPORT") + suffix) for suffix in (".json", ".xml", ".txt"))
    text.parent.mkdir(parents=True, exist_ok=True)
    if variable("NPU_DOCTOR_BASELINE") and Path(variable("NPU_DOCTOR_BASELINE")).resolve() == json.resolve():
        raise Refusal(f"NPU_DOCTOR_BASELINE is {json}, which each build replaces; copy that file into your layer")
    for earlier in (json, junit, text):
        earlier.unlink(missing_ok=True)

    arguments = ["--report", f"json={json}", "--report", f"junit={junit}", *options(variable)]
    image = find_image(variable)
    boot_files = [] if ".wic" in image.suffixes else variable("NPU_DOCTOR_BOOT_FILES").split()
    with tempfile.TemporaryDirectory(dir=variable("WORKDIR")) as scratch:
        if boot_files:
            boot = Path(scratch, "boot")
            boot.mkdir()
            stage_boot_files(boot_files, Path(variable("DEPLOY_DIR_IMAGE")), boot)
            arguments = ["--mount", f"{boot}:/boot", *arguments]
        done = run([variable("NPU_DOCTOR_BINARY"), "check", str(image), *arguments], scratch)

    text.write_text(done.stdout, encoding="utf-8")
    if done.returncode != 0:
        meaning = MEANINGS.get(done.returncode, "npu-doctor stopped while it checked {}").format(image.name)
        raise Refusal(f"{meaning} (exit status {done.returncode}).\n\n{done.stdout}\nReports: {text.with_suffix('.*')}")
    return done.stdout
