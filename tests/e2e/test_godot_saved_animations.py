"""Godot: animations and libraries in files of their own, against the players that have them."""

import unittest

import godot4
from test_godot_changes import ChangeTest
from test_godot_scripts import HEAD, lost

TRACK = ('tracks/0/type = "value"\ntracks/0/path = NodePath("Vane:rotation")\n'
         'tracks/0/keys = {"times": PackedFloat32Array(0), "transitions": PackedFloat32Array(1), "update": 1, '
         '"values": [0.5]}\n')
LIBRARY = '[gd_resource type="AnimationLibrary" format=3]\n'
USE = '[ext_resource type="{}" path="res://{}.tres" id="1"]\n'
TURN = USE.format("Animation", "turn")
FILES = {
    "turn.tres": f'[gd_resource type="Animation" format=3]\n[resource]\n{TRACK}',
    "whole.tres": f'{LIBRARY}[sub_resource type="Animation" id="a"]\n{TRACK}'
                  '[resource]\n_data = {&"turn": SubResource("a")}\n',
    "split.tres": f'{LIBRARY}{TURN}[resource]\n_data = {{&"turn": ExtResource("1")}}\n',
}
# What a scene declares, and its player's library.
WAYS = [(USE.format("AnimationLibrary", "whole"), 'ExtResource("1")'),
        (USE.format("AnimationLibrary", "split"), 'ExtResource("1")'),
        (f'{TURN}[sub_resource type="AnimationLibrary" id="l"]\n_data = {{&"turn": ExtResource("1")}}\n',
         'SubResource("l")')]
LOST = [lost("spire.tscn:2")]


def spire(way, node="Vane", more=""):
    return (f'{HEAD}{way[0]}[node name="Spire" type="Node2D"]\n[node name="{node}" type="Node2D" parent="."]\n'
            f'[node name="Motion" type="AnimationPlayer" parent="."]\nlibraries = {{&"": {way[1]}}}\n'
            f'autoplay = "turn"\n{more}')


class SavedAnimations(ChangeTest):
    def setUp(self):
        super().setUp()
        for path, text in FILES.items():
            self.g.write(path, text)

    def each_scene(self):
        for way in WAYS:
            for node, expected in ("Vane", []), ("Cock", LOST):
                self.g.write("spire.tscn", spire(way, node))
                yield f"{way[0]} {node}", expected

    def test_each_way_of_saving(self):
        for name, expected in self.each_scene():
            self.assertEqual(self.g.faults(), expected, name)
        self.assertIn("there is no node 'Vane', so its tracks in 'turn.tres' do nothing here", self.g.run().stdout)

    def test_tracks_start_at_the_root_node(self):
        self.g.write("spire.tscn", spire(WAYS[0], more='root_node = NodePath("../Vane")\n'))
        self.assertEqual(self.g.faults(), LOST)

    def test_a_track_that_is_off_needs_no_node(self):
        self.g.write("spire.tscn", spire(WAYS[1], "Cock"))
        self.g.write("turn.tres", FILES["turn.tres"] + "tracks/0/enabled = false\n")
        self.assertEqual(self.g.faults(), [])

    def test_a_derived_scene_may_bring_the_node(self):
        self.g.write("spire.tscn", spire(WAYS[0], "Cock"))
        self.g.write("steeple.tscn", f'{HEAD}[ext_resource type="PackedScene" path="res://spire.tscn" id="1"]\n'
                                     '[node name="Steeple" instance=ExtResource("1")]\n'
                                     '[node name="Vane" type="Node2D" parent="."]\n')
        self.assertEqual(self.g.faults(), [])

    @unittest.skipUnless(godot4.ENGINE, "Godot 4 is not installed")
    def test_the_engine_complains_of_just_what_we_find(self):
        for name, expected in self.each_scene():
            output = godot4.run_engine(self.g, "--quit-after", "5", "res://spire.tscn")
            self.assertEqual("resolve track" in output, bool(expected), f"{name}\n{output}")
