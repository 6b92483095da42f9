import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from storyline import Story
from storyline.cli.app import run
from storyline.sample import DOCUMENTS

settings.register_profile(
    "quick",
    max_examples=30,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
os.environ["STORYLINE_TRACEBACK"] = "1"


@pytest.fixture(scope="session", autouse=True)
def own_configuration(tmp_path_factory):
    """Following a source writes to the user's configuration, which tests must leave alone."""
    os.environ["XDG_CONFIG_HOME"] = str(tmp_path_factory.mktemp("configuration"))


@pytest.fixture(scope="session")
def data():
    """The folder of real corpora."""
    if not os.environ.get("STORYLINE_DATA"):
        pytest.skip("STORYLINE_DATA names no folder of real data")
    return Path(os.environ["STORYLINE_DATA"]).resolve()


@pytest.fixture(scope="session")
def bpoil(data):
    return Story.read(data / "timelines/t17/bpoil/documents.jsonl.gz")


@pytest.fixture(scope="session")
def wagner(data):
    return Story.read(data / "posts/reddit-ukraine-wagner-mutiny/documents.jsonl.gz")


@pytest.fixture(scope="session")
def sample():
    """The sample story, shared by all tests: do not change it."""
    return Story.read(DOCUMENTS)


@dataclass
class Outcome:
    status: int
    out: str
    err: str


@pytest.fixture
def command(capsys):
    """Run `storyline` in this process: `command("info", path).out`."""

    def command(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return command
