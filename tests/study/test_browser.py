"""Scripted participants in a browser, on shortened studies of the sample story."""

import time
from contextlib import contextmanager

import pytest

from benchmarks.scripted_participants import make
from storyline.study import Study
from storyline.study.server import Site
from tests.web.browsing import serious_findings

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=30_000)


class Visitor:
    def __init__(self, page, path):
        self.page, self.skipped = page, 0
        self.study = Study(path, lambda: time.time() + self.skipped)
        self.site = Site.open(self.study, port=0)

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def reach(self, title):
        expect(self.page.locator("h1")).to_contain_text(title)

    def start(self, title):
        self.reach(title)
        self.press("Start")

    def wait(self, seconds):
        self.skipped += seconds
        self.page.reload()

    def answer(self, button="Continue"):
        for group in self.page.locator("fieldset.question").all():
            group.get_by_role("radio").last.check()
        self.press(button)

    def check_access(self):
        assert serious_findings(self.page) == []


@contextmanager
def visiting(page, path):
    visitor = Visitor(page, path)
    with visitor.study, visitor.site.listener.serving(visitor.site.app()):
        page.goto(visitor.site.seats()[0]["link"])
        visitor.reach("Before you begin")
        visitor.press("I agree to take part")
        yield visitor
        page.goto("about:blank")


def search_with(page, place):
    field = page.get_by_role("searchbox")
    if place <= 2:
        page.locator(".graph .edge").last.press("Enter")
        expect(page.locator(".node.chosen")).to_have_count(2)
    elif place == 3:
        page.locator(".suggestions button").first.click()
        expect(field).not_to_have_value("")
    else:
        expect(field).to_be_visible()
        expect(page.locator(".aid")).to_have_count(0)
        field.fill("police")
        field.press("Enter")
    expect(page.locator(".hits mark").first).to_be_visible()


def test_a_whole_interface_study(page, tmp_path):
    with visiting(page, make(tmp_path, periods=1)) as visitor:
        visitor.reach("About you")
        page.get_by_label("What is your field").fill("<b>=1+1</b>")
        visitor.check_access()
        visitor.answer()
        for place in (1, 2, 3, 4):
            visitor.reach(f"Interface {place} of 4")
            if place == 1:
                visitor.check_access()
            visitor.press("Continue")
            visitor.start("Trial run")
            visitor.press("Finish this period")
            visitor.press("Finish")
            visitor.start("period 1 of 1")
            search_with(page, place)
            page.locator(".hits a").first.click()
            page.get_by_role("checkbox").first.click()
            expect(page.locator(".picked li")).to_have_count(1)
            visitor.check_access()
            visitor.wait(420)
            expect(page.get_by_role("searchbox")).to_be_disabled()
            page.get_by_role("checkbox", checked=False).first.press("Space")
            expect(page.locator(".picked li")).to_have_count(2)
            if place == 1:
                visitor.check_access()
            visitor.press("Finish this period")
            visitor.reach("your impressions")
            visitor.answer()
            if place == 2:
                visitor.start("A break")
                expect(page.get_by_role("button", name="Continue")).to_be_disabled()
                visitor.wait(899)
                visitor.press("Continue")
        visitor.reach("Compare the interfaces")
        for number, select in enumerate(page.locator("select").all()):
            select.select_option(str(number % 4 + 1))
        visitor.check_access()
        visitor.press("Continue")
        visitor.reach("Thank you")

        report = visitor.study.report()
        assert report.completed == 1
        assert [(row["queries"], row["sentences_picked"]) for row in report.tables["periods"]] == [
            (1, 2)
        ] * 4
        searches = [
            event["via"] for event in report.tables["events"] if event["action"] == "search"
        ]
        assert searches == ["edge", "edge", "suggestion", "typed"]
        page.goto(visitor.site.researcher_link)
        expect(page.get_by_role("cell", name="Done")).to_have_count(1)
        visitor.check_access()
        page.get_by_role("link", name="Report").click()
        expect(page.get_by_text("say nothing of people")).to_be_visible()
        visitor.check_access()


def test_an_extract_in_two_tabs_and_then_withdrawal(page, tmp_path):
    path = make(tmp_path, "extracts", min_words=1, reading_seconds=0)
    with visiting(page, path) as visitor:
        visitor.press("Continue")
        visitor.start("Document 1 of 10")
        expect(page.get_by_role("button", name="Submit this extract")).to_be_disabled()
        other_tab = page.context.new_page()
        other_tab.goto(page.url)
        other_tab.get_by_role("checkbox").first.click()
        expect(page.locator(".word-count")).to_contain_text("within the limits")
        other_tab.close()
        visitor.check_access()
        visitor.press("Submit this extract")
        visitor.reach("Document 2 of 10")
        visitor.press("Withdraw")
        visitor.press("Withdraw and erase my data")
        expect(page.get_by_text("You have withdrawn.")).to_be_visible()
        assert visitor.study.report().tables["events"] == []


def test_a_pair_is_rated(page, tmp_path):
    with visiting(page, make(tmp_path, "ratings", pairs_each=1)) as visitor:
        visitor.start("Pair 1 of 1")
        page.locator(".cite button").first.click()
        expect(page.locator("dialog .current")).to_be_visible()
        visitor.press("Close")
        visitor.check_access()
        visitor.answer("Submit these ratings")
        visitor.reach("Thank you")
        assert [row["rating"] for row in visitor.study.report().tables["ratings"]] == [-1, -1]
