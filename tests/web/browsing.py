"""Fixtures for tests in a browser."""

import pytest

from benchmarks.browser import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def page(browser, request):
    """A page that fails the test on a console error, or on a request to another computer."""
    if "serve" in request.fixturenames:
        request.getfixturevalue("serve")  # so that the server outlives the page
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
    assert not page.faults, page.faults


def serious_findings(page):
    """What axe-core holds to be a serious or critical barrier."""
    from axe_playwright_python.sync_playwright import Axe

    return [
        f"{finding['id']}: {node['html'][:200]}"
        for finding in Axe().run(page).response["violations"]
        if finding["impact"] in ("serious", "critical")
        for node in finding["nodes"]
    ]
