"""Real Chromium for tests and benchmarks: the one on PATH, or else Playwright's own."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=next(found, None), args=FLAGS)
        try:
            yield launched
        finally:
            launched.close()


def settle(page):
    """Wait until the explorer is drawn, and no part of it is loading."""
    page.wait_for_selector("body:has(main):not(:has([aria-busy]))", timeout=120_000)
