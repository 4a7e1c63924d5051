"""Godot: the names inside resources that a scene or a script uses: animations, viewports, uniforms and tile data."""

import unittest

import godot4
from support import GameTest

POND = """[gd_scene format=3]
[ext_resource type="Script" path="res://pond.gd" id="1"]
[sub_resource type="SpriteFrames" id="frames"]
animations = [{"frames": [], "loop": true, "name": &"hop", "speed": 5.0},
{"frames": [], "loop": true, "name": &"sit", "speed": 5.0}]
[sub_resource type="Animation" id="ripple"]
tracks/0/type = "value"
tracks/0/path = NodePath("Water:material:shader_parameter/depth")
tracks/0/keys = {"times": PackedFloat32Array(0), "transitions": PackedFloat32Array(1), "values": [1.0]}
[sub_resource type="AnimationLibrary" id="library"]
_data = {&"ripple": SubResource("ripple")}
[sub_resource type="ViewportTexture" id="view"]
viewport_path = NodePath("Mirror")
[sub_resource type="Shader" id="shader"]
code = "shader_type canvas_item; uniform float depth; uniform vec2 flow;"
[sub_resource type="ShaderMaterial" id="material"]
shader = SubResource("shader")
shader_parameter/depth = 0.0
shader_parameter/flow = Vector2(0, 0)
[sub_resource type="PlaceholderTexture2D" id="atlas"]
size = Vector2(16, 16)
[sub_resource type="TileSetAtlasSource" id="source"]
texture = SubResource("atlas")
0:0/0 = 0
[sub_resource type="TileSet" id="tiles"]
custom_data_layer_0/name = "slippery"
custom_data_layer_0/type = 1
sources/0 = SubResource("source")
[node name="Pond" type="Node2D"]
script = ExtResource("1")
[node name="Frog" type="AnimatedSprite2D" parent="."]
sprite_frames = SubResource("frames")
animation = &"sit"
[node name="Wind" type="AnimationPlayer" parent="."]
libraries = {&"": SubResource("library")}
autoplay = "ripple"
[node name="Mirror" type="SubViewport" parent="."]
[node name="Water" type="Sprite2D" parent="."]
material = SubResource("material")
texture = SubResource("view")
[node name="Bank" type="TileMapLayer" parent="."]
tile_set = SubResource("tiles")
"""
MARSH = """[gd_scene format=3]
[ext_resource type="PackedScene" path="res://pond.tscn" id="1"]
[sub_resource type="Animation" id="wave"]
[sub_resource type="AnimationLibrary" id="own"]
_data = {&"wave": SubResource("wave")}
[node name="Marsh" instance=ExtResource("1")]
[node name="Wind" parent="."]
libraries = {&"": SubResource("own")}
"""
SCRIPT = """extends Node2D
func _ready():
\tvar tile = $Bank.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0)
\tprint(tile.get_custom_data("slippery"))
\tcreate_tween().tween_property($Water, "material:shader_parameter/flow:x", 1.0, 1)
"""

# Each is a file, its old and new text, and the line of the warning, if any. The engine logs an error for just those.
LOGGED = [
    ("pond.tscn", 'animation = &"sit"', 'animation = &"hop"', None),
    ("pond.tscn", 'animation = &"sit"', 'animation = &"swim"', 33),
    ("pond.tscn", 'NodePath("Mirror")', 'NodePath("Glass")', 13),
    ("pond.tscn", 'NodePath("Mirror")', 'NodePath("Water/../Mirror")', None),
    ("pond.gd", '"slippery"', '"sticky"', 4),
    ("pond.gd", "/flow:x", "/drift:x", 5),
]
SILENT = [
    ("pond.tscn", 'autoplay = "ripple"', 'autoplay = "wave"', 36),
    ("pond.tscn", 'autoplay = "ripple"', 'autoplay = ""', None),
    ("pond.tscn", 'animation = &"sit"', 'autoplay = "swim"', 33),
    ("pond.tscn", '/depth")', '/height")', 8),
    ("pond.tscn", '/depth")', '/height")\ntracks/0/enabled = false', None),
    ("pond.gd", '/flow:x"', '/wave_" + str(1)', None),
    ("pond.gd", 'print(tile.get_custom_data("slippery"))',
     'if tile.has_custom_data("sticky"): print(tile.get_custom_data("sticky"))', None),
    ("pond.gd", '"slippery"))', '"sticky"))\n\t$Bank.tile_set.set_custom_data_layer_name(0, name)', None),
]


