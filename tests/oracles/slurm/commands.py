"""Runs sharetree's `sacctmgr` commands on real Slurm, and checks what it predicted."""

from __future__ import annotations

import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .cluster import start_cluster
from .generate import STYLES, random_tree
from .process import RecordError, run, stopping
from .site import Site, start_site
from .tree import Tree

Json = dict[str, Any]
EDITS = 8
# Answers each command's question with yes.
PREAMBLE = 'sacctmgr() { command sacctmgr -i "$@"; }\n'


@dataclass
class Document:
    """A paste with edits, evaluated by the command line."""

    program: Path
    file: Path
    text: str
    settings: dict[str, str]
    edits: list[Json] = field(default_factory=list)

    def ask(self, command: str, *options: str) -> str:
        draft = {"text": self.text, "settings": self.settings, "edits": self.edits}
        self.file.write_text(json.dumps({"sharetree": 1, "draft": draft}))
        return run([str(self.program), command, str(self.file), *options])

    def nodes(self) -> list[Json]:
        nodes: list[Json] = json.loads(self.ask("show", "--json"))["nodes"]
        return nodes

    def answer(self) -> str:
        return self.ask("explain", "--topic", "commands")

    def try_edit(self, edit: Json) -> None:
        """Keep `edit` if it is allowed, and has a command with no caution."""
        self.edits.append(edit)
        try:
            answer = self.answer()
        except RecordError:
            answer = "No command"
        if "No command" in answer or "is the default account" in answer:
            self.edits.pop()


def check_commands(program: Path, seed: int, count: int) -> int:
    """Edit `count` random clusters, and return 0 if each came out as predicted."""
    with start_site(set()) as site, ThreadPoolExecutor(48) as pool:
        try:
            trials = [
                pool.submit(trial, site, program, seed + slot, slot)
                for slot in range(count)
            ]
            errors = [error for each in trials if (error := each.exception())]
        finally:
            stopping.set()
    for error in errors:
        print(error)
    commands = sum(each.result() for each in trials if not each.exception())
    agreed = count - len(errors)
    print(f"{agreed} of {count} edited clusters as predicted, by {commands} commands.")
    return 1 if errors else 0


def trial(site: Site, program: Path, seed: int, slot: int) -> int:
    """Return how many commands were run."""
    rng = random.Random(seed)
    algorithm = rng.choice(["fair_tree", "fair_tree", "classic"])
    tree = random_tree(seed, rng.randrange(5, 30), rng.choice(STYLES), algorithm)
    with start_cluster(site, with_partitions(tree, rng), slot) as cluster:
        paste = cluster.run(rng.choice(["sshare -almP", "sshare -alP"]))
        settings = {"algorithm": algorithm, "dampening": str(tree.dampening)}
        document = Document(program, cluster.home / "saved.json", paste, settings)
        for number in range(EDITS):
            document.try_edit(random_edit(rng, document.nodes(), number))
        lines = [line.strip() for line in document.answer().splitlines()]
        script = [line for line in lines if line.startswith(("sacctmgr ", "cluster="))]
        shell = ["bash", "-ec", PREAMBLE + "\n".join(script)]
        run(shell, cluster.home / "slurm.conf")
        cluster.wait_for_next_pass()
        listing = cluster.run("sshare -aPn -o Account,User,RawShares,FairShare")
        if wrong := differences(document.nodes(), listing):
            raise RecordError("\n".join([f"seed {seed}: {wrong[:4]}", *script]))
        return sum(line.startswith("sacctmgr ") for line in script)


def with_partitions(tree: Tree, rng: random.Random) -> Tree:
    """Give some users a second row in their account, for one partition."""
    rows = []
    for row in tree.associations:
        rows.append(row)
        if row.user and row.user != "root" and rng.random() < 0.2:
            rows.append(replace(row, partition="gpu", shares=2, usage="3"))
    return replace(tree, associations=rows)


def random_edit(rng: random.Random, nodes: list[Json], number: int) -> Json:
    node = rng.choice([node for node in nodes[1:] if node["user"] != "root"])["id"]
    parent = rng.choice([node for node in nodes if node["kind"] == "account"])["id"]
    shares = rng.choice(["0", "2", "5", "40", "parent"])
    name = rng.choice(["new", "a$(id)"]) + str(number)
    kind = rng.choice(["user", "account"])
    edits: list[Json] = [
        {"set": {"node": node, "field": "shares", "value": shares}},
        {"add": {"parent": parent, "kind": kind, "name": name}},
        {"move": {"node": node, "parent": parent}},
        {"remove": {"node": node}},
    ]
    return rng.choices(edits, [3, 1, 2, 1])[0]


def differences(nodes: list[Json], listing: str) -> list[str]:
    """The rows of Slurm's listing that are not as predicted."""

    def names(node: Json) -> list[str]:
        cells = [node["account"], node["user"], node["configured"].get("shares")]
        return ["" if cell is None else str(cell) for cell in cells]

    def foretold(node: Json, printed: str) -> bool:
        value = node["values"].get("fairshare")
        if value is None or not printed:
            return value is None and not printed
        # Fractions that the paste dropped can reach classic FairShare's last digit.
        least, most = node.get("ranges", {}).get("fairshare", (value, value))
        slack = 1.5e-6 if node["known"]["fairshare"] == "inferred" else 0.5001e-6
        return bool(least - slack <= float(printed) <= most + slack)

    ours = sorted(
        nodes, key=lambda node: (names(node), node["values"].get("fairshare"))
    )
    theirs = sorted(line.strip().split("|") for line in listing.splitlines())
    if len(ours) != len(theirs):
        return [f"{len(ours)} rows for {len(theirs)}"]
    return [
        f"{node['path']} {node['values'].get('fairshare')} for {row}"
        for node, row in zip(ours, theirs, strict=True)
        if names(node) != row[:3] or not foretold(node, row[3])
    ]
