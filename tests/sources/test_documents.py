import gzip
import io
import json
import os
import tarfile
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from email.message import EmailMessage

import docx
import pytest
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from storyline.documents import Document, ReadLog, ReadOptions
from storyline.errors import InputError
from storyline.sources import limits, parse_date, read
from tests.sources.samples import PARAGRAPHS, item, page, rss, zipped

TEXT = "\n\n".join(PARAGRAPHS)


def test_text_is_dated_by_name_or_date_line_and_never_by_the_clock(load, tmp_path):
    (tmp_path / "2019-05-14").mkdir()
    (tmp_path / "2019-05-14/a.txt").write_text(TEXT)
    (tmp_path / "b.txt").write_text("Flood\nPublished: 3 June 2019\n\nIt rained.")
    (tmp_path / "c.txt").write_text("Date, time and place were agreed on 3 June 2019.")
    os.utime(tmp_path / "c.txt", (1e9, 1e9))
    documents = load(tmp_path)
    assert documents.column("date") == ["2019-05-14", "2019-06-03", None]
    assert documents[0].text == TEXT


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: 'Flood: day two'\ndate: 2019-05-14\nsource: Quay\ntags: [a]\n---\n",
        "---\r\ntitle: Flood: day two\r\ndate: 14 May 2019\r\nsource: Quay\r\n---\r\n",
        '+++\ndate = 2019-05-14\nsource = "Quay"\n+++\n\n# Flood: day two\n',
    ],
)
def test_markdown(load, front):
    meant = Document(None, "2019-05-14", "Flood: day two", TEXT, "Quay", "news", None)
    assert load("a.md", front + TEXT) == [meant]


def test_a_page_without_its_furniture(load):
    stamp = '<meta property="article:published_time" content="2019-05-14T00:30:00+02:00">'
    (article,) = load("saved", page(head=stamp))
    assert (article.title, article.text) == ("River floods the market", TEXT)
    assert (article.date, article.source) == ("2019-05-14T00:30:00+02:00", "Harbour Post")
    assert load("a.html", page())[0].date is None


def test_pages_read_the_same_in_parallel(load):
    archive = zipped(
        {f"{n}.html": page(f"Flood day {n}") for n in range(20)} | {"z.html": "<p></p>"}
    )
    with ThreadPoolExecutor(2) as executor:
        shared = load("a.zip", archive, executor)
    assert shared.column("title") == [f"Flood day {n}" for n in sorted(map(str, range(20)))]
    assert "a.zip/z.html: the page has no article text" in shared.told


def test_word(load):
    document, content = docx.Document(), io.BytesIO()
    document.add_heading("Flood", 0)
    document.add_paragraph(PARAGRAPHS[0])
    document.add_table(1, 1).cell(0, 0).text = PARAGRAPHS[1]
    document.save(content)
    meant = Document(None, None, "Flood", "\n\n".join(PARAGRAPHS[:2]), None, "news", None)
    assert load("report", content.getvalue()) == [meant]


def pdf(text):
    drawing = f"BT /F1 9 Tf 20 700 Td ({text}) Tj ET"
    return f"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R
/Resources <</Font <</F1 <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <</Length {len(drawing)}>> stream
{drawing}
endstream endobj
trailer <</Root 1 0 R>>"""


def test_pdf(load):
    (document,) = load("20190514.pdf", pdf(PARAGRAPHS[0]))
    assert (document.date, document.text) == ("2019-05-14", PARAGRAPHS[0])
    with pytest.raises(InputError, match="no text"):
        load("scan.pdf", pdf(""))


def test_warc_gives_its_pages(load):
    writer = WARCWriter(content := io.BytesIO())
    for name, status, media in [
        ("a", "200 OK", "text/html"),
        ("b", "404 Not Found", "text/html"),
        ("c", "200 OK", "text/css"),
    ]:
        headers = StatusAndHeaders(status, [("Content-Type", media)], "HTTP/1.1")
        body, url = page().encode(), f"https://example.org/{name}"
        writer.write_record(
            writer.create_warc_record(
                url, "response", io.BytesIO(body), len(body), http_headers=headers
            )
        )
    (article,) = load("crawl", content.getvalue())
    assert (article.url, article.text, article.date) == ("https://example.org/a", TEXT, None)


def mail(body, subtype="plain"):
    message = EmailMessage()
    message["From"], message["Subject"] = "Zoë Marsh <zoe@example.org>", "Re: the café"
    message["Date"], message["Message-ID"] = "Tue, 14 May 2019 00:30:00 +0200", "<1@example.org>"
    message.set_content(body, subtype, "iso-8859-1")
    message.add_attachment(b"\0\1", "image", "png", filename="a.png")
    return message.as_bytes()


REPLIES = [
    mail("It is shut.\n\nOn Mon, 13 May 2019, Ravi <\nravi@example.org> wrote:\n> Is it open?\n"),
    mail("> Is it open?\n\nIt is shut.\n-- \nZoë"),
    mail("It is shut.\n\n-----Original Message-----\nFrom: Ravi\n\nIs it open?"),
    mail("It is shut.\n\nFrom: Ravi\nSent: Monday\n\nIs it open?"),
    mail('<p>It is shut.</p><div class="gmail_quote"><p>Is it <b>open</b>?</p></div>', "html"),
]


def test_mail_without_quoted_replies(load):
    meant = Document(
        "1@example.org",
        "2019-05-14T00:30:00+02:00",
        "Re: the café",
        "It is shut.",
        "Zoë Marsh",
        "mail",
        None,
    )
    assert load("message", REPLIES[0]) == [meant]
    box = b"".join(b"From zoe@example.org Tue May 14 00:30:00 2019\n%s\n" % m for m in REPLIES)
    assert load("inbox", box) == [meant] * len(REPLIES)


def test_feeds(load):
    atom = """<?xml version="1.0"?><feed xmlns="http://www.w3.org/2005/Atom">
