"""Each question beside a check of the same Unity project."""

from collections.abc import Callable
from pathlib import Path

from generators.unity import BENCHMARKS as UNITY
from measure import Benchmark, Result, compare


def against_check(*question: str) -> Callable[[str, Path], Result]:
    """SCENE and TEXTURE stand for the project's first."""
    def measure(program: str, folder: Path) -> Result:
        targets = {name: str(min(folder.rglob(pattern)).relative_to(folder))
                   for name, pattern in {"SCENE": "*.unity", "TEXTURE": "*.png"}.items()}
        return compare([program, *(targets.get(word, word) for word in question)], [program, "check"],
                       "assetlint check", folder)

    return measure


QUESTIONS = [("refs", "TEXTURE"), ("deps", "SCENE"), ("why", "TEXTURE"), ("unused",), ("graph",)]
BENCHMARKS = [Benchmark(f"query-{question[0]}", UNITY[0].generate, goal=1.0, measure=against_check(*question))
              for question in QUESTIONS]
