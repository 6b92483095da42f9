from xml.etree import ElementTree

import lxml.html
import pytest

from storyline import Story
from storyline.render.html.drawings import drawing
from storyline.sample import DOCUMENTS
from tests.web.browsing import serious_findings


def results(story):
    timeline, topics = story.timeline(), story.topics()
    return [timeline, topics, story.graph(), story.search("the"), story.catch_up(peek=True)]


def test_the_report_works_offline_and_prints(command, page, tmp_path, sample):
    path = tmp_path / "story.html"
    assert command("report", DOCUMENTS, "-o", path).status == 0
    page.context.set_offline(True)
    page.goto(path.as_uri())
    said = page.locator("#timeline .said").all_inner_texts()
    assert said == [row.get("display", row["text"]) for row in sample.timeline().to_rows()]
    assert page.locator("#graphs svg").count() == 4
    assert page.locator("#topics .topic").count() == len(list(sample.topics().walk()))
    page.get_by_text("Context").first.click()
    assert page.locator(".context[open] mark").is_visible()
    assert serious_findings(page) == []
    assert page.pdf().startswith(b"%PDF")


def test_a_hidden_sentence_is_no_context():
    far = "The secret ledger was hidden under the stairs."
    lead = "The ferry Marta sank off the north pier on Monday, the harbour master said."
    story = Story.read([{"id": "a", "date": "2025-01-06", "text": f"{lead} {far}"}])
    [ledger] = story.search("ledger").hits
    story.edit(ledger.sentence, hidden=True)
    report = story.report()
    assert lead in report
    assert far not in report


def test_the_report_holds_a_small_part_of_long_articles(bpoil):
    report = bpoil.report()
    assert len(report) < sum(len(document.text) for document in bpoil.documents()) / 10


def test_markup_stays_text_in_the_report_notebooks_and_drawings(hostile_documents):
    story = Story.read(hostile_documents)
    markup = hostile_documents[0]["source"]
    story.edit(story.search("cranes").hits[0].sentence, pinned=True, note=markup)
    story.rename_topic(0, markup)
    pages = [story.report(markup), *(result._repr_html_() for result in results(story))]
    for page in pages:
        tree = lxml.html.fromstring(page)
        assert (
            tree.xpath("//script | //img | //*[@onerror] | //a[not(starts-with(@href, '#'))]") == []
        )
    assert markup in lxml.html.fromstring(pages[0]).text_content()
    for result in results(story):
        assert ElementTree.fromstring(drawing(result, markup)).findall(".//{*}script") == []


def test_results_draw_themselves_in_a_notebook(sample):
    for result in [*results(sample), sample.summarize(), sample.graphs("month")]:
        assert lxml.html.fromstring(result._repr_html_()).xpath("//*[@class='said'] | //svg")
    assert sample.info()._repr_html_() is None


@pytest.mark.parametrize(
    "documents", [[{"text": "Hi"}], [{"text": "", "title": "One", "date": "2025"}]]
)
def test_a_story_with_almost_nothing_still_has_a_report(documents):
    assert "1 document" in Story.read(documents).report()
