"""The benchmarks' inputs, by name. Those that have to be made are kept in `benchmarks/work`."""

import gzip
import os
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from storyline import Story
from storyline.sample import DOCUMENTS

WORK = Path(__file__).with_name("work")
REAL = {
    "bpoil": "timelines/t17/bpoil/documents.jsonl.gz",
    "karzai": "timelines/entities/Hamid_Karzai/documents.jsonl.gz",
    "wagner": "posts/reddit-ukraine-wagner-mutiny/documents.jsonl.gz",
    "sandy": "posts/crisislex-t6-2012-sandy-hurricane/documents.jsonl.gz",
    "nyt": "news/nyt-headlines.jsonl.gz",
    "arabic": "news/saudinewsnet-ar.jsonl.gz",
}
# Name: the real story whose sentences it recombines, its documents, and sentences in each.
RECOMBINED = {
    "tenfold": ("bpoil", 14_580, 38),
    "articles-6k": ("t17", 6_000, 30),
    "articles-20k": ("t17", 20_000, 20),
    "articles-200k": ("t17", 200_000, 20),
    "posts-100k": ("wagner", 100_000, 2),
    "posts-200k": ("wagner", 200_000, 2),
    "posts-2m": ("wagner", 2_000_000, 2),
}


@dataclass
class Input:
    """A name from `REAL` or `RECOMBINED`; "sample"; "t17", all topics in one file; or a label."""

    name: str

    @property
    def data(self) -> Path:
        return Path(os.environ["STORYLINE_DATA"]).resolve()

    @cached_property
    def scratch(self) -> Path:
        """An empty folder, which is deleted after the case."""
        self._folder = tempfile.TemporaryDirectory()
        return Path(self._folder.name)

    @property
    def path(self) -> Path:
        """The documents, as JSON Lines."""
        if self.name == "sample":
            return Path(DOCUMENTS)
        if self.name in REAL:
            return self.data / REAL[self.name]
        path = WORK / f"{self.name}.jsonl"
        if not path.exists():
            WORK.mkdir(exist_ok=True)
            draft = path.with_suffix(".part")
            with draft.open("wb") as file:
                if self.name == "t17":
                    for topic in sorted(self.data.glob("timelines/t17/*/documents.jsonl.gz")):
                        file.write(gzip.decompress(topic.read_bytes()))
                else:
                    source, documents, sentences = RECOMBINED[self.name]
                    for frame in recombined(Input(source), documents, sentences):
                        frame.write_ndjson(file)
            draft.replace(path)
        return path

    @property
    def story(self) -> Path:
        """The saved story. Copy it to `scratch` before changing it."""
        path = WORK / f"{self.name}.story"
        if not path.exists():
            WORK.mkdir(exist_ok=True)
            with Story.open(draft := WORK / f"{self.name}-draft.story") as story:
                story.add(self.path)
            draft.replace(path)
        return path

    def open(self) -> Story:
        story = Story.open(self.story)
        len(story)
        return story


def recombined(source: Input, documents: int, sentences: int, seed: int = 0):
    """Frames of new documents, which copy detection does not shrink.

    Each sentence joins the halves of two real ones from about the same time. One in four also
    gets an invented name, from a vocabulary that grows with the story. Dates are the real ones
    of those sentences, moved by up to an hour.
    """
    real = pl.read_ndjson(source.path).sort("date", "id")
    real = real.select("date", "source", pl.col("text").str.extract_all(r"[^.!?\n]{30,300}[.!?]"))
    real = real.explode("text").drop_nulls("text")
    words = pl.col("text").str.strip_chars().str.split(" ")
    half = words.list.len() // 2
    heads, tails = real.select(
        head=words.list.head(half).list.join(" "), tail=words.list.slice(half).list.join(" ")
    )
    times = real["date"].str.head(19).str.to_datetime(time_unit="ms")
    random = np.random.default_rng(seed)
    size = 400_000 // sentences
    for first in range(0, documents, size):
        count = min(size, documents - first)
        anchor = random.integers(len(real), size=count)
        near = np.repeat(anchor, sentences) + random.integers(-1500, 1500, (2, count * sentences))
        head, tail = np.abs(near) % len(real)
        number = pl.Series((random.pareto(0.35, len(head)) % 1e9).astype(np.int64)).cast(pl.String)
        name = " Q" + number.str.replace_many(list("0123456789"), list("aeioulmnrs")) + "x "
        joint = pl.select(
            pl.when(pl.Series(random.random(len(head)) < 0.25)).then(name).otherwise(pl.lit(" "))
        )
        text = heads.gather(head) + joint.to_series() + tails.gather(tail)
        moved = times.gather(anchor) + pl.Series(random.integers(3_600_000, size=count)).cast(
            pl.Duration("ms")
        )
        yield pl.DataFrame(
            {
                "id": [f"{seed}-{number}" for number in range(first, first + count)],
                "date": moved.dt.strftime("%Y-%m-%dT%H:%M:%SZ"),
                "source": real["source"].gather(anchor),
                "text": text.reshape((count, sentences)).arr.join(" "),
            }
        )
