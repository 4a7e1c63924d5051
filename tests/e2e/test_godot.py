"""Godot: scenes, sidecars and settings, one change at a time to a healthy game."""

import hashlib
import os

from support import GameTest, png

SHORE, KEEPER, PROJECT = "scenes/shore.tscn", "scenes/keeper.tscn", "project.godot"
POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n"
SCENE = '[gd_scene format=3]\n[node name="A" type="Node"]\n'


class GodotTest(GameTest):
    def healthy(self):
        return self.game("godot/healthy")

    def check_edits(self, cases, fixture="godot/healthy"):
        """Each case is a path, the old and the new text, and the faults that follow."""
        game = self.game(fixture)
        for path, old, new, *expected in cases:
            with self.subTest(f"{path}: {new}"):
                before = game.read(path)
                game.edit(path, old, new)
                found = game.faults()
                game.write(path, before)
                self.assertCountEqual(found, expected)

    def notes(self, game, rule):
        return [f["path"] for f in game.findings() if f["rule"] == rule]


class Scenes(GodotTest):
    def test_uid_first_and_path_second(self):
        both = 'uid="uid://bkeeper" path="res://art/keeper.png"'
        self.check_edits([
            (KEEPER, both, 'uid="uid://bkeeper" path="res://Art/keeper.png"', f"warning stale-reference {KEEPER}:4"),
            (KEEPER, both, 'uid="uid://bnone" path="res://art/keeper.png"', f"warning stale-reference {KEEPER}:4"),
            (KEEPER, both, 'uid="uid://bnone" path="res://Art/keeper.png"', f"error case-mismatch {KEEPER}:4"),
            (KEEPER, both, 'uid="uid://bnone" path="res://art/none.png"', f"error missing-asset {KEEPER}:4"),
            (KEEPER, both, 'uid="uid://B" path="res://art/keeper.png"', f"warning invalid-meta {KEEPER}:4"),
            (KEEPER, both, 'uid="uid://bkeeper"', f"error schema-error {KEEPER}:4"),
            (KEEPER, both, 'path="C:/art/keeper.png"', f"warning missing-asset {KEEPER}:4"),
            (KEEPER, both, 'path="res://sketches/tower.png"', f"error not-loaded {KEEPER}:4"),
            (KEEPER, both, 'path="res://sounds/horn.wav"', f"error type-mismatch {KEEPER}:4"),
            (KEEPER, f'"Texture2D" {both}', '"ImageTexture" path="res://sounds/horn.wav"',
             f"error type-mismatch {KEEPER}:4"),
            (KEEPER, both, 'path="res://ui/theme.tres"'),
            (KEEPER, both, 'uid="uid://aabkeeper" path="res:///art//./keeper.png"'),
            (KEEPER, both, 'path="..\\\\art\\\\keeper.png::1"'),
            (KEEPER, both, 'path="res://.godot/imported/any.ctex"'),
        ])

    def test_ids_and_order(self):
        script = '[ext_resource type="Script" path="../scripts/{}.gd" id=1]\n\n[sub_resource'
        self.check_edits([
            (KEEPER, 'ExtResource("1")', "ExtResource( 1 )"),
            (KEEPER, 'ExtResource("1")', 'SubResource("1")', f"error undefined-id {KEEPER}:11"),
            (KEEPER, "\n[sub_resource", script.format("keeper"), f"warning duplicate-id {KEEPER}:5"),
            (KEEPER, "\n[sub_resource", script.format("tides"), f"error duplicate-id {KEEPER}:5"),
            (KEEPER, '\n[node name="Keeper"', '[ext_resource type="A" path="gull.tscn" id=3]\n[node name="Keeper"',
             f"error syntax-error {KEEPER}:9"),
            (KEEPER, ' method="_on_draw"', "", f"error schema-error {KEEPER}:18"),
            (SHORE, '"Label" parent="."', '"Label" parent=""', f"error schema-error {SHORE}:31"),
            (SHORE, 'name="Score" ', "", f"error schema-error {SHORE}:31"),
            (KEEPER, '"CharacterBody2D"', '"CharacterBody2D" parent="."', f"error schema-error {KEEPER}:10"),
            (SHORE, 'instance=ExtResource("2_gull")', 'instance=ExtResource("3_score")',
             f"error type-mismatch {SHORE}:26"),
            (SHORE, '[node name="Score"', 'node name="Score"', f"warning syntax-error {SHORE}:31"),
            (KEEPER, "format=3", "format=2"),
            (KEEPER, "format=3", "format=5", f"warning version-mismatch {KEEPER}:1"),
        ])

    def test_nodes_are_followed_through_instances(self):
        self.check_edits([
            (KEEPER, 'name="Hand"', 'name="Arm"', f"warning undefined-id {SHORE}:26"),
            ("scenes/gull.tscn", 'name="Nap"', 'name="Rest"', f"warning undefined-id {SHORE}:36"),
            (SHORE, 'name="Body"', 'name="Head"', f"warning undefined-id {SHORE}:23"),
            (SHORE, 'name="Horn"', 'name="Score"', f"warning duplicate-id {SHORE}:31",
             f"warning undefined-id {SHORE}:36"),
            (SHORE, 'type="Label" parent="."', 'type="Label" parent="Hud"', f"error undefined-id {SHORE}:31"),
            (SHORE, 'type="Label" parent="."', 'type="Label" parent="@Box@2"', f"warning undefined-id {SHORE}:31"),
            (SHORE, 'to="Horn"', 'to="Cellar/Any"'),
            (SHORE, 'type="Label" parent="."', 'type="Label" parent="./Horn/../Horn"'),
            ("scenes/gull.tscn", "[node", "[nod", "error syntax-error scenes/gull.tscn:5"),
        ])

    def test_connections_saved_from_scene_tiles_are_one_finding(self):
        game = self.healthy()
        ends = [("Coin", "Coin/Glow"), ("@Area2D@7", "@Area2D@7"), ("Gone", "."), (".", "Lost"), ("Brick", "Brick")]
        lines = [f'[connection signal="hit" from="{a}" to="{b}" method="go"]\n' for a, b in ends]
        game.write("a.tscn", SCENE + "".join(lines) + 20 * lines[1])
        self.assertEqual(game.faults(), [f"warning undefined-id a.tscn:{line}" for line in (4, 5, 6)])
        self.assertIn("drops 23 connections", game.run().stdout)
        game.write("a.tscn", SCENE + lines[0] + lines[1])
        self.assertEqual(game.faults(), [f"warning undefined-id a.tscn:{line}" for line in (3, 4)])

    def test_a_renamed_parent_is_found_by_its_id(self):
        game = self.healthy()
        game.edit(KEEPER, 'name="Hand"', 'name="Arm" unique_id=77')
        game.edit(SHORE, 'Body/Hand"', 'Body/Hand" parent_id_path=PackedInt32Array(5, 77)')
        self.assertEqual(game.faults(), [])
        game.edit(KEEPER, "unique_id=77", "unique_id=78")
        self.assertEqual(game.faults(), [f"warning undefined-id {SHORE}:26"])

    def test_scenes_that_double_or_inherit_themselves_come_to_an_end(self):
        game = self.healthy()
        for n in range(300):
            game.write(f"s{n}.tscn",
                       f'[gd_scene format=3]\n[ext_resource type="PackedScene" path="s{(n + 1) % 300}.tscn" id=1]\n'
                       '[node name="R" instance=ExtResource(1)]\n[node name="A" parent="." instance=ExtResource(1)]\n'
                       f'[node name="C" type="Node" parent="{"A/" * 50}B"]\n')
        self.assertEqual([fault.split()[1] for fault in game.faults()], ["reference-cycle"])

    def test_regions_are_held_against_the_image(self):
        region = "Rect2(16, 0, 16, 16)"
        self.check_edits([
            (KEEPER, region, "Rect2(17, 0, 16, 16)", f"warning out-of-bounds {KEEPER}:8"),
            (KEEPER, region, "Rect2(32, 0, -16, 16)"),
            (KEEPER, region, "Rect2(99, 99, 0, 0)"),
        ])
        game = self.healthy()
        game.write("art/keeper.png", png(8, 8))
        self.assertEqual(game.faults(), [f"warning out-of-bounds {KEEPER}:8"])
        game.edit("art/keeper.png.import", "size_limit=0", "size_limit=64")
        self.assertEqual(game.faults(), [])

    def test_strings_in_properties(self):
        pasted = 'load_path = "res://.godot/imported/gull.png-{}.s3tc.ctex"'
        self.check_edits([
            (SHORE, "flip_h = true", pasted.format(hashlib.md5(b"res://art/gull.png").hexdigest())),
            (SHORE, "flip_h = true", pasted.format(hashlib.md5(b"res://gull.png").hexdigest()),
             f"error missing-asset {SHORE}:24"),
            (SHORE, "flip_h = true", 'next = "res://none.tscn"'),
            (SHORE, "flip_h = true", 'next = "uid://bnone"', f"warning missing-asset {SHORE}:24"),
            (SHORE, "flip_h = true", 'text = "uid://bnone"'),
            (SHORE, "flip_h = true", 'a = Resource("uid://bgull", "res://art/gull.png")'),
            (SHORE, "flip_h = true", 'a = [Resource("res://none.tres")]', f"error missing-asset {SHORE}:24"),
            (SHORE, "levels/cellar", "levels/attic", f"warning missing-asset {SHORE}:34"),
        ])

    def test_godot_3(self):
        self.check_edits([
            ("Frog.tscn", "format=2", "format=3", "error version-mismatch Frog.tscn:1"),
            ("Pond.tscn", 'path="res://Frog', 'uid="any" path="res://Frog'),
            ("frog.gd", "ripple.tres", "Frog.tscn", "error reference-cycle frog.gd:3"),
            (PROJECT, "[autoload]", '[locale]\ntranslations=PoolStringArray( "res://a.po" )\n[autoload]',
             f"error missing-asset {PROJECT}:9"),
        ], "godot/healthy-3")


