"""Godot: the cells of a tile map against its TileSet."""

import base64
import re
import struct
import unittest

import godot4
from support import png
from test_godot_changes import ChangeTest
from test_godot_scripts import HEAD, READY, lost

ATLAS = """[ext_resource type="Texture2D" path="res://floor.png" id="t"]
[sub_resource type="TileSetAtlasSource" id="a"]
texture = ExtResource("t")
0:0/0 = 0
0:0/2/flip_h = true
1:2/animation_speed = 2.0
[sub_resource type="TileSetScenesCollectionSource" id="s"]
"""
SOURCES = 'sources/3 = SubResource("a")\nsources/4 = SubResource("s")\n'
TILE_SET = f'[gd_resource type="TileSet" format=3]\n{ATLAS}[resource]\n{SOURCES}'
USE = '[ext_resource type="TileSet" path="res://floor.tres" id="1"]\n'
# A cell's source, x, y and perhaps alternative, and whether the TileSet above has that tile.
CELLS = [((3, 0, 0), True), ((3, 1, 2), True), ((3, 2, 1), False), ((2, 0, 0), False), ((300, 0, 0), False),
         ((3, 0, 0, 2), True), ((3, 0, 0, 1), False), ((3, 1, 2, 2), False)]


def packed(*cells):
    """Each is flipped, which the engine notes beside the alternative."""
    return b"".join(struct.pack("<hhHHHH", -place, 7, *cell[:3], 0x1000 + sum(cell[3:]))
                    for place, cell in enumerate(cells))


def in_base_64(*cells):
    return f'tile_map_data = PackedByteArray("{base64.b64encode(bytes(2) + packed(*cells)).decode()}")\n'


def in_bytes(*cells):
    return f"tile_map_data = PackedByteArray({', '.join(map(str, bytes(2) + packed(*cells)))})\n"


def in_numbers(*cells):
    numbers = ", ".join(str(number) for number, in struct.iter_unpack("<i", packed(*cells)))
    return f"layer_0/tile_data = PackedInt32Array({numbers})\nformat = 2\n"


def floor(data):
    """The cells are in line 4, or for a TileMap in line 5."""
    if data.startswith("layer"):
        return f'{HEAD}{USE}[node name="Floor" type="TileMap"]\nformat = 2\n{data}tile_set = ExtResource("1")\n'
    return f'{HEAD}{USE}[node name="Floor" type="TileMapLayer"]\n{data}tile_set = ExtResource("1")\n'


