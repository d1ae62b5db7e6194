"""The command line: runs the rows, keeps each one's results, and prints the table."""
import argparse
import dataclasses
import json
import os
import re
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from . import stores, table
from .measures import Measure, from_json, worst_of_each
from .processes import output_of
from .rows import actions, fork, imports, in_process, live, reads, scaling, start_up
from .run import FULL, OUTPUT, QUICK, Failure, Run, Sizes, say

ROWS: dict[str, Callable[[Run], list[Measure]]] = {
    "actions": actions.measure,
    "replay": in_process.replay,
    "point": in_process.point,
    "fork": fork.measure,
    "what-if": in_process.what_if,
    "simulation": in_process.simulation,
    "odds": in_process.odds,
    "viewers": live.viewers,
    "phones": reads.phones,
    "again": reads.again,
    "memory": live.memory,
    "start-up": start_up.measure,
    "scaling": scaling.measure,
    "imports": imports.measure,
    "largest-import": imports.at_the_limit,
}
# /tmp is often in memory, where a sync costs nothing.
SCRATCH = os.environ.get("TMPDIR", "/var/tmp")
QUICK_LABEL = "QUICK RUN: small sizes and one round. It shows that the benchmarks work, no more."


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description="Measures Adjutant and its baselines in the same run.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of: {', '.join(ROWS)}")
    parser.add_argument("--quick", action="store_true", help="small sizes, and seconds a row")
    parser.add_argument("--soak", type=int, metavar="SECONDS",
                        help=f"the length of the memory row (default: {FULL.soak_seconds})")
    parser.add_argument("--markdown", action="store_true", help="print the table as Markdown")
    parser.add_argument("--saved", action="store_true",
                        help="measure nothing, and print each row's last results")
    arguments = parser.parse_intermixed_args()
    for row in arguments.rows:
        if row not in ROWS:
            parser.error(f'there is no row "{row}"; choose from: {", ".join(ROWS)}')
    if arguments.soak is not None and arguments.soak < live.SHORTEST_SOAK_SECONDS:
        parser.error(f"--soak takes at least {live.SHORTEST_SOAK_SECONDS} seconds")
    return arguments


def machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    files = output_of(["df", "--output=fstype", SCRATCH]).split()[-1]
    processor = model[1] if model else os.uname().machine
    return f"{os.cpu_count()} cores of {processor}, on {files}"


def measure_row(row: str, sizes: Sizes, results: Path) -> None:
    say(f"{row}:")
    results.unlink(missing_ok=True)
    start = time.monotonic()
    try:
        with tempfile.TemporaryDirectory(prefix="adjutant-bench-", dir=SCRATCH) as scratch:
            measures = ROWS[row](Run(sizes, Path(scratch)))
    except (Failure, OSError) as failure:
        say(f"  FAILED: {failure}")
        return
    say(f"{table.as_text(measures)}\n  took {time.monotonic() - start:.0f} s\n")
    results.write_text(json.dumps({
        "machine": machine(),
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "sizes": dataclasses.asdict(sizes),
        "measures": [dataclasses.asdict(measure) for measure in measures],
    }, indent=1))


def print_table(files: list[Path], arguments: argparse.Namespace) -> None:
    saved = [json.loads(file.read_text()) for file in files]
    measures = worst_of_each([from_json(each) for row in saved for each in row["measures"]])
    if arguments.quick:
        print(QUICK_LABEL, end="\n\n")
    print(table.as_markdown(measures) if arguments.markdown else table.as_text(measures))
    machines = " and ".join(sorted({row["machine"] for row in saved}))
    print(f"\nMeasured on {machines}. A system in brackets is the worst of the four.")


def main() -> int:
    arguments = read_arguments()
    sizes = QUICK if arguments.quick else FULL
    sizes = dataclasses.replace(sizes, soak_seconds=arguments.soak or sizes.soak_seconds)
    folder = OUTPUT / ("quick-results" if arguments.quick else "results")
    folder.mkdir(parents=True, exist_ok=True)
    files = {row: folder / f"{row}.json" for row in arguments.rows or ROWS}

    if not arguments.saved:
        stores.discard_outdated()
        for row, file in files.items():
            measure_row(row, sizes, file)
    missing = [row for row, file in files.items() if not file.exists()]
    if len(missing) < len(files):
        print_table([file for file in files.values() if file.exists()], arguments)
    if missing:
        say(f"There are no results for: {', '.join(missing)}")
    return 1 if missing else 0


if __name__ == "__main__":
    # Either signal then unwinds, which stops the servers and removes their folders.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("interrupted")
