"""`fix` destroys nothing that cannot be had again, and says why it leaves a finding."""

import json
import os
import shutil

from editing import CONFIG, HERO, EditTest, state
from repositories import Repository
from support import png
from unity_support import guid_of

META = "art/hero.png.meta"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n"
TREE = "Assets/tree.png"
TREE_GUID = "7c0de5a1b2f34e68a9d01b2c3d4e5f60"
SETTINGS = "TextureImporter:\n  serializedVersion: 12\n  spritePixelsToUnits: 16\n"


class FixTest(EditTest):
    def leaves(self, game, *words, arguments=(), **options):
        before = state(game)
        self.assert_status(game.run("fix", *arguments, **options), 0, "Nothing was changed", *words)
        self.assertEqual(state(game), before)

    def committed(self):
        game = self.small()
        game.git("init")
        game.commit()
        return game

    def unity(self):
        game = self.repository("unity/healthy")
        game.commit()
        return game

    def add_tree(self, game, path=TREE, guid=TREE_GUID, settings=SETTINGS):
        game.write(path, png(3, 5))
        game.write(f"{path}.meta", f"fileFormatVersion: 2\nguid: {guid}\n{settings}")

    def guid(self, game, path):
        return json.loads(game.read(f"{path}.meta"))["guid"]


class Orphans(FixTest):
    def orphaned(self):
        game = self.committed()
        game.write("level.json", "{}")
        game.remove("art/hero.png")
        game.commit()
        return game

    def removes(self, game, path=META):
        self.succeed(game, "fix")
        self.assertFalse((game.root / path).exists())

    def test_the_only_copy_of_settings_stays(self):
        for has_git in (True, False):
            game = self.unity() if has_git else self.game("unity/healthy")
            self.add_tree(game)
            game.remove(TREE)
            self.leaves(game, "settings that no commit has")

    def test_settings_go_once_they_are_committed_unless_they_changed_since(self):
        game = self.unity()
        self.add_tree(game)
        game.commit()
        game.remove(TREE)
        game.edit(f"{TREE}.meta", "Units: 16", "Units: 2")
        game.stage()
        self.leaves(game, "settings that no commit has")
        game.edit(f"{TREE}.meta", "Units: 2", "Units: 16")
        self.removes(game, f"{TREE}.meta")

    def test_a_sidecar_goes_if_it_has_no_settings_or_those_of_another_asset(self):
        game = self.game("unity/healthy")
        self.add_tree(game, "Assets/bush.png", TREE_GUID[::-1])
        for settings in ("", "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n  userData:\n", SETTINGS):
            self.add_tree(game, settings=settings)
            game.remove(TREE)
            self.removes(game, f"{TREE}.meta")

    def test_an_uncommitted_asset_that_was_renamed_keeps_its_settings_within_reach(self):
        game = self.unity()
        self.add_tree(game, "Assets/bush.png", TREE_GUID[::-1])
        self.add_tree(game)
        game.move(TREE, "Assets/oak.png")
        self.leaves(game, "move 'tree.png.meta' to it")

    def test_each_of_the_ignore_files_of_git_counts(self):
        for path, rule in ((".git/info/exclude", "*.png"), ("../ignored", "hero.png/")):
            game = self.orphaned()
            game.git("config", "core.excludesFile", str(game.root.parent / "ignored"))
            game.write(path, rule + "\n")
            self.leaves(game, "git ignores its asset")
            game.write(path, "")
            self.removes(game)

    def test_content_that_was_not_read_may_need_it(self):
        game = self.orphaned()
        game.write("cave.json", POINTER)
        self.leaves(game, "'cave.json' may refer to it")
        game.remove("cave.json")
        self.removes(game)

    def test_a_binary_scene_may_need_it(self):
        game = self.unity()
        self.add_tree(game, settings="")
        game.remove(TREE)
        self.add_tree(game, "Assets/Attic.unity", TREE_GUID[::-1], "")
        game.write("Assets/Attic.unity", bytes(8) + b"\0\0\0\x16" + bytes(60))
        self.leaves(game, "'Assets/Attic.unity' may refer to it")

    def test_text_that_no_reader_knows_may_hold_its_guid(self):
        game = self.orphaned()
        game.write("intro.dialogue", f"portrait {HERO}\n")
        self.leaves(game, "'intro.dialogue' holds its id")

    def test_another_project_may_need_it_even_if_only_one_is_named(self):
        game = self.repository()
        for name in ("kit", "game"):
            game.write(f"{name}/assetlint.yaml", CONFIG)
        game.write(f"kit/{META}", json.dumps({"guid": HERO, "source": "art/hero.png"}))
        for level in ({"near": ["../kit/art/hero.png"]}, {"guids": [HERO]}):
            game.write("game/level.json", json.dumps(level))
            for arguments in ((), ("kit",)):
                self.leaves(game, "'game/level.json' refers to it", arguments=arguments)
        game.write("game/level.json", "{}")
        self.removes(game, f"kit/{META}")


