"""`make oracles`: fresh recordings against the committed ones and the engine."""

from __future__ import annotations

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from .generate import STYLES, random_tree
from .site import slurm_release

REPOSITORY = Path(__file__).resolve().parents[3]
COMMITTED = REPOSITORY / "tests/conformance/slurm"
RECORDER = REPOSITORY / "tests/oracles/record.py"
MOST_USERS = 300


def check(parent: Path, seed: int, count: int, committed: bool) -> int:
    """Record into a new folder in `parent`, and return 0 if everything agrees."""
    print(f"Seed {seed}. To repeat: make oracles SEED={seed} COUNT={count}", flush=True)
    parent.mkdir(parents=True, exist_ok=True)
    run = Path(tempfile.mkdtemp(prefix=f"{seed}-", dir=parent)).resolve()
    write_fresh_trees(run, seed, count)
    originals = sorted(COMMITTED.glob("*/tree.json")) if committed else []
    for original in originals:
        (run / original.parent.name).mkdir()
        shutil.copyfile(original, run / original.parent.name / "tree.json")

    # A process of its own, so that cargo does not run inside its namespaces.
    cases = sorted(run.iterdir())
    if subprocess.call([sys.executable, RECORDER, "record", *cases]):
        print(f"Slurm did not record every case in {run}.", file=sys.stderr)
        return 1

    confirmed = confirm([original.parent for original in originals], run)
    engine = subprocess.call(
        ["cargo", "test", "--locked", "--test", "slurm", "--", "--ignored", "fresh_"],
        cwd=REPOSITORY,
        env=os.environ | {"SHARETREE_RECORDINGS": str(run)},
    )
    print(f"Seed {seed}: {len(cases)} cases are in {run}.")
    return 0 if confirmed and engine == 0 else 1


def write_fresh_trees(run: Path, seed: int, count: int) -> None:
    """Write `count` trees for Fair Tree, and as many for the other two together."""
    rng = random.Random(seed)
    for number in range(count):
        other = ("classic", "classic") if number % 4 < 2 else ("do", "depth_oblivious")
        for prefix, algorithm in (("ft", "fair_tree"), other):
            # As many trees of 3 to 30 users as of 30 to 300.
            users = round(MOST_USERS / 100 ** rng.random())
            style = STYLES[number % 2]
            tree = random_tree(rng.randrange(2**32), users, style, algorithm)
            folder = run / f"{prefix}-fresh-{number:03}"
            folder.mkdir()
            (folder / "tree.json").write_text(tree.to_json())


def confirm(cases: list[Path], run: Path) -> bool:
    """Whether Slurm printed again what is committed in each of `cases`."""
    release = slurm_release()
    compared = different = 0
    for case in cases:
        for recorded in sorted((run / case.name).glob("*.txt")):
            # A release has a folder for the listings that it prints in its own way.
            places = (case / release / recorded.name, case / recorded.name)
            if expected := next(filter(Path.exists, places), None):
                compared += 1
                if without_uids(expected) != without_uids(recorded):
                    different += 1
                    print(f"{recorded} differs from {expected}", file=sys.stderr)
    print(
        f"{compared} committed listings recorded again, {different} different.",
        flush=True,
    )
    return different == 0


def without_uids(listing: Path) -> bytes:
    """A viewer's uid depends on which other cases were recorded in the same run."""
    return re.sub(rb"(UserName=\S*)\(\d+\)", rb"\1", listing.read_bytes())
