"""Start the course. The first run installs what it needs into .venv, beside this file.

python start.py                        open the lessons in JupyterLab
python start.py lab --help             options for that
python start.py worksheet|gift|site    materials for a lecturer; each has --help
python start.py test [PYTEST OPTIONS]  run the tests
python start.py refresh [LESSON ...]   run lessons and save them clean
"""

# Any Python must be able to parse this file, to be told that it is too old. Hence the type
# comments, and no f-strings.
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(
        "This course needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + "."
        "\nTry `python3 start.py`, or get Python 3.13 from https://www.python.org/downloads/"
    )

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
PACKAGES = "Lib/site-packages/" if WINDOWS else "lib/python*/site-packages/"

PINS = {"test": "requirements-dev.txt", "site": "requirements-site.txt"}
PYTEST = ["pytest", "-n", "logical", "--maxprocesses", "4", "--dist", "loadscope"]
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}

NO_PIP = "Could not put pip in .venv. On Debian or Ubuntu, run: sudo apt install python3-venv"
NOT_INSTALLED = (
    "The install did not finish; pip's message is above. Check your connection and run this again."
    "\nThe pinned versions are made for Python 3.11 to 3.13."
)


def prepare(pins):
    # type: (list[str]) -> None
    """Bring .venv up to date with these requirements files and with the package."""
    if not PYTHON.exists():
        venv.create(VENV, clear=True, symlinks=not WINDOWS)
    for name in pins:
        install(name, ["-r", name])
    install("forestedu", ["--no-deps", "-e", "."])


def install(name, arguments):
    # type: (str, list[str]) -> None
    """Run `pip install`, unless it has already run to the end for the present pins."""
    sources = sorted(ROOT.glob("requirements*.txt")) + [ROOT / "pyproject.toml"]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    receipt = VENV / ("installed-" + name)
    if receipt.exists() and receipt.read_text() == digest:
        return
    sys.stderr.write("Installing " + name + " into .venv. This is needed only once.\n")
    receipt.unlink(missing_ok=True)
    # pip writes INSTALLER last, yet takes a package that it was stopped in the middle of as done.
    for record in list(VENV.glob(PACKAGES + "*.dist-info")):
        if not (record / "INSTALLER").exists():
            shutil.rmtree(record)
    has_pip = any(VENV.glob(PACKAGES + "pip-*.dist-info"))
    if not has_pip and subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL):
        sys.exit(NO_PIP)
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary"]
    if subprocess.call(pip + arguments, cwd=ROOT):
        sys.exit(NOT_INSTALLED)
    # A relative link survives a move of this folder, and accents in its name under any locale.
    for link in VENV.glob(PACKAGES + "*forestedu.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent) + "\n")
    receipt.write_text(digest)


def hand_over(arguments):
    # type: (list[str]) -> None
    """Run a module in .venv's Python, which takes over Ctrl+C and the exit status."""
    command = [str(PYTHON), "-m"] + arguments
    if not WINDOWS:
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main(arguments):
    # type: (list[str]) -> None
    task = arguments[0] if arguments else "lab"
    if task in ("-h", "--help"):
        sys.stdout.write(str(__doc__))
        return
    try:
        prepare(["requirements.txt"] + ([PINS[task]] if task in PINS else []))
    except KeyboardInterrupt:
        sys.exit("\nStopped. Run this again to finish the install.")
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
