"""Runs a rule's commands on a copy of a board's tree. They use absolute paths, so there is no other way here: they run
as an unprivileged user in new user, mount, PID and network namespaces, where the copy is / and all that can be written.
This machine's /dev, /sys and /proc are absent. If that cannot be set up, nothing runs."""

import json
import os
import shutil
import subprocess
import sysconfig
import tempfile
from contextlib import contextmanager
from pathlib import Path

import yaml
from doctor import DOCTOR, PROJECT, write

NOBODY = 65534
# BusyBox has these too, but they act on the kernel rather than on files.
NEVER = {"modprobe", "insmod", "rmmod", "reboot", "poweroff", "halt", "mount", "umount", "dmesg", "devmem", "su"}
FROM_THIS_MACHINE = ["/usr/bin/fdtput", "/usr/bin/fdtget", "/usr/bin/fdtoverlay", "/usr/bin/dtc", "/usr/bin/zstd",
                     "/usr/sbin/depmod", "/usr/sbin/usermod", "/usr/sbin/groupadd"]
LIBRARIES = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH")


def make_tools(folder):
    """A folder of programs that need nothing of the board's tree, whose own are for another processor."""
    busybox = subprocess.check_output([PROJECT / "scripts/fetch-shell"], text=True).strip()
    for name in ("bin", "lib", "real"):
        (folder / name).mkdir(parents=True)
    shutil.copy(busybox, folder / "bin")
    for applet in set(subprocess.check_output([busybox, "--list"], text=True).split()) - NEVER - {"busybox"}:
        (folder / "bin" / applet).symlink_to("busybox")
    loader = next(LIBRARIES.glob("ld-linux*")).name
    scripts = {"sudo": 'exec "$@"'}
    for program in [*FROM_THIS_MACHINE, DOCTOR]:
        name = Path(program).name
        shutil.copy(program, folder / "real" / name)
        scripts[name] = f'exec /.tools/lib/{loader} --library-path /.tools/lib /.tools/real/{name} "$@"'
    for name, script in scripts.items():
        (folder / "bin" / name).unlink(missing_ok=True)
        write(folder / "bin" / name, f"#!/.tools/bin/ash\n{script}\n").chmod(0o755)
    acme = yaml.load((PROJECT / "rules/common/acme.test.yaml").read_text(), yaml.CBaseLoader)
    write(folder / "acme/acme.yaml", json.dumps({key: acme[key] for key in set(acme) - {"boards", "tests"}}))
    return folder


@contextmanager
def open_folder():
    """A temporary folder that the sandbox's user can enter, which those of pytest are not."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def run_inside(tree, tools, command, stdin=subprocess.DEVNULL, read_only=False, own_proc=False):
    """libkmod reads modprobe.d only through /proc/self/fd, so `own_proc` mounts a read-only /proc of the new PID
    namespace. That is for runs of npu-doctor on a folder of the tree, and never for a rule's commands."""
    as_user = {}
    if os.geteuid() == 0:
        as_user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        subprocess.run(["chown", "-hR", f"{NOBODY}:{NOBODY}", tree], check=True)
    # This BusyBox would start its own applets through /proc, so they are called by their paths.
    done = subprocess.run(
        ["bwrap", "--unshare-user", "--unshare-all", "--die-with-parent", "--new-session", "--uid", "0", "--gid", "0",
         "--bind", tree, "/", "--ro-bind", tools, "/.tools", "--ro-bind", LIBRARIES, "/.tools/lib", "--chdir", "/",
         *(["--proc", "/proc", "--remount-ro", "/proc"] if own_proc else []),
         *(["--remount-ro", "/"] if read_only else []),
         "--clearenv", "--setenv", "PATH", "/.tools/bin", "/.tools/bin/ash", "-c", f"echo inside; {command}"],
        stdin=stdin, capture_output=True, text=True, errors="replace", timeout=120, **as_user)
    assert done.stdout.startswith("inside\n"), f"the namespaces could not be set up, so no fix is run: {done.stderr}"
    done.stdout = done.stdout.removeprefix("inside\n")
    return done
