"""Godot: names and values that are lost, where the verdict needs a second file or the base."""

import json

from repositories import RepositoryTest
from support import pointer
from test_godot_scripts import FIXTURE, HEAD, READY, TOWER, lost, scene

ROPE = 'rope = NodePath("Sally")\n'
EXTENSION = '[configuration]\nentry_symbol="start"\ncompatibility_minimum="4.1"\n[libraries]\n'


class ChangeTest(RepositoryTest):
    def setUp(self):
        self.g = self.repository(FIXTURE)
        self.g.commit()

    def new_faults(self):
        return self.g.faults("--since", "HEAD")


class Globals(ChangeTest):
    def test_an_extension_may_bring_a_name_unless_a_script_is_called_after_it(self):
        self.g.write("native.gdextension", EXTENSION)
        self.g.edit("tower.gd", READY, "\tVoxels.new()\n")
        self.assertEqual(self.g.faults(), [])
        self.g.write("voxels.gd", "extends Node\n")
        self.assertEqual(self.g.faults(), [lost("tower.gd:9")])

    def test_many_unknown_names_are_those_of_an_extension_that_is_installed_apart(self):
        self.g.edit("tower.gd", READY, "\tprint(A.a, B.b, C.c, D.d)\n")
        self.assertEqual(self.g.faults(), [lost("tower.gd:9")] * 4)
        self.g.edit("tower.gd", "D.d", "D.d, E.e")
        self.assertEqual(self.g.faults(), [])

    def test_a_name_may_come_from_a_base_a_plug_in_or_csharp(self):
        self.g.edit("bell.gd", "\tring()", "\tprint(Peal.LONG)")
        self.assertEqual(self.g.faults(), [lost("bell.gd:7")])
        for path, text in [("ringer.gd", self.g.read("ringer.gd") + "enum Peal {LONG}\n"),
                           ("plugin.gd", 'const NAME = "Peal"\nfunc go(it):\n\tit.add_autoload_singleton(NAME, "")\n')]:
            self.g.write(path, text)
            self.assertEqual(self.g.faults(), [], path)
            self.g.git("checkout", "ringer.gd")
        self.g.remove("plugin.gd")
        self.g.write("Belfry.csproj", "<Project/>")
        self.g.write("Peal.cs", "[GlobalClass] public partial class Peal : Node {}")
        self.assertEqual(self.g.faults(), [])

    def test_a_resource_is_asked_for_its_member(self):
        self.g.write("score.gd", "class_name Score\nextends Resource\nvar tempo\n")
        for member, expected in ("tempo", []), ("resource_path", []), ("pace", [lost("player.gd:3")]):
            self.g.write("player.gd", f"var score: Score\nfunc go():\n\tprint(score.{member})\n")
            self.assertEqual(self.g.faults(), expected, member)


class Doubts(ChangeTest):
    """Where code may supply a name, only the change that takes it away is reported."""

    def test_a_group(self):
        self.g.edit("tower.gd", READY, '\tadd_to_group(name)\n\tis_in_group("bells")\n\tis_in_group("bats")\n')
        self.g.edit(TOWER, 'type="Timer" parent="."', 'type="Timer" parent="." groups=["bells"]')
        self.g.commit()
        self.g.edit(TOWER, '"bells"', '"chimes"')
        self.assertEqual((self.g.faults(), self.new_faults()), ([], [lost("tower.gd:10")]))
        self.g.commit()
        self.assertEqual(self.new_faults(), [])

    def test_a_path_that_a_pack_may_hold(self):
        self.g.write("peal.tres", '[gd_resource type="Resource" format=3]\n[resource]\n')
        self.g.edit("tower.gd", READY, '\tprint("res://peal.tres")\n\tProjectSettings.load_resource_pack(name)\n')
        self.g.commit()
        self.g.remove("peal.tres")
        self.assertEqual((self.g.faults(), self.new_faults()), ([], ["warning missing-asset tower.gd:9"]))

    def test_a_new_use_is_no_loss(self):
        self.g.write("hours.gd", self.g.read("hours.gd") + "func _get(_name):\n\treturn 1\n")
        self.g.edit("tower.gd", READY, "\t$Tenor.swing()\n")
        self.g.commit()
        self.g.edit("tower.gd", "\t$Tenor.swing()\n", "\t$Tenor.swing()\n\tprint(Hours.swing)\n")
        self.assertEqual(self.new_faults(), [])


