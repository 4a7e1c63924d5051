"""The classes of [SerializeReference] objects, and scripts that a build leaves out."""

from test_hook_cache import CachingRepository
from test_unity_code import PREFAB, SCENE, SCRIPT, CodeTest, holder
from unity_support import guid

PERK = "Assets/Perk.cs"
LOST = [f"warning undefined-id {PREFAB}:15"]


class ManagedTypes(CodeTest):
    def setUp(self):
        super().setUp()
        self.script("[SerializeReference] object perk;")
        self.add(PERK, "namespace Arms { class Scope { class Lens {} } }")
        self.hold("Scope, ns: Arms, asm: Assembly-CSharp")

    def hold(self, name):
        item = f"    - rid: 1\n      type: {{class: {name}}}\n"
        self.add(PREFAB, holder(f"  references:\n    version: 2\n    RefIds:\n{item}{item}"))

    def test_a_class_of_the_project_must_be_in_its_namespace(self):
        self.add("Assets/Kit/Kit.asmdef", '{"name": "Kit"}')
        for name, is_lost in [("Scope, ns: Arms, asm: Assembly-CSharp", False),
                              ("Scope/Lens, ns: Arms, asm: Assembly-CSharp", False),
                              ("Scope, ns: , asm: Assembly-CSharp", True),
                              ("Sight, ns: Arms,\n        asm: Assembly-CSharp", True),
                              ("Sight/Lens, ns: Arms, asm: Kit", True),
                              ("Sight, ns: Arms, asm: Unity.Behavior", False),
                              ("'Sight`1[[Arms.Scope, Kit]]', ns: Arms, asm: Kit", False),
                              (", ns: , asm: ", False)]:
            with self.subTest(name):
                self.hold(name)
                self.assertEqual(self.g.faults(), LOST * is_lost)

    def test_moved_from_accounts_for_the_old_name(self):
        for code, is_lost in [("namespace Arms { class Sight {} }", True),
                              ('namespace Arms { [MovedFrom(true, null, null, "Scope")] class Sight {} }', False),
                              ('namespace Arms { [MovedFrom(true, null, null, "Bore")] class Sight {} }', True),
                              ('[MovedFrom("Arms")]\n[Serializable]\npublic class Scope {}', False)]:
            self.add(PERK, code)
            self.assertEqual(self.g.faults(), LOST * is_lost, code)

    def test_beside_a_blank_script_only_a_fresh_loss_counts(self):
        self.add("Assets/Blank.cs", "")
        self.commit()
        self.add(PERK, "namespace Arms { class Sight {} }")
        self.assertEqual((self.g.faults(), self.staged()), ([], LOST))

    def test_the_hook_s_cache_sees_the_class_or_its_attribute_go(self):
        moved = 'namespace Arms { [MovedFrom(true, null, null, "Scope")] class Sight {} }'
        for before in "namespace Arms { class Scope {} }", moved:
            self.add(PERK, before)
            self.commit()
            game = CachingRepository(self.g.root)
            game.hook()
            self.add(PERK, f"{before} // soon to change")
            game.stage()
            self.assertTrue(game.traced_hook()[1])
            self.add(PERK, "namespace Arms { class Sight {} }")
            game.stage()
            self.assertIn("no script has the class 'Arms.Scope'", game.hook()[1])


class EditorScripts(CodeTest):
    TOOL = "Assets/Tools/Editor/Gun.cs"

    def setUp(self):
        super().setUp()
        self.add(self.TOOL, "class Gun : MonoBehaviour {}")
        self.add(SCENE, holder("", self.TOOL))

    def ship(self):
        self.g.write(f"{SCENE}.meta", f"guid: {guid(SCENE)}\nassetBundleName: levels\n")

    def test_only_a_scene_of_the_build_is_reported(self):
        self.assertEqual(self.g.faults(), [])
        self.ship()
        self.assertEqual(self.g.faults(), [f"warning not-loaded {SCENE}:10"])

    def test_an_assembly_makes_the_folder_an_ordinary_one(self):
        self.ship()
        self.add("Assets/Tools/Tools.asmdef", '{"name": "Tools"}')
        self.assertEqual(self.g.faults(), [])

    def test_the_hook_s_cache_sees_a_script_move_there(self):
        self.ship()
        self.script("")
        self.g.write(SCENE, holder(""))
        self.commit()
        game = CachingRepository(self.g.root)
        game.hook()
        for ending in "", ".meta":
            game.git("mv", SCRIPT + ending, f"Assets/Tools/Editor/Rifle.cs{ending}")
        self.assertIn("is in an Editor folder", game.hook()[1])
