"""Peak memory: of a long import by each way in, and of its archive on the way out and in again."""
import hashlib
import http.client
import json
import shutil
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from .. import battles, servers
from ..measures import Measure, Target
from ..processes import Command, kernel_count, output_of
from ..run import ADJUTANT, Run, check
from ..servers import Server, main_branch

SYSTEM = "fife-and-drum"
MB = 10**6
KIB = 1 << 10
GIB = 1 << 30
BYTES_AN_EVENT = 21  # of generated notation; a little low, so that the battle is long enough
DOWNLOADS = 3
PATIENCE_SECONDS = 600
# A child's peak counts its parent's size, so the parent must be a small one.
PRINT_PEAK = ("import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
              "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")


class Battle:
    """As many whole lines of a generated battle as fit in a size."""

    def __init__(self, run: Run, size: int) -> None:
        whole = battles.battle_file(SYSTEM, run.sizes.largest_import_bytes // BYTES_AN_EVENT)
        with whole.open("rb") as source:
            start = source.read(size)
        check(len(start) == size, "the generated battle is too short")
        text = start[:start.rindex(b"\n") + 1].decode()
        lines = battles.lines_of(text)
        self.path = run.folder("battle") / "game.battle"
        self.path.write_text(text)
        self.game_line = lines[0]
        self.actions = len(lines) - 1


def request(server: Server, path: str, body: Path | None = None) -> http.client.HTTPResponse:
    """A file is posted as it is read, and the reply is left to be read."""
    connection = http.client.HTTPConnection(servers.LOOPBACK, server.port, PATIENCE_SECONDS)
    headers = {"Authorization": f"Bearer {server.token}", "Connection": "close"}
    if body is None:
        connection.request("GET", server.root + path, headers=headers)
    else:
        with body.open("rb") as file:
            headers["Content-Length"] = str(body.stat().st_size)
            connection.request("POST", server.root + path, file, headers)
    reply = connection.getresponse()
    check(reply.status < 300, f"{path} got {reply.status}")
    return reply


def post_file(server: Server, path: str, body: Path) -> Any:
    with closing(request(server, path, body)) as reply:
        return json.load(reply)


def peak_of(server: Server) -> int:
    return kernel_count(server.pid, "status", "VmHWM") * KIB


def check_stored(server: Server, game: str, battle: Battle) -> None:
    with server.client() as client:
        last = client.get(f"{main_branch(game)}/actions/a{battle.actions}")
    check(last["id"] == f"a{battle.actions}", "the game stops short of its last action")


def by_post(data: Path, battle: Battle, file: Path | None = None) -> int:
    with servers.adjutant(data) as server:
        check_stored(server, post_file(server, "/games", file or battle.path)["id"], battle)
        return peak_of(server)


def by_batch(data: Path, battle: Battle) -> int:
    with servers.adjutant(data) as server:
        with server.client() as client:
            game = client.post("/games", battle.game_line)["id"]
        post_file(server, f"{main_branch(game)}/batch", battle.path)
        check_stored(server, game, battle)
        return peak_of(server)


def by_command(data: Path, battle: Battle) -> int:
    with servers.adjutant(data):
        pass  # into a new directory, the command would first play the battle to check it
    command: Command = [ADJUTANT, "import", battle.path, "--data", data]
    printed = output_of([sys.executable, "-c", PRINT_PEAK, *command])
    check(f"with {battle.actions} actions" in printed.replace(",", ""),
          "the command did not import every action")
    return int(printed.split()[-1]) * KIB


WAYS_IN: dict[str, Callable[[Path, Battle], int]] = {
    "`POST /games`": by_post, "`/batch`": by_batch, "`adjutant import`": by_command}


def download_at_once(data: Path, archive: Path) -> int:
    """Of the directory's one game, and leaves it in `archive`."""
    with servers.adjutant(data) as server:
        with server.client() as client:
            game = client.get("/games")["items"][0]["id"]

        def download(number: int) -> str:
            with closing(request(server, f"{main_branch(game)}/export?format=archive")) as reply:
                if number > 0:
                    return hashlib.file_digest(reply, "sha256").hexdigest()
                with archive.open("w+b") as file:
                    shutil.copyfileobj(reply, file)
                    file.seek(0)
                    return hashlib.file_digest(file, "sha256").hexdigest()

        with ThreadPoolExecutor(DOWNLOADS) as pool:
            check(len(set(pool.map(download, range(DOWNLOADS)))) == 1, "the downloads differ")
        return peak_of(server)


def peaks_of_imports(folder: Path, battle: Battle) -> dict[str, int]:
    """Side by side, since no time is taken. The directories are numbered in `folder`."""
    with ThreadPoolExecutor(len(WAYS_IN)) as pool:
        peaks = {way: pool.submit(enter, folder / str(number), battle)
                 for number, (way, enter) in enumerate(WAYS_IN.items())}
        return {way: peak.result() for way, peak in peaks.items()}


def peak_measure(work: str, peak: int, most: int | None) -> Measure:
    return Measure(f"Peak memory of {work}", "bytes", [peak],
                   must=Target("at most", most, "figure") if most else None)


def measure(run: Run) -> list[Measure]:
    size, folder = run.sizes.import_bytes, run.folder("imports")
    battle = Battle(run, size)
    measures = [peak_measure(f"an import of {size / MB:g} MB, by {way}", peak, 150 * MB)
                for way, peak in peaks_of_imports(folder, battle).items()]
    archive = folder / "game.adjutant"
    downloads = download_at_once(folder / "0", archive)
    upload = by_post(folder / "from-archive", battle, archive)
    return measures + [
        peak_measure(f"{DOWNLOADS} archive downloads of that game at once", downloads, 300 * MB),
        peak_measure(f"importing that archive, of {archive.stat().st_size / MB:.0f} MB", upload,
                     None)]


def at_the_limit(run: Run) -> list[Measure]:
    size = run.sizes.largest_import_bytes
    peaks = peaks_of_imports(run.folder("imports"), Battle(run, size))
    return [peak_measure(f"an import of {size >> 20} MiB, by {way}", peak, GIB)
            for way, peak in peaks.items()]
