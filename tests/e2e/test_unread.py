"""A pass means that the content was checked: what could not be read fails, and is counted."""

import ctypes
import os
import subprocess

from repositories import CONFIG, HOOK, RepositoryTest
from support import ENVIRONMENT, PROGRAM, png

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'3c' * 32}\nsize 90\n"
TOO_DEEP = "[" * 300 + "]" * 300
SCENE = ('[gd_scene format=3]\n[ext_resource type="Texture2D" path="res://{}" id="1"]\n'
         '[node name="Root" type="Sprite2D"]\ntexture = ExtResource("1")\n')
SETTINGS = 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n'


def obey_file_modes():
    """Drops the two capabilities with which root reads any file."""
    for capability in (1, 2):
        getattr(ctypes.CDLL(None), "prctl", lambda *_: 0)(24, capability, 0, 0, 0)


class GateTest(RepositoryTest):
    def godot(self, folder=""):
        game = self.repository()
        game.write(f"{folder}project.godot", SETTINGS)
        game.write(f"{folder}main.tscn", SCENE.format("art/moon.png"))
        game.write(f"{folder}art/moon.png", png())
        return game

    def errors(self, game, *arguments):
        return [fault[6:] for fault in game.faults(*arguments) if fault.startswith("error")]


class Unreadable(GateTest):
    def check_without(self, game, path):
        (game.root / path).chmod(0)
        try:
            if not subprocess.run(["test", "-r", game.root / path], preexec_fn=obey_file_modes, check=False).returncode:
                self.skipTest("file modes do not bind this user")
            return subprocess.run([PROGRAM, "check"], cwd=game.root, env=ENVIRONMENT, capture_output=True,
                                  text=True, preexec_fn=obey_file_modes, check=False)
        finally:
            (game.root / path).chmod(0o755)

    def test_content_that_is_needed_fails_the_run(self):
        game = self.godot()
        for path, count in (("main.tscn", "1 file"), ("art/moon.png", "1 file"), ("art", "1 folder")):
            with self.subTest(path):
                self.assert_status(self.check_without(game, path), 1, "error[unreadable]", f"; {count} not read.")

    def test_what_the_check_can_do_without_does_not(self):
        game = self.godot()
        for path in ("README.md", "notes.txt", "spare.json", ".cache/a.tscn", "raw/.gdignore", "raw/a.tscn"):
            game.write(path, "")
            with self.subTest(path):
                self.assert_status(self.check_without(game, path), 0)

    def test_a_folder_that_no_glob_reaches_is_needed_only_if_a_reference_leads_there(self):
        game = self.project()
        game.edit("assetlint.yaml", '"items.json"', '"/items.json"')
        game.write("private/key.png", png())
        self.assert_status(self.check_without(game, "private"), 0)
        self.assert_status(self.check_without(game, "levels"), 1, "error[unreadable]")
        game.level("cave", images=["private/key.png"])
        self.assert_status(self.check_without(game, "private"), 1, "error[unreadable]")

    def test_a_folder_that_could_not_be_searched_for_games_is_named(self):
        game = self.godot("client/")
        game.write("server/project.godot", SETTINGS)
        self.assert_status(self.check_without(game, "server"), 0, "'server' could not be searched", "1 folder not read")

    def test_since_a_baseline_or_ignore_excuses_it_and_the_last_line_still_counts_it(self):
        game = self.project()
        game.write("levels/deep.json", TOO_DEEP)
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["error too-large levels/deep.json:1"])
        game.commit()
        self.assert_status(game.run("check", *HOOK), 0, "no errors; 1 file not read.")
        game.run("check", "--write-baseline")
        self.assert_status(game.run("check"), 0, "; 1 file not read.")
        game.remove("assetlint-baseline.json")
        game.write("assetlint.yaml", CONFIG + "ignore: [{ rule: too-large }]\n")
        self.assert_status(game.run("check"), 0, "; 1 file not read.")

    def test_lfs_pointers_pass_and_are_counted(self):
        game = self.godot()
        game.write("art/moon.png", POINTER)
        game.write("cave.tscn", POINTER)
        self.assert_status(game.run("check"), 0, "; 2 files not read (2 LFS pointers).")
        self.assertIn("cave.tscn: not read: it is a Git LFS pointer\n", game.run("check", "--verbose").stderr)
        summary = game.report()["summary"]
        self.assertEqual((summary["unread"], summary["lfs_pointers"]), (2, 2))

    def test_an_empty_project_file_is_an_error(self):
        game = self.godot()
        for text in ("", "\r\n"):
            game.write("project.godot", text)
            self.assertEqual(self.errors(game), ["corrupt-asset project.godot"])