class Animations(ChangeTest):
    def add_tree(self, animation):
        self.g.edit("bell.tscn", '[node name="Bell"', '[sub_resource type="AnimationNodeAnimation" id="state"]\n'
                                                      f'animation = &"{animation}"\n[node name="Bell"')

    def rename_animation(self):
        self.g.edit("bell.tscn", '&"toll": ', '&"peal": ')
        self.g.edit("bell.tscn", 'autoplay = "toll"', 'autoplay = "peal"')

    def test_a_tree_names_an_animation_of_its_scene(self):
        self.add_tree("toll")
        self.assertEqual(self.g.faults(), [])
        self.rename_animation()
        self.assertEqual(self.g.faults(), [lost("bell.tscn:31")])

    def test_an_outer_scene_may_supply_it(self):
        self.add_tree("peal")
        self.g.edit(TOWER, '[node name="Tower"', '[sub_resource type="AnimationLibrary" id="more"]\n'
                                                 '_data = {&"peal": null}\n[node name="Tower"')
        self.g.edit(TOWER, '[node name="Sally"', '[node name="Motion" parent="Tenor"]\n'
                                                 'libraries = {&"": SubResource("more")}\n[node name="Sally"')
        self.assertEqual(self.g.faults(), [])

    def test_an_unknown_object_s_animation_is_lost_with_that_of_the_script_s_scene(self):
        self.g.write("Belfry.csproj", "<Project/>")
        self.g.write("Loft.cs", 'partial class Loft : Node2D { void Go() {\n_motion.Play("toll"); } }')
        self.g.write("loft.tscn", scene("Loft.cs", '[node name="Bell" parent="." instance=ExtResource("2")]\n').replace(
            "[node", '[ext_resource type="PackedScene" path="res://bell.tscn" id="2"]\n[node', 1))
        self.g.edit("tower.gd", READY, '\tget_child(0).play("toll")\n\tget_child(0).play("music")\n')
        self.g.commit()
        self.rename_animation()
        self.assertEqual((self.g.faults(), self.new_faults()), ([], [lost("Loft.cs:2"), lost("tower.gd:9")]))


class Models(ChangeTest):
    def model(self, node, animation="Sway-loop"):
        self.g.write("vane.gltf", json.dumps({"nodes": [{"name": "Mast", "extras": {"name": "Cock"}}, {"name": node}],
                                              "animations": [{"name": animation}]}))

    def setUp(self):
        super().setUp()
        self.model("Cock.001-col")
        self.g.write("vane.gltf.import", '[remap]\nimporter="scene"\n')
        self.g.write("vane.gd", 'extends Node2D\n@onready var cock = $Vane/Mast/Cock_001\n'
                                'func go():\n\t$Vane/AnimationPlayer.play("Sway")\n')
        self.g.write("vane.tscn", scene("vane.gd", '[node name="Vane" parent="." instance=ExtResource("2")]\n'
                                                   '[node name="Cock_001" parent="Vane/Mast"]\n').replace(
            "[node", '[ext_resource type="PackedScene" path="res://vane.gltf" id="2"]\n[node', 1))
        self.g.commit()

    def test_an_export_that_renames_a_node(self):
        self.model("Cock.001")
        self.assertEqual(self.new_faults(), [])
        self.model("Cock")
        self.assertEqual((self.g.faults(), self.new_faults()), ([], [lost("vane.gd:2"), lost("vane.tscn:7")]))

    def test_an_export_that_renames_an_animation(self):
        self.model("Cock.001", "Sway")
        self.assertEqual(self.new_faults(), [])
        self.model("Cock.001", "Turn")
        self.assertEqual((self.g.faults(), self.new_faults()), ([], [lost("vane.gd:4")]))

    def test_a_model_that_moves_into_lfs_loses_nothing(self):
        self.g.write("vane.gltf", pointer(900))
        self.assertEqual([fault for fault in self.new_faults() if "undefined-id" in fault], [])


