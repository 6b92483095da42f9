"""Adding documents, opening a story, and starting the command."""

import shutil

from benchmarks.harness import SIZES, case, storyline, yardstick
from benchmarks.inputs import RECOMBINED, Input, recombined
from storyline import Story

LARGE = ("posts-200k", "posts-2m", "articles-20k", "articles-200k")


def _add(given):
    story = given.scratch / "new.story"
    return storyline("add", story, given.path, before=lambda: story.unlink(missing_ok=True))


@case("command", on=["none"], goal="0.2 s")
def help(given):
    return {"storyline": storyline("--help")}


@case("command", on=[*SIZES, "t17", "nyt", "wagner", "arabic"], goal="2×", runs=3)
def add(given):
    return {"storyline": _add(given), "TfidfVectorizer": yardstick(given.path)}


@case("command", on=LARGE, goal="45 s, 2 GB", runs=1)
def add_at_scale(given):
    return {"storyline": _add(given)}


@case("library", runs=3)
def read(given):
    return {"storyline": lambda: Story.read(given.path)}


@case("command")
def export(given):
    return {"storyline": storyline("export", given.story)}


@case("command", on=LARGE, goal="4 s", runs=2)
def open_and_first_timeline(given):
    return {"storyline": storyline("timeline", given.story)}


@case("command", on=LARGE, goal="15 s", runs=1)
def first_topics(given):
    story = given.scratch / "copy.story"
    return {"storyline": storyline("topics", story, before=lambda: shutil.copy(given.story, story))}


@case("command", on=["posts-2m", "articles-200k"], goal="1 s", runs=3)
def add_100_documents(given):
    source, _, sentences = RECOMBINED[given.name]
    story, more = shutil.copy(given.story, given.scratch), given.scratch / "more.jsonl"
    seeds = iter(range(1, 100))

    def write_more():
        next(recombined(Input(source), 100, sentences, next(seeds))).write_ndjson(more)

    return {"storyline": storyline("add", story, more, before=write_more)}
