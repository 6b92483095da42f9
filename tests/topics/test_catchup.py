import json
import sys

import pytest

from storyline import Story, summarize
from storyline.sample import DOCUMENTS
from tests.topics.streams import articles, is_exact

TOLL = (
    "The coastguard said on Friday that {} people had died when the ferry sank off Orne Head. "
    "Divers searched the wreck until the light failed in the evening. "
    "The owners of the ship have promised to help with the search for as long as it takes."
)
FIRE = {
    "id": "fire",
    "date": "2024-01-03",
    "text": "A fire destroyed the grain silo at Marl Cross in the night, and two men were hurt. "
    "Crews from four towns fought the blaze for nine hours. The silo held the whole harvest.",
}


def texts(news):
    return [quote.text for entry in news.entries for quote in entry.sentences]


@pytest.fixture
def story():
    story = Story.read(articles("harbour", range(10)))
    story.add(
        [
            {
                "id": "toll",
                "date": "2024-01-09",
                "text": TOLL.format(12),
                "url": "https://example.org/1",
            }
        ]
    )
    assert story.catch_up().entries
    return story


@pytest.fixture
def saved(tmp_path):
    with Story.open(tmp_path / "a.story") as story:
        story.add(DOCUMENTS)
    return tmp_path / "a.story"


def test_copies_are_nothing_new(story):
    assert str(story.catch_up()) == "Nothing new since 10 Jan 2024."
    edited = TOLL.format(12).replace("have promised", "promised")
    story.add(
        [{"date": "2024-01-11", "text": edited}, {"date": "2024-01-01", "text": TOLL.format(12)}]
    )
    news = story.catch_up()
    assert news.documents == 2 and not news.entries


@pytest.mark.parametrize(
    "text", [TOLL.format(21), TOLL.format(12).replace("had died", "had not died")]
)
def test_a_changed_fact_is_new(story, text):
    story.add([{"date": "2024-01-11", "text": text}])
    assert texts(story.catch_up()) == [text.partition(" Divers")[0]]


def test_of_a_rewrite_only_the_change_is_new(story):
    story.add(
        [
            {
                "id": "toll",
                "date": "2024-01-09",
                "text": TOLL.format(21),
                "url": "https://example.org/1",
            }
        ]
    )
    (said,) = texts(story.catch_up())
    assert "21 people" in said


def test_a_late_article_is_seen_among_much_else(story):
    story.add([*articles("harbour", range(10, 20)), FIRE, *articles("orchard", range(10, 20))])
    news = story.catch_up(words=100)
    assert any("silo" in text for text in texts(news))
    assert any("orchard" in text for text in texts(news))
    assert all(is_exact(story, quote) for entry in news.entries for quote in entry.sentences)


def test_what_arrives_before_the_mark_moves_stays_unread(story):
    story.add(articles("orchard", [11]))
    shown = story.catch_up(peek=True)
    story.add([FIRE])
    story.mark_read(shown)
    assert {quote.document for entry in story.catch_up().entries for quote in entry.sentences} == {
        "fire"
    }


def test_only_a_plain_catch_up_moves_the_mark(command, saved):
    first = command("catchup", saved, "--peek", "--format", "json").out
    since = json.loads(command("catchup", saved, "--since", "2025-05", "--format", "json").out)
    assert since["entries"] and all(entry["date"] >= "2025-05" for entry in since["entries"])
    assert command("catchup", saved, "--topic", "compensation fund").status == 0
    assert command("catchup", saved, "--format", "json").out == first
    assert json.loads(command("catchup", saved, "--format", "json").out)["entries"] == []


def test_output_that_fails_leaves_the_mark(command, saved, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    assert command("catchup", saved, "-o", saved.parent / "missing" / "new.md").status
    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "writelines", interrupt)
        assert command("catchup", saved).status == 130
    assert "The story so far" in command("catchup", saved).out


def test_a_plain_file_is_refused(command):
    outcome = command("catchup", DOCUMENTS)
    assert outcome.status == 2 and "storyline add" in outcome.err


CHANGES = [
    ("洪水造成十二人死亡，救援工作仍在继续进行。", "十二", "二十一"),
    ("Bei dem Hochwasser in der Stadt sind zwölf Menschen ums Leben gekommen.", "zwölf", "vierzig"),
    ("Smith was arrested for the theft of the bridge funds, police said.", "Smith", "Jones"),
    (
        "The flood killed 12 and injured 40 in the old town.",
        "12 and injured 40",
        "40 and injured 12",
    ),
    ("Army engineers opened the temporary bridge in the old town.", "opened", "closed"),
    ("The regulator ruled that flood policies must cover the damage.", "must", "must not"),
    ("The regulator ruled that flood policies must not cover the damage.", "must not", "must"),
]


@pytest.mark.parametrize(("text", "old", "new"), CHANGES)
def test_one_changed_word_can_be_news(text, old, new):
    story, changed = Story.read([{"date": "2025-05-20", "text": text}]), text.replace(old, new)
    story.catch_up()
    story.add([{"date": "2025-05-21", "text": changed}])
    assert [q.text for entry in story.catch_up().entries for q in entry.sentences] == [changed]
    assert summarize(changed, known=text).text == changed
    assert not summarize(text, known=text).sentences


def test_a_new_deed_of_known_people_is_news():
    story = Story.read(DOCUMENTS)
    story.catch_up()
    for text in (
        "Gideon Prewitt died on Monday.",
        "Judge Odile Brannock resigned from the inquiry.",
    ):
        story.add([{"date": "2025-05-20", "text": text}])
        assert [q.text for entry in story.catch_up().entries for q in entry.sentences] == [text]


def test_news_that_finds_no_room_is_counted():
    story = Story.read(DOCUMENTS)
    news = story.catch_up(since="2025-04-01", words=40)
    assert sum(len(q.text.split()) for entry in news.entries for q in entry.sentences) <= 40
    assert news.unquoted > 10 and f"{news.unquoted} other documents" in str(news)