class Properties(ChangeTest):
    def test_a_plain_path_counts_if_the_script_follows_paths_or_the_change_breaks_it(self):
        self.g.write("loft.gd", "extends Node2D\n@export var stops: Array[NodePath]\n")
        self.g.write("loft.tscn", scene("loft.gd", 'stops = [NodePath("A")]\n[node name="A" type="Node" parent="."]\n'))
        self.g.commit()
        self.g.edit("loft.tscn", 'name="A"', 'name="B"')
        self.assertEqual((self.g.faults(), self.new_faults()), ([], [lost("loft.tscn:5")]))
        self.g.write("loft.gd", self.g.read("loft.gd") + "func go():\n\tfor stop in stops:\n\t\tget_node(stop)\n")
        self.assertEqual(self.g.faults(), [lost("loft.tscn:5")])

    def test_the_empty_resource_that_the_editor_saves_for_a_missing_file(self):
        text = ('[gd_resource type="Resource" format=3]\n[sub_resource type="Resource" id="1"]\n'
                'metadata/__load_path__ = "res://peal.tscn"\n[resource]\n')
        self.g.write("chime.tres", text)
        self.g.write("addons/kit/chime.tres", text)
        self.assertEqual(self.g.faults(), ["warning empty-reference chime.tres:3"])

    def test_a_handler_s_name_may_leave_out_its_node_s_2d(self):
        self.g.write("loft.gd", "extends Node2D\nfunc _on_sight_area_body_entered(_body):\n\thide()\n")
        self.g.write("loft.tscn", scene("loft.gd", '[node name="SightArea2D" type="Area2D" parent="."]\n'))
        self.assertEqual(self.g.faults(), ["warning unconnected-handler loft.gd:2"])


class NamesInResources(ChangeTest):
    def test_uniforms(self):
        self.g.edit("tower.gd", READY, '\t$Dial.material.set_shader_parameter("shine", 1)\n')
        for code, is_found in [("uniform float shine = 1.0;", True), ("uniform lowp vec2 shine[4];", True),
                               ("uniform sampler2D shine : source_color;", True),
                               ("#define U(x) uniform float x\n", True),
                               ("uniform float gloss; const float shine = 1.0;", False)]:
            self.g.write("dial.gdshader", f"shader_type canvas_item;\n{code}")
            self.assertEqual(self.g.faults(), [] if is_found else [lost("tower.gd:9")], code)

    def test_states_nodes_and_conditions(self):
        self.g.write("tree.tres", '[gd_resource type="AnimationNodeBlendTree" format=3]\n'
                     '[sub_resource type="AnimationNodeStateMachineTransition" id="1"]\nadvance_condition = &"late"\n'
                     '[sub_resource type="AnimationNodeStateMachine" id="2"]\nstates/Rest/node = null\n'
                     '[resource]\nnodes/Swing/node = SubResource("2")\n')
        self.g.edit("tower.gd", READY, '\tget("parameters/Swing/playback").travel("Rest")\n'
                                       '\tset("parameters/conditions/late", true)\n')
        self.assertEqual(self.g.faults(), [])
        self.g.edit("tree.tres", '"late"', '"early"')
        self.assertEqual(self.g.faults(), [lost("tower.gd:10")])
        self.g.edit("tower.gd", "late", "%s")
        self.g.edit("tree.tres", "states/Rest", "states/Idle")
        self.assertEqual(self.g.faults(), [lost("tower.gd:9")])
        self.g.write("map.gd", "func travel(_to):\n\tpass\n")
        self.assertEqual(self.g.faults(), [])


