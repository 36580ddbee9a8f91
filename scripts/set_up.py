"""Make .venv hold the pinned packages and this checkout. With --dev, the test tools too.

A stamp is written last, so a set-up that was cut short is simply done again.
"""

import sys
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
PINS = ROOT / "pins.txt"
STAMP = VENV / "rulebound-set-up"
BUSY = VENV / "rulebound-setting-up"

NO_PIP = (
    "This Python can install nothing: it has neither ensurepip nor pip. "
    "On Debian or Ubuntu, install the package python3-venv."
)


def main() -> None:
    dev = "--dev" in sys.argv
    if is_ready(dev):
        return
    with PINS.open() as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)  # Another ./run may be at this very work.
        if not is_ready(dev):
            install(dev)


def stamp(dev: bool) -> str:
    wanted = zlib.crc32(PINS.read_bytes() + (ROOT / "pyproject.toml").read_bytes())
    return f"{str(ROOT)!a}\n{wanted}\n{'dev' if dev else 'run'}\n"


def is_ready(dev: bool) -> bool:
    return PYTHON.exists() and STAMP.exists() and STAMP.read_text() in (stamp(True), stamp(dev))


def install(dev: bool) -> None:
    print(f"Setting up {VENV}. This is done once, and takes a minute or less.", flush=True)
    has_moved = STAMP.exists() and STAMP.read_text().split("\n")[0] != ascii(str(ROOT))
    is_sound = works(PYTHON, "-c", "import sys; sys.exit(sys.prefix == sys.base_prefix)")
    if has_moved or BUSY.exists() or not is_sound:
        must(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)
    STAMP.unlink(missing_ok=True)
    BUSY.touch()
    pip = find_pip()
    packages = ["--requirement" if dev else "--constraint", PINS.name, "--editable", "."]
    # A pip that fails in good order leaves nothing half written, so what is there may stay.
    status = call(*pip, "install", "--quiet", "--disable-pip-version-check", *packages)
    if status >= 0:
        BUSY.unlink()
    if status:
        sys.exit("The packages could not be installed. Check the network, and run this again.")
    works(PYTHON, "-m", "compileall", "src")  # for a quick start where Python keeps no bytecode
    STAMP.write_text(stamp(dev))


def find_pip() -> list[str | Path]:
    if works(PYTHON, "-m", "pip", "--version") or works(PYTHON, "-m", "ensurepip", "--default-pip"):
        return [PYTHON, "-m", "pip"]
    if works(sys.executable, "-m", "pip", "--python", PYTHON, "--version"):
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    sys.exit(NO_PIP)


def call(*command: str | Path, quietly: bool = False) -> int:
    import subprocess

    return subprocess.run(command, cwd=ROOT, capture_output=quietly).returncode


def works(*command: str | Path) -> bool:
    try:
        return call(*command, quietly=True) == 0
    except OSError:
        return False


def must(*command: str | Path) -> None:
    if call(*command):
        sys.exit(f"{VENV} could not be made.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"{VENV} could not be set up: {error}")
