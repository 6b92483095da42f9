"""A study's server under 24 scripted participants at once, who never pause to think."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import numpy as np

from benchmarks.harness import Seconds, case
from benchmarks.scripted_participants import OverHttp, Script, make


def _slowest_of_95_percent():
    with tempfile.TemporaryDirectory() as folder:
        study = make(Path(folder), break_seconds=0)
        command = [sys.executable, "-m", "storyline", "study", "serve", study, "--port", "0"]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                links = [server.stdout.readline().split()[1] for _ in range(25)][1:]
                with (
                    httpx.Client(trust_env=False, limits=httpx.Limits()) as client,
                    ThreadPoolExecutor(24) as pool,
                ):
                    senders = [OverHttp(client, link) for link in links]
                    list(
                        pool.map(lambda send, seed: Script(send, seed, 2).run(), senders, range(24))
                    )
            finally:
                server.kill()
    return Seconds(np.percentile([took for send in senders for took in send.seconds], 95))


@case("web", on=["sample"], goal="95% of replies under 250 ms", runs=1)
def study_with_24_scripts_p95(given):
    return {"storyline": _slowest_of_95_percent}
