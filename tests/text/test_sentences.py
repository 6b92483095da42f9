import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from storyline import Story
from storyline.corpus import Flag
from storyline.text.query import query_terms, split_words, token_spans


def analysed(*texts):
    return Story.read([{"id": f"{n:03}", "text": text} for n, text in enumerate(texts)]).corpus


def sentences(text):
    corpus = analysed(text)
    return [corpus.text(sentence) for sentence in corpus.all_sentences]


@pytest.mark.parametrize(
    "parts",
    [
        ["The crowd left the city.", "Police said that nobody was hurt."],
        ['"We will stay," she said.', '"The river is falling.', 'Go home."', "They went."],
        ["Dr. Lind met Gov. J. R. Oakes of the U.S. Army at 3.30 p.m. on Friday.", "It rained."],
        ["The U.N. Security Council met.", "It failed."],
        ["She moved to the U.S.", "The rest stayed."],
        ["Acme Inc. fell 4.5% to No. 3 on example.com today.", "Why?", "Nobody knows!"],
        ["Der Damm ist am 3. Mai gebrochen und hat die Stadt überflutet.", "Es gab keine Toten."],
        ["انهار السد صباح اليوم.", "هل هناك ضحايا؟", "لا أحد يعرف."],
        ['דובר צה"ל אישר את הדיווח.', "הכביש נסגר."],
    ],
)
def test_sentences_are_split_where_a_reader_would(parts):
    assert sentences(" ".join(parts)) == parts


@pytest.mark.parametrize(
    "parts",
    [
        ["The crowd left the city.", "Police said that nobody was hurt."],
        ["大坝昨天决堤了。", "“我们会留下。”", "他说完就走了！"],
    ],
)
def test_no_space_is_needed_after_a_full_stop(parts):
    assert sentences("".join(parts)) == parts


def test_a_headline_is_its_own_sentence_and_wrapped_lines_are_one():
    body = (
        "Water poured over the spillway for six hours before the\n"
        "embankment gave way, according to the chief engineer Ann\n"
        "Lind and two of her staff."
    )
    assert sentences(f"Dam fails above town\n{body}") == ["Dam fails above town", body]
    assert sentences(body.replace("\n", "\r\n")) == [body.replace("\n", "\r\n")]


@pytest.mark.parametrize(
    "lead_in",
    [
        "LIMA, June 3 (Agency) - ",
        "NEW ORLEANS, La. (AP) -- ",
        "Dam fails\n\nLIMA — ",
        "Lima (Peru), 03.06.2021 – ",
        "RT @someone: ",
    ],
)
def test_a_dateline_is_neither_quoted_nor_a_mention(lead_in):
    text = "The old dam above the town gave way after heavy rain."
    corpus = Story.read([{"date": "2021-06-05", "text": lead_in + text}]).corpus
    assert corpus.text(corpus.quotable[-1]) == text
    assert not any("LIMA" in corpus.text(sentence) for sentence in corpus.voices)
    assert len(corpus.mentions.day) == 0


@pytest.mark.parametrize(
    "poor",
    [
        "Photograph: Ann Lind/Agency for the paper on the day of the flood.",
        "Comments are now closed for this article.",
        "lol I have no idea what is going on with that dam",
        "And then some more.",
        "Is anyone in the valley able to get a signal tonight?",
        "The ministry has confirmed that the second dam is about to…",
        "Home | News | Sport | Weather | More",
    ],
)
def test_poor_sentences_score_low(poor):
    good = "Engineers closed the main road after cracks appeared in the dam."
    corpus = analysed(f"{good}\n\n{poor}")
    assert corpus.sentences.quality[0] == 1
    assert corpus.sentences.quality[1] < 0.5


def test_news_about_the_web_is_not_taken_for_furniture():
    corpus = analysed(
        "Subscribers left after the firm changed its privacy policy and terms of service. "
        "Copyright holders sued the site over cookies on Monday."
    )
    assert not (corpus.sentences.flags & Flag.BOILERPLATE).any()


def test_a_sentence_that_needs_its_neighbour_is_flagged():
    corpus = analysed("The mayor spoke at the town hall. He said that the road would stay shut.")
    assert [bool(flags & Flag.DANGLING) for flags in corpus.sentences.flags] == [False, True]


@pytest.mark.parametrize("unit", ["word ", "(1", "[", "9", ". ", "\0", "字", "\n"])
def test_long_runs_are_survived(unit):
    corpus = analysed("Start " + unit * (300_000 // len(unit)))
    assert len(corpus.sentences) >= 1
    assert corpus.sentences.words.max() <= 250


def test_a_lone_surrogate_becomes_the_replacement_character():
    assert sentences("The dam \ud83d failed.") == ["The dam \ufffd failed."]


PARTS = [
    *"The|dam|Mr.|U.S.|3.5|BP's|naïve|http://a.example/b|@ann|#tag|RT|LIMA - |大坝|决堤|𠀀".split(
        "|"
    ),
    *".!?…\"“”'()-,:。😀\n\r\t\0\xa0\u2028    ",
]
texts = st.one_of(st.text(max_size=60), st.lists(st.sampled_from(PARTS), max_size=40).map("".join))


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=12))
@example([("!", "?")])
def test_offsets_tokens_and_budgets_agree_with_the_text(pairs):
    records = [{"id": f"{n:02}", "title": a, "text": "x" * n + b} for n, (a, b) in enumerate(pairs)]
    story = Story.read([*records, {"id": "99", "title": "", "text": "."}])
    corpus, stored = story.corpus, {document.id: document for document in story.documents()}
    for sentence in corpus.all_sentences:
        quote = corpus.quote(sentence)
        assert getattr(stored[quote.document], quote.field)[quote.start : quote.end] == quote.text
        assert quote.text == quote.text.strip()
        assert corpus.sentences.words[sentence] >= len(quote.text.split())
        assert len(token_spans(corpus, sentence)) == len(corpus.words[sentence])


def test_a_query_is_cut_into_the_same_words_as_a_document():
    text = "AT&T's 1,200 staff left the U.S. for São Paulo, मुंबई and 北京 on 3.5.2020."
    corpus = analysed(text)
    assert split_words(text) == [corpus.forms.text[form] for form in corpus.tokens.form]
    assert query_terms(corpus, text) == corpus.words[0].tolist()
    assert "मुंबई" in split_words(text)
