"""Scenes against the C# classes that they use, and the assets that code loads by name."""

import json

from editor import EditorTest, Refused
from support import png
from test_hook_cache import CachingRepository
from unity_support import HEAD, add, guid, pointer, remove

SCRIPT, PREFAB, SCENE = "Assets/Gun.cs", "Assets/Gun.prefab", "Assets/Main.unity"
LOST = pointer(guid("lost"), 77)
HOOK = ("--staged", "--since", "HEAD")


def holder(body, script=SCRIPT):
    """One object with the script, whose fields start on line 11."""
    return (f"{HEAD}--- !u!1 &1\nGameObject:\n  m_Name: Gun\n  m_Layer: 0\n--- !u!114 &2\nMonoBehaviour:\n"
            f"  m_GameObject: {{fileID: 1}}\n  m_Script: {pointer(guid(script), 11500000)}\n{body}")


def call(method, target="{fileID: 2}", mode=1, state=2, event="fired"):
    return (f"  {event}:\n    m_PersistentCalls:\n      m_Calls:\n      - m_Target: {target}\n"
            f"        m_MethodName: {method}\n        m_Mode: {mode}\n        m_Arguments:\n"
            f"          m_IntArgument: 0\n        m_CallState: {state}\n")


def instance(*overrides, removed="[]"):
    lines = "".join(f"    - target: {pointer(guid(PREFAB), 2)}\n      propertyPath: {path}\n"
                    f"      value: {value}\n      objectReference: {target}\n" for path, value, target in overrides)
    return (f"{HEAD}--- !u!1001 &9\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n{lines}"
            f"    m_RemovedComponents: {removed}\n  m_SourcePrefab: {pointer(guid(PREFAB), 100100000)}\n"
            f"--- !u!114 &11 stripped\nMonoBehaviour:\n  m_PrefabInstance: {{fileID: 9}}\n"
            f"  m_CorrespondingSourceObject: {pointer(guid(PREFAB), 2)}\n")


class CodeTest(EditorTest):
    def setUp(self):
        self.g = self.game()
        self.g.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.20f1\n")
        self.g.write("Packages/manifest.json", '{"dependencies": {}}')

    def add(self, path, content):
        add(self.g, path, content)
        while (path := path.rpartition("/")[0]) != "Assets":
            self.g.write(f"{path}.meta", f"fileFormatVersion: 2\nguid: {guid(path)}\nfolderAsset: yes\n")

    def script(self, members, heading="class Gun : MonoBehaviour"):
        self.add(SCRIPT, f"using UnityEngine;\n{heading} {{\n{members}\n}}\n")

    def commit(self):
        self.g.git("init", "-q")
        self.g.git("add", "-A")
        self.g.git("commit", "--allow-empty", "-qm", "start")

    def staged(self):
        self.g.git("add", "-A")
        return self.g.faults(*HOOK)

    def severities(self):
        return [fault.split()[0] for fault in self.g.faults()]


