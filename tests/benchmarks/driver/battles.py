"""Generated battles, kept between runs, and their actions as a scribe would post them."""
import json
import math
import os
import re
import shlex
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from .processes import output_of
from .run import ADJUTANT, OUTPUT, say

SYSTEMS = ("fife-and-drum", "colonial-wars", "pony-wars", "washingtons-wars")
UNITS = 40
EVENING_TURNS = 10
TRIAL_TURNS = 40
# These depend on what came just before them, or are refused if it has not.
ORDERED_VERBS = {"phase", "option", "adjust", "reinforce", "withdraw", "split", "merge", "waive",
                 "end", "resume"}
TURNS_BETWEEN_RESTS = 3

T = TypeVar("T")
Action = dict[str, str | int | list[int]]


def for_each_system(prepare: Callable[[str], T]) -> dict[str, T]:
    """Prepares them side by side, so it is never for work that is timed."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(SYSTEMS, pool.map(prepare, SYSTEMS)))


def generate(system: str, turns: int, units: int = UNITS) -> str:
    return output_of([ADJUTANT, "generate", system, "--units", units, "--turns", turns])


def least_events(notation: str) -> int:
    """An action is declared and resolved, and each of its rolls is an event too."""
    return 2 * (len(lines_of(notation)) - 1) + notation.count(".source=")


def battle_file(system: str, events: int, units: int = UNITS) -> Path:
    """A battle of at least so many events."""
    path = OUTPUT / "battles" / f"{system}-{units}-units-{events}-events.battle"
    if path.exists():
        return path
    say(f"  generating {events:,} events of {system}, to keep")
    turns = TRIAL_TURNS
    notation = generate(system, turns, units)
    while (reached := least_events(notation)) < events:
        turns = math.ceil(1.1 * turns * events / reached)
        notation = generate(system, turns, units)
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    unfinished.write_text(notation)
    return unfinished.rename(path)


def lines_of(notation: str) -> list[str]:
    """The `game` line, and then one for each action."""
    return [line for line in notation.splitlines() if line and not line.startswith("#")]


def verb_of(line: str) -> str:
    return line.partition(" ")[0]


def units_at_end(battle: Path) -> int:
    return sum(verb_of(line) in ("unit", "split") for line in lines_of(battle.read_text()))


def first_turns(lines: list[str], turns: int) -> list[str]:
    starts = [place for place, line in enumerate(lines) if verb_of(line) == "turn"]
    return lines[:starts[turns]]


def as_notation(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def as_action(line: str) -> Action:
    verb, *fields = shlex.split(line) if '"' in line else line.split()
    action: Action = {"do": verb}
    for field in fields:
        name, _, value = field.partition("=")
        if re.fullmatch(r"\d+(,\d+)*", value):
            numbers = [int(number) for number in value.split(",")]
            action[name] = numbers if len(numbers) > 1 else numbers[0]
        else:
            action[name] = value
    return action


@dataclass(frozen=True)
class Script:
    """A battle to be carried on over HTTP."""

    opening: str  # notation, with which the game is started
    bodies: list[str]  # the actions that follow, as JSON
    in_order: bool


def script_of(opening: list[str], actions: list[Action], in_order: bool) -> Script:
    bodies = [json.dumps(action, separators=(",", ":")) for action in actions]
    return Script(as_notation(opening), bodies, in_order)


@cache
def ordered_script(system: str, events: int) -> Script:
    """The battle exactly as generated, from the end of an evening's play."""
    lines = lines_of(battle_file(system, events).read_text())
    opening = first_turns(lines, EVENING_TURNS)
    return script_of(opening, [as_action(line) for line in lines[len(opening):]], in_order=True)


@cache
def unordered_script(system: str, events: int) -> Script:
    """The battle's fighting, made to bear the shuffling that comes of many scribes at once.

    It soon parts from the battle as generated. So the server rolls any die that is then missing,
    and each unit is brought back to strength every few turns.
    """
    lines = lines_of(battle_file(system, events).read_text())
    muster = first_turns(lines, 0)
    play = lines[len(muster):]
    units = [as_action(line) for line in muster if verb_of(line) == "unit"]
    charts = [line for line in play if verb_of(line) == "chart"]

    actions: list[Action] = []
    turn = 0
    for line in play:
        verb = verb_of(line)
        if verb in ORDERED_VERBS or verb == "chart" or "detachment-" in line:
            continue
        actions.append(as_action(line) | ({"source": "server"} if ".source=" in line else {}))
        if verb == "turn":
            turn += 1
            rested = units[turn % TURNS_BETWEEN_RESTS::TURNS_BETWEEN_RESTS]
            actions += [{"do": "adjust", "unit": unit["id"], "figures": unit["figures"],
                         "status": "good"} for unit in rested]
    return script_of(muster + charts + ["turn"], actions, in_order=False)
