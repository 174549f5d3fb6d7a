"""Let nbval allow for last digits on processors other than x86."""

from digits import EXACT, Roughly
from nbval.plugin import IPyNbCell


def pytest_collection_modifyitems(items):
    for item in items:
        if isinstance(item, IPyNbCell) and not EXACT:
            item.sanitize = lambda text: Roughly(text) if isinstance(text, str) else text
