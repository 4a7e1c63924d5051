"""Godot: scenes against their scripts, one change at a time to a healthy game."""

import re
import unittest
from itertools import chain

import godot4
from editor import EditorTest, Refused
from questions import ask

FIXTURE = "godot/healthy-scripted"
TOWER, BELL = "tower.tscn", "bell.tscn"
READY = "\t$Tenor/Yoke.show()\n"
RANG = '[connection signal="rang" from="Tenor" to="." method="_on_tenor_rang"]\n'
NEW_BELL = 'var it = preload("bell.tscn").instantiate()'
HEAD = "[gd_scene format=3]\n"


def lost(place):
    return f"warning undefined-id {place}"


def scene(script, more=""):
    return (f'{HEAD}[ext_resource type="Script" path="res://{script}" id="1"]\n'
            f'[node name="Root" type="Node2D"]\nscript = ExtResource("1")\n{more}')


# Each is a file, its old and new text, and the faults. The engine logs an error for just those with a fault.
LOGGED = [
    ("tower.gd", READY, "\t$Tenor.rang.emit(true)\n", f"warning type-mismatch {TOWER}:19"),
    ("tower.gd", READY, '\t$Tenor.emit_signal("rang", 1, [2, 3])\n', f"warning type-mismatch {TOWER}:19"),
    ("tower.gd", READY, "\t$Tenor.rang.emit()\n"),
    ("tower.gd", "func _ready() -> void:\n",
     "signal woke\nfunc _ready():\n\twoke.connect(_on_tenor_rang)\n\twoke.emit(1)\n",
     "warning type-mismatch tower.gd:10"),
    ("tower.gd", "func _ready() -> void:\n",
     "signal woke\nfunc _ready():\n\twoke.connect(_on_tenor_rang)\n\twoke.emit()\n"),
    ("ringer.gd", "signal rang\n\n\nfunc ring() -> void:\n\trang.emit()", "func ring():\n\tpass", lost(f"{TOWER}:19")),
    (TOWER, 'signal="timeout" from="Clock" to="Dial"', 'signal="pressed" from="Clock" to="Dial"', lost(f"{TOWER}:21")),
    (TOWER, 'signal="timeout" from="Clock" to="Dial"', 'signal="renamed" from="Clock" to="Dial"'),
    (TOWER, RANG, RANG + RANG, f"warning duplicate-id {TOWER}:20"),
    (TOWER, "unique_name_in_owner = true\n", "", lost("tower.gd:5")),
    (TOWER, 'NodePath("Sally")', 'NodePath("Rope")', lost(f"{TOWER}:8")),
    (TOWER, 'NodePath("Sally")', 'NodePath("Tenor/Yoke/../Yoke")'),
    (TOWER, 'name="Tower" type="Node2D"', 'name="Tower" type="Control"', f"error type-mismatch {TOWER}:7"),
    (TOWER, 'name="Tower" type="Node2D"', 'name="Tower" type="Sprite2D"'),
    (BELL, 'name="Clapper"', 'name="Tongue"', lost("bell.gd:3")),
    (BELL, "Yoke:rotation", "Beam:rotation", lost(f"{BELL}:7")),
    (BELL, '&"swing"', '&"sway"', lost(f"{BELL}:21")),
    (BELL, '&"swing"', '&"hide"'),
    ("hours.gd", "extends Node", "extends Resource", "error type-mismatch project.godot:12"),
    ("hours.gd", "extends Node", "extends Timer"),
    ("hours.gd", "var now := 0", "var now := 0\nfunc _init(_at):\n\tpass", "warning type-mismatch project.godot:12"),
    ("hours.gd", "var now := 0", "var now := 0\n@onready var hand = $Hand", lost("hours.gd:4")),
    ("hours.gd", "var now := 0", 'var now := 0\n@onready var hand = get_node_or_null("Hand")'),
    ("hours.gd", "var now := 0", 'var now := 0\n@onready var me = $"../Hours"'),
    ("ringer.gd", "signal rang", "signal rang\nfunc _init(_pitch):\n\tpass", f"warning type-mismatch {BELL}:31"),
    ("ringer.gd", "signal rang", "signal rang\nfunc _init(_pitch: int = 1, _name := ''):\n\tpass"),
    ("bell.gd", "\tring()", "\trang.emit()\n\thidden.connect(ring)"),
    ("bell.gd", "\tring()", "\ttolled.emit()", lost("bell.gd:7")),
    ("tower.gd", READY, '\tfor it in [$Tenor]:\n\t\tit.toll()\n', lost("tower.gd:10")),
    ("tower.gd", READY, '\tfor it in [$Tenor]:\n\t\tit.swing()\n'),
    ("tower.gd", READY, '\tfor it in [$Tenor]:\n\t\tif it.has_method("toll"):\n\t\t\tit.toll()\n'),
    ("tower.gd", READY, '\tvar it = load("res://bell.tscn")\n\tit.instance()\n', lost("tower.gd:10")),
    ("tower.gd", READY, '\tprint(str(1).to_snake_case().split("_").is_empty())\n'),
    ("tower.gd", "func _ready() -> void:\n",
     "class Key:\n\tstatic func cut():\n\t\tpass\nfunc _ready() -> void:\n\tKey.cut()\n"),
    ("bell.gd", "\tring()", "\tpass\nfunc pass_on(\n\ttolled: Signal\n) -> void:\n\ttolled.emit()"),
    ("bell.gd", "\tring()", "\tfor tolled in [rang]:\n\t\ttolled.emit()"),
    ("bell.gd", "$Yoke/Clapper", '$"../Sally"'),
    ("bell.gd", "$Yoke/Clapper", '$"../Rope"', lost("bell.gd:3")),
    ("bell.gd", "$Yoke/Clapper", 'get_node("Clapper")', lost("bell.gd:3")),
    ("bell.gd", "$Yoke/Clapper", 'get_node_or_null("Clapper")'),
    ("bell.gd", "extends Ringer", "extends Striker", lost("bell.gd:1")),
    ("tower.gd", READY, "\t$Tenor/Beam.show()\n", lost("tower.gd:9")),
    ("tower.gd", READY, '\tif has_node("Ghost"):\n\t\t$Ghost.show()\n'),
    ("tower.gd", READY, '\tvar bat := Node2D.new()\n\tbat.name = "Bat%d" % 1\n\tadd_child(bat)\n\t$Bat1.show()\n'),
    ("tower.gd", READY, '\tadd_child(load("res://bell.tscn").instantiate())\n\t$Bell.show()\n'),
    ("tower.gd", READY, '\tvar odd := 2\n\tprint(3 %odd, "$None")  # $Gone\n'),
    ("tower.gd", READY, "\tprint(self.hour)\nvar \\\n\thour := 1\nfunc go():\n"),
    ("tower.gd", READY, "\t$Tenor \\\n\t\t# aloud\n\t\t.sway()\n", lost("tower.gd:11")),
    (TOWER, 'name="Dial" type="Label"', 'name="Dial" type="RichTextLabel"', "warning type-mismatch tower.gd:5"),
    ("tower.gd", "dial: Label", "dial: Control"),
    ("tower.gd", READY, '\tvar it: Ringer = get_node("Sally")\n', "warning type-mismatch tower.gd:9"),
    ("tower.gd", READY, "\tvar it: Ringer = $Tenor\n\tvar up: Node2D = $Clock.get_parent()\n"),
    ("tower.gd", READY, "\tvar it := $Clock as Ringer\n\tit.ring()\n", "warning type-mismatch tower.gd:9"),
    ("tower.gd", READY, "\tprint($Clock as Ringer == null)\n"),
    ("tower.gd", READY, '\t$Sally.set_script(load("res://ringer.gd"))\n\tvar it: Ringer = $Sally\n'),
    ("tower.gd", '"pull"', '"push"', lost("tower.gd:10")),
    ("tower.gd", '"pull"', '"ui_accept"'),
    ("tower.gd", READY, '\t$Tenor.connect("tolled", show)\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\t$Tenor.connect("rang", show)\n\tTheme.new().connect("changed", show)\n'),
    ("tower.gd", READY, '\tif has_signal("tolled"):\n\t\temit_signal("tolled")\n'),
    ("tower.gd", READY, '\tcall_deferred("wind_up")\n', lost("tower.gd:9")),
    ("tower.gd", READY, "\trenamed.connect(_on_renamed)\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tvar _on_renamed := func(): pass\n\trenamed.connect(_on_renamed)\n"),
    ("tower.gd", READY, '\tcall_deferred("hide")\n'),
    ("tower.gd", READY, "\t$Tenor.swing()\n\t$Tenor.clapper.hide()\n\t$Tenor.rang.connect(show)\n"),
    ("tower.gd", READY, "\t$Tenor.sway()\n", lost("tower.gd:9")),
    ("tower.gd", READY, '\tget_node("Sally").swing()\n', lost("tower.gd:9")),
    ("project.godot", 'Hours="*', 'Clock="*', lost("tower.gd:14")),
    ("project.godot", 'Hours="*', 'Hours="', lost("tower.gd:14")),
    ("tower.gd", READY, "\tprint(Hours.then)\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tprint(Hours.now, Hours.name, Key.KEY_A, ProcessMode.PROCESS_MODE_ALWAYS, Vector2.ONE)\n"),
    ("tower.gd", READY, '\tif "then" in Hours:\n\t\tprint(Hours.then)\n'),
    ("tower.gd", READY, "\tprint($Tenor is Striker)\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tvar it: Array[Striker] = []\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tvar It := $Tenor as Ringer\n\tfor One in [It]:\n\t\tOne.ring()\n\tIt.ring()\n"),
    ("tower.gd", READY, "\tprint(Peal.LONG, {1: SHORT})\nenum Peal {LONG}\nenum {SHORT}\nfunc go():\n"),
    ("tower.gd", READY, "\tdial.wind()\n", lost("tower.gd:9")),
    (TOWER, 'rope = NodePath("Sally")\n', "", f"warning empty-reference {TOWER}:6"),
    (TOWER, 'rope = NodePath("Sally")', 'rope = NodePath("")', f"warning empty-reference {TOWER}:6"),
    ("tower.gd", READY, "\tprint(%Dial.rect_size)\n", lost("tower.gd:9")),
    ("tower.gd", READY, '\tif $Sally.has_method("swing"):\n\t\t$Sally.swing()\n'),
    ("tower.gd", READY, '\t$Sally.connect("rang", show)\n', lost("tower.gd:9")),
    ("tower.gd", READY, "\tdial.pressed.connect(show)\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tdial.resized.connect(show)\n"),
    ("tower.gd", READY, '\temit_signal("rang")\n', lost("tower.gd:9")),
    ("tower.gd", READY, "\tHours.rang.emit()\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tHours.renamed.connect(show)\n"),
    ("tower.gd", READY, '\tvar it = $Sally\n\tit = $Tenor\n\tit.connect("rang", show)\n'),
    ("tower.gd", READY, '\tvar it = $Sally\n\t(func(it): it.connect("rang", show)).call($Tenor)\n'),
    ("tower.gd", READY, '\tvar it = $Tenor if true else $Sally\n\tit.connect("rang", show)\n'),
    ("tower.gd", READY, f'\t{NEW_BELL}\n\tit.connect("timeout", show)\n', lost("tower.gd:10")),
    ("tower.gd", READY, f'\t{NEW_BELL}\n\tit.connect("rang", show)\n\tit.free()\n'),
    ("tower.gd", READY, "\tvar it: Ringer = get_child(0)\n\tit.tolled.connect(show)\n", lost("tower.gd:10")),
    ("tower.gd", READY, '\tvar it: Ringer = get_child(0)\n\tit.call_deferred("swing")\n'),
    ("tower.gd", READY, '\t$Tenor/Motion.play("toll")\n'),
    ("tower.gd", READY, '\t$Tenor/Motion.play("peal")\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\t$Tenor/Motion.get_animation_library("").rename_animation("toll", "peal")\n'
                        '\t$Tenor/Motion.play("peal")\n'),
    ("tower.gd", READY, '\t$Tenor.get_node("Yoke/Clapper")\n\tget_node("/root/Tower/Tenor")\n\t$"/root/Hours"\n'),
    ("tower.gd", READY, '\t$Tenor.get_node("Clapper")\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\tget_node("/root/Tower/Yoke")\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\tget_tree().root.get_node("Belfry/Tenor")\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\tget_child(0).get_node("Beam")\n', lost("tower.gd:9")),
    *[("tower.gd", READY, f"\tdial.renamed.connect({handler})\n\tdial.name = 'Face'\n"
                          f"func chime({parameters}):\n", *expected) for handler, parameters, *expected in [
        ("chime", ""), ("chime", "_a := [1, 2], _b = 1 == 2"), ("chime", "..._all"),
        ("chime.bind(1)", "_a"), ("chime", "_a: int, _b = 1", "warning type-mismatch tower.gd:9")]],
    ("tower.gd", "rope: Node2D", "rope: Ringer", f"warning type-mismatch {TOWER}:8"),
    ("tower.gd", "rope: Node2D", "rope: Label", f"warning type-mismatch {TOWER}:8"),
    ("tower.gd", "rope: Node2D", "rope: CanvasItem"),
    ("hours.gd", "var now := 0", "enum {\n\tthen = (1),\n\tnow,\n}"),
    ("hours.gd", "var now := 0", "var pace := 1.\nvar now := 0"),
    ("tower.gd", "%Dial\n\n\nfunc _ready() -> void:\n" + READY, "%Dial\nvar pace = 1.\nfunc go():\n\tpass\n"
                 "func _ready() -> void:\n\tgo()\n\tpace = 2.\n\twind_up()\n", lost("tower.gd:12")),
    ("tower.gd", "func _on_tenor", '@rpc("any_peer", "call_local")\nfunc _on_tenor'),
    ("tower.gd", READY, '\tif $Tenor.get("pitch"):\n\t\tprint($Tenor.pitch)\n'),
    ("tower.gd", "Hours.now", "Hours.NOON", lost("tower.gd:14")),
    ("tower.gd", "Hours.now", "Ringer.Mood.HIGH_NOON", lost("tower.gd:14")),
    ("tower.gd", "Hours.now", "(Hours.NOTIFICATION_READY + Ringer.ProcessMode.PROCESS_MODE_ALWAYS)"),
    ("ringer.gd", "func ring(", "func toll(", lost("bell.gd:7")),
    ("tower.gd", READY, '\tcreate_tween().tween_property($Sally, "positon", Vector2.ONE, 1)\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\tcreate_tween().tween_property($Sally, "position:x", 1, 1)\n'),
    ("tower.gd", READY, '\t[self][0].get_node("Tenor/Clapper")\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\t[self][0].get_node("Tenor/Yoke/Clapper")\n'),
    ("tower.gd", READY, '\t[self][0].get_node("Sally/%Dial")\n'),
    ("tower.gd", READY, "\t$Tenor.rang.connect(_on_tenor_rang)\n", "warning duplicate-id tower.gd:9"),
    ("tower.gd", READY, "\t$Clock.timeout.connect(_on_tenor_rang)\n\t$Tenor.hidden.connect(_on_tenor_rang)\n"),
    ("tower.gd", READY, "\tif not $Tenor.rang.is_connected(_on_tenor_rang): $Tenor.rang.connect(_on_tenor_rang)\n"),
    ("tower.gd", READY, "\t$Clock.timeout.connect(show)\n"),
    ("tower.gd", READY, "\twind_up()\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tif (len([1]) in (range(3))) and (not (is_inside_tree())):\n\t\tprint(int(absf(1)))\n"),
    ("tower.gd", READY, '\tvar it := func named(): pass\n\t@warning_ignore("unused_variable")\n\tvar b = it\n'),
    ("tower.gd", READY, "\tpull($Tenor)\nfunc pull(it: Ringer):\n\tit.toll()\n", lost("tower.gd:11")),
    ("tower.gd", READY, "\tpull($Tenor)\nfunc pull(it: Ringer):\n\tit.ring()\n\tit.swing()\n"),
    ("tower.gd", READY, "\tvar it := Ringer.new()\n\tadd_child(it)\n\tit.toll()\n", lost("tower.gd:11")),
    ("tower.gd", READY, "\tvar it: Ringer = Loud.new()\n\tadd_child(it)\n\tprint(it.force)\n"
                        "class Loud extends Ringer:\n\tvar force\nfunc go():\n"),
    ("tower.gd", READY, "\tRinger.count()\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tadd_child(Ringer.new())\n"),
    ("hours.gd", "extends Node", "class_name Hours extends Node", "error name-collision hours.gd:1"),
]
# The engine says nothing about these faults, or they are about what we cannot know.
SILENT = [
    ("tower.gd", "_on_tenor_rang", "_on_rang", lost(f"{TOWER}:19")),
    ("tower.gd", "func _on_tenor_rang() -> void:\n\t", "class Inner:\n\tfunc _on_tenor_rang():\n\t\t",
     lost(f"{TOWER}:19")),
    (TOWER, 'method="show"', 'method="ring"', lost(f"{TOWER}:21")),
    (TOWER, 'method="swing"', 'method="ring"'),
    ("bell.gd", "func swing()", "func swing(force)", f"warning type-mismatch {TOWER}:20"),
    ("tower.gd", "_rang()", "_rang(loudly)", f"warning type-mismatch {TOWER}:19"),
    ("tower.gd", "_rang() -> void:\n", "_rang(loudly = false):\n\t$Tenor.rang.emit(true)\n"),
    ("tower.gd", READY, "\tget_child(0).tolled.connect(show)\n", lost("tower.gd:9")),
    ("tower.gd", READY, "\tfor it in get_incoming_connections():\n\t\tit.signal.disconnect(it.callable)\n"),
    ("tower.gd", READY, "\tvar it: Voxels = get_child(0)\n\tit.tolled.connect(show)\n", lost("tower.gd:9")),
    (TOWER, RANG, "", "warning unconnected-handler tower.gd:13"),
    ("tower.gd", "func _on_tenor_rang", "func _on_clock_timeout():\n\tpass\nfunc _on_tenor_rang"),
    ("tower.gd", "func _on_tenor_rang", "func _on_moon_rose():\n\thide()\nfunc _on_tenor_rang"),
    ("tower.gd", "func _on_tenor_rang", "func _on_clock_timeout():\n\thide()\nfunc _on_tenor_rang",
     "warning unconnected-handler tower.gd:13"),
    ("tower.gd", "func _on_tenor_rang", 'func _on_clock_timeout():\n\tcall("_on_" + name)\nfunc _on_tenor_rang'),
    ("tower.gd", READY, '\tCallable($Tenor, "_on_wound")\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\tCallable(get_child(0), "_on_wound")\nclass Key:\n\tfunc _on_wound():\n\t\tpass\n'),
    ("tower.gd", READY, '\tEngine.get_singleton("Shop").connect("bought", show)\n'),
    ("tower.gd", "%Dial", 'find_child("Face")', lost("tower.gd:5")),
    ("tower.gd", "%Dial", 'find_child("Dial")'),
    ("tower.gd", READY, '\tis_in_group("bells")\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\tis_in_group("bells")\n\tadd_to_group("bells")\n'),
    ("tower.gd", READY, '\tis_in_group("bells")\n\tadd_to_group(name)\n'),
    ("tower.gd", READY, '\tprint("res://peals/")\n', "warning missing-asset tower.gd:9"),
    ("tower.gd", READY, '\tvar at := "res://peals/"\n\tDirAccess.make_dir_absolute(at)\n'),
    ("tower.gd", READY, '\tfind_child("Face")\n'),
    (TOWER, "unique_name_in_owner = true\n", 'unique_name_in_owner = true\nfocus_next = NodePath("../Sally")\n'),
    (TOWER, "unique_name_in_owner = true\n", 'unique_name_in_owner = true\nfocus_next = NodePath("../Face")\n',
     lost(f"{TOWER}:16")),
    ("tower.gd", READY, '\tvar it: AnimationPlayer = get_child(0)\n\tit.play("peal")\n', lost("tower.gd:10")),
    ("tower.gd", READY, '\tvar it: AnimationPlayer = get_child(0)\n\tit.play("toll")\n'),
    ("tower.gd", READY, '\tget_child(0).play("peal")\n'),
    (BELL, "Yoke:rotation", "Yoke:rect_rotation", lost(f"{BELL}:7")),
    (BELL, "Yoke:rotation", "Yoke:position:x"),
    (BELL, "Yoke:rotation", ".:clapper"),
    (TOWER, 'from="Clock" to="Dial"', 'from="Watch" to="Face"', lost(f"{TOWER}:21")),
    (BELL, '&"Chimes"', '&"Music"', lost(f"{BELL}:38")),
    ("tower.gd", READY, '\tAudioServer.get_bus_index("Music")\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\tInputMap.add_action("push")\n\tInput.action_press("push")\n'),
    ("tower.gd", "func _on_tenor_rang() ->", "func _on_rang( ->"),
    ("tower.gd", "func _on_tenor_rang", "export var old = $Gone\nfunc _on_rang"),
    ("ringer.gd", "extends Node2D", "extends Ringer"),
    ("tower.gd", READY, '\t$Dial.material.set_shader_parameter("shine", 1)\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\t$Dial.material.set_shader_parameter("shine", "uniform float shine;")\n'),
    ("tower.gd", READY, '\tset("parameters/Swing/blend_amount", 1)\n'),
    ("tower.gd", READY, '\t$Clock.set_deferred("pasued", true)\n', lost("tower.gd:9")),
    ("tower.gd", READY, '\t$Clock.set_deferred("paused", true)\n\tset("rope", null)\n'),
    ("tower.gd", READY, '\tget_child(0).set("pasued", true)\n'),
    ("tower.gd", READY, '\t$Tenor/Motion.queue("peal")\n', lost("tower.gd:9")),
]


