"""`fix`: the repairs that have one right answer, and those that do not."""

import json
import re
import shutil

from editing import CONFIG, HERO, EditTest, state
from support import png

META = "art/hero.png.meta"
OTHER = "1a2b3c4d-0000-4000-8000-00000000abcd"


class Repairs(EditTest):
    def restores(self, game, harm):
        before = state(game)
        harm()
        self.assertNotEqual(state(game), before)
        self.succeed(game, "fix")
        self.assertEqual(state(game), before)

    def leaves(self, game):
        self.assertEqual([finding for finding in game.findings() if finding["fixable"]], [])
        self.refuse(game, ("fix",), "Nothing was changed", status=0)

    def committed(self, fixture=None):
        game = self.repository(fixture) if fixture else self.small()
        game.git("init")
        game.commit()
        return game

    def guid(self, game, path):
        return json.loads(game.read(f"{path}.meta"))["guid"]

    def copy(self, game, source, target, suffix=".meta"):
        for ending in ("", suffix):
            shutil.copy(game.root / (source + ending), game.root / (target + ending))

    def test_stale_fields_and_wrong_case(self):
        game = self.small()
        self.restores(game, lambda: game.edit(META, "art/", "old/"))
        self.restores(game, lambda: game.edit("level.json", "art/hero", "Art/HERO"))
        self.restores(game, lambda: game.move(META, "art/HERO.png.meta"))

    def test_findings_say_when_they_can_be_mended(self):
        game = self.small()
        game.write("level.json", '{"paths": ["art/Hero.png", "art/zero.png"]}')
        self.assertEqual([finding["fixable"] for finding in game.findings()], [True, False])
        self.assertEqual(game.run().stdout.count("'assetlint fix' can mend this"), 1)
        self.refuse(game, ("fix", "--dry-run"), '+{"paths": ["art/hero.png", "art/zero.png"]}', status=0)

    def test_a_wrong_case_that_fits_two_files_is_left(self):
        game = self.small()
        self.add_art(game, "art/Hero.png", OTHER)
        game.edit("level.json", "hero", "HERO")
        self.leaves(game)

    def test_what_the_configuration_hides_is_left(self):
        game = self.small()
        game.edit("level.json", "hero", "HERO")
        game.write("assetlint.yaml", CONFIG + "exclude: [level.json]\n")
        self.leaves(game)

    def test_a_sidecar_that_was_left_behind_follows_and_is_brought_up_to_date(self):
        game = self.small()
        game.move("art/hero.png", "art/new/hero.png")
        self.succeed(game, "fix")
        self.assertEqual(json.loads(game.read("art/new/hero.png.meta")), {"guid": HERO, "source": "art/new/hero.png"})

    def test_a_path_follows_a_rename_that_git_shows(self):
        game = self.committed()
        game.write("level.json", '{"paths": ["./art/hero.png"], "names": ["hero"]}')
        game.move("art/hero.png", "art/knight.png")
        self.assert_status(game.run("fix"), 0, "seems to be 'knight' now, but other code may use the old name")
        self.assertEqual(game.read("level.json"), '{"paths": ["./art/knight.png"], "names": ["hero"]}')
        self.assertEqual(self.guid(game, "art/knight.png"), HERO)

    def test_a_path_does_not_follow_the_backup_of_a_file_that_moved_and_changed(self):
        game = self.committed()
        game.move("art/hero.png", "art/backup.png")
        game.write("art/knight.png", png(16))
        self.assert_status(game.run("fix"), 0, "may be a copy if 'knight.png' is that file")
        self.assertIn("art/hero.png", game.read("level.json"))

    def test_a_path_follows_no_mere_copy(self):
        # Each row has the copies that are committed, those of them that then go, and the new ones.
        for old, gone, new in [(["art/twin.png"], [], []), (["other/hero.png"], [], []),
                               ([], [], ["art/first.png", "art/second.png"]),
                               (["art/twin.png"], ["art/twin.png"], ["art/first.png"]),
                               ([], [], ["build/hero.png"]), ([], [], ["build/icon.png"])]:
            with self.subTest(old=old, new=new):
                game = self.game("godot/healthy")
                game.write(".gitignore", "/build/\n")
                game.write("user.gd", 'const HERO = preload("res://art/hero.png")\n')
                for path in "art/hero.png", *old:
                    game.write(path, png() + b"hero")
                for command in ("init", "-q"), ("add", "."), ("commit", "-qm", "Start"):
                    game.git(*command)
                game.remove("art/hero.png", *gone)
                for path in new:
                    game.write(path, png() + b"hero")
                self.succeed(game, "fix")
                self.assertIn("res://art/hero.png", game.read("user.gd"))

    def test_a_sidecar_that_two_assets_could_own_is_left(self):
        game = self.small()
        game.write("assetlint.yaml", CONFIG.replace("folders: true, ", ""))
        game.move("art/hero.png", "art/a/hero.png")
        game.write("art/b/hero.png", png())
        self.leaves(game)

    def test_an_orphan_stays_while_a_broken_file_seems_to_need_it(self):
        game = self.small()
        game.remove("art/hero.png")
        for name in (HERO, "art/hero.png"):
            game.write("level.json", f'["{name}"')
            self.succeed(game, "fix")
            self.assertTrue((game.root / META).exists())
        game.write("level.json", '["other"')
        self.succeed(game, "fix")
        self.assertFalse((game.root / META).exists())

    def test_an_orphan_goes_only_if_nothing_needs_it(self):
        game = self.small()
        game.remove("art/hero.png")
        self.leaves(game)
        game.write("level.json", json.dumps({"guids": [HERO]}))
        self.leaves(game)
        game.write("level.json", "{}")
        game.write(".gitignore", "*.png\n")
        self.leaves(game)
        game.remove(".gitignore")
        self.assertIn("remove 'hero.png.meta'", self.succeed(game, "fix"))
        self.assertFalse((game.root / META).exists())

    def test_a_new_sidecar_is_copied_only_from_ones_without_settings(self):
        game = self.small()
        game.write("art/new.png", png())
        self.succeed(game, "fix")
        self.assertRegex(self.guid(game, "art/new.png"), r"^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-")
        self.assertEqual(game.faults(), [])
        game.remove("art/new.png.meta")
        game.edit(META, "{", '{"width": 8, ')
        self.leaves(game)

    def test_each_engine_writes_a_sidecar_in_its_own_form(self):
        for fixture, path, suffix, form in (
                ("palico/healthy", "Orchard/Assets/new.png", ".meta", r'"FileName" : "new.png",\n.*-4'),
                ("unity/healthy", "Assets/new.png", ".meta", r"^fileFormatVersion: 2\nguid: [0-9a-f]{32}\n"),
                ("godot/healthy", "new.gd", ".uid", r"^uid://[a-y0-8]+\n$")):
            game = self.game(fixture)
            game.write(path, png() if path.endswith(".png") else "extends Node\n")
            self.succeed(game, "fix")
            self.assertRegex(game.read(path + suffix), form)
            self.assertEqual(game.faults(), [])

    def test_palico_fields_and_names(self):
        game = self.game("palico/healthy")
        meta = str(min(game.root.glob("Orchard/**/button.png.meta")))
        for old, new in (("button.png", "old/button.png"), ("Project", "Engine"), ("TextureAsset", "Scene")):
            self.restores(game, lambda: game.edit(meta, old, new))
        self.restores(game, lambda: game.edit("Orchard/Assets/Scenes/orchard.scene", "button.png", "Button.png"))

    def test_a_stale_path_beside_a_good_uid(self):
        game = self.game("godot/healthy")
        scene, path = next((scene, match[1]) for scene in sorted(game.root.rglob("*.tscn"))
                           if (match := re.search(r'uid="uid:\S+ (path="res://)', scene.read_text())))
        self.restores(game, lambda: game.edit(scene, path, path + "old/"))

    def test_a_lost_sidecar_comes_back_from_git(self):
        game = self.committed()
        self.restores(game, lambda: game.remove(META))
        self.restores(game, lambda: game.git("rm", META))
        self.restores(game, lambda: (game.remove(META), game.commit(), game.commit()))
        self.add_art(game, "art/staged.png", OTHER)
        game.stage()
        self.restores(game, lambda: game.remove("art/staged.png.meta"))

    def test_a_sidecar_that_refers_to_another_asset_comes_back_whole(self):
        game = self.repository("unity/healthy")
        other = re.search("guid: (.*)", game.read("Assets/Art.meta"))[1]
        path = "Assets/Art/Brass.mat.meta"
        game.write(path, game.read(path) + f"  icon: {{fileID: 2800000, guid: {other}, type: 3}}\n")
        game.commit()
        self.restores(game, lambda: game.remove(path))

    def test_an_old_guid_that_another_asset_has_taken_is_not_brought_back(self):
        game = self.committed()
        self.succeed(game, "mv", "art/hero.png", "art/star.png")
        game.write("art/hero.png", png())
        self.succeed(game, "fix")
        self.assertEqual((self.guid(game, "art/star.png"), game.faults()), (HERO, []))

    def test_git_knows_a_renamed_asset_by_its_content(self):
        for keeps_sidecar in (True, False):
            game = self.committed()
            game.move("art/hero.png", "art/star.png")
            if not keeps_sidecar:
                game.remove(META)
            self.succeed(game, "fix")
            self.assertEqual(json.loads(game.read("art/star.png.meta")), {"guid": HERO, "source": "art/star.png"})

    def test_git_knows_a_renamed_folder_by_the_names_in_it(self):
        game = self.committed("unity/healthy")
        sidecar = game.read("Assets/Prefabs.meta")
        game.move("Assets/Prefabs", "Assets/Things")
        self.succeed(game, "fix")
        self.assertEqual((game.read("Assets/Things.meta"), game.faults()), (sidecar, []))

    def test_a_copy_gets_a_new_guid_where_git_shows_the_original(self):
        for is_committed in (False, True):
            game = self.committed()
            self.copy(game, "art/hero.png", "art/copy.png")
            if is_committed:
                game.commit()
            self.succeed(game, "fix")
            self.assertEqual((self.guid(game, "art/hero.png"), game.faults()), (HERO, []))

    def test_a_collision_that_git_cannot_settle_is_left(self):
        game = self.small()
        self.add_art(game, "art/copy.png", HERO)
        self.leaves(game)
        game.git("init")
        self.leaves(game)
        game.commit()
        self.leaves(game)

    def test_a_moved_original_is_not_taken_for_the_copy(self):
        game = self.committed()
        self.add_art(game, "art/copy.png", HERO)
        game.commit()
        self.succeed(game, "mv", "art/hero.png", "art/star.png")
        game.commit()
        game.run("fix")
        self.assertEqual(self.guid(game, "art/star.png"), HERO)

    def test_a_reference_with_the_path_of_the_copy_stays_with_the_copy(self):
        game = self.committed("godot/healthy")
        script = str(min(game.root.rglob("*.gd.uid")).relative_to(game.root))[:-4]
        uid = game.read(f"{script}.uid").strip()
        game.write("copy.gd", "extends Node\n")
        game.write("copy.gd.uid", f"{uid}\n")
        game.write("user.tscn", f'[gd_scene format=3]\n[ext_resource type="Script" uid="{uid}" '
                                'path="res://copy.gd" id="1"]\n[node name="A" type="Node"]\n')
        self.succeed(game, "fix")
        self.assertIn(f'uid="{game.read("copy.gd.uid").strip()}" path="res://copy.gd"', game.read("user.tscn"))
        self.assertEqual((game.read(f"{script}.uid").strip(), game.faults()), (uid, []))

    def test_a_changed_guid_goes_back_with_what_uses_the_new_one(self):
        game = self.committed()
        game.write("new.json", json.dumps({"guids": [HERO]}))
        self.restores(game, lambda: (game.edit(META, HERO, OTHER), game.edit("new.json", HERO, OTHER)))
        game.edit(META, HERO, OTHER)
        game.commit()
        self.succeed(game, "fix", "--since", "HEAD~")
        self.assertEqual(self.guid(game, "art/hero.png"), HERO)

    def test_a_repository_that_git_refuses_still_gets_the_other_repairs(self):
        game = self.small()
        (game.root / ".git").mkdir()
        game.edit("level.json", "hero", "HERO")
        self.assert_status(game.run("fix"), 0, "Git was not asked", "Mended 1 finding")