class OldSyntaxErrors(GateTest):
    def with_broken_items(self, draft='["draft",]', more=""):
        game = self.project()
        game.write("assetlint.yaml", CONFIG.replace('["items.json"]', '["items*.json"]') + more)
        game.write("items-draft.json", draft)
        game.commit()
        return game

    def test_a_deleted_definition_is_missed_even_if_the_broken_file_mentions_it(self):
        game = self.with_broken_items('["draft", "not a lamp",]')
        game.write("items.json", '["key"]')
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["error undefined-id levels/town.json:9"])

    def test_a_new_name_is_missed_unless_the_broken_file_may_define_it(self):
        game = self.with_broken_items()
        game.level("cave", items=["draft", "rope"])
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["error undefined-id levels/cave.json:4"])
        game.commit()
        self.assertEqual(game.faults(*HOOK), [])

    def test_a_second_syntax_error_is_new_and_the_first_stays_old_wherever_it_moves(self):
        game = self.with_broken_items('[\n"draft",\n"axe" "bow"\n]')
        game.edit("items-draft.json", '"draft",\n', '"draft",\r\n"net",\r\n')
        game.stage()
        self.assertEqual(game.faults(*HOOK), [])
        game.edit("items-draft.json", '"net",', '"net",,')
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["error syntax-error items-draft.json:3"])

    def test_the_syntax_error_stands_alone_while_it_is_shown(self):
        game = self.with_broken_items()
        game.level("cave", items=["rope"])
        self.assertEqual(game.faults(), ["error syntax-error items-draft.json:1"])

    def test_neither_a_baseline_nor_ignore_hides_the_new_fault(self):
        for more in ("", "ignore: [{ rule: syntax-error }]\n", "exclude: [items-draft.json]\n"):
            game = self.with_broken_items(more=more)
            game.run("check", "--write-baseline")
            game.level("cave", items=["rope"])
            self.assertEqual(game.faults(), ["error undefined-id levels/cave.json:3"])

    def test_a_broken_scene_does_not_hide_the_loss_of_another_scenes_uid(self):
        game = self.godot()
        game.write("project.godot", SETTINGS.replace("res://main.tscn", "uid://b4moon"))
        game.edit("main.tscn", "format=3", 'format=3 uid="uid://b4moon"')
        game.write("draft.tscn", "[gd_scene format=")
        game.commit()
        game.git("rm", "main.tscn")
        self.assertEqual(self.errors(game, *HOOK), ["missing-asset project.godot:3"])

    def test_a_broken_sosage_object_does_not_hide_an_unknown_name_in_another(self):
        game = self.repository("sosage/healthy")
        objects = sorted(path.relative_to(game.root) for path in game.root.glob("**/objects/*.yaml"))
        door = next(path for path in objects if path.name == "door.yaml")
        game.write(next(path for path in objects if path != door), "a: [")
        game.commit()
        game.edit(door, "    - play: [ squeak ]\n", "    - show: [ zeppelin ]\n")
        game.stage()
        self.assertEqual([error.split()[0] for error in self.errors(game, *HOOK)], ["undefined-id"])

    def test_no_name_is_missed_that_a_broken_file_still_defines(self):
        """In every engine, each file in turn gets a conflict at its start, and that error is ignored."""
        for engine in ("ampere", "custom", "godot", "palico", "raylib-info", "red", "sosage", "unity", "unreal"):
            game = self.game(f"{engine}/healthy")
            root = game.report()["projects"][0]["root"]
            with open(game.root / root / "assetlint.yaml", "a", encoding="utf-8") as config:
                config.write("\noverrides: [{ paths: '*', rules: { merge-conflict: off, syntax-error: off } }]\n")
            for file in sorted(game.root.rglob("*")):
                if not file.is_file() or file.name == "assetlint.yaml" or b"\0" in (text := file.read_bytes()):
                    continue
                file.write_bytes(b"<<<<<<< ours\n=======\n>>>>>>> theirs\n" + text)
                output = game.run("check", "--format", "short").stdout
                file.write_bytes(text)
                with self.subTest(file=file.relative_to(game.root)):
                    self.assertNotRegex(output, r"error: .*\[(missing-asset|undefined-id)\]")


