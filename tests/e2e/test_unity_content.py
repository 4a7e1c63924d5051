"""Names and settings inside Unity's content: each fault, and the nearest thing that is none."""

import struct

from support import GameTest, png
from unity_support import HEAD, add, guid, pointer

LOST = guid("lost")


def thing(n, name, father=0, extra=""):
    """A GameObject with the id n, and its transform."""
    return (f"--- !u!1 &{n}\nGameObject:\n  m_Component:\n  - component: {{fileID: {n + 1}}}\n  m_Name: {name}\n{extra}"
            f"--- !u!4 &{n + 1}\nTransform:\n  m_GameObject: {{fileID: {n}}}\n"
            f"  m_Father: {{fileID: {father and father + 1}}}\n")


class Content(GameTest):
    def setUp(self):
        self.g = self.game()
        self.editor("2022.3.20f1")
        self.g.write("Packages/manifest.json", '{"dependencies": {}}')

    def editor(self, version):
        self.g.write("ProjectSettings/ProjectVersion.txt", f"m_EditorVersion: {version}\n")

    def add(self, name, text):
        add(self.g, f"Assets/{name}", HEAD + text, guid(name))

    def importer(self, name, content, settings):
        self.g.write(f"Assets/{name}", content)
        self.g.write(f"Assets/{name}.meta", f"fileFormatVersion: 2\nguid: {guid(name)}\n{settings}")

    def found(self):
        return [f"{f['severity']} {f['rule']} {f['target']}" for f in self.g.findings() if f["severity"] != "note"]


class Tags(Content):
    LIST = ("--- !u!78 &1\nTagManager:\n  tags:\n  - Big Rock\n  - \"Caf\\xE9\"\n  layers:\n  - Water\n"
            "  m_SortingLayers:\n  - name: Front\n    uniqueID: 3000000000\n")

    def use(self, tag, layer):
        self.add("A.prefab", thing(10, "A", extra=f"  m_TagString: {tag}\n")
                 + f"--- !u!212 &5\nSpriteRenderer:\n  m_SortingLayerID: {layer}\n")
        return self.found()

    def test_they_must_be_in_the_list_if_there_is_one(self):
        self.assertEqual(self.use("Water", 7), [])
        self.g.write("ProjectSettings/TagManager.asset", HEAD + self.LIST)
        self.assertEqual(self.use("Water", 7), ["warning undefined-id Water", "warning undefined-id 7"])
        for tag, layer in ("Big Rock", -1294967296), ("Player", 0), ("Café", 0):
            self.assertEqual(self.use(tag, layer), [])
        self.g.write("ProjectSettings/TagManager.asset", b"\0\0\0\0")
        self.assertEqual(self.use("Water", 7), [])


class Parameters(Content):
    def use(self, part, listed=3):
        self.add("A.controller", "--- !u!91 &1\nAnimatorController:\n  m_AnimatorParameters:\n  - m_Name: Open\n"
                 "  m_AnimatorLayers:\n  - m_Name: Base\n    m_StateMachine: {fileID: 2}\n"
                 f"--- !u!1107 &2\nAnimatorStateMachine:\n  m_Parts:\n  - {{fileID: {listed}}}\n{part}")
        return self.found()

    def test_a_condition_counts_if_the_controller_reaches_it(self):
        part = "--- !u!1101 &3\nAnimatorStateTransition:\n  m_ConditionEvent: Open\n  m_ConditionEvent: Base\n"
        self.assertEqual(self.use(part), ["warning undefined-id Base"])
        self.assertEqual(self.use(part, listed=0), [])
        self.assertEqual(self.use(part + "  m_Mute: 1\n"), [])
        self.assertEqual(self.use(part + "  m_Filler: 0\n" * 20000), ["warning undefined-id Base"])

    def test_a_state_and_a_blend_tree_count_where_they_use_one(self):
        state = "--- !u!1102 &3\nAnimatorState:\n  m_SpeedParameterActive: %d\n  m_SpeedParameter: Pace\n"
        tree = "--- !u!206 &3\nBlendTree:\n  m_BlendParameter: Open\n  m_BlendParameterY: Pace\n  m_BlendType: %d\n"
        for part in state, tree:
            self.assertEqual(self.use(part % 0), [])
            self.assertEqual(self.use(part % 1), ["warning undefined-id Pace"])


