import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.errors import UsageError
from storyline.metrics import METRICS, ReferenceGrams, Rouge, Score, Tokenizer
from storyline.metrics.subsequence import union_of_matches
from storyline.metrics.tokens import looks_english

quick = settings(max_examples=60, derandomize=True, deadline=None)
words = st.lists(st.sampled_from("abcde"), max_size=12)


def test_references_are_pooled_or_the_best_is_taken():
    candidate, references = "a b c d", ["a b x", "a b c y z"]
    assert Rouge().score(candidate, references, "rouge-2") == Score(3 / 6, 3 / 6)
    assert Rouge(best_reference=True).score(candidate, references, "rouge-1") == Score(2 / 4, 2 / 3)


def test_rouge_l_takes_the_union_over_sentences():
    score = Rouge().score(["a b f g h", "a c h i e"], "a b c d e", "rouge-l")
    assert score == Score(4 / 10, 4 / 5)


def test_limits_cut_both_texts():
    assert Rouge(word_limit=2).score("a b c", "a x c", "rouge-1") == Score(0.5, 0.5)
    assert Rouge(byte_limit=7).score("harbour wall", "harbours", "rouge-1") == Score(1, 1)


def test_stop_words_go_before_bigrams_form():
    assert Rouge(drop_stop_words=True).score("dam of the lake", "dams lakes", "rouge-2").f1 == 1


@pytest.mark.parametrize("metric", ["rouge-1", "rouge-2", "rouge-su4", "rouge-l"])
@pytest.mark.parametrize(
    ("text", "related", "unrelated"),
    [
        ("大坝昨天倒塌，三人受伤。", "大坝昨天倒塌了", "市场价格上涨"),
        ("انهار السد أمس في الوادي", "اِنْهَارَ السد اليوم", "ارتفعت أسعار النفط"),
        ("הסכר קרס אתמול בעמק", "הסכר קרס היום", "מחירי הנפט עלו"),
        ("เขื่อนแตกเมื่อวานนี้", "เขื่อนแตกแล้ว", "ราคาน้ำมันสูง"),
        ("बांध कल टूट गया", "बांध कल गिरा", "बाधा कील टाट"),
        ("Плотина рухнула вчера ночью", "ПЛОТИНА РУХНУЛА", "цены выросли"),
        ("größere Schäden für Dörfer", "GRÖSSERE SCHÄDEN", "grüßere Schöden"),
    ],
)
def test_every_script_is_scored(metric, text, related, unrelated):
    same, some, none = Rouge().score_many([text, related, unrelated], text, metric).f1
    assert (same, none) == (1, 0)
    assert 0 < some < 1


def test_a_word_limit_counts_chinese_words():
    assert Rouge(word_limit=2).score("昨天政府宣布", "昨天政府否认", "rouge-1").f1 == 1


def test_names_and_loan_words_leave_english_english():
    assert looks_english(["Suárez met Müller at the café."])
    assert not looks_english(["La décision a été annulée."])


@pytest.mark.parametrize("metric", METRICS)
def test_empty_texts_score_zero(metric):
    assert Rouge().score("", "a b", metric).f1 == Rouge().score("a \ud800", "", metric).f1 == 0
    assert len(Rouge().score_many([], "a b", metric).f1) == 0


def test_wrong_calls_are_named():
    with pytest.raises(UsageError, match="rouge-su4"):
        Rouge().score("a", "a", "bleu")
    with pytest.raises(UsageError, match="at least one reference"):
        Rouge().score("a", [], "rouge-1")
    with pytest.raises(UsageError, match="not both"):
        Rouge(word_limit=1, byte_limit=1)


def slow_grams(tokens, metric):
    if metric == "rouge-su4":
        pairs = [(a, b) for i, a in enumerate(tokens) for b in tokens[i + 1 : i + 6]]
        return Counter(pairs + tokens[:-1])
    n = int(metric[-1])
    return Counter(tuple(tokens[i : i + n]) for i in range(len(tokens) - n + 1))


@quick
@given(
    st.lists(words, max_size=4),
    st.lists(words, min_size=1, max_size=3),
    st.sampled_from(["rouge-1", "rouge-2", "rouge-4", "rouge-su4"]),
)
def test_arrays_count_as_counters_do(candidates, references, metric):
    overlap = Rouge().overlap(candidates, references, metric)
    ours = [slow_grams(text, metric) for text in candidates]
    theirs = [slow_grams(text, metric) for text in references]
    assert overlap.hits.tolist() == [[(a & b).total() for b in theirs] for a in ours]
    assert overlap.candidate_sizes.tolist() == [grams.total() for grams in ours]


def test_the_matrix_holds_the_grams_of_the_references():
    tokenizer = Tokenizer()
    grams = ReferenceGrams(tokenizer.encode(["a b", "b c"]), "rouge-1")
    assert grams.matrix(tokenizer.encode(["b b x", "c a"])).tolist() == [[0, 2, 0], [1, 0, 1]]


@quick
@given(words, words)
def test_bit_parallel_lcs_is_as_long_as_the_table_says(ours, theirs):
    row = [0] * (len(theirs) + 1)
    for token in ours:
        above, row = row, [0]
        for place, other in enumerate(theirs):
            row.append(above[place] + 1 if token == other else max(above[place + 1], row[-1]))
    assert union_of_matches([ours], [theirs]).total() == row[-1]


def test_a_large_batch_is_tokenized_as_its_texts_are_one_by_one():
    rng = random.Random(0)
    texts = ["a" * 16, "a" * 17, "", "a" * 16 + "b"]
    texts += ["".join(rng.choices("aB1 é#", [40, 4, 1, 4, 1, 1], k=300)) for _ in range(400)]
    tokenizer = Tokenizer(stem=False, drop_stop_words=True)
    together = tokenizer.encode(texts)
    for place, text in enumerate(texts):
        assert together[place].tolist() == tokenizer.encode([text]).ids.tolist()
