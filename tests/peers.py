"""Libraries that give independent answers. Some platforms have no wheel, but .ci/run has all."""

import os
from importlib import import_module

import pytest


def peer(name):
    required = os.environ.get("FORESTEDU_ALL_PEERS") == "1"
    return import_module(name) if required else pytest.importorskip(name)