class Bindings(Content):
    FAULT = ["warning undefined-id Arm/Hand"]

    def setUp(self):
        super().setUp()
        self.add("A.anim", "--- !u!74 &7400000\nAnimationClip:\n  m_FloatCurves:\n  - curve:\n    path: Arm/Hand\n"
                 "    classID: 1\n  - curve:\n    path: \n    classID: 1\n  m_SampleRate: 60\n")
        self.add("A.controller", "--- !u!91 &9100000\nAnimatorController:\n--- !u!1102 &2\nAnimatorState:\n"
                 f"  m_Motion: {pointer(guid('A.anim'), 7400000)}\n")

    def play(self, below, name="A.prefab"):
        self.add(name, thing(10, "Body") + thing(20, "Arm", 10) + below + "--- !u!95 &5\nAnimator:\n"
                 f"  m_GameObject: {{fileID: 10}}\n  m_Controller: {pointer(guid('A.controller'), 9100000)}\n")
        return self.found()

    def instance(self, prefab, parent):
        return (f"--- !u!1001 &40\nPrefabInstance:\n  m_Modification:\n    m_TransformParent: {{fileID: {parent}}}\n"
                f"  m_SourcePrefab: {pointer(guid(prefab), 100100000)}\n")

    def test_a_path_must_lead_down_from_some_player(self):
        self.assertEqual(self.found(), [])
        self.assertEqual(self.play(thing(30, "Hand", 20)), [])
        self.assertEqual(self.play(thing(30, "Arm/Hand", 10)), [])
        self.assertEqual(self.play(thing(30, "Hand", 10)), self.FAULT)
        self.assertEqual(self.play(thing(30, "Hand", 20), "B.prefab"), [])

    def test_an_unknown_hierarchy_may_have_it(self):
        self.add("Glove.prefab", thing(10, "Glove"))
        self.assertEqual(self.play(self.instance("Glove.prefab", 21)), [])
        self.assertEqual(self.play(""), self.FAULT)
        self.add("Yard.unity", self.instance("A.prefab", 0) + thing(10, "Hand"))
        self.assertEqual(self.found(), [])
        self.add("Yard.unity", f"--- !u!114 &1\nMonoBehaviour:\n  clip: {pointer(guid('A.anim'), 7400000)}\n")
        self.assertEqual(self.found(), [])


class Slots(Content):
    def lose(self, slot, shader, number=4800000):
        self.add("A.mat", f"--- !u!21 &2100000\nMaterial:\n  m_Shader: {pointer(shader, number)}\n"
                 f"  m_SavedProperties:\n    m_TexEnvs:\n    - {slot}:\n        m_Texture: {pointer(LOST)}\n")
        return [fault.split()[0] for fault in self.found()]

    def test_the_shader_says_which_matter(self):
        self.importer("A.shader", 'Shader "A" { Properties {\n// _MainTex ("Old", 2D) = "" {}\n'
                      '[HideInInspector] _Ramp ("", 2D) = "" {}\n[Normal] _Bump("Bump (RGB)", 2D) = "" {} }\n'
                      'SubShader { Pass { } } }\n', "")
        for slot, severities in ("_MainTex", []), ("_Ramp", ["warning"]), ("_Bump", ["error"]):
            self.assertEqual(self.lose(slot, guid("A.shader")), severities)

    def test_a_shader_of_a_render_pipeline_has_left_main_tex_behind(self):
        self.g.write("Packages/manifest.json", '{"dependencies": {"com.unity.render-pipelines.universal": "14.0.0"}}')
        self.assertEqual(self.lose("_BaseMap", guid("Lit")), ["warning"])
        self.assertEqual(self.lose("_MainTex", guid("Lit")), [])
        self.assertEqual(self.lose("_BaseColorMap", guid("Lit")), [])

    def test_a_graph_has_only_the_name_that_overrides(self):
        self.importer("A.shadergraph", '{"m_DefaultReferenceName": "_Noise",\n "m_OverrideReferenceName": "_Grain"}\n'
                      '{"m_DefaultReferenceName": "_Ramp",\n "m_OverrideReferenceName": ""}', "")
        for slot, severity in ("_Noise", "warning"), ("_Grain", "error"), ("_Ramp", "error"):
            self.assertEqual(self.lose(slot, guid("A.shadergraph")), [severity], slot)

    def test_which_slots_a_built_in_shader_has(self):
        built_in, standard, unlit_colour = "0000000000000000f000000000000000", 46, 10755
        self.assertEqual(self.lose("_MainTex", built_in, standard), ["error"])
        self.assertEqual(self.lose("_BaseMap", built_in, standard), ["warning"])
        self.assertEqual(self.lose("_MainTex", built_in, unlit_colour), ["warning"])


