"""A shader that code finds by name, and that a build may lack."""

from test_hook_cache import CachingRepository
from test_unity_code import PREFAB, SCRIPT, CodeTest, holder
from unity_support import HEAD, guid, pointer, remove

SHADER, MATERIAL = "Assets/Glow.shader", "Assets/Glow.mat"
GLOW = 'Shader "Game/Glow" {}'
USE = pointer(guid(SHADER), 4800000)
FIND = 'void Start() { Use(Shader.Find("Game/Glow")); }'
LACKED = [f"warning not-loaded {SCRIPT}:3"]


def material(shader):
    return f"{HEAD}--- !u!21 &2100000\nMaterial:\n  m_Shader: {shader}\n"


class Shaders(CodeTest):
    def setUp(self):
        super().setUp()
        self.add(SHADER, GLOW)
        self.add(PREFAB, holder(""))
        self.g.write(f"{PREFAB}.meta", f"guid: {guid(PREFAB)}\nassetBundleName: guns\n")
        self.script(FIND)

    def test_only_a_component_of_the_game_that_counts_on_it_is_reported(self):
        self.assertEqual(self.g.faults(), LACKED)
        for code in (f"#if UNITY_EDITOR\n{FIND}\n#endif",
                     'void Start() { var it = Shader.Find("Game/Glow"); if (it == null) return; }'):
            self.script(code)
            self.assertEqual(self.g.faults(), [], code)
        self.script(FIND)
        self.add(PREFAB, holder(""))
        self.assertEqual(self.g.faults(), [])

    def test_any_code_may_call_a_plain_class(self):
        self.add(PREFAB, HEAD)
        for heading, faults in [("static class Gun", LACKED), ("class Gun : IFactory", LACKED),
                                ("class Gun : MonoBehaviour", [])]:
            self.script(FIND, heading)
            self.assertEqual(self.g.faults(), faults, heading)

    def test_a_material_brings_it(self):
        self.add(MATERIAL, material(USE))
        self.assertEqual(self.g.faults(), [])

    def test_the_graphics_settings_bring_it(self):
        self.g.write("ProjectSettings/GraphicsSettings.asset",
                     f"{HEAD}--- !u!30 &1\nGraphicsSettings:\n  m_AlwaysIncludedShaders:\n  - {USE}\n")
        self.assertEqual(self.g.faults(), [])

    def test_a_resources_folder_brings_it(self):
        remove(self.g, SHADER)
        self.add("Assets/Resources/Glow.shader", GLOW)
        self.assertEqual(self.g.faults(), [])

    def test_the_hook_s_cache_sees_the_last_material_give_it_up(self):
        self.add(MATERIAL, material(USE))
        self.commit()
        game = CachingRepository(self.g.root)
        game.hook()
        self.add(MATERIAL, f"{material(USE)}  m_Name: Glow\n")
        game.stage()
        self.assertTrue(game.traced_hook()[1])
        self.add(MATERIAL, material("{fileID: 46, guid: 0000000000000000f000000000000000, type: 0}"))
        game.stage()
        self.assertIn("a build lacks it", game.hook()[1])
