"""The explorer: its start in a real browser, and its answers about periods not seen before."""

import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import numpy as np

from benchmarks.harness import SIZES, Seconds, case
from storyline.periods import instant_of

QUESTIONS = (
    "overview?",
    "timeline?",
    "timeline?method=facts&",
    "timeline?method=updates&",
    "graph?",
    "topics?words=0&",
    "topics?topic=1&",
    "search?q=people&",
    "search?cluster=true&limit=100&",
)
PERIODS = 20
READING_SECONDS = 8
"""The time that a reader spends on the first timeline, while the server builds its tables."""


@contextmanager
def _serving(path):
    command = [sys.executable, "-m", "storyline", "explore", path, "--no-browser", "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            yield server.stdout.readline().split()[3]
        finally:
            server.kill()


@case("web", goal="3 s on bpoil", runs=2)
def command_to_readable_timeline(given):
    from benchmarks.browser import chromium

    path = given.path

    def job():
        with chromium() as browser:
            page, start = browser.new_page(), time.perf_counter()
            with _serving(path) as address:
                page.goto(address)
                page.wait_for_selector("main .said", timeout=120_000)
                return Seconds(time.perf_counter() - start)

    return {"storyline": job}


@case("web", on=[*SIZES, "wagner", "nyt"], goal="100 ms on bpoil, 200 ms beyond", runs=1)
def slowest_interaction_p95(given):
    """Of the `QUESTIONS`, the one whose 95th percentile is highest."""
    corpus, random = given.open().corpus, np.random.default_rng(0)
    times = corpus.documents.time[corpus.dated.docs]

    def periods():
        for share in np.geomspace(0.005, 0.9, PERIODS):
            first = random.integers(len(times) - (size := int(share * len(times))))
            start, end = (f"{instant_of(times[at]):%Y-%m-%dT%H:%M}" for at in (first, first + size))
            yield f"from={start}&to={end}"

    def job():
        with (
            _serving(given.path) as address,
            httpx.Client(base_url=address, trust_env=False, timeout=120) as client,
        ):
            while not client.get("api/status").json()["ready"]:
                pass
            client.get("api/timeline").raise_for_status()
            time.sleep(READING_SECONDS)
            slowest = {}
            for question in QUESTIONS:
                replies = [client.get(f"api/{question}{period}") for period in periods()]
                taken = [reply.raise_for_status().elapsed.total_seconds() for reply in replies]
                slowest[question] = np.percentile(taken, 95)
        return Seconds(max(slowest.values()))

    return {"storyline": job}
