"""GET requests that are polite, bounded in time and size, and kept off private networks."""

import base64
import ipaddress
import socket
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Self

import httpx

from storyline import __version__
from storyline.errors import InputError
from storyline.sources import limits
from storyline.sources.addresses import public_address, without_secrets
from storyline.sources.dates import parse_date, unix_time
from storyline.sources.fetching.pacing import Pacer

USER_AGENT = f"Storyline/{__version__} (feed reader)"
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class FetchError(InputError):
    """`wait` is how many seconds the server asked to be left alone for."""

    wait = 0.0
    is_lasting = False
    """Whether trying again would be of no use."""


def failure(cause: str, *, wait: float = 0, lasting: bool = False) -> FetchError:
    error = FetchError(cause)
    error.wait, error.is_lasting = wait, lasting
    return error


@dataclass(frozen=True)
class Access:
    """What the user allowed by typing an address."""

    address: str = ""
    """With its login and keys. The login is sent to this server and to no other."""
    host: str = ""
    """The one host that may be on a private network."""

    @classmethod
    def typed(cls, address: str) -> Self:
        return cls(address, parse_address(address).host)


@dataclass(frozen=True)
class Reply:
    url: str
    """Where it came from after redirects, without secrets."""
    status: int
    headers: httpx.Headers
    content: bytes

    def checked(self) -> Self:
        if 200 <= self.status < 300 or self.status == 304:
            return self
        cause = f"the server answered {self.status} {httpx.codes.get_reason_phrase(self.status)}"
        lasting = self.status < 500 and self.status not in (408, 429)
        raise failure(cause.strip(), wait=self.retry_after, lasting=lasting)

    @property
    def retry_after(self) -> float:
        asked = self.headers.get("retry-after", "").strip()
        if asked.isdecimal():
            return min(float(asked), limits.LONGEST_WAIT_SECONDS)
        if until := parse_date(asked):
            seconds = unix_time(until) - time.time()
            return min(max(seconds, 0), limits.LONGEST_WAIT_SECONDS)
        return 0


