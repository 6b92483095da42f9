"""How common each word is in a story, and when."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from storyline.arrays import Floats, Ints
from storyline.corpus import Corpus
from storyline.text.wording import content_of, forms_of
from storyline.timeline.evidence import LEAD, Tie, evidence_of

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
    def count(self) -> Ints:
        return np.diff(self.starts)

    @cached_property
    def rarity(self) -> Floats:
        """The inverse sentence frequency of each term."""
        rarity: Floats = np.log((len(self.days) + 2) / (self.count + 1), dtype=np.float32)
        return rarity

    def use_around(self, terms: Ints, days: Ints) -> tuple[Floats, Floats]:
        """How much more than usual each term is used before its day, and from two days after."""
        usual, keys = np.exp(-self.rarity[terms]), terms.astype(np.int64) << 32
        earlier, by_then = np.searchsorted(self.days, days), np.searchsorted(self.days, days + 2)
        before = np.searchsorted(self.uses, keys | earlier) - self.starts[terms]
        after = self.starts[terms + 1] - np.searchsorted(self.uses, keys | by_then)
        return (
            np.log((before + 1) / (earlier * usual + 1)),
            np.log((after + 1) / ((len(self.days) - by_then) * usual + 1)),
        )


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
