"""What the tests of `mv` and `fix` share."""

import collections
import json
import os
import stat

from repositories import Repository, RepositoryTest
from support import FIXTURES, png

HEALTHY = sorted(path.relative_to(FIXTURES) for path in FIXTURES.glob("*/healthy*") if path.is_dir())
SIDECARS = (".meta", ".import", ".uid")
CONFIG = """\
rules: { unused-config: off }
sidecars:
  - { for: ["art/**"], folders: true, suffix: .meta, format: json, guid: $.guid, path: $.source }
files:
  - match: ["*.json"]
    format: json
    entry: true
    references:
      - { at: "$.paths[*]", path: "{}" }
      - { at: "$.near[*]", path: "{dir}/{}" }
      - { at: "$.uris[*]", path: "{dir}/{}", decode: uri }
      - { at: "$.names[*]", path: ["art/{}.png", "art/{}.jpg"] }
      - { at: "$.guids[*]", guid: true }
  - { match: ["*.yml"], format: yaml, references: [{ at: $..path, path: "{}" }] }
  - match: ["*.lua"]
    format: text
    references: [{ regex: "load\\\\('((?:[^'\\\\\\\\]|\\\\\\\\.)+)'", path: "{}" }]
"""
HERO = "0f1e2d3c-4b5a-4978-8695-a4b3c2d1e0f9"


def state(game):
    """Every name below the game, with its mode and bytes."""
    found = {}
    for folder, folders, files in os.walk(game.root):
        folders[:] = [name for name in folders if name != ".git"]
        for path in (game.root / folder / name for name in folders + files):
            mode = path.lstat().st_mode
            content = os.readlink(path) if stat.S_ISLNK(mode) else stat.S_ISREG(mode) and path.read_bytes()
            found[str(path.relative_to(game.root))] = (mode, content)
    return found


def tally(game):
    return collections.Counter((finding["rule"], finding["severity"]) for finding in game.findings())


class EditTest(RepositoryTest):
    def small(self):
        """A described engine with one asset, art/hero.png, that level.json names."""
        game = Repository(self.game().root)
        game.write("assetlint.yaml", CONFIG)
        game.write("level.json", '{"paths": ["art/hero.png"]}')
        game.write("spare.yml", "path: level.json\n")
        game.write("spare.lua", "load('level.json')\n")
        self.add_art(game, "art/hero.png", HERO)
        return game

    def add_art(self, game, path, guid):
        game.write(path, png() + path.encode())
        game.write(f"{path}.meta", json.dumps({"guid": guid, "source": path}))

    def succeed(self, game, *arguments, cwd="."):
        done = game.run(*arguments, cwd=cwd)
        self.assert_status(done, 0)
        return done.stdout

    def refuse(self, game, arguments, *words, status=1):
        before = state(game)
        self.assert_status(game.run(*arguments), status, *words)
        self.assertEqual(state(game), before)

    def there_and_back(self, game, source, target, expected):
        """`expected` gives the bytes of some files after the first move."""
        before = state(game)
        self.succeed(game, "mv", source, target)
        for path, content in expected.items():
            self.assertEqual((game.root / path).read_bytes(),
                             content.encode() if isinstance(content, str) else content)
        self.succeed(game, "mv", target, source)
        self.assertEqual(state(game), before)
