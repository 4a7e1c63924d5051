"""A policy of ten entries beside no policy, and `diff` beside `check --since`, on a Unity project."""

import os
from pathlib import Path

from measure import Benchmark, Result, compare, put

from generators.hook import git
from generators.unity import BENCHMARKS as UNITY

POLICY = r"""policy:
  - { paths: ["*.unity"], max-weight: 10 GB }
  - { paths: ["*.prefab"], max-weight: 1 GB }
  - { paths: ["*"], max-size: 100 MB }
  - { paths: ["Assets/"], max-total: 100 GB }
  - { paths: ["*.png"], max-pixels: [4096, 4096] }
  - { paths: ["*.png"], power-of-two: true }
  - { paths: ["*.mat"], name: '^[\w ]+\.mat$' }
  - { paths: ["*.unity"], must-not-use: ["Prototype/"] }
  - { paths: ["*.prefab"], may-only-use: ["Assets/"] }
  - { paths: ["*.png"], settings: [{ in: sidecar, at: $.TextureImporter.isReadable, is: 0 }] }
"""


def with_and_without_policy(benchmark: Benchmark) -> Benchmark:
    def generate(root: Path) -> None:
        benchmark.generate(root / "plain")
        benchmark.generate(root / "policy")
        put(root / "policy/assetlint.yaml", POLICY)

    def measure(program: str, folder: Path) -> Result:
        return compare([program, "check", "policy"], [program, "check", "plain"], "no policy", folder)

    return Benchmark(f"policy-{benchmark.name}", generate, goal=1.3, measure=measure)


def generate_change(root: Path) -> None:
    """A texture has grown, so each scene that holds it must be weighed twice."""
    UNITY[0].generate(root)
    # Git distrusts a file that is as young as the index, and reads it on every run.
    for file in root.rglob("*"):
        os.utime(file, (1e9, 1e9))
    git(root, "init")
    git(root, "add", "--all")
    git(root, "commit", "--message", "Add the game")
    for texture in sorted(root.rglob("*.png"))[::100]:
        texture.write_bytes(texture.read_bytes() + bytes(20_000))


def diff_against_since(program: str, folder: Path) -> Result:
    return compare([program, "diff", "HEAD"], [program, "check", "--since", "HEAD"], "check --since", folder)


BENCHMARKS = [with_and_without_policy(UNITY[0]),
              Benchmark("diff", generate_change, goal=1.3, measure=diff_against_since)]
