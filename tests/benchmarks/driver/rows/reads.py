"""The server's processor time for reads that share their work with earlier ones."""
import re
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from statistics import mean

from .. import battles, servers
from ..measures import Measure, at_most
from ..processes import processor_seconds, wait_until_idle
from ..run import Run, check
from ..servers import Client, Server, main_branch

PHONES = 30
ACTIONS_WATCHED = 2_400
ACTIONS_A_ROUND = 20
SECRET = "The cavalry wait in the wood"
NEW_ACTIONS = 10
MOST_ROUNDS = 3
READS = {"Luck": "/luck", "The report": "/report",
         "The report in Markdown": "/report?format=markdown"}
SIMULATED = re.compile(r" (generated|\S+\.source)=\S+")


def played_lines(run: Run, system: str, actions: int) -> list[str]:
    """The start of a generated battle, with its dice passed off as real to be weighed."""
    lines = battles.lines_of(battles.battle_file(system, run.sizes.battle_events).read_text())
    check(len(lines) > actions, f"the {system} battle has only {len(lines)} lines")
    return [SIMULATED.sub("", line) for line in lines[:1 + actions]]


def cost_of(server: Server, work: Callable[[], object]) -> float:
    before = processor_seconds(server.pid)
    work()
    return processor_seconds(server.pid) - before


class WatchedGame:
    """A game on a server of its own, with a player on each side and spectators."""

    def __init__(self, run: Run, stack: ExitStack, lines: list[str], secret: bool) -> None:
        self.server = stack.enter_context(servers.adjutant(run.folder("adjutant") / "data"))
        self.umpire = stack.enter_context(self.server.client())
        note = f'note text="{SECRET}"' + (" secret=umpire" if secret else "")
        opening = [lines[0], note, *lines[1:ACTIONS_WATCHED]]
        game = self.umpire.post("/games", battles.as_notation(opening))["id"]
        self.branch = main_branch(game)
        self.rest = iter(lines[ACTIONS_WATCHED:])
        sides = [side["id"] for side in self.umpire.get(self.branch + "/state")["sides"]]
        seats = [{"role": "player", "side": side} for side in sides]
        seats += [{"role": "spectator"}] * (PHONES - len(seats))
        self.phones = []
        for number, seat in enumerate(seats):
            code = self.umpire.post(f"/games/{game}/invitations", seat)["invite"]
            token = self.umpire.post("/join", {"invite": code, "name": f"Phone {number}"})["token"]
            phone = Client(self.server.port, self.server.root, token)
            self.phones.append(stack.enter_context(closing(phone)))
            seen = SECRET.encode() in phone.send("GET", self.branch + "/timeline?limit=1")
            check(seen != secret, "a phone saw the secret, or missed the public note")
        wait_until_idle(self.server.pid)

    def play(self) -> None:
        for _ in range(ACTIONS_A_ROUND):
            action = battles.as_action(next(self.rest))
            head = self.umpire.post(self.branch + "/actions", action)["head"]
            heads = {phone.get(self.branch + "/state")["head"] for phone in self.phones}
            check(heads == {head}, f"the phones are at {heads}, and the game at {head}")


def phones(run: Run) -> list[Measure]:
    rounds = run.sizes.rounds
    lines = played_lines(run, battles.SYSTEMS[0], ACTIONS_WATCHED + rounds * ACTIONS_A_ROUND)
    costs: dict[bool, list[float]] = {True: [], False: []}
    with ExitStack() as stack:
        games = {secret: WatchedGame(run, stack, lines, secret) for secret in costs}
        for _ in range(rounds):
            for secret, game in games.items():
                costs[secret].append(cost_of(game.server, game.play) / ACTIONS_A_ROUND)
    return [Measure(f"Server CPU for an action with {PHONES} phones and one secret", "seconds",
                    costs[True], "no secret", costs[False], at_most(2), at_most(1.2), paired=True)]


def asked_again(run: Run, lines: list[str], route: str, verify: bool) -> tuple[float, float, float]:
    """The cost of a read the first time, with nothing new, and with one new action."""
    data = run.folder("adjutant") / "data"
    replies: list[bytes] = []
    with servers.adjutant(data) as server, server.client() as client:
        game = client.post("/games", battles.as_notation(lines[:-NEW_ACTIONS]))["id"]
        branch = main_branch(game)
        read = partial(cost_of, server, lambda: replies.append(client.send("GET", branch + route)))
        wait_until_idle(server.pid)
        first, unchanged = read(), read()
        check(replies[0] == replies[1], f"{route} changed, with nothing new")
        extended = []
        for line in lines[-NEW_ACTIONS:]:
            client.post(branch + "/batch", line)
            extended.append(read())
        weighed = client.get(branch + "/luck")["weighed"]
        check(weighed["exact"] > 0, f"no luck was weighed: {weighed['text']}")
    if verify:
        with servers.adjutant(data) as server, server.client() as client:
            check(client.send("GET", branch + route) == replies[-1],
                  f"{route} is not the same after a restart")
    return first, unchanged, mean(extended)


def again(run: Run) -> list[Measure]:
    measures = []
    for system in battles.SYSTEMS:
        lines = played_lines(run, system, run.sizes.scaling_actions + NEW_ACTIONS)
        for name, route in READS.items():
            costs = [asked_again(run, lines, route, verify=number == 0)
                     for number in range(min(run.sizes.rounds, MOST_ROUNDS))]
            first, unchanged, extended = (list(samples) for samples in zip(*costs))
            measures += [Measure(f"{name} again, with {what}", "seconds", samples, "the first time",
                                 first, at_most(0.05), system=system, paired=True)
                         for what, samples in (("nothing new", unchanged),
                                               ("one new action", extended))]
    return measures
