"""The files that tell Slurm about a tree."""

from __future__ import annotations

import struct
from collections import defaultdict
from pathlib import Path

from .site import DATABASE_PORT, STATE_VERSIONS, Site
from .tree import PRIORITY_FLAGS, Association, Tree

CLUSTER = "demo"
CALC_PERIOD_S = 60  # The shortest PriorityCalcPeriod that Slurm accepts.


def write_configuration(site: Site, home: Path, tree: Tree, port: int) -> None:
    common = f"""\
AuthType=auth/munge
AuthInfo=socket={site.home}/munge.socket
SlurmUser=root
MessageTimeout=100
"""
    (home / "slurmdbd.conf").touch(0o600)
    (home / "slurmdbd.conf").write_text(f"""{common}\
DbdHost=localhost
DbdPort={port}
PidFile={home}/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=127.0.0.1
StoragePort={DATABASE_PORT}
StorageUser=root
StorageLoc=case{port}
""")
    partitions = sorted({a.partition for a in tree.associations} - {""} | {"batch"})
    partition_lines = "\n".join(f"PartitionName={p} Nodes=node" for p in partitions)
    (home / "slurm.conf").write_text(f"""{common}\
ClusterName={CLUSTER}
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={port + 1}
SlurmctldPidFile={home}/slurmctld.pid
StateSaveLocation={home}
MailProg=/bin/true
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost=127.0.0.1
AccountingStoragePort={port}
AccountingStoragePass={site.home}/munge.socket
PriorityType=priority/multifactor
PriorityWeightFairshare=10000
PriorityDecayHalfLife=0
PriorityUsageResetPeriod=NONE
PriorityCalcPeriod={CALC_PERIOD_S // 60}
FairShareDampeningFactor={tree.dampening}
{PRIORITY_FLAGS[tree.algorithm]}
{"PrivateData=usage" if tree.private_usage else ""}
NodeName=node NodeAddr=127.0.0.1 State=FUTURE
{partition_lines}
""")


def sacctmgr_file(tree: Tree) -> str:
    """Write the tree in the format of `sacctmgr load`.

    Slurm 22.05 keeps accounts that are loaded together in the order given, so
    slurmctld holds siblings in the order of tree.json. That order breaks ties.
    """
    children: dict[str, list[Association]] = defaultdict(list)
    for assoc in tree.associations:
        children[assoc.owner].append(assoc)
    lines = [f"Cluster - '{CLUSTER}'"]
    defaults = {a.user: a.account for a in reversed(tree.associations)}
    for owner, siblings in children.items():
        lines.append(f"Parent - '{owner}'")
        for assoc in siblings:
            if assoc.user:
                line = f"User - '{assoc.user}':DefaultAccount='{defaults[assoc.user]}'"
            else:
                line = f"Account - '{assoc.account}'"
            partition = assoc.partition and f"Partition='{assoc.partition}'"
            options = [line, partition, f"Fairshare={assoc.shares}", assoc.limits]
            lines.append(":".join(filter(None, options)))
    return "\n".join(lines) + "\n"


def usage_state(tree: Tree, ids: dict[tuple[str, ...], int], release: str) -> bytes:
    """Encode slurmctld's assoc_usage state file; it sums usage up the tree itself."""

    def text(value: str) -> bytes:
        return struct.pack(">I", len(value) + 1) + value.encode() + b"\0"

    return struct.pack(">HQ", STATE_VERSIONS[release] << 8, 0) + b"".join(
        struct.pack(">I", ids[a.key]) + text(a.usage) + text("") + struct.pack(">I", 0)
        for a in tree.associations
        if a.usage
    )
