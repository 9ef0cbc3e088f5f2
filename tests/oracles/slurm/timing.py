"""Times Slurm's own fair-share pass."""

from __future__ import annotations

import time
from pathlib import Path

from .cluster import start_cluster
from .site import start_site
from .tree import Tree


def time_case(folder: Path, passes: int) -> dict[str, object]:
    """Write the tree's listing into `folder`, and return Slurm's times in seconds."""
    tree = Tree.read(folder / "tree.json")
    with start_site(set()) as site, start_cluster(site, tree, 0) as cluster:
        began = time.monotonic()
        listing = cluster.run("sshare -a -l -P")
        sshare = time.monotonic() - began
        (folder / "sshare-alP.txt").write_text(listing)
        # The first pass is left out: its thread's time includes starting up.
        spent = []
        for _ in range(passes):
            before = cluster.fair_share_cpu_s()
            cluster.wait_for_next_pass()
            spent.append(cluster.fair_share_cpu_s() - before)
        return {"release": site.release, "sshare": sshare, "passes": spent}
