import bz2
import csv
import gzip
import io
import json
import lzma
import subprocess
import sys
from dataclasses import asdict
from datetime import date, datetime

import pandas as pd
import polars as pl
import pytest
import xlsxwriter
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from storyline.documents import FIELDS, Document
from storyline.errors import InputError, UsageError
from storyline.render.escape import csv_lines
from tests.sources.samples import zipped

HEADER = ["id", "date", "title", "text", "source"]
ROWS = [
    ["007", "2021-04-03", "Dam fails", "The dam failed; Zoë’s café, near it, flooded.", "Río Post"],
    ["1234567890123456789", "2021-04-25", "Talks", 'She said "no".\n\nThey left.', "The Quay"],
]
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
CLEAN = [Document(**record, source_type="news", url=None) for record in RECORDS]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def as_csv(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def open_document(rows):
    def cell(text):
        lines = "".join(f"<text:p>{line}</text:p>" for line in text.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<r><table:table table:name="A">{body}</table:table></r>',
        }
    )


def parquet():
    content = io.BytesIO()
    pl.DataFrame(RECORDS).with_columns(pl.col("date").str.to_date()).write_parquet(content)
    return content.getvalue()


OTHER_HEADER = ["Article ID", "Published At", "Headline", "BODY", "Outlet"]
FORMS = {
    "commas": as_csv(),
    "semicolons": as_csv(delimiter=";"),
    "tabs": as_csv(delimiter="\t"),
    "separator line": "sep=;\n" + as_csv(delimiter=";"),
    "byte-order mark": as_csv().encode("utf-8-sig"),
    "UTF-16": as_csv(delimiter="\t").encode("utf-16"),
    "Windows-1252": as_csv().encode("cp1252"),
    "CRLF": as_csv(lineterminator="\r\n"),
    "CR": as_csv(lineterminator="\r"),
    "no last newline": as_csv().rstrip(),
    "title and blank rows": as_csv([["Flood, week 1"], [], HEADER, ROWS[0], [""] * 5, ROWS[1], []]),
    "joined files": as_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "other headers": as_csv([OTHER_HEADER, *ROWS]),
    "JSON Lines": LINES,
    "JSON Lines in UTF-16": LINES.encode("utf-16"),
    "array": json.dumps(RECORDS, indent=2),
    "nested": json.dumps({"status": "ok", "message": "Done", "response": {"docs": RECORDS}}),
    "a page a line": "\n".join(json.dumps({"results": [record]}) for record in RECORDS),
    "by id": json.dumps({r["id"]: {k: r[k] for k in HEADER[1:]} for r in RECORDS}),
    "by column": pd.DataFrame(RECORDS).to_json(),
    "split": pd.DataFrame(RECORDS).to_json(orient="split"),
    "gzip": gzip.compress(LINES.encode()),
    "bzip2": bz2.compress(as_csv().encode()),
    "xz": lzma.compress(LINES.encode()),
    "zstd": zstandard.compress(LINES.encode()),
    "xlsx": workbook(
        Notes=[["About"], ["Made in May"]], Data=[["Floods"], [], OTHER_HEADER, *ROWS]
    ),
    "ods": open_document([HEADER, *ROWS]),
    "Parquet": parquet(),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result_whatever_its_name(load, form):
    documents = load("download", FORMS[form])
    assert (documents, documents.log.skipped) == (CLEAN, 0)


@pytest.mark.parametrize(
    "given",
    [
        RECORDS,
        iter(RECORDS),
        CLEAN,
        pl.DataFrame(RECORDS),
        pl.LazyFrame(RECORDS),
        pd.DataFrame(RECORDS),
        pd.DataFrame(RECORDS).set_index("date"),
    ],
)
def test_objects(load, given):
    assert load(given) == CLEAN


def test_typed_cells(load):
    frame = pd.DataFrame({"id": [1, None], "when": [datetime(2021, 4, 3, 9), None], "text": "Rain"})
    assert [(d.id, d.date) for d in load(frame)] == [("1", "2021-04-03T09:00:00"), (None, None)]
    rows = [["id", "date", "text"], [12, date(2021, 4, 3), "Rain"], [13, date(2021, 4, 4), "Snow"]]
    documents = load("a.xlsx", workbook(Sheet=rows))
    assert [(d.id, d.date) for d in documents] == [("12", "2021-04-03"), ("13", "2021-04-04")]


def test_standard_input(load, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FORMS["gzip"])))
    assert load("-") == CLEAN


