"""ROUGE-N, -SU4 and -L (Lin 2004)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storyline.errors import UsageError, choose
from storyline.metrics.overlap import SHAPES, Floats, Overlap, ReferenceGrams, Score
from storyline.metrics.subsequence import union_of_matches
from storyline.metrics.tokens import (
    Text,
    Tokenizer,
    first_bytes,
    looks_english,
    sentences_of,
)

METRICS = (*SHAPES, "rouge-l")
_TEXTS_AT_ONCE = 2_000


@dataclass(frozen=True, kw_only=True)
class Rouge:
    """A setting of ROUGE. `references` is always a list of texts, or a string for just one.

    >>> Rouge().score("The dam failed.", "The old dam fails.", "rouge-1")
    Score(precision=1.0, recall=0.75)
    """

    stem: bool = True
    """The script's `-m`. Only English is stemmed."""
    drop_stop_words: bool = False
    """The script's `-s`."""
    word_limit: int | None = None
    """The script's `-l`. It cuts references too."""
    byte_limit: int | None = None
    """The script's `-b`."""
    best_reference: bool = False
    """The script's `-f B`: use the reference of highest recall, where the default pools them."""
    language: str | None = None
    """An ISO 639-1 code. Unless it is given, the references decide whether this is English."""

    def __post_init__(self) -> None:
        limits = [limit for limit in (self.word_limit, self.byte_limit) if limit is not None]
        if len(limits) > 1:
            raise UsageError("Give a limit in words or in bytes, not both.")
        if limits and limits[0] < 1:
            raise UsageError(f"A limit must be 1 or more, not {limits[0]}.")

    def score(self, candidate: Text, references: Sequence[Text], metric: str) -> Score[float]:
        scores = self.score_many([candidate], references, metric)
        return Score(float(scores.precision[0]), float(scores.recall[0]))

    def score_many(
        self, candidates: Sequence[Text], references: Sequence[Text], metric: str
    ) -> Score[Floats]:
        """Score each of the candidates against the same references."""
        if not len(references) and not isinstance(references, str):
            raise UsageError("ROUGE needs at least one reference.")
        overlap = self.overlap(candidates, references, metric)
        return overlap.best() if self.best_reference else overlap.pooled()

    def overlap(
        self, candidates: Sequence[Text], references: Sequence[Text], metric: str
    ) -> Overlap:
        """Count the matches of every candidate with every reference."""
        choose("metric", metric, dict.fromkeys(METRICS))
        references = [references] if isinstance(references, str) else references
        tokenizer = self.tokenizer(references)
        if metric == "rouge-l":
            return self._subsequences(tokenizer, candidates, references)
        grams = ReferenceGrams(tokenizer.encode(self._cut(tokenizer, references)), metric)
        candidates = self._cut(tokenizer, candidates)
        parts = [
            grams.overlap(tokenizer.encode(candidates[start : start + _TEXTS_AT_ONCE]))
            for start in range(0, max(len(candidates), 1), _TEXTS_AT_ONCE)
        ]
        return Overlap(
            np.concatenate([part.hits for part in parts]),
            np.concatenate([part.candidate_sizes for part in parts]),
            grams.reference_sizes,
        )

    def tokenizer(self, references: Sequence[Text]) -> Tokenizer:
        """A tokenizer with this setting, for the language of `references`. It applies no limit."""
        language = self.language or ("en" if looks_english(references) else "und")
        return Tokenizer(language, stem=self.stem, drop_stop_words=self.drop_stop_words)

    def _cut(
        self, tokenizer: Tokenizer, texts: Sequence[Text], running: bool = True
    ) -> Sequence[Text]:
        if self.word_limit:
            return [tokenizer.first_words(text, self.word_limit) for text in texts]
        if self.byte_limit:
            return [first_bytes(text, self.byte_limit, running=running) for text in texts]
        return texts

    def _subsequences(
        self, tokenizer: Tokenizer, candidates: Sequence[Text], references: Sequence[Text]
    ) -> Overlap:
        def read(text: Text) -> tuple[list[list[int]], Counter[int]]:
            sentences = tokenizer.encode(sentences_of(self._cut(tokenizer, [text], False)[0]))
            tokens = (
                tokenizer.encode(self._cut(tokenizer, [text])) if self.byte_limit else sentences
            )
            split = [sentences[number].tolist() for number in range(len(sentences))]
            return split, Counter(tokens.ids.tolist())

        wanted = [read(reference) for reference in references]
        hits = np.zeros((len(candidates), len(references)), np.int64)
        sizes = np.zeros(len(candidates), np.int64)
        for row, (sentences, tokens) in enumerate(map(read, candidates)):
            sizes[row] = tokens.total()
            hits[row] = [
                (union_of_matches(sentences, their_sentences) & tokens & their_tokens).total()
                for their_sentences, their_tokens in wanted
            ]
        totals = [sum(map(len, sentences)) for sentences, _ in wanted]
        return Overlap(hits, sizes, np.array(totals, np.int64))
