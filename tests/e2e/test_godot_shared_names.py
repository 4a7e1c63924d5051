"""Godot: translation keys, global uniforms, a theme's types and replicated properties."""

import json
import re
import unittest

import godot4
from editor import EditorTest, Refused
from test_godot_changes import ChangeTest
from test_godot_scripts import HEAD, READY, TOWER, lost

DIAL = "unique_name_in_owner = true\n"
TABLE = 'keys,en\nBELL_RING,Ring\n"Pull it",Pull it\n'
CATALOG = ('msgid ""\nmsgstr ""\n"Language: en\\n"\n\nmsgid "BELL_RING"\nmsgstr "Ring"\n\n'
           'msgid ""\n"Pull "\n"it"\nmsgstr "Pull it"\n\n#~ msgid "BELL_MUTE"\n#~ msgstr "Mute"\n')
SOURCES = [("words.csv", TABLE, "words.en.translation"), ("en.po", CATALOG, "en.po"),
           ("en.po", CATALOG.replace("\n", "\r\n"), "en.po")]


def untranslated(place):
    return f"warning missing-translation {place}"


class Translations(ChangeTest):
    def faults(self, *options):
        return [fault for fault in self.g.faults(*options) if "missing-meta" not in fault]

    def list_translations(self, *paths):
        settings = self.g.read("project.godot").partition("[internationalization]")[0]
        listed = ", ".join(f'"res://{path}"' for path in paths)
        self.g.write("project.godot",
                     f"{settings}[internationalization]\nlocale/translations=PackedStringArray({listed})\n")

    def each_source(self):
        for path, text, listed in SOURCES:
            self.g.write(path, text)
            self.list_translations(listed)
            yield path
            self.g.remove(path)

    def say(self, code):
        self.g.write("crier.gd", f"extends Node\nfunc cry():\n\t{code}\n")

    def test_a_key_in_code(self):
        for path in self.each_source():
            for code, is_lost in [('tr("BELL_RING")', False), ('tr("BELL_MUTE")', True), ('tr("menu.quit")', True),
                                  ('TranslationServer.translate("BELL_MUTE")', True), ('tr("Let go")', False),
                                  ('tr("BELL_" + name)', False), ('get_child(0).translate("BELL_MUTE")', False),
                                  ('tr("BELL_MUTE"); TranslationServer.add_translation(null)', False)]:
                with self.subTest(path=path, code=code):
                    self.say(code)
                    self.assertEqual(self.faults(), [untranslated("crier.gd:3")] * is_lost)

    def test_a_text_in_a_scene_must_start_as_other_keys_do(self):
        tower = self.g.read(TOWER)
        for _ in self.each_source():
            for text, is_lost in ("BELL_RING", False), ("BELL_MUTE", True), ("PLAYER_NAME", False), ("BELL_2", False):
                self.g.write(TOWER, tower.replace(DIAL, f'{DIAL}text = "{text}"\n'))
                self.assertEqual(self.faults(), [untranslated(f"{TOWER}:16")] * is_lost, text)

    def test_a_sentence_counts_if_the_change_takes_its_entry_away(self):
        self.say('tr("Pull it")')
        for path in self.each_source():
            self.g.commit()
            self.g.edit(path, '"Pull ', '"Push ')
            self.assertEqual((self.faults(), self.faults("--since", "HEAD")), ([], [untranslated("crier.gd:3")]))

    def test_a_translation_whose_keys_we_cannot_read_may_have_any(self):
        self.say('tr("BELL_MUTE")')
        self.g.write("words.csv", TABLE)
        self.assertEqual(self.faults(), [])
        self.g.write("more.mo", "compiled")
        self.list_translations("words.en.translation", "more.mo")
        self.assertEqual(self.faults(), [])

    def test_a_near_key_of_a_table_is_suggested(self):
        self.say('tr("BELL_RIGN")')
        self.g.write("words.csv", TABLE)
        self.list_translations("words.en.translation")
        self.assertIn("BELL_RING", [f.get("suggestion") for f in self.g.findings()])

    @unittest.skipUnless(godot4.ENGINE, "Godot 4 is not installed")
    def test_the_engine_shows_a_lost_key_as_it_is(self):
        self.g.write("probe.gd", 'extends SceneTree\nfunc _init():\n\tTranslationServer.set_locale("en")\n'
                                 '\tprint("verdict ", tr("BELL_RING"), " ", tr("BELL_MUTE"))\n\tquit()\n')
        for _ in self.each_source():
            godot4.run_engine(self.g, "--import")
            printed = godot4.run_engine(self.g, "-s", "probe.gd")
            self.assertEqual(re.findall("verdict (.*)", printed), ["Ring BELL_MUTE"])


