import json

import pytest

from tests.sources.samples import zipped

WHEN = "2019-05-14T09:30:00+00:00"
SECONDS = 1557826200
PUBLIC = "https://www.w3.org/ns/activitystreams#Public"


def tweet(id, text="Ferry &amp; bus stop."):
    return {"id_str": id, "created_at": "Tue May 14 09:30:00 +0000 2019", "full_text": text}


def activity(to, cc):
    note = {"id": "https://example.social/1", "content": "<p>Ferry &amp; bus stop.</p>"}
    return {"type": "Create", "actor": "a", "published": WHEN, "to": to, "cc": cc, "object": note}


def script(kind, entries):
    return f"window.YTD.{kind}.part0 = {json.dumps(entries, indent=2)}"


REDDIT = {"id": "a", "subreddit": "quay", "created_utc": SECONDS, "body": "Ferry &amp; bus stop."}
BLUESKY = {
    "uri": "at://did:plc:a/app.bsky.feed.post/3k",
    "author": {"handle": "quay.example"},
    "record": {"createdAt": WHEN, "text": "Ferry & bus stop."},
}
TELEGRAM = {
    "name": "Quay news",
    "messages": [
        {"id": 1, "type": "service", "date": WHEN, "actor": "Quay", "text": ""},
        {"id": 2, "type": "message", "date": "2019-05-14T11:30:00", "date_unixtime": str(SECONDS)}
        | {"from": "Quay", "text": ["Ferry ", {"type": "bold", "text": "& bus"}, " stop."]},
    ],
}
V2 = {
    "id": "1",
    "edit_history_tweet_ids": ["1"],
    "created_at": WHEN,
    "text": "Ferry &amp; bus stop.",
}
STATUS = {"id": "1", "account": {}, "visibility": "public", "created_at": WHEN} | {
    "url": "https://example.social/@a/1",
    "content": "<p>Ferry &amp; bus stop.</p>",
}
QUESTION = {"question_id": 1, "creation_date": SECONDS, "link": "https://diy.example/q/1"}
EXPORTS = [
    ("X", "post", {"statuses": [tweet("1")], "search_metadata": {}}),
    ("X", "post", {"data": [V2], "includes": {"tweets": [V2 | {"id": "2"}]}, "meta": {}}),
    ("X", "post", {"data": V2}),
    ("r/quay", "post", REDDIT),
    ("r/quay", "post", {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": REDDIT}]}}),
    ("example.social", "post", {"orderedItems": [activity([PUBLIC], [])]}),
    ("example.social", "post", [STATUS]),
    (
        "quay.example",
        "post",
        {"feed": [{"post": BLUESKY, "reply": {"root": BLUESKY}}], "cursor": "c"},
    ),
    ("Quay news", "post", TELEGRAM),
    ("Quay news", "post", {"about": "All your data.", "chats": {"list": [TELEGRAM]}}),
    (
        "Hacker News",
        "post",
        {
            "hits": [
                {
                    "objectID": "1",
                    "created_at_i": SECONDS,
                    "comment_text": "Ferry &amp; <i>bus</i> stop.",
                }
            ]
        },
    ),
    ("diy.example", "qa", {"items": [QUESTION | {"body": "<p>Ferry &amp; bus stop.</p>"}]}),
]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.parametrize(("source", "kind", "export"), EXPORTS)
def test_each_export(load, name, source, kind, export):
    (post,) = load(name, json.dumps(export))
    assert (post.date, post.text) == (WHEN, "Ferry & bus stop.")
    assert (post.source, post.source_type) == (source, kind)


def test_a_repost_has_its_full_text(load):
    cut = "RT @quay: Ferry &amp; b…"
    old = tweet("2", cut) | {"retweeted_status": tweet("1")}
    new = V2 | {"id": "2", "text": cut, "referenced_tweets": [{"type": "retweeted", "id": "1"}]}
    for export in (old, {"data": [new], "includes": {"tweets": [V2]}}):
        assert load("a.json", json.dumps(export)).column("text") == ["RT @quay: Ferry & bus stop."]


def test_deleted_comments_are_skipped(load):
    posts = load("RC", "\n".join(map(json.dumps, [REDDIT, REDDIT | {"body": "[deleted]"}])))
    assert (len(posts), posts.log.skipped) == (1, 1)


LONG = "The council met for six hours about the bridge and agreed on nothing at all, " * 5
X_ARCHIVE = {
    "Your archive.html": "<html><p>Open this.</p></html>",
    "data/account.js": script("account", [{"account": {"email": "a@example.org"}}]),
    "data/tweets.js": script(
        "tweets",
        [
            {"tweet": t}
            for t in (tweet("1"), tweet("2", "For friends."), tweet("3", LONG[:270] + "…"))
        ],
    ),
    "data/note-tweet.js": script("note_tweet", [{"noteTweet": {"core": {"text": LONG}}}]),
    "data/twitter-circle-tweet.js": script("twitter_circle_tweet", [{"tweet": tweet("2")}]),
    "data/direct-messages.js": script(
        "direct_messages", [{"dmConversation": {"messages": [{"text": "Psst."}] * 2}}]
    ),
}


def test_an_x_archive_gives_only_its_public_posts(load, tmp_path):
    for name, content in X_ARCHIVE.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    for posts in (
        load("x.zip", zipped(X_ARCHIVE)),
        load(tmp_path),
        load(tmp_path / "data/tweets.js"),
    ):
        assert posts.column("text") == ["Ferry & bus stop.", LONG]
        assert "left out 1 direct or followers-only post." in posts.told
    assert "left out 2 direct" in load(tmp_path).told


def test_a_protected_account_gives_nothing(load):
    change = {"protectedHistory": {"protectedAt": WHEN, "action": "Protect"}}
    archive = X_ARCHIVE | {"data/protected-history.js": script("protected_history", [change])}
    posts = load("x.zip", zipped(archive))
    assert posts == []
    assert "left out 3 direct or followers-only" in posts.told


def test_a_mastodon_archive_gives_only_its_public_posts(load):
    followers = ["https://example.social/a/followers"]
    audiences = [([PUBLIC], followers), (followers, [PUBLIC]), (followers, []), (["b"], [])]
    outbox = json.dumps({"orderedItems": [activity(*audience) for audience in audiences]})
    posts = load("m.zip", zipped({"outbox.json": outbox, "actor.json": '{"summary": "About me."}'}))
    assert len(posts) == 2
    assert "left out 2 direct or followers-only posts" in posts.told
