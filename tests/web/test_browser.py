"""The explorer's parts, in Chromium. Each test also fails on any console error."""

import json
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import combinations
from threading import Event, Thread
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.browser import settle
from storyline import Story, progress
from tests.web.browsing import serious_findings

expect.set_options(timeout=30_000)
FORTNIGHT = "from=2025-03-17&to=2025-03-30"


def visit(page, address):
    page.goto(address)
    settle(page)


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def asked(page, *names):
    found = parse_qs(urlsplit(page.url).query)
    return [found.get(name, [None])[0] for name in names]


def said(page, within="main"):
    return page.locator(f"{within} .said").all_text_contents()


def texts(timeline):
    return [row.get("display", row["text"]) for row in timeline.to_rows()]


def test_the_overview_chooses_the_period_and_the_address_holds_it(page, address, sample):
    visit(page, address)
    expect(page.locator(".chart .event")).to_have_count(len(sample.timeline().entries))
    expect(page.locator(".chart .update")).to_have_count(len(sample.timeline("updates").entries))
    box = page.locator(".chart").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 14.5 / 71, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] * 20.5 / 71, box["y"] + 20, steps=3)
    page.mouse.up()
    assert asked(page, "from", "to") == ["2025-03-17", "2025-03-23"]
    page.keyboard.press("ArrowRight")
    assert asked(page, "from", "to") == ["2025-03-24", "2025-03-30"]
    page.keyboard.press("-")
    assert asked(page, "from", "to") == ["2025-03-21", "2025-04-03"]
    page.go_back()
    page.reload()
    settle(page)
    assert said(page) == texts(sample.between("2025-03-24", "2025-03-30").timeline())


def test_the_timeline_opens_its_sources(page, address, sample):
    visit(page, address)
    usual = said(page)
    assert usual == texts(sample.timeline())
    expect(page.get_by_role("heading", name="Upcoming")).to_be_visible()
    assert serious_findings(page) == []

    page.locator("main .said").nth(2).click()
    expect(page.locator(".reader .current")).to_contain_text(usual[2])
    page.keyboard.press("j")
    expect(page.locator(".reader .current")).to_contain_text(usual[3])
    page.keyboard.press("Escape")
    expect(page.locator("main .opens").nth(3)).to_be_focused()

    press(page, "More detail")
    assert len(said(page)) > len(usual)
    page.get_by_role("button", name=re.compile(r"\d copies")).first.click()
    settle(page)
    times = page.locator("dialog .count").all_text_contents()
    assert len(times) > 1
    page.locator("dialog .row").last.click()
    expect(page.locator(".reader .document .cite")).to_contain_text(times[-1])
    press(page, "Less detail")
    for method in ("Facts", "Updates"):
        press(page, method)
        assert said(page) == texts(sample.timeline(method.lower()))


def test_the_graph_builds_a_query(page, address, sample):
    visit(page, f"{address}?view=graph&{FORTNIGHT}")
    period = sample.between("2025-03-17", "2025-03-30")
    graph = period.graph()
    assert page.locator(".edge").count() == page.locator(".pair").count() == len(graph.edges)
    assert page.locator(".strip .said").count() > 0
    boxes = page.locator(".graph text").evaluate_all(
        "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
    )
    for a, b in combinations(boxes, 2):
        sides = (("left", "right"), ("top", "bottom"))
        assert any(min(a[end], b[end]) <= max(a[start], b[start]) for start, end in sides)

    edge = graph.edges[0]
    page.get_by_role("button", name=f"{edge.a} and {edge.b}", exact=True).press("Enter")
    settle(page)
    query = " ".join(node.query for node in graph.nodes if node.label in (edge.a, edge.b))
    assert page.locator(".side .hits li").count() == len(period.search(query, limit=20).hits)
    assert serious_findings(page) == []
    for other in page.locator(".edge").all()[1:8]:
        other.dispatch_event("click")
    assert page.locator(".side .chip").count() <= 5
    expect(page.locator(".toast")).to_contain_text("up to 5 terms")

    colour = "edge => getComputedStyle(edge).stroke"
    before = page.locator(".edge path").last.evaluate(colour)
    page.get_by_label("Colour scheme").select_option("Ember")
    assert page.locator(".edge path").last.evaluate(colour) != before
    page.get_by_label("Weaker edges").fill("10")
    expect(page.locator(".edge")).to_have_count(10)
    label = page.locator(".node").first.text_content()
    page.locator(".node").first.click()
    expect(page.locator(".edge")).to_have_count(len(period.partners(label, edges=100).edges))


