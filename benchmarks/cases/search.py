"""Search, clusters and neighbourhoods."""

import time

import numpy as np

from benchmarks.harness import SIZES, Seconds, case, storyline
from storyline.corpus import Kind
from storyline.search.documents import rank
from storyline.search.index import Index
from storyline.search.query import parse

QUERIES = 200


def _queries(corpus, joint):
    """Batches of one to three words of a random sentence, so common words come most often."""
    random, words = np.random.default_rng(0), corpus.content_words
    while True:
        batch = []
        while len(batch) < QUERIES:
            terms = random.permutation(np.unique(words[random.integers(len(words))]))
            labels = [
                corpus.terms.label[term] for term in terms if corpus.terms.kind[term] == Kind.WORD
            ]
            if labels := [label.lower() for label in labels if label.isalpha()]:
                batch.append(joint.join(labels[: random.integers(1, 4)]))
        yield batch


def _per_query(corpus, ask, joint=" "):
    """Every job gets the same batches, and a new one for each run."""
    batches = _queries(corpus, joint)

    def job():
        batch = next(batches)
        start = time.perf_counter()
        for query in batch:
            ask(query)
        return Seconds((time.perf_counter() - start) / len(batch))

    return job


def _indexed(given):
    story = given.open()
    Index.of(story.corpus).build()
    return story, [f"{each.title or ''} {each.text}" for each in story.documents()]


def _bm25s(texts):
    import bm25s
    import Stemmer

    options = {"stemmer": Stemmer.Stemmer("en"), "show_progress": False}
    model = bm25s.BM25()
    model.index(bm25s.tokenize(texts, **options), show_progress=False)
    return lambda query: model.retrieve(
        bm25s.tokenize(query, return_ids=False, **options), k=10, show_progress=False
    )


def _tantivy(texts):
    import tantivy

    builder = tantivy.SchemaBuilder()
    builder.add_text_field("text", stored=True, tokenizer_name="en_stem")
    schema = builder.build()
    index = tantivy.Index(schema)
    writer = index.writer(num_threads=1)
    for text in texts:
        writer.add_document(tantivy.Document(text=text))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    searcher = index.searcher()

    def top_ten(text):
        query = index.parse_query(text, ["text"], conjunction_by_default=True)
        return query, searcher.search(query, 10).hits

    def with_snippets(text):
        query, hits = top_ten(text)
        snippets = tantivy.SnippetGenerator.create(searcher, query, schema, "text")
        return [snippets.snippet_from_doc(searcher.doc(at)).highlighted() for _, at in hits]

    return top_ten, with_snippets


@case("library", on=["nyt", "tenfold"], goal="2× bm25s, 0.5× tantivy")
def top_ten(given):
    """From typed text to the ten best documents and the number of matches."""
    story, texts = _indexed(given)
    corpus = story.corpus
    return {
        "storyline": _per_query(corpus, lambda text: rank(corpus, parse(corpus, text), 10)),
        "bm25s": _per_query(corpus, _bm25s(texts)),
        "tantivy": _per_query(corpus, _tantivy(texts)[0]),
    }


@case("library", on=["nyt", "tenfold"], goal="2× bm25s, 0.5× tantivy")
def top_ten_with_snippets(given):
    """The whole of `Story.search`. bm25s has no snippets, and only ranks."""
    story, texts = _indexed(given)
    return {
        "storyline": _per_query(story.corpus, story.search),
        "bm25s": _per_query(story.corpus, _bm25s(texts)),
        "tantivy": _per_query(story.corpus, _tantivy(texts)[1]),
    }


@case("command", on=[*SIZES, "articles-6k"], goal="0.7 s")
def search_a_saved_story(given):
    return {"storyline": storyline("search", given.story, "--query", "government report")}


@case("library", goal="50 ms")
def clusters_of_200_hits(given):
    story = given.open()
    return {"storyline": lambda: story.search("water", limit=200, cluster=True)}


@case("library", goal="50 ms")
def neighbourhood(given):
    story = given.open()
    ids = iter(story.corpus.documents.id.to_list()[10:])
    return {"storyline": lambda: story.near(next(ids))}
