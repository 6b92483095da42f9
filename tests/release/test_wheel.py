"""The built package, installed alone outside the checkout."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(
    not os.environ.get("STORYLINE_INSTALL"),
    reason="set STORYLINE_INSTALL=wheel or git; it downloads",
)
# Any connection that the command opens is an error. The explorer only accepts them.
OFFLINE = """
import sys
def refuse(event, arguments):
    if event == "socket.connect":
        raise RuntimeError(f"The network is off: {arguments}")
sys.addaudithook(refuse)
from storyline.cli import main
main()
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("elsewhere")
    pip = [sys.executable, "-m", "pip", "-q"]
    package = f"git+{ROOT.as_uri()}"
    if os.environ["STORYLINE_INSTALL"] == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", folder, ROOT], check=True)
        (package,) = folder.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "env"], check=True)
    python = folder / "env" / "bin" / "python"
    subprocess.run([*pip, "--python", python, "install", "--no-compile", package], check=True)
    subprocess.run(
        [python.with_name("storyline"), "sample", "-o", "news.jsonl"], cwd=folder, check=True
    )
    return folder, [python, "-I", "-u", "-c", OFFLINE]


@pytest.mark.parametrize(("name", "key"), [("timeline", "entries"), ("summarize", "sentences")])
def test_it_answers(installed, name, key):
    folder, storyline = installed
    printed = subprocess.check_output(
        [*storyline, name, "news.jsonl", "--format", "json"], cwd=folder
    )
    assert json.loads(printed)[key]


def test_it_writes_a_report(installed):
    folder, storyline = installed
    subprocess.run([*storyline, "report", "news.jsonl", "-o", "r.html"], cwd=folder, check=True)
    assert "Harrowmere" in (folder / "r.html").read_text(encoding="utf-8")


def test_it_serves_the_explorer(installed):
    folder, storyline = installed
    arguments = [*storyline, "explore", "--no-browser"]
    with subprocess.Popen(
        arguments, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            words = (word for line in server.stdout for word in line.split())
            address = next(word for word in words if word.startswith("http://127.0.0.1:"))
            assert b"<script" in build_opener(ProxyHandler({})).open(address, timeout=60).read()
        finally:
            server.terminate()
