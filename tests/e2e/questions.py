"""A small game whose whole graph can be seen at a glance, for the tests of the questions."""

import json

from support import GameTest

CONFIG = """version: 1
assets: ["**/*.json", "**/*.bin", "!start.json"]
sidecars:
  - { for: ["art/hero.bin"], suffix: .meta, format: json, guid: $.guid }
files:
  - { match: [start.json], format: json, entry: true }
  - match: ["**/*.json"]
    format: json
    defines:
      - { at: "$.gives[*]", id: item }
    references:
      - { at: "$.uses[*]", path: "{}" }
      - { at: "$.art[*]", path: "art/{}.bin" }
      - { at: "$.guids[*]", guid: true }
      - { at: "$.takes[*]", id: item }
"""
GUID = "5f0c2a9e-71b4-4c3d-9e88-0a6d41c7b2f3"


def ask(game, *arguments, cwd="."):
    done = game.run(*arguments, "--format", "json", cwd=cwd)
    assert done.returncode == 0, done.stderr
    answer = json.loads(done.stdout)
    assert answer["version"] == 1
    return answer


def level(size=100, **lists):
    """Each list has a line of its own, from line 2 on."""
    lines = ",\n".join(f'"{key}": {json.dumps(names)}' for key, names in lists.items())
    return f"{{\n{lines}\n}}".ljust(size)


class QuestionTest(GameTest):
    def small_game(self):
        """start -> cave -> bat, hero, lair -> dragon; start -> town -> hero; attic -> bat, chest; scrap."""
        game = self.game()
        game.write("assetlint.yaml", CONFIG)
        game.write("start.json", level(uses=["cave.json", "town.json"]))
        game.write("cave.json", level(art=["bat", "hero"], uses=["lair.json"], gives=["key"]))
        game.write("lair.json", level(art=["dragon"], uses=["cave.json"]))
        game.write("town.json", level(guids=[GUID]))
        game.write("attic.json", level(art=["bat", "chest"], takes=["key"]))
        for name, size in {"bat": 1000, "hero": 2000, "dragon": 40000, "chest": 500, "scrap": 7000}.items():
            game.write(f"art/{name}.bin", b"x" * size)
        game.write("art/hero.bin.meta", json.dumps({"guid": GUID}))
        return game