class UnsetExports(ChangeTest):
    def test_what_the_code_does_with_the_variable_decides(self):
        self.g.edit(TOWER, ROPE, "")
        head = "extends Node2D\n@export var rope: Node2D\nfunc _on_tenor_rang():\n\tpass\n"
        for code, alone, beside_one_that_sets_it in [
                ("func _ready():\n\trope.show()", True, True),
                ("@onready var at = self.rope.position", True, True),
                ("func _ready():\n\tassert(rope != null)", True, True),
                ("func _ready():\n\tif visible:\n\t\trope.show()", True, False),
                ("func _ready():\n\tif visible: return\n\trope.show()", True, False),
                ("func pull():\n\trope.show()", True, False),
                ("func _ready():\n\tprint(rope)", False, False),
                ("func _ready():\n\tif rope:\n\t\trope.show()", False, False),
                ("func _ready():\n\tif is_instance_valid(rope):\n\t\trope.show()", False, False),
                ("func _ready():\n\trope = self\n\trope.show()", False, False),
                ("func pull(rope):\n\trope.show()", False, False),
                ("func pull(it):\n\tit.rope = it\n\trope.show()", False, False)]:
            with self.subTest(code):
                self.g.write("tower.gd", f"{head}{code}\n")
                self.g.write("other.tscn", HEAD + '[node name="Root" type="Node"]\n')
                self.assertEqual(self.g.faults(), [f"warning empty-reference {TOWER}:6"] * alone)
                self.g.write("other.tscn", scene("tower.gd", 'rope = NodePath(".")\n'))
                self.assertEqual(self.g.faults(), [f"warning empty-reference {TOWER}:6"] * beside_one_that_sets_it)

    def test_an_instance_may_fill_it_in(self):
        self.g.write("bell.gd", self.g.read("bell.gd") + "@export var mate: Node\nfunc _ready():\n\tmate.show()\n")
        self.assertEqual(self.g.faults(), ["warning empty-reference bell.tscn:30"])
        self.g.edit(TOWER, 'ExtResource("2")]\n', 'ExtResource("2")]\nmate = NodePath("..")\n')
        self.assertEqual(self.g.faults(), [])
        self.g.edit(TOWER, '[node name="Sally"',
                    '[node name="Treble" parent="." instance=ExtResource("2")]\n[node name="Sally"')
        self.assertEqual(self.g.faults(), [f"warning empty-reference {TOWER}:13"])

    def test_a_script_that_replaces_another_takes_over_its_values(self):
        self.g.write("keep.gd", 'extends "tower.gd"\n@export var gate: Node\n@onready var at = gate.name\n')
        self.g.write("keep.tscn", f'{HEAD}[ext_resource type="PackedScene" path="{TOWER}" id="1"]\n'
                                  '[ext_resource type="Script" path="keep.gd" id="2"]\n'
                                  '[node name="Keep" instance=ExtResource("1")]\nscript = ExtResource("2")\n')
        self.g.edit("project.godot", TOWER, "keep.tscn")
        self.assertEqual([f["target"] for f in self.g.findings()], ["gate"])
        self.g.write("keep.tscn", self.g.read("keep.tscn") + 'gate = NodePath(".")\n')
        self.assertEqual(self.g.faults(), [])

    def test_a_scene_that_was_not_read_excuses_only_what_it_may_set(self):
        self.g.edit(TOWER, ROPE, "")
        self.g.write("large.tscn", pointer(1 << 20))
        warning = f"warning empty-reference {TOWER}:6"
        self.assertIn(warning, self.g.faults())
        self.g.write("cut.tscn", f'{HEAD}[ext_resource type="PackedScene" path="{TOWER}" id="1"]\n[node name=')
        self.assertNotIn(warning, self.g.faults())
        self.g.remove("cut.tscn")
        self.g.edit("tower.gd", "func _ready", "func pull")
        self.assertNotIn(warning, self.g.faults())

    def test_less_proof_will_do_for_a_variable_that_the_change_clears(self):
        self.g.edit("tower.gd", "rope.name", "rope")
        self.g.commit()
        self.g.edit(TOWER, ROPE, "")
        self.assertEqual((self.g.faults(), self.new_faults()), ([], [f"warning empty-reference {TOWER}:6"]))


