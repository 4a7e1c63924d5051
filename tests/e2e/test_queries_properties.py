"""What the questions promise, tried by deleting files from every engine's healthy games.

To try a game of your own, name its folder in GAMES (several with ':' between), and set SAMPLE to
how many of its assets to delete in turn.
"""

import contextlib
import os
import random
import tempfile
from pathlib import Path

from questions import ask
from support import FIXTURES, GameTest

OWN_GAMES = [Path(name).resolve() for name in os.environ.get("GAMES", "").split(os.pathsep) if name]
GAMES = OWN_GAMES or sorted(path for path in FIXTURES.glob("*/healthy*") if path.is_dir())
SAMPLE = int(os.environ.get("SAMPLE", "12"))
SIDECARS = (".meta", ".import", ".uid")
# Ampere's script builds a level only if this file is there.
ASKED_FOR_IF_PRESENT = {"Content/Reef/package.json"}
# Red stops at start-up on a listed file that is gone, so the list is where that is reported.
RED_LISTS = ("properties.json", ".scfg")


def faults(game):
    return {(f["severity"], f["rule"], f["path"], f.get("line"), f.get("column"), f.get("target"))
            for f in game.findings() if f["severity"] != "note" and f["rule"] != "unused-config"}


def is_project(game):
    """What was deleted may have been what marks it."""
    return game.run("unused").returncode == 0


def places(references):
    return {(reference["path"], reference.get("line")) for reference in references}


@contextlib.contextmanager
def deleted(game, paths):
    """With their sidecars, until the block ends."""
    store = Path(tempfile.mkdtemp(dir=game.root.parent))
    files = [game.root / (path + suffix) for path in paths for suffix in ("", *SIDECARS)]
    moves = [(file, store / str(n)) for n, file in enumerate(files) if file.is_file()]
    for file, away in moves:
        file.rename(away)
    try:
        yield
    finally:
        for file, away in moves:
            away.rename(file)


class Properties(GameTest):
    def each_game(self, check):
        for name in GAMES:
            with self.subTest(f"{name.parent.name}/{name.name}"):
                check(self.game(name), random.Random(name.name))

    def sample(self, game, dice, wanted):
        paths = sorted(node["path"] for node in ask(game, "graph")["nodes"] if wanted(node))
        return dice.sample(paths, min(SAMPLE, len(paths)))

    def test_deleting_an_asset_breaks_just_the_places_that_refs_names(self):
        def check(game, dice):
            before = faults(game)
            for path in self.sample(game, dice, lambda node: node["kind"] != "folder" and "entry_point" not in node):
                references = ask(game, "refs", path)["references"]
                counts.append(len(references))
                with deleted(game, [path]), self.subTest(path):
                    broken = {(fault[2], fault[3]) for fault in faults(game) - before}
                    self.assertEqual(broken - places(references), set(), "refs did not name these")
                    # The other uses lean on one of these, and one cause gives one finding.
                    minded = places(r for r in references if r["use"] == "direct" and not r["optional"])
                    minded = {place for place in minded if place[0].endswith(RED_LISTS)} or minded
                    if path not in ASKED_FOR_IF_PRESENT:
                        self.assertEqual(minded - broken - {fault[2:4] for fault in before}, set(), "not reported")

        counts = []
        self.each_game(check)
        self.assertTrue(sum(counts) or OWN_GAMES, "the fixtures gave nothing to try")

    def test_deleting_all_that_is_unused_adds_no_error(self):
        def delete_unused(game, is_whole):
            unused = [file["path"] for file in ask(game, "unused")["files"]]
            before = faults(game)
            with deleted(game, unused):
                if is_whole or is_project(game):
                    self.assertEqual({fault for fault in faults(game) - before if fault[0] == "error"}, set())
                    self.assertEqual(ask(game, "unused")["files"], [])
            return len(unused)

        def check(game, dice):
            counts.append(delete_unused(game, is_whole=True))
            # A healthy game has little to spare, so take away some users first.
            users = {edge["from"] for edge in ask(game, "graph")["edges"]}
            for path in self.sample(game, dice, lambda node: node["path"] in users and node["kind"] != "folder"):
                with deleted(game, [path]), self.subTest(f"without {path}"):
                    if is_project(game):
                        counts.append(delete_unused(game, is_whole=False))

        counts = []
        self.each_game(check)
        self.assertTrue(sum(counts) or OWN_GAMES, "the fixtures gave nothing to try")

    def test_the_answers_agree_with_each_other_and_with_the_check(self):
        def check(game, dice):
            unused = ask(game, "unused")
            listed = {file["path"] for file in unused["files"]}
            unreached = listed | {file["path"] for file in unused["withheld"]}
            noted = {f["path"] for f in game.findings() if f["rule"] == "unused-asset"}
            self.assertLessEqual(listed, noted)
            self.assertLessEqual(noted, unreached)
            graph = ask(game, "graph")
            entry_points = {node["path"] for node in graph["nodes"] if "entry_point" in node}
            for path in self.sample(game, dice, lambda node: node["kind"] != "folder"):
                chain = [step["path"] for step in ask(game, "why", path)["chain"]]
                self.assertFalse(chain and path in unreached, path)
                if len(chain) > 1:
                    [start] = ask(game, "refs", chain[0])["targets"]
                    self.assertIn(start, entry_points)
                    depths = {file["path"]: file["depth"] for file in ask(game, "deps", start)["files"]}
                    self.assertEqual((chain[-1], depths[path]), (path, len(chain) - 1))

        self.each_game(check)
