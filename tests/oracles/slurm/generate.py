"""Seeded random trees."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Iterator

from .tree import Association, Shares, Tree

STYLES = ("small", "realistic")


def random_tree(seed: int, users: int, style: str, algorithm: str) -> Tree:
    """Make `users` associations: tie-prone ("small") or heavy-tailed ("realistic")."""
    rng = random.Random(seed)
    small = style == "small"

    def shares(is_user: bool) -> Shares:
        roll = rng.random()
        if roll < 0.07:
            return "parent"
        if roll < 0.10:
            return 0
        if small:
            return rng.choice([1, 1, 1, 2, 2, 3, 4])
        return rng.choice([1, 1, 1, 1, 10] if is_user else [1, 10, 25, 100, 640, 5000])

    def usage() -> str:
        if small:
            return str(rng.choice([0, 0, 1, 1, 2, 2, 3, 4, 6]))
        roll = rng.random()
        if roll < 0.3:
            return "0"
        if roll < 0.4:  # Long idle: decayed to almost nothing.
            return f"{10 ** rng.uniform(-5, 1):.6f}"
        return f"{rng.lognormvariate(13, 3):.6f}"

    width = len(str(users))
    depth = {"root": 0}
    subaccounts: dict[str, list[Association]] = defaultdict(list)
    for number in range(max(2, users // (3 if small else 12))):
        name = f"acct{number:0{width}}"
        top = rng.random() < 2 / (number + 1) ** 0.6
        parent = "root" if top else rng.choice([a for a in depth if depth[a] < 4])
        depth[name] = depth[parent] + 1
        left_behind = usage() if not small and rng.random() < 0.1 else ""
        subaccounts[parent].append(
            Association(
                account=name, parent=parent, shares=shares(False), usage=left_behind
            )
        )

    members: dict[str, dict[str, Association]] = defaultdict(dict)
    members["root"]["root"] = Association(account="root", user="root", usage="0")
    weights = [0.3 if a in subaccounts else rng.uniform(0.3, 3) for a in depth]
    for number, account in enumerate(rng.choices(list(depth), weights, k=users)):
        name = f"user{rng.randrange(number + 1):0{width}}"
        if rng.random() > 0.1 or name in members[account]:
            name = f"user{number:0{width}}"
        members[account][name] = Association(
            account=account, user=name, shares=shares(True), usage=usage()
        )

    def below(account: str) -> Iterator[Association]:
        yield from (members[account][name] for name in sorted(members[account]))
        for child in subaccounts[account]:
            yield child
            yield from below(child.account)

    return Tree(
        about=f"random --seed {seed} --users {users} --style {style}",
        algorithm=algorithm,
        dampening=rng.choice([1, 1, 2, 5]) if algorithm != "fair_tree" else 1,
        associations=list(below("root")),
    )
