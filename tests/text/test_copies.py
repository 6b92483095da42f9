import random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from storyline import Story
from storyline.corpus import Flag
from storyline.text.copies import earliest_equal

WIRE = [
    "A ferry carrying market traders sank off the harbour in rough weather, killing 12 people.",
    "Coastguard crews pulled forty survivors from the water and searched the shoreline until dark.",
    "The operator said that the vessel had passed its yearly inspection and was not overloaded.",
    "Relatives gathered at the quay while divers prepared to examine the wreck and its cargo.",
    "Transport minister Ann Lind promised a full public investigation into the sinking.",
]


def invented(random_, sentences):
    def word():
        return "".join(random_.choices("bdfgklmnprstv", k=3)) + random_.choice(
            ["ane", "ork", "ilt"]
        )

    return " ".join(
        f"The {word()} of {word()} was {word()}ed by a {word()}." for _ in range(sentences)
    )


def outlets(texts):
    return [
        {"id": f"d{n:02}", "date": f"2021-03-01T08:{n:02}", "source": f"Outlet {n}", "text": text}
        for n, text in enumerate(texts)
    ]


def test_lightly_edited_copies_are_one_voice_quoted_from_the_earliest():
    edits = [("said", "stated"), ("rough", "heavy"), ("quay", "dock"), ("full ", ""), ("x", "x")]
    corpus = Story.read(
        outlets([" ".join(WIRE)] + [" ".join(WIRE).replace(*edits[n % 5]) for n in range(29)])
    ).corpus
    assert len(corpus) == 30
    assert corpus.distinct_docs.tolist() == [0]
    quotes = corpus.quotes(corpus.voices)
    assert [(quote.text, quote.source, quote.copies) for quote in quotes] == [
        (text, "Outlet 0", 30) for text in WIRE
    ]


def test_a_changed_number_name_or_negation_is_no_copy():
    changes = [("12", "21"), ("Lind", "Berg"), ("was not", "was")]
    texts = [" ".join(WIRE)] + [" ".join(WIRE).replace(*change) for change in changes]
    corpus = Story.read(outlets(texts)).corpus
    assert len(corpus.distinct_docs) == 1
    assert [corpus.text(sentence) for sentence in corpus.voices[5:]] == [
        WIRE[0].replace("12", "21"),
        WIRE[4].replace("Lind", "Berg"),
        WIRE[2].replace("was not", "was"),
    ]


def test_reposts_are_kept_and_counted_once():
    text = "The bridge is closed in both directions"
    reposts = [
        {"date": "2021-03-02", "text": f"RT @ann: {text} http://t.example/{n % 7}"}
        for n in range(5000)
    ]
    corpus = Story.read([{"date": "2021-03-01", "text": text}, *reposts]).corpus
    (quote,) = corpus.quotes(corpus.voices)
    assert (len(corpus), quote.published, quote.copies) == (5001, "2021-03-01", 5001)


def test_a_view_without_the_original_still_has_one_voice():
    story = Story.read(
        [{"id": str(day), "date": f"2021-03-0{day}", "text": WIRE[0]} for day in (1, 2, 3)]
    )
    corpus = story.between("2021-03-02").corpus
    assert [quote.document for quote in corpus.quotes(corpus.voices)] == ["2"]


def test_a_footer_that_no_list_knows_is_boilerplate_and_makes_no_copies():
    random_ = random.Random(1)
    footer = "Our lighthouse puzzle appears every weekend beside the tide tables and the recipes."
    records = [
        {"date": f"2021-03-{1 + n % 28:02}", "text": f"{invented(random_, 3)} {footer}"}
        for n in range(200)
    ]
    corpus = Story.read(records).corpus
    assert len(corpus.distinct_docs) == 200
    assert (corpus.sentences.flags & Flag.BOILERPLATE != 0).sum() == 200
    assert footer not in map(corpus.text, corpus.voices)


def test_a_wire_story_that_runs_for_days_is_not_boilerplate():
    random_ = random.Random(2)
    records = [
        {"date": f"2021-03-{day:02}", "text": f"{' '.join(WIRE)} {invented(random_, 1)}"}
        for day in range(1, 21)
    ]
    corpus = Story.read(records).corpus
    assert set(WIRE) <= set(map(corpus.text, corpus.voices))


@given(st.lists(st.integers(0, 9), max_size=40))
def test_earliest_equal_agrees_with_a_search(keys):
    assert earliest_equal(np.array(keys, np.int64)).tolist() == [keys.index(key) for key in keys]
