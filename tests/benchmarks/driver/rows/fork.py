"""A fork at the head of a long game and of a tiny one, through the HTTP route."""
import json
import time

from .. import servers, stores
from ..measures import Measure, at_most
from ..processes import kernel_count
from ..run import Run, check
from ..servers import Client, Server

# The server logs a request after it has replied.
LOGGING_SECONDS = 0.005


def bytes_written(server: Server) -> int:
    """To any file but its log."""
    time.sleep(LOGGING_SECONDS)
    return kernel_count(server.pid, "io", "wchar") - server.log.stat().st_size


class Forks:
    """Those made of one game, which is loaded first."""

    def __init__(self, server: Server, client: Client, game: str) -> None:
        self._server = server
        self._client = client
        self._game = game
        self._state = client.get(servers.main_branch(game) + "/state")
        self.seconds: list[float] = []
        self.bytes: list[float] = []

    def make(self, name: str) -> None:
        before = bytes_written(self._server)
        start = time.perf_counter()
        reply = self._client.send("POST", f"/games/{self._game}/branches", {"name": name})
        self.seconds.append(time.perf_counter() - start)
        self.bytes.append(bytes_written(self._server) - before)

        fork = json.loads(reply)
        check(fork["shared"] == self._state["head"] < fork["head"], "the fork is not at the head")
        check(fork["state"]["units"] == self._state["units"], "the fork has another state")


def measure(run: Run) -> list[Measure]:
    work = f"Fork at the head of {run.sizes.long_events:,} events"
    against = f"{run.sizes.tiny_events:,} events"
    measures = []
    for system, store in stores.long_games(run).items():
        with servers.adjutant(store / "data") as server, server.client() as client:
            long = Forks(server, client, stores.game_id(store, "long"))
            tiny = Forks(server, client, stores.game_id(store, "tiny"))
            for number in range(run.sizes.forks):
                long.make(f"fork-{number}")
                tiny.make(f"fork-{number}")
        measures += [
            Measure(f"{work}, time", "seconds", long.seconds, against, tiny.seconds,
                    at_most(2), at_most(2), system),
            Measure(f"{work}, written", "bytes", long.bytes, against, tiny.bytes,
                    at_most(2), at_most(2), system)]
    return measures
