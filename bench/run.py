"""Times assetlint beside a peer on generated projects, or on a game of your own."""

import argparse
import importlib
import subprocess
import tempfile
from pathlib import Path

from measure import Benchmark, Result, check_against_ripgrep


def all_benchmarks() -> list[Benchmark]:
    modules = sorted(Path(__file__).with_name("generators").glob("[!_]*.py"))
    return [benchmark for module in modules
            for benchmark in importlib.import_module(f"generators.{module.stem}").BENCHMARKS]


def print_row(name: str, folder: Path, result: Result, goal: str) -> None:
    files = sum(path.is_file() and ".git" not in path.parts for path in folder.rglob("*"))
    print(f"{name:<24}{files:>8}{result.seconds * 1000:>9.1f}{result.peer_seconds * 1000:>9.1f}"
          f"{result.seconds / result.peer_seconds:>7.2f}{goal:>6}  {result.peer}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("--only", default="", help="the benchmarks whose name holds this")
    parser.add_argument("--game", default="", help="measure this folder instead")
    options = parser.parse_args()
    program = str(options.program.resolve())

    print(f"{'benchmark':<24}{'files':>8}{'ms':>9}{'peer ms':>9}{'ratio':>7}{'goal':>6}  peer")
    if options.game:
        game = Path(options.game).resolve()
        print_row(game.name, game, check_against_ripgrep(program, game), "")
        return
    for benchmark in all_benchmarks():
        if options.only not in benchmark.name:
            continue
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            benchmark.generate(folder)
            # A project with errors would time the report and not the check.
            subprocess.run([program, "check"], cwd=folder, stdout=subprocess.DEVNULL, check=True)
            print_row(benchmark.name, folder, benchmark.measure(program, folder), str(benchmark.goal))


if __name__ == "__main__":
    main()