<title>Harbour Post</title><entry><id>1</id><title>Report 1</title>
<link href="https://example.org/1"/><updated>2020-01-01T00:00:00Z</updated>
<published>2019-05-14T09:30:00Z</published><summary>Short.</summary>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Ferry &amp; bus</p><p>stop.</p>
</div></content></entry></feed>"""
    markup = "<p>Ferry &amp; bus</p><script>x()</script><p>stop.</p>"
    entry = {"id": 1, "title": "Report 1", "url": "https://example.org/1", "content_html": markup}
    as_json = {
        "version": "https://jsonfeed.org/version/1.1",
        "title": "Harbour Post",
        "items": [entry | {"date_published": "2019-05-14T09:30:00Z"}],
    }
    meant = Document(
        "1",
        "2019-05-14T09:30:00+00:00",
        "Report 1",
        "Ferry & bus\n\nstop.",
        "Harbour Post",
        "news",
        entry["url"],
    )
    for feed in (rss(item(1, markup)), atom, json.dumps(as_json)):
        assert load("feed", feed) == [meant]


def test_a_folder_is_one_batch_and_one_bad_file_stops_nothing(tmp_path):
    for number in range(50):
        (tmp_path / f"{number}.txt").write_text(f"Note {number}.")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG" + bytes(range(32)))
    (tmp_path / ".hidden").write_text("Secret.")
    (tmp_path / "settings.json").write_text('{"theme": "dark and stormy"}')
    (tmp_path / "links.txt").write_text("http://127.0.0.1:9/never\n")
    (tmp_path / "broken.pdf").write_text("%PDF-1.4 nothing")
    (tmp_path / "loop").symlink_to(tmp_path)
    (batch,) = read([tmp_path], ReadOptions(), log := ReadLog())
    assert len(batch.frame) == 50
    assert [problem.path for problem in log.problems] == [
        str(tmp_path / "broken.pdf"),
        str(tmp_path / "links.txt"),
    ]
    assert any(".png" in note for note in log.notes)


def test_archives_within_archives(load):
    inner = zipped({"2019-05-14/a.txt.gz": gzip.compress(b"Rain."), "__MACOSX/._a.txt": "x"})
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        member = tarfile.TarInfo("./inner.zip")
        member.size = len(inner)
        archive.addfile(member, io.BytesIO(inner))
    assert [(d.date, d.text) for d in load("a.tgz", content.getvalue())] == [
        ("2019-05-14", "Rain.")
    ]


def test_what_is_past_a_limit_is_refused_by_name_and_the_rest_kept(load, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_GRACE", limits.MB)
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 50_000)
    monkeypatch.setattr(limits, "BATCH_BYTES", 10_000)
    deep = "Too deep."
    for _ in range(limits.ARCHIVE_DEPTH + 1):
        deep = zipped({"in": deep})
    long = os.urandom(40_000).hex()
    files = {
        "bomb.txt": "a" * 4 * limits.MB,
        "deep.zip": deep,
        "entities.xml": f'<!DOCTYPE rss [<!ENTITY a "{"a" * 999}">]>{rss(item(1, "&a;"))}',
        "good.txt": "Rain.",
        "long.jsonl": "\n".join(json.dumps({"text": text}) for text in ("Hail.", long, "Snow.")),
        "long.txt": long,
        "packed.jsonl.gz": gzip.compress(b"a" * 40 * limits.MB),
    }
    documents = load("a.zip", zipped(files | {"z.txt": "Sun."}))
    assert sorted(documents.column("text")) == ["Hail.", "Rain.", "Snow.", "Sun."]
    refused = {problem.path.split("/")[1] for problem in documents.log.problems}
    assert refused == files.keys() - {"good.txt"}


@pytest.mark.parametrize(
    "kind",
    ["factiva", "feeds", "gdelt", "hackernews", "html", "mediacloud", "nexis", "stackexchange"],
)
def test_real_samples(load, data, kind):
    folder = data / "formats" / kind
    for name, meant in json.loads((folder / "expected.json").read_bytes()).items():
        documents = load(folder / name)
        # The Factiva file says that it holds 20 articles, but has 19.
        count = (folder / name).read_bytes().count(b"<ppsarticle>") or meant.get("count", 1)
        assert len(documents) == count, name
        assert documents[0].title == meant.get("first_title", documents[0].title)
        if date := parse_date(meant.get("first_date") or meant.get("date")):
            found = documents[0].date[: len(date)]
            assert datetime.fromisoformat(found) == datetime.fromisoformat(date), name
