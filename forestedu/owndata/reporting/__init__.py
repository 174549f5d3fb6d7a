"""An honest first look at a table. Only `display` knows of pictures and widgets."""

from .display import Report, report

__all__ = ["Report", "report"]
