"""One tree's slurmdbd and slurmctld."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .configuration import (
    CALC_PERIOD_S,
    CLUSTER,
    sacctmgr_file,
    usage_state,
    write_configuration,
)
from .process import RecordError, daemon, listening, run, wait_for
from .site import Site
from .tree import Tree

FIRST_SLURM_PORT = 7000


@dataclass(frozen=True)
class Cluster:
    """A running slurmdbd and slurmctld that hold one tree."""

    home: Path
    controller_pid: int

    def run(self, command: str, uid: int | None = None) -> str:
        return run(command.split(), self.home / "slurm.conf", uid)

    def wait_for_next_pass(self) -> None:
        """Block until slurmctld has recomputed fair share once more."""
        stamp = self.home / "priority_last_decay_ran"

        def modified() -> int:
            try:
                return stamp.stat().st_mtime_ns
            except FileNotFoundError:  # It is replaced, not rewritten.
                return 0

        wait_for(lambda: modified() > 0, "the time of the last pass")
        before = modified()
        wait_for(lambda: modified() > before, "a fair-share pass", 3 * CALC_PERIOD_S)

    def fair_share_cpu_s(self) -> float:
        """CPU time used so far by the slurmctld thread that computes fair share."""
        for task in Path(f"/proc/{self.controller_pid}/task").iterdir():
            if (task / "comm").read_text().strip() == "decay":
                return int((task / "schedstat").read_text().split()[0]) / 1e9
        raise RecordError("slurmctld has no decay thread")


@contextmanager
def start_cluster(site: Site, tree: Tree, slot: int) -> Iterator[Cluster]:
    port = FIRST_SLURM_PORT + 2 * slot
    home = site.home / f"case{port}"
    home.mkdir()
    conf = home / "slurm.conf"
    write_configuration(site, home, tree, port)
    (home / "tree.cfg").write_text(sacctmgr_file(tree))
    with ExitStack() as stack:
        with site.cpu:
            stack.enter_context(
                daemon(["slurmdbd", "-D"], home, lambda: listening(port))
            )
            run(["sacctmgr", "-i", "add", "cluster", CLUSTER], conf)
            run(["sacctmgr", "-i", "load", f"file={home}/tree.cfg"], conf)
            columns = "format=id,account,user,partition"
            listing = run(["sacctmgr", "-nP", "show", "assoc", columns], conf)
            rows = [line.split("|") for line in listing.splitlines()]
            ids = {tuple(row[1:]): int(row[0]) for row in rows}
            wanted = {a.key for a in tree.associations} | {("root", "", "")}
            if wrong := wanted.symmetric_difference(ids):
                raise RecordError(f"tree.json and Slurm differ on {sorted(wrong)[:5]}")
            (home / "assoc_usage").write_bytes(usage_state(tree, ids, site.release))
            first_pass = (home / "priority_last_decay_ran").exists
            controller = stack.enter_context(
                daemon(["slurmctld", "-D"], home, first_pass)
            )
            wait_for(lambda: listening(port + 1), "slurmctld's port")
        yield Cluster(home, controller.pid)
    client = ["mariadb", "--no-defaults", f"--socket={site.home}/db.socket"]
    run([*client, "-e", f"drop database case{port}"])
