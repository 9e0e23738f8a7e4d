"""Runs hotspotdb from this checkout or bundle, on a machine that has only Python.

    python run.py demo          any hotspotdb command line
    python run.py test          the tests; further arguments go to pytest
    python run.py bundle DIR    save all that a machine with no network needs
    python run.py lock          write the lock files again from pyproject.toml; needs uv

The locked dependencies are installed in .venv the first time, and again when they change.
"""

from __future__ import annotations  # so that an old Python gets as far as the message

import hashlib
import json
import os
import platform
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

# The locked packages have builds for these. `python run.py lock` checks that.
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = ["Linux x86_64", "Linux aarch64", "macOS arm64", "Windows amd64"]
OLDEST_GLIBC = "2.28"
OLDEST_MACOS = "14.0"

THIS_PYTHON = "{}.{}".format(*sys.version_info)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = VENV / "installed-lock.txt"
RUNTIME_LOCK = "requirements.lock"
TEST_LOCK = "requirements-test.lock"  # holds all of the runtime lock too
# Only a bundle has these.
MANIFEST = ROOT / "bundle.json"
WHEELS = ROOT / "packages" / "python"
SERVER_PACKAGES = ROOT / "packages" / "server"

PIP_OPTIONS = ["--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
PYTEST_OPTIONS = ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
NETWORK_ADVICE = (
    "If pip could not connect, check the network and run the command again. For a proxy, a mirror "
    "or a machine with no network, see docs/install.md."
)


def main(arguments: list[str]) -> None:
    """Do what the first argument names, or else pass the arguments to hotspotdb."""
    task = arguments[0] if arguments else None
    if MANIFEST.exists() and task in ("test", "bundle", "lock"):
        sys.exit(f"`{task}` needs a clone of the repository, and this folder is a bundle.")
    if task == "lock":
        from deploy.locks import write_locks

        write_locks(arguments[1:])
    elif task == "bundle":
        ensure_installed(RUNTIME_LOCK)
        os.environ["PYTHONPATH"] = str(ROOT)
        become("deploy.bundle", *arguments[1:])
    elif task == "test":
        ensure_installed(TEST_LOCK)
        os.chdir(ROOT)
        become("pytest", *PYTEST_OPTIONS, *arguments[1:])
    else:
        ensure_installed(RUNTIME_LOCK)
        if SERVER_PACKAGES.exists():
            os.environ.setdefault("HOTSPOTDB_PACKAGES", str(SERVER_PACKAGES))
        become("hotspotdb", *arguments)


def this_system() -> str:
    """The system and processor that this Python was built for, worded as in SYSTEMS."""
    if platform.system() == "Windows":
        # Under emulation platform.machine() gives the real processor.
        return "Windows " + sysconfig.get_platform().replace("win-", "")
    name = platform.system().replace("Darwin", "macOS")
    return f"{name} {platform.machine()}"


def find_obstacle(python: str, system: str) -> str | None:
    """Why hotspotdb cannot be installed here. pip words this as it does a missing network."""
    if python not in PYTHONS:
        return (
            f"hotspotdb needs Python {PYTHONS[0]} to {PYTHONS[-1]}, and this is {python}, for "
            "which its locked packages have no builds. Run this with one of those versions."
        )
    if system == "macOS x86_64":
        return (
            "This Python is for Intel Macs, and numba, which hotspotdb needs, has no build for "
            "them. On Apple silicon use an arm64 Python. On an Intel Mac use Docker Compose "
            "(docs/server.md)."
        )
    if system.startswith("Windows") and system not in SYSTEMS:
        return (
            f"hotspotdb's packages have no builds for this Python, which is for {system}. "
            "Install the 64-bit (x64) Python, which also runs on Arm."
        )
    if system not in SYSTEMS or is_system_too_old(system):
        return (
            f"hotspotdb's packages have no builds for {platform.platform()}. They need Linux on "
            f"x86-64 or Arm with glibc {OLDEST_GLIBC}, macOS {OLDEST_MACOS} or Windows, or later. "
            "Use Docker Compose instead (docs/server.md)."
        )
    return None


def is_system_too_old(system: str) -> bool:
    """Linux without glibc counts as too old."""
    if system.startswith("Linux"):
        library, version = platform.libc_ver()
        return library != "glibc" or numbers(version) < numbers(OLDEST_GLIBC)
    if system.startswith("macOS"):
        return numbers(platform.mac_ver()[0]) < numbers(OLDEST_MACOS)
    return False


def numbers(version: str) -> list[int]:
    """A version's parts, to compare it by."""
    return [int(part) for part in version.split(".") if part.isdigit()]


def ensure_installed(lock: str) -> None:
    """Install a lock file in .venv, unless that already has it."""
    if is_installed(lock) or is_installed(TEST_LOCK):
        return
    obstacle = find_obstacle(THIS_PYTHON, this_system())
    if obstacle:
        sys.exit(obstacle)
    if MANIFEST.exists():
        check_bundle_fits()
    try:
        VENV.mkdir(exist_ok=True)
        INSTALLED.write_text("")
    except OSError as error:
        sys.exit(f"{VENV} cannot be written: {error.strerror}. Run a copy of {ROOT} of your own.")
    print(f"Installing {lock} in {VENV}. This happens once.", file=sys.stderr)
    if MANIFEST.exists():
        install_from_bundle()
    else:
        install_from_index(lock)
    INSTALLED.write_text(fingerprint(lock))


def is_installed(lock: str) -> bool:
    """Whether .venv has this lock file as it now is."""
    are_present = all(path.exists() for path in (INSTALLED, PYTHON, ROOT / lock))
    return are_present and INSTALLED.read_text() == fingerprint(lock)


def fingerprint(lock: str) -> str:
    """An install names its folder, so a moved one installs again. So does a newer bundle."""
    digest = hashlib.sha256((ROOT / lock).read_bytes() + bytes(ROOT))
    if MANIFEST.exists():
        digest.update(MANIFEST.read_bytes())
    return digest.hexdigest()


def install_from_index(lock: str) -> None:
    """pip's own settings choose the index, the proxy and the certificates."""
    if not (PYTHON.exists() and PYTHON.with_stem("pip").exists()):
        run(
            [sys.executable, "-m", "venv", str(VENV)],
            "On Debian and Ubuntu, install python3-venv. "
            f"If {VENV} is from another Python, delete it.",
        )
    install = [str(PYTHON), "-m", "pip", "install", "--no-compile", *PIP_OPTIONS]
    run([*install, "--requirement", lock, "--editable", "."], NETWORK_ADVICE)


def check_bundle_fits() -> None:
    """Stop if the bundle was made for another system or Python."""
    manifest = json.loads(MANIFEST.read_text())
    if this_system() != manifest["system"]:
        sys.exit(
            f"This bundle is for {manifest['system']}, and this machine is {this_system()}. "
            "Make one on a machine like this, or for Windows with --windows."
        )
    if THIS_PYTHON not in manifest["pythons"]:
        sys.exit(
            f"This bundle is for Python {' or '.join(manifest['pythons'])}, and this is "
            f"{THIS_PYTHON}. Use that Python, or make a bundle with --python {THIS_PYTHON}."
        )


def install_from_bundle() -> None:
    """The bundle has its own pip, since Debian's Python lacks one and could not fetch it here."""
    advice = "Check the free disk space, and that the whole bundle was copied."
    pip = next(WHEELS.glob("pip-*.whl"), None)
    if pip is None:
        sys.exit(f"{WHEELS} is incomplete. {advice}")
    run([sys.executable, "-m", "venv", "--clear", "--without-pip", str(VENV)], advice)
    # By name, in case this bundle was copied over an older one.
    wheel = WHEELS / json.loads(MANIFEST.read_text())["wheel"]
    install = [str(PYTHON), str(pip / "pip"), "install", "--no-compile", *PIP_OPTIONS]
    offline = ["--isolated", "--no-index", "--find-links", str(WHEELS)]
    run([*install, *offline, "--requirement", RUNTIME_LOCK, str(wheel)], advice)


def run(command: list[str], advice: str) -> None:
    """Run a step, or stop with the advice. Standard output is kept for hotspotdb's results."""
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"That step failed. {advice}")


def become(module: str, *arguments: str) -> None:
    """Hand this process over, so that signals and the exit code are the program's own."""
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    # Nothing is compiled on installing, so without a cache every start would compile NumPy again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if os.name == "nt":  # which has no real exec
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
