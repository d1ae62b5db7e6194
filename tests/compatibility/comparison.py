"""Finds how a reply departs from its recording, and which departures are listed corrections."""
import difflib
import fnmatch
import itertools
import json
import re
import tomllib
from dataclasses import dataclass

ABSENT = object()

# The field that holds text for people. It may gain lines, as an object may gain fields.
PROSE = "prose"


def show(value):
    if value is ABSENT:
        return "(absent)"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


@dataclass
class Difference:
    exchange: str
    path: str
    was: object
    now: object

    def breaks_shape(self):
        """Whether a field has gone, or holds another type. Null stands for any type."""
        if self.now is ABSENT:
            return not self.path.rpartition(".")[2].isdigit()
        types = {json_type(v) for v in (self.was, self.now) if v is not None and v is not ABSENT}
        return len(types) > 1

    def __str__(self):
        return (f"in  {self.exchange}\nat  {self.path}\n"
                f"was {show(self.was)[:400]}\nnow {show(self.now)[:400]}")


def json_type(value):
    return float if type(value) is int else type(value)


def aligned(was, now):
    """Pairs the items of two lists as a diff does, so that one new item is one difference."""
    def identity(item):
        return show(item.get("id", item.get("name", ""))) if isinstance(item, dict) else show(item)

    matcher = difflib.SequenceMatcher(None, [*map(identity, was)], [*map(identity, now)], False)
    for _, start, stop, new_start, new_stop in matcher.get_opcodes():
        pairs = itertools.zip_longest(was[start:stop], now[new_start:new_stop], fillvalue=ABSENT)
        for index, (old, new) in enumerate(pairs, start):
            yield min(index, stop), old, new


def differences(exchange, was, now, path=()):
    if isinstance(was, dict) and isinstance(now, dict):
        for name, value in was.items():
            yield from differences(exchange, value, now.get(name, ABSENT), (*path, name))
    elif isinstance(was, list) and isinstance(now, list):
        for index, old, new in aligned(was, now):
            if old is not ABSENT or path[-1] != PROSE:
                yield from differences(exchange, old, new, (*path, str(index)))
    elif json_type(was) is not json_type(now) or was != now:
        yield Difference(exchange, ".".join(path), was, now)


class Correction:
    """One table of corrections.toml, whose header says how to write one."""

    def __init__(self, title, table):
        def patterns(key):
            return [table[key]] if isinstance(table[key], str) else table[key]

        unknown = table.keys() - {"reason", "in", "at", "was", "now", "shape"}
        if unknown or not all(table.get(key) for key in ("reason", "in", "at")):
            raise ValueError(f'"{title}" needs reason, in and at, and may have was, now and shape')
        self.title = title
        self.exchanges = patterns("in")
        self.paths = patterns("at")
        self.was = re.compile(table.get("was", ""))
        self.now = re.compile(table.get("now", ""))
        self.shape = table.get("shape", False)
        if all(p.search("") or p.search("\0") for p in (self.was, self.now)):
            raise ValueError(f'"{title}" would excuse any value: give it a narrower was or now')

    def excuses(self, difference):
        return (any(fnmatch.fnmatchcase(difference.exchange, p) for p in self.exchanges)
                and any(fnmatch.fnmatchcase(difference.path, p) for p in self.paths)
                and self.was.search(show(difference.was))
                and self.now.search(show(difference.now))
                and (self.shape or not difference.breaks_shape()))


def read_corrections(text):
    return [Correction(title, table) for title, table in tomllib.loads(text).items()]


def faults(recorded, replies, corrections):
    """Everything that fails the test, as text. Both sets of replies are by exchange."""
    found = [f"{name} was never recorded" for name in replies if name not in recorded]
    unused = {correction.title for correction in corrections}
    for name, was in recorded.items():
        if name not in replies:
            found.append(f"{name} was not reached")
            continue
        for difference in differences(name, was, replies[name]):
            excuses = {c.title for c in corrections if c.excuses(difference)}
            unused -= excuses
            if not excuses:
                found.append(str(difference))
    return found + [f'the correction "{title}" excuses nothing' for title in sorted(unused)]
