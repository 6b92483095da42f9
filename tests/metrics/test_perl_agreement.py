"""The scores, beside those of the Perl script itself."""

import gzip
import json
import random
import re
import shutil
import subprocess

import pytest

from storyline.metrics import Rouge, english

SCRIPT = english.script_folder() / "ROUGE-1.5.5.pl"
METRICS = ["rouge-1", "rouge-2", "rouge-3", "rouge-l", "rouge-su4"]
SETTINGS = {
    "": Rouge(stem=False),
    "-m": Rouge(),
    "-m -s": Rouge(drop_stop_words=True),
    "-m -l 20": Rouge(word_limit=20),
    "-m -b 90": Rouge(byte_limit=90),
    "-m -f B": Rouge(best_reference=True),
}
WORDS = (
    "the the the of and a The was were went go goes children child better good dam dams failed "
    "failing agreement agreements agreed national nationalization hopping hopeful yearly skies "
    "co-operation -LRB- U.S. $4.5bn 1,200 it's Suárez — 'quoted,' said Reuters Tuesday a\xa0b"
)
ENDINGS = (
    "ational tional enci izer bli alli ousli ization ator iveness biliti logi icate ative ical "
    "ful ness al ance er ement ment ent ion sion ou ism ous ize e ed ing eed y ies s ss at"
)


@pytest.fixture(scope="module")
def perl(tmp_path_factory):
    """Runs the script on (candidate, references) pairs, each text a list of sentences."""
    include = ["perl", f"-I{SCRIPT.parent}"]
    if not shutil.which("perl") or subprocess.call([*include, "-MXML::DOM", "-MDB_File", "-e1"]):
        pytest.skip("needs Perl with XML::DOM and DB_File")
    home = tmp_path_factory.mktemp("rouge")
    shutil.copy(SCRIPT.parent / "data/smart_common_words.txt", home)
    # rouge-metric ships no database of irregular forms, so build it, in a fixed order.
    build = 'tie %db, "DB_File", shift; while (<>) { @w = split; $db{$w[0]} = $w[1] }'
    lists = sorted(SCRIPT.parent.glob("data/*/*.exc"))
    subprocess.check_call(["perl", "-MDB_File", "-e", build, home / "WordNet-2.0.exc.db", *lists])

    def run(cases, options):
        lines = []
        for number, (candidate, references) in enumerate(cases):
            paths = [home / f"{number}.{place}" for place in range(len(references) + 1)]
            for path, text in zip(paths, [candidate, *references], strict=True):
                path.write_text("\n".join(text), "utf-8")
            lines.append(" ".join(map(str, paths)))
        (home / "list").write_text("\n".join(lines))
        options = f"-n 3 -2 4 -u -d -r 10 -z SPL {options}".split()
        command = [*include, SCRIPT, "-e", home, *options, home / "list"]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        found = re.findall(r"(ROUGE-\w+) Eval (\d+)\.\S+ R:(\S+) P:(\S+) F:(\S+)", printed)
        return {(name.lower(), int(n) - 1): tuple(map(float, rest)) for name, n, *rest in found}

    return run


def assert_agreement(perl, cases, options, rouge):
    expected = perl(cases, options)
    for number, (candidate, references) in enumerate(cases):
        for metric in METRICS:
            score = rouge.score(candidate, references, metric)
            ours = (score.recall, score.precision, score.f1)
            assert ours == pytest.approx(expected[metric, number], abs=3e-5), (metric, number)


@pytest.mark.parametrize("options", SETTINGS)
def test_random_texts_agree(perl, options):
    rng = random.Random(options)
    words = WORDS.split(" ")

    def text():
        lengths = [rng.randint(1, 18) for _ in range(rng.randint(1, 4))]
        return [" ".join(rng.choices(words, k=length)) for length in lengths]

    cases = [(text(), [text() for _ in range(rng.randint(1, 3))]) for _ in range(30)]
    assert_agreement(perl, cases, options, SETTINGS[options])


@pytest.mark.parametrize(
    ("options", "rouge"),
    [("-m -l 100", Rouge(word_limit=100)), ("-m -b 665", Rouge(byte_limit=665))],
)
def test_real_abstracts_agree(perl, data, options, rouge):
    with gzip.open(data / "summaries/duc2002.jsonl.gz", "rt") as lines:
        rows = [json.loads(next(lines)) for _ in range(12)]

    def sentences(text):
        return re.split(r"(?<=\.) ", " ".join(text.split()))

    cases = [(sentences(row["text"])[:8], list(map(sentences, row["summaries"]))) for row in rows]
    assert_agreement(perl, cases, options, rouge)


def test_stems_agree(perl):
    rng = random.Random(1)
    roots = ["y", "sky", "hop", "fil", "gener", "condit", "agre", "yell", "troubl", "controll", "a"]
    endings = ENDINGS.split()
    made_up = {rng.choice(roots) + "".join(rng.choices(endings, k=n % 3 + 1)) for n in range(9000)}
    words = sorted(word for word in made_up - set(english.irregular_forms()) if len(word) > 3)
    source = SCRIPT.read_text("latin-1")
    stemmer = source[source.index("sub stem") :]
    program = f'initialise(); while (<STDIN>) {{ chomp; print stem($_), "\\n" }} {stemmer}'
    stems = subprocess.check_output(["perl", "-e", program], input="\n".join(words), text=True)
    assert [english.stem(word) for word in words] == stems.split()