class Identity(FixTest):
    def test_a_different_image_of_the_same_name_does_not_get_the_guid(self):
        for is_committed in (False, True):
            game = self.committed()
            game.remove("art/hero.png")
            game.write("art/menu/hero.png", png(9, 9))
            game.write("art/menu.meta", json.dumps({"guid": HERO[::-1], "source": "art/menu"}))
            if is_committed:
                game.commit()
            self.leaves(game, "git shows that its content differs")

    def test_the_same_image_gets_it_among_namesakes(self):
        game = self.committed()
        game.move("art/hero.png", "art/a/hero.png")
        game.write("art/b/hero.png", png(9, 9))
        game.commit()
        self.succeed(game, "fix")
        self.assertEqual(self.guid(game, "art/a/hero.png"), HERO)
        self.assertNotEqual(self.guid(game, "art/b/hero.png"), HERO)

    def test_without_git_a_namesake_that_is_newer_than_the_sidecar_is_another_file(self):
        game = self.small()
        game.write("assetlint.yaml", CONFIG.replace("folders: true, ", ""))
        game.move("art/hero.png", "art/menu/hero.png")
        os.utime(game.root / META, (1e9, 1e9))
        self.leaves(game, "it is newer than")

    def test_a_new_image_at_the_path_of_a_deleted_one_gets_a_new_guid(self):
        game = self.unity()
        self.add_tree(game)
        game.commit()
        game.remove(TREE, f"{TREE}.meta")
        game.commit()
        for image, is_the_old in ((png(3, 5), True), (png(9, 9), False)):
            game.write(TREE, image)
            self.succeed(game, "fix")
            self.assertEqual(guid_of(game, TREE) == TREE_GUID, is_the_old)
            game.remove(f"{TREE}.meta")
        game.commit()
        self.leaves(game, "an earlier file")

    def test_nothing_is_drawn_or_removed_when_git_is_absent_or_refuses(self):
        game = self.unity()
        game.remove("Assets/Art/Brass.mat.meta")
        self.add_tree(game, settings="")
        game.remove(TREE)
        self.leaves(game, "only git can show", env={"PATH": str(game.root)})
        game.write(".git/HEAD", "damaged")
        self.leaves(game, "only git can show")

    def test_a_shallow_clone_draws_no_guid_for_a_committed_asset(self):
        game = self.unity()
        game.remove("Assets/Art/Brass.mat.meta")
        game.commit()
        self.leaves(game.clone("shallow", "--depth", "1"), "shallow clone")

    def test_a_repository_inside_the_project_is_asked_for_its_own_files(self):
        game = self.unity()
        art = Repository(game.root / "Assets/Art")
        art.git("init")
        self.add_tree(game, "Assets/Art/tree.png")
        art.commit()
        art.remove("tree.png.meta")
        self.succeed(game, "fix")
        self.assertEqual(guid_of(game, "Assets/Art/tree.png"), TREE_GUID)

    def test_no_sidecar_is_written_beside_one_that_differs_in_case(self):
        game = self.game("unity/healthy")
        for folder in ("audio", "Audio"):
            self.add_tree(game, f"Assets/{folder}/tree.png", TREE_GUID[:-1] + str(ord(folder[0]) % 10), "")
        game.write("Assets/audio.meta", f"fileFormatVersion: 2\nguid: {TREE_GUID}\nfolderAsset: yes\n")
        self.leaves(game, "collide with 'audio.meta'")

    def test_a_sidecar_in_the_twin_of_its_folder_keeps_its_guid(self):
        game = self.game("unity/healthy")
        self.add_tree(game, "Assets/Audio/Birds/tree.png", TREE_GUID[:-1] + "1", "")
        for path, key in ("audio", TREE_GUID[:-1] + "2"), ("audio/birds", TREE_GUID):
            game.write(f"Assets/{path}.meta", f"fileFormatVersion: 2\nguid: {key}\nfolderAsset: yes\n")
        self.assertIn("on Windows and macOS they are one folder", game.run("check").stdout)
        self.succeed(game, "fix")
        self.assertEqual(guid_of(game, "Assets/Audio/Birds"), TREE_GUID)

    def test_a_changed_guid_stays_while_unread_content_may_use_the_new_one(self):
        game = self.committed()
        game.edit(META, HERO, HERO[::-1])
        game.write("cave.json", POINTER)
        self.leaves(game, "'cave.json' may refer to it")

    def test_an_image_that_was_replaced_with_its_sidecar_keeps_its_own_guid(self):
        game = self.committed()
        game.edit(META, HERO, HERO[::-1])
        game.write("art/hero.png", png(9, 9))
        self.leaves(game, "it may be another asset")

    def test_a_changed_guid_stays_while_text_that_no_reader_knows_has_the_new_one(self):
        game = self.committed()
        game.edit(META, HERO, HERO[::-1])
        game.write("intro.dialogue", f"portrait {HERO[::-1]}\n")
        self.leaves(game, "'intro.dialogue' holds its id")

    def test_a_copied_folder_is_told_from_its_original_in_one_pass(self):
        game = self.unity()
        names = sorted(path.name for path in (game.root / "Assets/Art").glob("*.mat"))
        before = [guid_of(game, f"Assets/Art/{name}") for name in names]
        shutil.copytree(game.root / "Assets/Art", game.root / "Assets/A copy")
        game.commit()
        done, commands = game.run_traced("fix")
        self.assert_status(done, 0)
        self.assertEqual([guid_of(game, f"Assets/Art/{name}") for name in names], before)
        self.assertIn(commands.count("log"), (1, 2))
        self.assertEqual(game.faults(), [])