class LostScripts(CodeTest):
    def test_the_assembly_that_the_editor_has_noted_shows_whose_script_it_was(self):
        self.g.write("Packages/manifest.json", '{"dependencies": {"com.example.kit": "1.0.0"}}')
        for identifier, expected in ("Assembly-CSharp::Gun", ["warning"]), ("Kit::Gun", []), ("", []):
            self.add(PREFAB, holder(f"  m_Name: \n  m_EditorClassIdentifier: {identifier}\n"))
            self.assertEqual(self.severities(), expected, identifier)

    def test_so_does_the_assembly_that_an_event_has_noted_for_its_target(self):
        self.g.write("Packages/manifest.json", '{"dependencies": {"com.example.kit": "1.0.0"}}')
        for assembly, expected in ("Assembly-CSharp", ["warning"]), ("Kit", []):
            self.add(PREFAB, holder(call("Fire").replace(
                "        m_MethodName", f"        m_TargetAssemblyTypeName: Gun, {assembly}\n        m_MethodName")))
            self.assertEqual(self.severities(), expected, assembly)

    def test_its_note_tells_the_style_of_its_fields_while_all_packages_are_known_to_have_another(self):
        for package, field, looks_own in [
                ("com.unity.ugui", "speed", True), ("com.unity.2d.sprite", "_speed", True),
                ("com.unity.ugui", "m_Speed", False), ("com.unity.ugui", "Speed", False),
                ("com.unity.ugui", "isGlobal", False), ("com.unity.ml-agents", "speed", False),
                ("com.example.ugui", "speed", False), ("com.unity.ugui", "target", True),
                ("com.unity.visualeffectgraph", "target", False)]:
            with self.subTest(package=package, field=field):
                self.g.write("Packages/manifest.json", json.dumps({"dependencies": {package: "1.0.0"}}))
                self.add(PREFAB, holder(f"  m_Name: \n  m_EditorClassIdentifier: \n  {field}: 1\n"))
                self.assertEqual(self.severities(), [])
                self.assertIn("its fields do not look like" if looks_own else "may be in a package",
                              self.g.run("--notes").stdout)

    def lose_script_with(self, fields):
        self.g.write("Packages/manifest.json", '{"dependencies": {"com.example.kit": "1.0.0"}}')
        body = "".join(f"  {field}: 1\n" for field in fields.split())
        self.add(PREFAB, holder(f"  m_Name: \n  m_EditorClassIdentifier: \n{body}", "gone"))

    def test_its_fields_show_a_script_that_has_a_new_guid(self):
        self.script("public int range, Spread; [SerializeField] int m_Kick;")
        for fields, is_same in [("range Spread m_Kick", True), ("Spread range", True), ("range Spread m_Kick a", True),
                                ("range", False), ("range Spread a", False), ("range Spread m_Kick a b c", False),
                                ("m_Kick range Spread", False)]:
            with self.subTest(fields):
                self.lose_script_with(fields)
                self.assertEqual(self.g.faults(), [f"warning missing-asset {PREFAB}:10"] * is_same)
                self.assertEqual("its fields are those of 'Gun.cs'" in self.g.run().stdout, is_same)

    def test_so_does_the_field_behind_a_property(self):
        self.script("[field: SerializeField] public int Kick { get; set; } public int range;")
        self.lose_script_with("<Kick>k__BackingField range")
        self.assertEqual(self.g.faults(), [f"warning missing-asset {PREFAB}:10"])

    def test_the_first_fields_may_be_those_of_a_base(self):
        self.add("Assets/Tool.cs", "abstract class Tool : UnityEngine.MonoBehaviour { public int weight; }")
        self.script("public int range, spread;", "class Gun : Tool")
        self.lose_script_with("weight range spread")
        self.assertIn("its fields are those of 'Gun.cs'", self.g.run().stdout)

    def test_an_abstract_class_is_not_offered_to_be_picked(self):
        self.script("public int range, spread;", "abstract class Gun : UnityEngine.MonoBehaviour")
        self.lose_script_with("range spread")
        self.assertIn("those of 'Gun.cs', so it seems to derive from that", self.g.run().stdout)

    def test_a_few_fields_of_a_large_class_show_nothing(self):
        self.script("public int range, spread, kick, rate;")
        self.lose_script_with("range spread")
        self.assertEqual(self.g.faults(), [])

    def test_the_hook_sees_a_class_take_on_the_fields(self):
        self.script("public int range;")
        self.lose_script_with("range spread")
        self.commit()
        game = CachingRepository(self.g.root)
        game.hook()
        self.script("public int range; // in metres")
        game.stage()
        self.assertTrue(game.traced_hook()[1])
        self.script("public int range, spread;")
        game.stage()
        self.assertIn("its fields are those of 'Gun.cs'", game.hook()[1])


