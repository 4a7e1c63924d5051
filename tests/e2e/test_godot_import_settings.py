"""Godot: the files that a model's import settings name."""

import base64
import json
import re
import struct
import unittest

import godot4
from support import GameTest

OAK_UID, LOST_UID = "uid://bkpy44rodafk4", "uid://hg5ppfcn0qd7"
CORNERS = base64.b64encode(struct.pack("9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)).decode()
BOAT = json.dumps({
    "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Hull", "mesh": 0}],
    "materials": [{"name": "oak"}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"byteLength": 36, "uri": f"data:application/octet-stream;base64,{CORNERS}"}]})
WARNING = "warning missing-asset boat.gltf.import:6"


def part(group, name, setting, **values):
    return "_subresources=" + json.dumps({group: {name: {f"{setting}/{key}": value for key, value in values.items()}}})


def material(path, enabled=True, **more):
    return part("materials", "oak", "use_external", enabled=enabled, **more, path=path)


def saved(path, enabled=True):
    return part("meshes", "boat_Mesh_0", "save_to_file", enabled=enabled, path=path)


# Each is a setting, and whether it names something that is gone.
SETTINGS = [
    (material("res://art/oak.tres"), False),
    (material("res://art/elm.tres"), True),
    (material("res://art/elm.tres", enabled=False), False),
    (material(OAK_UID, fallback_path="res://art/elm.tres"), False),
    (material(LOST_UID, fallback_path="res://art/elm.tres"), True),
    (saved("res://art/hull.res"), False),
    (saved("res://meshes/hull.res"), True),
    (saved("res://meshes/hull.res", enabled=False), False),
    ('import_script/path=""', False),
    ('import_script/path="res://rig.gd"', True),
    ('nodes/root_script=Resource("res://sail.gd")', False),
    (f'nodes/root_script=Resource("{LOST_UID}", "res://rig.gd")', True),
]


class ImportTest(GameTest):
    def setUp(self):
        self.g = self.game()
        self.g.write("project.godot", "config_version=5\n")
        self.g.write("art/oak.tres", f'[gd_resource type="StandardMaterial3D" format=3 uid="{OAK_UID}"]\n[resource]\n')
        self.g.write("sail.gd", "extends Node3D\n")

    def add_boat(self, setting, name="boat"):
        self.g.write(f"{name}.gltf", BOAT)
        self.g.write(f"{name}.gltf.import",
                     f'[remap]\nimporter="scene"\nimporter_version=1\ntype="PackedScene"\n[params]\n{setting}\n')


class Settings(ImportTest):
    def test_each_fault_and_its_harmless_twin(self):
        for setting, is_lost in SETTINGS + [(material(LOST_UID, fallback_path="res://art/oak.tres"), False)]:
            with self.subTest(setting):
                self.add_boat(setting)
                self.assertEqual(self.g.faults(), [WARNING] * is_lost)

    def test_a_switch_holds_only_for_its_own_material(self):
        self.add_boat('_subresources={"materials": {"oak": {"use_external/enabled": true}, '
                      '"elm": {"use_external/path": "res://art/elm.tres"}}}')
        self.assertEqual(self.g.faults(), [])

    def test_mv_rewrites_the_setting(self):
        for setting in material("res://art/oak.tres"), material(OAK_UID, fallback_path="res://art/oak.tres"):
            with self.subTest(setting):
                self.setUp()
                self.add_boat(setting)
                self.assertEqual(self.g.run("mv", "art/oak.tres", "art/ash.tres").returncode, 0)
                self.assertIn(setting.replace("oak.tres", "ash.tres"), self.g.read("boat.gltf.import"))


@unittest.skipUnless(godot4.ENGINE, "Godot 4 is not installed")
class BesideTheEngine(ImportTest):
    def test_the_import_complains_of_just_what_we_find(self):
        for number, (setting, _) in enumerate(SETTINGS):
            self.add_boat(setting, f"boat{number}")
        found = {fault.split()[2].partition(".")[0] for fault in self.g.faults()}

        # The editor names each file as it starts on it.
        steps = re.split(r"Importing file: res://(boat\d+)", godot4.run_engine(self.g, "--import", "--verbose"))[1:]
        self.assertEqual({name for name, output in zip(steps[::2], steps[1::2]) if "ERROR" in output}, found)
