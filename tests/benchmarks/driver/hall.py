"""What goes on around a scribe: live viewers, a simulation, and someone browsing old games."""
import random
import re
import resource
import selectors
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from .run import check
from .scribes import Game
from .servers import LOOPBACK, PATIENCE_SECONDS, Client, Server, main_branch

CATCH_UP_SECONDS = 30
SIMULATION_RUNS = 3_000
SIMULATION_POLL_SECONDS = 0.02
BROWSING_PAUSE_SECONDS = 0.05
EVENT_ID = re.compile(rb"^id: ?(\d+)$", re.MULTILINE)


@contextmanager
def meanwhile(step: Callable[[], None]) -> Iterator[None]:
    """Repeats the step on another thread until the block ends, and passes on its failure."""
    ended = threading.Event()

    def repeat() -> None:
        while not ended.is_set():
            step()

    with ThreadPoolExecutor(1) as pool:
        repeating = pool.submit(repeat)
        try:
            yield
        finally:
            ended.set()
        repeating.result()


@dataclass(frozen=True)
class Spectator:
    game: Game
    token: str


def admit(server: Server, games: list[Game], count: int) -> list[Spectator]:
    """So many spectators, spread over the games, each with a token of their own."""
    spectators = []
    with server.client() as client:
        for game in games:
            invitation = client.post(f"/games/{game.id}/invitations", {"role": "spectator"})
            code = invitation["link"].partition("invite=")[2]
            for seat in range(count // len(games)):
                member = client.post("/join", {"invite": code, "name": f"Viewer {seat}"})
                spectators.append(Spectator(game, member["token"]))
    return spectators


class Stream:
    """A spectator's event stream, which must bring every event once and in order."""

    def __init__(self, server: Server, spectator: Spectator) -> None:
        self.game = spectator.game
        self.position = self.game.standing.head
        self._unread = b""
        self.socket = socket.create_connection((LOOPBACK, server.port), PATIENCE_SECONDS)
        path = f"{server.root}{main_branch(self.game.id)}/stream?after={self.position}"
        self.socket.sendall(f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}:{server.port}\r\n"
                            f"Authorization: Bearer {spectator.token}\r\n\r\n".encode())
        reply = self.socket.recv(4096)
        check(reply.startswith(b"HTTP/1.1 200"), f"a stream was refused: {reply!r}")

    def read(self) -> None:
        more = self.socket.recv(1 << 16)
        check(more != b"", "a stream ended early")
        whole_lines, _, self._unread = (self._unread + more).rpartition(b"\n")
        for position in EVENT_ID.findall(whole_lines):
            self.position += 1
            check(int(position) == self.position, "a stream skipped or repeated an event")


@contextmanager
def watching(server: Server, spectators: list[Spectator]) -> Iterator[None]:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        streams = [Stream(server, spectator) for spectator in spectators]
        for stream in streams:
            selector.register(stack.enter_context(stream.socket), selectors.EVENT_READ, stream)

        def read_ready() -> None:
            for key, _ in selector.select(timeout=0.1):
                key.data.read()

        with meanwhile(read_ready):
            yield
        deadline = time.monotonic() + CATCH_UP_SECONDS
        while any(stream.position < stream.game.standing.head for stream in streams):
            check(time.monotonic() < deadline, "a viewer did not get every event")
            read_ready()


class Simulator:
    """Starts a simulation again whenever it finishes."""

    def __init__(self, client: Client, game: Game) -> None:
        self._client = client
        self._game = game
        self._finished_runs = 0
        self._job = self._start()

    def _start(self) -> str:
        job = self._client.post(main_branch(self._game.id) + "/simulations",
                                {"runs": SIMULATION_RUNS})
        return f"/games/{self._game.id}/simulations/{job['id']}"

    def keep_going(self) -> None:
        time.sleep(SIMULATION_POLL_SECONDS)
        job = self._client.get(self._job)
        if job["status"] != "running":
            check(job["status"] == "finished", f"a simulation failed: {job['error']}")
            self._finished_runs += job["done"]
            self._job = self._start()

    def stop(self) -> int:
        """Says how many runs were played in all."""
        self._client.send("DELETE", self._job)
        while (job := self._client.get(self._job))["status"] == "running":
            time.sleep(SIMULATION_POLL_SECONDS)
        return self._finished_runs + int(job["done"])


@contextmanager
def simulating(server: Server, game: Game) -> Iterator[None]:
    with server.client() as client:
        simulator = Simulator(client, game)
        with meanwhile(simulator.keep_going):
            yield
        check(simulator.stop() > 0, "the simulation played no run")


def stored_games(server: Server) -> list[str]:
    with server.client() as client:
        page = client.get("/games?limit=1000")
        games = page["items"]
        while page["next"] is not None:
            page = client.get(f"/games?limit=1000&after={page['next']}")
            games += page["items"]
    return [game["id"] for game in games]


@contextmanager
def browsing(server: Server, games: list[str]) -> Iterator[None]:
    """Opens one game after another at random: its state, a timeline page and its notation."""
    chooser = random.Random(1)
    with server.client() as client:
        def open_one() -> None:
            branch = main_branch(chooser.choice(games))
            client.send("GET", branch + "/state")
            client.send("GET", branch + "/timeline")
            client.send("GET", branch + "/export?format=battle")
            time.sleep(BROWSING_PAUSE_SECONDS)

        with meanwhile(open_one):
            yield