class PondTest(GameTest):
    def pond(self):
        game = self.game()
        game.write("project.godot", 'config_version=5\n[application]\nrun/main_scene="res://pond.tscn"\n')
        game.write("pond.tscn", POND)
        game.write("pond.gd", SCRIPT)
        return game


class Names(PondTest):
    def each_viewport_of_an_instance(self):
        for path, line in ("Mirror", None), ("Glass", 4):
            game = self.game()
            game.write("project.godot", 'config_version=5\n[application]\nrun/main_scene="res://hall.tscn"\n')
            game.write("frame.tscn", '[gd_scene format=3]\n[node name="Frame" type="Sprite2D"]\n'
                                     '[node name="Mirror" type="SubViewport" parent="."]\n')
            game.write("hall.tscn", (
                '[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://frame.tscn" id="1"]\n'
                f'[sub_resource type="ViewportTexture" id="v"]\nviewport_path = NodePath("{path}")\n'
                '[node name="Hall" type="Node2D"]\n'
                '[node name="Frame" parent="." instance=ExtResource("1")]\ntexture = SubResource("v")\n'))
            yield game, [f"warning undefined-id hall.tscn:{line}"] if line else []

    def test_the_viewport_of_an_instance_s_texture_is_in_that_instance(self):
        for game, expected in self.each_viewport_of_an_instance():
            self.assertEqual(game.faults(), expected)
            if godot4.ENGINE:
                output = godot4.run_engine(game, "--quit-after", "5")
                self.assertEqual("ERROR" in output, bool(expected), output)

    def test_each_fault_and_its_harmless_twin(self):
        self.assertEqual(self.pond().faults(), [])
        for path, old, new, line in LOGGED + SILENT:
            with self.subTest(new):
                game = self.pond()
                game.edit(path, old, new)
                self.assertEqual(game.faults(), [f"warning undefined-id {path}:{line}"] if line else [])

    def test_code_may_bring_the_animation_before_it_starts(self):
        game = self.pond()
        game.edit("pond.tscn", 'autoplay = "ripple"', 'autoplay = "more/wave"')
        game.write("pond.gd", SCRIPT + 'func add(it):\n\t$Wind.add_animation_library("more", it)\n')
        self.assertEqual(game.faults(), [])

    def test_an_outer_scene_may_bring_it_too(self):
        game = self.pond()
        game.edit("pond.tscn", 'autoplay = "ripple"', 'autoplay = "wave"')
        game.write("marsh.tscn", MARSH)
        self.assertEqual(game.faults(), [])

    def test_a_script_s_own_variable_is_no_animation(self):
        game = self.pond()
        game.write("pond.gd", SCRIPT + "@export var animation: String\n")
        game.edit("pond.tscn", 'script = ExtResource("1")\n', 'script = ExtResource("1")\nanimation = "swim"\n')
        self.assertEqual(game.faults(), [])

    def test_another_class_may_have_custom_data(self):
        game = self.pond()
        game.edit("pond.gd", '"slippery"', '"sticky"')
        game.write("stone.gd", "extends Node\nfunc get_custom_data(key):\n\treturn key\n")
        self.assertEqual(game.faults(), [])


@unittest.skipUnless(godot4.ENGINE, "Godot 4 is not installed")
class BesideTheEngine(PondTest):
    def test_it_logs_an_error_for_just_these_faults(self):
        for path, old, new, line in LOGGED:
            with self.subTest(new):
                game = self.pond()
                game.edit(path, old, new)
                output = godot4.run_engine(game, "--quit-after", "3")
                self.assertEqual("ERROR" in output, bool(line), output)