def test_nested_keys_and_the_outlet(load):
    record = {
        "author": {"id": 5, "description": "Writes about rivers and much else, at length."},
        "headline": {"main": "Dam fails"},
        "meta": {"date": "2021-04-03"},
        "body": ["One.", "Two."],
        "link": "https://www.Example.org/a",
        "type": "Q&A",
    }
    meant = Document(
        None, "2021-04-03", "Dam fails", "One.\n\nTwo.", "example.org", "qa", record["link"]
    )
    assert load("a.jsonl", json.dumps(record)) == load("a.json", json.dumps([record])) == [meant]


def test_rival_columns_are_named_with_their_option(load):
    rows = [
        ["updated", "published", "summary", "content"],
        ["2021-05-01", "2021-04-03", "A dam failed.", "The dam failed at noon on Friday."],
    ]
    documents = load("a.csv", as_csv(rows))
    assert (documents[0].date, documents[0].text) == ("2021-04-03", rows[1][3])
    assert "'content', not 'summary'; --text-column" in documents.told
    assert "'published', not 'updated'; --date-column" in documents.told
    chosen = load("a.csv", as_csv(rows), text_column="Summary", date_column="updated")
    assert (chosen[0].date, chosen[0].text, chosen.told) == ("2021-05-01", "A dam failed.", "")


def test_columns_are_found_by_content_when_headers_say_nothing(load):
    rows = [
        ["43599", "2021-04-03", "The dam failed at noon."],
        ["43600", "2021-04-04", "It rained."],
    ]
    for table in (rows, [["a", "b", "c"], *rows]):
        assert [(d.date, d.text) for d in load("a.csv", as_csv(table))] == [
            tuple(row[1:]) for row in rows
        ]


def test_a_date_in_several_columns(load):
    assert load("a.csv", "date,time,text\n2021-04-03,9:05,Hi")[0].date == "2021-04-03T09:05:00"
    assert load("a.csv", "year,month,day,text\n2021,4,3,Hi")[0].date == "2021-04-03"


def test_a_4cat_export_is_posts(load):
    table = (
        "id,thread_id,timestamp,subject,body,unix_timestamp\n1,1,2021-04-03 09:00:00,,Hi,1617440400"
    )
    assert load("a.csv", table) == [
        Document("1", "2021-04-03T09:00:00", None, "Hi", None, "post", None)
    ]


@pytest.mark.parametrize(
    ("name", "head", "good", "broken", "cut", "row"),
    [
        ("a.jsonl", "", '{"text": "Rain."}\n', '{"text": oops}\n', '{"text": "Ra', 1001),
        ("a.csv", "id,text,source\n", "1,Rain.,Quay\n", "1,a,b,c\n", '1,"Ra', 1002),
        ("a.csv", "id,text,source\n", '1,"Rain.",Quay\n', "1,,\n", "1,Ra", 1002),
        ("a.csv", "id,text,source\n", "1,Rain.,Quay\n", "1,a,b,c\n", '1,"Ra\nin fe', 1002),
    ],
)
def test_a_broken_row_and_a_cut_off_end(load, name, head, good, broken, cut, row):
    documents = load(name, head + good * 1000 + broken + good * 1000 + cut)
    assert documents.column("text") == ["Rain."] * 2000
    places = sorted((problem.path, problem.row) for problem in documents.log.problems)
    assert places == [(name, row), (name, row + 1001)]


