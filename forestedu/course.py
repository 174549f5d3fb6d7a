"""Where the lessons are: inside the package once installed, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).parent
LESSONS = PACKAGE / "lessons" if (PACKAGE / "lessons").is_dir() else PACKAGE.parent / "notebooks"
QUESTIONS = LESSONS / "questions"


def lesson_paths() -> list[Path]:
    """Every lesson, in the order of the course."""
    return sorted(LESSONS.glob("[0-9][0-9]_*.ipynb"))
