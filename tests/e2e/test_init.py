"""assetlint init, on games that it has never seen."""

import json
import random
import uuid

from support import GameTest, png

NAMES = "ant bee cat dog eel fox gnu hen ibis jay koi lynx".split()


class Init(GameTest):
    def zoo(self, value=str, key="sprite"):
        game = self.game()
        for name in NAMES:
            game.write(f"art/{name}.png", png())
            game.write(f"data/{name}_stats.json", json.dumps({"look": {key: value(name)}, "legs": 4, "diet": "hay"}))
        return game

    def learn(self, game):
        done = game.run("init")
        self.assertEqual(done.returncode, 0, done.stderr)
        return game.read("assetlint.yaml")

    def assert_guards(self, game, lost, *places):
        self.assertEqual(game.faults(), [])
        game.remove(*lost.split())
        self.assertEqual([fault.split(":")[0] for fault in game.faults()],
                         [f"error missing-asset {place}" for place in places])

    def test_the_exceptions_are_the_first_findings(self):
        game = self.zoo()
        game.remove("art/cat.png")
        draft = self.learn(game)
        self.assertIn("# 11 of 12 values name a file; 'cat' does not\n"
                      '      - at: "$..sprite"\n        path: "art/{}.png"\n', draft)
        self.assertNotIn("diet", draft)
        self.assertEqual(game.faults(), ["error missing-asset data/cat_stats.json:1"])

    def test_ways_to_write_a_name(self):
        for form in ("{}", "{}.png", "art/{}.png", "/art/{}", "../art/{}.png", "res://art/{}.png", "zoo:{}"):
            with self.subTest(form):
                game = self.zoo(form.format)
                self.learn(game)
                self.assert_guards(game, "art/cat.png", "data/cat_stats.json")

    def test_another_prefix_or_an_absent_folder_is_the_engine_s(self):
        for form in ("base:{}", "builtin/{}.png"):
            game = self.zoo("art/{}.png".format)
            game.write("data/more.json", json.dumps([{"sprite": form.format(name)} for name in "uvwxyz"]))
            self.learn(game)
            self.assert_guards(game, "art/cat.png", "data/cat_stats.json")

    def test_a_key_may_mean_a_file_in_one_folder_only(self):
        game = self.zoo()
        game.write("data/ui/menu.yaml", "a: 1\n")
        for name in NAMES:
            game.move(f"data/{name}_stats.json", f"data/beasts/{name}.json")
            game.write(f"data/drinks/{name}.json", json.dumps({"look": {"sprite": f"lemon {name}"}}))
        self.learn(game)
        self.assert_guards(game, "art/cat.png", "data/beasts/cat.json")

    def test_a_name_that_matches_by_habit_only_warns(self):
        game = self.zoo(key="name")
        self.learn(game)
        game.remove("art/cat.png")
        self.assertEqual(game.faults(), ["warning missing-asset data/cat_stats.json:1"])

    def test_calls_in_code_and_fields_in_yaml(self):
        for path, line, rest in (("src/a.lua", 'show("{}")\n', '-- show("old")\nshow("a" .. b)\nsay("hello")\n'),
                                 ("src/a.cpp", 'Load(gpu, "art/{}.png");\n', '/* Load(gpu, "old.png"); */\n'),
                                 ("a.xml", '<img src="art/{}.png"/>\n', ""), ("a.yml", "- icon: {}\n", "")):
            with self.subTest(path):
                game = self.zoo(lambda name: "none")
                game.write(path, "".join(map(line.format, NAMES)) + rest)
                self.learn(game)
                self.assert_guards(game, "art/cat.png", path)

    def test_sidecars_and_guids_of_which_most_are_built_in(self):
        dice = random.Random(1)
        guids = [str(uuid.UUID(int=dice.getrandbits(128))) for _ in range(30)]
        game = self.game()
        for name, guid in zip(NAMES, guids):
            game.write(f"art/{name}.png", png())
            game.write(f"art/{name}.png.info", f"md5: {dice.getrandbits(128):032x}\nid: {guid}\nfile: art/{name}.png\n")
        game.write("art/notes.txt", "")
        game.write("park.scene", json.dumps([{"ref": guid} for guid in guids[:2] + guids[20:]]))
        draft = self.learn(game)
        self.assertIn('guid: "$.id"\n    path: "$.file"', draft)
        self.assertRegex(draft, f"# Taken to be built into the engine .10 values.*\n *skip: .*{guids[20]}")
        self.assert_guards(game, "art/ant.png art/ant.png.info", "park.scene")

    def test_what_git_ignores_and_what_does_not_parse_give_no_error(self):
        game = self.zoo()
        game.write(".gitignore", "out/\n")
        game.write("data/out/old.json", '{"sprite": "gone"}')
        game.write("data/draft.json", "{")
        self.learn(game)
        self.assertEqual(game.faults(), ["warning syntax-error data/draft.json:1"])

    def test_odd_names_stay_text(self):
        key = "it's \"a\" [key]: #\\"
        game = self.zoo(key=key)
        game.move("data", "!d[a]ta' #")
        game.move("art", "a\"rt' (1)")
        game.write("!d[a]ta' #/x.json", json.dumps({"\x1b[2J": "ant.png", "look": {key: "a\nb: ["}}))
        self.assertNotIn("\x1b", self.learn(game))
        self.assertEqual([f["target"] for f in game.findings() if f["severity"] == "error"], ["a\nb: ["])

    def test_it_never_overwrites_and_a_dry_run_writes_nothing(self):
        game = self.zoo()
        printed = game.run("init", "--dry-run").stdout
        self.assertFalse((game.root / "assetlint.yaml").exists())
        self.assertEqual(self.learn(game), printed)
        game.write("assetlint.yaml", "# mine\n")
        for folder in (".", "art"):
            self.assertEqual(game.run("init", cwd=folder).returncode, 2)
        self.assertEqual(game.read("assetlint.yaml"), "# mine\n")

    def test_a_known_engine_gets_a_short_file_and_the_next_steps(self):
        game = self.game("palico/healthy")
        before = game.report()
        done = game.run("init")
        self.assertIn("engine: palico", game.read("assetlint.yaml"))
        self.assertRegex(done.stdout, "(?s)--write-baseline.*hook install")
        self.assertEqual(game.report(), before)

    def test_it_refuses_where_the_game_is_in_doubt(self):
        game = self.game()
        for name in ("one", "two"):
            game.write(f"{name}/project.godot", "config_version=5\n")
        for place, words in [(".", "several games"), ("one/project.godot", "not a folder"), ("three", "cannot find")]:
            done = game.run("init", place)
            self.assertEqual(done.returncode, 2)
            self.assertIn(words, done.stderr)
        self.assertEqual(list(game.root.rglob("assetlint.yaml")), [])

    def test_an_empty_folder_is_pointed_to_init_and_gets_an_example(self):
        game = self.game()
        self.assertIn("assetlint init", game.run().stderr)
        self.assertIn("# files:", self.learn(game))
        self.assertEqual(game.findings(), [])

    def test_it_names_the_ready_configuration_that_fits(self):
        game = self.game("custom/gltf")
        game.remove("assetlint.yaml")
        self.assertIn('# extends: ["gltf"]', self.learn(game))
