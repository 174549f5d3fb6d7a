"""`forestedu export`: lessons that install what they need, for Colab or any bare Jupyter."""

import argparse
import json
import re
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

from wheel.wheelfile import WheelFile

from ..course import LESSONS, PACKAGE, lesson_paths
from .predictions import unspoilt
from .repository import Repository, add_repository_arguments
from .versions import Notebook, as_bytes
from .writing import publish

# The reader has a Jupyter already, which must not be replaced while it runs.
FOR_THE_COMMAND = re.compile(
    r"(jupyter|nb|editables|tornado|ipykernel|latex2mathml|wheel)|.*extra =="
)
# Only the course's own kinds of file are packed, and never a lecturer's data or notes beside them.
OURS = re.compile(r"[\w/]+\.(pyi?|typed|js|css|json|svg|mplstyle)")
OUR_LESSONS = re.compile(r"\d\d_\w+\.ipynb|reference\.md|questions/lesson\d\d\.(toml|py)")
WHEEL = b"Wheel-Version: 1.0\nGenerator: forestedu\nRoot-Is-Purelib: true\nTag: py3-none-any\n"

OPENING = """\
**Run the next cell first.** It installs the course's package, and needs Python 3.11 or newer. \
If a slider then shows an error or only a picture, save and reload this page once.\
"""
FIND_WHEEL = """\
import sys
from pathlib import Path

package = "{name}"
if not Path(package).exists() and "google.colab" in sys.modules:
    from google.colab import files

    print("Choose the file", package)
    files.upload()
if not Path(package).exists():
    raise FileNotFoundError(f"Put {{package}} in {{Path.cwd()}}, and run this cell again.")
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where they go")
    add_repository_arguments(parser)
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def run(args: argparse.Namespace) -> None:
    out: Path = args.out.expanduser().resolve()
    if out == LESSONS.resolve():
        raise FileExistsError(f"{out} holds the course's own lessons: choose another --out")
    repository = Repository(args.repository, args.ref) if args.repository else None
    folder = out.relative_to(Path.cwd()).as_posix() if Path.cwd() in out.parents else out.name
    files = exported(lesson_paths(), repository, folder)
    files["README.md"] = _contents(repository, folder).encode()
    publish({out / name: content for name, content in files.items()}, args.force)


def exported(
    lessons: list[Path], repository: Repository | None, folder: str | None = None
) -> dict[str, bytes]:
    """The files to hand out, by name. `folder` is where they will be in the repository."""
    files = {page.name: page.read_bytes() for page in LESSONS.glob("*.md")}
    for path in lessons:
        lesson, opening = unspoilt(path), OPENING
        if repository and folder:
            opening += f" [Open in Colab]({repository.colab(f'{folder}/{path.name}')})."
        code: Notebook = {"source": _installer(repository), "outputs": [], "execution_count": None}
        lesson["cells"][1:1] = [
            {"id": "install-note", "cell_type": "markdown", "metadata": {}, "source": opening},
            {"id": "install", "cell_type": "code", "metadata": {}, **code},
        ]
        files[path.name] = as_bytes(lesson)
    return files if repository else files | {wheel_name(): _wheel()}


def wheel_name() -> str:
    return f"forestedu-{distribution('forestedu').version}-py3-none-any.whl"


def _installer(repository: Repository | None) -> str:
    needs = [n for n in distribution("forestedu").requires or [] if not FOR_THE_COMMAND.match(n)]
    finding = FIND_WHEEL.format(name=wheel_name())
    return (
        (f'package = "{repository.archive}"\n' if repository else finding)
        + f"%pip install --quiet {' '.join(map(json.dumps, needs))}\n"
        + "%pip install --quiet --no-deps {package}"
    )


def _wheel() -> bytes:
    """The running package as a wheel. It is packed from its files, so no network is needed."""
    installed = distribution("forestedu")
    record = f"forestedu-{installed.version}.dist-info"
    members: dict[str, bytes] = {}
    homes = (PACKAGE, "forestedu", OURS), (LESSONS, "forestedu/lessons", OUR_LESSONS)
    for folder, home, ours in homes:
        names = (file.relative_to(folder).as_posix() for file in sorted(folder.rglob("*")))
        kept = filter(ours.fullmatch, names)
        members |= {f"{home}/{name}": (folder / name).read_bytes() for name in kept}
    for name in ("METADATA", "entry_points.txt"):
        members[f"{record}/{name}"] = (installed.read_text(name) or "").encode()
    with TemporaryDirectory() as scratch:
        with WheelFile(path := Path(scratch, wheel_name()), "w") as wheel:
            for name, content in (members | {f"{record}/WHEEL": WHEEL}).items():
                wheel.writestr(name, content)
        return path.read_bytes()


def _contents(repository: Repository | None, folder: str) -> str:
    lines = ["# The lessons", "", "Open one in Jupyter or VS Code, and run its first cell.", ""]
    for path in lesson_paths():
        colab = f" ([Colab]({repository.colab(f'{folder}/{path.name}')}))" if repository else ""
        lines.append(f"- [{path.stem}]({path.name}){colab}")
    if not repository:
        upload = "In [Colab](https://colab.research.google.com), choose File > Upload notebook."
        lines += ["", f"Keep `{wheel_name()}` beside them. {upload} The first cell asks for it."]
    return "\n".join(lines) + "\n"
