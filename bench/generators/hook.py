"""The pre-commit hook on a large Unity game, where each round is a new commit with one file staged."""

import os
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from unittest import mock

from generators import unity
from measure import ROUNDS, Benchmark, Result, compare, seconds_of

HOOK = ("check", "--staged", "--since", "HEAD")


def git(root: Path, *arguments: str) -> None:
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    subprocess.run(["git", "-c", "user.name=bench", "-c", "user.email=bench@example.invalid",
                    "-c", "gc.auto=0", *arguments],
                   cwd=root, env={**os.environ, **settings}, check=True, capture_output=True)


def generate(root: Path) -> None:
    unity.generate_large(root)
    # Git distrusts a file that is as young as the index, and reads it on every run.
    for file in root.rglob("*"):
        os.utime(file, (1e9, 1e9))
    git(root, "init")
    git(root, "add", "--all")
    git(root, "commit", "--message", "Add the game")
    git(root, "gc")


def with_own_cache(measure: Callable[[str, Path], Result]) -> Callable[[str, Path], Result]:
    def measure_there(program: str, folder: Path) -> Result:
        with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, XDG_CACHE_HOME=home):
            return measure(program, folder)

    return measure_there


def hook_against_status(program: str, folder: Path) -> Result:
    prefabs = sorted(folder.rglob("*.prefab"))
    rounds = []
    os.sync()
    for prefab in prefabs[::len(prefabs) // (ROUNDS + 1)][:ROUNDS + 1]:
        prefab.write_bytes(prefab.read_bytes().replace(b"m_Layer: 0", b"m_Layer: 1", 1) + b"\n")
        git(folder, "add", str(prefab))
        rounds.append((seconds_of([program, *HOOK], folder), seconds_of(["git", "status"], folder)))
        git(folder, "commit", "--message", "Change a prefab")
    return Result(statistics.median(ours for ours, _ in rounds[1:]),
                  statistics.median(theirs for _, theirs in rounds[1:]), "git status")


def first_run_against_no_cache(program: str, folder: Path) -> Result:
    with_empty_cache = ["sh", "-c", 'rm -rf "${XDG_CACHE_HOME:?}/assetlint" && exec "$@"', "sh", program, *HOOK]
    return compare(with_empty_cache, [program, *HOOK, "--no-cache"], "--no-cache", folder)


BENCHMARKS = [Benchmark("hook", generate, goal=1.0, measure=with_own_cache(hook_against_status)),
              Benchmark("hook-first", generate, goal=1.3, measure=with_own_cache(first_run_against_no_cache))]
