"""The names of scenes that a field, an override or an event gives to code."""

from test_hook_cache import CachingRepository
from test_unity_code import PREFAB, SCENE, SCRIPT, CodeTest, holder, instance
from unity_support import HEAD, guid, remove

LOAD = "SceneManager.LoadScene"
CELLAR = "Assets/Cellar.unity"
BUILD = "ProjectSettings/EditorBuildSettings.asset"


def click(argument):
    return ("  fired:\n    m_PersistentCalls:\n      m_Calls:\n      - m_Target: {fileID: 2}\n"
            "        m_MethodName: Go\n        m_Mode: 5\n        m_Arguments:\n"
            f"          m_StringArgument: {argument}\n          m_BoolArgument: 0\n        m_CallState: 2\n")


class SceneNames(CodeTest):
    def setUp(self):
        super().setUp()
        self.add(CELLAR, HEAD)
        self.add("Assets/Attic.unity", HEAD)
        self.add(SCENE, HEAD)
        self.g.write(BUILD,
                     f"{HEAD}--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n" + "".join(
                         f"  - enabled: 1\n    path: {path}\n    guid: {guid(path)}\n" for path in (SCENE, CELLAR)))
        self.script(f"public string next; void Go() {{ {LOAD}(next); }}")

    def test_a_field(self):
        for name, expected in [("Cellar", []), ("'assets/cellar.unity'", []), ("", []), ("Deep\n    Cellar", []),
                               ("Celar", [f"warning missing-asset {SCENE}:11"]),
                               ("Attic", [f"warning not-loaded {SCENE}:11"])]:
            with self.subTest(name):
                self.add(SCENE, holder(f"  next: {name}\n"))
                self.assertEqual(self.g.faults(), expected)

    def test_the_code_must_pass_the_name_on_as_it_is(self):
        self.add(SCENE, holder("  next: Celar\n"))
        for code, is_reported in [
                (f"void Go() {{ if (!string.IsNullOrEmpty(next)) {LOAD}Async(next, mode); }}", True),
                (f"void Go() {{ StartCoroutine(Fade(next)); }} IEnumerator Fade(string to) {{ {LOAD}(to); }}", True),
                (f'void Go() {{ {LOAD}(next + "1"); }}', False), (f"void Go(string next) {{ {LOAD}(next); }}", False),
                (f"void Go() {{ {LOAD}(next); }} void Set(string it) {{ next = it; }}", False),
                (f'void Go() {{ if (next == "Celar") Quit(); else {LOAD}(next); }}', False),
                (f"void Go() {{ Log(next); {LOAD}(0); }}", False)]:
            with self.subTest(code):
                self.script(f"public string next; {code}")
                self.assertEqual(self.severities(), ["warning"] * is_reported)

    def test_a_call_of_the_game_s_own_loader(self):
        stage = f"static class Stage {{ public static void ShowScene(string name) {{ {LOAD}(name); }} }}\n"
        for name, others, expected in [
                ("Cellar", "", []), ("Celar", "", ["missing-asset"]), ("Attic", "", ["not-loaded"]),
                ("Celar", "class Film : MonoBehaviour { void ShowScene(string title) {} }", [])]:
            with self.subTest(name, others=others):
                self.add("Assets/Stage.cs", stage + others)
                self.script(f'void Go() {{ Stage.ShowScene("{name}"); SkipScene("Celar"); }}')
                self.assertEqual([f["rule"] for f in self.g.findings() if f["severity"] != "note"], expected)

    def test_mv_rewrites_the_name_in_such_a_call(self):
        self.script(f'void Go() {{ OpenLevel("Cellar"); }} void OpenLevel(string name) {{ {LOAD}(name); }}')
        self.assertEqual(self.g.run("mv", CELLAR, "Assets/Vault.unity").returncode, 0)
        self.assertIn('OpenLevel("Vault")', self.g.read("Assets/Gun.cs"))

    def test_a_number_past_the_end_of_the_build(self):
        for argument, is_reported in [("1", False), ("2", True), ("2, mode", True), ("2 - step", False)]:
            with self.subTest(argument):
                self.script(f"void Go() {{ {LOAD}({argument}); }}")
                self.assertEqual(self.severities(), ["warning"] * is_reported)

    def test_an_event_s_argument(self):
        self.script(f"public UnityEvent fired; public void Go(string to) {{ {LOAD}(to); }}")
        for name in "Cellar", "Deep\n            Cellar":
            self.add(SCENE, holder(click(name)))
            self.assertEqual(self.g.faults(), [])
        self.add(SCENE, holder(click("Celar")))
        [finding] = [finding for finding in self.g.findings() if finding["severity"] == "warning"]
        self.assertEqual((finding["line"], finding["column"], finding["target"]), (18, 29, "Celar"))

    def test_an_override_takes_the_place_of_a_prefab_s_example(self):
        self.add(PREFAB, holder("  next: Example\n"))
        for overrides, expected in [((), f"{PREFAB}:11"), ((("next", "Celar", "{fileID: 0}"),), f"{SCENE}:9")]:
            self.add(SCENE, instance(*overrides))
            self.assertEqual(self.g.faults(), [f"warning missing-asset {expected}"])

    def test_one_instance_with_no_override_has_the_prefab_s_value(self):
        self.add(PREFAB, holder("  next: Example\n"))
        self.add(SCENE, instance(("next", "Cellar", "{fileID: 0}")))
        self.commit()
        game = CachingRepository(self.g.root)
        game.hook()
        self.add(CELLAR, instance())
        self.assertEqual(self.staged(), [f"warning missing-asset {PREFAB}:11"])
        self.assertIn("Example", game.hook()[1])

    def test_a_call_fails_while_the_build_lists_no_scene(self):
        self.script(f'void Go() {{ {LOAD}("Cellar"); }}')
        self.add(SCENE, holder(""))
        self.g.write(BUILD, f"{HEAD}--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes: []\n")
        self.assertEqual(self.g.faults(), [f"warning not-loaded {SCRIPT}:3"])
        self.add(SCENE, HEAD)
        self.assertEqual(self.g.faults(), [])
        self.add(SCENE, holder(""))
        self.g.remove(BUILD)
        self.assertEqual(self.g.faults(), [])

    def test_an_addressable_scene_needs_its_own_loader(self):
        self.add("Assets/Levels.asset", f"{HEAD}--- !u!114 &1\nMonoBehaviour:\n  m_SerializeEntries:\n"
                                        f"  - m_GUID: {guid('Assets/Attic.unity')}\n    m_Address: Attic\n")
        for loader, expected in (LOAD, [f"warning not-loaded {SCRIPT}:3"]), ("Addressables.LoadSceneAsync", []):
            self.script(f'void Go() {{ {loader}("Attic"); }}')
            self.assertEqual(self.g.faults(), expected, loader)

    def test_the_cached_hook_sees_each_side_change(self):
        self.script("public string next;")
        self.add(SCENE, holder("  next: Celar\n"))
        self.commit()
        game = CachingRepository(self.g.root)
        for change, word in [(lambda: self.script(f"public string next; void Go() {{ {LOAD}(next); }}"), "Celar"),
                             (lambda: self.g.edit(SCENE, "Celar", "Attic"), "Attic"),
                             (lambda: remove(self.g, "Assets/Attic.unity"), "no scene is named 'Attic'")]:
            game.hook()
            change()
            self.g.git("add", "-A")
            self.assertIn(word, game.hook()[1])
            self.g.git("commit", "-qm", "next")
