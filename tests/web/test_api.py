import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from xml.etree import ElementTree

import pytest

from storyline import Story, progress
from storyline.sample import DOCUMENTS

VIEWS = ["overview", "timeline", "graph", "topics", "search", "news", "edits"]


def lines(documents):
    return "\n".join(map(json.dumps, documents)).encode()


def test_the_api_gives_what_the_library_gives(client, address, sample):
    part = sample.between("2025-03-10", "2025-04-20").where("water")
    chosen = {"from": "2025-03-10", "to": "2025-04-20", "q": "water"}
    for path, result in [("timeline", part.timeline()), ("graph", part.graph())]:
        assert client.get(f"{address}api/{path}", params=chosen).json() == result.to_dict()


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_downloads_in_every_format(client, address, view):
    replies = {
        format: client.get(f"{address}api/{view}?format={format}")
        for format in ("md", "csv", "json", "svg")
    }
    for format, reply in replies.items():
        assert reply.headers["content-disposition"].endswith(f".{format}")
    assert replies["json"].json()
    assert ElementTree.fromstring(replies["svg"].text).tag.endswith("svg")


def test_a_wrong_request_is_told_why(client, address):
    for path, status, cause in [
        ("timeline?from=soon", 400, "not a date"),
        ("timeline?dates=100000", 422, "dates"),
        (f"search?q={'a' * 1001}", 422, "1000"),
        (f"document?document={DOCUMENTS}", 400, "No document"),
    ]:
        reply = client.get(f"{address}api/{path}")
        assert reply.status_code == status
        assert cause in reply.json()["detail"]


def test_progress_shows_while_the_story_is_read(client, serve, sample):
    may_finish = Event()

    def read():
        progress.report("Reading documents", 3, 10)
        may_finish.wait(60)
        return sample

    address = serve(read)
    status = client.get(f"{address}api/status").json()
    may_finish.set()
    assert (status["ready"], status["work"]["done"]) == (False, 3)
    assert client.get(f"{address}api/info").json()["documents"] == len(sample)


def test_only_a_successful_edit_saves_a_file_and_never_over_another(client, serve, tmp_path):
    (tmp_path / "news.story").write_text("mine")
    address = serve()
    pin = {"document": "sample-01", "start": 0, "pinned": True}
    assert client.post(f"{address}api/edits", json=pin | {"date": "soon"}).status_code == 400
    assert [path.name for path in tmp_path.iterdir()] == ["news.story"]
    assert client.post(f"{address}api/edits", json=pin).status_code == 204
    assert client.get(f"{address}api/status").json()["file"] == str(tmp_path / "news-2.story")
    assert (tmp_path / "news.story").read_text() == "mine"
    with Story.open(tmp_path / "news-2.story") as story:
        assert story.edits().sentences[0].sentence.pinned


def test_an_upload_opens_nothing_that_it_names(client, serve, tmp_path, address):
    secret = tmp_path / "secret.txt"
    secret.write_text("The vault code was changed by the bank on Monday.")
    own, mentions = serve(), client.get(f"{address}api/search?q=Eskby").json()["total"]
    for content in (str(secret), secret.as_uri(), f"{address}api/timeline?format=md"):
        client.post(f"{own}api/documents", files={"files": (str(secret), content.encode())})
    assert client.get(f"{own}api/search?q=vault").json()["total"] == 0
    assert client.get(f"{own}api/search?q=Eskby").json()["total"] == mentions


def test_news_that_came_meanwhile_is_not_marked_read(client, serve):
    address = serve()
    seen = client.get(f"{address}api/news").json()["through"]
    more = lines([{"date": "2025-05-13", "text": "A fire destroyed the Eskby library overnight."}])
    client.post(f"{address}api/documents", files={"files": ("more.jsonl", more)})
    assert client.post(f"{address}api/news/read", json={"through": seen}).status_code == 409
    assert client.get(f"{address}api/news").json()["news"]["entries"]


@pytest.mark.parametrize("adder", ["the page", "another program"])
def test_twenty_readers_during_an_add_get_no_failure(client, serve, sample, tmp_path, adder):
    path = tmp_path / "shared.story"
    sample.save(path).close()
    address, finished = serve(lambda: Story.open(path)), Event()
    more = [
        {"date": f"2025-05-{n % 20 + 1:02}", "text": f"Crew {n} cleared {n * 3} tonnes of mud."}
        for n in range(2000)
    ]

    def keep_reading(number):
        view = [*VIEWS, "document?document=sample-05", "near?document=sample-05"][number % 9]
        replies = []
        while not finished.wait(0.2 * bool(replies)):
            replies.append(client.get(f"{address}api/{view}"))
        return [*replies, client.get(f"{address}api/{view}")]

    with ThreadPoolExecutor(20) as pool:
        readers = pool.map(keep_reading, range(20))
        try:
            if adder == "the page":
                client.post(f"{address}api/documents", files={"files": ("a.jsonl", lines(more))})
            else:
                with Story.open(path) as other:
                    other.add(more)
        finally:
            finished.set()
        assert [reply.text for replies in readers for reply in replies if reply.is_error] == []
    assert client.get(f"{address}api/info").json()["documents"] == len(sample) + 2000


def test_the_command_serves_the_sample_until_it_is_stopped(client, tmp_path):
    command = [sys.executable, "-m", "storyline", "explore", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as process:
        try:
            address = process.stdout.readline().split()[3]
            assert address.startswith("http://127.0.0.1:")
            assert client.get(f"{address}api/timeline").json()["entries"]
            pin = {"document": "sample-01", "start": 0, "pinned": True}
            assert client.post(f"{address}api/edits", json=pin).status_code == 204
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert [path.suffix for path in tmp_path.iterdir()] == [".story"]


def test_the_command_stops_on_input_that_it_cannot_read(command, tmp_path):
    outcome = command("explore", tmp_path / "missing.csv", "--no-browser", "--port", "0")
    assert outcome.status == 2
    assert "missing.csv" in outcome.err
