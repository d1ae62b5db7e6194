"""From starting the server to its first good reply, with many stored games and with few."""
import time
from pathlib import Path

from .. import servers, stores
from ..measures import Measure, at_most
from ..run import Run, check

STARTS_A_ROUND = 3


def seconds_to_start(data: Path) -> float:
    start = time.perf_counter()
    with servers.adjutant(data) as server, server.client() as client:
        newest = client.get("/games?limit=1")
        seconds = time.perf_counter() - start
    check(len(newest["items"]) == 1, "the server lists no game")
    return seconds


def measure(run: Run) -> list[Measure]:
    sizes = run.sizes
    clubs = [stores.club(run, sizes.many_games), stores.club(run, sizes.few_games)]
    for data in clubs:
        seconds_to_start(data)  # the first start also makes the owner's token
    times = [[seconds_to_start(data) for data in clubs]
             for _ in range(STARTS_A_ROUND * sizes.rounds)]
    return [Measure(f"Start-up with {sizes.many_games:,} games", "seconds",
                    [many for many, _ in times], f"{sizes.few_games} games",
                    [few for _, few in times], at_most(2), at_most(2))]
