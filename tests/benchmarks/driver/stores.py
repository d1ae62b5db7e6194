"""Data directories of generated games, kept between runs. A benchmark works on a copy."""
import hashlib
import os
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from . import battles, first_release
from .processes import output_of
from .run import OUTPUT, ROOT, STORE, Run, say

# A change to these may change what is stored, so the stores are made again.
STORED_FORM = ("schemas/*.capnp", "club/codec/encode*", "journal/store/layout.*",
               "journal/store/store.cpp", "tests/benchmarks/store*",
               "tests/benchmarks/driver/stores.py")
SHORT_GAMES_TO_AN_EVENING = 49


class Length(NamedTuple):
    least: int
    of: Literal["events", "actions"]


@cache
def stores_folder() -> Path:
    digest = hashlib.sha256()
    for pattern in STORED_FORM:
        for source in sorted(ROOT.glob(pattern)):
            digest.update(source.read_bytes())
    return OUTPUT / "stores" / digest.hexdigest()[:12]


def discard_outdated() -> None:
    for folder in stores_folder().parent.glob("*"):
        if folder != stores_folder():
            shutil.rmtree(folder)


def link_or_copy(source: str, target: str) -> None:
    """RocksDB never changes a table, so a copy can share it."""
    if source.endswith(".sst") and os.stat(source).st_dev == os.stat(Path(target).parent).st_dev:
        os.link(source, target)
    else:
        shutil.copy2(source, target)


def copy_of(run: Run, name: str, fill: Callable[[Path], None]) -> Path:
    kept = stores_folder() / name
    if not kept.exists():
        say(f"  storing {name}, to keep")
        unfinished = kept.with_suffix(".part")
        shutil.rmtree(unfinished, ignore_errors=True)
        unfinished.mkdir(parents=True)
        fill(unfinished)
        unfinished.rename(kept)
    copy = run.folder("store")
    shutil.copytree(kept, copy, copy_function=link_or_copy, dirs_exist_ok=True)
    os.sync()  # or the disk would still be writing it while something else was timed
    return copy


def store_of_each_system(run: Run, games: dict[str, Length],
                         battle_for: Callable[[str, str], Path]) -> dict[str, Path]:
    """Each game is the battle for its system and name, cut off at its length."""
    def store_for(system: str) -> Path:
        def fill(store: Path) -> None:
            for name, length in games.items():
                battle = battle_for(system, name)
                output_of([STORE, "game", store, name, battle, length.of, length.least])

        parts = [f"{name}-{length.least}" for name, length in games.items()]
        return copy_of(run, "-".join([system, *parts]), fill)

    return battles.for_each_system(store_for)


def named_games(run: Run, games: dict[str, Length]) -> dict[str, Path]:
    return store_of_each_system(
        run, games, lambda system, _: battles.battle_file(system, run.sizes.battle_events))


def first_release_game(run: Run, system: str, name: str, length: Length) -> Path:
    """A game that release 0.1.0 generated and stored, so that both releases can open it."""
    def fill(store: Path) -> None:
        battle = run.folder("battle") / system
        battle.write_text(output_of([first_release.program("adjutant"), "generate", system,
                                     "--units", battles.UNITS, "--turns", battles.TRIAL_TURNS]))
        output_of([first_release.program("tests/bench_store"), "game", store, name, battle,
                   length.of, length.least])

    return copy_of(run, f"first-release-{system}-{name}-{length.least}", fill)


def long_games(run: Run) -> dict[str, Path]:
    sizes = run.sizes

    def battle_for(system: str, name: str) -> Path:
        long = battles.battle_file(system, sizes.long_events)
        if name == "long":
            return long
        # A long battle gains detachments, and it is length that these games are to differ in.
        return battles.battle_file(system, sizes.short_events, battles.units_at_end(long))

    games = {"long": Length(sizes.long_events, "events"),
             "short": Length(sizes.short_events, "events"),
             "tiny": Length(sizes.tiny_events, "events")}
    return store_of_each_system(run, games, battle_for)


def game_id(store: Path, name: str) -> str:
    return (store / f"{name}.game").read_text().partition("\n")[0]


def club(run: Run, games: int) -> Path:
    """The data directory of a club whose games are mostly of one turn, and a few of an evening."""
    def openings(turns: int) -> list[Path]:
        folder = run.folder("battles")
        for system in battles.SYSTEMS:
            (folder / system).write_text(battles.generate(system, turns))
        return sorted(folder.iterdir())

    def fill(store: Path) -> None:
        mix = openings(1) * SHORT_GAMES_TO_AN_EVENING + openings(battles.EVENING_TURNS)
        output_of([STORE, "club", store, games, *mix])

    return copy_of(run, f"club-{games}", fill) / "data"