class Particles(Content):
    def test_a_mesh_matters_while_it_is_in_use(self):
        mesh, filler = f"m_Mesh: {pointer(LOST, 4300000)}\n", "    x: 0\n" * 300 + "    "
        shape = "--- !u!198 &1\nParticleSystem:\n  ShapeModule:\n    enabled: %d\n    type: %d\n" + filler + mesh
        renderer = "--- !u!199 &1\nParticleSystemRenderer:\n  m_RenderMode: %d\n  " + mesh
        for text, count in ((shape % (1, 6), 1), (shape % (0, 6), 0), (shape % (1, 4), 0),
                            (renderer % 4, 1), (renderer % 0, 0)):
            self.add("A.prefab", text)
            self.assertEqual(self.found(), [f"error missing-asset {LOST}"] * count)


class Sprites(Content):
    def draw(self, mode, kind, file_id, sheet=""):
        self.importer("A.png", png(), f"TextureImporter:\n  spriteMode: {mode}\n  textureType: {kind}\n{sheet}")
        self.add("A.prefab", f"--- !u!212 &1\nSpriteRenderer:\n  m_Sprite: {pointer(guid('A.png'), file_id)}\n")
        return self.found()

    def test_the_importer_must_make_it(self):
        self.assertEqual(self.draw(0, 0, 21300000), ["error undefined-id 21300000"])
        self.assertEqual(self.draw(1, 8, -55), ["warning undefined-id -55"])
        self.assertEqual(self.draw(1, 8, 21300000), [])
        self.assertEqual(self.draw(1, 5, 21300000), [])

    def test_a_remembered_name_is_no_sprite(self):
        sheet = ("  spriteSheet:\n    sprites:\n    - name: kept\n      internalID: 5\n"
                 "    nameFileIdTable:\n      kept: 5\n      removed: 6\n")
        for file_id, found in (5, []), (6, ["warning undefined-id 6"]), (7, ["error undefined-id 7"]):
            self.assertEqual(self.draw(2, 8, file_id, sheet), found)


class AssetReferences(Content):
    def listing(self, name):
        self.add("Group.asset", f"--- !u!114 &1\nMonoBehaviour:\n  m_SerializeEntries:\n  - m_GUID: {guid(name)}\n")
        return self.found()

    def test_a_group_must_list_the_asset_or_its_folder(self):
        self.g.write("Assets/Arms.meta", f"fileFormatVersion: 2\nguid: {guid('Arms')}\nfolderAsset: yes\n")
        self.add("Arms/Bow.prefab", thing(10, "Bow"))
        self.add("Item.asset", f"--- !u!114 &1\nMonoBehaviour:\n  model:\n    m_AssetGUID: {guid('Arms/Bow.prefab')}\n")
        self.assertEqual(self.found(), [])
        self.assertEqual(self.listing("Item.asset"), [f"warning not-loaded {guid('Arms/Bow.prefab')}"])
        self.assertEqual(self.listing("Arms/Bow.prefab"), [])
        self.assertEqual(self.listing("Arms"), [])


