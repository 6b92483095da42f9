"""The topic tree, reconstruction, updates and catching up."""

import shutil
import sys

from benchmarks.harness import SIZES, Command, Seconds, case, storyline
from benchmarks.inputs import Input, recombined
from storyline.corpus.vectors import sentence_vectors
from storyline.summarizers.dsdr import reconstruct

NMF = """
import gzip, json, sys
from sklearn.decomposition import NMF
from sklearn.feature_extraction.text import CountVectorizer
with (gzip.open if sys.argv[1].endswith(".gz") else open)(sys.argv[1], "rb") as lines:
    texts = [json.loads(line)["text"] for line in lines]
NMF(20, random_state=0).fit(CountVectorizer(stop_words="english", min_df=2).fit_transform(texts))
"""


@case("command", on=[*SIZES, "karzai"], goal="1×", runs=2)
def topics_from_a_raw_file(given):
    """The peer gives 20 lists of words, with no tree and no summaries."""
    peer = Command([sys.executable, "-c", NMF, given.path])
    return {"storyline": storyline("topics", given.path), "CountVectorizer and NMF": peer}


@case("library", on=["bpoil"], goal="0.4 s", runs=3)
def ten_dsdr_picks_from_all_sentences(given):
    corpus = given.open().corpus
    vectors = sentence_vectors(corpus, corpus.all_sentences)
    return {"storyline": lambda: reconstruct(vectors, count=10)}


@case("command", on=[*SIZES, "wagner"], runs=2)
def updates_from_a_raw_file(given):
    return {"storyline": storyline("timeline", given.path, "--method", "updates")}


@case("command", on=["posts-100k"], goal="2 s", runs=3)
def add_100_and_catch_up(given):
    story, more = shutil.copy(given.story, given.scratch), given.scratch / "more.jsonl"
    add, catch_up = storyline("add", story, more), storyline("catchup", story)
    catch_up()
    seeds = iter(range(1, 100))

    def job():
        next(recombined(Input("wagner"), 100, 2, next(seeds))).write_ndjson(more)
        return Seconds(add() + catch_up())

    return {"storyline": job}
