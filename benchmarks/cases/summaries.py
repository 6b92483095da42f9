"""The summarizers, beside sumy's."""

import re
import time
from importlib import import_module

from benchmarks.harness import SIZES, Seconds, case, storyline
from storyline import summarize


class Splitter:
    """What sumy asks of a tokenizer, so that it needs no downloaded data."""

    to_sentences = staticmethod(re.compile(r"(?<=[.!?])\s+").split)
    to_words = staticmethod(re.compile(r"\w+").findall)


def _beside_sumy(given, method, module, name, sentences=3_000):
    """From text to ten sentences, analysis included."""
    from sumy.parsers.plaintext import PlaintextParser

    whole = " ".join(document.text for document in given.open().documents())
    text = " ".join(Splitter.to_sentences(" ".join(whole.split()))[:sentences])
    peer = getattr(import_module(f"sumy.summarizers.{module}"), name)()
    summarize("Imports are not timed. Nor are they for the peer.", method=method)
    return {
        "storyline": lambda: summarize(text, method=method, sentences=10),
        "sumy": lambda: peer(PlaintextParser.from_string(text, Splitter()).document, 10),
    }


@case("library", on=["bpoil"], goal="500×")
def lexrank_of_3000_sentences(given):
    return _beside_sumy(given, "lexrank", "lex_rank", "LexRankSummarizer")


@case("library", on=["bpoil"], goal="500×")
def lsa_of_3000_sentences(given):
    return _beside_sumy(given, "lsa", "lsa", "LsaSummarizer")


@case("library", on=["bpoil"], goal="500×")
def kl_of_1000_sentences(given):
    """On 3,000 the peer takes many minutes."""
    return _beside_sumy(given, "kl", "kl", "KLSummarizer", 1_000)


@case("library", goal="0.7 s on bpoil", runs=3)
def summary_of_all_sentences(given):
    def job():
        story = given.open()
        start = time.perf_counter()
        story.summarize()
        return Seconds(time.perf_counter() - start)

    return {"storyline": job}


@case("command", on=SIZES, runs=2)
def summary_from_a_raw_file(given):
    return {"storyline": storyline("summarize", given.path)}


@case("command", on=["duc2002"], goal="2.5 s", runs=3)
def summary_of_each(given):
    return {
        "storyline": storyline("summarize", given.data / "summaries/duc2002.jsonl.gz", "--each")
    }


@case("command", on=["duc2001"], goal="15 s", runs=1)
def train_muse(given):
    cases, model = given.data / "summaries/duc2001.jsonl.gz", given.scratch / "model.json"
    return {"storyline": storyline("train", "muse", cases, "-o", model)}