class Plugins(Content):
    ANY = "  - first:\n      Any: \n    second:\n      enabled: 1\n"
    DROID = "  - first:\n      Android: Android\n    second:\n      enabled: 1\n"
    NO_DROID = ("  - first:\n      : Any\n    second:\n      enabled: 0\n      settings:\n"
                "        Exclude Android: 1\n" + ANY)

    def pair(self, first, second, runtime_header=0x2008):
        dll = (b"MZ".ljust(0x3C, b"\0") + struct.pack("<I", 0x40) + b"PE".ljust(24, b"\0")
               + b"\x0b\x01".ljust(208, b"\0") + struct.pack("<I", runtime_header))
        self.g.write("Assets/Ads.meta", f"fileFormatVersion: 2\nguid: {guid('Ads')}\nfolderAsset: yes\n")
        for name, platforms in ("Json.dll", first), ("Ads/Json.dll", second):
            self.importer(name, dll, "PluginImporter:\n  platformData:\n" + platforms)
        return self.found()

    def test_two_managed_ones_may_not_share_a_platform(self):
        self.assertEqual(self.pair(self.ANY, self.DROID), ["warning name-collision Json.dll"])
        self.editor("2019.4.1f1")
        self.assertEqual(self.pair(self.ANY, self.ANY), ["error name-collision Json.dll"])
        self.assertEqual(self.pair(self.ANY, self.ANY, runtime_header=0), [])
        self.assertEqual(self.pair(self.NO_DROID, self.DROID), [])
        self.assertEqual(self.pair(self.ANY, self.ANY + "  defineConstraints:\n  - ADS\n"), [])

    def test_each_may_be_for_one_system_whatever_other_settings_it_has(self):
        def editor(system):
            return ("  - first:\n      Editor: Editor\n    second:\n      enabled: 1\n      settings:\n"
                    f"        CPU: AnyCPU\n        DefaultValueInitialized: true\n        OS: {system}\n")

        self.editor("2019.4.1f1")
        self.assertEqual(self.pair(editor("AnyOS"), editor("AnyOS")), ["error name-collision Json.dll"])
        self.assertEqual(self.pair(editor("Windows"), editor("OSX")), [])
        self.assertEqual(self.pair(self.ANY + editor("Windows"), editor("OSX")), [])


class AsSaved(GameTest):
    def test_line_ends_and_a_byte_order_mark_change_nothing(self):
        expected = self.game("unity/animated").faults()
        self.assertEqual(len(expected), 3)
        for start, line_end in (b"\xef\xbb\xbf", b"\r\n"), (b"", b"\r"):
            game = self.game("unity/animated")
            for file in game.root.rglob("*"):
                if file.is_file() and file.suffix != ".dll":
                    file.write_bytes(start + file.read_bytes().replace(b"\n", line_end))
            self.assertEqual(game.faults(), expected)


class Uses(Content):
    def test_mv_rewrites_a_path_in_player_settings(self):
        self.importer("Logo.png", png(), "")
        self.g.write("ProjectSettings/ProjectSettings.asset",
                     HEAD + "--- !u!129 &1\nPlayerSettings:\n  wsaImages:\n    65636: Assets/Logo.png\n")
        self.assertIn("ProjectSettings.asset", self.g.run("refs", "Assets/Logo.png").stdout)
        self.assertEqual(self.g.run("mv", "Assets/Logo.png", "Assets/Badge.png").returncode, 0)
        self.assertIn("65636: Assets/Badge.png\n", self.g.read("ProjectSettings/ProjectSettings.asset"))

    def test_sources_of_generated_code_are_in_use(self):
        self.importer("Health.qtn", "component Health {}", "")
        for name, generates in ("Pad", 1), ("Old", 0):
            self.importer(f"{name}.inputactions", "{}", f"ScriptedImporter:\n  generateWrapperCode: {generates}\n")
        self.assertEqual([f["path"] for f in self.g.findings() if f["rule"] == "unused-asset"],
                         ["Assets/Old.inputactions"])
