"""The private namespaces, and the daemons that all cases share."""

from __future__ import annotations

import os
import shutil
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .process import RecordError, daemon, listening, run

DATABASE_PORT = 3306
FIRST_VIEWER_UID = 50000
# The protocol number that heads a state file, for the releases this was run with.
STATE_VERSIONS = {"22.05": 38, "24.11": 42}
ISOLATED = "SHARETREE_RECORD_ISOLATED"


@dataclass(frozen=True)
class Site:
    """What all cases share: a scratch folder, munged, MariaDB and a user list."""

    home: Path
    release: str
    uids: dict[str, int]
    cpu: threading.Semaphore  # Limits how many cases load at the same time.


def isolate() -> None:
    """Start this program again in namespaces of its own, unless that is done."""
    if os.environ.get(ISOLATED) == str(os.getpid()):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        return
    if os.geteuid() != 0:
        raise RecordError("recording needs root")
    for program in ("unshare", "ip", "munged", "mariadbd", "slurmdbd", "slurmctld"):
        if not shutil.which(program):
            raise RecordError(f"{program} is not installed")
    os.environ[ISOLATED] = str(os.getpid())
    unshare = ["unshare", "--net", "--mount", "--uts"]
    os.execvp("unshare", [*unshare, sys.executable, *sys.argv])


def slurm_release() -> str:
    return run(["slurmctld", "-V"]).split()[-1][:5]


@contextmanager
def start_site(viewers: set[str]) -> Iterator[Site]:
    """Start the shared daemons. Only `viewers`, who run sshare, need a uid."""
    with ExitStack() as stack:
        home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="sshare-")))
        run(["mount", "-t", "tmpfs", "-o", "mode=755", "tmpfs", str(home)])
        stack.callback(run, ["umount", "--lazy", str(home)])
        run(["ip", "link", "set", "lo", "up"])
        # Without a second address getaddrinfo(AI_ADDRCONFIG) finds no IPv4 at all.
        run(["ip", "address", "add", "127.0.0.2/8", "dev", "lo"])
        socket.sethostname("localhost")

        release = slurm_release()
        if release not in STATE_VERSIONS:
            raise RecordError(f"add Slurm {release} to STATE_VERSIONS")

        names = sorted(viewers - {"root"})
        uids = {"root": 0} | {n: FIRST_VIEWER_UID + i for i, n in enumerate(names)}
        (home / "passwd").write_text(
            "".join(f"{name}:x:{uid}:0::/:/bin/false\n" for name, uid in uids.items())
        )
        (home / "nsswitch.conf").write_text(
            "passwd: files\ngroup: files\nhosts: files\n"
        )
        for name in ("passwd", "nsswitch.conf"):
            run(["mount", "--bind", str(home / name), f"/etc/{name}"])

        (home / "munge.key").touch(0o600)
        (home / "munge.key").write_bytes(os.urandom(128))
        munged = ["munged", "--foreground", "--force", f"--socket={home}/munge.socket"]
        munged += [
            f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed")
        ]
        stack.enter_context(daemon(munged, home, (home / "munge.socket").exists))

        (home / "db").mkdir()
        mariadbd = [
            *("mariadbd", "--no-defaults", "--user=root", "--skip-grant-tables"),
            *(f"--datadir={home}/db", f"--socket={home}/db.socket", f"--tmpdir={home}"),
            *("--bind-address=127.0.0.1", f"--port={DATABASE_PORT}"),
            *("--max-connections=1000", "--innodb-buffer-pool-size=512M"),
        ]
        run(["mariadb-install-db", *mariadbd[1:2], f"--datadir={home}/db"])
        stack.enter_context(daemon(mariadbd, home, lambda: listening(DATABASE_PORT)))
        yield Site(home, release, uids, threading.Semaphore(2))