def test_play_moves_through_the_periods_and_nodes_keep_their_places(page, address):
    def places():
        settle(page)
        return dict(
            page.locator(".node[role]").evaluate_all(
                "nodes => nodes.map(node => [node.textContent, node.getAttribute('transform')])"
            )
        )

    visit(page, f"{address}?view=graph")
    before = places()
    page.get_by_role("button", name="Play").click()
    page.wait_for_url(re.compile("from=2025-03-03"))
    after = places()
    shared = before.keys() & after.keys()
    assert sum(before[label] == after[label] for label in shared) > len(shared) / 2
    page.wait_for_url(re.compile("from=2025-03-10"))
    press(page, "Pause")


def test_a_topic_governs_the_other_views(page, address, sample):
    visit(page, f"{address}?view=topics")
    root = sample.topics()
    topic = root.children[0]
    assert page.locator(".tree .spark").count() == len(list(root.walk()))
    assert page.locator(".tree .live").count() == sum(n.active for d, n in root.walk() if d)
    page.locator(".tree .row").nth(1).click()
    settle(page)
    assert said(page)[0] == (topic.summary[0].display or topic.summary[0].text)
    assert page.locator(".strong").count() > 0
    assert said(page, ".timeline") == texts(sample.where(topic=topic.id).timeline("updates"))
    assert serious_findings(page) == []
    press(page, f"All {topic.documents} documents")
    expect(page.locator("main .about b")).to_have_text(f"{topic.documents} documents")


def test_search_leads_through_clusters_and_neighbours(page, address, sample):
    page.emulate_media(color_scheme="dark")
    visit(page, f"{address}?view=documents")
    press(page, "Show more")
    expect(page.locator(".hits li")).to_have_count(40)
    page.keyboard.press("/")
    page.keyboard.type("drinking water\n")
    settle(page)
    found = sample.search("drinking water", limit=100, cluster=True)
    assert said(page) == [hit.sentence.text for hit in found.hits]
    assert "drinking water" in page.locator(".hits mark").all_text_contents()

    page.locator(".opens").first.click()
    press(page, "Next cluster")
    cluster = found.clusters[0]
    assert asked(page, "cluster", "doc") == [cluster.label, cluster.documents[0]]
    press(page, "Next document")
    assert asked(page, "doc") == [cluster.documents[1]]
    assert serious_findings(page) == []
    page.locator(".plot .dot").first.click()
    assert asked(page, "doc") == [sample.near(cluster.documents[1]).hits[0].document]


def test_news_is_marked_read_and_a_dropped_file_brings_more(page, serve):
    visit(page, f"{serve()}?view=news")
    assert said(page)
    press(page, "Mark as read")
    expect(page.locator(".empty")).to_contain_text("Nothing new")
    text = "A fire destroyed the Eskby town library on Tuesday night, the fire service said."
    files = page.evaluate_handle(
        """content => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([content], "more.csv"));
            return transfer;
        }""",
        f'date,text\n2025-05-14,"{text}"\n',
    )
    page.dispatch_event("main", "drop", {"dataTransfer": files})
    expect(page.locator(".toast")).to_contain_text("Added 1 document")
    expect(page.locator("main .said")).to_have_text([text])