def test_cut_off_arrays_and_archives_give_what_they_hold(load):
    documents = load("a.json", json.dumps(RECORDS)[:-20])
    assert (documents, documents.log.skipped) == (CLEAN[:1], 1)
    lines = "".join(json.dumps({"text": f"Day {n**3}"}) + "\n" for n in range(5000))
    documents = load("a.jsonl.gz", gzip.compress(lines.encode())[:-2000])
    assert len(documents) > 4000
    assert "cut off" in documents.told


def test_a_lone_column_keeps_its_commas(load):
    assert load("a.csv", 'Text\nOne, two\n"Three, four"\n').column("text") == [
        "One, two",
        "Three, four",
    ]


def test_a_row_in_another_encoding_spoils_no_other(load):
    table = ("id,text\n" + "1,Die Straße\n" * 9).encode() + "2,Un café fermé\n".encode("cp1252")
    assert load("a.csv", table).column("text") == ["Die Straße"] * 9 + ["Un café fermé"]


def test_stray_quotes_are_text(load):
    texts = ['A 5" pipe burst', '"No," he said', '"Never', "Plain", 'A 6" pipe']
    table = "date\ttext\n" + "".join(f"2021-04-03\t{text}\n" for text in texts)
    assert load("a.tsv", table).column("text") == texts


def test_text_is_unaltered_but_for_lone_surrogates(load):
    text = " a\0b \x1b[31m =SUM(A1) &amp; <b>\r\n\ud83d"
    for documents in (load("a.jsonl", json.dumps({"text": text})), load([{"text": text}])):
        assert documents[0].text == text[:-1] + "\ufffd"


def test_a_key_that_few_records_have(load):
    records = [{"text": "Rain."}] * 2001
    records[1001] = {"text": "", "title": "Snow"}
    assert load("a.jsonl", "\n".join(map(json.dumps, records)))[1001].title == "Snow"


words = st.text("ab ,;\"'=-@\t\r\né", max_size=8).map(lambda text: f"{text}z")
documents = st.builds(
    Document,
    id=words,
    date=st.sampled_from([None, "2021-04-03", "2021-04-03T09:00:00-03:30"]),
    title=st.none() | words,
    text=words,
    source=st.sampled_from([None, "@quay", "twitter"]),
    source_type=st.sampled_from(["news", "qa"]),
    url=st.none(),
)


@given(st.lists(documents, min_size=1, max_size=12), st.sampled_from([30, 1 << 20]))
def test_exports_read_back_in_batches_of_any_size(load, documents, size):
    records = [asdict(document) for document in documents]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("storyline.sources.limits.BATCH_BYTES", size + 50)
        assert load("a.jsonl", "\n".join(map(json.dumps, records))) == documents
        assert load("a.csv", csv_lines([FIELDS, *(r.values() for r in records)])) == documents


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "x,y\n1,2\n", {}, "no column holds text.*--text-column"),
        ("a.csv", as_csv(), {"date_column": "day"}, "no column 'day'.*one of: 'id', 'date'"),
        ("a.csv", "", {}, "empty"),
        ("a.json", '{"text": ', {}, "not valid JSON"),
        ("a.json", "[" * 100_000, {}, "nested too deeply"),
        ("a.xlsx", b"PK\3\4 and no more", {}, "cannot be read"),
        ("a.png", b"\x89PNG\r\n\x1a\n" + bytes(range(32)), {}, "not in a format"),
    ],
    ids=range(7),
)
def test_input_with_nothing_usable(load, name, content, options, message):
    with pytest.raises(InputError, match=message):
        load(name, content, **options)


def test_wrong_calls(load):
    with pytest.raises(InputError, match="no such file"):
        load("missing.csv")
    with pytest.raises(UsageError, match="int"):
        load(5)


def test_tables_import_no_other_reader(tmp_path):
    (path := tmp_path / "a.csv").write_text(as_csv(), encoding="utf-8")
    script = f"""
import sys
from storyline.sources import read
from storyline.documents import ReadLog, ReadOptions
assert "polars" not in sys.modules
assert list(read([{str(path)!r}], ReadOptions(), ReadLog()))
assert not {{"chardet", "babel", "lxml", "httpx"}} & sys.modules.keys()"""
    subprocess.run([sys.executable, "-c", script], check=True)
