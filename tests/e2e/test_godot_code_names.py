"""Godot: the game's own settings, a group's methods, compared names, and the name of a C# class."""

import unittest

import godot4
from test_godot_changes import EXTENSION, ChangeTest
from test_godot_scripts import READY, TOWER, lost, scene

LOST = [lost("tower.gd:9")]


class LineTest(ChangeTest):
    def check(self, cases):
        script = self.g.read("tower.gd")
        for line, is_lost in cases:
            with self.subTest(line):
                self.g.write("tower.gd", script.replace(READY, f"\t{line}\n"))
                self.assertEqual(self.g.faults(), LOST * is_lost)
        self.g.write("tower.gd", script)


def setting(name, more=""):
    return f'print("verdict ", ProjectSettings.get_setting("{name}"{more}) == null)'


class Settings(LineTest):
    NAMES = (("belfry/bells", False), ("belfry/ropes", True), ("application/config/bells", True),
             ("application/config/version", False), ("physics/2d/default_gravity", False))

    def setUp(self):
        super().setUp()
        self.g.write("project.godot", self.g.read("project.godot") + "[belfry]\nbells=3\ntune.mobile=1\n")

    def test_only_the_engine_s_settings_have_defaults(self):
        self.check([(setting(name), is_lost) for name, is_lost in self.NAMES])
        self.check([(setting("belfry/ropes", ", 2"), False), (setting("belfry/tune"), False)])

    @unittest.skipUnless(godot4.ENGINE, "needs Godot 4")
    def test_the_engine_gives_null_for_just_those(self):
        lines = "".join(f"\t{setting(name)}\n" for name, _ in self.NAMES)
        self.g.write("probe.gd", f"extends SceneTree\nfunc _init():\n{lines}\tquit()\n")
        self.assertIn("".join(f"verdict {str(is_lost).lower()}\n" for _, is_lost in self.NAMES),
                      godot4.run_engine(self.g, "-s", "probe.gd"))

    def test_code_or_an_extension_may_supply_it(self):
        for call, is_lost in [('set_setting("belfry/ropes", 1)', False), ('has_setting("belfry/ropes")', False),
                              ("set_setting(name, 1)", False), ("has_setting(name)", True)]:
            self.g.write("setup.gd", f"extends Node\nfunc go():\n\tProjectSettings.{call}\n")
            self.check([(setting("belfry/ropes"), is_lost)])
        self.g.write("native.gdextension", EXTENSION)
        self.check([(setting("belfry/ropes"), False), (setting("application/config/bells"), True)])


class FormerProperties(LineTest):
    KEPT = (("RichTextLabel", "bbcode_text", '"a"'), ("Label", "valign", "1"),
            ("AnimationPlayer", "playback_active", "true"))
    GONE = (("Label", "autowrap", "true"), ("AnimationPlayer", "playback_speed", "2"))

    def test_godot_4_still_takes_some(self):
        self.g.write("tower.tscn", self.g.read("tower.tscn") + "".join(
            f'[node name="My{type}" type="{type}" parent="."]\n'
            for type in ("RichTextLabel", "Label", "AnimationPlayer")))
        self.check([(f"$My{type}.{name} = {value}", (type, name, value) in self.GONE)
                    for type, name, value in self.KEPT + self.GONE])

    @unittest.skipUnless(godot4.ENGINE, "needs Godot 4")
    def test_the_engine_takes_just_those(self):
        lines = "".join(f'\tput({type}.new(), "{name}", {value})\n' for type, name, value in self.KEPT + self.GONE)
        self.g.write("probe.gd", f"extends SceneTree\nfunc _init():\n{lines}\tquit()\n"
                                 'func put(it, name, value):\n\tit[name] = value\n\tprint("took ", name)\n')
        output = godot4.run_engine(self.g, "-s", "probe.gd")
        taken = [line[5:] for line in output.splitlines() if line.startswith("took ")]
        self.assertEqual(taken, [name for _, name, _ in self.KEPT])


class Nodes(LineTest):
    def test_a_group_s_method_must_be_that_of_some_script_or_node(self):
        self.check([(f'add_to_group("bells"); get_tree().call_group("bells", "{method}")', is_lost)
                    for method, is_lost in [("ring", False), ("queue_free", False), ("toll", True)]])

    def test_a_name_that_code_compares_with_a_node_s(self):
        self.check([(f"print({test})", is_lost) for test, is_lost in [
            ('owner.name == "Tenor"', False), ('owner.name == "Treble"', True), ('get_parent().name != "Treble"', True),
            ('owner.name == "Tenor2"', False), ('owner.name == "Tr" + name', False), ('rope.name == "Treble"', False)]])

    def test_where_code_names_nodes_only_a_fresh_loss_counts(self):
        self.g.edit("tower.gd", READY, '\tget_child(0).name = str(owner.name == "Sally")\n')
        self.g.commit()
        self.g.write(TOWER, self.g.read(TOWER).replace("Sally", "Rope"))
        self.assertEqual((self.g.faults(), self.new_faults()), ([], LOST))


class CSharpClasses(ChangeTest):
    def setUp(self):
        super().setUp()
        self.g.write("Belfry.csproj", "<Project/>")
        self.g.write("loft.tscn", scene("Loft.cs"))

    def test_the_class_must_have_its_file_s_name(self):
        for code, is_refused in [("partial class Loft : Node2D {}", False), ("partial class loft : Node2D {}", True),
                                 ("class Attic { partial class Loft : Node2D {} }", True), ("// to come", False),
                                 ('[ScriptPath("res://Loft.cs")] class Attic : Node2D {}', False),
                                 ("class Attic : Node2D {", False)]:
            self.g.write("Loft.cs", code)
            self.assertEqual(self.g.faults(), ["warning type-mismatch loft.tscn:4"] * is_refused, code)

    def test_mv_does_not_part_the_file_from_its_class(self):
        self.g.write("Loft.cs", "partial class Loft : Node2D {}")
        self.assertIn("has no class 'Attic'", self.g.run("mv", "Loft.cs", "Attic.cs").stderr)
        self.assertEqual(self.g.read("loft.tscn"), scene("Loft.cs"))
