"""A tree.json: a share tree with exact usage."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from .process import RecordError

PRIORITY_FLAGS = {
    "fair_tree": "",
    "classic": "PriorityFlags=NO_FAIR_TREE",
    "depth_oblivious": "PriorityFlags=DEPTH_OBLIVIOUS",
}

Shares = int | Literal["parent"]


@dataclass(frozen=True, kw_only=True)
class Association:
    """An account (has `parent`) or a user's membership of one (has `user`)."""

    account: str
    parent: str = ""
    user: str = ""
    partition: str = ""
    shares: Shares = 1
    usage: str = ""  # Decimal text, so that no digit is lost on the way to Slurm.
    limits: str = ""  # Extra sacctmgr options, such as "GrpTRESMins=cpu=6000".

    @property
    def owner(self) -> str:
        """The account directly above this association."""
        return self.account if self.user else self.parent

    @property
    def key(self) -> tuple[str, str, str]:
        return (self.account, self.user, self.partition)


@dataclass(frozen=True, kw_only=True)
class Tree:
    """The contents of a tree.json."""

    about: str = ""
    algorithm: str = "fair_tree"
    dampening: int = 1
    private_usage: bool = False
    edited: bool = False  # Change a share and change it back while slurmctld runs.
    forms: dict[str, str] = field(default_factory=dict)
    associations: list[Association]

    @staticmethod
    def read(path: Path) -> Tree:
        try:
            data = json.loads(path.read_text())
            data["associations"] = [Association(**a) for a in data["associations"]]
            tree = Tree(**data)
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise RecordError(f"{path}: {error!r}") from error
        if tree.algorithm not in PRIORITY_FLAGS:
            raise RecordError(f"{path}: unknown algorithm {tree.algorithm!r}")
        if tree.forms and set(tree.forms) != {"account", "user"}:
            raise RecordError(f"{path}: forms needs an account and a user")
        accounts = {"root"}
        for assoc in tree.associations:
            if assoc.owner not in accounts:
                raise RecordError(f"{path}: {assoc.key} comes before its account")
            accounts.add(assoc.account)
        return tree

    def to_json(self) -> str:
        """Serialise with one association on each line and no empty fields."""
        head = asdict(self)
        rows = ",\n".join(
            "    " + json.dumps({k: v for k, v in row.items() if v != ""})
            for row in head.pop("associations")
        )
        fields = "".join(f'  "{k}": {json.dumps(v)},\n' for k, v in head.items() if v)
        return f'{{\n{fields}  "associations": [\n{rows}\n  ]\n}}\n'