class Fields(CodeTest):
    def test_only_a_field_that_is_surely_serialized_is_hard(self):
        self.add(PREFAB, holder(f"  shot: {LOST}\n"))
        for members, severity in [
            ("public GameObject shot;", "error"),
            ("[SerializeField] GameObject other, shot = null;", "error"),
            ('[FormerlySerializedAs("shot")] public GameObject bullet;', "error"),
            ("GameObject shot;", "warning"),
            ("[System.NonSerialized] public GameObject shot;", "warning"),
            ("public static GameObject shot;", "warning"),
            ("public int shot;", "warning"),
            ("#if DEMO\npublic GameObject shot;\n#endif", "warning"),
            ("public GameObject shot; void Open() {", "warning"),
        ]:
            with self.subTest(members):
                self.script(members)
                self.assertEqual(self.severities(), [severity])

    def test_no_package_has_an_asset_of_the_project_s_own_class(self):
        self.g.write("Packages/manifest.json", '{"dependencies": {"com.example.kit": "1.0.0"}}')
        self.add("Assets/Ammo.cs", "class Ammo : ScriptableObject {}")
        self.add(PREFAB, holder(f"  shot: {pointer(guid('lost'), 11400000)}\n"))
        for kind, expected in [("Ammo", ["warning"]), ("List<Ammo>", ["warning"]), ("VolumeProfile", [])]:
            self.script(f"public {kind} shot;")
            self.assertEqual(self.severities(), expected, kind)

    def test_a_frame_or_a_placed_tile_is_no_leftover(self):
        self.g.write("Packages/manifest.json", '{"dependencies": {"com.example.kit": "1.0.0"}}')
        tiles = "!u!1839735485 &1\nTilemap:\n  m_TileAssetArray:\n  - m_RefCount: %d\n    m_Data"
        for body, expected in [("!u!74 &1\nAnimationClip:\n  m_PPtrCurves:\n  - curve:\n    - value", ["warning"]),
                               (tiles % 10, ["warning"]), (tiles % 0, [])]:
            self.add(SCENE, f"{HEAD}--- {body}: {LOST}\n")
            self.assertEqual(self.severities(), expected, body)

    def test_unity_s_own_samples_get_only_notes(self):
        for folder, expected in [("TextMesh Pro/Examples & Extras", []), ("Game", ["warning"])]:
            self.add(f"Assets/{folder}/Sign.cs", 'class Sign { void Start() { Resources.Load("Fonts/ARIAL"); } }')
            self.assertEqual(self.severities(), expected, folder)

    def test_a_path_is_followed_through_bases_lists_and_nested_classes(self):
        self.add("Assets/Arm.cs", "class Arm<T> : MonoBehaviour { public List<Slot> slots; }\n"
                                  "[Serializable] struct Slot { public GameObject[] shots; }\n")
        self.script("[field: SerializeField] Sprite Icon { get; set; }", "class Gun : Arm<Gun>")
        self.add(PREFAB, holder(f"  slots:\n  - size: 1\n    shots:\n    - {LOST}\n    spare: {LOST}\n"
                                f"  <Icon>k__BackingField: {LOST}\n  shots: {LOST}\n"))
        self.assertEqual(sorted(self.g.faults()),
                         [f"{severity} missing-asset {PREFAB}:{line}" for severity, line in
                          [("error", 14), ("error", 16), ("warning", 15), ("warning", 17)]])

    def test_an_override_is_hard_unless_it_may_be_left_over(self):
        self.script("public GameObject shot; public GameObject[] shots;")
        self.add(PREFAB, holder(""))
        for path, removed, severity in [("shot", "[]", "error"), ("shots.Array.data[3]", "[]", "warning"),
                                        ("shot", f"\n    - {pointer(guid(PREFAB), 2)}", "warning")]:
            with self.subTest(path=path, removed=removed):
                self.add(SCENE, instance((path, "", LOST), removed=removed))
                self.assertEqual(self.severities(), [severity])

    def test_a_renamed_field_is_reported_while_a_value_would_be_lost(self):
        self.script("public float speed;")
        self.add(PREFAB, holder("  speed: 4\n"))
        self.commit()
        self.script("public float pace;")
        self.assertEqual(self.staged(), [f"warning stale-reference {SCRIPT}:3"])
        self.assertIn('FormerlySerializedAs("speed")]', self.g.run("check", *HOOK).stdout)
        for members, body in [('[FormerlySerializedAs("speed")] public float pace;', "  speed: 4\n"),
                              ("public string title;", "  speed: 4\n"),
                              ("public float pace;", "  pace: 4\n"), ("public float pace;", "  speed: 0\n")]:
            with self.subTest(members=members, body=body):
                self.script(members)
                self.add(PREFAB, holder(body))
                self.assertEqual(self.staged(), [])

    def test_a_field_of_a_serializable_class_is_renamed_too(self):
        code = "[Serializable] public class Slot {{ public int {}; }} public List<Slot> slots; public Other other;"
        self.script(code.format("size"))
        self.add(PREFAB, holder("  slots:\n  - size: 0\n  - size: 2\n"))
        self.commit()
        self.script(code.format("count"))
        self.assertEqual(self.staged(), [f"warning stale-reference {SCRIPT}:3"])
        self.add(PREFAB, holder("  slots:\n  - count: 2\n  other:\n    size: 2\n"))
        self.assertEqual(self.staged(), [])


