#!/usr/bin/env python3
"""Record what real Slurm prints for a share tree with exact usage.

    record.py record CASE_DIR...    read CASE_DIR/tree.json, write outputs beside it
    record.py random --seed 7       print a seeded random tree.json
    record.py time CASE_DIR         time sshare and the fair-share pass on one tree
    record.py check PARENT_DIR      record fresh trees, and test the engine on them
    record.py commands PROGRAM      run the sacctmgr commands that PROGRAM exports

All but `random` need root. Slurm runs in private network, mount and host name
namespaces, so the daemons see only a loopback device and the system's user list is
never changed. docs/oracles.md describes tree.json and the files written.
"""

import argparse
import json
import os
import random
import sys
from pathlib import Path

from slurm.commands import check_commands
from slurm.comparison import check
from slurm.generate import STYLES, random_tree
from slurm.process import RecordError
from slurm.recording import record
from slurm.site import isolate
from slurm.timing import time_case
from slurm.tree import PRIORITY_FLAGS


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(dest="command", required=True)

    recorder = commands.add_parser("record")
    recorder.add_argument("folders", nargs="+", type=Path)
    recorder.add_argument("--jobs", type=int, default=48, help="cases alive at once")

    generator = commands.add_parser("random")
    generator.add_argument("--seed", type=int, required=True)
    generator.add_argument("--users", type=int, default=30)
    generator.add_argument("--style", choices=STYLES, default="small")
    generator.add_argument("--algorithm", choices=PRIORITY_FLAGS, default="fair_tree")

    timer = commands.add_parser("time")
    timer.add_argument("folder", type=Path)
    timer.add_argument("--passes", type=int, default=3, help="each takes a minute")

    checker = commands.add_parser("check")
    checker.add_argument("parent", type=Path)
    checker.add_argument("--seed", type=int, default=random.randrange(10**9))
    checker.add_argument("--count", type=int, default=200, help="trees of each family")
    checker.add_argument(
        "--fresh-only", action="store_true", help="leave out the committed cases"
    )

    editor = commands.add_parser("commands")
    editor.add_argument("program", type=Path)
    editor.add_argument("--seed", type=int, default=random.randrange(10**9))
    editor.add_argument("--count", type=int, default=48)
    return parser.parse_args()


def run(args: argparse.Namespace) -> int:
    if args.command == "random":
        tree = random_tree(args.seed, args.users, args.style, args.algorithm)
        sys.stdout.write(tree.to_json())
        return 0
    os.environ["PATH"] += ":/usr/sbin:/sbin"
    if args.command == "check":
        return check(args.parent, args.seed, args.count, not args.fresh_only)
    isolate()
    if args.command == "commands":
        return check_commands(args.program.resolve(), args.seed, args.count)
    if args.command == "time":
        print(json.dumps(time_case(args.folder, args.passes)))
        return 0
    return record(args.folders, args.jobs)


if __name__ == "__main__":
    try:
        sys.exit(run(parse_arguments()))
    except RecordError as error:
        sys.exit(f"error: {error}")
