import pytest
from starlette.testclient import TestClient

from storyline import UsageError
from storyline.web import guards
from storyline.web.app import explorer_app
from storyline.web.guards import Guard
from storyline.web.server import Listener
from storyline.web.session import Session

PIN = {"document": "sample-01", "start": 0, "pinned": True}


@pytest.mark.parametrize("host", ["news.example", "127.0.0.1.news.example", "a@localhost", "["])
def test_a_foreign_host_is_refused(client, address, host):
    assert client.get(f"{address}api/info", headers={"Host": host}).status_code == 403
    assert client.get(f"{address}api/info", headers={"Host": "localhost:1"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://news.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_another_site_cannot_write(client, address, headers):
    assert client.post(f"{address}api/edits", json=PIN, headers=headers).status_code == 403
    assert client.get(f"{address}api/edits").json() == {"sentences": []}


def test_another_site_can_link_to_the_page_but_not_read_it(client, address):
    for destination, status in (("document", 200), ("script", 403)):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        assert client.get(address, headers=headers).status_code == status


def test_every_reply_has_the_content_security_policy(client, address):
    for path in ("", "docs", "static/main.js", "api/info", "nothing"):
        policy = client.get(address + path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_only_the_static_folder_is_served(client, address):
    assert client.get(f"{address}static/%2e%2e/app.py").status_code == 404


def test_a_body_past_the_limit_is_refused_with_or_without_a_length(client, address, monkeypatch):
    monkeypatch.setattr(guards, "MAX_UPLOAD_BYTES", 1000)
    upload = client.post(f"{address}api/documents", files={"files": ("a.txt", b"x" * 2000)})
    chunks = iter([b" " * guards.MAX_BODY_BYTES, b"{}"])
    streamed = client.post(f"{address}api/edits", content=chunks)
    assert (upload.status_code, streamed.status_code) == (413, 413)


def test_another_host_needs_the_token(sample):
    app = Guard(explorer_app(Session("News").start(lambda: sample)), host="desk", token="right")
    client = TestClient(app, base_url="http://desk")
    for path in ("/", "/api/info", "/static/main.js", "/openapi.json", "/?token=wröng", "/?token="):
        assert client.get(path).status_code == 403
    assert client.get("/api/info", headers={"Authorization": "Bearer right"}).status_code == 200
    admitted = client.get("/?token=right&view=graph", follow_redirects=False)
    assert admitted.headers["location"] == "/?view=graph"
    assert "HttpOnly" in admitted.headers["set-cookie"]
    assert client.get("/api/info").status_code == 200
    assert client.get("/api/info", headers={"Host": "news.example"}).status_code == 403


def test_a_token_is_made_for_any_other_host():
    try:
        listeners = [Listener.open("127.0.0.2", 0) for _ in range(2)]
    except UsageError:
        pytest.skip("this computer has one loopback address")
    for listener in listeners:
        listener.socket.close()
    assert len({listener.token for listener in listeners}) == 2
    assert len(listeners[0].token) >= 32


def test_a_busy_port_is_passed_over_unless_it_was_asked_for():
    first, second = Listener.open(), Listener.open()
    with first.socket, second.socket:
        assert first.address != second.address
        assert first.token is None
        with pytest.raises(UsageError, match="in use"):
            Listener.open(port=first.socket.getsockname()[1])
