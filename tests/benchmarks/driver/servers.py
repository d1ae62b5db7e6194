"""`adjutant serve` and the bare server, each on a free loopback port, and a client for them."""
import http.client
import json
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .processes import Command, running
from .run import ADJUTANT, BARE_SERVER, Failure, Run, check

LOOPBACK = "127.0.0.1"
API = "/api/v1"
PATIENCE_SECONDS = 900  # the largest import takes minutes


class Client:
    """One kept-alive connection, for one thread."""

    def __init__(self, port: int, root: str, token: str) -> None:
        self._connection = http.client.HTTPConnection(LOOPBACK, port, PATIENCE_SECONDS)
        self._root = root
        self._token = token

    def send(self, method: str, path: str, body: str | dict[str, Any] | None = None) -> bytes:
        """A body that is text is sent as notation."""
        media_type = "text/plain" if isinstance(body, str) else "application/json"
        text = json.dumps(body) if isinstance(body, dict) else body
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": media_type}
        self._connection.request(method, self._root + path, (text or "").encode(), headers)
        reply = self._connection.getresponse()
        content = reply.read()
        check(reply.status < 300, f"{method} {path} got {reply.status}: {content[:300]!r}")
        return content

    def get(self, path: str) -> Any:
        return json.loads(self.send("GET", path))

    def post(self, path: str, body: str | dict[str, Any]) -> Any:
        return json.loads(self.send("POST", path, body))

    def close(self) -> None:
        self._connection.close()


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    log: Path
    root: str = ""
    token: str = ""

    def client(self) -> "closing[Client]":
        return closing(Client(self.port, self.root, self.token))


def main_branch(game: str) -> str:
    return f"/games/{game}/branches/main"


@contextmanager
def listening(command: Command, log: Path) -> Iterator[Server]:
    with running(command, log) as process:
        assert process.stdout is not None
        address = re.search(r"http://[\d.]+:(\d+)", process.stdout.readline())
        if address is None:
            raise Failure(f"the server did not start: {log.read_text().strip()}")
        yield Server(process.pid, int(address[1]), log)


@contextmanager
def adjutant(data: Path) -> Iterator[Server]:
    command: Command = [ADJUTANT, "serve", "--data", data, "--host", LOOPBACK, "--port", 0]
    with listening(command, data.with_suffix(".log")) as server:
        token = (data / "owner.token").read_text().strip()
        yield Server(server.pid, server.port, server.log, API, token)


@contextmanager
def bare(run: Run) -> Iterator[Server]:
    folder = run.folder("bare")
    with listening([BARE_SERVER, folder / "data"], folder / "log") as server:
        yield server
