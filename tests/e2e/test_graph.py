"""graph, as JSON and DOT."""

import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from questions import QuestionTest, ask, level

AWKWARD = ['a"];b[label="', "back\\N\\", "&lt;b&gt;", "<b>", "\u00e9t\u00e9"]


class Graph(QuestionTest):
    def edges(self, game, *arguments):
        graph = ask(game, "graph", *arguments)
        paths = [node["path"] for node in graph["nodes"]]
        self.assertEqual(len(paths), len(set(paths)))
        self.assertLessEqual({edge[end] for edge in graph["edges"] for end in ("from", "to")}, set(paths))
        return sorted(f"{edge['from']} {edge['to']}" for edge in graph["edges"])

    def test_the_whole_has_each_edge_once_and_no_sidecar(self):
        game = self.small_game()
        game.write("lair.json", level(art=["dragon", "dragon"], uses=["lair.json"]))
        self.assertEqual(self.edges(game), [
            "attic.json art/bat.bin", "attic.json art/chest.bin", "attic.json cave.json", "cave.json art/bat.bin",
            "cave.json art/hero.bin", "cave.json lair.json", "lair.json art/dragon.bin", "start.json cave.json",
            "start.json town.json", "town.json art/hero.bin"])
        self.assertEqual(len(ask(game, "graph")["nodes"]), 10)

    def test_around_a_target(self):
        game = self.small_game()
        self.assertEqual(self.edges(game, "town.json"), ["start.json town.json", "town.json art/hero.bin"])
        self.assertEqual(self.edges(game, "dragon", "--depth", "1"), ["lair.json art/dragon.bin"])

    def test_kinds(self):
        kinds = {node["path"]: node["kind"] for node in ask(self.game("palico/healthy"), "graph")["nodes"]}
        self.assertEqual([kinds[f"Orchard/Assets/{path}"] for path in ("Textures/apple.png", "Scenes/orchard.scene")],
                         ["texture", "scene"])

    def test_broken_references_are_apart_in_json_and_red_in_dot(self):
        game = self.small_game()
        game.remove("art/dragon.bin")
        self.assertEqual(ask(game, "graph", "dragon")["broken"], [{"from": "lair.json", "target": "dragon"}])
        dot = game.run("graph", "--format", "dot").stdout
        self.assertIn('[label="dragon", color=red', dot)
        self.assertEqual(dot.count(" [color=red];"), 1)

    def test_the_name_of_the_output_chooses_the_format(self):
        game = self.small_game()
        for name, start in [("g.dot", "digraph"), ("g.HTML", "<!DOCTYPE"), ("g.txt", '{"version"')]:
            self.assertEqual(game.run("graph", "--output", name).stdout, "")
            self.assertTrue(game.read(name).startswith(start))
        done = game.run("graph", "--output", "void/g.html")
        self.assertEqual((done.returncode, done.stdout), (2, ""))
        self.assertIn("cannot write 'void/g.html'", done.stderr)

    def test_any_name_survives_json(self):
        game = self.small_game()
        for name in [*AWKWARD, "new\nline", "\udcff"]:
            game.write(f"{name}.bin", "")
        paths = {node["path"] for node in ask(game, "graph")["nodes"]}
        self.assertLessEqual({f"{name}.bin" for name in [*AWKWARD, "new\nline", "\ufffd"]}, paths)

    @unittest.skipUnless(shutil.which("dot"), "needs Graphviz")
    def test_graphviz_draws_names_as_they_are(self):
        game = self.small_game()
        for name in AWKWARD:
            game.write(f"{name}.bin", "")
        picture = subprocess.run(["dot", "-Tsvg"], input=game.run("graph", "--format", "dot").stdout.encode(),
                                 capture_output=True, check=True).stdout
        labels = [text.text for text in ElementTree.fromstring(picture).iterfind(".//{*}text")]
        self.assertCountEqual(labels, [node["path"] for node in ask(game, "graph")["nodes"]])
