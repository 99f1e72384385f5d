"""A real U-Boot reads the boot files that `fix --apply` has edited in the sandbox."""

import re

import pytest
from doctor import export, write
from sandbox import open_folder, run_inside
from uboot import KERNEL, probe_extlinux, probe_uenv

# Each text stands with the overlays that U-Boot must load once it has been fixed.
OVERLAYS_TXT = {
    "fdt_overlays=camera.dtbo": ["camera.dtbo", "npu.dtbo"],
    "fdt_overlays=\n": ["npu.dtbo"],
    "# fdt_overlays=npu.dtbo\n": ["npu.dtbo"],
    "fdt_overlays=npu.dtbo\nfdt_overlays=camera.dtbo\n": ["camera.dtbo", "npu.dtbo"],
    "fdt_overlays=camera.dtbo\r\n": ["camera.dtbo", "npu.dtbo"],
}
BOTH = ["acme/camera.dtbo", "acme/npu.dtbo"]
UENV_TXT = {
    "dorprocboot=1\nname_overlays=acme/camera.dtbo\n": BOTH,
    "dorprocboot=1": ["acme/npu.dtbo"],
    "dorprocboot=1\r\n": ["acme/npu.dtbo"],
    "dorprocboot=1\r\nname_overlays=acme/camera.dtbo\r\n": BOTH,
    "name_overlays=acme/camera.dtbo acme/npu.dtbo\r\n": BOTH,
    'name_overlays="acme/camera.dtbo acme/npu.dtbo"\n': BOTH,
    'name_overlays="acme/camera.dtbo"\n': BOTH,
    "name_overlays=\\\n  acme/camera.dtbo\n": BOTH,
    "name_overlays=acme/camera.dtbo \\\n  acme/camera.dtbo\n": ["acme/camera.dtbo", *BOTH],
}
DTB = "/acme-one.dtb"
OTHER_ENTRY = f"label {{}}\n  kernel {KERNEL}\n  fdt /other.dtb\n  fdtoverlays /overlays/other.dtbo\n"
# These are the ends of the entry that is booted, which stands between two others.
ENTRIES = {
    f"  fdt {DTB}\n  fdtoverlays /overlays/camera.dtbo\n": "/overlays/camera.dtbo /overlays/npu.dtbo",
    f"\tDEVICETREE {DTB}\n\tFDTOVERLAYS /overlays/camera.dtbo\n": "/overlays/camera.dtbo /overlays/npu.dtbo",
    f"  fdt {DTB}\n": "/overlays/npu.dtbo",
    "  fdtoverlays /overlays/npu.dtbo\n": "/overlays/npu.dtbo",
    "  append quiet\n": "/overlays/npu.dtbo",
}


def after_fix(tools, board, path, text):
    with open_folder() as root:
        file = write(export(board, root / "card") / path, text)
        write(root / f"card/boot{KERNEL}", "a kernel")
        done = run_inside(root, tools, "npu-doctor fix /card --rules /.tools/acme --apply --yes")
        assert "the changes were made" in done.stdout, f"{text!r}: {done.stdout}{done.stderr}"
        return file.read_bytes().decode()


@pytest.mark.parametrize("board, path, variable, expected", [
    ("common-healthy-image", "boot/overlays.txt", "fdt_overlays", OVERLAYS_TXT),
    ("common-uenv-quoted-list", "boot/uEnv.txt", "name_overlays", UENV_TXT)], ids=["overlays.txt", "uEnv.txt"])
def test_u_boot_loads_the_overlays_of_an_edited_list(sandbox_tools, board, path, variable, expected):
    edited = [after_fix(sandbox_tools, board, path, text) for text in expected]
    assert {text: real.overlays for text, real in zip(expected, probe_uenv(edited, variable))} == expected


def test_u_boot_boots_the_edited_entry_of_extlinux_conf(sandbox_tools):
    head, tail = "default main\n" + OTHER_ENTRY.format("old"), OTHER_ENTRY.format("rescue")
    edited = [after_fix(sandbox_tools, "common-not-selected-extlinux", "boot/extlinux/extlinux.conf",
                        f"{head}label main\n  kernel {KERNEL}\n{entry}{tail}") for entry in ENTRIES]
    assert all(text.startswith(head) and text.endswith(tail) for text in edited)
    # This U-Boot loads no overlays. It parses an initrd line in the same way, and says what it asks for.
    as_initrd = [re.sub("(?i)fdtoverlays", "initrd", text) for text in edited]
    results = probe_extlinux(edited + as_initrd, {DTB: ""})
    for real in results[:len(edited)]:
        assert (real.label, real.kernel, real.dtb, real.rejected) == ("main", KERNEL, DTB, []), real.output
    asked = [re.findall(r"(?m)^Retrieving file: (/overlays/.*)$", real.output)[0] for real in results[len(edited):]]
    assert asked == list(ENTRIES.values())
