"""The last stop of a depth slider."""

from typing import Any

NO_LIMIT = "no limit"


def max_depth(depth: int | str) -> Any:
    """scikit-learn's `max_depth` for a value of a depth slider."""
    return None if depth == NO_LIMIT else depth
