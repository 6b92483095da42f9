"""The analysed story: immutable arrays, and cheap views of them."""

from storyline.corpus.columns import UNDATED, Analysis, Flag, Gap, Kind
from storyline.corpus.view import Corpus

__all__ = ["UNDATED", "Analysis", "Corpus", "Flag", "Gap", "Kind"]