class Methods(CodeTest):
    EVENT = "public UnityEvent fired; "

    def test_a_lost_method_is_an_error_only_with_the_whole_class_in_sight(self):
        self.add(PREFAB, holder(call("Fire")))
        for heading, members, expected in [
            ("class Gun : MonoBehaviour", "void Fire() { }", []),
            ("class Gun : MonoBehaviour", "#if X\nvoid Fire() { }\n#endif", []),
            ("class Gun : MonoBehaviour", "void Fires() { }", ["error"]),
            ("class Gun : MonoBehaviour", "void Fire(int times = 1) { }", ["warning"]),
            ("partial class Gun : MonoBehaviour", "", ["warning"]),
            ("class Gun : NetworkBehaviour", "", []),
            ("// <auto-generated>\nclass Gun : MonoBehaviour", "void Fire( {", []),
            ("class Gun :\n#if X\nMonoBehaviour\n#else\nArm\n#endif\n", "", []),
        ]:
            with self.subTest(heading=heading, members=members):
                self.script(self.EVENT + "\n" + members, heading)
                self.assertEqual(self.severities(), expected)

    def test_a_namesake_of_the_base_that_the_script_cannot_see_proves_nothing(self):
        self.add(PREFAB, holder(call("Select")))
        self.script(self.EVENT, "class Gun : Button")
        self.add("Assets/Button.cs", "namespace Other { class Button : MonoBehaviour { } }")
        self.assertEqual(self.g.faults(), [])
        self.script(self.EVENT, "using Other; class Gun : Button")
        self.assertEqual(self.severities(), ["error"])

    def test_a_base_is_looked_up_in_the_compilers_order(self):
        self.add(PREFAB, holder(call("Select")))
        self.add("Assets/Button.cs", "class Button : MonoBehaviour { }\n"
                                     "namespace Game.Menus { class Button : MonoBehaviour { void Select() { } } }")
        for before, base, expected in [
            ("using UnityEngine.UI; namespace Game {", "Button", ["error"]),
            ("namespace Game { using UnityEngine;", "Button", ["error"]),
            ("namespace Game { using UnityEngine.UI;", "Button", ["warning"]),
            ("namespace UnityEngine.UI {", "Button", ["warning"]),
            ("namespace Game { using Game.Menus;", "Button", []),
            ("namespace Game { using Menus;", "Button", []),
            ("namespace Other { using Game.Menus; } namespace Game {", "Button", ["error"]),
            ("namespace Game.Menus {", "global::Button", ["error"]),
        ]:
            with self.subTest(before=before, base=base):
                self.add(SCRIPT, f"{before} class Gun : {base} {{ {self.EVENT} }} }}")
                self.assertEqual(self.severities(), expected)

    def test_a_base_with_no_namespace_in_another_assembly_gives_a_warning(self):
        self.add("Assets/Kit/Kit.asmdef", '{"name": "Kit"}')
        self.add("Assets/Kit/Arm.cs", "class Arm : MonoBehaviour {}")
        self.add("Assets/Game.asmdef", '{"name": "Game"}')
        self.script("public UnityEvent fired;", "class Gun : Arm")
        self.add(PREFAB, holder(call("Fire")))
        self.assertEqual(self.severities(), ["warning"])

    def test_a_namesake_in_the_editors_code_is_no_base(self):
        self.add(PREFAB, holder(call("Select")))
        self.script(self.EVENT, "class Gun : Button")
        self.add("Assets/Editor/Button.cs", "class Button : MonoBehaviour { }")
        self.assertEqual(self.g.faults(), [])

    def test_wide_and_invisible_characters_hide_no_method(self):
        self.add(PREFAB, holder(call("Fire")))
        for method, encoding in [("void\u3000Fire()", "utf-8"), ("void Fire\u00a0()", "utf-8"),
                                 ("void Fi\u200dre()", "utf-8"), ("void\u00a0Fire()", "cp1252"),
                                 ("void Fire\u3000()", "shift-jis"), ("void \u3000Fire()", "gbk")]:
            with self.subTest(method=method, encoding=encoding):
                self.add(SCRIPT, f"class Gun : MonoBehaviour {{ {self.EVENT} {method} {{ }} }}".encode(encoding))
                self.assertEqual(self.g.faults(), [])

    def test_a_call_must_give_the_type_that_the_method_takes(self):
        for mode, fitting, unfit in [
            (0, ["int a", "Door a"], []),
            (2, ["Door a", "Object a"], ["int a", "string a"]),
            (3, ["int a", "int a = 1", "System.Int32 a", "Int32 a", "T a", "[Min(0)] int a"],
             ["float a", " Level a = Level.One ", "string a"]),
            (4, ["float a"], ["int a", "double a"]),
            (5, ["string a", "string? a", "object a", "IComparable a"], ["bool a", "GameObject a"]),
            (6, ["bool a"], ["int a"]),
        ]:
            self.add(PREFAB, holder(call("Fire", mode=mode)))
            for parameter in fitting + unfit:
                with self.subTest(mode=mode, parameter=parameter):
                    self.script(f"{self.EVENT} public void Fire({parameter}) {{ }}")
                    self.assertEqual(self.severities(), ["warning"] * (parameter in unfit))
        self.assertIn("no method 'Fire' with one parameter of type bool", self.g.run("check").stdout)
        self.script(self.EVENT + "public void Fire(int a) { } public void Fire(bool a) { }")
        self.assertEqual(self.g.faults(), [])

    def test_a_call_must_give_the_type_of_the_property_that_it_sets(self):
        self.add(PREFAB, holder(call("set_Ammo", mode=3)))
        for kind, expected in [("int", []), ("float", ["warning"])]:
            self.script(f"{self.EVENT} public {kind} Ammo {{ get; set; }}")
            self.assertEqual(self.severities(), expected)

    def test_a_call_that_never_runs_is_left_alone(self):
        self.script(self.EVENT)
        self.add(PREFAB, holder(call("Fire", state=0) + call("Fire", event="former")))
        self.assertEqual(self.g.faults(), [])

    def test_only_a_scene_needs_a_target(self):
        self.script(self.EVENT)
        self.add(PREFAB, holder(call("Fire", "{fileID: 0}")))
        self.add(SCENE, holder(call("Fire", "{fileID: 0}")))
        self.assertEqual(self.g.faults(), [f"warning undefined-id {SCENE}:15"])

    def test_an_instance_may_override_a_call(self):
        self.script(self.EVENT + "public void Fire() { }")
        self.add(PREFAB, holder(""))
        path = "fired.m_PersistentCalls.m_Calls.Array.data[0]"
        for method, expected in [("Fire", []), ("Shoot", ["warning"])]:
            self.add(SCENE, instance((f"{path}.m_MethodName", method, "{fileID: 0}"),
                                     (f"{path}.m_Target", "", "{fileID: 11}")))
            self.assertEqual(self.severities(), expected)

    def test_refs_lists_the_calls_of_a_method_and_the_uses_of_a_class(self):
        self.script(self.EVENT + "public void Fire() { }", "class Rifle : MonoBehaviour")
        self.add(PREFAB, holder(call("Fire")))
        self.assertIn(f"{PREFAB}:15", self.g.run("refs", "Fire").stdout)
        self.assertIn(f"{PREFAB}:10", self.g.run("refs", "Rifle").stdout)

    def test_the_editor_jumps_to_the_method_and_the_class(self):
        self.script(self.EVENT + "public void Fire() { }")
        self.add(PREFAB, holder(call("Fire")))
        editor = self.start(self.g).initialize()
        editor.open(PREFAB)
        self.assertEqual(editor.places(editor.ask("definition", PREFAB, "Name: F|ire")), [f"{SCRIPT}: Fire"])
        self.assertEqual(editor.places(editor.ask("definition", PREFAB, "115|00000")), [f"{SCRIPT}: Gun"])

    def test_an_animation_event_needs_a_receiver(self):
        clip = "Assets/Walk.anim"
        self.add(clip, f"{HEAD}--- !u!74 &7400000\nAnimationClip:\n  m_Events:\n  - time: 0\n"
                       "    functionName: Step\n    messageOptions: 0\n")
        self.add(PREFAB, holder(f"  clip: {pointer(guid(clip), 7400000)}\n"))
        self.script("void Step() { }")
        self.assertEqual(self.g.faults(), [])
        self.script("void Stride() { }")
        self.assertEqual(self.g.faults(), [f"warning undefined-id {clip}:7"])
        self.add(SCRIPT, "")
        self.assertEqual(self.g.faults(), [])

    def test_an_animation_event_needs_a_function(self):
        clip = "Assets/Walk.anim"
        self.script("")
        for end in "", " ", " \r":
            self.add(clip, f"{HEAD}--- !u!74 &7400000\nAnimationClip:\n  m_Events:\n  - time: 0\n"
                           f"    functionName:{end}\n    messageOptions: 0\n")
            self.add(PREFAB, holder(f"  clip: {pointer(guid(clip), 7400000)}\n"))
            self.assertEqual(self.g.faults(), [f"warning empty-reference {clip}:7"])
        self.add(PREFAB, holder(""))
        self.assertEqual(self.g.faults(), [])


