"""Other programs: run to their end, or kept running for as long as a block lasts."""
import ctypes
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .run import check

Command = Sequence[str | int | Path]

STOP_SECONDS = 30
IDLE_SECONDS = 0.05


def completed(command: Command, **options: Any) -> "subprocess.CompletedProcess[str]":
    words = [str(word) for word in command]
    result = subprocess.run(words, capture_output=True, text=True, **options)
    check(result.returncode == 0, f"{Path(words[0]).name} failed: {result.stderr.strip()}")
    return result


def output_of(command: Command, **options: Any) -> str:
    return completed(command, **options).stdout


@contextmanager
def running(command: Command, log: Path, stop: signal.Signals = signal.SIGTERM,
            **options: Any) -> Iterator["subprocess.Popen[str]"]:
    """Standard error goes to the log, and standard output to a pipe."""
    words = [str(word) for word in command]
    with log.open("a") as errors, subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=errors, text=True, **options) as process:
        try:
            yield process
        finally:
            process.send_signal(stop)
            try:
                process.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                process.kill()


def kernel_count(pid: int, file: str, name: str) -> int:
    """A number from one of a process's files in /proc, such as VmRSS in `status`."""
    lines = Path(f"/proc/{pid}/{file}").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))


def processor_seconds(pid: int) -> float:
    """Over all of a process's threads, to the nanosecond."""
    clock = ctypes.c_int()
    check(ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0, f"{pid} has ended")
    return time.clock_gettime(clock.value)


def wait_until_idle(pid: int) -> None:
    """So that what it does in the background, such as compaction, slows no rival."""
    def processor_time() -> list[str]:
        after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2]
        return after_name.split()[11:13]  # utime and stime

    used = None
    while used != (used := processor_time()):
        time.sleep(IDLE_SECONDS)
