"""Start the course. The first run installs what it needs into .venv, beside this file.

python start.py                        open the lessons in JupyterLab
python start.py update                 bring your lessons up to date, and keep your work
python start.py COMMAND --help         lab, export, worksheet, gift, assign, mark, exam or site
python start.py test [PYTEST OPTIONS]  run the tests
python start.py refresh [LESSON ...]   run lessons and save them clean
"""

# Any Python must be able to parse this file, to be told that it is too old. Hence the type
# comments, and no f-strings.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "This course needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + "."
        "\nTry `python3 start.py`, or get Python from https://www.python.org/downloads/"
    )
if __name__ == "__main__" and not sys.flags.safe_path:
    del sys.path[0]  # or a student's random.py beside this file would hide Python's own

import hashlib
import os
import shutil
import signal
import subprocess
import venv
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
RUN = [str(PYTHON), "-P", "-m"]  # -P: nothing is imported from the current folder
SAFE = os.environ | {"PYTHONSAFEPATH": "1"}  # the same, for the Pythons that an installer starts

NEWEST_PINNED = (3, 15)
UV = "uv==0.14.0"
PINS = {"test": "requirements-dev.txt", "site": "requirements-site.txt"}
PYTEST = ["pytest", "-n", "logical", "--maxprocesses", "4", "--dist", "loadscope"]
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}
LONGEST_NAME = 170  # letters of the longest path inside .venv
ROOM = 10**9  # bytes


def prepare(pins):
    # type: (str) -> None
    """Bring .venv up to date with this Python, this requirements file and the package."""
    maker, receipt = VENV / "made-by", VENV / ("installed-" + pins)
    python = sys.base_prefix + " " + sys.version
    sources = sorted(ROOT.glob("requirements*.txt")) + [ROOT / "pyproject.toml"]
    digest = hashlib.sha256(b"".join(map(Path.read_bytes, sources)) + bytes(ROOT)).hexdigest()
    is_sound = PYTHON.exists() and maker.exists() and maker.read_text("utf-8") == python
    if is_sound and receipt.exists() and receipt.read_text() == digest:
        return
    say("Installing into .venv. This is needed only once.")
    if not is_sound:
        create()
    maker.unlink(missing_ok=True)  # an install that is cut short leaves nothing to be trusted
    wanted = ["--only-binary", ":all:", "--no-binary", "forestedu", "-e", "."]
    if not install(wanted + ["-r", unpinned(pins) if is_too_new() else pins]):
        if is_sound:
            maker.write_text(python, "utf-8")
        sys.exit("The install did not finish. " + likely_cause())
    receipt.write_text(digest)
    maker.write_text(python, "utf-8")


def create():
    # type: () -> None
    """Make .venv afresh. Lessons are not kept in it, so nothing is lost."""
    if Path(sys.prefix).resolve() == VENV.resolve():
        sys.exit(".venv must be made again. Run `deactivate`, and then run this again.")
    if WINDOWS and len(str(VENV)) + LONGEST_NAME >= 260 and not allows_long_paths():
        sys.exit(
            "Windows limits a path to 260 letters, and this folder's is too long for the "
            "packages. Move the folder to a short path, such as C:\\forestedu, and run this again."
        )
    venv.create(VENV, clear=True, symlinks=not WINDOWS)
    if subprocess.call(RUN + ["ensurepip"], env=SAFE, stdout=subprocess.DEVNULL):
        sys.exit("Could not put pip in .venv. On Debian or Ubuntu: sudo apt install python3-venv")


def install(arguments):
    # type: (list[str]) -> bool
    """Install with uv, which is quick, or else with pip, which knows of your mirror or proxy."""
    pip = RUN + ["pip", "install", "--quiet", "--disable-pip-version-check"]
    uv = RUN + ["uv", "pip", "install", "--quiet", "--compile-bytecode", "--python", str(PYTHON)]
    if subprocess.call(pip + ["--only-binary", ":all:", UV], env=SAFE):
        return False
    if not subprocess.call(uv + arguments, cwd=ROOT, env=SAFE):
        return True
    say("Trying again with pip, which takes about a minute.")
    return not subprocess.call(pip + arguments, cwd=ROOT, env=SAFE)


def unpinned(pins):
    # type: (str) -> str
    """A requirements file with the same packages, at whatever versions this Python has."""
    say("This Python is newer than the pinned packages, so last digits may differ from the text.")
    names = {"requirements.txt", pins} | ({PINS["site"]} if pins == PINS["test"] else set())
    lines = [line for name in names for line in (ROOT / name).read_text().splitlines()]
    loose = VENV / "unpinned.txt"
    loose.write_text("\n".join(line.replace("==", ">=", 1) for line in lines if "==" in line))
    return str(loose)


def likely_cause():
    # type: () -> str
    if shutil.disk_usage(ROOT).free < ROOM:
        return "The disk is nearly full, and the packages need about 1 GB."
    if is_too_new():
        advice = "If a package has no version for this Python yet, run this with Python {}.{}."
        return "The reason is above. " + advice.format(*NEWEST_PINNED)
    return "The reason is above. If it is the network, run this again once you are connected."


def is_too_new():
    # type: () -> bool
    return sys.version_info[:2] > NEWEST_PINNED


def allows_long_paths():
    # type: () -> bool
    key = r"HKLM\SYSTEM\CurrentControlSet\Control\FileSystem"
    asked = subprocess.run(["reg", "query", key, "/v", "LongPathsEnabled"], capture_output=True)
    return asked.stdout.strip().endswith(b"0x1")


def say(text):
    # type: (str) -> None
    sys.stderr.write(text + "\n")


def hand_over(arguments):
    # type: (list[str]) -> None
    """Run a module in .venv's Python, which takes over Ctrl+C and the exit status."""
    if not WINDOWS:
        os.execv(PYTHON, RUN + arguments)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(RUN + arguments))


def main(arguments):
    # type: (list[str]) -> None
    task = arguments[0] if arguments else "lab"
    if task in ("-h", "--help"):
        sys.stdout.write(str(__doc__))
        return
    try:
        prepare(PINS.get(task, "requirements.txt"))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to finish the install.")
    except OSError as error:
        sys.exit("Could not write .venv: " + str(error))
    if task == "test":
        os.chdir(ROOT)
        os.environ.update(ONE_THREAD)
        hand_over(PYTEST + arguments[1:])
    elif task == "refresh":
        hand_over(["forestedu.tools.refresh"] + arguments[1:])
    else:
        hand_over(["forestedu"] + arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
