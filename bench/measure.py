"""What a benchmark is, and how two commands are compared."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

RIPGREP = ("rg", "-c", "--no-ignore", "guid:", ".")
ROUNDS = 21
# Enough of an image for a check, which reads only headers: 32 by 32.
PNG = bytes.fromhex("89504e470d0a1a0a0000000d4948445200000020000000200800000000")


@dataclass(frozen=True)
class Result:
    seconds: float
    peer_seconds: float
    peer: str


def put(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def seconds_of(command: Sequence[str], folder: Path) -> float:
    """The output is dropped. Ripgrep prints a line for each file, and a pipe would slow it by a third."""
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(command)} ended with status {done.returncode}")
    return time.perf_counter() - start


def compare(command: Sequence[str], peer: Sequence[str], peer_name: str, folder: Path) -> Result:
    """Medians with a warm cache. The two take turns, so that other load falls on both alike."""
    os.sync()
    rounds = [(seconds_of(command, folder), seconds_of(peer, folder)) for _ in range(ROUNDS + 1)][1:]
    return Result(statistics.median(ours for ours, _ in rounds),
                  statistics.median(theirs for _, theirs in rounds), peer_name)


def check_against_ripgrep(program: str, folder: Path) -> Result:
    return compare([program, "check"], RIPGREP, "ripgrep", folder)


@dataclass(frozen=True)
class Benchmark:
    """Each module in generators/ lists its own in BENCHMARKS."""

    name: str
    generate: Callable[[Path], None]
    goal: float  # the highest ratio that we accept
    measure: Callable[[str, Path], Result] = check_against_ripgrep
