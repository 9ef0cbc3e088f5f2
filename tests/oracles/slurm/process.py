"""Commands and daemons, none of which outlives the recorder."""

from __future__ import annotations

import os
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

stopping = threading.Event()


class RecordError(Exception):
    """A tree was invalid, or Slurm did not do what was asked."""


def run(argv: Sequence[str], conf: Path | None = None, uid: int | None = None) -> str:
    """Run a command to its end and return what it printed."""
    env = os.environ | ({"SLURM_CONF": str(conf)} if conf else {})
    done = subprocess.run(
        argv, env=env, user=uid, input="", capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise RecordError(f"{' '.join(argv)}: {done.stdout[-500:]}{done.stderr[-500:]}")
    return done.stdout


def listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for(ready: Callable[[], bool], what: str, seconds: float = 300) -> None:
    deadline = time.monotonic() + seconds
    while not ready():
        if stopping.wait(0.03) or time.monotonic() > deadline:
            raise RecordError(f"gave up waiting for {what}")


@contextmanager
def daemon(
    argv: Sequence[str], home: Path, ready: Callable[[], bool]
) -> Iterator[subprocess.Popen[bytes]]:
    """Keep a daemon running for the length of the block, then kill it by pid."""
    log = home / f"{argv[0]}.out"
    env = os.environ | {"SLURM_CONF": str(home / "slurm.conf")}
    with log.open("wb") as out:
        process = subprocess.Popen(
            argv, env=env, cwd=home, stdin=subprocess.DEVNULL, stdout=out, stderr=out
        )
    try:
        wait_for(lambda: process.poll() is not None or ready(), argv[0])
        if process.poll() is not None:
            raise RecordError(f"{argv[0]} exited:\n{log.read_text()[-2000:]}")
        yield process
    finally:
        process.kill()  # Its state is thrown away, so a clean stop would be wasted.
        process.wait()
