"""`unused` lists only what can go, and `check` does not contradict it."""

import os
import re
import unittest

import unity_support as unity
from questions import CONFIG, QuestionTest, ask, level
from support import png

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'7a' * 32}\nsize 9000\n"
ALL_UNUSED = ["art/chest.bin", "art/scrap.bin", "attic.json"]
RAISED = "rules: { unused-asset: error }\n"


def listed(game, *arguments, cwd="."):
    return sorted(file["path"] for file in ask(game, "unused", *arguments, cwd=cwd)["files"])


def reasons(game):
    return {file["path"]: file["reason"] for file in ask(game, "unused")["withheld"]}


def reported(game, *arguments, cwd="."):
    return sorted(f["path"] for f in game.findings(*arguments, cwd=cwd) if f["rule"] == "unused-asset")


def commit(game):
    game.git("init", "-q")
    game.git("add", "-A")
    game.git("commit", "-qm", "A change")


class Mentions(QuestionTest):
    def test_a_mention_withholds_with_its_place(self):
        game = self.small_game()
        game.write("talk.dialogue", "Hello.\nshow art/scrap.bin\n")
        self.assertEqual(ask(game, "unused")["withheld"],
                         [{"path": "art/scrap.bin", "bytes": 7000, "reason": "mentioned in talk.dialogue:2:6",
                           "source": {"path": "talk.dialogue", "line": 2, "column": 6}}])
        for question in ("why", "refs"):
            self.assertIn("it is mentioned in talk.dialogue:2:6", game.run(question, "art/scrap.bin").stdout)

    def test_a_saved_answer_is_no_mention(self):
        game = self.small_game()
        for name, *question in [("graph.json", "graph"), ("graph.dot", "graph", "--format=dot"),
                                ("graph.html", "graph", "--format=html"), ("unused.json", "unused", "--format=json"),
                                ("report.json", "check", "--format=json"),
                                ("why.json", "why", "art/scrap.bin", "--format=json")]:
            answer = game.run(*question).stdout
            self.assertIn("scrap.bin", answer)
            for saved in answer, answer.replace("\n", "\r\n").encode("utf-16"):
                game.write(f"saved/{name}.txt", saved)
                self.assertEqual(listed(game), ALL_UNUSED, name)

    def test_a_mention_is_found_wherever_the_blocks_of_the_search_cut_it(self):
        game = self.small_game()
        for lead in range(52, 68):
            for end in "", "\n" * 80:
                game.write("talk.dialogue", "." * (lead - 1) + f" scrap.bin{end}")
                self.assertEqual(list(reasons(game)), ["art/scrap.bin"], (lead, end))

    def test_all_that_a_withheld_file_uses_or_mentions_is_withheld(self):
        game = self.small_game()
        game.write("attic.json", level(art=["chest"], notes=["see scrap.bin"]))
        self.assertEqual(listed(game), ALL_UNUSED)
        game.write("talk.dialogue", "goto attic.json\n")
        self.assertEqual(reasons(game), {"attic.json": "mentioned in talk.dialogue:1:6",
                                         "art/chest.bin": "still named by attic.json:2:9",
                                         "art/scrap.bin": "mentioned in attic.json:3:16"})

    def test_which_words_count(self):
        for source, text, is_withheld in [
                ("main.c", 'load("old_map");', True),
                ("main.c", "int old_map;", False),
                ("main.c", 'label("Old_Map");', False),
                ("main.c", '// load("maps/far/old_map.bin");', False),
                ("main.c", 'load("maps/" + name);', True),
                ("main.c", 'sprintf(path, "maps/%s.bin", name);', True),
                ("talk.dialogue", "travel old_map", True),
                ("talk.dialogue", "I lost my maps", False),
                ("README.md", "The old_map is gone.", False),
                ("README.md", "![](maps/far/old_map.bin)", True)]:
            with self.subTest(text):
                game = self.small_game()
                game.write("maps/far/old_map.bin", "x")
                game.write(source, text + "\n")
                self.assertEqual(list(reasons(game)), ["maps/far/old_map.bin"] * is_withheld)

    def test_a_guid_in_a_format_that_no_reader_knows(self):
        game = self.game("unity/healthy")
        unity.add(game, "Assets/logo.png", png())
        self.assertIn("Assets/logo.png", listed(game))
        game.write("store.xml", f'<logo id="{unity.guid("Assets/logo.png")}"/>')
        self.assertEqual(reasons(game)["Assets/logo.png"], "mentioned in store.xml:1:11")

    def test_a_guid_in_binary_terrain_data(self):
        game = self.game("unity/healthy")
        unity.add(game, "Assets/bark.png", png(), "0123456789abcdef1032547698badcfe")
        table = bytes.fromhex("00" "1032547698badcfe0123456789abcdef" "03000000" "00")
        unity.add(game, "Assets/Resources/Hills.asset", bytes(200_000) + table + bytes(5 << 20))
        self.assertEqual(reasons(game)["Assets/bark.png"], "mentioned in Assets/Resources/Hills.asset")

    def test_the_folder_of_all_content_withholds_no_subfolder(self):
        game = self.game("unity/healthy")
        unity.add(game, "Assets/Prefabs/logo.png", png())
        game.write("build.cs", 'var path = "Assets/" + name;')
        self.assertIn("Assets/Prefabs/logo.png", listed(game))
        game.write("build.cs", 'var path = "Assets/Prefabs/" + name;')
        self.assertIn("Assets/Prefabs/logo.png", reasons(game))


