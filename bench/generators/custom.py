"""A game of an engine of its own: 10,000 small JSON files that name textures and one another."""

import json
import random
from pathlib import Path

from measure import PNG, Benchmark, put

FOLDERS, FILES, TEXTURES = 100, 100, 200
CONFIGURATION = """\
version: 1
engine: custom
assets: ["textures/**"]
files:
  - match: ["data/**/*.json"]
    format: json
    entry: true
    require: [$.id]
    defines:
      - { at: $.id, id: item }
    references:
      - { at: $..sprite, path: "textures/{}.png" }
      - { at: "$.drops[*].item", id: item }
"""


def generate(root: Path) -> None:
    dice = random.Random(1)
    put(root / "assetlint.yaml", CONFIGURATION)
    for number in range(TEXTURES):
        put(root / f"textures/icon_{number}.png", PNG)
    for number in range(FOLDERS * FILES):
        item = {
            "id": f"item_{number}",
            "title": f"Item number {number}",
            "look": {"sprite": f"icon_{number % TEXTURES}", "scale": 1.5},
            "stats": {"weight": dice.randrange(50), "price": dice.randrange(900)},
            "drops": [{"item": f"item_{dice.randrange(FOLDERS * FILES)}", "chance": 0.25}
                      for _ in range(2)],
        }
        put(root / f"data/set_{number // FILES}/item_{number}.json", json.dumps(item, indent=2))


BENCHMARKS = [Benchmark("custom", generate, goal=2.0)]