class Losses(GateTest):
    def test_a_commit_that_takes_the_main_file_and_leaves_the_game_is_stopped(self):
        for folder in ("", "client/"):
            game = self.godot(folder)
            game.write("other/project.godot", "config_version=5\n")
            game.commit()
            game.git("rm", f"{folder}project.godot")
            for arguments in (HOOK, ("--since", "HEAD")):
                self.assertEqual(self.errors(game, *arguments), [f"missing-asset {folder}project.godot"])
            game.commit()
            self.assertEqual(self.errors(game, "--rev", "HEAD", "--since", "HEAD~"),
                             [f"missing-asset {folder}project.godot"])

    def test_so_is_the_loss_of_any_engines_main_file(self):
        for fixture, paths in (("unity/healthy", ["ProjectSettings"]), ("custom/healthy", ["assetlint.yaml"])):
            game = self.repository(fixture)
            game.commit()
            game.git("rm", "-r", *paths)
            self.assert_status(game.run("check", *HOOK), 1, "this change takes away")

    def test_a_configuration_that_stays_behind_is_no_substitute(self):
        for config in ("version: 1\n", "engine: godot\n"):
            game = self.godot()
            game.write("assetlint.yaml", config)
            game.commit()
            game.git("rm", "project.godot")
            self.assertEqual(self.errors(game, *HOOK), ["missing-asset project.godot"])

    def test_an_emptied_description_of_a_custom_engine_is_a_loss(self):
        game = self.project()
        game.write("assetlint.yaml", "")
        game.stage()
        self.assertEqual(self.errors(game, *HOOK), ["missing-asset assetlint.yaml"])

    def test_a_game_may_be_moved_or_removed_whole(self):
        game = self.godot("client/")
        game.write("client/README.md", "A game")
        game.commit()
        game.git("mv", "client", "game")
        self.assertEqual(self.errors(game, *HOOK), [])
        game.commit()
        game.git("rm", "game/project.godot", "game/main.tscn")
        self.assertEqual(self.errors(game, *HOOK), [])

    def test_a_commit_that_takes_a_links_target_is_stopped(self):
        for link, target in (("art", "../store"), ("art/moon.png", "../../store/moon.png")):
            game = self.godot("game/")
            game.remove(f"game/{link}")
            game.write("store/moon.png", png())
            os.symlink(target, game.root / "game" / link)
            game.commit()
            self.assertEqual(self.errors(game), [])
            game.git("rm", "-r", "store")
            for arguments in (HOOK, ()):
                self.assertEqual(self.errors(game, *arguments), [f"unreadable game/{link}"])

    def test_a_link_into_an_absent_submodule_is_a_warning(self):
        game = self.godot()
        game.write(".gitmodules", '[submodule "kit"]\n\tpath = kit\n\turl = ../kit\n')
        (game.root / "kit").mkdir()
        os.symlink("kit/tool.gd", game.root / "tool.gd")
        self.assertIn("warning unreadable tool.gd", game.faults())
        self.assertIn("a link into a submodule that is not checked out", game.run().stdout)

    def test_a_dangling_link_that_is_no_content_is_a_warning(self):
        game = self.godot()
        os.symlink("gone.md", game.root / "README.md")
        self.assertIn("warning unreadable README.md", game.faults())
