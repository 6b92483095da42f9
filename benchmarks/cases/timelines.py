"""The events timeline."""

import time

import numpy as np

from benchmarks.harness import SIZES, Seconds, case, storyline, yardstick
from storyline import Story


@case("command", on=[*SIZES, "karzai", "wagner", "arabic"], goal="0.8×", runs=3)
def timeline_from_a_raw_file(given):
    return {
        "storyline": storyline("timeline", given.path),
        "TfidfVectorizer": yardstick(given.path),
    }


@case("command", on=[*SIZES, "karzai", "wagner", "nyt"], goal="2×", runs=3)
def timeline_from_a_saved_story(given):
    return {
        "storyline": storyline("timeline", given.story),
        "TfidfVectorizer": yardstick(given.path),
    }


@case("library", on=["t17 topics"], goal="0.2 s", runs=1)
def first_timeline_mean_cpu(given):
    """After analysis, with nothing else computed beforehand."""

    def job():
        taken = []
        for path in sorted(given.data.glob("timelines/t17/*/documents.jsonl.gz")):
            story = Story.read(path)
            len(story)
            start = time.process_time()
            story.timeline()
            taken.append(time.process_time() - start)
        return Seconds(np.mean(taken))

    return {"storyline": job}


@case("command", runs=2)
def report(given):
    return {"storyline": storyline("report", given.path)}
