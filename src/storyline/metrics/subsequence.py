"""ROUGE-L: the union of longest common subsequences, sentence against sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence

Sentence = Sequence[int]


def union_of_matches(candidate: Sequence[Sentence], reference: Sequence[Sentence]) -> Counter[int]:
    """The reference's tokens that lie on its LCS with any sentence of the candidate."""
    matched: Counter[int] = Counter()
    for sentence in reference:
        places: dict[int, int] = {}
        for place, token in enumerate(sentence):
            places[token] = places.get(token, 0) | 1 << place
        marked = {place for other in candidate for place in _lcs(places, len(sentence), other)}
        matched.update(sentence[place] for place in marked)
    return matched


def _lcs(places: dict[int, int], length: int, other: Sentence) -> Iterator[int]:
    """The places in a sentence of its LCS with `other`, ties broken as the script breaks them.

    `places` has a bit for each place of each token. Each column of the usual table is one integer
    (Hyyrö 2004), whose bit i is clear where row i + 1 exceeds row i.
    """
    column = everywhere = (1 << length) - 1
    columns = []
    for token in other:
        matches = places.get(token, 0)
        usable = column & matches
        column = ((column + usable) | (column - usable)) & everywhere
        columns.append((matches, column))
    for matches, column in reversed(columns):
        # Walk up to the first match or, sooner, to a row below which the LCS would shorten.
        length = ((matches | ~column) & ((1 << length) - 1)).bit_length()
        if not length:
            return
        if matches >> (length - 1) & 1:
            length -= 1
            yield length
