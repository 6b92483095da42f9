import csv
import io
import json
import os
import signal
import subprocess
import sys

import pytest

from storyline import StorylineError
from storyline.cli.app import COMMANDS
from storyline.errors import import_extra
from storyline.files import replacing
from storyline.sample import DOCUMENTS

NAMES = [name for group in COMMANDS.values() for name in group]
STORYLINE = [sys.executable, "-m", "storyline"]


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_help(command, name):
    assert name in command("--help").out
    told = command(name, "--help")
    assert told.status == 0 and ("Example" in told.out or "Commands" in told.out)


def test_help_loads_no_library():
    script = "import sys; from storyline.cli.app import run; run([]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert not {"numpy", "polars", "cyclopts", "rich"} & set(loaded.split())


@pytest.mark.parametrize(
    "arguments",
    [
        ["timelime"],
        ["timeline"],
        ["timeline", "no-such-file.csv"],
        ["timeline", DOCUMENTS, "--dates", "many"],
        ["timeline", DOCUMENTS, "--from", "spring"],
        ["timeline", DOCUMENTS, "--timezone", "../Mars"],
        ["info", DOCUMENTS, "--source", "No Such Paper"],
        ["add", "news.csv", DOCUMENTS],
        ["add", "new.story", "no-such-file.csv"],
    ],
)
def test_a_wrong_call_gets_a_line_and_status_2(command, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = command(*arguments)
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.splitlines()[-1].startswith("storyline: ")
    assert not list(tmp_path.iterdir())


def test_add_info_export_and_remove(command, tmp_path):
    story, extra = tmp_path / "flood.story", tmp_path / "extra.jsonl"
    extra.write_text(
        '{"id": "u", "text": "No date."}\n{broken\n{"date": "1970-01-01", "text": "Old."}\n'
    )
    told = command("add", story, DOCUMENTS, extra).out
    for part in ("82 new", "1 undated", "1 with a suspect date", "4 copied", "Skipped 1", "row 2"):
        assert part in told
    assert "Nothing was added" in command("add", story, DOCUMENTS).out
    assert command("remove", story, "u").out == "Removed 1 document.\n"
    info = json.loads(command("info", story, "--format", "json").out)
    assert (info["documents"], info["from"], len(info["suspect"])) == (81, "2025-03-03", 1)
    exported = command("export", story, "--source", "qa").out.splitlines()
    assert {json.loads(line)["source_type"] for line in exported} == {"qa"}


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_an_export_reads_back_the_same(command, tmp_path, name):
    record = {"id": "007", "date": "2021-03-01", "title": "=SUM(A1)", "text": 'A "b",\r\n\u2028c.'}
    (tmp_path / "in.jsonl").write_text(json.dumps(record))
    command("export", tmp_path / "in.jsonl", "-o", tmp_path / name)
    (line,) = command("export", tmp_path / name).out.splitlines()
    assert json.loads(line).items() >= record.items()


def test_export_gives_earlier_texts_when_asked(command, tmp_path):
    for text in ("Twelve died.", "Twenty died."):
        (tmp_path / "in.jsonl").write_text(
            json.dumps({"id": "1", "url": "http://a.example", "text": text})
        )
        command("add", tmp_path / "a.story", tmp_path / "in.jsonl")
    rows = csv.DictReader(
        io.StringIO(command("export", tmp_path / "a.story", "--revisions", "--format", "csv").out)
    )
    assert [(row["text"], row["revision"]) for row in rows] == [
        ("Twelve died.", "1"),
        ("Twenty died.", ""),
    ]


def test_output_never_replaces_an_input_or_a_story(command, tmp_path):
    news, story = tmp_path / "news" / "a.jsonl", tmp_path / "a.story"
    news.parent.mkdir()
    news.write_bytes(DOCUMENTS.read_bytes())
    command("add", story, news)
    before = story.read_bytes()
    for given, output in [(news, news), (news.parent, news), (news, story)]:
        assert command("export", given, "-o", output).status == 2
    assert (news.read_bytes(), story.read_bytes()) == (DOCUMENTS.read_bytes(), before)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    with pytest.raises(StorylineError, match="No space"), replacing(tmp_path / "out.txt") as draft:
        draft.write_text("half")
        raise OSError(28, "No space left on device")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_missing_extra_says_how_to_install_it():
    with pytest.raises(StorylineError, match=r"pip install .*\[dask\]"):
        import_extra("not_installed", "dask")


def test_output_is_utf8_in_any_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    given = json.dumps({"text": "大坝决堤了。"}, ensure_ascii=False).encode()
    ran = subprocess.run(
        [*STORYLINE, "export", "-"], input=given, capture_output=True, env=environment
    )
    assert "大坝决堤了。".encode() in ran.stdout


def test_a_closed_pipe_is_quiet():
    process = subprocess.Popen(
        [*STORYLINE, "sample"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert process.stderr.read() == b""


def test_ctrl_c_gets_one_line_and_leaves_no_story(tmp_path):
    process = subprocess.Popen(
        [*STORYLINE, "add", tmp_path / "a.story", "-"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    # More than a pipe holds, so the command is reading by the time that this returns.
    process.stdin.write(DOCUMENTS.read_bytes() * 5)
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1] == b"storyline: Interrupted.\n"
    assert not list(tmp_path.iterdir())
