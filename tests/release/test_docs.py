"""The manual cannot drift: its examples run, its links lead somewhere, and it has every command."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from storyline import Story
from storyline.cli.app import COMMANDS
from storyline.sample import DOCUMENTS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_shell(block, command):
    # A command is a line, or a line with its here-document.
    for line in re.findall(r"(?m)^.*<<'END'\n[\s\S]*?^END$|^.+", block.replace("\\\n", " ")):
        words = shlex.split(line.splitlines()[0], comments=True)
        if words[:1] == ["storyline"] and not {"|", ">", "<", "&&"} & set(words):
            outcome = command(*words[1:])  # in this process, which is much quicker
            assert outcome.status == 0, f"{line}\n{outcome.err}"
        elif words:
            subprocess.run(line, shell=True, check=True)


@each_page
def test_the_examples_run(page, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    shutil.copy(DOCUMENTS, "news.jsonl")
    names = {}
    blocks = re.findall(
        r"^```(sh|python)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S
    )
    for language, block in blocks:
        if language == "sh":
            run_shell(block, command)
        else:
            exec(compile(block, page.name, "exec"), names)


@each_page
def test_the_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_manual_has_every_page_command_and_method():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
    commands = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    assert [n for group in COMMANDS.values() for n in group if f"`{n}" not in commands] == []
    library = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [n for n in vars(Story) if n[0] != "_" and not re.search(rf"\b{n}\b", library)] == []
