"""How long a summary may be."""

from dataclasses import dataclass, replace

from storyline.errors import UsageError

DEFAULT_WORDS = 100
UNLIMITED = 2**31 - 1


@dataclass(frozen=True)
class Budget:
    """Room for so many words and sentences. With `fill`, the last sentence may be cut to fit."""

    words: int = UNLIMITED
    sentences: int = UNLIMITED
    fill: bool = False

    @property
    def is_spent(self) -> bool:
        return self.words <= 0 or self.sentences <= 0

    @property
    def longest(self) -> int:
        """The most words that the next sentence may have."""
        return 0 if self.is_spent else UNLIMITED if self.fill else self.words

    @property
    def rough_words(self) -> int:
        """About how many words the summary will have."""
        return min(self.words, 25 * self.sentences)

    def after(self, words: int, sentences: int = 1) -> "Budget":
        return Budget(self.words - words, self.sentences - sentences, self.fill)


@dataclass(frozen=True)
class Length:
    """The limits that the user gave. All of them hold; with none, a summary has 100 words."""

    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    fill: bool = False

    def __post_init__(self) -> None:
        for name, limit in (("words", self.words), ("sentences", self.sentences)):
            if limit is not None and limit < 1:
                raise UsageError(f"The number of {name} must be 1 or more, not {limit}.")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise UsageError(f"The ratio must be above 0 and at most 1, not {self.ratio}.")
        if self.fill and self.sentences and not (self.words or self.ratio):
            raise UsageError("Only a budget in words can be filled. Give words or a ratio.")

    def budget(self, text_words: int) -> Budget:
        """The budget for a text of this many words."""
        if self.words is None and self.sentences is None and self.ratio is None:
            return replace(self, words=DEFAULT_WORDS).budget(text_words)
        share = UNLIMITED if self.ratio is None else int(self.ratio * text_words + 1e-9)
        return Budget(
            min(self.words or UNLIMITED, share),
            min(self.sentences or UNLIMITED, UNLIMITED),
            self.fill,
        )
