from collections import Counter

from storyline import Story
from storyline.story import reading
from storyline.story.edits import Address


def whole_text(page):
    return "".join(part.before + part.sentence.text for part in page.text) + page.after


def test_a_page_is_its_document_to_the_letter(sample):
    for document in sample.documents():
        assert whole_text(reading.page(sample, Address(document.id))) == document.text


def test_a_long_document_comes_in_parts_that_lead_to_each_other():
    sentences = [f"Crane number {number} fell into the harbour." for number in range(1000)]
    story = Story.read([{"id": "long", "text": " ".join(sentences)}])
    pages = [reading.page(story, Address("long"))]
    while pages[-1].later:
        pages.append(reading.page(story, Address("long", pages[-1].later)))
    assert [part.sentence.text for page in pages for part in page.text] == sentences
    assert len(pages) == 3
    assert reading.page(story, Address("long", pages[2].earlier)) == pages[1]


def test_the_overview_counts_a_selection_on_the_whole_axis(sample):
    part = sample.where("drinking water")
    overview = reading.overview(part.between("2025-04"))
    counts = {str(day): n for day, n in zip(overview.starts, overview.counts, strict=True) if n}
    assert counts == Counter(document.date[:10] for document in part.documents())
    assert overview.starts == reading.overview(sample).starts


def test_copies_come_earliest_first_and_context_stays_in_the_document():
    said = "The harbour master closed the north pier after the storm."
    story = Story.read(
        [
            {
                "id": "b",
                "date": "2025-01-03",
                "source": "B",
                "text": f"Ferries stay in port. {said}",
            },
            {"id": "a", "date": "2025-01-02", "source": "A", "text": f"{said} Two cranes fell."},
        ]
    )
    copies = reading.copies(story, Address("b", 30))
    assert [quote.source for quote in copies.sentences] == ["A", "B"]
    contexts = [reading.context(story, quote) for quote in copies.sentences]
    assert [(each.before, each.after) for each in contexts] == [
        ("", "Two cranes fell."),
        ("Ferries stay in port.", ""),
    ]
