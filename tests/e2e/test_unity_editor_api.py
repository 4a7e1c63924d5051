"""A script of the game that names what only the editor has, so that a build does not compile."""

import json

from test_hook_cache import CachingRepository
from test_unity_code import SCRIPT, CodeTest

IMPORT = "using UnityEditor;\n"
QUIT = "class Gun { void Quit() { EditorApplication.isPlaying = false; } }\n"


def guarded(code):
    return f"#if UNITY_EDITOR\n{code}#endif\n"


def stops_build(line, path=SCRIPT):
    return [f"warning undefined-id {path}:{line}"]


class EditorNames(CodeTest):
    def check(self, cases):
        for code, expected in cases:
            with self.subTest(code):
                self.add(SCRIPT, code)
                self.assertEqual(self.g.faults(), expected)

    def test_an_import_of_a_namespace_that_no_build_has(self):
        self.check([(f"using {name};\nclass Gun {{}}\n", stops_build(1) * is_lost) for name, is_lost in [
            ("UnityEditor.UIElements", True), ("static UnityEditor.Progress", True),
            ("UnityEditor.Experimental.GraphView", True), ("Node = UnityEditor.Graphs.Node", True),
            ("UnityEditor", False), ("UnityEditor.Experimental", False), ("UnityEditor.Rendering", False)]])

    def test_a_use_counts_wherever_the_import_stands(self):
        self.check([(IMPORT + QUIT, stops_build(2)), (guarded(IMPORT) + QUIT, stops_build(4)),
                    (QUIT.replace("{ Editor", "{ UnityEditor.Editor"), stops_build(1)),
                    (IMPORT + guarded(QUIT), []), (QUIT, []), (f"{IMPORT}/* {QUIT} */", []),
                    (IMPORT + 'class Gun { string it = "UnityEditor.EditorGUI"; }', []),
                    (IMPORT + QUIT.replace("} }", "}"), [])])

    def test_a_common_word_counts_only_as_the_editor_uses_it(self):
        self.check([(f"{IMPORT}class Gun {{ {member} }}\n", stops_build(2) * is_lost) for member, is_lost in [
            ('[MenuItem("Guns/Load")] static void Load() {}', True), ("MenuItem first = new MenuItem();", False),
            ("void Draw() { Handles.DrawLine(a, b); }", True), ("void Drop() { Handles.Clear(); }", False),
            ("void Draw() { other.Handles.color = red; }", False), ("void Save() { Undo.RecordObject(this); }", True)]])

    def test_the_project_may_have_the_name_itself(self):
        self.check([(f"{IMPORT}using EditorApplication = Game.Launcher;\n{QUIT}", [])])
        self.add("Assets/Stubs.cs", "namespace UnityEditor.Guns { class EditorApplication {} }\n")
        self.check([(IMPORT + QUIT, []), ("using UnityEditor.Guns;\nclass Gun {}\n", [])])

    def test_an_empty_namespace_lets_its_imports_compile(self):
        for body in "", guarded("class Pen {}\n"):
            self.add("Assets/Stubs.cs", f"namespace UnityEditor.Tools {{\n{body}}}\n")
            self.check([("using UnityEditor.Tools;\nclass Gun {}\n", [])])

    def test_the_message_has_the_whole_name(self):
        self.add(SCRIPT, "using UnityEditor.Experimental.GraphView;\n")
        self.assertIn("only the editor has 'UnityEditor.Experimental.GraphView', so", self.g.run().stdout)


class Assemblies(CodeTest):
    TOOL = "Assets/Guns/Editor/Tool.cs"

    def setUp(self):
        super().setUp()
        self.add(self.TOOL, IMPORT + QUIT)

    def define(self, **keys):
        self.add("Assets/Guns/Guns.asmdef", json.dumps({"name": "Guns", **keys}))

    def test_an_assembly_takes_the_editor_folders_below_it_into_the_build(self):
        self.assertEqual(self.g.faults(), [])
        self.define()
        self.assertEqual(self.g.faults(), stops_build(2, self.TOOL))

    def test_an_assembly_that_a_build_may_leave_out(self):
        for keys in [{"includePlatforms": ["Editor"]}, {"excludePlatforms": ["iOS"]}, {"name": "Unity.Guns.CodeGen"},
                     {"defineConstraints": ["UNITY_INCLUDE_TESTS"]}, {"optionalUnityReferences": ["TestAssemblies"]}]:
            self.define(**keys)
            self.assertEqual(self.g.faults(), [], keys)

    def test_the_hook_s_cache_knows_the_assembly_of_a_changed_script(self):
        self.define()
        self.add(self.TOOL, guarded(IMPORT + QUIT))
        self.commit()
        game = CachingRepository(self.g.root)
        game.hook()
        self.add(self.TOOL, guarded(IMPORT + QUIT) + "\n")
        game.stage()
        self.assertTrue(game.traced_hook()[1])
        self.add(self.TOOL, IMPORT + QUIT)
        game.stage()
        self.assertIn("only the editor has", game.hook()[1])