class Sidecars(GodotTest):
    def test_what_the_editor_mends_is_no_error(self):
        meta = "art/gull.png.import"
        self.check_edits([
            (meta, 'source_file="res://art', 'source_file="res://old', f"warning stale-meta {meta}:10"),
            (meta, "[deps]", "valid=false\n[deps]", f"warning invalid-meta {meta}:8"),
            (meta, "uid://bgull", "", f"warning invalid-meta {meta}:5"),
            (meta, "[remap]", "\ufeff[remap]", f"warning syntax-error {meta}:1"),
            (meta, "mode=0", "mode=", f"error syntax-error {meta}:16"),
            ("scripts/tides.gd.uid", "uid://btides\n", "", "warning invalid-meta scripts/tides.gd.uid"),
            ("scripts/keeper.gd.uid", "uid://dkeeper\n", "\ufeffuid://dkeeper\r\nmore"),
        ])

    def test_an_empty_import_has_lost_its_settings(self):
        game = self.game()
        game.write(PROJECT, "config_version=4\n")
        game.write("a.png", png())
        game.write("a.png.import", "\r\n")
        self.assertEqual(game.faults(), ["warning invalid-meta a.png.import"])

    def test_a_build_of_godot_4_from_before_its_alpha_wrote_the_old_version(self):
        game = self.game()
        game.write("a.tscn", '[gd_scene format=3]\n[node name="A" type="Node"]\n')
        for mark, faults in ("&", []), ("", ["error version-mismatch a.tscn:1"]):
            game.write(PROJECT, f'config_version=4\n_global_script_classes=[{{\n"language": {mark}"GDScript"\n}}]\n')
            self.assertEqual(game.faults(), faults)

    def table(self, name, text):
        game = self.game()
        game.write(PROJECT, 'config_version=4\n[locale]\ntranslations=["res://text.de.translation"]\n')
        game.write(name, text)
        game.write(f"{name}.import", '[remap]\nimporter="csv_translation"\n')
        return game

    def test_the_case_of_a_translation_matters_before_it_is_made(self):
        game = self.table("Text.csv", "keys,de\nA,a\n")
        self.assertEqual(game.faults(), [f"error case-mismatch {PROJECT}:3"])
        game.run("fix")
        self.assertEqual(game.faults(), [])

    def test_empty_cells_count_under_a_locale_and_not_in_a_remark(self):
        game = self.table("text.csv", 'keys;de;notes\r\nA;"a\r\nb";\r\n# Menu;;\r\nB;;new\r\n1UP;;\r\nÉté;;\r\n'
                                      "?pluralrule;;a rule\r\n")
        self.assertEqual(game.faults(), [f"warning missing-translation text.csv:{line}" for line in (5, 6, 7)])

    def test_the_rows_that_lack_one_locale_share_a_heading(self):
        game = self.table("text.csv", "keys,de,fr\n" + "".join(f"K{i},a,\n" for i in range(30)))
        self.assertEqual((len(game.faults()), game.run().stdout.count("[missing-translation]")), (30, 1))

    def test_a_table_of_translations_must_be_utf_8(self):
        for encoding, expected in [("utf-8-sig", []), ("cp1252", ["warning syntax-error text.csv:2"]),
                                   ("utf-16", ["warning syntax-error text.csv"])]:
            game = self.table("text.csv", "keys,de\nDOOR,Tür\n".encode(encoding))
            self.assertEqual(game.faults(), expected)
            game.edit("text.csv.import", "csv_translation", "keep")
            self.assertNotIn("syntax-error", game.run().stdout)

    def test_an_orphan_is_ignored_whatever_it_holds(self):
        game = self.healthy()
        game.write("art/old.png.import", '[remap]\nuid="uid://bkeeper"\nx = [')
        self.assertEqual(game.faults(), ["warning orphan-meta art/old.png.import"])

    def test_a_project_without_any_gets_one_finding(self):
        game = self.healthy()
        game.edit("scripts/keeper.gd", "uid://blamp", "res://art/lamp.png")
        game.remove(*(path.relative_to(game.root) for path in game.root.rglob("*.import")))
        self.assertEqual(game.faults(), [f"warning missing-meta {PROJECT}"])

    def test_uid_files_are_expected_from_4_4_and_for_csharp_only_if_it_is_on(self):
        game = self.healthy()
        game.write("a.gd", "")
        game.write("B.cs", "")
        self.assertEqual(game.faults(), ["warning missing-meta B.cs", "warning missing-meta a.gd"])
        game.edit(PROJECT, '"C#", ', "")
        self.assertEqual(game.faults(), ["warning missing-meta a.gd"])
        game.edit(PROJECT, '"4.4"', '"4.3"')
        self.assertEqual(game.faults(), [])

    def test_a_collision_is_an_error_once_a_reference_carries_the_uid(self):
        game = self.healthy()
        game.edit("art/shell.png.import", "uid://bshell", "uid://bicon")
        self.assertEqual({fault.rsplit(" ", 1)[0] for fault in game.faults()}, {"warning guid-collision"})
        game.edit("art/shell.png.import", "uid://bicon", "uid://abkeeper")
        self.assertEqual(game.faults(), ["error guid-collision art/keeper.png.import:5",
                                         "error guid-collision art/shell.png.import:5"])

    def test_a_lost_uid_breaks_a_reference_unless_the_editor_derives_the_same(self):
        game = self.healthy()
        game.remove("art/lamp.png.import")
        self.assertCountEqual(game.faults(), ["error missing-asset scripts/keeper.gd:3",
                                              "warning missing-meta art/lamp.png"])
        game.write("Door.gd", "extends Node\n")
        game.edit("scripts/keeper.gd", "uid://blamp", derived_uid("Lighthouse", "res://door.gd", b"extends Node\n"))
        self.assertEqual(game.faults(), ["warning missing-meta Door.gd", "warning missing-meta art/lamp.png"])

    def test_only_an_image_can_come_to_own_the_uid_of_an_icon(self):
        game = self.game()
        game.write("art/icons/sun.png", png())
        game.write("gong.wav", POINTER)
        for uid, expected in [(derived_uid("Sun", "res://art/icons/sun.png", png()), []),
                              ("uid://bnone", ["warning missing-asset project.godot:4"])]:
            game.write("project.godot", f'config_version=5\n[application]\nconfig/name="Sun"\nconfig/icon="{uid}"\n')
            self.assertEqual([fault for fault in game.faults() if "missing-meta" not in fault], expected)

    def test_the_owner_of_a_uid_is_found_among_many_files_on_any_number_of_threads(self):
        game = self.game()
        for n in range(1, 61):
            game.write(f"art/{n:02}.png", png(n))
        for n in (1, 2, 17, 60):
            uid = derived_uid("Sun", f"res://art/{n:02}.png", png(n))
            game.write("project.godot", f'config_version=5\n[application]\nconfig/name="Sun"\nconfig/icon="{uid}"\n')
            for jobs in ("1", "4"):
                unused = {f["path"] for f in game.findings("--jobs", jobs) if f["rule"] == "unused-asset"}
                self.assertEqual(unused, {f"art/{k:02}.png" for k in range(1, 61) if k != n})

    def test_a_path_that_is_quoted_inside_a_json_string_is_a_use(self):
        game = self.game()
        game.write("project.godot", 'config_version=5\n[autoload]\nMain="*res://main.gd"\n')
        game.write("main.gd", 'extends Node\nvar notes = load("res://notes.json")\n')
        for name in ("one", "two"):
            game.write(f"art/{name}.png", png())
        for after in ("", r" caf\u00e9"):
            game.write("notes.json", r'{"a": "see \"res://art/one.png\"%s"}' % after)
            self.assertEqual([f["path"] for f in game.findings() if f["rule"] == "unused-asset"], ["art/two.png"])

    def test_an_unreadable_file_may_own_a_uid_until_a_reference_tells_which(self):
        game = self.healthy()
        game.write(KEEPER, POINTER)
        game.edit("scripts/keeper.gd", "uid://blamp", "uid://ckeeper")
        self.assertEqual(game.faults(), [])
        game.edit("scripts/keeper.gd", "uid://ckeeper", "uid://bnone")
        self.assertEqual(game.faults(), ["error missing-asset scripts/keeper.gd:3"])
        game.write("tower.scn", POINTER)
        self.assertEqual(game.faults(), [])
        self.assertEqual(self.notes(game, "unverified-reference"), ["scripts/keeper.gd"])
        game.edit(SHORE, "res://scenes/keeper", "res://scenes/Keeper")
        self.assertEqual(game.faults(), [f"error case-mismatch {SHORE}:3"])

    def test_an_image_must_be_what_its_name_says_unless_it_is_kept(self):
        game = self.healthy()
        game.write("art/shell.png", b"\xff\xd8\xff\xe0")
        self.assertEqual(game.faults(), ["error corrupt-asset art/shell.png"])
        game.write("art/shell.png.import", '[remap]\n\nimporter="keep"\n')
        self.assertEqual(game.faults(), [])

    def test_sounds_fonts_and_models_must_be_what_their_importer_reads(self):
        game, page, mp3, ogg = self.game(), b"<html>Not found", b"ID3" + bytes(60), b"OggS" + bytes(60)
        for version, name, content, severity in [
            (5, "a.wav", b"", "error"), (5, "a.wav", ogg, "error"), (5, "a.wav", page, "error"),
            (5, "a.ogg", ogg, None), (5, "a.ogg", mp3, "warning"), (5, "a.ogg", page, "warning"),
            (4, "a.ogg", ogg, None), (4, "a.ogg", mp3, "error"), (4, "a.ogg", page, "error"),
            (5, "a.mp3", bytes(60) + mp3, None), (5, "a.mp3", ogg, "warning"),
            (5, "a.ttf", b"OTTO", None), (5, "a.ttf", page, "warning"), (4, "a.ttf", b"", "error"),
            (5, "a.glb", b"glTF", None), (5, "a.glb", b"", "error"),
        ]:
            with self.subTest(version=version, name=name, content=content):
                importer = {"a.ttf": "font_data_dynamic", "a.glb": "scene"}.get(name, "wav")
                game.write(PROJECT, f"config_version={version}\n")
                game.write(name, content)
                game.write(f"{name}.import", f'[remap]\nimporter="{importer}"\n')
                found = game.faults()
                game.write(f"{name}.import", '[remap]\nimporter="keep"\n')
                self.assertEqual(game.faults(), [])
                game.remove(name, f"{name}.import")
                self.assertEqual(found, [f"{severity} corrupt-asset {name}"] if severity else [])

    def test_what_an_import_makes_counts_as_present(self):
        game = self.healthy()
        game.remove("text/lines.csv.import")
        game.write("text/lines.csv", "keys;en;fr;_note\nA;a;b;\n;;;\nB;a;;\n")
        self.assertCountEqual(game.faults(), ["warning missing-meta text/lines.csv",
                                              "warning missing-translation text/lines.csv:4"])
        game.write("text/lines.csv", "keys,en\n")
        self.assertIn(f"error missing-asset {PROJECT}:33", game.faults())
        game.write("text/lines.csv", POINTER)
        game.write("boat.glb", "glTF")
        game.write("boat.glb.import", '[params]\n_subresources={"meshes": {"Hull": {\n'
                                      '"save_to_file/path": "res://hull.res"}}}\n')
        game.edit(PROJECT, "ui/theme.tres", "hull.res")
        self.assertEqual(game.faults(), ["warning missing-meta text/lines.csv"])
        self.assertNotIn("boat.glb", self.notes(game, "unused-asset"))

    def test_a_moved_table_no_longer_makes_the_translations_that_its_sidecar_lists(self):
        game = self.healthy()
        game.move("text/lines.csv", "lines.csv")
        game.move("text/lines.csv.import", "lines.csv.import")
        self.assertEqual(game.faults(), ["warning stale-meta lines.csv.import:11"]
                         + 2 * [f"error missing-asset {PROJECT}:33"])


