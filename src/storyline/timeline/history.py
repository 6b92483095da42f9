"""How common each word is in a story, and when."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from storyline.arrays import Floats, Ints
from storyline.corpus import Corpus
from storyline.timeline.evidence import LEAD, Tie, evidence_of
from storyline.timeline.wording import content_of, forms_of

_HISTORY = 20_000
"""The most sentences that are read for it."""


@dataclass(frozen=True)
class History:
    """When each term is used in the story's leads and dated sentences."""

    uses: Ints
    """Sorted keys: a term, then the rank in time of a sentence that has it."""
    days: Ints
    """The publication day of each rank."""
    starts: Ints
    """Where each term begins in `uses`."""

    @cached_property
    def rarity(self) -> Floats:
        """The inverse sentence frequency of each term."""
        rarity: Floats = np.log((len(self.days) + 2) / (np.diff(self.starts) + 1), dtype=np.float32)
        return rarity

    def before(self, terms: Ints, days: Ints) -> tuple[Ints, Ints]:
        """How many sentences were published before each day: with its term, and in all."""
        rank = np.searchsorted(self.days, days)
        keys = terms.astype(np.int64) << 32 | rank
        return np.searchsorted(self.uses, keys) - self.starts[terms], rank


def history_of(corpus: Corpus) -> History:
    def make() -> History:
        evidence = evidence_of(corpus)
        told = (evidence.tie != Tie.UNDATED) | (evidence.place < LEAD) & (evidence.lag == 0)
        sentences = np.sort(evidence.sentence[told & ~evidence.named_before])
        sentences = sentences[:: len(sentences) // _HISTORY + 1]
        terms = content_of(corpus, forms_of(corpus, sentences))
        uses = np.sort(terms.values.astype(np.int64) << 32 | terms.rows)
        days = np.sort(corpus.documents.day[corpus.sentences.document[sentences]])
        return History(uses, days, np.searchsorted(uses, np.arange(len(corpus.terms) + 1) << 32))

    return corpus.cached("term history", make)
