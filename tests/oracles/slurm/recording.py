"""Writes what Slurm prints for each case beside its tree.json."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .cluster import Cluster, start_cluster
from .configuration import CLUSTER
from .process import stopping
from .site import Site, start_site
from .tree import Tree


def record(folders: list[Path], jobs: int) -> int:
    trees = {folder: Tree.read(folder / "tree.json") for folder in folders}
    # Start the cases that must wait first, so that the others fill the time.
    waits = {f: t.edited or t.algorithm == "depth_oblivious" for f, t in trees.items()}
    order = sorted(trees, key=waits.__getitem__, reverse=True)
    viewers = {tree.forms["user"] for tree in trees.values() if tree.forms}
    failures = 0
    with start_site(viewers) as site:
        pool = ThreadPoolExecutor(jobs)
        try:
            futures = {
                folder: pool.submit(record_case, site, folder, trees[folder], slot)
                for slot, folder in enumerate(order)
            }
            for folder, future in futures.items():
                error = future.exception()
                failures += error is not None
                print(f"{folder}: {error or 'recorded'}", flush=True)
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)
    return 1 if failures else 0


def record_case(site: Site, folder: Path, tree: Tree, slot: int) -> None:
    with start_cluster(site, tree, slot) as cluster:
        if tree.edited:
            first_user = next(a for a in tree.associations if a.user)
            where = f"name={first_user.user} account={first_user.account}"
            for shares in (int(first_user.shares == 0), first_user.shares):
                cluster.run(f"sacctmgr -i modify user {where} set fairshare={shares}")
            cluster.wait_for_next_pass()
        if tree.algorithm == "depth_oblivious":
            # Its values are right only after one full listing and a further pass.
            first = cluster.run("sshare -a -l -P")
            if tree.forms:
                (folder / "sshare-alP-unsettled.txt").write_text(first)
            cluster.wait_for_next_pass()
        (folder / "sshare-alP.txt").write_text(cluster.run("sshare -a -l -P"))
        if any(a.partition for a in tree.associations):
            (folder / "sshare-almP.txt").write_text(cluster.run("sshare -almP"))
        if tree.forms:
            record_forms(site, cluster, tree, folder)


def record_forms(site: Site, cluster: Cluster, tree: Tree, folder: Path) -> None:
    """Record the other ways in which people print a tree, with an index of them."""
    account, user = tree.forms["account"], tree.forms["user"]
    reordered = "User,FairShare,LevelFS,RawUsage,Account%30,Partition,RawShares,ID"
    as_root = {
        "sshare-a": "sshare -a",
        "sshare-al": "sshare -al",
        "sshare-aP": "sshare -aP",
        "sshare-al-parsable": "sshare -alp",  # "-alp" and "-alP" clash on some disks.
        "sshare-alPn": "sshare -alPn",
        "sshare-aln": "sshare -aln",
        "sshare-A-a": f"sshare -A {account} -a",
        "sshare-A-al": f"sshare -A {account} -al",
        "sshare-aU": "sshare -aU",
        "sshare-u": f"sshare -u {user}",
        "sshare-am": "sshare -am",
        "sshare-almP": "sshare -almP",
        "sshare-a-o": f"sshare -a -o {reordered}",
        "sshare-aP-o": f"sshare -aP -o {reordered}",
        "sacctmgr-show-assoc-tree": "sacctmgr show assoc tree",
        "sacctmgr-P-show-assoc": "sacctmgr -P show assoc",
        "scontrol-assoc_mgr": "scontrol show assoc_mgr flags=assoc",
    }
    if site.release >= "23.11":
        as_root["sshare-a-json"] = "sshare -a --json"
        as_root["sshare-a-yaml"] = "sshare -a --yaml"
    as_user = {
        "user-sshare": "sshare",
        "user-sshare-l": "sshare -l",
        "user-sshare-U": "sshare -U",
        "user-sshare-al": "sshare -al",
    }
    index = []
    for viewer, commands in (("root", as_root), (user, as_user)):
        for name, command in commands.items():
            (folder / f"{name}.txt").write_text(cluster.run(command, site.uids[viewer]))
            index.append(f"{name}.txt\t{viewer}\t{command}\n")
    cluster.run(f"sacctmgr dump {CLUSTER} file={cluster.home}/dump.cfg")
    # The comment block at the top is Slurm's own prose and is not kept.
    dump = (cluster.home / "dump.cfg").read_text().splitlines(keepends=True)
    kept = "".join(line for line in dump if not line.startswith("#"))
    (folder / "sacctmgr-dump.txt").write_text(kept)
    index.append(f"sacctmgr-dump.txt\troot\tsacctmgr dump {CLUSTER}\n")
    (folder / "commands.tsv").write_text("".join(index))
