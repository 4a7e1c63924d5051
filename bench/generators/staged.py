"""The hook against a plain check: a game of 10,000 files with old findings, and one file staged."""

import os
import subprocess
from pathlib import Path

from measure import Benchmark, Result, compare, put

from generators import palico


def git(root: Path, *arguments: str) -> None:
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    subprocess.run(["git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid",
                    "-c", "gc.auto=0", *arguments],
                   cwd=root, env={**os.environ, **settings}, check=True, capture_output=True)


def generate(root: Path) -> None:
    palico.generate(root)
    for meta in sorted(root.glob("Game/Assets/*/Art/*_39.png.meta")):
        meta.unlink()
    put(root / "Game/assetlint.yaml", "rules: { missing-meta: warning }")
    # Git distrusts a file that is as young as the index, and reads it on every run.
    for file in root.rglob("*"):
        os.utime(file, (1e9, 1e9))
    git(root, "init")
    git(root, "add", "--all")
    git(root, "commit", "--message", "Add the game")
    with (root / "Game/Assets/Level0/level_0.scene").open("a") as scene:
        scene.write("\n")
    git(root, "add", "--all")


def hook_against_check(program: str, folder: Path) -> Result:
    return compare([program, "check", "--staged", "--since", "HEAD"], [program, "check"],
                   "a plain check", folder)


BENCHMARKS = [Benchmark("staged", generate, goal=2.0, measure=hook_against_check)]
