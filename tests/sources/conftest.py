import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from storyline.documents import Document, ReadLog, ReadOptions
from storyline.sources import Upload, read


class Documents(list):
    log: ReadLog

    def column(self, field):
        return [getattr(document, field) for document in self]

    @property
    def told(self):
        return "\n".join([*self.log.notes, *map(str, self.log.problems)])


@pytest.fixture(scope="session")
def load():
    """`load(path)`, or `load(name, content)` for a file that is only in memory."""

    def load(given, content=None, executor=None, **options):
        if content is not None:
            given = Upload(given, content.encode() if isinstance(content, str) else content)
        documents = Documents()
        documents.log = ReadLog()
        for batch in read([given], ReadOptions(**options), documents.log, executor):
            documents += [Document(*row) for row in batch.frame.rows()]
        return documents

    return load


@pytest.fixture(autouse=True)
def configuration(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_config_path", lambda name: tmp_path / "config" / name)
    return tmp_path / "config"


@dataclass
class Request:
    path: str
    query: dict
    headers: object
    output: object


class Server(ThreadingHTTPServer):
    """A route is a body, or (status, headers, body), or a function from a request to either."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.routes, self.requests = {}, []

    @property
    def paths(self):
        return [request.path for request in self.requests]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        request = Request(address.path, dict(parse_qsl(address.query)), self.headers, self.wfile)
        self.server.requests.append(request)
        with suppress(ConnectionError):
            answer = self.server.routes.get(request.path, (404, {}, ""))
            if (answer := answer(request) if callable(answer) else answer) is None:
                return
            status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode() if isinstance(body, str) else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    servers = []

    def serve():
        servers.append(server := Server())
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        return server

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def server(serve):
    return serve()
