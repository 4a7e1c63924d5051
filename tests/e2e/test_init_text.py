"""assetlint init on code, XML, INI, CSV and home-made text, and on games whose names are not all there."""

import json
import random
import re

from support import GameTest, png

NAMES = "ant bee cat dog eel fox gnu hen ibis jay koi lynx".split()
FORMATS = {
    "units/{}.ini": ("[unit]\nspeed=4\nimage=art/{}.png\n; image=art/old.png\n", "art/{}.png"),
    "units/{}.xml": ("<unit>\n <gfx>{}.png</gfx>\n <!-- <gfx>old.png</gfx> -->\n</unit>\n", "art/{}.png"),
    "units/{}.csv": ("legs,icon\n4,{}\n", "art/{}.png"),
    "units/{}.def": ('(unit\n  (legs 4)\n  (image "farm/{}"))\n', "art/farm/{}.png"),
    "units/{}.txt": ("ship Large\n\tsprite farm/{}\n\tmass 40\n", "art/farm/{}.png"),
    "src/{}.cs": ('var look = Content.Load<Texture2D>("Farm/{}");\n', "Content/Farm/{}.png"),
    "src/{}.cpp": ('auto look = load(data_folder() + "art/{}.png");\n', "data/art/{}.png"),
    "mods/{}.lua": ('register{{tiles = {{"{}.png^[brighten"}}}}\n', "mods/m{}/textures/{}.png"),
}


class DraftTest(GameTest):
    def pictures(self, place="art/{}.png", names=NAMES):
        game = self.game()
        for name in names:
            game.write(place.replace("{}", name), png())
        return game

    def learn(self, game):
        done = game.run("init")
        self.assertEqual(done.returncode, 0, done.stderr)
        return game.read("assetlint.yaml")

    def rules(self, draft):
        return len(re.findall(r"(?m)^      - ", draft))

    def kinds(self, game):
        return [" ".join(fault.split()[:2]) for fault in game.faults()]

    def known(self, game):
        return {edge["to"] for edge in json.loads(game.run("graph", "--format", "json").stdout)["edges"]}


class Formats(DraftTest):
    def test_one_rule_guards_each_format(self):
        for path, (text, place) in FORMATS.items():
            with self.subTest(path):
                game = self.pictures(place)
                for name in NAMES:
                    game.write(path.format(name + "_unit"), text.format(name))
                self.assertEqual(self.rules(self.learn(game)), 1)
                self.assertEqual(game.faults(), [])
                game.remove(place.replace("{}", "cat"))
                self.assertEqual([fault.split(":")[0] for fault in game.faults()],
                                 [f"error missing-asset {path.format('cat_unit')}"])

    def test_constants_share_one_rule_which_covers_the_next(self):
        for line in ('String {0} = "{1}.png";\n', 'String PIC_{0} = "{1}";\n', 'String {0} = "art/{1}";\n'):
            with self.subTest(line):
                game = self.pictures()
                text = "".join(line.format(name.upper(), name) for name in NAMES)
                game.write("Assets.java", text)
                self.assertEqual(self.rules(self.learn(game)), 1)
                game.write("Assets.java", text + line.format("MOLE", "mole"))
                self.assertEqual(game.faults(), ["error missing-asset Assets.java:13"])

    def test_keys_with_one_template_share_a_rule(self):
        game = self.pictures()
        game.write("a.json", json.dumps([{"icon" if name < "g" else "face": name} for name in NAMES]))
        self.assertIn("$..['icon','face']", self.learn(game))

    def test_credits_and_documentation_are_no_references(self):
        game = self.pictures()
        for path in ("data/list.txt", "data/CREDITS.txt", "docs/guide.txt"):
            game.write(path, "".join(f"image art/{name}.png\n" for name in NAMES))
        self.learn(game)
        game.remove("art/cat.png")
        self.assertEqual(game.faults(), ["error missing-asset data/list.txt:3"])

    def test_a_file_too_large_for_a_check_is_left_out(self):
        game = self.pictures()
        game.write("a.map", "".join(f"image art/{name}.png\n" for name in NAMES))
        game.write("b.map", "x " * 2_100_000)
        self.assertIn("!/b.map", self.learn(game))
        self.assertEqual(game.faults(), [])


