"""Each game fixtures/ENGINE/NAME gives the report in fixtures/ENGINE/NAME.expected.

To accept new output, run with UPDATE=ENGINE and read the diff.
"""

import os
import random

from support import FIXTURES, GameTest

GAMES = sorted(path.relative_to(FIXTURES) for path in FIXTURES.glob("*/*") if path.is_dir())


class Fixtures(GameTest):
    def test_each_game_gives_its_expected_report(self):
        for name in GAMES:
            with self.subTest(str(name)):
                expected = FIXTURES / f"{name}.expected"
                output = self.game(name).run("--notes").stdout
                if os.environ.get("UPDATE") == name.parts[0]:
                    expected.write_text(output, encoding="utf-8")
                self.assertEqual(output, expected.read_text(encoding="utf-8"))

    def test_the_number_of_threads_changes_nothing(self):
        for name in GAMES:
            with self.subTest(str(name)):
                game = self.game(name)
                self.assertEqual(game.report("--jobs", "1"), game.report("--jobs", "7"))

    def test_damaged_files_are_findings_and_never_crashes(self):
        for name in GAMES:
            game = self.game(name)
            engine = game.report()["projects"][0]["engine"]
            files = {path: path.read_bytes() for path in sorted(game.root.rglob("*"))
                     if path.is_file() and path.name != "assetlint.yaml"}
            for seed in range(6):
                with self.subTest(f"{name}, seed {seed}"):
                    dice = random.Random(seed)
                    for path, content in files.items():
                        path.write_bytes(damaged(dice, content) if dice.random() < 0.4 else content)
                    for finding in game.findings("--engine", engine):
                        self.assertTrue(finding["message"] and finding["help"], finding)


def damaged(dice, content):
    start, end = sorted(dice.randint(0, len(content)) for _ in range(2))
    filling = dice.choice([b"", dice.randbytes(3), content[start:end] * 2, b'"', b"[", b"\n"])
    return content[:start] + dice.choice([b"", filling + content[end:], filling + content[start:]])
