"""Sentences by chance: the floor of any comparison."""

from storyline.arrays import mix
from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pick, Pool
from storyline.summarizers.ranking import take_best


def random(pool: Pool, budget: Budget) -> list[Pick]:
    """The draw depends only on a sentence's words and the seed, so it can be repeated."""
    keys = mix(pool.corpus.sentences.key[pool.sentences])
    return take_best(pool, budget, mix(keys ^ (pool.request.seed % 2**64)) / 2.0**64)
