"""Enough files for every parallel step to use several threads. CI also runs this under ThreadSanitizer."""

import importlib
import shutil
import sys

from support import FIXTURES, ROOT, GameTest

sys.path.insert(0, str(ROOT / "bench"))


class Threads(GameTest):
    def test_large_games_give_one_report_on_any_number_of_threads(self):
        for engine in ("palico", "sosage", "godot", "unity", "custom"):
            with self.subTest(engine):
                game = self.game()
                importlib.import_module(f"generators.{engine}").generate(game.root)
                for image in sorted(game.root.rglob("*.png"))[::7]:
                    image.unlink()
                alone = game.report("--jobs", "1")
                self.assertGreater(len(alone["findings"]), 0)
                self.assertEqual(game.report("--jobs", "8"), alone)

    def test_many_small_games_give_one_report_on_any_number_of_threads(self):
        game = self.game()
        for copy in "abcde":
            for fixture in FIXTURES.glob("*/broken"):
                shutil.copytree(self.game(fixture).root, game.root / copy / fixture.parent.name)
        alone = game.report("--jobs", "1")
        self.assertGreaterEqual(len(alone["projects"]), 40)
        self.assertEqual(game.report("--jobs", "8"), alone)
        game.git("init", "-q")
        game.git("add", "-A")
        game.git("commit", "-qm", "first")
        game.git("rm", "-q", *sorted(game.root.rglob("*.png"))[::3])
        for options in (["--rev", "HEAD"], ["--since", "HEAD"], ["--staged", "--since", "HEAD"]):
            alone = game.findings("--jobs", "1", *options)
            self.assertNotEqual(alone, [])
            self.assertEqual(game.findings("--jobs", "8", *options), alone)

    def test_git_is_read_alike_on_any_number_of_threads(self):
        game = self.game()
        importlib.import_module("generators.sosage").generate(game.root)
        game.git("init", "-q")
        game.git("add", "-A")
        game.git("commit", "-qm", "first")
        for file in sorted(game.root.rglob("*.yaml"))[::2]:
            file.write_bytes(file.read_bytes()[:40])
        for options in (["--rev", "HEAD"], ["--staged"], ["--since", "HEAD"]):
            self.assertEqual(game.report("--jobs", "8", *options), game.report("--jobs", "1", *options))