def parse_address(address: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(address) if base else httpx.URL(address)
        is_web = url.scheme in ("http", "https") and url.host and (url.port or 0) < 1 << 16
    except (httpx.InvalidURL, ValueError):
        is_web = False
    if not is_web:
        raise failure(f"{public_address(address)[:200]!r} is not an http(s) address", lasting=True)
    return url


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        carried = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        if carried := carried or ip.ipv4_mapped or ip.sixtofour:
            return is_public(str(carried))
        if ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def _resolve(url: httpx.URL, access: Access) -> list[str]:
    try:
        found = socket.getaddrinfo(url.raw_host.decode(), url.port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise failure(f"the host {url.host} was not found") from error
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if url.host != access.host and not all(map(is_public, addresses)):
        raise failure(
            f"the host {url.host} is on a private network, and was not typed on this computer",
            lasting=True,
        )
    return addresses


def _login(url: httpx.URL, access: Access) -> dict[str, str]:
    typed = httpx.URL(access.address)
    same_server = (url.host, url.port) == (typed.host, typed.port)
    if not (typed.userinfo and same_server and url.scheme in (typed.scheme, "https")):
        return {}
    login = base64.b64encode(f"{typed.username}:{typed.password}".encode()).decode()
    return {"Authorization": f"Basic {login}"}


class Client:
    """Threads may share it. Closing it ends the requests that are under way."""

    def __init__(self) -> None:
        self.pacer = Pacer()
        # Connections are made to an IP address, so one must not be reused for another name.
        unpooled = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        self._transport = httpx.HTTPTransport(limits=unpooled)
        self._open: set[socket.socket] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.pacer.stop()
        for connection in list(self._open):
            _cut(connection)

    def get(
        self,
        address: str,
        access: Access,
        headers: Mapping[str, str] | None = None,
        before_each: Callable[[httpx.URL], None] | None = None,
    ) -> Reply:
        """Follow redirects, checking each. A short Retry-After is waited out, once."""
        url, seconds, retried = parse_address(address), float(limits.REQUEST_SECONDS), False
        for _ in range(limits.REDIRECTS + 1):
            if before_each:
                before_each(url)
            addresses = _resolve(url, access)
            with self.pacer.turn(url.host, is_public(addresses[0])):
                deadline = time.monotonic() + seconds
                reply = self._ask(
                    url, addresses, {**(headers or {}), **_login(url, access)}, deadline
                )
                seconds = deadline - time.monotonic()
            if reply.status in (301, 302, 303, 307, 308) and "location" in reply.headers:
                url = parse_address(reply.headers["location"], url)
            elif reply.status in (429, 503) and 0 < reply.retry_after <= 5 and not retried:
                self.pacer.hold(url.host, reply.retry_after)
                retried = True
            else:
                content = without_secrets(reply.content, access.address)
                return Reply(reply.url, reply.status, reply.headers, content)
        raise failure(f"it redirects more than {limits.REDIRECTS} times", lasting=True)

    def _ask(
        self, url: httpx.URL, addresses: list[str], headers: dict[str, str], deadline: float
    ) -> Reply:
        """Connect to an address that was checked, so that a second look-up cannot change it."""
        headers |= {"Host": url.netloc.decode(), "User-Agent": USER_AGENT}
        headers |= {"Accept": "*/*", "Accept-Encoding": "gzip"}
        problem: Exception | None = None
        for address in addresses:
            if (left := deadline - time.monotonic()) <= 0:
                break
            try:
                with self._cut_off_after(left) as trace:
                    extensions = {
                        "sni_hostname": url.raw_host.decode(),
                        "timeout": httpx.Timeout(left, connect=min(left, 8)).as_dict(),
                        "trace": trace,
                    }
                    pinned = url.copy_with(host=address, userinfo=b"")
                    request = httpx.Request("GET", pinned, headers=headers, extensions=extensions)
                    response = self._transport.handle_request(request)
                    content = _body(response)
            except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                problem = error
                continue
            except (httpx.HTTPError, zlib.error) as error:
                problem = error
                break
            # A body that ends when the connection does looks whole after it is cut off.
            if time.monotonic() < deadline and not self.pacer.is_stopped:
                return Reply(
                    public_address(str(url)), response.status_code, response.headers, content
                )
        if time.monotonic() >= deadline:
            raise failure(f"there was no whole answer within {limits.REQUEST_SECONDS} seconds")
        raise failure(f"the connection failed ({str(problem)[:200]})")

    @contextmanager
    def _cut_off_after(self, seconds: float) -> Iterator[Callable[[str, dict[str, Any]], None]]:
        """httpx limits each read, which a server that drips bytes never exceeds."""
        end = time.monotonic() + seconds
        with ExitStack() as cleanup:

            def trace(event: str, details: dict[str, Any]) -> None:
                if event == "connection.connect_tcp.complete":
                    # A duplicate, since TLS takes the original over.
                    own = details["return_value"].get_extra_info("socket").dup()
                    timer = threading.Timer(
                        end - time.monotonic(), _cut, [cleanup.enter_context(own)]
                    )
                    timer.daemon = True
                    timer.start()
                    self._open.add(own)
                    cleanup.callback(self._open.discard, own)
                    cleanup.callback(timer.cancel)

            yield trace


def _cut(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _body(response: httpx.Response) -> bytes:
    """Unpacked here, as httpx would unpack a whole chunk before its size could be seen."""
    is_packed = response.headers.get("content-encoding", "").lower() in ("gzip", "deflate")
    unpacker = zlib.decompressobj(32 + zlib.MAX_WBITS)
    body, received = bytearray(), 0
    try:
        for chunk in response.iter_raw():
            received += len(chunk)
            body += unpacker.decompress(chunk, limits.REPLY_BYTES + 1) if is_packed else chunk
            if max(len(body), received) > limits.REPLY_BYTES:
                cause = f"the answer is over the limit of {limits.REPLY_BYTES // limits.MB} MB"
                raise failure(cause, lasting=True)
    finally:
        response.close()
    return bytes(body)
