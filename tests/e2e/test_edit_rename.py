"""Renaming an id, which only the language server asks for."""

import json

from editor import EditorTest, Refused

CONFIG = """\
rules: { unused-config: off }
files:
  - match: ["*.json", "!assetlint-baseline.json"]
    format: json
    entry: true
    defines: [{ at: "$.gives[*]", id: item }, { at: "$.owns[*]", id: room, scope: file }]
    references: [{ at: "$.takes[*]", id: item }, { at: "$.enters[*]", id: room }]
"""
SCENE = "Orchard/Assets/Scenes/orchard.scene"


class Rename(EditorTest):
    def game_of(self, files):
        game = self.game()
        for path, lists in files.items():
            game.write(path, lists if isinstance(lists, str) else json.dumps(lists))
        return game

    def rename(self, game, path, context, name):
        editor = self.start(game)
        editor.initialize()
        editor.apply(editor.ask("rename", path, context, newName=name))

    def refusal(self, game, *arguments):
        with self.assertRaises(Refused) as caught:
            self.rename(game, *arguments)
        return str(caught.exception)

    def test_an_equal_id_in_another_scope_or_project_stays(self):
        level = {"gives": ["key"], "owns": ["hall"], "enters": ["hall"]}
        game = self.game_of({"one/assetlint.yaml": CONFIG, "two/assetlint.yaml": CONFIG, "one/a.json": level,
                             "one/b.json": {"takes": ["key"], "owns": ["hall"]}, "two/a.json": level})
        game.git("init")
        self.rename(game, "one/b.json", "k|ey", "coin")
        self.rename(game, "one/a.json", 'enters": ["h|all', "porch")
        self.assertEqual([json.loads(game.read(path)) for path in ("one/a.json", "one/b.json", "two/a.json")],
                         [{"gives": ["coin"], "owns": ["porch"], "enters": ["porch"]},
                          {"takes": ["coin"], "owns": ["hall"]}, level])

    def test_a_name_that_is_taken_is_refused(self):
        game = self.game_of({"assetlint.yaml": CONFIG, "a.json": {"gives": ["key", "coin"], "takes": ["key"]}})
        self.assertIn("duplicate-id", self.refusal(game, "a.json", 'takes": ["k|ey', "coin"))

    def test_one_of_two_equal_definitions_is_renamed_alone(self):
        game = self.game_of({"assetlint.yaml": CONFIG, "a.json": {"gives": ["key"], "takes": ["key"]},
                             "b.json": {"gives": ["key"]}})
        self.rename(game, "b.json", "k|ey", "coin")
        self.assertEqual((game.read("a.json").count("key"), game.read("b.json"), game.faults()),
                         (2, '{"gives": ["coin"]}', []))

    def test_a_baseline_that_cannot_follow_is_refused(self):
        game = self.game_of({"assetlint.yaml": CONFIG, "a.json": {"gives": ["key"]}})
        game.write("assetlint-baseline.json", "{")
        self.assertIn("baseline", self.refusal(game, "a.json", "k|ey", "coin"))

    def test_a_name_that_is_its_file_must_be_a_file_name(self):
        game = self.game("palico/healthy")
        for name in ("Hud/lawn.png", ".."):
            self.assertIn("is no file name", self.refusal(game, SCENE, "gra|ss.png", name))
        self.assertIn("exists already", self.refusal(game, SCENE, "gra|ss.png", "apple.png"))
