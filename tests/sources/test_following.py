"""Every request here goes to a server that the test starts on this computer."""

import json
import shutil

import pytest

from storyline import Story
from storyline.errors import InputError, UsageError
from storyline.sources.fetching.subscriptions import source_name
from tests.sources.samples import PARAGRAPHS, item, page, rss


@pytest.fixture
def story(tmp_path):
    with Story.open(tmp_path / "flood.story") as story:
        yield story


def statuses(refreshed):
    return [outcome.status for outcome in refreshed.sources]


def texts(story):
    return sorted(document.text for document in story.documents())


def test_the_daily_routine(command, server, tmp_path):
    items = [item(1, "The dam failed.")]

    def feed(request):
        tag = f'"{len(items)}"'
        is_same = request.headers["If-None-Match"] == tag
        return (304, {}, "") if is_same else (200, {"ETag": tag}, rss(*items))

    server.routes["/feed.rss"] = feed
    server.routes["/"] = page(
        head='<link rel="alternate" type="application/rss+xml" href="feed.rss">'
    )
    path = tmp_path / "new.story"
    assert f"feed: {server.url}/feed.rss" in command("follow", path, server.url).out
    assert command("refresh", path).out.startswith("1 new document from 1 source: 1 updated.")
    assert command("refresh", path).out.startswith("0 new documents")
    assert server.requests[-1].headers["If-None-Match"] == '"1"'
    items.append(item(2, "The bridge reopened."))
    assert json.loads(command("refresh", path, "--format", "json").out)["added"] == 1
    assert "last success: 20" in command("info", path).out
    assert command("unfollow", path, f"{server.url}/feed.rss").status == 0
    assert len(command("export", path).out.splitlines()) == 2
    assert command("refresh", path).status == 2


def test_a_changed_id_is_nothing_new_and_changed_text_is_a_rewrite(story, server):
    link = "https://example.org/a"
    server.routes["/"] = rss(item(1, "Twelve died.", link))
    story.follow(server.url)
    story.refresh()
    server.routes["/"] = rss(
        item(1, "Twelve died.", f"{link}?utm_source=rss").replace(">1<", ">9<")
    )
    assert statuses(story.refresh()) == ["unchanged"]
    server.routes["/"] = rss(item(1, "Thirteen died.", link))
    assert (story.refresh().rewritten, texts(story)) == (1, ["Thirteen died."])


def test_failing_sources_stop_no_other_and_are_asked_less_often(story, server):
    server.routes = {
        "/a": rss(item(1)),
        "/b": (500, {}, ""),
        "/c": (429, {"Retry-After": "600"}, ""),
        "/d": "Not a feed.",
    }
    story.follow(*(server.url + path for path in server.routes))
    assert statuses(story.refresh()) == ["updated", "failed", "waiting", "failed"]
    story.refresh()
    assert statuses(story.refresh()) == ["unchanged", "waiting", "waiting", "waiting"]
    server.routes["/b"] = rss(item(2, "Buses run again."))
    assert statuses(story.refresh(force=True)) == ["unchanged", "updated", "waiting", "failed"]
    assert server.paths.count("/c") == 1
    assert "500" in story.follows().sources[1].last_error


def test_a_cursor_is_saved_only_with_its_documents(story, server, monkeypatch):
    def feed(request):
        is_same = request.headers["If-Modified-Since"]
        return (304, {}, "") if is_same else (200, {"Last-Modified": "today"}, rss(item(1)))

    def interrupt(*_):
        raise KeyboardInterrupt

    server.routes["/"] = feed
    story.follow(server.url)
    for step in ("storyline.store.rows.insert", "storyline.store.follows.save"):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(step, interrupt)
            story.refresh()
        assert len(story) == 0
    assert story.refresh().added == 1


def test_a_query_keeps_matching_items(story, server):
    wanted = "Floods closed the road."
    server.routes["/"] = rss(item(1, wanted), item(2, "A flood of goals."), item(3, "Sun today."))
    story.follow(server.url, query="flood -goals")
    story.refresh()
    assert texts(story) == [wanted]