class Components(CodeTest):
    def test_a_script_must_hold_a_class_that_can_be_attached(self):
        self.add(PREFAB, holder(""))
        for code, expected in [
            ("// class Gun : MonoBehaviour { }", ["error"]), ("static class Gun { }", ["error"]),
            ("abstract class Gun : MonoBehaviour { }", ["error"]), ("class Gun { }", ["error"]),
            ("", []), ("// Kept elsewhere.", []), ("partial class Gun { }", []), ("class Gun {", []),
            ("class Rifle : MonoBehaviour { }", []), ("[GenerateAuthoringComponent] struct Gun : I { }", []),
            ("\ufeffclass Gun : MonoBehaviour { }".encode("utf-16-le"), []),
        ]:
            with self.subTest(code):
                self.add(SCRIPT, code)
                self.assertEqual(self.severities(), expected)

    def test_an_old_editor_needs_the_name_of_the_file(self):
        self.g.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2019.4.1f1\n")
        self.add(PREFAB, holder(""))
        self.script("", "class Rifle : MonoBehaviour")
        self.assertEqual(self.g.faults(), [f"warning type-mismatch {PREFAB}:10"])


class Loads(CodeTest):
    ICON = "Assets/Resources/Icons/Star.png"

    def setUp(self):
        super().setUp()
        self.add(self.ICON, png())
        self.add("Assets/Art/Sky1.png", png())
        self.add("Assets/Glow.shader", 'Shader "Game/Glow" { }\n')
        self.add(SCENE, HEAD)
        self.add("Assets/Demo.unity", HEAD)
        self.add("Assets/Names.cs", 'static class Names { const string In = "Icons/";\n'
                                    'public const string Star = In + "Star", Moon = In + "Moon"; }\n')
        self.add("Assets/Group.asset",
                 f"{HEAD}--- !u!114 &11400000\nMonoBehaviour:\n  m_SerializeEntries:\n"
                 f"  - m_GUID: {guid(self.ICON)}\n    m_Address: star\n    m_SerializedLabels:\n    - sky\n")
        self.g.write("ProjectSettings/EditorBuildSettings.asset",
                     f"{HEAD}--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n  - enabled: 1\n"
                     f"    path: {SCENE}\n    guid: {guid(SCENE)}\n")

    def code(self, *statements):
        self.script("void Run(string n) {\n" + "".join(f"{statement};\n" for statement in statements) + "}")

    def test_names_that_lead_somewhere_or_are_not_known(self):
        self.code('Resources.Load<Sprite>("icons/star")', 'Resources.LoadAll("Icons")', "Resources.Load(Names.Star)",
                  'Resources.Load("Icons/" + n)', 'Resources.Load(n == "" ? "a" : "b")', 'my.Resources.Load("a")',
                  'var v = "a"; v += n; Resources.Load(v)', '\n#if X\nResources.Load("a");\n#endif\n',
                  'SceneManager.LoadScene("Assets/Main.unity")', "SceneManager.LoadScene(0)",
                  'Shader.Find("Game/Glow")', 'Shader.Find("Sprites/Default")',
                  'AssetDatabase.LoadMainAssetAtPath("Assets/art/sky1.png")',
                  'Addressables.LoadAssetAsync<Sprite>("star[a]")', 'Addressables.LoadAssetsAsync<Sprite>("sky", null)')
        self.assertEqual(self.g.faults(), [])

    def test_names_that_lead_nowhere(self):
        calls = ['Resources.Load("Icons/Star.png")', "Resources.Load(Names.Moon)",
                 'var v = "Moon"; Resources.Load($"Icons/{v}")', 'SceneManager.LoadScene("Mian")',
                 'Shader.Find("Game/Gone")', 'AssetDatabase.LoadAssetAtPath<Texture>("Assets/Gone.png")',
                 'Addressables.InstantiateAsync("moon")']
        self.code(*calls, 'SceneManager.LoadScene("Demo")')
        self.assertCountEqual(self.g.faults(), [f"warning missing-asset {SCRIPT}:{4 + n}" for n in range(len(calls))]
                              + [f"warning not-loaded {SCRIPT}:{4 + len(calls)}"])

    def test_a_tool_may_ask_whether_an_asset_exists(self):
        ask = 'if (AssetDatabase.LoadAssetAtPath<Texture>("Assets/{}.png") {} null) Say()'.format
        self.code(ask("Gone", "=="), ask("Gone", "!="), ask("Art/Sky1", "!="))
        self.assertEqual(self.g.faults(), [f"warning missing-asset {SCRIPT}:4"])
        self.assertEqual(self.g.run("mv", "Assets/Art/Sky1.png", "Assets/Art/Dusk.png").returncode, 0)
        self.assertIn("Assets/Art/Dusk.png", self.g.read(SCRIPT))

    def test_a_class_of_the_project_may_hide_the_engine_s(self):
        self.add("Assets/Own.cs", "class SceneManager { }")
        self.code('SceneManager.LoadScene("a chapter")')
        self.assertEqual(self.g.faults(), [])

    def test_deleting_what_code_loads_stops_the_hook_unless_null_is_expected(self):
        remove(self.g, "Assets/Group.asset")
        self.code('var a = Resources.Load("Icons/Star"); if (a == null) return', *["Wait()"] * 20,
                  'Use(Resources.Load("Icons/Star"))')
        self.commit()
        self.add("Assets/Resources/Icons/Other.png", png(4, 4))
        remove(self.g, self.ICON)
        self.assertCountEqual(self.staged(), [f"warning missing-asset {SCRIPT}:4", f"error missing-asset {SCRIPT}:25"])

    def test_mv_rewrites_a_literal(self):
        remove(self.g, "Assets/Names.cs", "Assets/Group.asset")
        self.code('Resources.Load("icons/star")', 'SceneManager.LoadScene("Main")',
                  'AssetDatabase.LoadMainAssetAtPath("Assets/Art/Sky1.png")')
        for old, new in [(self.ICON, "Assets/Resources/Sun.png"), (SCENE, "Assets/Art/Start.unity"),
                         ("Assets/Art", "Assets/Look")]:
            done = self.g.run("mv", old, new)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        for text in ('Load("Sun")', 'LoadScene("Start")', '("Assets/Look/Sky1.png")'):
            self.assertIn(text, self.g.read(SCRIPT))

    def test_mv_refuses_what_it_cannot_rewrite(self):
        for statement, target in [("Resources.Load(Names.Star)", "Assets/Resources/Sun.png"),
                                  ('Resources.Load("Icons/" + n)', "Assets/Resources/Sun.png"),
                                  ('Resources.Load("Icons/Star")', "Assets/Art/Star.png")]:
            with self.subTest(statement):
                self.code(statement)
                self.assertEqual(self.g.run("mv", self.ICON, target).returncode, 1)

    def test_a_computed_name_uses_what_it_could_match(self):
        self.code('AssetDatabase.LoadMainAssetAtPath($"Assets/Art/Sky{n}.png")')
        self.add("Assets/Art/Sea.png", png())
        self.assertIn(SCRIPT, self.g.run("refs", "Assets/Art/Sky1.png").stdout)
        self.assertIn("Nothing refers", self.g.run("refs", "Assets/Art/Sea.png").stdout)
        self.assertNotIn("Sky1", json.dumps(self.g.findings()))

    def test_the_editor_follows_a_name_but_renames_only_what_is_safe(self):
        self.code('Resources.Load("Icons/Star")', "Resources.Load(Names.Star)", 'Shader.Find("Game/Glow")')
        editor = self.start(self.g).initialize()
        editor.open(SCRIPT)
        for place, target in [("Icons/|Star", self.ICON), ("Names.|Star", self.ICON), ("Game/|Glow", "Glow.shader")]:
            with self.subTest(place):
                self.assertIn(target, editor.places(editor.ask("definition", SCRIPT, place))[0])
                with self.assertRaisesRegex(Refused, "cannot be renamed here"):
                    editor.ask("rename", SCRIPT, place, newName="Sun")
