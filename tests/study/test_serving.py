import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest

from benchmarks.scripted_participants import OverHttp, Script, make
from storyline import sample
from storyline.errors import UsageError
from storyline.evaluation.files import read_timeline
from storyline.study import Study
from storyline.study.server import Site


@pytest.fixture(scope="module")
def client():
    with httpx.Client(trust_env=False, timeout=60, limits=httpx.Limits()) as client:
        yield client


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    path = make(tmp_path_factory.mktemp("study"), break_seconds=0, periods=1)
    with Study(path) as study:
        site = Site.open(study, port=0)
        with site.listener.serving(site.app()):
            yield site


@pytest.fixture(scope="module")
def scripts(site, client):
    """24 scripted participants who ran at once, and asked two more queries of a graph."""

    def take_part(seat):
        return Script(OverHttp(client, seat["link"]), seat["seat"], extra_queries=2).run()

    with ThreadPoolExecutor(24) as pool:
        return list(pool.map(take_part, site.seats()))


def test_no_event_is_lost_when_24_scripts_run_at_once(site, scripts):
    report = site.study.report()
    assert report.completed == 24
    assert len(report.tables["events"]) == sum(script.sent for script in scripts)


@pytest.mark.parametrize("paired", [False, True])
def test_the_report_finds_the_planted_difference_and_no_other(site, scripts, paired):
    report = site.study.report(paired=paired, alpha=0.01)
    tests = {m.name: m.test for each in report.comparisons for m in each.measures}
    queries = tests.pop("queries")
    assert {(pair.a, pair.b) for pair in queries.pairs if pair.p < 0.01} == {
        (graph, text) for graph in ("STORIES", "GRAPH") for text in ("SUGGEST", "S.BOX")
    }
    del tests["exploration_seconds"]  # more queries do take longer
    assert len(tests) == 14
    assert all(test.p >= 0.01 for test in tests.values())
    assert "say nothing of people" in report.render("html")


def test_a_participant_reaches_nothing_else(site, client, scripts):
    own, other = site.seats()[:2]
    origin, token = own["link"].split("/take-part/")
    for path in [
        f"/researcher/{token}",
        f"/researcher/{token}/report",
        f"/researcher/{token}/links.csv",
        f"/api/participants/{other['participant']}",
        "/study-static/%2e%2e/record.py",
        "/reference.json",
        "/api/search",
    ]:
        assert client.get(origin + path).status_code == 404, path
    assert other["link"] in client.get(site.researcher_link).text
    assert "Kruskal-Wallis" in client.get(f"{site.researcher_link}/report").text
    assert client.get(f"{site.researcher_link}/periods.csv").text.count("\n") == 97


def test_bad_requests_are_refused_in_words(site, client):
    url = OverHttp(client, site.seats()[0]["link"]).url
    as_json = {"content-type": "application/json"}
    for body in ["{", "[]", '{"action": "fly", "step": 0, "key": "k"}', '{"key": "\\ud800"}']:
        reply = client.post(url, content=body, headers=as_json)
        assert (reply.status_code, type(reply.json()["detail"])) == (422, str)
    assert client.post(url, files={"file": b"x"}).status_code == 415


@contextmanager
def killed_afterwards(path, *options):
    """Yields the first participant's link."""
    arguments = [sys.executable, "-m", "storyline", "study", "serve", path, *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.stdout.readline()
            yield server.stdout.readline().split()[1]
        finally:
            server.kill()


def test_a_killed_server_loses_nothing_and_the_clock_runs_on(tmp_path, client):
    path = make(tmp_path)
    with killed_afterwards(path, "--port", "0") as link:
        script = Script(OverHttp(client, link)).run("search")
        script.do("finish")
        script.do("start")
        script.search()
    with killed_afterwards(path) as same_link:
        before, after = script.view, script.send()
    assert same_link == link
    assert after.pop("seconds_left") < before.pop("seconds_left")
    assert after == before
    assert not any(day[0] in str(after) for day in read_timeline(sample.REFERENCE).values())


def test_beyond_this_computer_links_carry_a_lasting_second_token(tmp_path):
    links = []
    with Study(make(tmp_path, "extracts")) as study:
        for port in (0, None):
            # Any address but 127.0.0.1 counts as open, and this one is still our own.
            try:
                site = Site.open(study, "127.0.0.2", port)
            except UsageError:
                pytest.skip("this computer has no second loopback address")
            links.append(site.seats()[0]["link"])
            with site.listener.serving(site.app()), httpx.Client(trust_env=False) as client:
                api = OverHttp(client, links[0].partition("?")[0])
                assert client.get(api.url).status_code == 403
                client.get(links[0])
                assert api()["kind"] == "consent"
    assert links[0] == links[1]
