"""ROUGE and its timeline variants, as the Perl script ROUGE-1.5.5 counts them."""

from storyline.metrics.alignment import DatedSentences, mean_score, score_timeline, timeline_scores
from storyline.metrics.overlap import Overlap, ReferenceGrams, Score
from storyline.metrics.rouge import METRICS, Rouge
from storyline.metrics.tokens import Text, Tokenizer, Tokens

__all__ = [
    "METRICS",
    "DatedSentences",
    "Overlap",
    "ReferenceGrams",
    "Rouge",
    "Score",
    "Text",
    "Tokenizer",
    "Tokens",
    "mean_score",
    "score_timeline",
    "timeline_scores",
]
