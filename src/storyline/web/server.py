"""Listening on a free port, and serving an application there."""

import errno
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from threading import Thread
from typing import TYPE_CHECKING

from storyline.errors import UsageError

if TYPE_CHECKING:
    from starlette.types import ASGIApp
    from uvicorn import Server

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8321
_PORTS_TRIED = 20


@dataclass(frozen=True)
class Listener:
    """An open port. Connections wait there until an application is served."""

    socket: socket.socket
    host: str
    token: str | None
    """Needed by every visitor, when the port is open to other computers."""

    @classmethod
    def open(cls, host: str = LOOPBACK, port: int | None = None) -> "Listener":
        """With no port, the usual one or a free one after it, so that bookmarks keep working."""
        host = LOOPBACK if host == "localhost" else host.strip("[]")
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        ports = [*range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED), 0] if port is None else [port]
        for candidate in ports:
            try:
                opened = socket.create_server((host, candidate), family=family)
            except (OverflowError, TypeError) as error:
                raise UsageError(f"Cannot listen on {host}, port {port}: {error}.") from error
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise UsageError(f"Cannot listen on {host}: {error.strerror}.") from error
            else:
                # Connections inherit this. Without it, each reply waits 40 ms between its parts.
                opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                return cls(opened, host, None if host == LOOPBACK else secrets.token_urlsafe(24))
        raise UsageError(f"Port {port} is in use. Choose another, or leave --port out.")

    @property
    def origin(self) -> str:
        name = {"0.0.0.0": LOOPBACK, "": LOOPBACK, "::": "::1"}.get(self.host, self.host)
        return f"http://{f'[{name}]' if ':' in name else name}:{self.socket.getsockname()[1]}"

    @property
    def address(self) -> str:
        """What to open in a browser."""
        return f"{self.origin}/" + (f"?token={self.token}" if self.token else "")

    def serve(self, app: "ASGIApp") -> None:
        """Serve `app`, behind the guards, until the user interrupts."""
        self._server(app).run([self.socket])

    @contextmanager
    def serving(self, app: "ASGIApp") -> Iterator[str]:
        """Serve `app` from a thread while the block runs, and yield the address."""
        server = self._server(app)
        thread = Thread(target=server.run, args=([self.socket],), daemon=True)
        thread.start()
        try:
            yield self.address
        finally:
            server.should_exit = True
            thread.join()

    def _server(self, app: "ASGIApp") -> "Server":
        from uvicorn import Config, Server

        from storyline.web.guards import Guard

        config = Config(
            Guard(app, host=self.host, token=self.token),
            ws="none",
            lifespan="off",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=2,
        )
        return Server(config)
