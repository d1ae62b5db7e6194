"""Durable actions over HTTP, beside a bare server, PostgreSQL and Redis."""
from collections import defaultdict
from dataclasses import asdict
from itertools import cycle, islice
from statistics import mean

from .. import battles, peers, scribes, servers
from ..measures import Measure, Target, at_least
from ..processes import wait_until_idle
from ..run import Run
from ..scribes import Game, Manner

MANY = 32
# wrk's clock starts with its last thread, and pgbench starts a backend for each client.
SPREAD_SECONDS = 4
BARE = "bare server"
MUST = at_least(0.5)
MUST_IF_MINIMAL = at_least(0.7)
MUST_ALONE = at_least(0.7)

ONE = "Actions, 1 client"
SPREAD = f"Actions, {MANY} clients on {MANY} games"
SHARED = f"Actions, {MANY} clients on one game"
MINIMAL = ", minimal reply"
WEB_APP = "Actions, 1 client, as the web app"


class Contest:
    """The disk's speed drifts, so everyone takes short turns at each work."""

    def __init__(self, run: Run, adjutant: servers.Server, bare: servers.Server,
                 postgres: peers.Postgres, redis: peers.Redis) -> None:
        self._run = run
        self._adjutant = adjutant
        self._bare = bare
        self._postgres = postgres
        self._redis = redis
        self._rates: dict[tuple[str, str], list[float]] = defaultdict(list)
        self._details: dict[str, list[object]] = defaultdict(list)

    def race_bare(self, work: str, games: list[Game], manner: Manner) -> None:
        wait_until_idle(self._adjutant.pid)
        bare = scribes.post_to_bare(self._run, self._bare, games, manner)
        ours = scribes.post_to_adjutant(self._run, self._adjutant, games, manner)
        self._rates[work, BARE].append(bare.rate)
        self._rates[work, "Adjutant"].append(ours.rate)
        self._details[work].append({"adjutant": asdict(ours), "bare": asdict(bare),
                                    "waiting": sum(game.standing.waiting for game in games)})

    def race_all(self, work: str, games: list[Game], manner: Manner) -> None:
        self.race_bare(work, games, manner)
        wait_until_idle(self._adjutant.pid)
        body = typical_body(games)
        # redis-benchmark takes a count, so it is given what the bare server did in the time.
        requests = round(self._rates[work, BARE][-1] * manner.seconds)
        self._rates[work, "PostgreSQL"].append(
            self._postgres.rate(manner.clients, manner.seconds, body))
        self._rates[work, "Redis"].append(self._redis.rate(manner.clients, requests, body))

    def against_bare(self, work: str, must: Target | None) -> Measure:
        return Measure(work, "per second", self._rates[work, "Adjutant"], BARE,
                       self._rates[work, BARE], must, details=self._details[work], paired=True)

    def against_peer(self, work: str, peer: str, doing: str, aim: Target | None = None) -> Measure:
        return Measure(f"{work}, beside {peer}", "per second", self._rates[work, "Adjutant"],
                       doing, self._rates[work, peer], aim=aim, paired=True)


def typical_body(games: list[Game]) -> str:
    bodies = games[0].script.bodies
    usual_length = mean(map(len, bodies))
    return min(bodies, key=lambda body: abs(len(body) - usual_length))


def measure(run: Run) -> list[Measure]:
    systems = battles.SYSTEMS
    with (servers.adjutant(run.folder("adjutant") / "data") as adjutant,
          servers.bare(run) as bare, peers.postgres(run) as postgres, peers.redis(run) as redis):
        contest = Contest(run, adjutant, bare, postgres, redis)
        one = scribes.ordered_games(run, adjutant, len(systems))
        spread = scribes.ordered_games(run, adjutant, MANY)
        spread_minimal = scribes.ordered_games(run, adjutant, MANY)
        web_app = scribes.ordered_games(run, adjutant, len(systems))
        unordered = [battles.unordered_script(system, run.sizes.battle_events)
                     for system in islice(cycle(systems), run.sizes.rounds)]
        shared = scribes.start_games(run, adjutant, unordered)
        shared_minimal = scribes.start_games(run, adjutant, unordered)
        # A round to warm up, which does not count.
        for games in (one, spread, spread_minimal, web_app):
            scribes.post_to_bare(run, bare, games, Manner(len(games)))
            scribes.post_to_adjutant(run, adjutant, games, Manner(len(games)))
        for game, game_minimal in zip(shared, shared_minimal):
            contest.race_all(ONE, one, Manner())
            contest.race_all(SPREAD, spread, Manner(MANY, SPREAD_SECONDS))
            contest.race_bare(SPREAD + MINIMAL, spread_minimal,
                              Manner(MANY, SPREAD_SECONDS, minimal=True))
            contest.race_bare(SHARED, [game], Manner(MANY))
            contest.race_bare(SHARED + MINIMAL, [game_minimal], Manner(MANY, minimal=True))
            contest.race_bare(WEB_APP, web_app, Manner(as_web_app=True))
    return [contest.against_bare(ONE, MUST_ALONE),
            contest.against_bare(SPREAD, MUST),
            contest.against_bare(SPREAD + MINIMAL, MUST_IF_MINIMAL),
            contest.against_bare(SHARED, MUST),
            contest.against_bare(SHARED + MINIMAL, MUST_IF_MINIMAL),
            contest.against_bare(WEB_APP, must=None),
            contest.against_peer(ONE, "PostgreSQL", "INSERT"),
            contest.against_peer(SPREAD, "PostgreSQL", "INSERT", aim=at_least(1)),
            contest.against_peer(ONE, "Redis", "XADD"),
            contest.against_peer(SPREAD, "Redis", "XADD")]