def test_edits_are_saved_in_a_new_story_file(page, serve, tmp_path):
    address = serve()
    visit(page, address)
    first, second, third, fourth = said(page)[:4]

    def act(text, action):
        page.locator(".quote", has_text=text).get_by_role("button", name=action).click()

    act(first, "Hide")
    expect(page.locator(".toast")).to_contain_text(str(tmp_path / "news.story"))
    expect(page.locator("main")).not_to_contain_text(first)
    act(second, "Pin")
    expect(page.locator("main .flag")).to_have_text("Pinned")
    act(third, "Note")
    page.get_by_label("Your note").fill("Ask the council")
    assert serious_findings(page) == []
    press(page, "Save")
    expect(page.locator("main .note")).to_have_text("Ask the council")
    act(fourth, "Date")
    page.get_by_label("When it happened").fill("2025-02-01")
    press(page, "Save")
    expect(page.locator("main .said").first).to_have_text(fourth)

    press(page, "Download")
    with page.expect_download() as download:
        page.get_by_role("link", name="Timeline as JSON").click()
    with Story.open(tmp_path / "news.story") as story:
        assert json.loads(download.value.path().read_text()) == story.timeline().to_dict()

    visit(page, f"{address}?view=topics&topic=1")
    press(page, "Rename")
    page.get_by_label("Name", exact=True).fill("My own name")
    press(page, "Save")
    expect(page.locator(".tree")).to_contain_text("My own name")
    page.get_by_role("link", name="Your edits").click()
    press(page, "Show again")
    expect(page.locator("main .quote")).to_have_count(3)


def test_refresh_fetches_the_followed_sources(page, serve, sample, tmp_path, monkeypatch):
    class Feed(BaseHTTPRequestHandler):
        items = ()

        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            feed = {"version": "https://jsonfeed.org/version/1.1", "items": self.items}
            self.wfile.write(json.dumps(feed).encode())

    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    with HTTPServer(("127.0.0.1", 0), Feed) as feed:
        Thread(target=feed.serve_forever, daemon=True).start()
        story = sample.save(tmp_path / "followed.story")
        story.follow(f"http://127.0.0.1:{feed.server_port}/feed.json")
        Feed.items = [
            {"id": "1", "content_text": "The bridge reopened.", "date_published": "2025-05-13"}
        ]
        visit(page, serve(lambda: story))
        press(page, "Refresh")
        expect(page.locator(".toast")).to_contain_text("Added 1 document")
        feed.shutdown()


def test_markup_stays_text(page, serve, hostile_documents):
    markup = hostile_documents[0]["source"]
    visit(page, serve(lambda: Story.read(hostile_documents), title=markup))
    for view in "23541":
        page.keyboard.press(view)
        settle(page)
        assert page.locator("body script, body img, [href^='javascript']").count() == 0
    page.get_by_role("searchbox").fill("cranes")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Documents").click()
    settle(page)
    assert set(page.locator("main mark").all_text_contents()) == {"cranes"}
    page.locator(".opens").first.click()
    expect(page.locator(".reader h2")).to_contain_text(markup[:-1])
    assert page.locator("body script, body img, [href^='javascript']").count() == 0
    assert page.title().startswith(markup)


def test_a_phone_shows_right_to_left_text_and_never_scrolls_sideways(page, serve):
    documents = [
        {
            "date": f"2025-01-0{day}",
            "text": f"أعلنت إدارة الميناء إغلاق الرصيف رقم {day} بعد العاصفة.",
        }
        for day in range(1, 8)
    ]
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, serve(lambda: Story.read(documents)))
    for view in "123564":
        page.keyboard.press(view)
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert page.locator(".said").first.evaluate("p => getComputedStyle(p).direction") == "rtl"
    page.locator(".opens").first.click()
    expect(page.locator(".reader .current")).to_be_in_viewport()
    assert serious_findings(page) == []


def test_loading_empty_and_error_states(page, serve):
    may_finish = Event()

    def read():
        progress.report("Reading documents", 1200, 5000)
        may_finish.wait(60)
        return Story.read([{"text": "The ferry sank off the north pier in a storm."}])

    address = serve(read)
    page.goto(address)
    expect(page.get_by_role("status").first).to_contain_text("Reading documents (1,200 of 5,000)")
    may_finish.set()
    for view in "123456":
        settle(page)
        page.keyboard.press(view)
    visit(page, f"{address}?view=documents&q=zebra")
    expect(page.locator(".empty")).to_contain_text("zebra")
    assert page.faults == []

    visit(page, f"{address}?view=documents&from=soon")
    expect(page.get_by_role("alert")).to_contain_text("not a date")
    assert all("400" in fault for fault in page.faults)
    page.faults.clear()
    press(page, "Show the whole story")
    assert len(said(page)) == 1


def test_the_api_has_a_page(page, address):
    page.goto(f"{address}docs")
    expect(page.get_by_role("heading", name="GET /api/timeline")).to_be_visible()