class GlobalUniforms(ChangeTest):
    def test_a_shader_needs_the_setting_or_code_that_adds_it(self):
        self.g.write("project.godot", self.g.read("project.godot") + '[shader_globals]\nwind={"type": "float"}\n')
        add = "RenderingServer.global_shader_parameter_add"
        for uniform, code, is_lost in [
                ("global uniform float wind;", "pass", False),
                ("global uniform highp float rain;", "pass", True),
                ("uniform float rain;", "pass", False),
                ("#ifdef WET\nglobal uniform float rain;\n#endif", "pass", False),
                ("global uniform float rain;", f'{add}("rain", 1, 0.0)', False),
                ("global uniform float rain;", f'{add}("snow", 1, 0.0)', True),
                ("global uniform float rain;", f"{add}(name, 1, 0.0)", False),
                ("global uniform float rain;", 'ProjectSettings.set_setting("shader_globals/" + name, {})', False)]:
            with self.subTest(uniform=uniform, code=code):
                self.g.write("sway.gdshader", f"shader_type canvas_item;\n{uniform}\n")
                self.g.write("weather.gd", f"extends Node\nfunc go():\n\t{code}\n")
                self.assertEqual(self.g.faults(), [lost("sway.gdshader:2")] * is_lost)

    def test_code_sets_one_that_is_gone(self):
        self.g.edit("tower.gd", READY, '\tRenderingServer.global_shader_parameter_set("wind", 1.0)\n')
        self.assertEqual(self.g.faults(), [lost("tower.gd:9")])


class Themes(ChangeTest):
    def setUp(self):
        super().setUp()
        self.g.write("look.tres", '[gd_resource type="Theme" format=3]\n[resource]\nGilt/base_type = &"Label"\n')

    def test_a_variation_is_a_theme_s_or_the_engine_s(self):
        tower = self.g.read(TOWER)
        for name, is_lost in ("Gilt", False), ("HeaderLarge", False), ("LinkButton", False), ("Gold", True):
            self.g.write(TOWER, tower.replace(DIAL, f'{DIAL}theme_type_variation = &"{name}"\n'))
            self.assertEqual(self.g.faults(), [lost(f"{TOWER}:16")] * is_lost, name)

    def test_where_code_builds_themes_only_a_fresh_loss_counts(self):
        self.g.edit(TOWER, DIAL, f'{DIAL}theme_type_variation = &"Gilt"\n')
        self.g.edit("tower.gd", READY, '\tTheme.new().set_type_variation(name, "Label")\n')
        self.g.commit()
        self.g.edit("look.tres", "Gilt", "Gold")
        self.assertEqual((self.g.faults(), self.new_faults()), ([], [lost(f"{TOWER}:16")]))


class Replication(ChangeTest):
    def test_a_path_starts_at_the_synchronizer_s_root(self):
        at_bell = 'root_path = NodePath("../Bell")\n'
        for path, root, is_lost in [(".:position", "", False), ("Bell:clapper", "", False), ("Bell:tongue", "", True),
                                    ("Bell/Yoke:rotation", "", False), ("Yoke:rotation", "", True),
                                    ("Yoke:rotation", at_bell, False), (":clapper", at_bell, False),
                                    ("Yoke:rotation", 'root_path = NodePath("../..")\n', False)]:
            with self.subTest(path=path, root=root):
                self.g.write("peal.tscn", f'{HEAD}[ext_resource type="PackedScene" path="res://bell.tscn" id="1"]\n'
                                          '[sub_resource type="SceneReplicationConfig" id="2"]\n'
                                          f'properties/0/path = NodePath("{path}")\n[node name="Peal" type="Node2D"]\n'
                                          '[node name="Bell" parent="." instance=ExtResource("1")]\n'
                                          '[node name="Sync" type="MultiplayerSynchronizer" parent="."]\n'
                                          f'replication_config = SubResource("2")\n{root}')
                self.assertEqual(self.g.faults(), [lost("peal.tscn:4")] * is_lost)


class ReplicationInTheEditor(EditorTest):
    def test_a_rename_follows_a_path_unless_two_synchronizers_share_it(self):
        game = self.game("godot/healthy-painted")
        sign = ("meadow.tscn", 'name="Si|gn"')
        edits = json.dumps(self.start(game).initialize().ask("rename", *sign, newName="Board"))
        self.assertEqual(edits.count('"Board"'), 2)
        game.write("meadow.tscn", game.read("meadow.tscn")
                   + '[node name="Echo" type="MultiplayerSynchronizer" parent="Path"]\n'
                     'replication_config = SubResource("sent")\n')
        with self.assertRaisesRegex(Refused, "meadow.tscn:25 may use it"):
            self.start(game).initialize().ask("rename", *sign, newName="Board")
