"""Each service against a stand-in on this computer, which pages as its documentation says."""

import json
import re
import time
from datetime import UTC, datetime

import pytest

from storyline import Story
from storyline.sources.fetching import pacing, services
from storyline.sources.fetching.client import Access, Client
from storyline.sources.fetching.polling import poll

START, STEP = 1_600_000_000, 1800


def iso(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat()


def gdelt(times, query):
    stamps = [re.sub(r"\D", "", iso(t))[:14] for t in times]
    start, end = query.get("startdatetime", ""), query.get("enddatetime", "9")
    found = [stamp for stamp in stamps if start < stamp < end][: min(int(query["maxrecords"]), 250)]
    articles = [
        {"url": f"https://example.org/{s}", "title": "Dam", "seendate": f"{s[:8]}T{s[8:]}Z"}
        for s in found
    ]
    return {"articles": articles} if articles else {}


def hn(times, query):
    start, *end = map(int, re.findall(r"\d+", query["numericFilters"]))
    found = [t for t in times if start <= t <= min([*end, t])]
    size = int(query["hitsPerPage"])
    hits = [{"objectID": str(t), "created_at_i": t, "title": "Dam"} for t in found[:size]]
    return {"hits": hits, "nbPages": -(-len(found) // size)}


def stackexchange(times, query):
    found = [t for t in times if int(query.get("fromdate", 0)) <= t <= int(query.get("todate", t))]
    items = [{"question_id": t, "creation_date": t, "title": "Dam"} for t in found[:100]]
    return {"items": items, "has_more": len(found) > 100, "quota_remaining": 9}


def mastodon(times, query):
    found = [t for t in times if t < int(query.get("max_id", t + 1))][:40]
    common = {"account": {}, "content": "Dam", "visibility": "public"}
    return [common | {"id": str(t), "created_at": iso(t)} for t in found]


def bluesky(times, query):
    found = [t for t in times if t < int(query.get("cursor", t + 1))][:100]
    posts = [
        {"uri": str(t), "author": {}, "record": {"text": "Dam"}, "indexedAt": iso(t)} for t in found
    ]
    return {"feed": [{"post": post} for post in posts]} | (
        {"cursor": str(found[-1])} if found else {}
    )


@pytest.fixture(autouse=True)
def stand_ins(server, monkeypatch):
    for name in ("GDELT", "HN", "STACKEXCHANGE", "BLUESKY"):
        monkeypatch.setenv(f"STORYLINE_{name}_URL", f"{server.url}/api")
    monkeypatch.setattr(services, "GDELT_GAP_SECONDS", 0)
    monkeypatch.setattr(pacing, "PRIVATE", (10, 0))


@pytest.mark.parametrize(
    ("source", "path", "answer"),
    [
        ("gdelt:dam & weir", "/api", gdelt),
        ("hn:dam", "/api", hn),
        ("stackexchange:diy:dam", "/api", stackexchange),
        ("mastodon:#dam@{}", "/api/v1/timelines/tag/dam", mastodon),
        ("mastodon:@ana@{}", "/api/v1/accounts/7/statuses", mastodon),
        ("bluesky:ana.example", "/api", bluesky),
    ],
)
def test_no_item_is_missed_despite_caps_and_a_failure(server, source, path, answer):
    count, failures = 3, iter([False] * 2 + [True] + [False] * 99)

    def route(request):
        times = range(START + STEP * (count - 1), START - 1, -STEP)
        is_down = count > 3 and next(failures)
        return (500, {}, "") if is_down else json.dumps(answer(times, request.query))

    server.routes = {path: route, "/api/v1/accounts/lookup": '{"id": "7"}'}
    cursor, ids, errors = {}, set(), []
    with Client() as client:
        for count in (3, 900, 901, 902, 902):  # noqa: B007 (the route reads it)
            result = poll(client, source.format(server.url), Access.typed(server.url), cursor)
            cursor = result.cursor
            ids.update(result.items["id"])
            errors.append(result.error)
    assert len(ids) == 902
    assert list(filter(None, errors)) == ["the server answered 500 Internal Server Error"]
    assert cursor["older"] is None
    assert len(result.items) < 150


def test_a_query_is_sent_as_typed_and_prose_is_an_error(server):
    server.routes["/api"] = "Your query was too short."
    with Story() as story:
        story.follow("gdelt:a&format=html #1")
        assert story.refresh().sources[0].error == "the service said: Your query was too short."
    assert server.requests[0].query["query"] == "a&format=html #1"


def test_a_short_backoff_is_waited_out_and_a_long_one_remembered(server):
    asked = []

    def route(request):
        asked.append(time.monotonic())
        page = stackexchange(range(START + 500, START, -1), request.query)
        return json.dumps(page | {"backoff": 1 if len(asked) == 1 else 100})

    server.routes["/api"] = route
    with Story() as story:
        story.follow("stackexchange:diy:dam")
        assert story.refresh().added == 199
        assert story.refresh(force=True).sources[0].status == "waiting"
    assert len(asked) == 2
    assert asked[1] - asked[0] >= 1


def test_a_spent_quota(server):
    said = "too many requests from this IP, more requests available in 7000 seconds"
    server.routes["/api"] = 400, {}, json.dumps({"error_id": 502, "error_message": said})
    with Story() as story:
        story.follow("stackexchange:diy:dam")
        assert [story.refresh().sources[0].status for _ in range(2)] == ["failed", "waiting"]
