import io
from contextlib import suppress

import docx
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.documents import ReadLog, ReadOptions
from storyline.errors import InputError
from storyline.sources.file import File
from storyline.sources.formats import factiva, nexis
from storyline.sources.unpacking import opened

BODY = "The dam failed.\n\nSOURCE: said one sign, 3 of 4 DOCUMENTS are lost.\n\nIt held for years."
MEANT = [("2019-05-14", f"Dam fails {n}", "Harbour Post", BODY) for n in (1, 2)]


def essentials(documents):
    return [(d.date[:10], d.title, d.source, d.text) for d in documents]


def nexis_article(n):
    return [
        f"{n} of 2 DOCUMENTS",
        "Harbour Post",
        "May 14, 2019 Tuesday\n  Edition 2",
        f"Dam\nfails {n}",
        "BYLINE: A. Marsh",
        "LENGTH: 20 words",
        *BODY.split("\n\n"),
        "LOAD-DATE: May 20, 2019",
        "Copyright 2019 Harbour Post",
    ]


NEXIS = ["Download Request: 1-2", *nexis_article(1), *nexis_article(2)]
NEXIS_TEXT = "\n\n\n\n   ".join(NEXIS).replace("\n", "\r\n")
NEXIS_HTML = "<HTML><!-- <DOCFULL> -->" + "".join(f"<DIV><P>{p}</P></DIV><BR>" for p in NEXIS)
NEXIS_UNI = ["Date and Time: 1 June 2019", "1. Dam fails 1"] + [
    paragraph
    for n in (1, 2)
    for paragraph in (
        *(f"Dam fails {n}", "Harbour Post", "May 14, 2019 Tuesday 9:20 AM GMT", "Edition 2"),
        *("Copyright 2019 Harbour Post", "Length:\xa020 words", "Body", "", *BODY.split("\n")),
        *("Classification", "Language: ENGLISH", "Load-Date: May 20, 2019", "End of Document"),
    )
]
PARAGRAPHS = "".join(f'<p class="articleParagraph en">{p}</p>' for p in BODY.split("\n\n"))
FACTIVA_CODED = "<html><title>Factiva</title>" + "".join(
    f'<div class="article enArticle"><table><tr><td>HD</td><td>Dam fails {n}</td></tr>'
    "<tr><td>PD</td><td>14 May 2019</td></tr><tr><td>SN</td><td>Harbour Post</td></tr>"
    f"<tr><td>LP</td><td>{PARAGRAPHS}</td></tr></table></div>"
    for n in (1, 2)
)
FACTIVA_PLAIN = "<html>" + "".join(
    f'<div class="article"><div class="article enArticle"><div><span class="enHeadline">'
    f"Dam fails {n}</span></div><div>By A. Marsh</div><div>1,020 words</div><div>14 May 2019</div>"
    f"<div>09:20</div><div>Harbour Post</div><div>HARP</div>{PARAGRAPHS}</div></div>"
    for n in (1, 2)
)
LEAD, *TAIL = (f"<paragraph>{p}</paragraph>" for p in BODY.split("\n\n"))
FACTIVA_XML = (
    '<PPSResponse xmlns="urn:example">'
    + "".join(
        f"<ppsarticle><article><headline><paragraph>Dam fails {n}</paragraph></headline>"
        "<publicationDate><date>2019-05-14</date></publicationDate>"
        f"<sourceName>Harbour Post</sourceName><leadParagraph>{LEAD}</leadParagraph>"
        f"<tailParagraphs>{''.join(TAIL)}</tailParagraphs></article></ppsarticle>"
        for n in (1, 2)
    )
    + "</PPSResponse>"
)
SAMPLES = [
    (nexis.read_nexis_text, NEXIS_TEXT),
    (nexis.read_nexis_text, "\n".join(NEXIS_UNI)),
    (nexis.read_nexis_html, NEXIS_HTML),
    (factiva.read_factiva_html, FACTIVA_CODED),
    (factiva.read_factiva_html, FACTIVA_PLAIN),
    (factiva.read_factiva_xml, FACTIVA_XML),
]


def test_each_layout(load):
    for _, content in SAMPLES:
        assert essentials(load("download", content)) == MEANT


def test_nexis_in_word(load):
    document, content = docx.Document(), io.BytesIO()
    for paragraph in NEXIS_UNI:
        document.add_paragraph(paragraph)
    document.save(content)
    assert essentials(load("Files(2).DOCX", content.getvalue())) == MEANT


cuts = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 120), st.text("<>/\n\0 9é", max_size=3)))


@settings(max_examples=150)
@given(st.sampled_from(SAMPLES), cuts)
def test_damage_gives_articles_or_our_own_error(sample, cuts):
    reader, content = sample
    for place, length, insert in cuts:
        at = int(place * len(content))
        content = content[:at] + insert + content[at + length :]
    file = opened(File("a", ReadOptions(), ReadLog()), io.BytesIO(content.encode()))
    with suppress(InputError):
        assert len(list(reader(file))) <= 2