class Projects(GodotTest):
    def test_settings(self):
        self.check_edits([
            (PROJECT, "uid://bshore", "uid://bnone", f"error missing-asset {PROJECT}:7"),
            (PROJECT, "uid://bshore", "res://scripts/tides.gd", f"error type-mismatch {PROJECT}:7"),
            (PROJECT, "uid://bshore", ""),
            (PROJECT, "config/icon=", "run/main_scene.web=\"res://a.tscn\"\nconfig/icon=",
             f"error missing-asset {PROJECT}:9"),
            (PROJECT, "art/icon", "art/Icon", f"warning case-mismatch {PROJECT}:9"),
            (PROJECT, "scripts/tides", "scripts/tide", f"error missing-asset {PROJECT}:13"),
            (PROJECT, "res://addons/ruler/plugin.cfg", "ruler"),
            (PROJECT, "res://addons/ruler/plugin.cfg", "level", f"warning missing-asset {PROJECT}:17"),
            (PROJECT, "[gui]", '[mine]\nfile="res://none.txt"\n[gui]'),
            (PROJECT, "[gui]", "# looks\n[gui]", f"warning syntax-error {PROJECT}:19"),
            (PROJECT, "locale/", 'locale/translation_remaps={"res://art/gull.png": ["res://art/lamp.png:fr",\n'
             '"res://art/none.png:de"]}\nlocale/', f"warning missing-asset {PROJECT}:34"),
            ("export_presets.cfg", "art/icon", "art/none", "warning missing-asset export_presets.cfg:10"),
            ("addons/ruler/plugin.cfg", "plugin.gd", "main.gd", "error missing-asset addons/ruler/plugin.cfg:7"),
        ])

    def test_extensions(self):
        game = self.healthy()
        game.write("a.gdextension.uid", "uid://ba")
        entry = 'entry_symbol = "a"\n'
        for text, expected in [
            (entry + "compatibility_minimum = 4.1\n[libraries]\nlinux = \"a.so\"", []),
            (entry + 'compatibility_minimum = "4.4.1"\ncompatibility_maximum = "4"', []),
            (entry + 'compatibility_minimum = "4.10"', ["warning version-mismatch a.gdextension:3"]),
            (entry + "compatibility_minimum = 4.1\ncompatibility_maximum = 4.3",
             ["warning version-mismatch a.gdextension:4"]),
            (entry, ["error schema-error a.gdextension"]),
            ("compatibility_minimum = 4.1", ["error schema-error a.gdextension"]),
        ]:
            with self.subTest(text):
                game.write("a.gdextension", "[configuration]\n" + text)
                self.assertEqual(game.faults(), expected)

    def test_skipped_folders_and_nested_projects_claim_nothing(self):
        game = self.healthy()
        for folder in ["sketches", ".old", "viewer"]:
            game.write(f"{folder}/copy.tscn", SCENE.replace("]", ' uid="uid://bshore"]', 1))
        game.write("viewer/project.godot", 'config_version=5\n[application]\nrun/main_scene="res://copy.tscn"')
        game.write("script_templates/Node/a.gd", 'class_name Walker\nextends "_BASE_"')
        self.assertEqual([p["root"] for p in game.report()["projects"]], [".", "viewer"])
        self.assertEqual(game.faults(), [])
        game.edit(SHORE, "levels/cellar", "viewer/copy")
        self.assertEqual(game.faults(), [f"warning not-loaded {SHORE}:34"])

    def test_export_presets_name_files_and_keep_what_their_filter_includes(self):
        game = self.healthy()
        game.write("extra/a.tres", '[gd_resource type="Resource" format=3]\n[resource]\n')
        self.assertEqual([f["rule"] for f in game.findings()], ["unused-asset"])
        game.write("export_presets.cfg", '[preset.0]\ninclude_filter="*.none, extra/*"\nexport_path="res://out/a"\n'
                                         'export_files=PackedStringArray("res://gone.tscn")\n'
                                         '[preset.0.options]\napplication/icon="res://gone.ico"\n')
        self.assertEqual([(f["severity"], f["target"]) for f in game.findings()],
                         [("warning", "res://gone.tscn"), ("warning", "res://gone.ico")])

    def test_a_native_library_of_godot_3_may_not_be_built_yet(self):
        game = self.game("godot/healthy-3")
        game.write("a.gdnlib", '[entry]\nX11.64="res://bin/liba.so"\n[general]\nsymbol_prefix="godot_"\n')
        self.assertEqual([(f["severity"], f["rule"]) for f in game.findings() if f.get("line") == 2],
                         [("note", "unverified-reference")])

    def test_a_project_of_a_later_godot_is_a_warning(self):
        game = self.game()
        game.write(PROJECT, "config_version=6\n")
        self.assertEqual(game.faults(), [f"warning version-mismatch {PROJECT}:1"])

    def test_script_templates_are_where_the_settings_say(self):
        game = self.healthy()
        game.write("starters/a.gd", "class_name Walker\n")
        game.write("script_templates/a.gd", 'extends "res://_BASE_.gd"\n')
        game.write("starters/a.gd.uid", "uid://bstarter\n")
        game.edit(PROJECT, "[gui]", '[editor]\nscript/templates_search_path="res://starters/"\n[gui]')
        self.assertEqual(game.faults(), [])
        game.edit(PROJECT, "res://starters/", "res://")
        self.assertIn("error name-collision starters/a.gd:1", game.faults())

    def test_conflicts_in_files_that_only_scripts_and_importers_read(self):
        game = self.game()
        game.write(PROJECT, "config_version=5\n")
        for name in ["a.cfg", "a.gltf", "a.json", "a.po", "a.txt"]:
            game.write(name, "{\n<<<<<<< ours\n=======\n>>>>>>> theirs\n")
        game.write("a.gltf.import", '[remap]\nimporter="scene"\n')
        self.assertEqual(game.faults(), ["warning merge-conflict a.cfg:2"]
                         + [f"error merge-conflict a.{kind}:2" for kind in ("gltf", "json", "po")])

    def test_an_absent_add_on_is_not_taken_for_another(self):
        game = self.healthy()
        game.edit(PROJECT, "addons/ruler", "addons/compass")
        self.assertIn("install the add-on", game.run().stdout)

    def test_a_linked_folder_is_part_of_the_project(self):
        game = self.healthy()
        game.write("outer/project.godot", 'config_version=5\n[autoload]\nA="uid://dgull"\n')
        for folder in ["art", "sounds"]:
            os.symlink(f"../{folder}", game.root / "outer" / folder)
        os.symlink("..", game.root / "outer/loop")
        game.write("art/a.tscn", SCENE.replace("]", ' uid="uid://dgull"]', 1))
        game.remove(PROJECT)
        self.assertEqual(game.faults(), [])

    def test_uses_that_no_reference_states(self):
        game = self.healthy()
        for name in ["levels/floor_2.tscn", "levels/roof.tscn", "levels/floor_2.tres", "addons/ruler/a.tscn"]:
            game.write(name, SCENE)
        for name in ["boat_deck.png", "paint/red hull.png", "paint/blue.png", "paint/named.png"]:
            game.write(name, png())
        game.write("boat.gltf", '{"images": [{"uri": "paint/red%20hull.png"}]}')
        game.edit("scripts/tides.gd", "var finds", 'var boat = ["res://boat.gltf", "named.png"]\nvar finds')
        self.assertCountEqual(self.notes(game, "unused-asset"),
                              ["levels/roof.tscn", "levels/floor_2.tres", "paint/blue.png"])
        game.edit("scripts/tides.gd", '"named.png"', '"res://paint/", "res://levels/" + name')
        self.assertEqual(self.notes(game, "unused-asset"), [])

    def test_a_changed_uid_is_found_against_a_base(self):
        game = self.healthy()
        game.git("init", "-q")
        game.git("add", "-A")
        game.git("commit", "-qm", "base")
        game.write("scripts/tides.gd.uid", "uid://ctides\n")
        self.assertEqual(game.faults("--since", "HEAD"), ["warning guid-changed scripts/tides.gd.uid:1"])


