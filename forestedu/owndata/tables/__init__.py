"""From a student's file to a table that a forest can use, with nothing guessed in silence."""

from .loading import load_table
from .table import Table

__all__ = ["Table", "load_table"]
