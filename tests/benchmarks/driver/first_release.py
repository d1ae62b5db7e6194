"""Release 0.1.0, built from its commit for the rows that have it as their baseline."""
import shutil
import subprocess
from functools import cache
from pathlib import Path

from .processes import completed
from .run import OUTPUT, ROOT, check, say

COMMIT = "71c1f27"
NAME = "release 0.1.0"
SOURCE = OUTPUT / "release-0.1.0"


def unpack() -> None:
    unfinished = SOURCE.with_name("release.part")
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    archive = unfinished / "source.tar"
    completed(["git", "-C", ROOT, "archive", "--output", archive, COMMIT])
    completed(["tar", "-xf", archive, "-C", unfinished])
    archive.unlink()
    unfinished.rename(SOURCE)


@cache
def program(name: str) -> Path:
    """`adjutant`, or one of that release's benchmarks, such as `tests/bench_store`."""
    built = SOURCE / "build" / name
    if built.exists():
        return built
    if not SOURCE.exists():
        unpack()
    say(f"  building {built.name} of {NAME}, to keep")
    completed(["cmake", "--preset", "release", "-D", "BUILD_TESTING=ON"], cwd=SOURCE)
    build = subprocess.run(["cmake", "--build", SOURCE / "build", "--target", built.name],
                           stdout=subprocess.DEVNULL)
    check(build.returncode == 0, f"{built.name} of {NAME} did not build")
    return built