class RenamedExports(ChangeTest):
    def setUp(self):
        super().setUp()
        self.g.write("score.gd", "extends Resource\n@export var max_pace: int\n")
        self.g.write("score.tres", '[gd_resource type="Resource" format=3]\n'
                     '[ext_resource type="Script" path="res://score.gd" id="1"]\n'
                     '[resource]\nscript = ExtResource("1")\nmax_pace = 3\n')
        self.g.commit()

    def test_the_script_must_have_an_heir_to_the_name(self):
        stale = ["warning stale-reference score.tres:5"]
        for code, in_full, in_change in [("@export var _maxPace: int", stale, stale),
                                         ("@export var tempo: int", [], stale),
                                         ("@export var title: String", [], []),
                                         ("", [], []),
                                         ("@export var tempo: int\nfunc _set(_a, _b):\n\treturn true", [], [])]:
            with self.subTest(code):
                self.g.write("score.gd", f"extends Resource\n{code}\n")
                self.assertEqual((self.g.faults(), self.new_faults()), (in_full, in_change))

    def test_a_node_that_has_the_new_name_too_has_been_seen_to(self):
        self.g.write("tower.gd", self.g.read("tower.gd").replace("rope", "cord"))
        self.assertEqual(self.new_faults(), [f"warning stale-reference {TOWER}:8"])
        self.g.edit(TOWER, ROPE, ROPE + ROPE.replace("rope", "cord"))
        self.assertEqual(self.new_faults(), [])


