"""Checking, quizzes, drills and hand calculations. The wording is in `notebooks/questions/`."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submodules=["working"])