class Tiles(ChangeTest):
    def setUp(self):
        super().setUp()
        self.g.write("floor.png", png(64, 64))
        self.g.write("floor.tres", TILE_SET)

    def faults(self, *options):
        return [fault for fault in self.g.faults(*options) if "missing-meta" not in fault]

    def test_each_way_of_saving_cells(self):
        for write, line in (in_base_64, 4), (in_bytes, 4), (in_numbers, 5):
            for cell, is_there in CELLS + [((4, 0, 0), True), ((0xFFFF, 0xFFFF, 0xFFFF), True)]:
                with self.subTest(write=write.__name__, cell=cell):
                    self.g.write("floor.tscn", floor(write((3, 0, 0), cell)))
                    self.assertEqual(self.faults(), [] if is_there else [lost(f"floor.tscn:{line}")])

    def test_the_message_counts_the_cells_of_each_source(self):
        self.g.write("floor.tscn", floor(in_base_64((3, 2, 1), (3, 0, 0), (3, 2, 2), (5, 0, 0))))
        self.assertCountEqual([f["message"] for f in self.g.findings() if f["rule"] == "undefined-id"], [
            "the TileSet of 'Floor' lacks tile (2, 1) and others of source 3, so 2 cells are not drawn",
            "the TileSet of 'Floor' lacks source 5, so 1 cell is not drawn"])
        self.g.write("floor.tscn", floor(in_base_64((3, 0, 0, 1))))
        self.assertIn("lacks alternative 1 of tile (0, 0) of source 3,", self.g.run().stdout)

    def paint_scenes(self):
        """The collection has the first of the two."""
        self.g.write("lamp.tscn", f'{HEAD}[node name="Lamp" type="Node2D"]\n')
        lamp = '[ext_resource type="PackedScene" path="res://lamp.tscn" id="l"]\n'
        self.g.write("floor.tres", TILE_SET.replace("[ext_resource", f"{lamp}[ext_resource")
                     .replace("[resource]", 'scenes/1/scene = ExtResource("l")\n[resource]'))
        self.g.write("floor.tscn", floor(in_bytes((4, 0, 0, 1), (4, 0, 0, 2))).replace(", 16,", ", 0,")
                     .replace(", 16)", ", 0)"))

    def test_a_cell_that_places_a_scene(self):
        self.paint_scenes()
        self.assertEqual([f["message"] for f in self.g.findings() if f["rule"] == "undefined-id"],
                         ["the TileSet of 'Floor' lacks scene 2 of source 4, so 1 cell is not drawn"])

    @unittest.skipUnless(godot4.ENGINE, "Godot 4 is not installed")
    def test_the_engine_places_just_the_scene_that_we_accept(self):
        self.paint_scenes()
        self.g.write("probe.gd", 'extends SceneTree\nfunc _initialize():\n'
                                 '\tvar it = load("res://floor.tscn").instantiate()\n\troot.add_child(it)\n'
                                 '\tawait process_frame\n\tit.update_internals()\n'
                                 '\tprint("placed ", it.get_child_count(true))\n\tquit()\n')
        godot4.run_engine(self.g, "--import")
        self.assertIn("placed 1\n", godot4.run_engine(self.g, "-s", "probe.gd"))

    def test_a_tile_set_that_is_built_into_the_scene(self):
        for cell, is_there in CELLS:
            self.g.write("floor.tscn", f'{HEAD}{ATLAS}[sub_resource type="TileSet" id="1"]\n{SOURCES}'
                                       f'[node name="Floor" type="TileMapLayer"]\n{in_base_64(cell)}'
                                       'tile_set = SubResource("1")\n')
            self.assertEqual(self.faults(), [] if is_there else [lost("floor.tscn:13")])

    def test_an_instance_paints_with_the_tile_set_that_was_set_last(self):
        self.g.write("floor.tscn", floor(in_base_64((3, 0, 0))))
        self.g.write("other.tres", TILE_SET.replace("sources/3", "sources/2"))
        hall = (f'{HEAD}[ext_resource type="PackedScene" path="res://floor.tscn" id="2"]\n'
                f'{USE.replace("floor", "other")}'
                f'[node name="Hall" instance=ExtResource("2")]\n{in_base_64((2, 0, 0))}')
        self.g.write("hall.tscn", hall)
        self.assertEqual(self.faults(), [lost("hall.tscn:5")])
        self.g.write("hall.tscn", f'{hall}tile_set = ExtResource("1")\n')
        self.assertEqual(self.faults(), [])

    def test_cells_or_a_tile_set_that_we_cannot_judge(self):
        for data, more in [(in_base_64((2, 0, 0)), "tile_proxies/source_level = [2, 3]\n"),
                           (in_base_64((2, 0, 0)), '0/name = "from Godot 3"\n'),
                           (in_base_64((2, 0, 0)).replace('"AAA', '"AQA'), ""),
                           (in_base_64((2, 0, 0)).replace('"AAA', '"AAA!'), ""),
                           (in_bytes((2, 0, 0)).replace("(0,", "(0.5,"), "")]:
            self.g.write("floor.tscn", floor(data))
            self.g.write("floor.tres", TILE_SET + more)
            self.assertEqual(self.faults(), [], data + more)

    def test_where_code_builds_tile_sets_only_a_fresh_loss_counts(self):
        self.g.write("floor.tscn", floor(in_base_64((3, 0, 0))))
        self.g.edit("tower.gd", READY, "\tget_child(0).tile_set = TileSet.new()\n")
        self.g.commit()
        self.g.edit("floor.tres", "sources/3", "sources/2")
        self.assertEqual((self.faults(), self.faults("--since", "HEAD")), ([], [lost("floor.tscn:4")]))

    @unittest.skipUnless(godot4.ENGINE, "Godot 4 is not installed")
    def test_the_engine_has_just_the_tiles_that_we_accept(self):
        self.g.write("floor.tscn", floor(in_base_64(*(cell for cell, _ in CELLS))))
        self.g.write("probe.gd", 'extends SceneTree\nfunc _init():\n\tvar it = load("res://floor.tscn").instantiate()\n'
                                 f"\tfor x in {len(CELLS)}:\n"
                                 '\t\tprint("verdict ", it.get_cell_tile_data(Vector2i(-x, 7)) != null)\n\tquit()\n')
        godot4.run_engine(self.g, "--import")
        self.assertEqual(re.findall(r"verdict (\w+)", godot4.run_engine(self.g, "-s", "probe.gd")),
                         [str(is_there).lower() for _, is_there in CELLS])

    def test_godot_3_numbers_its_tiles(self):
        game = self.game("godot/healthy-3")
        game.write("floor.tres", '[gd_resource type="TileSet" format=2]\n[resource]\n7/name = "Slab"\n')
        for tile, expected in (7, []), (7 - 2**31, []), (8, [lost("floor.tscn:6")]):
            game.write("floor.tscn", '[gd_scene format=2]\n[ext_resource path="res://floor.tres" type="TileSet" id=1]\n'
                                     '[node name="Floor" type="TileMap"]\ntile_set = ExtResource( 1 )\nformat = 1\n'
                                     f"tile_data = PoolIntArray( -65536, {tile}, 65537 )\n")
            self.assertEqual(game.faults(), expected)
