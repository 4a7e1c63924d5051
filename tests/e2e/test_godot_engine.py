"""Our verdict on Godot 3 scenes beside that of the engine itself (Debian's godot3-server)."""

import os
import re
import shutil
import subprocess
import unittest

from support import GameTest

ENGINE = shutil.which("godot3-server")
HEAD = "[gd_scene format=2]\n"
ROOT = '[node name="Root" type="Node"]\n'
FROG = '[ext_resource path="res://Frog.tscn" type="PackedScene" id=1]\n'
SHAPE = '[sub_resource type="Gradient" id=1]\n'
CHILD = '[node name="Child" type="Node" parent="{}"]\n'

# Each holds a node named Child, or does not load.
SCENES = {
    "plain": HEAD + ROOT + CHILD.format("."),
    "crlf": (HEAD + ROOT + CHILD.format(".")).replace("\n", "\r\n"),
    "comments": "; a\n" + HEAD + "; b\n" + ROOT + "x = [1, ; c\n2,] ; d\n" + CHILD.format(".") + "; e",
    "values": HEAD + ROOT + 'a = {"k": #ff0000, 1: -2.5e+3,}\n"b c" = "x"\nd = Object(Node,"e":null)\n'
    + CHILD.format("."),
    "text": HEAD + ROOT + 'a = "\n<<<<<<< x\n[node]\n=======\n\\""\n' + CHILD.format("."),
    "unknown_attribute": '[gd_scene load_steps=99 format=2 by="me"]\n' + ROOT + CHILD.format("."),
    "internal_first": HEAD + SHAPE + FROG + ROOT + CHILD.format("."),
    "untidy_path": HEAD + FROG.replace("res://", "art/..//./") + ROOT + CHILD.format("."),
    "in_instance": HEAD + FROG + ROOT + '[node name="F" parent="." instance=ExtResource( 1 )]\n'
    + CHILD.format("F/Tongue"),
    "inherited": HEAD + FROG + '[node name="Root" instance=ExtResource( 1 )]\n' + CHILD.format("Tongue"),
    "empty": "",
    "header_alone": HEAD,
    "bom": "\ufeff" + HEAD + ROOT + CHILD.format("."),
    "newer_format": "[gd_scene format=3]\n" + ROOT + CHILD.format("."),
    "hash_before_nodes": HEAD + "# a\n" + ROOT + CHILD.format("."),
    "hash_in_node": HEAD + ROOT + "# a\n" + CHILD.format("."),
    "no_opening_bracket": HEAD + ROOT + CHILD.format(".")[1:],
    "text_before_header": HEAD + ROOT + "x" + CHILD.format("."),
    "spare_bracket": HEAD + ROOT + "a = [1]]\n" + CHILD.format("."),
    "property_after_header": HEAD + FROG + "a = 1\n" + ROOT + CHILD.format("."),
    "conflict": HEAD + ROOT + "<<<<<<< a\nx = 1\n=======\nx = 2\n>>>>>>> b\n" + CHILD.format("."),
    "short_vector": HEAD + ROOT + "a = Vector2( 1 )\n" + CHILD.format("."),
    "comma_in_vector": HEAD + ROOT + "a = Vector2( 1, 2, )\n" + CHILD.format("."),
    "comma_in_numbers": HEAD + ROOT + "a = PoolIntArray( 1, 2, )\n" + CHILD.format("."),
    "misspelt_scheme": HEAD + FROG.replace("res:", "rs:") + ROOT + CHILD.format("."),
    "bare_word": HEAD + ROOT + "a = yes\n" + CHILD.format("."),
    "no_comma": HEAD + ROOT + "a = [1 2]\n" + CHILD.format("."),
    "bad_escape": HEAD + ROOT + 'a = "C:\\users"\n' + CHILD.format("."),
    "unknown_tag": HEAD + ROOT + CHILD.format(".") + "[nodes]\n",
    "external_last": HEAD + ROOT + CHILD.format(".") + FROG,
    "no_type": HEAD + FROG.replace(' type="PackedScene"', "") + ROOT + CHILD.format("."),
    "no_method": HEAD + ROOT + CHILD.format(".") + '[connection signal="a" from="." to="."]\n',
    "unused_but_missing": HEAD + FROG.replace("Frog", "Toad") + ROOT + CHILD.format("."),
    "wrong_kind": HEAD + FROG.replace("Frog.tscn", "Pond.tscn").replace("PackedScene", "Texture")
    + ROOT + CHILD.format("."),
    "undeclared": HEAD + ROOT + "a = ExtResource( 1 )\n" + CHILD.format("."),
    "declared_below": HEAD + SHAPE + "a = SubResource( 2 )\n" + SHAPE.replace("1", "2") + ROOT
    + CHILD.format("."),
    "itself": HEAD + FROG.replace("Frog", "itself") + ROOT + CHILD.format("."),
    "second_root": HEAD + ROOT + '[node name="Child" type="Node"]\n',
    "lost_parent": HEAD + ROOT + CHILD.format("Gone"),
    "parent_below": HEAD + ROOT + CHILD.format("Late") + '[node name="Late" type="Node" parent="."]\n',
    "lost_in_instance": HEAD + FROG + ROOT + '[node name="F" parent="." instance=ExtResource( 1 )]\n'
    + CHILD.format("F/Tail"),
}
SCRIPTS = {
    "relative": 'extends Node\nconst A = preload("../ripple.tres")\n',
    "from_root": 'extends Node\nconst A = preload("ripple.tres")\n',
    "dead_code": 'extends Node\nfunc never():\n\treturn preload("res://none.tres")\n',
    "comment": 'extends Node\n# preload("res://none.tres")\n',
    "constant": 'extends Node\nconst P = "res://ripple.tres"\nconst A = preload(P)\n',
    "base": 'extends "../frog.gd"\n',
    "no_base": 'extends "frog.gd"\n',
    "itself": 'extends Node\nconst A = preload("itself.gd")\n',
}
PROBE = """extends SceneTree

func _init():
\tfor path in %s:
\t\tvar loaded = load("res://" + path)
\t\tvar works = false
\t\tif loaded is PackedScene:
\t\t\tvar root = loaded.instance()
\t\t\tworks = root != null and root.find_node("Child", true, false) != null
\t\telif loaded is Script:
\t\t\tworks = loaded.can_instance()
\t\tprint("verdict ", path, " ", works)
\tquit()
"""


@unittest.skipUnless(ENGINE, "godot3-server is not installed")
class BesideTheEngine(GameTest):
    def test_we_find_fault_with_just_what_the_engine_fails_on(self):
        game = self.game("godot/healthy-3")
        files = {f"{name}.tscn": text for name, text in SCENES.items()}
        files.update({f"code/{name}.gd": text for name, text in SCRIPTS.items()})
        for path, text in files.items():
            game.write(path, text)
        faulted = {fault.split()[2].split(":")[0] for fault in game.faults()}

        game.write("probe.gd", PROBE % list(files))
        output = subprocess.run([ENGINE, "--path", game.root, "-s", "probe.gd"], timeout=120,
                                env={"PATH": os.environ["PATH"], "HOME": str(game.root.parent)},
                                stdin=subprocess.DEVNULL, capture_output=True, text=True,
                                errors="replace", check=False).stdout
        verdicts = dict(re.findall(r"verdict (\S+) (\w+)", output))
        self.assertEqual({path: str(path not in faulted) for path in files}, verdicts)