class ScriptTest(EditorTest):
    def each_edit(self, cases):
        game = self.game(FIXTURE)
        for path, old, new, *expected in cases:
            before = game.read(path)
            game.edit(path, old, new)
            yield game, f"{path}: {new}", expected
            game.write(path, before)

    def each_shared_script(self):
        """Two scenes have a script, and only the one that the game does not start with has the node."""
        heir = 'extends "owl.gd"\nfunc _ready():\n\tpass\n'
        for code, bare_script, line in [
                ("@onready var wing = $Wing", "owl.gd", 2), ("func _ready():\n\t$Wing.show()", "owl.gd", 3),
                ("func _ready():\n\tif visible:\n\t\tpass\n\tget_node('Wing').show()", "owl.gd", 5),
                ("func _ready():\n\tif not visible:\n\t\t$Wing.show()", "owl.gd", None),
                ("func _ready():\n\tif visible: return\n\t$Wing.show()", "owl.gd", None),
                ("func _ready():\n\tpass\nfunc fly():\n\t$Wing.show()", "owl.gd", None),
                ("func _ready():\n\t$Wing.show()", "owlet.gd", None)]:
            game = self.game()
            game.write("project.godot", 'config_version=5\n[application]\nrun/main_scene="res://bare.tscn"\n')
            for name, text in ("owl", f"extends Node2D\n{code}\n"), ("owlet", heir):
                game.write(f"{name}.gd", text)
                game.write(f"{name}.gd.uid", f"uid://b{name}\n")
            game.write("bare.tscn", scene(bare_script))
            game.write("whole.tscn", scene("owl.gd", '[node name="Wing" type="Node2D" parent="."]\n'))
            yield game, f"{code} in {bare_script}", [lost(f"owl.gd:{line}")] if line else []

    def each_repeated_connection(self):
        line = '[connection signal="{}" from="{}" to="{}" method="hide"{}]\n'
        use = f'{HEAD}[ext_resource type="PackedScene" path="res://owl.tscn" id="1"]\n'
        heir = f'{use}[node name="Owlet" instance=ExtResource("1")]\n\n'
        holder = f'{use}[node name="Barn" type="Node2D"]\n[node name="Owl" parent="." instance=ExtResource("1")]\n'
        for text, is_repeat in [(heir + line.format("timeout", "Nap", ".", ""), True),
                                (heir + line.format("timeout", "Nap", ".", " flags=3 binds=[1]"), True),
                                (heir + line.format("renamed", "Nap", ".", ""), False),
                                (holder + line.format("timeout", "Owl/Nap", "Owl", ""), True),
                                (holder + line.format("timeout", "Owl/Nap", ".", ""), False)]:
            game = self.game()
            game.write("project.godot", 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n')
            game.write("owl.tscn", f'{HEAD}[node name="Owl" type="Node2D"]\n[node name="Nap" type="Timer" parent="."]\n'
                                   + line.format("timeout", "Nap", ".", ""))
            game.write("main.tscn", text)
            yield game, text, ["warning duplicate-id main.tscn:5"] * is_repeat

    def each_unique_root(self):
        game = self.game(FIXTURE)
        game.edit("tower.gd", READY, "\t%Tenor.show()\n")
        game.write("derived.tscn", f'{HEAD}[ext_resource type="PackedScene" path="res://bell.tscn" id="1"]\n'
                                   '[node name="Derived" instance=ExtResource("1")]\n')
        yield game, "no unique root", [lost("tower.gd:9")]
        game.edit(BELL, '"Bell" type="Node2D"]\n', '"Bell" type="Node2D"]\nunique_name_in_owner = true\n')
        yield game, "a unique root", []
        game.edit(TOWER, "bell.tscn", "derived.tscn")
        yield game, "an inherited root", []
        game.edit(TOWER, 'ExtResource("2")]\n', 'ExtResource("2")]\nunique_name_in_owner = false\n')
        yield game, "turned off in the instance", [lost("tower.gd:9")]


class Findings(ScriptTest):
    def test_each_fault_and_its_harmless_twin(self):
        for game, name, expected in self.each_edit(LOGGED + SILENT):
            with self.subTest(name):
                self.assertEqual(game.faults(), expected)

    def test_a_moved_node_and_a_misspelt_method_are_suggested(self):
        game = self.game(FIXTURE)
        game.edit("bell.gd", "$Yoke/Clapper", "$Clapper")
        game.edit(TOWER, "_on_tenor_rang", "_on_Tenor_rang")
        self.assertEqual([f["suggestion"] for f in game.findings()], ["Yoke/Clapper", "_on_tenor_rang"])

    def test_a_scene_that_instances_another_may_supply_its_node(self):
        game = self.game(FIXTURE)
        game.edit("bell.gd", "$Yoke/Clapper", "$Yoke/Mute")
        sally = '[node name="Sally"'
        game.edit(TOWER, sally, f'[node name="Mute" type="Node2D" parent="Tenor/Yoke"]\n{sally}')
        self.assertEqual(game.faults(), [])

    def test_an_instance_is_unique_if_the_root_of_its_scene_is(self):
        for game, name, expected in self.each_unique_root():
            self.assertEqual(game.faults(), expected, name)

    def test_a_derived_scene_may_give_a_node_the_script_with_the_method(self):
        game = self.game(FIXTURE)
        game.edit("bell.gd", "\tring()", "\t$Yoke.ring()")
        self.assertEqual(game.faults(), [lost("bell.gd:7")])
        game.edit(TOWER, '[node name="Tower"',
                  '[ext_resource type="Script" path="ringer.gd" id="3"]\n[node name="Tower"')
        game.edit(TOWER, '[node name="Sally"', '[node name="Yoke" parent="Tenor"]\nscript = ExtResource("3")\n'
                                               '[node name="Sally"')
        self.assertEqual(game.faults(), [])

    def test_the_script_of_a_resource_must_fit_it(self):
        game = self.game(FIXTURE)
        game.write("tune.tres", '[gd_resource type="Gradient" format=3]\n'
                                '[ext_resource type="Script" path="tune.gd" id="1"]\n'
                                '[resource]\nscript = ExtResource("1")\n')
        game.edit("hours.gd", "0", 'preload("tune.tres")')
        for code, severities in [("extends Resource", []), ("extends Gradient", []), ("extends Hours.Tune", []),
                                 ("extends Curve", ["error"]), ("extends Node", ["error"]),
                                 ("extends Resource\nfunc _init(_key):\n\tpass", ["warning"])]:
            game.write("tune.gd", f"{code}\n")
            self.assertEqual([fault for fault in game.faults() if "tune.tres" in fault],
                             [f"{severity} type-mismatch tune.tres:4" for severity in severities], code)

    def test_a_csharp_script_cannot_be_built_in(self):
        game = self.game(FIXTURE)
        game.write("owl.tscn", f'{HEAD}[sub_resource type="CSharpScript" id="1"]\nscript/source = "class Owl {{}}"\n'
                               '[node name="Owl" type="Node"]\nscript = SubResource("1")\n')
        self.assertEqual(game.faults(), ["warning empty-reference owl.tscn:3"])

    def test_a_script_that_is_an_autoload_by_itself_has_no_children(self):
        game = self.game(FIXTURE)
        late, early = "func wind():\n\t$Hand.show()", "\n@onready var hand = $Hand"
        for code, has_scene, is_lost in [(late, False, True), (late, True, False), (early, True, True),
                                         (f"{late}\n\tadd_child(Node.new())", False, False)]:
            game.write("hours.gd", f"extends Node\nvar now := 0\n{code}\n")
            game.write("clock.tscn", scene("hours.gd" if has_scene else "ringer.gd",
                                           '[node name="Hand" type="Node2D" parent="."]\n'))
            self.assertEqual(game.faults(), [lost("hours.gd:4")] * is_lost, code)
        game.write("hours.gd", f"extends Node\nvar now := 0\n{early}\n")
        game.write("clock.tscn", scene("hours.gd", '[node name="Hand" type="Node2D" parent="."]\n'))
        game.edit("project.godot", "hours.gd", "clock.tscn")
        self.assertEqual(game.faults(), [])

    def test_a_connection_may_bind_or_unbind_arguments(self):
        game = self.game(FIXTURE)
        before = game.read(TOWER)
        for more, expected in ("", [f"warning type-mismatch {TOWER}:22"]), (" unbinds=1", []):
            game.write(TOWER, f'{before}[connection signal="gui_input" from="Dial" to="Tenor" method="swing"{more}]\n')
            self.assertEqual(game.faults(), expected)

    def test_a_signal_s_emissions_decide_what_its_handler_must_take(self):
        game = self.game(FIXTURE)
        game.edit("ringer.gd", "signal rang", "signal rang(loudly)")
        game.edit("tower.gd", "_rang()", "_rang(loudly)")
        game.write("rope.gd", "extends Node\nfunc pull(bell):\n\tbell.rang.emit(true)\n")
        finding, = [f for f in game.findings() if f["severity"] == "warning"]
        self.assertEqual(finding["message"], "the signal 'rang' passes 0 arguments, but '_on_tenor_rang' takes 1, "
                                             "so some emissions do not call it")
        self.assertEqual((finding["related"][0]["path"], finding["related"][0]["line"]), ("ringer.gd", 8))
        game.write("ringer.gd", game.read("ringer.gd").replace("emit()", "emit(false)"))
        for other in ("func end(rang: Signal):\n\trang.emit()",
                      'func end():\n\tadd_user_signal("rang")\n\temit_signal("rang")'):
            game.write("phone.gd", f"extends Node\n{other}\n")
            self.assertEqual(game.faults(), [], other)
        game.edit("ringer.gd", "emit(false)", "emit()")
        for namesake in "signal rang", "var rang: Signal":
            game.write("phone.gd", f"extends Node\n{namesake}\n")
            self.assertEqual(game.faults(), [])

    def test_a_method_that_nothing_has_is_reported_only_if_every_class_is_known(self):
        call = "extends Node\nfunc pull(it):\n\tit.swings()\n\tit.swings()\n"
        game = self.game(FIXTURE)
        game.write("rope.gd", call)
        finding, = [f for f in game.findings() if f["severity"] == "warning"]
        self.assertEqual((finding["path"], finding["line"], finding["suggestion"]), ("rope.gd", 3, "swing"))
        game.write("tests/mock.gd", 'extends Node\nfunc make(it):\n\tit.source_code = "/root/Mock"\n')
        self.assertEqual(game.faults(), [lost("rope.gd:3")])
        for path, text in [
                ("Bell.cs", "partial class Bell : Node { public void swings() {} }"),
                ("rope.gd", call.replace(".swings", "._swings")),
                ("rope.gd", call + '\tget_node_or_null("/root/HostApi")\n'),
                ("web.gd", 'extends Node\nvar page = JavaScriptBridge.get_interface("document")\n'),
                ("land.gd", "extends Node\nvar land: VoxelTerrain\n"),
                ("brain.gd", "extends AIController\n"),
                ("rope.gd", call.replace(".swings", ".swingsTwice")),
                ("rope.gd", call + '\tget_node("/root/HostApi")\n'),
                ("rope.gd", call + "\tit.has_method(Hours.now)\n"),
                ("host.gd", 'extends Node\nvar api = get_node_or_null("/root/HostApi")\n'),
                ("mods.gd", 'extends Node\nvar has_mod = ProjectSettings.load_resource_pack("user://mod.pck")\n'),
                ("maker.gd", "extends Node\nfunc make(it, text):\n\tit.source_code = text\n"),
                ("phone.gd", 'extends Node\nvar time = JavaClassWrapper.wrap("java.time.Clock")\n'),
                ("slip.gd", "extends Node\nvar a = (\n"),
                ("lib.gdextension", "[configuration]\n")]:
            with self.subTest(text):
                game = self.game(FIXTURE)
                game.write("rope.gd", call)
                game.write(path, text)
                self.assertNotIn("swings", str(game.findings()))

    def test_a_path_that_may_be_absent_is_reported_if_its_file_has_moved(self):
        game = self.game(FIXTURE)
        old, new = "res://old/peals.json", "res://data/peals.json"
        for code in f'print("{old}")', f'if FileAccess.file_exists("{old}"): FileAccess.get_file_as_string("{old}")':
            game.write("data/peals.json", "{}")
            game.write("peals.gd", f"func go():\n\t{code}\n")
            self.assertEqual(game.faults(), ["warning missing-asset peals.gd:2"])
            game.write("peals.gd", f'func go():\n\t{code}\n\tprint("{new}")\n')
            self.assertEqual(game.faults(), [])
            game.write("peals.gd", f"func go():\n\t{code}\n")
            game.remove("data/peals.json")
            self.assertEqual(game.faults(), [])

    def test_an_add_on_knows_only_its_own_paths(self):
        for root, place, is_moved in [("addons/peals", "addons/peals/data", True), ("addons/peals", "data", False),
                                      ("addons/other", "addons/peals/data", False)]:
            game = self.game(FIXTURE)
            game.write(f"{place}/long.json", "{}")
            game.write("addons/peals/peals.gd", f'const ROOT = "res://{root}"\nvar all = [ROOT + "/long.json"]\n')
            self.assertEqual(game.faults(), ["warning missing-asset addons/peals/peals.gd:2"] * is_moved, place)

    def test_a_handler_is_known_after_its_node_has_gained_a_word(self):
        game = self.game(FIXTURE)
        game.write("owl.gd", "extends Node2D\nfunc _on_nap_timeout():\n\thide()\n")
        for name, expected in ("NapTimer", ["warning unconnected-handler owl.gd:2"]), ("NapAndHuntTimer", []):
            game.write("owl.tscn", scene("owl.gd", f'[node name="{name}" type="Timer" parent="."]\n'))
            self.assertEqual(game.faults(), expected)

    def test_an_object_is_known_through_a_cast_a_constant_and_a_type(self):
        game = self.game("godot/healthy-objects")
        self.assertEqual(game.faults(), [])
        game.edit("sack.gd", "signal filled", "signal tied")
        game.edit("mill.tscn", '"turn"', '"spin"')
        self.assertEqual(game.faults(), [lost("mill.gd:14"), lost("mill.gd:16"), lost("mill.gd:22"), lost("sack.gd:8")])

    def test_a_variable_of_another_object_is_known_by_its_type(self):
        game = self.game(FIXTURE)
        game.edit("tower.gd", READY, "\tHours.chime.toll()\n\tHours.chime.ring()\n")
        game.write("knell.gd", "extends Node\nfunc toll():\n\tpass\n")
        for declaration, expected in [("var chime: Ringer", [lost("tower.gd:9")]), ("var chime = Ringer.new()", [])]:
            game.write("hours.gd", f"extends Node\nvar now := 0\n{declaration}\n")
            self.assertEqual(game.faults(), expected, declaration)

    def test_a_variable_s_own_type_narrows_that_of_its_value(self):
        game = self.game(FIXTURE)
        game.write("gong.gd", "class_name Gong\nextends Ringer\n")
        game.write("rope.gd", "extends Node\nfunc pull(any: Ringer):\n\tvar gong: Gong = any\n\tgong.swing()\n")
        self.assertEqual(game.faults(), [lost("rope.gd:4")])

    def test_a_parameter_is_known_in_a_heading_of_several_lines(self):
        game = self.game(FIXTURE)
        game.write("owl.gd", "extends Node\nfunc go(\n\tit: Ringer\n) -> void:\n\tit.toll()\n")
        self.assertEqual(game.faults(), [lost("owl.gd:5")])

    def test_a_constant_is_looked_for_in_the_script_and_its_bases(self):
        game = self.game(FIXTURE)
        game.edit("tower.gd", "Hours.now", "Hours.HIGH_NOON")
        game.write("clock.gd", "extends Node\nconst HIGH_NOON = 12\n")
        for base, expected in [("Node", [lost("tower.gd:14")]), ('"clock.gd"', []), ("Timer", [])]:
            game.write("hours.gd", f"extends {base}\n")
            self.assertEqual(game.faults(), expected, base)

    def test_an_autoload_in_lower_case_is_asked_for_its_member(self):
        game = self.game(FIXTURE)
        game.edit("project.godot", "Hours=", "hours=")
        game.edit("tower.gd", "Hours.now", "hours.now + hours.then")
        self.assertEqual(game.faults(), [lost("tower.gd:14")])
        game.edit("tower.gd", "_rang()", "_rang(hours = null)")
        self.assertEqual(game.faults(), [])

    def test_a_scene_may_put_a_node_into_a_group(self):
        game = self.game(FIXTURE)
        game.edit("tower.gd", READY, '\tget_tree().call_group("ropes", "hide")\n')
        self.assertEqual(game.faults(), [lost("tower.gd:9")])
        game.edit(TOWER, 'name="Sally"', 'name="Sally" groups=["ropes"]')
        self.assertEqual(game.faults(), [])

    def test_animations_of_other_files_and_libraries_count(self):
        game = self.game(FIXTURE)
        game.write("owl.tres", '[gd_resource type="SpriteFrames" format=3]\n[resource]\n'
                               'animations = [{"frames": [], "name": &"blink"}]\n')
        game.write("owl.tscn", scene("owl.gd", '[node name="Face" type="AnimatedSprite2D" parent="."]\n'
                                               'sprite_frames = ExtResource("2")\n'
                                               '[node name="Wings" type="AnimationPlayer" parent="."]\n'
                                               'libraries/air = SubResource("air")\n').replace(
            '[node name="Root"', '[ext_resource type="SpriteFrames" path="owl.tres" id="2"]\n'
                                 '[sub_resource type="Animation" id="a"]\n'
                                 '[sub_resource type="AnimationLibrary" id="air"]\n'
                                 '_data = {"flap": SubResource("a")}\n[node name="Root"'))
        for call, suggested in [('Face.play("blink")', []), ('Face.play("blinks")', ["blink"]),
                                ('Wings.play("air/flap")', []), ('Wings.play("air/flaps")', ["air/flap"]),
                                ('Face.play("wink")\n\t$Face.sprite_frames = null', [])]:
            game.write("owl.gd", f"extends Node2D\nfunc go():\n\t${call}\n")
            self.assertEqual([f["suggestion"] for f in game.findings() if f["rule"] == "undefined-id"], suggested, call)

    def test_godot_3_names_signals_and_methods_in_strings(self):
        game = self.game()
        game.write("project.godot", "config_version=4\n")
        game.write("other.gd", "extends Node\nfunc _on_done():\n\tpass\n")
        game.write("owl.tscn", scene("owl.gd", '[node name="Clock" type="Timer" parent="."]\n').replace(
            "format=3", "format=2"))
        for line, expected in [('yield($Clock, "timeout")', []), ('yield($Clock, "pressed")', [lost("owl.gd:3")]),
                               ('$Clock.connect("timeout", self, "go")', []),
                               ('$Clock.connect("timeout", self, "_on_done")', [lost("owl.gd:3")])]:
            game.write("owl.gd", f"extends Node2D\nfunc go():\n\t{line}\n")
            self.assertEqual(game.faults(), expected, line)

    def test_an_enum_of_godot_3_needs_no_commas(self):
        game = self.game("godot/healthy-3")
        game.write("peal.gd", "class_name Peal\nextends Node\nenum {\n\tLONG_PEAL = 0\n\tSHORT_PEAL = 1\n}\n")
        game.write("sexton.gd", "extends Node\nvar a = Peal.SHORT_PEAL\nvar b = Peal.HALF_PEAL\n")
        self.assertEqual(game.faults(), [lost("sexton.gd:3")])

    def test_a_connection_that_an_inner_scene_has_made(self):
        for game, name, expected in self.each_repeated_connection():
            self.assertEqual(game.faults(), expected, name)

    def test_a_connection_of_a_lost_node_is_no_repeat(self):
        game = self.game(FIXTURE)
        game.edit(TOWER, RANG, RANG + RANG.replace("Tenor", "Bass") * 2)
        self.assertEqual({fault.split()[1] for fault in game.faults()}, {"undefined-id"})

    def test_only_what_is_sure_to_run_must_hold_in_every_scene_of_a_script(self):
        for game, name, expected in self.each_shared_script():
            self.assertEqual(game.faults(), expected, name)

    def test_a_later_version_or_an_extension_may_have_more_classes(self):
        for path, text in [("project.godot", '[application]\nconfig/features=PackedStringArray("4.99")\n'),
                           ("a.gdextension", '[configuration]\nentry_symbol="a"\ncompatibility_minimum="4.1"\n')]:
            game = self.game()
            game.write("project.godot", "config_version=5\n")
            game.write("a.gd", "extends Voxels\n")
            game.write("a.gd.uid", "uid://bvoxels\n")
            self.assertEqual(game.faults(), [lost("a.gd:1")])
            game.write(path, text)
            self.assertEqual(game.faults(), [])

    def test_an_earlier_version_may_have_members_that_are_gone(self):
        game = self.game()
        game.write("a.gd", "extends GraphNode\nfunc _ready():\n\tself.close_request.connect(hide)\n\tclear_all()\n")
        game.write("a.tscn", scene("a.gd").replace("Node2D", "GraphNode"))
        for version, expected in [("4.1", []), ("4.2", [lost("a.gd:3"), lost("a.gd:4")])]:
            game.write("project.godot",
                       f'config_version=5\n[application]\nconfig/features=PackedStringArray("{version}")\n')
            self.assertEqual(game.faults(), expected, version)

    def test_only_a_global_autoload_takes_its_name(self):
        for version in (4, 5):
            game = self.game()
            game.write("a.gd", "extends Node\nclass_name Hours\n")
            for star, expected in (("", []), ("*", ["error name-collision a.gd:2"])):
                game.write("project.godot", f'config_version={version}\n[autoload]\nHours="{star}res://a.gd"\n')
                self.assertEqual(game.faults(), expected)

    def test_a_plain_path_is_checked_only_if_its_script_follows_it(self):
        game = self.game(FIXTURE)
        game.write("door.tscn", scene("door.gd", 'exit = NodePath("Elsewhere")\n'))
        for use, expected in (("get_node_or_null(exit)", []), ("get_node(exit)", [lost("door.tscn:5")])):
            game.write("door.gd", f"extends Node2D\n@export var exit: NodePath\nfunc go():\n\t{use}\n")
            self.assertEqual(game.faults(), expected)

    def test_a_ring_of_preloads_needs_two_scenes(self):
        game = self.game(FIXTURE)
        game.edit("bell.gd", "extends Ringer\n", 'extends Ringer\nconst A = preload("bell.tscn")\n')
        self.assertEqual(game.faults(), [])
        game.edit("bell.gd", "bell.tscn", "tower.tscn")
        self.assertEqual(game.faults(), ["warning reference-cycle bell.gd:2"])

    def test_csharp_has_partial_classes_bases_and_signals(self):
        game = self.game(FIXTURE)
        links = "".join(f'[connection signal="{signal}" from="." to="." method="{method}"]\n' for signal, method in [
            ("Woke", "OnWake"), ("ready", "Sleep"), ("WokeEventHandler", "hide"), ("ready", "OnGone")])
        game.write("owl.tscn", scene("Owl.cs", links))
        game.write("Owl.cs", "public partial class Owl : Bird {\n[Signal] public delegate void WokeEventHandler();\n"
                             'void Hunt() { GetNode<Node>("Mouse"); GetNodeOrNull("Vole"); } }\n')
        game.write("Owl.Day.cs", "public partial class Owl : IDisposable { void OnWake() {} }\n")
        game.write("Bird.cs", "public partial class Bird : Godot.Node2D { protected void Sleep() {} }\n")
        self.assertCountEqual(game.faults(), [lost("Owl.cs:3"), lost("owl.tscn:7"), lost("owl.tscn:8")])
        game.remove("Bird.cs")
        self.assertEqual(game.faults(), [lost("Owl.cs:3")])

    def test_a_csharp_base_that_may_be_one_of_two_classes_proves_nothing(self):
        game = self.game(FIXTURE)
        game.write("owl.tscn", scene("Owl.cs", ""))
        for base, other in ("Godot.Node2D", "Node2D"), ("Bird<int>", "Bird"):
            game.write("Owl.cs", f"public partial class Owl : {base} {{}}\n")
            game.write("Other.cs", f"namespace Ui;\npublic partial class {other} : Godot.Label {{}}\n")
            self.assertEqual(game.faults(), [], base)

    def test_long_chains_and_doubling_scenes_end(self):
        game = self.game(FIXTURE)
        for i in range(150):
            game.write(f"s{i}.gd", f'extends "s{i + 1}.gd"' if i < 149 else "extends Node2D\n@onready var a = $None")
            game.write(f"s{i}.tscn", scene("s149.gd") if i == 149 else (
                f'{HEAD}[ext_resource type="PackedScene" path="s{i + 1}.tscn" id="1"]\n[node name="R" type="Node"]\n'
                + "".join(f'[node name="{name}" parent="." instance=ExtResource("1")]\n' for name in "AB")))
        game.write("deep.tscn", scene("s0.gd", '[connection signal="ready" from="." to="." method="none"]\n'))
        self.assertEqual(game.faults(), [])

    def test_refs_finds_a_method_in_scenes_and_in_code(self):
        game = self.game(FIXTURE)
        for name, expected in [("swing", [f"{BELL}:21", f"{TOWER}:20"]), ("rang", ["ringer.gd:8", f"{TOWER}:19"]),
                               ("Ringer", ["bell.gd:1"]), ("pull", ["tower.gd:10"])]:
            uses = ask(game, "refs", name)["references"]
            self.assertEqual([f"{use['path']}:{use['line']}" for use in uses], expected)


@unittest.skipUnless(godot4.ENGINE, "Godot 4 is not installed")
class BesideTheEngine(ScriptTest):
    def test_the_engine_complains_of_just_what_we_find(self):
        for game, name, expected in chain(self.each_edit([(TOWER, "Tower", "Keep"), *LOGGED]), self.each_unique_root(),
                                          self.each_shared_script(), self.each_repeated_connection()):
            # The editor's import writes this cache, and takes many seconds.
            game.write(".godot/global_script_class_cache.cfg", (
                'list=[{"base": &"Node2D", "class": &"Ringer", "icon": "", "is_abstract": false, "is_tool": false, '
                '"language": &"GDScript", "path": "res://ringer.gd"}]\n'))
            with self.subTest(name):
                output = godot4.run_engine(game, "--quit-after", "5")
                self.assertEqual(bool(re.search("ERROR|WARNING", output)), bool(expected), output)


class InTheEditor(ScriptTest):
    def test_definition(self):
        editor = self.editor(FIXTURE)
        for path, context, expected in [
                ("tower.gd", "$Tenor/Yo|ke", f'{BELL}: "Yoke"'), ("tower.gd", "%Di|al", f'{TOWER}: "Dial"'),
                ("tower.gd", '"pu|ll"', "project.godot: pull"), ("bell.gd", "Rin|ger", "ringer.gd: Ringer"),
                ("bell.gd", "\tri|ng()", "ringer.gd: ring"), (TOWER, 'signal="ra|ng"', "ringer.gd: rang"),
                (TOWER, '"sw|ing"', "bell.gd: swing"), (TOWER, "\nro|pe =", "tower.gd: rope"),
                (BELL, "Yo|ke:rotation", f'{BELL}: "Yoke"')]:
            self.assertEqual(editor.places(editor.ask("definition", path, context)), [expected], context)

    def test_completion(self):
        editor = self.editor(FIXTURE)

        def offers(path, context):
            return {item["label"] for item in editor.ask("completion", path, context)["items"]}

        self.assertEqual(offers("tower.gd", "$Tenor/Y|oke"), {"Yoke", "Voice", "Motion"})
        self.assertEqual(offers("tower.gd", "%D|ial"), {"Dial"})
        self.assertEqual(offers(TOWER, 'method="s|wing"'), {"swing", "ring"})
        self.assertLessEqual({"rang", "draw", "ready"}, offers(TOWER, 'signal="r|ang"'))
        editor.type("tower.gd", "$Tenor/Yoke.show()", "$Tenor/")
        self.assertEqual(offers("tower.gd", "$Tenor/|"), {"Yoke", "Voice", "Motion"})

    def test_rename_changes_every_place(self):
        for path, context, old, count in [(BELL, 'name="Yo|ke"', "Yoke", 5), ("tower.gd", "%Di|al", "Dial", 3),
                                          (TOWER, '"sw|ing"', "swing", 3), ("ringer.gd", "signal ra|ng", "rang", 3),
                                          ("ringer.gd", "func ri|ng", "ring", 2)]:
            editor = self.editor(FIXTURE)
            editor.apply(editor.ask("rename", path, context, newName="fresh"))
            editor.save_all()
            words = re.findall(r"\w+", " ".join(file.read_text() for file in editor.game.root.iterdir()))
            self.assertEqual((words.count(old), words.count("fresh"), editor.game.faults()), (0, count, []), old)

    def test_a_rename_that_could_not_be_whole_is_refused(self):
        yoke, swing = (BELL, 'name="Yo|ke"'), ("bell.gd", "func sw|ing")
        for files, place, name, reason in [
                ({"a.gd": 'func f(n):\n\tn.get_node("Yoke")\n'}, yoke, "Beam", "a.gd:2 may use it"),
                ({"a.gd": 'var group_root = "Yoke"\nfunc f():\n\tadd_to_group("Yoke")\n'}, yoke, "Beam", "a.gd:1 may"),
                ({"a.gd": 'var parts = ["Yoke"]\nfunc f(a):\n\tInputMap.add_action(a)\n'}, yoke, "Beam", "a.gd:1 may"),
                ({"a.gd": 'func f(n):\n\tn.set("clapper", null)\n'}, ("bell.gd", "var clap|per"), "bob", "a.gd:2 may"),
                ({"a.gd": "func f(n):\n\tn.swing()\n"}, swing, "sway", "a.gd:2 may use it"),
                ({"a.gd": 'extends "bell.gd"\nfunc swing():\n\tpass\n'}, swing, "sway", "'a.gd' has a member"),
                ({"a.gd": "var a: Ringer\n"}, ("ringer.gd", "Rin|ger"), "Striker", "a.gd:1 may use it"),
                ({"a.tscn": scene("bell.gd", '[node name="Yoke" type="Node" parent="."]\n')}, yoke, "Beam", "serves"),
                ({}, ("tower.gd", "_rea|dy"), "begin", "the engine's class"),
                ({}, swing, "ring", "'ringer.gd' has a member"),
                ({}, yoke, "Oak Beam", "one word"),
                ({}, yoke, "Voice", "two nodes")]:
            game = self.game(FIXTURE)
            for path, text in files.items():
                game.write(path, text)
            with self.assertRaisesRegex(Refused, reason):
                self.start(game).initialize().ask("rename", *place, newName=name)
