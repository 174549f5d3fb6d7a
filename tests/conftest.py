import os

import pytest
from hypothesis import settings
from playwright.sync_api import Error, sync_playwright

from benchmarks.driver import launch_chromium

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


# While Playwright is open it holds an event loop, which other modules' tests must not inherit.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except Error as error:
            give_up = pytest.fail if os.environ.get("FORESTEDU_NO_SKIP") == "1" else pytest.skip
            give_up(
                "Chromium did not start; get it with `python -m playwright install chromium` "
                f"({error.message.splitlines()[0]})"
            )
        yield chromium
        chromium.close()