class UnreadContent(QuestionTest):
    def test_a_pointer_for_text_may_name_anything(self):
        game = self.small_game()
        game.write("cover.png", POINTER)
        self.assertEqual(listed(game), ALL_UNUSED)
        game.write("talk.dialogue", POINTER)
        answer = ask(game, "unused")
        self.assertEqual((answer["files"], answer["trust"]), ([], "none"))
        self.assertIn("'talk.dialogue' could not be read: it is a Git LFS pointer", answer["caveats"][0])

    def test_it_counts_only_if_it_stays(self):
        game = self.small_game()
        game.write("attic.json", POINTER)
        self.assertEqual(listed(game), ALL_UNUSED)
        game.write("talk.dialogue", "goto attic.json\n")
        self.assertEqual(listed(game), [])

    def test_a_model_names_no_sound(self):
        game = self.small_game()
        game.edit("assetlint.yaml", '"**/*.bin"', '"**/*.bin", "*.wav"')
        game.write("old.wav", "x")
        game.write("ship.fbx", POINTER)
        self.assertEqual(listed(game), ["old.wav"])

    def test_a_submodule_that_is_not_checked_out(self):
        game = self.small_game()
        game.write(".gitmodules", '[submodule "mods"]\n\tpath = mods\n\turl = ../mods\n')
        (game.root / "mods").mkdir()
        game.git("init", "-q")
        self.assertEqual(set(reasons(game).values()), {"may be used by mods, which could not be read"})
        self.assertEqual(ask(game, "deps", "mods")["unseen"], [{"path": "mods", "reason": "not-checked-out"}])

    def test_a_level_outside_a_sparse_checkout_still_uses_its_art(self):
        game = self.small_game()
        game.write("far/isle.json", level(art=["scrap"]))
        game.edit("start.json", '"town.json"', '"town.json", "far/isle.json"')
        commit(game)
        game.git("sparse-checkout", "set", "art")
        self.assertFalse((game.root / "far").exists())
        self.assertEqual(listed(game), ["art/chest.bin", "attic.json"])

    def test_deps_says_what_it_could_not_read(self):
        for content, reason in ((POINTER, "lfs-pointer"), ("{", "syntax-error")):
            game = self.small_game()
            game.write("lair.json", content)
            for target in ("lair.json", "start.json"):
                self.assertEqual(ask(game, "deps", target)["unseen"], [{"path": "lair.json", "reason": reason}])
                text = game.run("deps", target).stdout
                self.assertIn("This answer is incomplete: 'lair.json' could not be read", text)
                self.assertNotIn("no other file", text)
            self.assertEqual(ask(game, "deps", "town.json")["unseen"], [])
            for question in (["refs", "art/bat.bin"], ["why", "art/scrap.bin"], ["graph"]):
                self.assertEqual(ask(game, *question)["unseen"], [{"path": "lair.json", "reason": reason}])

    def test_deps_tells_a_leaf_from_a_format_that_it_does_not_read(self):
        game = self.small_game()
        game.write("cover.png", POINTER)
        game.write("talk.dialogue", "show art/scrap.bin\n")
        self.assertIn("weighs 9.0 kB, and pulls in no other file", game.run("deps", "cover.png").stdout)
        self.assertIn("what it pulls in is not known", game.run("deps", "talk.dialogue").stdout)

    @unittest.skipIf(os.geteuid() == 0, "root may read any file")
    def test_deps_of_a_file_without_permission(self):
        game = self.small_game()
        (game.root / "art/bat.bin").chmod(0)
        self.assertEqual(ask(game, "deps", "cave.json")["unseen"], [{"path": "art/bat.bin", "reason": "unreadable"}])


