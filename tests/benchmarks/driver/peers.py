"""A Redis and a PostgreSQL of our own, each under its own load generator.

Both are in the run's scratch folder, on a free loopback port, and sync before they reply.
"""
import os
import pwd
import re
import secrets
import signal
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .processes import Command, output_of, running
from .run import Failure, Run, check
from .servers import LOOPBACK

START_SECONDS = 60


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def wait_until_logged(log: Path, words: str, exit_status: Callable[[], int | None]) -> None:
    """Its own log says that the port is this server's, before anything is sent there."""
    deadline = time.monotonic() + START_SECONDS
    while words not in log.read_text().lower():
        check(exit_status() is None and time.monotonic() < deadline,
              f"a peer did not start: {log.read_text().strip()}")
        time.sleep(0.05)


def number_in(text: str, pattern: str) -> float:
    found = re.search(pattern, text)
    if found is None:
        raise Failure(f"no rate was printed: {text.strip()}")
    return float(found[1])


class Redis:
    def __init__(self, port: int) -> None:
        self._address: Command = ["-h", LOOPBACK, "-p", port]

    def ask(self, *words: str) -> str:
        return output_of(["redis-cli", *self._address, *words])

    def rate(self, clients: int, requests: int, body: str) -> float:
        before = int(self.ask("XLEN", "events"))
        report = output_of(["redis-benchmark", *self._address, "-q", "-c", clients, "-n", requests,
                            "XADD", "events", "*", "action", body])
        check(int(self.ask("XLEN", "events")) - before >= requests, "Redis stored too few")
        return number_in(report, r"([\d.]+) requests per second")


@contextmanager
def redis(run: Run) -> Iterator[Redis]:
    folder = run.folder("redis")
    log = folder / "log"
    port = free_port()
    command: Command = ["redis-server", "--bind", LOOPBACK, "--port", port, "--dir", folder,
                        "--logfile", log, "--save", "", "--appendonly", "yes",
                        "--appendfsync", "always", "--auto-aof-rewrite-percentage", 0]
    with running(command, log) as process:
        wait_until_logged(log, "ready to accept connections", process.poll)
        yield Redis(port)


def postgres_program(name: str) -> str:
    """Debian keeps the server's programs off the PATH."""
    found = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(found[-1]) if found else name


def postgres_environment(**settings: str) -> dict[str, str]:
    """Without any PG* variable of the user's, which could point to another server."""
    return {"PATH": os.environ["PATH"], "LC_ALL": "C", **settings}


class Postgres:
    def __init__(self, port: int, password: str, folder: Path) -> None:
        self._environment = postgres_environment(
            PGHOST=LOOPBACK, PGPORT=str(port), PGUSER="bench", PGPASSWORD=password,
            PGDATABASE="postgres")
        self._script = folder / "insert.sql"
        self._script.write_text("INSERT INTO events (action) VALUES (:action);\n")
        self.ask("CREATE TABLE events (position bigserial PRIMARY KEY, action text NOT NULL)")

    def ask(self, query: str) -> str:
        return output_of([postgres_program("psql"), "-XAtc", query], env=self._environment)

    def rate(self, clients: int, seconds: int, body: str) -> float:
        before = int(self.ask("SELECT count(*) FROM events"))
        report = output_of([postgres_program("pgbench"), "--no-vacuum", "--protocol=prepared",
                            "--client", clients, "--jobs", min(clients, os.cpu_count() or 1),
                            "--time", seconds, "--define", f"action={body}",
                            "--file", self._script], env=self._environment)
        stored = int(self.ask("SELECT count(*) FROM events")) - before
        check(stored >= number_in(report, r"actually processed: (\d+)") > 0,
              "PostgreSQL stored too few")
        return number_in(report, r"tps = ([\d.]+)")


@contextmanager
def postgres(run: Run) -> Iterator[Postgres]:
    folder = run.folder("postgres")
    password = secrets.token_hex()
    (folder / "password").write_text(password)
    options: dict[str, Any] = {"cwd": folder, "env": postgres_environment()}
    if os.geteuid() == 0:  # PostgreSQL will not run as root
        nobody = pwd.getpwnam("nobody")
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        run.scratch.chmod(0o711)
        for path in (folder, folder / "password"):
            os.chown(path, nobody.pw_uid, nobody.pw_gid)

    output_of([postgres_program("initdb"), "--pgdata=data", "--username=bench",
               "--pwfile=password", "--auth=scram-sha-256"], **options)
    log = folder / "log"
    port = free_port()
    command: Command = [postgres_program("postgres"), "-D", "data", "-h", LOOPBACK, "-p", port,
                        "--unix_socket_directories=", "--fsync=on", "--synchronous_commit=on"]
    with running(command, log, signal.SIGINT, **options) as process:
        wait_until_logged(log, "ready to accept connections", process.poll)
        yield Postgres(port, password, folder)