class Checkouts(FixTest):
    def test_what_a_sparse_checkout_leaves_out_is_neither_gone_nor_edited(self):
        game = self.unity()
        game.remove("Assets/Art/Brass.mat.meta")
        game.commit()
        game.git("sparse-checkout", "set", "--cone", "ProjectSettings", "Packages", "Assets/Prefabs")
        self.leaves(game, "git sparse-checkout add")

    def test_a_read_only_file_is_left(self):
        game = self.small()
        game.edit("level.json", "hero", "HERO")
        (game.root / "level.json").chmod(0o444)
        self.leaves(game, "read-only")

    def test_git_is_run_equally_often_for_few_projects_and_for_many(self):
        runs = []
        for count in (2, 12):
            game = self.repository()
            for n in range(count):
                game.write(f"{n}/assetlint.yaml", CONFIG)
                for name, guid in (("gone", f"{n:04}{HERO[4:]}"), ("lost", f"{HERO[:-4]}{n:04}")):
                    game.write(f"{n}/art/{name}.png", png(n + 1, ord(name[0])))
                    game.write(f"{n}/art/{name}.png.meta", json.dumps({"guid": guid, "source": f"art/{name}.png"}))
            game.commit()
            for n in range(count):
                game.remove(f"{n}/art/gone.png", f"{n}/art/lost.png.meta")
            done, commands = game.run_traced("fix")
            self.assert_status(done, 0, f"Mended {2 * count} findings")
            runs.append(len(commands))
        self.assertGreater(runs[0], 0)
        self.assertEqual(runs[0], runs[1])

    def test_json_says_what_was_left(self):
        game = self.game("unity/healthy")
        self.add_tree(game)
        game.remove(TREE)
        answer = json.loads(self.succeed(game, "fix", "--format", "json"))
        self.assertEqual((answer["changes"], [item["path"] for item in answer["warnings"]]), ([], [f"{TREE}.meta"]))
