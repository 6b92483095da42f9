"""What stands between a browser and the application: who may ask, and how much they may send."""

import hashlib
import ipaddress
import secrets
import socket
from urllib.parse import quote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MB = 1 << 20
MAX_UPLOAD_BYTES = 256 * MB
MAX_BODY_BYTES = MB
"""Of any request that is not a form with files."""

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
        " require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}
_LOCAL_NAMES = {"127.0.0.1", "localhost", "::1"}


class Guard:
    """Refuses a foreign `Host`, other sites' requests, a missing token and a body too large."""

    def __init__(self, app: ASGIApp, *, host: str = "127.0.0.1", token: str | None = None) -> None:
        self._app, self._token = app, token
        self._names = set(_LOCAL_NAMES)
        if token:
            machine = socket.gethostname().lower()
            self._names |= {host.lower(), machine, f"{machine.partition('.')[0]}.local"}
        # Browsers share cookies between ports, so each server has a name of its own.
        self._cookie = f"storyline-{hashlib.sha256((token or '').encode()).hexdigest()[:8]}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        is_upload = request.headers.get("content-type", "").startswith("multipart/form-data")
        limit = MAX_UPLOAD_BYTES if is_upload else MAX_BODY_BYTES
        answer = self._instead(request, limit) or self._app
        await answer(scope, _limited(receive, limit), send_guarded)

    def _instead(self, request: Request, limit: int) -> Response | None:
        if not self._is_ours(request.headers.get("host", "")):
            return _refusal(403, "This server does not answer to that name. Use its own address.")
        if _is_cross_site(request):
            return _refusal(403, "Another site cannot use this server.")
        if (
            self._token
            and request.method == "GET"
            and self._fits(request.query_params.get("token"))
        ):
            return self._admit(request)
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if self._token and not (
            self._fits(bearer) or self._fits(request.cookies.get(self._cookie))
        ):
            return _refusal(403, "Open the address that was printed at start, with its token.")
        length = request.headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            return _refusal(413, _too_large(limit))
        return None

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            # Only a name can be pointed at this computer by another site; an address cannot.
            is_known = name in self._names or bool(self._token and ipaddress.ip_address(name))
        except ValueError:
            return False
        return is_known and "@" not in host

    def _fits(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), (self._token or "").encode())

    def _admit(self, request: Request) -> Response:
        """Trade the token for a cookie, and take it out of the address bar."""
        query = request.url.remove_query_params("token").query
        path = "/" + quote(request.scope["path"]).lstrip("/")
        response = RedirectResponse(path + (f"?{query}" if query else ""), 303)
        response.set_cookie(self._cookie, self._token or "", httponly=True, samesite="lax")
        return response


def _is_cross_site(request: Request) -> bool:
    """Following a link to a page is the one thing that another site may do."""
    headers = request.headers
    if (origin := headers.get("origin")) and origin.partition("://")[2] != headers.get("host"):
        return True
    is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site", "none") not in ("same-origin", "none") and not is_link


def _limited(receive: Receive, limit: int) -> Receive:
    size = 0

    async def counting() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return counting


def _too_large(limit: int) -> str:
    advice = " Add larger files with `storyline add`." if limit == MAX_UPLOAD_BYTES else ""
    return f"That is more than {limit // MB} MB.{advice}"


def _refusal(status: int, reason: str) -> Response:
    return JSONResponse({"detail": reason}, status)
