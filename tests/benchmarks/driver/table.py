"""Measures as a table, for a terminal or in Markdown."""
from .measures import Measure, Target, Unit

HEADINGS = ["Work", "Adjutant", "Against", "Baseline", "Ratio", "Must reach", "Aim", "Result"]
SCALES: dict[Unit, list[tuple[float, str]]] = {
    "per second": [(1e6, "M/s"), (1e3, "k/s"), (1, "/s")],
    "seconds": [(1, "s"), (1e-3, "ms"), (1e-6, "µs")],
    "bytes": [(1 << 20, "MiB"), (1 << 10, "KiB"), (1, "B")],
}


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def spell(value: float | None, unit: Unit) -> str:
    if value is None:
        return ""
    scales = SCALES[unit]
    scale, name = next((each for each in scales if value >= each[0]), scales[-1])
    return f"{rounded(value / scale)} {name}"


def spell_ratio(ratio: float | None) -> str:
    return "" if ratio is None else f"{rounded(ratio)} ×"


def spell_target(target: Target | None, unit: Unit) -> str:
    if target is None:
        return ""
    sign = "≥" if target.way == "at least" else "≤"
    value = spell_ratio(target.value) if target.of == "ratio" else spell(target.value, unit)
    return f"{sign} {value}"


def verdict(measure: Measure) -> str:
    if measure.must and not measure.meets(measure.must):
        return "MISSED"
    words = ["met"] if measure.must else []
    if measure.aim:
        words.append("aim met" if measure.meets(measure.aim) else "aim missed")
    return ", ".join(words)


def cells(measure: Measure) -> list[str]:
    unit = measure.unit
    return [f"{measure.work} ({measure.system})" if measure.system else measure.work,
            spell(measure.figure, unit), measure.against, spell(measure.baseline, unit),
            spell_ratio(measure.ratio), spell_target(measure.must, unit),
            spell_target(measure.aim, unit), verdict(measure)]


def as_text(measures: list[Measure]) -> str:
    rows = [HEADINGS, *map(cells, measures)]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def as_markdown(measures: list[Measure]) -> str:
    rows = [HEADINGS, ["---"] * len(HEADINGS), *map(cells, measures)]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