class Edits(GodotTest):
    def test_a_move_rewrites_translations_and_built_paths(self):
        game = self.healthy()
        for source, target in [("text/lines.csv", "words.csv"), ("levels", "stages")]:
            self.assertEqual(game.run("mv", source, target).returncode, 0)
        self.assertIn('"res://words.fr.translation"', game.read(PROJECT))
        self.assertIn('"res://stages/floor_%d.tscn"', game.read("scripts/keeper.gd"))
        self.assertEqual(game.findings(), [])

    def test_fix_restores_the_uids_that_references_expect(self):
        game = self.healthy()
        game.remove("scripts/keeper.gd.uid")
        game.edit(KEEPER, "uid://bkeeper", "uid://bnone")
        game.run("fix")
        self.assertEqual(game.read("scripts/keeper.gd.uid"), "uid://dkeeper\n")
        self.assertEqual(game.read(KEEPER), self.healthy().read(KEEPER))


def derived_uid(name, path, content):
    """ResourceUID::create_id_for_path, written apart from the program's."""
    state = 1
    for text in name, path, hashlib.md5(content).hexdigest():
        state *= sum(code * 33 ** place for place, code in enumerate(reversed([5381, *map(ord, text)])))
    step, number, digits = 2 * 1442695040888963407 + 1, 0, ""
    state += step
    for half in 0, 32:
        state = (state * 6364136223846793005 + step) % 2 ** 64
        bits, turn = (state >> 18 ^ state) >> 27 & 0xFFFFFFFF, state >> 59
        number |= ((bits >> turn | bits << 32 - turn) & 0xFFFFFFFF) << half
    number %= 2 ** 63
    while number:
        number, digit = divmod(number, 34)
        digits = "abcdefghijklmnopqrstuvwxy012345678"[digit] + digits
    return "uid://" + digits
