"""Documents as participants read them, and the sentences that they pick."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from storyline.corpus import Corpus, Flag
from storyline.errors import InputError, UsageError
from storyline.story import Story
from storyline.study.record import Json
from storyline.study.steps import Action, Events


def read_story(path: Path) -> Story:
    """A copy in memory, so that a story file which grows meanwhile does not change the study."""
    story = Story.read(path)
    if story.store.path:
        with story:
            story = Story.read(story.documents())
    if not len(story):
        raise InputError("no documents were found", str(path))
    return story


def digest(texts: Iterable[object]) -> str:
    state = hashlib.sha256()
    for text in texts:
        state.update(repr(text).encode())
    return state.hexdigest()


def body_sentences(corpus: Corpus, docs: Iterable[int]) -> list[int]:
    sentences = corpus.sentences_of(np.fromiter(docs, np.int32))
    is_title = corpus.sentences.flags[sentences] & Flag.TITLE != 0
    chosen: list[int] = sentences[~is_title].tolist()
    return chosen


def document_view(corpus: Corpus, document: str) -> Json:
    """A document of this view, with its sentences numbered from 0. Its address is kept back."""
    doc = corpus.documents.id.find(document)
    if doc is None or not corpus.doc_mask[doc]:
        raise UsageError("That document is not part of this task.")

    def make() -> Json:
        whole = corpus.document(doc)
        sentences, reached = [], {"title": 0, "text": 0}
        for number, sentence in enumerate(corpus.sentences_of(np.array([doc])).tolist()):
            quote = corpus.quote(sentence)
            sentences.append(
                {
                    "number": number,
                    "before": getattr(whole, quote.field)[reached[quote.field] : quote.start],
                    "text": quote.text,
                    "field": quote.field,
                    "start": quote.start,
                    "words": int(corpus.sentences.words[sentence]),
                }
            )
            reached[quote.field] = quote.end
        origin = {"published": whole.date, "source": whole.source, "source_type": whole.source_type}
        return {
            "id": whole.id,
            **origin,
            "sentences": sentences,
            "after": whole.text[reached["text"] :],
        }

    return corpus.whole.cached(("study document", doc), make)


def picked(events: Events) -> dict[tuple[str, int], Json]:
    """The sentences that stand picked, by document and number, in the order of picking."""
    chosen = {}
    for event in events:
        if event.action == "pick":
            chosen[event.data["document"], event.data["sentence"]] = event.data
        elif event.action == "unpick":
            chosen.pop((event.data["document"], event.data["sentence"]), None)
    return chosen


def sentence_of(corpus: Corpus, action: Action) -> Json:
    """What is stored of a pick: with its words, so that the record can be read alone."""
    sentences = document_view(corpus, action.document)["sentences"]
    if action.sentence >= len(sentences):
        raise UsageError("The document has no such sentence.")
    kept = {name: sentences[action.sentence][name] for name in ("text", "words", "field")}
    return {"document": action.document, "sentence": action.sentence, **kept}
