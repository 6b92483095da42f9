from contextlib import ExitStack

import httpx
import pytest

from storyline import Story
from storyline.sample import DOCUMENTS
from storyline.web.app import explorer_app
from storyline.web.server import Listener
from storyline.web.session import Session
from tests.web.browsing import browser, page  # noqa: F401

MARKUP = """<img src=x onerror="document.title='run'"><script>document.title='run'</script>"""


@pytest.fixture
def serve(tmp_path):
    """Serve a story, by default a fresh copy of the sample, and give its address."""
    with ExitStack() as stack:

        def serve(read=lambda: Story.read(DOCUMENTS), title="News", host="127.0.0.1"):
            session = Session(title, tmp_path).start(read)
            stack.callback(session.close)
            return stack.enter_context(Listener.open(host, 0).serving(explorer_app(session)))

        yield serve


@pytest.fixture(scope="package")
def address(sample, tmp_path_factory):
    """The sample's explorer, shared by all tests: do not change it."""
    session = Session("News", tmp_path_factory.mktemp("explorer")).start(lambda: sample)
    with Listener.open(port=0).serving(explorer_app(session)) as address:
        yield address


@pytest.fixture(scope="package")
def client():
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield client


@pytest.fixture(scope="package")
def hostile_documents():
    """Markup in every field that a page shows."""
    return [
        {
            "id": f'{day}"><b>&?#/',
            "date": f"2025-01-{day:02}",
            "title": f"Notice {day} {MARKUP}",
            "text": f"The harbour council wrote {MARKUP} on {day} ferry tickets this morning. "
            f"Inspectors found 🙂 {day * 7} broken cranes at the harbour after the storm.",
            "source": MARKUP + "ab"[day % 2],
            "url": "javascript:document.title='run'",
        }
        for day in range(1, 13)
    ]
