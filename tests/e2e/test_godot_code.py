"""Godot: what scripts and shaders load."""

from support import GameTest

TIDES, SCORE, SEA = "scripts/tides.gd", "scripts/Score.cs", "shaders/sea.gdshader"


class Code(GameTest):
    def check(self, path, cases):
        """Each case is the file's text, and its faults as "severity rule line"."""
        game = self.game("godot/healthy")
        game.edit("project.godot", f'Tides="*res://{TIDES}"', "")  # a script with no `extends` is no autoload
        for text, *expected in cases:
            with self.subTest(text):
                game.write(path, text)
                self.assertEqual([fault.replace(f"{path}:", "") for fault in game.faults()], expected)

    def test_what_is_resolved_when_a_script_compiles(self):
        self.check(TIDES, [
            ('const A = preload("../art/gull.png")',),
            ('const A = preload("art/gull.png")', "error missing-asset 1"),
            ("func f():\n\tpreload(\n'res://Art/gull.png',\n)", "error case-mismatch 3"),
            ('const A = preload("uid://bnone")', "error missing-asset 1"),
            ('const A = preload("res://sketches/tower.png")', "error not-loaded 1"),
            ('const A = preload("tides.gd")',),
            ('const D: String = "res://art/"\nconst A = preload(D + "gull.png")',),
            ('const D := "res://art/"\nconst A = preload(D + "none.png")', "error missing-asset 2"),
            ('const D = "res://a%s" % "rt/"\nconst A = preload(D + "gull.png")',),
            ('const D = "a"\nclass B:\n\tconst D = "b"\n\tconst A = preload(D)',),
            ('const A = preload(Paths.ART + "none.png")', "warning undefined-id 1"),
            ('extends "none.gd"', "error missing-asset 1"),
            ('extends "res://scenes/gull.tscn"', "error type-mismatch 1"),
            ('extends "tides.gd"', "error reference-cycle 1"),
            ('extends Node\nclass Inner extends "tides.gd":\n\tpass',),
            ('@icon("none.svg")\nextends Node', "warning missing-asset 1"),
            ('@tool class_name Walker', "error name-collision 1", "error name-collision scripts/walker.gd:2"),
            ('# class_name Walker\nvar a = """\nclass_name Walker preload("none")\n"""',),
            ("<<<<<<< ours\nvar a\n=======\nvar b\n>>>>>>> theirs\n", "error merge-conflict 1"),
        ])

    def test_a_call_may_continue_on_the_next_line(self):
        self.check(TIDES, [
            ('func f(x):\n\tx.\\\n\t\tload("res://none")',),
            ('func f():\n\tget_tree()\\\r\n\t\t.change_scene_to_file("none.tscn")', "warning missing-asset 3"),
        ])

    def test_only_gdscript_must_be_utf_8(self):
        text = 'extends Node\r\n# café\r\nconst A = preload("none")\r\n'
        self.check(TIDES, [
            (text.encode("utf-8-sig"), "error missing-asset 3"),
            (text.encode("latin-1"), "error syntax-error 2", "error missing-asset 3"),
            (text.encode("utf-16"), "error syntax-error 1", "error missing-asset 3"),
        ])
        self.check(SCORE, [("// café".encode(encoding),) for encoding in ("latin-1", "utf-16")])

    def test_a_godot_3_shader_has_conflicts_but_no_includes(self):
        game = self.game("godot/healthy-3")
        game.write("a.shader", 'shader_type spatial;\n#include "none"\n')
        game.write("b.shader", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n")
        self.assertEqual(game.faults(), ["error merge-conflict b.shader:1"])

    def test_what_is_resolved_when_a_line_runs(self):
        self.check(TIDES, [
            ('load("art/gull.png")',),
            ('load("../art/gull.png")',),  # outside the tree, so only a note
            ('load("walker.gd")', "warning missing-asset 1"),
            ('ResourceLoader.load("res://none.tres", "")', "warning missing-asset 1"),
            ('load("res://art/Gull.png")', "error case-mismatch 1"),
            ('load("res://sketches/tower.png")', "warning not-loaded 1"),
            ('load("/home/me/gull.png")', "warning missing-asset 1"),
            ('get_tree().change_scene_to_file("none.tscn")', "warning missing-asset 1"),
            ('Router.change_scene("menu")',),
            ('load("res://%s.png" % a); load("res://a" + b); load("user://a.tres")',),
            ('config.load("res://none.cfg")',),
            ('func f():\n\tload("slot")\nfunc load(slot):\n\tpass',),
            ('load("res://dlc.tscn")\nResourceLoader.exists("dlc.tscn")',),
        ])

    def test_csharp(self):
        self.check(SCORE, [
            ('GD.Load<Godot.Texture2D>(@"res://none.png");', "warning missing-asset 1"),
            ('ResourceLoader.Load("res://art/Gull.png");', "error case-mismatch 1"),
            ('GetTree().ChangeSceneToFile("none.tscn");', "warning missing-asset 1"),
            ('GD.Load($"res://{name}.png"); /* GD.Load("none") */ file.Load("none");',),
            ('[Tool, Icon("uid://bnone")] class  {}', "warning missing-asset 1"),
            ('[Icon("res://art/gull.png")] class  { object a = B(1, Icon("Node")); }',),
            ('if (ResourceLoader.Exists("res://a.png")) GD.Load("res://a.png");',),
        ])

    def test_shaders(self):
        head = "shader_type spatial;\n"
        self.check(SEA, [
            (head + '#include "res://shaders/waves.gdshaderinc"\n// #include "none.gdshaderinc"',),
            (head + '#ifdef A\n#include "none.gdshaderinc"\n#endif', "warning missing-asset 3"),
            (head + '#if A\n#endif\n#include "none.gdshaderinc"', "error missing-asset 4"),
            ('#include "piece.txt"', "warning missing-asset 1"),
        ])
        self.check("shaders/waves.gdshaderinc", [('#include "waves.gdshaderinc"', "error reference-cycle 1")])

    def test_a_cycle_of_includes_is_a_warning_if_any_of_them_has_a_condition(self):
        game = self.game()
        game.write("project.godot", "config_version=5\n")
        plain, conditional = '\n#include "{}.gdshaderinc"\n', '#ifdef A\n#include "{}.gdshaderinc"\n#endif\n'
        for forms, severity in [((conditional, plain, plain), "error"), ((plain, conditional, plain), "warning"),
                                ((plain, plain, conditional), "warning")]:
            for name, form, included in zip("abc", forms, "bcb"):
                game.write(f"{name}.gdshaderinc", form.format(included))
            self.assertEqual(game.faults(), [f"{severity} reference-cycle c.gdshaderinc:2"])

    def test_a_conditional_include_hides_no_certain_cycle(self):
        game = self.game()
        game.write("project.godot", "config_version=5\n")
        game.write("b.gdshaderinc", '#include "c.gdshaderinc"\n')
        game.write("c.gdshaderinc", '#include "a.gdshaderinc"\n')
        for plain in "bc":
            game.write("a.gdshaderinc", f'#ifdef A\n#include "b.gdshaderinc"\n#endif\n#include "{plain}.gdshaderinc"\n')
            self.assertEqual(game.faults(), ["error reference-cycle c.gdshaderinc:1"])

    def test_code_inside_a_scene_is_reported_at_its_own_text(self):
        game = self.game("godot/healthy")
        game.edit("scenes/shore.tscn", "const HORN = preload(\\\"res://sounds/horn.wav",
                  "var a = \\\"\\u00e9\\\\n\\\"; preload(\\\"horn.wav")
        [finding] = [f for f in game.findings() if f["severity"] == "error"]
        line = game.read("scenes/shore.tscn").split("\n")[finding["line"] - 1]
        self.assertEqual(line[finding["column"] - 1:finding["end_column"] - 1], "horn.wav")
        self.assertIn("scenes/horn.wav", finding["message"])
