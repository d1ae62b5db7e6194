"""A server with live viewers: how long a scribe waits, and how much memory it takes."""
import time
from dataclasses import asdict

from .. import hall, scribes, servers, stores
from ..measures import Measure, Target, at_most
from ..processes import kernel_count
from ..run import Run, check
from ..scribes import Manner

KIB = 1 << 10
MIB = 1 << 20
SCRIBE_PAUSE_MILLISECONDS = 4
SOAK_PAUSE_MILLISECONDS = 20
SHORTEST_SOAK_SECONDS = 3
SAMPLE_SECONDS = 0.5
# The server notices within about a second that a viewer has gone.
LEAVING_SECONDS = 1.5
FLAT = at_most(1.05)


def viewers(run: Run) -> list[Measure]:
    sizes = run.sizes
    manner = Manner(seconds=sizes.scribe_seconds, pause_milliseconds=SCRIBE_PAUSE_MILLISECONDS)
    idle, busy = [], []
    with servers.adjutant(run.folder("adjutant") / "data") as server:
        simulated, *games = scribes.ordered_games(run, server, 1 + sizes.watched_games)
        spectators = hall.admit(server, games, sizes.viewers)
        # A round to warm up, which does not count: a slow start would flatter the ratio.
        scribes.post_to_adjutant(run, server, games, Manner(len(games)))
        for _ in range(sizes.rounds):
            time.sleep(LEAVING_SECONDS)
            idle.append(scribes.post_to_adjutant(run, server, games, manner))
            with hall.watching(server, spectators), hall.simulating(server, simulated):
                busy.append(scribes.post_to_adjutant(run, server, games, manner))
    return [Measure(f"A scribe's p99, with {len(spectators)} viewers and a simulation", "seconds",
                    [tally.p99 for tally in busy], "idle", [tally.p99 for tally in idle],
                    at_most(5), at_most(2),
                    details={"idle": list(map(asdict, idle)), "busy": list(map(asdict, busy))})]


def memory(run: Run) -> list[Measure]:
    sizes = run.sizes
    manner = Manner(seconds=sizes.soak_seconds, pause_milliseconds=SOAK_PAUSE_MILLISECONDS)
    resident: list[float] = []
    with servers.adjutant(stores.club(run, sizes.many_games)) as server:
        def sample() -> None:
            resident.append(kernel_count(server.pid, "status", "VmRSS") * KIB)
            time.sleep(SAMPLE_SECONDS)

        stored = hall.stored_games(server)
        check(len(stored) == sizes.many_games, f"the club has {len(stored)} games")
        games = scribes.ordered_games(run, server, sizes.watched_games)
        spectators = hall.admit(server, games, sizes.viewers)
        with (hall.watching(server, spectators), hall.browsing(server, stored),
              hall.meanwhile(sample)):
            tally = scribes.post_to_adjutant(run, server, games, manner)
        peak = kernel_count(server.pid, "status", "VmHWM") * KIB

    third = len(resident) // 3
    return [Measure(f"Peak memory, with {len(stored):,} games and {len(spectators)} viewers",
                    "bytes", [peak], must=Target("at most", 256 * MIB, "figure"),
                    aim=Target("at most", 128 * MIB, "figure"),
                    details={"resident": resident, "scribe": asdict(tally)}),
            Measure(f"Memory in the last third of a {sizes.soak_seconds} s soak", "bytes",
                    resident[2 * third:], "middle third", resident[third:2 * third], FLAT)]
