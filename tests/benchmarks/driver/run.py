"""One run of the benchmarks: its sizes, its folders and its programs."""
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
OUTPUT = ROOT / "build/bench"

ADJUTANT = ROOT / "build/adjutant"
BARE_SERVER = ROOT / "build/tests/bench_bare_server"
IN_PROCESS = ROOT / "build/tests/bench_in_process"
STORE = ROOT / "build/tests/bench_store"


@dataclass(frozen=True)
class Sizes:
    rounds: int  # of a measure and its baseline in turn
    least_seconds: float  # for one repetition of an in-process benchmark
    battle_events: int  # of the battles that are posted, or cut down to shorter games
    long_events: int
    short_events: int
    tiny_events: int
    what_if_actions: int
    simulated_actions: int
    scaling_actions: int  # and ten times as many
    forks: int
    watched_games: int
    viewers: int
    scribe_seconds: int
    many_games: int
    few_games: int
    soak_seconds: int
    import_bytes: int
    largest_import_bytes: int


FULL = Sizes(
    rounds=5, least_seconds=0.15, battle_events=100_000,
    long_events=1_000_000, short_events=10_000, tiny_events=1_000,
    what_if_actions=10_000, simulated_actions=1_500, scaling_actions=2_000, forks=40,
    watched_games=50, viewers=500, scribe_seconds=3,
    many_games=10_000, few_games=100, soak_seconds=600,
    import_bytes=8_500_000, largest_import_bytes=64 << 20)

QUICK = Sizes(
    rounds=1, least_seconds=0.03, battle_events=20_000,
    long_events=20_000, short_events=2_000, tiny_events=1_000,
    what_if_actions=2_000, simulated_actions=300, scaling_actions=300, forks=8,
    watched_games=8, viewers=80, scribe_seconds=2,
    many_games=200, few_games=20, soak_seconds=6,
    import_bytes=300_000, largest_import_bytes=1 << 20)


@dataclass(frozen=True)
class Run:
    sizes: Sizes
    scratch: Path  # removed when the row ends

    def folder(self, purpose: str) -> Path:
        return Path(tempfile.mkdtemp(prefix=f"{purpose}-", dir=self.scratch))


class Failure(Exception):
    """A benchmark did not do its work, so it has no figure."""


def check(holds: bool, what_went_wrong: str) -> None:
    if not holds:
        raise Failure(what_went_wrong)


def say(text: str) -> None:
    sys.stderr.write(f"{text}\n")  # in one piece, since threads say things too
