"""Runs real Slurm on a share tree, as docs/oracles.md describes."""
