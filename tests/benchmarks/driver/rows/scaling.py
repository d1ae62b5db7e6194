"""The long commands, on a battle and on ten times as much of it."""
import json
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean

from .. import battles, stores
from ..measures import Measure, at_most
from ..processes import Command, output_of
from ..run import ADJUTANT, Run, check
from ..stores import Length

MOST_ROUNDS = 3
# A long command meets a core's quick and slow spells alike, and so must the short ones together.
RUNS_A_ROUND = {"small": 5, "large": 1}


def time_commands(run: Run, store: Path, name: str, lines: list[str]) -> dict[str, float]:
    """On the stored game of that name, whose notation is `lines`."""
    folder = run.folder("commands")
    archive, battle, report = folder / "archive", folder / "game.battle", folder / "report.html"
    battle.write_text(battles.as_notation(lines))
    game = stores.game_id(store, name)
    commands: dict[str, Command] = {
        "export": [game, archive, "--data", store / "data"],
        "import": [archive, "--data", folder / "data"],
        "verify": [archive, "--json"],
        "report": [battle, "--output", report],
    }
    seconds, printed = {}, {}
    for command, arguments in commands.items():
        start = time.perf_counter()
        printed[command] = output_of([ADJUTANT, command, *arguments])
        seconds[command] = time.perf_counter() - start

    verified = json.loads(printed["verify"])
    check(verified["ok"] and verified["actions_rerun"] == len(lines) - 1,
          "the archive does not hold the whole game")
    check(game in output_of([ADJUTANT, "export", "--data", folder / "data"]),
          "the game was not imported")
    turns = sum(battles.verb_of(line) == "turn" for line in lines)
    check(f"Turn {turns}" in report.read_text(), "the report stops short of the last turn")
    return seconds


def measure(run: Run) -> list[Measure]:
    sizes = run.sizes
    small, large = sizes.scaling_actions, 10 * sizes.scaling_actions
    games = {"small": Length(small, "actions"), "large": Length(large, "actions")}
    measures = []
    for system, store in stores.named_games(run, games).items():
        lines = battles.lines_of(battles.battle_file(system, sizes.battle_events).read_text())
        times: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        for _ in range(min(sizes.rounds, MOST_ROUNDS)):
            for name, length in games.items():
                timed = [time_commands(run, store, name, lines[:1 + length.least])
                         for _ in range(RUNS_A_ROUND[name])]
                for command in timed[0]:
                    times[command][name].append(mean(each[command] for each in timed))
        measures += [Measure(f"`{command}` of {large:,} actions", "seconds", taken["large"],
                             f"{small:,} actions", taken["small"], at_most(12), system=system)
                     for command, taken in times.items()]
    return measures
