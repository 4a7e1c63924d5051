"""A small game in a real repository, with references by path, by GUID and by id."""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

from support import ENVIRONMENT, PROGRAM, Game, GameTest, png

HOOK = ("--staged", "--since", "HEAD")
WITH_PROGRAM = {**ENVIRONMENT, "PATH": f"{Path(PROGRAM).parent}{os.pathsep}{ENVIRONMENT['PATH']}"}
CONFIG = """\
sidecars:
  - { for: ["art/**"], suffix: .meta, format: json, guid: $.guid }
files:
  - match: ["levels/**/*.json"]
    format: json
    entry: true
    references:
      - { at: "$.images[*]", path: "{}" }
      - { at: "$.guids[*]", guid: true }
      - { at: "$.items[*]", id: item }
  - match: ["items.json"]
    format: json
    defines: [{ at: "$[*]", id: item }]
"""
HERO, TREE, OTHER = ("1f" * 16, "2e" * 16, "3d" * 16)


class Repository(Game):
    def level(self, name, /, **lists):
        """The first item of the first list is on line 3."""
        self.write(f"levels/{name}.json", json.dumps(lists, indent=1))

    def art(self, name, guid):
        self.write(f"art/{name}", png() + guid.encode())
        self.write(f"art/{name}.meta", json.dumps({"guid": guid}))

    def stage(self):
        self.git("add", "--all")

    def commit(self, message="A change"):
        self.stage()
        self.git("commit", "--no-verify", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD").strip()

    def shell(self, command, cwd=".", **env):
        """As a user would, with the program on PATH."""
        return subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=self.root / cwd,
                              env={**WITH_PROGRAM, **env}, stdin=subprocess.DEVNULL, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=120, check=False)

    def run_traced(self, *arguments, **env):
        """Also gives the name of each git command that ran.

        Each git process writes a file of its own. Under wine, two that append to one file can lose a line.
        """
        with tempfile.TemporaryDirectory(dir=self.root.parent) as traces:
            done = self.run(*arguments, env={**env, "GIT_TRACE2": traces})
            return done, [name for trace in Path(traces).iterdir()
                          for name in re.findall(r" cmd_name (\S+)", trace.read_text())]

    def clone(self, name, *options):
        self.git("clone", *options, self.root.as_uri(), f"../{name}")
        return Repository(self.root.parent / name)

    def diverge(self):
        """`main` deletes an asset that `feature` starts to use. Each is healthy."""
        self.git("checkout", "-b", "feature")
        self.level("forest", images=["art/tree.png"])
        self.commit()
        self.git("checkout", "main")
        self.remove("art/tree.png", "art/tree.png.meta")
        self.commit()


class RepositoryTest(GameTest):
    def repository(self, fixture=None, *options):
        game = Repository(self.game(fixture).root)
        game.git("init", "--initial-branch", "main", *options)
        return game

    def project(self, *options):
        """Healthy and committed. Nothing uses tree.png."""
        game = self.repository(None, *options)
        game.write("assetlint.yaml", CONFIG)
        game.write("items.json", '["key", "lamp"]')
        game.art("hero.png", HERO)
        game.art("tree.png", TREE)
        game.level("town", images=["art/hero.png"], guids=[HERO], items=["lamp"])
        game.commit("Add the game")
        return game

    def assert_status(self, done, status, *words):
        output = done.stdout + (done.stderr or "")
        self.assertEqual(done.returncode, status, output)
        for word in words:
            self.assertIn(word, output)