class Exceptions(DraftTest):
    def listing(self, values, key="image"):
        game = self.pictures()
        game.write("data/all.cfg", "".join(f"{key}={value}\n" for value in values))
        return game

    def test_a_word_that_recurs_is_a_keyword(self):
        game = self.listing(NAMES + ["inherit"] * 20 + ["none", "7"])
        self.assertIn("^(inherit|none)$", self.learn(game))
        self.assertEqual(game.faults(), [])
        game.remove("art/cat.png")
        self.assertEqual(self.kinds(game), ["error missing-asset"])

    def test_folders_of_a_base_game_are_provided(self):
        game = self.listing([f"art/{name}.png" for name in NAMES] +
                            [f"art/base/{number}.png" for number in range(60)])
        self.assertIn('provided: ["art/base/*"]', self.learn(game))
        self.assertEqual(game.faults(), [])
        game.remove("art/cat.png")
        self.assertEqual(self.kinds(game), ["error missing-asset"])

    def test_a_provided_folder_never_covers_the_game_s_own_files(self):
        game = self.listing([f"{name}.png" for name in NAMES] + ["art/mole.png", "art/newt.png"])
        self.learn(game)
        game.remove("art/cat.png")
        self.assertIn("error missing-asset", self.kinds(game))

    def test_a_few_misses_warn_while_the_rest_are_guarded(self):
        game = self.listing([f"{name}.png" for name in NAMES + ["mole", "newt"]])
        self.learn(game)
        game.remove("art/cat.png")
        self.assertEqual(self.kinds(game), ["error missing-asset"] + ["warning missing-asset"] * 2)

    def test_many_misses_make_the_whole_rule_a_warning(self):
        game = self.listing([f"{name}.png" for name in NAMES + [name * 2 for name in NAMES[:8]]])
        self.assertIn("seem to come from elsewhere", self.learn(game))
        self.assertEqual(self.kinds(game), ["warning missing-asset"] * 8)

    def test_a_lone_miss_that_the_code_knows_only_warns(self):
        game = self.listing(NAMES + ["shadow"])
        game.write("draw.c", 'if (is(name, "shadow")) return;\n')
        self.learn(game)
        self.assertEqual(self.kinds(game), ["warning missing-asset"])

    def test_a_wrong_case_is_a_match_and_the_first_finding(self):
        game = self.listing(NAMES[:-1] + ["Lynx"])
        self.assertIn("12 of 12 values", self.learn(game))
        self.assertEqual(game.faults(), ["error case-mismatch data/all.cfg:12"])

    def test_a_word_that_is_often_in_another_case_may_be_a_title(self):
        game = self.listing(NAMES[:-1] + ["Lynx"] * 3)
        self.learn(game)
        game.remove("art/cat.png")
        self.assertEqual(self.kinds(game), ["error missing-asset"] + ["warning case-mismatch"] * 3)

    def test_backslashes_throughout_are_the_engine_s_way(self):
        game = self.listing([f"art\\{name}.png" for name in NAMES])
        self.learn(game)
        self.assertEqual(set(self.kinds(game)), {"warning case-mismatch"})

    def test_a_tie_goes_to_the_folder_that_is_named_like_the_key(self):
        for key, folder in (("portrait", "portraits"), ("bigIcon", "icons")):
            game = self.listing(NAMES, key)
            for name in NAMES:
                game.write(f"icons/{name}.png", png())
                game.write(f"portraits/{name}.png", png())
            self.assertIn(f'path: "{folder}/{{}}.png"', self.learn(game))

    def test_no_random_game_gets_an_error_for_names_that_come_from_elsewhere(self):
        dice = random.Random(1)
        for _ in range(12):
            path, (text, place) = dice.choice(list(FORMATS.items()))
            game = self.pictures(place)
            strangers = [f"{dice.choice(['', 'base/', 'x y ', 'mod:'])}zz{number}q"
                         for number in range(dice.choice([2, 5, 12, 60]))]
            for number, name in enumerate(NAMES + strangers + strangers):
                game.write(path.format(f"unit{number}"), text.format(name))
            draft = self.learn(game)
            self.assertEqual([fault for fault in game.faults() if fault.startswith("error")], [], draft)
            self.assertIn(place.replace("{}", "cat"), self.known(game), draft)


class Mentions(DraftTest):
    def test_names_that_code_puts_together_count_as_used(self):
        for code, files in (('show(pick("moss", 3))', ["art/moss.png", "art/big/moss.png"]),
                            ('show("step" .. n .. ".png")', ["art/step1.png", "art/step2.png"]),
                            ('show(format("art/step_%02d.png", n))', ["art/step_01.png", "art/step_02.png"]),
                            ('show("flower_" .. kind)', ["art/flower_rose.png"]),
                            ('show(kind .. "_top.png")', ["art/oak_top.png"]),
                            ('each("art/skies/")', ["art/skies/dawn.png", "art/skies/dusk.png"])):
            with self.subTest(code):
                game = self.pictures("{}", files + ["art/spare.png"])
                game.write("game.lua", code + "\n")
                self.learn(game)
                self.assertEqual(self.known(game), set(files))
                game.remove(files[0])
                self.assertNotIn("error missing-asset", self.kinds(game))