def test_full_text(story, server):
    links = {name: f"{server.url}/{name}" for name in ("open", "closed", "late")}
    links["elsewhere"] = f"http://localhost:{server.server_port}/inside"
    server.routes = {
        "/": rss(*(item(name, f"About {name}.", link) for name, link in links.items())),
        "/robots.txt": "User-agent: Storyline\nDisallow: /closed",
        "/open": page(),
        "/late": (503, {}, ""),
    }
    story.follow(server.url, full_text=True)
    assert len(story.refresh().notes) == 3
    article = "\n\n".join(PARAGRAPHS)
    assert texts(story) == ["About closed.", "About elsewhere.", "About late.", article]
    server.routes["/late"] = page()
    story.refresh()
    assert texts(story) == ["About closed.", "About elsewhere.", article, article]
    assert server.paths.count("/open") == 1
    assert not {"/closed", "/inside"} & {*server.paths}


def test_opml(story, server, tmp_path):
    feeds = [f"{server.url}/a?x=1&y=2", f"http://localhost:{server.server_port}/b", "file:///a"]
    outlines = "".join(f'<outline text="A & B" xmlUrl="{feed}"/>' for feed in feeds)
    server.routes = {"/a": rss(item(1)), "/b": rss(item(2, "Buses run."))}
    server.routes["/list"] = f"<opml><body><outline>{outlines}</outline></body></opml>"
    assert len(story.follow(f"{server.url}/list").problems) == 1
    assert statuses(story.refresh()) == ["updated", "failed"]
    assert "/b" not in server.paths

    (tmp_path / "mine.opml").write_text(server.routes["/list"])
    assert [each.source for each in story.follow(str(tmp_path / "mine.opml")).sources] == feeds[:2]
    assert statuses(story.refresh()) == ["unchanged", "updated"]


def test_a_real_opml_file(story, data):
    assert len(story.follow(str(data / "formats/opml/Subs.opml")).sources) == 207


def test_secrets_and_leave_stay_with_the_user(command, server, tmp_path, configuration):
    def feed(request):
        if request.query.get("token") != "t0ps3cret" or not request.headers["Authorization"]:
            return 401, {}, ""
        return rss(item(1, link=f"{server.url}/a?token=t0ps3cret"))

    server.routes["/"] = feed
    path, address = (
        tmp_path / "a.story",
        f"{server.url.replace('//', '//ana:hunter2@')}/?token=t0ps3cret",
    )
    runs = [
        command("follow", path, address),
        *(command(c, path) for c in ("refresh", "info", "export")),
    ]
    assert runs[1].out.startswith("1 new document")
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("a.story*")).decode("latin-1")
    for secret in ("hunter2", "t0ps3cret"):
        assert secret not in stored + "".join(run.out + run.err for run in runs)
    (grant,) = configuration.rglob("*.json")
    assert grant.stat().st_mode & 0o077 == 0

    command("unfollow", shutil.copy(path, tmp_path / "copy.story"), address)
    assert command("refresh", path).status == 0

    # The same file, as a stranger would get it.
    grant.unlink()
    server.requests.clear()
    assert command("info", path).status == 0
    refresh = command("refresh", path)
    assert (refresh.status, server.requests) == (1, [])
    assert "private network" in refresh.out


def test_wrong_sources_change_nothing(story, server, command, tmp_path):
    server.routes["/"] = page()
    with pytest.raises(InputError, match="no feed"):
        story.follow("hn:dam", server.url)
    for source in ("file:///a", "stackexchange:dam", "gdelt:", "dam"):
        with pytest.raises(UsageError):
            story.follow(source)
    with pytest.raises(UsageError, match="does not follow"):
        story.unfollow("hn:dam")
    assert story.follows().sources == ()
    assert command("follow", tmp_path / "b.story", "dam").status == 2
    assert not (tmp_path / "b.story").exists()
    assert command("refresh", story.store.path, "--every", "5").status == 2


def test_every(story, server, command, monkeypatch):
    def sleep(seconds):
        if len(server.requests) > 2:
            raise KeyboardInterrupt

    server.routes["/"] = rss(item(1))
    story.follow(server.url)
    monkeypatch.setattr("storyline.cli.follow.time.sleep", sleep)
    outcome = command("refresh", story.store.path, "--every", "15m")
    assert (outcome.status, outcome.out.count("from 1 source")) == (130, 2)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("@ana@example.social", "mastodon:@ana@example.social"),
        ("mastodon:example.social:#flood", "mastodon:#flood@example.social"),
        ("mastodon:https://example.social/tags/flood", "mastodon:#flood@example.social"),
        ("https://bsky.app/profile/ana.example", "bluesky:ana.example"),
        ("example.org/news", "https://example.org/news"),
        ("gdelt:a.b c", "gdelt:a.b c"),
    ],
)
def test_spellings(typed, name):
    assert source_name(typed) == name
