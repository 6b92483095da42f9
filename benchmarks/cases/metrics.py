"""ROUGE-2 of many candidates against one reference."""

from benchmarks.harness import case
from storyline.metrics import Rouge


def _summaries(given, count):
    """Runs of 100 words from the story, the first of which serves as the reference."""
    words = " ".join(document.text for document in given.open().documents()).split()
    starts = (number * 37 % (len(words) - 100) for number in range(count + 1))
    return [" ".join(words[start : start + 100]) for start in starts]


def _jobs(given, count):
    import fast_rouge
    from rouge_score.rouge_scorer import RougeScorer

    reference, *candidates = _summaries(given, count)
    scorer = RougeScorer(["rouge2"])
    # rouge-rust cannot stem, so none does. Nor can it leave out ROUGE-1 and ROUGE-L.
    return {
        "storyline": lambda: Rouge(stem=False).score_many(candidates, reference, "rouge-2").f1,
        "rouge-rust": lambda: fast_rouge.score_batch_flat([reference] * count, candidates),
        "rouge-score": lambda: [scorer.score(reference, candidate) for candidate in candidates],
    }


@case("library", on=["bpoil"], goal="2× the faster peer")
def rouge_2_of_2000_summaries(given):
    return _jobs(given, 2_000)


@case("library", on=["bpoil"], goal="2× the faster peer", runs=3)
def rouge_2_of_20000_summaries(given):
    return _jobs(given, 20_000)
