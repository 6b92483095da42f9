"""Kill a command at a random moment. STORYLINE_KILLS sets how often, for each command."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from storyline import Story
from storyline.sample import DOCUMENTS
from tests.store.states import analysis_of

RECORDS = [json.loads(line) for line in DOCUMENTS.read_text(encoding="utf-8").splitlines()]
# The clock starts once the libraries are loaded, so that the kills fall on the work itself.
SCRIPT = """
import sys, httpx, scipy.sparse
import storyline.cli.options, storyline.store.changes, storyline.text.merge
from storyline.cli.app import run
print(flush=True, file=sys.stderr)
sys.exit(run(sys.argv[1:]))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds `before.story`, which follows a feed served from here."""
    folder = tmp_path_factory.mktemp("kills")
    items = [
        {"id": record["id"], "content_text": record["text"], "date_published": record["date"]}
        for record in RECORDS[60:]
    ]
    feed = {"version": "https://jsonfeed.org/version/1.1", "title": "Valley", "items": items}
    (folder / "feed.json").write_text(json.dumps(feed))
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with Story.open(folder / "before.story") as story:
            story.add(RECORDS[:40])
            story.catch_up()
            story.add(RECORDS[40:60])
            story.follow(f"http://127.0.0.1:{server.server_port}/feed.json")
        yield folder
        server.shutdown()


def run(folder, arguments, kill_after=None):
    """What the command printed, and how long it took."""
    process = subprocess.Popen(
        [sys.executable, "-c", SCRIPT, arguments[0], folder / "a.story", *arguments[1:]],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    process.stderr.readline()
    start = time.monotonic()
    try:
        printed, _ = process.communicate(timeout=kill_after)
    except subprocess.TimeoutExpired:
        process.kill()
        printed, _ = process.communicate()
    return printed, time.monotonic() - start


def state(folder):
    with Story.open(folder / "a.story", read_only=True) as story:
        found = analysis_of(story), list(story.documents()), story.catch_up(peek=True).to_dict()
    with closing(sqlite3.connect(folder / "a.story")) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return found


@pytest.mark.parametrize(
    "arguments",
    [["add", DOCUMENTS], ["refresh"], ["remove", "sample-07"], ["catchup"]],
    ids=lambda a: a[0],
)
def test_a_kill_leaves_the_old_state_or_the_new_and_a_rerun_finishes(folder, arguments, command):
    shutil.copy(folder / "before.story", folder / "a.story")
    before = state(folder)
    whole_output, seconds = run(folder, arguments)
    after = state(folder)
    assert after != before

    moments = random.Random(arguments[0])
    for _ in range(int(os.environ.get("STORYLINE_KILLS", 2))):
        shutil.copy(folder / "before.story", folder / "a.story")
        printed, _ = run(folder, arguments, kill_after=moments.uniform(0, seconds))
        if arguments[0] == "catchup":  # the mark moves after the output, so news is never lost
            assert state(folder) in ([before, after] if printed == whole_output else [before])
        else:
            assert state(folder) in ([after] if printed else [before, after])
        command(arguments[0], folder / "a.story", *arguments[1:])
        assert state(folder) == after