class Handlers(ChangeTest):
    def test_the_connection_of_another_script_does_not_count(self):
        timer = '[node name="Clock" type="Timer" parent="."]\n'
        handler = "func _on_clock_timeout():\n\thide()\n"
        self.g.write("tower.gd", self.g.read("tower.gd") + handler)
        self.g.write("other.tscn", scene(
            "other.gd", timer + '[connection signal="timeout" from="Clock" to="." method="_on_clock_timeout"]\n'))
        self.g.write("other.gd", f"extends Node2D\n{handler}")
        self.assertEqual(self.g.faults(), ["warning unconnected-handler tower.gd:15"])
        self.g.write("other.gd", f"extends Node2D\n{handler}func go(it):\n\tit._on_clock_timeout()\n")
        self.assertEqual(self.g.faults(), [])

    def test_the_sender_may_be_in_a_scene_that_instances_the_script_s_own(self):
        self.g.write("bell.gd", self.g.read("bell.gd") + "func _on_clock_timeout():\n\thide()\n")
        self.assertEqual(self.g.faults(), ["warning unconnected-handler bell.gd:8"])
        self.g.write("large.tscn", pointer(1 << 20))
        self.assertIn("warning unconnected-handler bell.gd:8", self.g.faults())

    def test_only_a_broken_connection_of_its_own_signal_speaks_for_a_handler(self):
        self.g.edit(TOWER, "_on_tenor_rang", "_on_tenor_rung")
        self.assertEqual(self.g.faults(), [lost(f"{TOWER}:19")])
        self.g.edit(TOWER, 'signal="rang"', 'signal="hidden"')
        self.assertEqual(self.g.faults(), ["warning unconnected-handler tower.gd:13", lost(f"{TOWER}:19")])

    def test_a_script_that_no_scene_has_is_asked_for_its_own_signal(self):
        self.g.write("key.gd", 'extends Node\nsignal turned\nfunc go():\n'
                               '\temit_signal("rang")\n\temit_signal("turned")\n')
        self.assertEqual(self.g.faults(), ["warning undefined-id key.gd:4"])
        self.g.write("big_key.gd", 'extends "key.gd"\nsignal rang\n')
        self.assertEqual(self.g.faults(), [])

    def test_a_name_that_fits_no_node_is_reported_when_its_connection_goes(self):
        for path in "tower.gd", TOWER:
            self.g.edit(path, "_on_tenor_rang", "_on_hour")
        self.g.commit()
        self.g.edit(TOWER, '[connection signal="rang" from="Tenor" to="." method="_on_hour"]\n', "")
        self.assertEqual((self.g.faults(), self.new_faults()), ([], ["warning unconnected-handler tower.gd:13"]))

    def test_a_method_of_any_name_is_reported_when_its_last_connection_goes(self):
        swing = '[connection signal="timeout" from="Clock" to="Tenor" method="swing"]\n'
        self.g.edit(TOWER, swing, "")
        self.assertEqual(self.new_faults(), [])  # a key of the bell's animation still calls it
        self.g.edit("bell.tscn", '&"swing"', '&"hide"')
        self.assertEqual((self.g.faults(), self.new_faults()), ([], ["warning unconnected-handler bell.gd:6"]))
        self.g.edit("tower.gd", READY, "\t$Clock.timeout.connect($Tenor.swing)\n")
        self.assertEqual(self.new_faults(), [])

    def test_a_connection_may_go_with_its_sender(self):
        self.g.edit("bell.tscn", '&"swing"', '&"hide"')
        self.g.write(TOWER, self.g.read(TOWER).replace("Clock", "Gone").partition('[node name="Gone"')[0]
                     + '[connection signal="rang" from="Tenor" to="." method="_on_tenor_rang"]\n')
        self.assertEqual(self.new_faults(), [])

    def test_in_csharp(self):
        self.g.write("Door.tscn", scene("Door.cs", '[node name="Clock" type="Timer" parent="."]\n'))
        for more, expected in [("", ["warning unconnected-handler Door.cs:2"]),
                               ("void _Ready() { clock.Timeout += OnClockTimeout; }", [])]:
            self.g.write("Door.cs", f"partial class Door : Node2D {{\nvoid OnClockTimeout() {{ Hide(); }}\n{more} }}")
            self.assertEqual(self.g.faults(), expected)

    def test_a_generator_may_call_on_ready_from_a_notification(self):
        self.g.write("Door.tscn", scene("Door.cs"))
        for more, expected in [("", ["warning unconnected-handler Door.cs:2"]),
                               ("public override void _Notification(int what) => this.Notify(what);", [])]:
            self.g.write("Door.cs", f"partial class Door : Node2D {{\nvoid OnReady() {{ Hide(); }}\n{more} }}")
            self.assertEqual(self.g.faults(), expected)


class Formats(ChangeTest):
    def test_a_format_must_fit_some_file(self):
        self.g.write("peals/1/long.tscn", HEAD + '[node name="Root" type="Node"]\n')
        for code, is_reported in [('"res://peals/%s.tscn" % name', False), ('"res://pea%s/long.tscn" % name', False),
                                  ('"res://rings/%s.tscn" % name', True), ('"res://peals/%s.png" % name', False),
                                  ('"res://rings/{0}.tscn".format([name])', True),
                                  ('"res://saves/%s.json" % name', False), ('"res://%s.png" % name', False)]:
            self.g.write("peals.gd", f"extends Node\nfunc go():\n\tload({code})\n")
            self.assertEqual(self.g.faults(), ["warning missing-asset peals.gd:3"] * is_reported, code)

    def test_in_a_folder_that_is_there_only_the_loss_of_the_last_match_counts(self):
        self.g.write("peals/long.tscn", HEAD + '[node name="Root" type="Node"]\n')
        self.g.write("peals/read-me.txt", "")
        self.g.write("peals.gd", 'extends Node\nfunc go():\n\tload("res://peals/%s.tscn" % name)\n')
        self.g.commit()
        self.g.remove("peals/long.tscn")
        self.assertEqual((self.g.faults(), self.new_faults()), ([], ["warning missing-asset peals.gd:3"]))
