"""The rows that Google Benchmark measures, in in_process.cpp."""
import json
from pathlib import Path
from typing import Any

from .. import battles, first_release, stores
from ..measures import Measure, Target, at_least, at_most
from ..processes import output_of
from ..run import IN_PROCESS, Run, check
from ..stores import Length

# A round of short work is easily upset, so it has this many times as many.
MORE_ROUNDS = 3
# Corrected rules set aside other actions, and call for other checks, than those of release 0.1.0.
MOST_DIFFERENCE_IN_ACTIONS = 0.2


class Repetitions:
    """Runs a group of benchmarks on a store, with their repetitions shuffled together."""

    def __init__(self, run: Run, store: Path, group: str, times: int = 1,
                 program: Path = IN_PROCESS, rounds: int | None = None) -> None:
        report = output_of([program, store, f"--benchmark_filter=^{group}/",
                            f"--benchmark_repetitions={times * (rounds or run.sizes.rounds)}",
                            f"--benchmark_min_time={run.sizes.least_seconds}",
                            "--benchmark_enable_random_interleaving=true",
                            "--benchmark_format=json"])
        self._group = group
        self._all = [each for each in json.loads(report)["benchmarks"]
                     if each["run_type"] == "iteration"]

    def of(self, name: str) -> list[dict[str, Any]]:
        return [each for each in self._all if each["name"].startswith(f"{self._group}/{name}/")]

    def values(self, name: str, counter: str = "real_time") -> list[float]:
        return [each[counter] for each in self.of(name)]

    def rates(self, name: str, counter: str, seconds: str = "real_time") -> list[float]:
        return [each[counter] / each[seconds] for each in self.of(name)]


def replay(run: Run) -> list[Measure]:
    measures = []
    for system, store in stores.long_games(run).items():
        timed = Repetitions(run, store, "replay")
        check(timed.values("journal", "events") == timed.values("scan", "events"),
              "the replay and the scan read different records")
        measures.append(Measure(
            f"Replay of {run.sizes.long_events:,} events", "per second",
            timed.rates("journal", "events"), "RocksDB scan", timed.rates("scan", "events"),
            at_least(0.33), at_least(0.7), system, timed.of("journal") + timed.of("scan")))
    return measures


def point(run: Run) -> list[Measure]:
    sizes = run.sizes
    measures = []
    for system, store in stores.long_games(run).items():
        timed = Repetitions(run, store, "point")
        for kind in ("at", "turn", "as_of"):
            measures.append(Measure(
                f"State at a random `{kind}` in {sizes.long_events:,} events, p99", "seconds",
                timed.values(kind, "long_p99"), f"{sizes.short_events:,} events",
                timed.values(kind, "short_p99"), at_most(2), at_most(1.2), system,
                timed.of(kind), paired=True))
    return measures


def what_if(run: Run) -> list[Measure]:
    actions = run.sizes.what_if_actions
    games = {"what-if": Length(actions, "actions")}
    measures = []
    for system, store in stores.named_games(run, games).items():
        timed = Repetitions(run, store, "what-if", MORE_ROUNDS)
        for start in ("warm", "cold"):
            measures.append(Measure(
                f"What-if of {actions:,} actions, {start}", "seconds", timed.values(start),
                "plain replay", timed.values(start, "replay"), at_most(3), at_most(2), system,
                timed.of(start), paired=True))
    return measures


def simulation_of(run: Run, system: str) -> list[Measure]:
    length = Length(run.sizes.simulated_actions, "actions")
    # Each release has a copy of its own, since opening a store may bring it up to date.
    ours, theirs = (stores.first_release_game(run, system, "simulated", length) for _ in range(2))
    old_program = first_release.program("tests/bench_in_process")
    now: list[dict[str, Any]] = []
    then: list[dict[str, Any]] = []
    for _ in range(run.sizes.rounds):
        then += Repetitions(run, theirs, "simulation", program=old_program, rounds=1).of("threads")
        now += Repetitions(run, ours, "simulation", MORE_ROUNDS, rounds=1).of("threads")

    def rates(repetitions: list[dict[str, Any]], seconds: str = "real_time") -> list[float]:
        return [each["actions"] / each[seconds] for each in repetitions]

    check(abs(now[0]["actions"] / then[0]["actions"] - 1) < MOST_DIFFERENCE_IN_ACTIONS,
          "the two releases did not play about the same actions")
    return [
        Measure("Simulation on two threads", "per second", rates(now), "one thread",
                rates(now, "one_thread"), at_least(1.7), system=system, details=now, paired=True),
        Measure("Simulated actions", "per second", rates(now), first_release.NAME, rates(then),
                at_least(5), at_least(15), system, now + then)]


def simulation(run: Run) -> list[Measure]:
    return [measure for system in battles.SYSTEMS for measure in simulation_of(run, system)]


def odds(run: Run) -> list[Measure]:
    timed = Repetitions(run, Path("no-store"), "odds", MORE_ROUNDS)
    return [Measure("Exact odds of 60 attacks", "seconds", timed.values("exact"), "5,000 samples",
                    timed.values("exact", "sampling"), aim=Target("at most", 0.015, "figure"),
                    details=timed.of("exact"), paired=True)]
