"""What each kind of study provides."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from storyline.results.comparison import Comparison
from storyline.study.record import Json, Visit
from storyline.study.steps import Step

Item = TypeVar("Item")


@dataclass(frozen=True)
class Findings:
    comparisons: list[Comparison] = field(default_factory=list)
    tables: dict[str, list[Json]] = field(default_factory=dict)
    """Tidy rows by name, the main table first."""
    summary: list[Json] = field(default_factory=list)
    """A short table for the report itself."""
    notes: list[str] = field(default_factory=list)
    extracts: list[Json] = field(default_factory=list)


class StudyKind(Protocol):
    notes: list[str]
    """What the researcher should know about the materials."""

    def steps(self, seat: int) -> list[Step]:
        """What comes between the first questionnaire and the end."""

    def fingerprint(self) -> str:
        """Changes when the materials do."""

    def analyse(self, finished: Sequence[Visit], *, paired: bool, alpha: float) -> Findings:
        """From the steps that were finished."""


def deal(items: Sequence[Item], each: int, seed: int) -> Iterator[list[Item]]:
    """Endless random hands without repeats. No item is dealt again before all have been.

    >>> hands = deal("abcd", 2, seed=0)
    >>> sorted(next(hands) + next(hands))
    ['a', 'b', 'c', 'd']
    """
    rng, each = random.Random(seed), min(each, len(items))
    deck: list[int] = []
    while True:
        hand, deck = deck[:each], deck[each:]
        if lacking := each - len(hand):
            deck = rng.sample(range(len(items)), len(items))
            hand += [place for place in deck if place not in hand][:lacking]
            deck = [place for place in deck if place not in hand[-lacking:]]
        yield [items[place] for place in hand]


def visits_to(task: str, visits: Sequence[Visit]) -> list[Visit]:
    return [visit for visit in visits if visit.context.get("task") == task]
