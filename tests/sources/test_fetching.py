"""Every request here goes to a server that the test starts on this computer."""

import gzip
import socket
import time

import pytest

from storyline.errors import InputError
from storyline.sources import Upload, limits
from storyline.sources.addresses import public_address
from storyline.sources.fetching import pacing
from storyline.sources.fetching.client import Access, Client, FetchError, is_public
from tests.sources.samples import item, page, rss


def get(address, access=None):
    with Client() as client:
        return client.get(address, access or Access.typed(address)).checked()


def redirect(to):
    return 302, {"Location": to}, ""


@pytest.fixture
def resolver(monkeypatch):
    """A stand-in that knows two names for this computer, and no other host."""
    asked, real = [], socket.getaddrinfo

    def look_up(host, *arguments, **options):
        asked.append(host)
        if host not in ("127.0.0.1", "typed.test", "other.test"):
            raise socket.gaierror
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return asked


def test_an_address_is_an_input(load, server):
    server.routes["/old"] = redirect("/feed")
    server.routes["/feed"] = 200, {"Content-Encoding": "gzip"}, gzip.compress(rss(item(1)).encode())
    assert load(f"{server.url}/old").column("id") == ["1"]
    assert server.requests[0].headers["User-Agent"].startswith("Storyline/")
    with pytest.raises(InputError, match="/none: the server answered 404"):
        load(f"{server.url}/none")


def test_a_redirect_stays_on_the_typed_host(server, resolver):
    port = server.server_port
    server.routes |= {"/away": redirect(f"http://other.test:{port}/inside"), "/inside": "secret"}
    with pytest.raises(FetchError, match=r"other\.test is on a private network"):
        get(f"http://typed.test:{port}/away")
    assert server.paths == ["/away"]
    assert server.requests[0].headers["Host"] == f"typed.test:{port}"


def test_the_address_that_was_checked_is_the_one_connected_to(server, resolver):
    server.routes["/"] = "here"
    assert get(f"http://typed.test:{server.server_port}/").content == b"here"
    assert resolver.count("typed.test") == 1


def test_which_addresses_are_public():
    private = ["127.0.0.2", "10.0.0.1", "100.64.0.1", "0.0.0.0", "224.0.0.1", "::1", "fe80::1"]
    disguised = ["::ffff:127.0.0.1", "64:ff9b::7f00:1", "2002:7f00:1::", "::127.0.0.1"]
    assert not any(map(is_public, private + disguised))
    assert all(map(is_public, ["93.184.215.14", "2606:2800::1"]))


def test_only_the_web_is_followed(server, tmp_path):
    server.routes |= {"/file": redirect((tmp_path / "a").as_uri()), "/loop": redirect("/loop")}
    with pytest.raises(FetchError, match="not an http"):
        get(f"{server.url}/file")
    with pytest.raises(FetchError, match="redirects more than"):
        get(f"{server.url}/loop")


def test_a_login_goes_to_its_own_server_only(serve):
    first, second = serve(), serve()
    first.routes["/"], second.routes["/"] = redirect(second.url), "here"
    get(first.url.replace("//", "//ana:p%40ss@"))
    assert first.requests[0].headers["Authorization"] == "Basic YW5hOnBAc3M="
    assert "Authorization" not in second.requests[0].headers


def test_secrets_are_told_from_other_parameters():
    address = "https://a:b@example.org/f?keyword=dam&access_token=1&author=x&Key=2"
    assert public_address(address) == "https://example.org/f?keyword=dam&author=x"


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nX-Slow: ", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_a_server_that_drips_is_cut_off(server, monkeypatch, start):
    def drip(request):
        request.output.write(start)
        while True:
            request.output.write(b"a")
            time.sleep(0.02)

    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.3)
    server.routes["/"] = drip
    with pytest.raises(FetchError, match="no whole answer"):
        get(server.url)


def test_endless_and_inflating_answers_are_refused(server, monkeypatch):
    def endless(request):
        request.output.write(b"HTTP/1.0 200 OK\r\n\r\n")
        while True:
            request.output.write(b"a" * 65_536)

    monkeypatch.setattr(limits, "REPLY_BYTES", limits.MB)
    server.routes["/endless"] = endless
    server.routes["/bomb"] = 200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(5 * limits.MB))
    for path in server.routes:
        with pytest.raises(FetchError, match="over the limit of 1 MB"):
            get(server.url + path)


def test_a_short_retry_after_is_waited_out(server):
    answers = iter([(429, {"Retry-After": "1"}, ""), "here"])
    server.routes["/"] = lambda request: next(answers)
    start = time.monotonic()
    assert get(server.url).content == b"here"
    assert time.monotonic() - start >= 1


def test_requests_to_one_host_are_spaced(monkeypatch):
    monkeypatch.setattr(pacing, "PUBLIC", (2, 0.05))
    pacer, start = pacing.Pacer(), time.monotonic()
    for _ in range(4):
        with pacer.turn("example.org", is_public=True):
            pass
    assert time.monotonic() - start >= 0.15


def test_a_list_of_addresses_obeys_robots_txt(load, server, tmp_path):
    server.routes = {
        "/robots.txt": "User-agent: *\nDisallow: /closed",
        "/open": page(),
        "/closed": page(),
        "/detour": redirect("/closed"),
    }
    listed = "".join(f"{server.url}/{name}\n" for name in ("open", "closed", "detour", "gone"))
    (tmp_path / "links.txt").write_text(listed)
    documents = load(tmp_path / "links.txt")
    assert (documents.column("url"), documents.log.skipped) == ([f"{server.url}/open"], 3)
    assert sorted(server.paths) == ["/detour", "/gone", "/open", "/robots.txt"]

    with pytest.raises(InputError, match="list of addresses"):
        load(Upload("links.txt", listed.encode()))
    assert len(server.paths) == 4


def test_a_fetched_list_has_no_leave_of_its_own(load, server, resolver):
    server.routes["/list"] = f"http://other.test:{server.server_port}/inside\n"
    with pytest.raises(InputError, match="private network"):
        load(f"{server.url}/list")
    assert server.paths == ["/list"]
