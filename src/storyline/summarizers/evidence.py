"""What `auto` knows of a word or a pair when it judges whether a person's summary would have it.

Nothing here names a word, so the same features serve every language.
"""

import zlib
from functools import cached_property

import numpy as np

from storyline.arrays import Array, Floats, Ints, Mask, offsets_of, run_starts
from storyline.corpus import Flag, Gap, Kind
from storyline.summarizers.focus import relative, relevance
from storyline.summarizers.grams import START, Grams, previous, words_and_pairs
from storyline.summarizers.pool import Pool

Features = dict[str, Array]


class Evidence:
    def __init__(self, pool: Pool) -> None:
        self.pool, self.corpus = pool, pool.corpus
        self.words, self.pairs = words_and_pairs(pool)
        self.row = pool.words.rows.astype(np.int64)
        self.doc = pool.document[self.row]
        self.term = pool.words.values[self.words.first]
        self.distinct, self.index = np.unique(self.term, return_inverse=True)
        self.kind = self.corpus.terms.kind[self.term]
        self.n_docs = np.bincount(pool.summary[run_starts(pool.document)])
        self.n_tokens = np.bincount(pool.summary, pool.words.lengths)

    def hashes(self) -> list[int]:
        """For each of the `distinct` terms, a number that is the same in every story."""
        stems = self.corpus.terms.stem.take(self.distinct).to_list()
        return [zlib.crc32(stem.encode()) for stem in stems]

    def of_words(self) -> Features:
        words = self.words
        letters = np.diff(np.flatnonzero(self.corpus.terms.label.take(self.distinct).data == 0))
        return {
            **self._common(words, self._in_title),
            "stop word": self.kind < Kind.NUMBER,
            "number": self.kind == Kind.NUMBER,
            "calendar": self.kind == Kind.CALENDAR,
            "light": self.kind == Kind.LIGHT,
            "name": self.corpus.terms.is_name[self.term],
            "letters": np.log(letters)[self.index],
            "neighbours": np.bincount(words.of_token[self.pairs.first]) / words.counts,
        }

    def of_pairs(self, word_values: Floats) -> Features:
        """`word_values` is the chance of each word, which says much about its pairs."""
        pairs, words = self.pairs, self.words
        second = words.of_token[pairs.first]
        first = previous(self.pool, words.of_token)[pairs.first]
        inner = first != START
        gaps = self.corpus.tokens.gap[self.tokens]
        features = self._common(pairs, self._in_title & np.roll(self._in_title, 1))
        features["opens"] = ~inner
        features["broken"] = pairs.sum(gaps == Gap.BREAK) / pairs.counts
        features["joined"] = pairs.sum((gaps == Gap.HYPHEN) | (gaps == Gap.DOT)) / pairs.counts
        for name, word, present in (("first", first, inner), ("second", second, True)):
            features[f"{name} chance"] = np.log(word_values[word] + 1e-3) * present
            features[f"{name} count"] = np.log(words.counts[word]) * present
            features[f"{name} stop word"] = (self.kind[word] < Kind.NUMBER) & present
            features[f"{name} light"] = (
                np.isin(self.kind[word], (Kind.LIGHT, Kind.CALENDAR)) & present
            )
            features[f"{name} name"] = self.corpus.terms.is_name[self.term[word]] & present
            if self.pool.request.query is not None:
                features[f"{name} asked"] = (
                    np.isin(self.term[word], self.pool.request.query) & present
                )
        return features

    def _common(self, grams: Grams, in_title: Array) -> Features:
        summary = self.pool.summary[self.row[grams.first]]
        fresh = grams.repeats(self.doc) == 0
        n_docs = self.n_docs[summary]
        features = {
            "count": np.log(grams.counts),
            "once": grams.counts == 1,
            "text length": np.log(self.n_tokens[summary] / n_docs),
            "titles": grams.sum(in_title & fresh) / n_docs,
            "earliest": -grams.max(-np.log1p(self._words_before / 10)),
            "early in sentence": grams.max(1 / (3.0 + self._place_in_sentence)),
        }
        for name, weights in self._weights.items():
            features[f"{name} count"] = np.log(0.1 / n_docs + grams.sum(weights[self.row]) / n_docs)
        for name, values in self._traits.items():
            features[f"mean {name}"] = grams.sum(values[self.row]) / grams.counts
        features["best centrality"] = grams.max(self._traits["centrality"][self.row])
        if self.n_docs.max() > 1 or self.pool.request.query is not None:
            features["documents"] = np.log(grams.sum(fresh))
            features["all documents"] = np.log(n_docs)
        if self.pool.request.query is not None:
            asked = np.isin(self.pool.words.values, self.pool.request.query)
            features["asked"] = asked[grams.first]
            features["best relevance"] = grams.max(self._traits["relevance"][self.row])
        return features

    @cached_property
    def tokens(self) -> Ints:
        """The index of each token in the corpus."""
        starts = self.corpus.sentences.tokens[self.pool.sentences]
        return starts[self.row] + self._place_in_sentence

    @cached_property
    def _place_in_sentence(self) -> Ints:
        return np.arange(len(self.row)) - self.pool.words.offsets[self.row]

    @cached_property
    def _words_before(self) -> Ints:
        """For each token, how many its document has before it."""
        return np.arange(len(self.row)) - offsets_of(np.bincount(self.doc))[self.doc]

    @cached_property
    def _in_title(self) -> Array:
        titles = self.pool.titles
        keys = titles.rows.astype(np.int64) << 32 | titles.values
        return np.isin(self.doc << 32 | self.pool.words.values, keys)

    @cached_property
    def _traits(self) -> Features:
        """Properties of sentences, which their grams inherit."""
        pool, table = self.pool, self.corpus.sentences
        flags = table.flags[pool.sentences]
        is_content = (self.kind >= Kind.WORD)[self.words.of_token]
        fresh = self.words.repeats(self.row) == 0
        others = np.log(self.words.sum(fresh))[self.words.of_token]
        rooted = np.sqrt(self._by_row(is_content) + 4)
        lengths = np.bincount(pool.document)
        traits = {
            "centrality": relative(
                self._by_row(others * (is_content & fresh)) / rooted, pool.summary
            ),
            "title likeness": self._by_row(self._in_title & is_content & fresh) / rooted,
            "novelty": self._by_row((self.words.repeats(self.doc) == 0) * is_content * others)
            / rooted**2,
            "quality": table.quality[pool.sentences],
            "quoted": flags & Flag.QUOTED > 0,
            "personal": flags & Flag.PERSONAL > 0,
            "dangling": flags & Flag.DANGLING > 0,
            "length": np.log(pool.costs),
            "depth": pool.position / lengths[pool.document],
            "words before": np.log1p(self._words_before[pool.words.offsets[:-1]] / 20),
            "opens paragraph": self._opens_paragraph(),
            "numbers": self._by_row((self.kind == Kind.NUMBER)[self.words.of_token]) / rooted,
        }
        if self.n_docs.max() > 1 or pool.request.query is not None:
            typical = np.bincount(pool.document, traits["centrality"]) / lengths
            traits["document centrality"] = relative(typical[pool.document], pool.summary)
            traits["copies"] = np.log(self.corpus.copies[pool.sentences])
            traits["recency"] = (
                relative(pool.document + 1.0, pool.summary)
                if not pool.separate
                else np.ones(len(pool))
            )
            traits["document length"] = np.log(lengths)[pool.document]
        if pool.request.query is not None:
            matches = traits["relevance"] = relevance(pool)
            overall = np.bincount(pool.document, matches) / lengths
            traits["document relevance"] = relative(overall[pool.document], pool.summary)
            traits["relevance before"] = np.roll(matches, 1) * (pool.position > 0)
        return traits

    @cached_property
    def _weights(self) -> Features:
        """Ways to count a gram's sentences unequally."""
        position, traits = self.pool.position, self._traits
        weights = {
            "first sentence": position == 0,
            "opening": np.exp(-position / 3),
            "lead": self._words_before[self.pool.words.offsets[:-1]] < 80,
            "early": np.exp(-position / 12),
            "central": traits["centrality"] ** 2,
            "plain": traits["quality"] * ~traits["quoted"],
        }
        if "copies" in traits:
            weights["copied"] = (1 + traits["copies"]) * np.exp(-position / 12)
        if "relevance" in traits:
            weights["relevant"] = traits["relevance"] ** 2
        return weights

    def _opens_paragraph(self) -> Array:
        pool, table = self.pool, self.corpus.sentences
        texts = [self.corpus.document(doc).text for doc in pool.docs]
        starts = zip(pool.document.tolist(), table.start[pool.sentences].tolist(), strict=True)
        opens = ["\n" in texts[doc][max(start - 3, 0) : start] for doc, start in starts]
        first: Mask = np.logical_or(opens, pool.position == 0)
        return first

    def _by_row(self, values: Array) -> Array:
        return np.bincount(self.row, values, len(self.pool))
