"""Scribes who post a battle's actions through wrk, and the checks that all were stored."""
import json
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from . import battles
from .battles import Script
from .processes import completed
from .run import ROOT, Run, check
from .servers import LOOPBACK, Client, Server, main_branch

LUA = ROOT / "tests/benchmarks/scribes.lua"
LEAST_EVENTS_AN_ACTION = 2
# Out of order, a roll may no longer fit its die. It is refused, and does not count as work done.
MOST_REFUSED_OUT_OF_ORDER = 0.01


@dataclass(frozen=True)
class Manner:
    """How the scribes post."""

    clients: int = 1
    seconds: int = 1
    pause_milliseconds: int = 0
    as_web_app: bool = False
    minimal: bool = False  # with `Prefer: return=minimal`


@dataclass(frozen=True)
class Tally:
    """What wrk saw. Times are in seconds."""

    seconds: float
    sent: int
    created: int
    refused: int
    broken: int
    p50: float
    p99: float

    @property
    def rate(self) -> float:
        return self.created / self.seconds


class Standing(NamedTuple):
    actions: int
    head: int
    waiting: int
    warnings: int


class Game:
    """A game on the server, and its place in the script that carries it on."""

    def __init__(self, client: Client, script: Script, file: Path) -> None:
        self.script = script
        self.file = file
        self.id: str = client.post("/games", script.opening)["id"]
        self.standing = self.look(client)
        self._opening_actions = self.standing.actions

    def look(self, client: Client) -> Standing:
        state = client.get(main_branch(self.id) + "/state")
        return Standing(int(state["last"].removeprefix("a")), state["head"],
                        len(state["waiting"]), len(state["warnings"]))

    @property
    def posted(self) -> int:
        return self.standing.actions - self._opening_actions

    @property
    def offset(self) -> int:
        return sum(len(body) + 1 for body in self.script.bodies[:self.posted])


def start_games(run: Run, server: Server, scripts: list[Script]) -> list[Game]:
    folder = run.folder("scripts")
    files: dict[str, Path] = {}
    for script in scripts:
        if script.opening not in files:
            files[script.opening] = folder / f"{len(files)}.jsonl"
            files[script.opening].write_text(battles.as_notation(script.bodies))
    with server.client() as client:
        return [Game(client, script, files[script.opening]) for script in scripts]


def ordered_games(run: Run, server: Server, count: int) -> list[Game]:
    """So many games, of each system in turn."""
    events = run.sizes.battle_events
    scripts = list(battles.for_each_system(
        lambda system: battles.ordered_script(system, events)).values())
    return start_games(run, server, [scripts[game % len(scripts)] for game in range(count)])


def run_wrk(run: Run, server: Server, games: list[Game], paths: list[str], manner: Manner) -> Tally:
    # A thread sends in order, so each game belongs to one thread.
    threads = min(manner.clients, len(games))
    plan = ["header Content-Type application/json"]
    if server.token:
        plan.append(f"header Authorization Bearer {server.token}")
    if manner.as_web_app:
        plan += ["header Accept-Encoding gzip, deflate", f"keys {secrets.token_hex(8)}"]
    if manner.minimal:
        plan.append("header Prefer return=minimal")
    if manner.pause_milliseconds:
        plan.append(f"pause {manner.pause_milliseconds}")
    for place, (game, path) in enumerate(zip(games, paths)):
        plan.append(f"game {place % threads + 1} {path} {game.offset} {game.file}")
    plan_file = run.folder("wrk") / "plan"
    plan_file.write_text("\n".join(plan))

    wrk = completed(["wrk", "--threads", threads, "--connections", manner.clients,
                     "--duration", manner.seconds, "--timeout", 10, "--script", LUA,
                     f"http://{LOOPBACK}:{server.port}", "--", plan_file])
    tally = Tally(**json.loads(wrk.stdout.splitlines()[-1]))
    in_order = all(game.script.in_order for game in games)
    check(tally.refused <= (0 if in_order else MOST_REFUSED_OUT_OF_ORDER * tally.sent),
          f"{tally.refused} of {tally.sent} were refused: {wrk.stderr[:500]}")
    check(tally.broken == 0, f"{tally.broken} requests failed or timed out: {wrk.stderr[:500]}")
    check(tally.created > 0, "no request was answered")
    return tally


def check_stored(tally: Tally, stored: int) -> None:
    """Those in flight when wrk stops may be stored without being counted."""
    check(tally.created <= stored <= tally.sent,
          f"{stored} were stored, of {tally.sent} sent and {tally.created} acknowledged")


def post_to_adjutant(run: Run, server: Server, games: list[Game], manner: Manner) -> Tally:
    query = "?state=true" if manner.as_web_app else ""
    paths = [f"{server.root}{main_branch(game.id)}/actions{query}" for game in games]
    with server.client() as client:
        # This loads each game, and takes in any request that outlasted the round before.
        for game in games:
            game.standing = game.look(client)
    tally = run_wrk(run, server, games, paths, manner)

    actions = events = 0
    with server.client() as client:
        for game in games:
            before, game.standing = game.standing, game.look(client)
            actions += game.standing.actions - before.actions
            events += game.standing.head - before.head
            if game.script.in_order:
                check(game.posted <= len(game.script.bodies), "the battle is too short")
                check(game.standing.waiting == game.standing.warnings == 0,
                      "the battle did not go as it was generated")
    check_stored(tally, actions)
    check(events >= LEAST_EVENTS_AN_ACTION * tally.created, "the journal grew too little")
    return tally


def post_to_bare(run: Run, server: Server, games: list[Game], manner: Manner) -> Tally:
    """The bodies that the games would be sent next."""
    with server.client() as client:
        before = client.get("/count")
    tally = run_wrk(run, server, games, ["/actions"] * len(games), manner)
    with server.client() as client:
        check_stored(tally, client.get("/count") - before)
    return tally
