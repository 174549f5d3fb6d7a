"""A wheel carries the lessons and the teaching guide. An editable install finds them in place."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

CARRIED = ["[0-9][0-9]_*.ipynb", "reference.md", "questions/lesson*"]


class Lessons(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "standard":
            lessons, carried = Path(self.root, "notebooks"), build_data["force_include"]
            for path in (path for pattern in CARRIED for path in lessons.glob(pattern)):
                carried[str(path)] = f"forestedu/lessons/{path.relative_to(lessons).as_posix()}"
            carried[str(Path(self.root, "docs/teaching.md"))] = "forestedu/docs/teaching.md"
