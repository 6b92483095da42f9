import pytest

from storyline import Story
from storyline.corpus import Kind
from storyline.text.query import query_terms


def analysed(*texts):
    return Story.read([{"id": f"{n:03}", "text": text} for n, text in enumerate(texts)]).corpus


def units(corpus, sentence):
    return [corpus.terms.label[term] for term in corpus.units[sentence]]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The dam failed in the night and the town was flooded."),
        ("de", "Der Damm ist in der Nacht gebrochen, und die Stadt wurde überflutet."),
        ("fr", "Le barrage a cédé dans la nuit et la ville est sous les eaux."),
        ("es", "La presa cedió durante la noche y el pueblo quedó bajo el agua."),
        ("pt", "A barragem cedeu durante a noite e a cidade não tem mais água."),
        ("nl", "De dam is in de nacht gebroken en het dorp staat onder water."),
        ("ru", "Плотина обрушилась ночью, и город затопило."),
        ("uk", "Гребля впала вночі, і місто пішло під воду."),
        ("ar", "انهار السد في الليل وغمرت المياه المدينة."),
        ("he", "הסכר קרס בלילה והעיר הוצפה."),
        ("zh", "大坝在夜间决堤，城镇被洪水淹没。"),
        ("ja", "ダムは夜のうちに決壊し、町は水につかった。"),
    ],
)
def test_language(language, text):
    assert analysed(text).language == language


def test_a_short_text_takes_the_language_of_its_story():
    corpus = analysed("Der Damm ist in der Nacht gebrochen, und die Stadt ist leer.", "Damm bricht")
    assert corpus.documents.language_names.to_list() == ["de"]


def test_forms_of_a_word_are_one_term_shown_as_most_often_written():
    corpus = analysed(
        "Floods closed the road. The floods eased. Flooding returned. More floods came."
    )
    (term,) = set(query_terms(corpus, "flood FLOODS flooded"))
    assert corpus.terms.label[term] == "floods"
    assert corpus.terms.count[term] == 4
    assert query_terms(corpus, "drought") == [None]


def test_words_that_news_needs_are_not_stop_words():
    corpus = analysed("The US told us that the fire bill will cost a million at the well.")
    content = [corpus.terms.label[term] for term in corpus.content_words[0]]
    assert content == ["US", "told", "fire", "bill", "cost", "million", "well"]


def test_a_name_is_one_term_however_it_is_given():
    corpus = analysed(
        "The firm named Ann Lindqvist as its head.",
        "Critics of chief executive Ann Lindqvist met in the hall.",
        "Later Mrs Lindqvist said that she would stay.",
        "Lindqvist's deputy left the Bank of Norland.",
        "Shares in the Bank of Norland fell.",
    )
    assert all("Ann Lindqvist" in units(corpus, sentence) for sentence in range(4))
    assert "Bank of Norland" in units(corpus, 4)
    name = corpus.terms.label.find("Ann Lindqvist")
    assert corpus.terms.is_name[name]
    assert [corpus.terms.label[part] for part in corpus.terms.parts[name]] == ["Ann", "Lindqvist"]


def test_a_surname_that_two_people_share_stays_apart():
    corpus = analysed(
        *(f"On day {n} both Ann Berg and Tom Berg spoke." for n in range(3)),
        "Then Mr Berg said no.",
    )
    assert "Berg" in units(corpus, 3)


def test_the_sample_has_its_phrases(sample):
    terms = sample.corpus.terms
    for label, is_name in [("compensation fund", False), ("Corvane Water", True)]:
        term = terms.label.find(label)
        assert (terms.kind[term], terms.is_name[term]) == (Kind.PHRASE, is_name)


def test_chinese_is_cut_into_words_and_a_budget_counts_them():
    corpus = analysed("政府今天宣布关闭机场。")
    assert {"政府", "宣布", "机场"} <= set(units(corpus, 0))
    assert corpus.sentences.words[0] == 5


def test_a_hebrew_prefix_does_not_make_another_term():
    corpus = analysed("ירושלים מוצפת. הגשם בירושלים נמשך. ירושלים סגורה.")
    assert len(set(query_terms(corpus, "ירושלים בירושלים"))) == 1
