"""Reading files without analysing them, and refreshing feeds."""

import os
import shutil
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import polars as pl

from benchmarks.harness import Command, case, storyline
from storyline import Story
from storyline.documents import ReadLog, ReadOptions
from storyline.sources import read

TABLES = ("bpoil", "tenfold", "wagner", "nyt")
READ = """
import sys
from storyline.documents import ReadLog, ReadOptions
from storyline.sources import read
executor = None
if sys.argv[2:]:
    from storyline.story.workers import Processes
    executor = Processes()
for batch in read([sys.argv[1]], ReadOptions(), ReadLog(), executor): pass
"""
EXTRACT = """
import pathlib, sys, trafilatura
for path in pathlib.Path(sys.argv[1]).iterdir():
    trafilatura.extract(path.read_bytes(), with_metadata=True)
"""


def _python(script, *arguments):
    return Command([sys.executable, "-c", script, *arguments])


def _saved_as(given, format):
    path = given.scratch / f"table.{format}"
    getattr(pl.read_ndjson(given.path), f"write_{format}")(path)
    return path


def _in_process(given, format):
    path = _saved_as(given, format)
    return {
        "storyline": lambda: list(read([path], ReadOptions(), ReadLog())),
        "Polars": lambda: getattr(pl, f"read_{format}")(path),
    }


@case("library", on=TABLES, goal="0.5×")
def read_csv(given):
    return _in_process(given, "csv")


@case("library", on=TABLES, goal="0.5×")
def read_json_lines(given):
    return _in_process(given, "ndjson")


@case("library", on=TABLES, goal="0.5×")
def read_parquet(given):
    return _in_process(given, "parquet")


@case("command", on=TABLES, goal="0.5×")
def read_csv_from_start(given):
    path = _saved_as(given, "csv")
    peer = _python("import sys, polars; polars.read_csv(sys.argv[1])", path)
    return {"storyline": _python(READ, path), "Polars": peer}


@case("command", on=["articles-200k"], goal="1.5 GB", runs=1)
def read_2_gb_of_zst(given):
    import zstandard

    with zstandard.open(path := given.scratch / "large.jsonl.zst", "wb") as packed:
        for _ in range(-(-(2 << 30) // given.path.stat().st_size)):
            with given.path.open("rb") as lines:
                shutil.copyfileobj(lines, packed)
    return {"storyline": _python(READ, path)}


@case("command", on=["700 pages"], goal="1.6×", runs=1)
def read_pages(given):
    pages = sorted(given.data.glob("formats/html/*.html"))
    for number in range(700):
        shutil.copyfile(pages[number % len(pages)], given.scratch / f"{number}.html")
    return {
        "storyline": _python(READ, given.scratch, "in parallel"),
        "trafilatura": _python(EXTRACT, given.scratch),
    }


class SlowFeed(BaseHTTPRequestHandler):
    def do_GET(self):
        time.sleep(0.2)
        items = "".join(
            f"<item><guid>{self.path}/{n}</guid><pubDate>2025-03-{n + 1:02}</pubDate>"
            f"<description>Gauge {self.path[1:]} stood at {n} metres today.</description></item>"
            for n in range(20)
        )
        self.send_response(200)
        self.end_headers()
        self.wfile.write(f"<rss version='2.0'><channel>{items}</channel></rss>".encode())

    def log_message(self, *_):
        pass


@case("command", on=["200 feeds"], goal="10 s", runs=2)
def refresh(given):
    os.environ["XDG_CONFIG_HOME"] = str(given.scratch)
    ThreadingHTTPServer.request_queue_size = 64
    server = ThreadingHTTPServer(("127.0.0.1", 0), SlowFeed)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    feeds = given.scratch / "feeds.txt"
    feeds.write_text("".join(f"http://127.0.0.1:{server.server_port}/{n}\n" for n in range(200)))
    empty, story = given.scratch / "empty.story", given.scratch / "feeds.story"
    with Story.open(empty) as following:
        following.follow(str(feeds))
    return {"storyline": storyline("refresh", story, before=lambda: shutil.copy(empty, story))}
