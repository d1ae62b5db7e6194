"""A line of the table: a figure, its baseline from the same run, and what they should come to."""
from dataclasses import dataclass, field
from statistics import median
from typing import Any, Literal

Unit = Literal["per second", "seconds", "bytes"]


@dataclass(frozen=True)
class Target:
    way: Literal["at least", "at most"]
    value: float
    of: Literal["ratio", "figure"] = "ratio"


def at_least(ratio: float) -> Target:
    return Target("at least", ratio)


def at_most(ratio: float) -> Target:
    return Target("at most", ratio)


@dataclass(frozen=True)
class Measure:
    work: str
    unit: Unit
    samples: list[float]
    against: str = ""
    baseline_samples: list[float] = field(default_factory=list)
    must: Target | None = None
    aim: Target | None = None
    system: str = ""  # if each system has a measure of this work
    details: Any = None  # for the JSON alone
    paired: bool = False  # each sample was taken just beside the baseline's of the same place

    @property
    def figure(self) -> float:
        return median(self.samples)

    @property
    def baseline(self) -> float | None:
        return median(self.baseline_samples) if self.baseline_samples else None

    @property
    def ratio(self) -> float | None:
        if self.paired:
            return median(ours / base for ours, base in zip(self.samples, self.baseline_samples))
        return self.figure / self.baseline if self.baseline else None

    def margin(self, target: Target) -> float:
        """1 or more if the target is met."""
        value = self.figure if target.of == "figure" else self.ratio
        assert value is not None
        return value / target.value if target.way == "at least" else target.value / value

    def meets(self, target: Target) -> bool:
        return self.margin(target) >= 1


def from_json(saved: dict[str, Any]) -> Measure:
    targets: dict[str, Any] = {
        name: Target(**saved[name]) for name in ("must", "aim") if saved[name]}
    return Measure(**(saved | targets))


def worst_of_each(measures: list[Measure]) -> list[Measure]:
    """For each work, the system that is farthest from its target."""
    def margin(measure: Measure) -> float:
        target = measure.must or measure.aim
        return measure.margin(target) if target else 0

    works = dict.fromkeys(measure.work for measure in measures)
    return [min((measure for measure in measures if measure.work == work), key=margin)
            for work in works]