class Neighbours(QuestionTest):
    def two_games(self, uses, extra=""):
        """The game in `user` uses files of the one in `owner`, in which nothing is reached."""
        game = self.game()
        for root in ("owner", "user"):
            game.write(f"{root}/assetlint.yaml", re.sub(r"sidecars:\n.*\n", extra, CONFIG))
        game.write("owner/start.json", level())
        game.write("owner/cave.json", level(art=["bat"]))
        game.write("owner/art/bat.bin", "x")
        game.write("owner/art/scrap.bin", "x")
        game.write("user/start.json", level(uses=uses))
        commit(game)
        return game

    def test_check_and_unused_agree(self):
        for extra in ("", RAISED):
            for uses, unused in (([], ["art/bat.bin", "art/scrap.bin", "cave.json"]),
                                 (["../owner/art/scrap.bin"], ["art/bat.bin", "cave.json"]),
                                 (["../owner/cave.json"], ["art/scrap.bin"])):
                with self.subTest(uses=uses, extra=extra):
                    game = self.two_games(uses, extra)
                    expected = [f"owner/{path}" for path in unused]
                    self.assertEqual((listed(game), reported(game)), (expected, expected))

    def test_asking_about_one_game_still_sees_the_other(self):
        game = self.two_games(["../owner/cave.json"], RAISED)
        game.write("user/art/old.bin", "x")
        self.assertEqual(listed(game, cwd="owner"), ["art/scrap.bin"])
        self.assertEqual(reported(game, cwd="owner"), ["art/scrap.bin"])
        self.assertEqual(listed(game, "user"), ["user/art/old.bin"])

    def test_a_neighbour_with_a_faulty_configuration_lowers_the_trust(self):
        game = self.two_games([])
        game.write("user/assetlint.yaml", "version: [")
        answer = ask(game, "unused", "owner")
        self.assertEqual(answer["trust"], "low")
        self.assertIn("'user/assetlint.yaml' has a fault", answer["caveats"][0])


class RaisedRule(QuestionTest):
    def mentioned_game(self):
        game = self.small_game()
        game.write("assetlint.yaml", CONFIG + RAISED)
        game.write("talk.dialogue", "goto attic.json\n")
        return game

    def test_an_error_is_only_for_what_can_go(self):
        game = self.mentioned_game()
        self.assertEqual((game.faults(), listed(game)), (["error unused-asset art/scrap.bin"], ["art/scrap.bin"]))

    def test_an_override_raises_it_too(self):
        game = self.mentioned_game()
        game.write("assetlint.yaml", CONFIG + "overrides: [{ paths: [art/], rules: { unused-asset: warning } }]\n")
        self.assertEqual(game.faults(), ["warning unused-asset art/scrap.bin"])

    def test_losing_the_last_mention_is_a_new_finding(self):
        game = self.mentioned_game()
        commit(game)
        self.assertEqual(reported(game, "--since", "HEAD"), [])
        game.write("talk.dialogue", "Goodbye.\n")
        self.assertEqual(reported(game, "--since", "HEAD"), ["art/chest.bin", "attic.json"])
