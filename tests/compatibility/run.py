#!/usr/bin/env python3
"""Drives $ADJUTANT_PROGRAM as a program written for release 0.1.0 would, and compares its replies
with that release's. With --record, it writes the recordings instead: see docs/development.md.
"""
import argparse
import os
import shutil
import sys
import tempfile
import traceback
from pathlib import Path

sys.dont_write_bytecode = True

import command_line  # noqa: E402
import comparison  # noqa: E402
import http_api  # noqa: E402
import surface  # noqa: E402
from program import Program  # noqa: E402
from transcript import Transcript, read_recordings, write_recordings  # noqa: E402

HERE = Path(__file__).resolve().parent
RECORDED = HERE / "recorded"
SURFACE = RECORDED / "surface.txt"


def drive(path, offered):
    """Returns the masked replies, and what went wrong other than in them."""
    transcript, problems = Transcript(), []
    with tempfile.TemporaryDirectory(prefix="adjutant-test-") as scratch:
        shutil.copytree(HERE / "inputs", scratch, dirs_exist_ok=True)
        program = Program(path, Path(transcript.alias(scratch, "home")), transcript)
        program.routes = {line.split()[1] for line in offered if not line.startswith("adjutant")}
        for scenario in http_api.SCENARIOS + command_line.SCENARIOS:
            transcript.group = scenario.__name__
            try:
                scenario(program)
            except Exception:  # The replies so far usually show the cause, so they are compared.
                problems.append(f"{transcript.group} stopped short:\n{traceback.format_exc()}")
    problems += [f"no exchange succeeds with: {line}" for line in offered
                 if line not in transcript.used]
    return transcript.masked(), problems


def record(path):
    with tempfile.TemporaryDirectory(prefix="adjutant-test-") as scratch:
        program = Program(path, Path(scratch), Transcript())
        if "0.1.0" not in program.call("--version").stdout:
            return [f"{path} is not release 0.1.0"]
        with program.serving("server", "serve", "club") as owner:
            offered = [*surface.of_api(owner.unrecorded("/openapi.json"))]
        offered += surface.of_command_line(lambda *name: program.call(*name, "--help").stdout)
    replies, problems = drive(path, sorted(offered))
    # A value that differs between two runs needs a mask or an alias.
    problems += comparison.faults(replies, drive(path, offered)[0], [])
    if not problems:
        write_recordings(RECORDED, replies)
        SURFACE.write_text("".join(f"{line}\n" for line in sorted(offered)))
    return problems


def check(path):
    corrections = comparison.read_corrections((HERE / "corrections.toml").read_text("utf-8"))
    replies, problems = drive(path, SURFACE.read_text().splitlines())
    print(f"Compared {len(replies)} exchanges, with {len(corrections)} corrections.\n")
    return comparison.faults(read_recordings(RECORDED), replies, corrections) + problems


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--record", action="store_true")
    action = record if parser.parse_args().record else check
    path = Path(os.environ.get("ADJUTANT_PROGRAM", HERE / "../../build/adjutant")).resolve()
    problems = action(path)
    print(*problems, f"{len(problems)} faults", sep="\n\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
