"""Where a lecturer keeps the course on GitHub, and the addresses that follow from it."""

import argparse
import re
from dataclasses import dataclass
from urllib.parse import quote


@dataclass(frozen=True)
class Repository:
    """Where the course is on GitHub: OWNER/REPO, and a branch, tag or commit."""

    name: str
    ref: str

    def binder(self, lesson: str) -> str:
        start = f"https://mybinder.org/v2/gh/{self.name}/{quote(self.ref, safe='')}"
        return f"{start}?urlpath=lab/tree/notebooks/{quote(lesson)}"

    def file(self, path: str) -> str:
        return f"https://github.com/{self.name}/blob/{quote(self.ref)}/{path}"

    def colab(self, path: str) -> str:
        start = f"https://colab.research.google.com/github/{self.name}"
        return f"{start}/blob/{quote(self.ref)}/{quote(path)}"

    @property
    def archive(self) -> str:
        """What pip can install the package from, with no need of git."""
        return f"https://github.com/{self.name}/archive/{quote(self.ref)}.zip"


def add_repository_arguments(parser: argparse.ArgumentParser) -> None:
    about = "https://github.com/OWNER/REPO, for links to it and to install from it"
    parser.add_argument("--repository", type=_repository, metavar="URL", help=about)
    parser.add_argument("--ref", default="HEAD", help="its branch, tag or commit (default: HEAD)")


def _repository(address: str) -> str:
    found = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(?:\.git)?/?", address)
    if not found:
        raise argparse.ArgumentTypeError(f"{address!r} is not like https://github.com/OWNER/REPO")
    return found[1]
