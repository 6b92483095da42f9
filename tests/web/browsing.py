"""Real Chromium for tests and benchmarks: the one on PATH, or else Playwright's own."""

import shutil
from contextlib import contextmanager

import pytest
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


@pytest.fixture(scope="package")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser):
    """A page that fails the test on a console error, or on a request to another computer."""
    context = browser.new_context(viewport={"width": 1440, "height": 900}, reduced_motion="reduce")
    context.set_default_timeout(30_000)
    page = context.new_page()
    page.faults = []

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.", "file:", "data:")):
            page.faults.append(f"requested {request.url}")

    page.on("console", lambda said: said.type == "error" and page.faults.append(said.text))
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("request", on_request)
    yield page
    context.close()
    assert page.faults == []


def serious_findings(page):
    """What axe-core holds to be a serious or critical barrier."""
    from axe_playwright_python.sync_playwright import Axe

    return [
        f"{finding['id']}: {node['html'][:200]}"
        for finding in Axe().run(page).response["violations"]
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]


def settle(page):
    """Wait until the explorer is drawn, and no part of it is loading."""
    page.wait_for_selector("body:has(main):not(:has([aria-busy]))", timeout=120_000)
