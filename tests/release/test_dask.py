import os
import signal
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from storyline import Story
from storyline.sample import DOCUMENTS
from tests.store.states import analysis_of


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        processes=True,
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster


def test_a_cluster_gives_the_same_story(cluster, sample, command, tmp_path):
    path = tmp_path / "flood.story"
    assert command("add", path, DOCUMENTS, "--scheduler", cluster.scheduler_address).status == 0
    assert cluster.scheduler.task_prefixes.keys() >= {"analyse_batch"}
    with Story.open(path) as story:
        assert analysis_of(story) == analysis_of(sample)


def test_a_worker_killed_midway_changes_nothing(cluster, sample, tmp_path):
    marker = str(tmp_path / "killed")

    def die_once(work, *arguments):
        try:
            Path(marker).touch(exist_ok=False)
        except FileExistsError:
            return work(*arguments)
        return os.kill(os.getpid(), signal.SIGKILL)

    with Client(cluster, set_as_default=False) as client:
        executor = client.get_executor()
        submit = executor.submit
        executor.submit = lambda work, *arguments: submit(die_once, work, *arguments)
        assert analysis_of(Story.read(DOCUMENTS, executor=executor)) == analysis_of(sample)
    assert Path(marker).exists()
