"""Unity content that is rare, or that no editor writes."""

from support import GameTest
from unity_support import HEAD, LAMP, PLAYER, add, guid, guid_of, pointer

TUANJIE = "Ab+/" * 13 + "9zQ="


class Oddities(GameTest):
    def setUp(self):
        self.g = self.game("unity/healthy")

    def test_lone_carriage_returns_end_lines(self):
        for name in "healthy", "broken":
            game = self.game(f"unity/{name}")
            before = game.faults(), game.report()["summary"]
            for path in game.root.rglob("*"):
                if path.suffix in (".meta", ".unity", ".prefab", ".mat", ".asset", ".txt"):
                    path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r"))
            self.assertEqual((game.faults(), game.report()["summary"]), before)

    def test_lone_carriage_returns_hide_no_conflict(self):
        add(self.g, "Assets/Look.uss", "a {}\r<<<<<<< ours\rb {}\r=======\r>>>>>>> theirs\r")
        self.assertEqual(self.g.faults(), ["error merge-conflict Assets/Look.uss:2"])

    def test_only_tuanjie_reads_its_form_of_guid(self):
        self.g.edit(f"{LAMP}.meta", guid_of(self.g, LAMP), TUANJIE)
        self.assertEqual(self.g.faults(), [f"error invalid-meta {LAMP}.meta:2"])
        self.g.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.48t2\n")
        self.assertEqual(self.g.faults(), [])
        self.assertIn("No file can be called unused", self.g.run("unused").stdout)

    def test_an_asset_of_tuanjie_moves_and_collides_and_its_orphan_stays(self):
        self.g.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.48t2\n")
        self.g.edit(f"{LAMP}.meta", guid_of(self.g, LAMP), TUANJIE)
        self.assertEqual(self.g.run("mv", LAMP, "Assets/Lamp.prefab").returncode, 0)
        add(self.g, "Assets/Twin.txt", "", TUANJIE)
        self.assertEqual(self.g.faults(),
                         [f"error guid-collision Assets/{name}.meta:2" for name in ("Lamp.prefab", "Twin.txt")])
        self.g.remove("Assets/Twin.txt", "Assets/Twin.txt.meta", "Assets/Lamp.prefab")
        self.assertIn("nothing shows that its GUID is unused", self.g.run("fix").stderr)

    def test_a_scene_of_tuanjie_has_another_extension(self):
        self.g.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.48t2\n")
        add(self.g, "Assets/Resources/Pier.scene", HEAD)
        add(self.g, "Assets/Go.cs", 'class Go { void A() { SceneManager.LoadScene("Pier"); } }')
        self.assertIn("Go.cs", self.g.run("refs", "Assets/Resources/Pier.scene").stdout)

    def test_a_resources_folder_may_be_in_capitals(self):
        self.g.write("Assets/Art/RESOURCES.meta", f"guid: {guid('folder')}\n")
        add(self.g, "Assets/Art/RESOURCES/hello.txt", "Hello")
        add(self.g, "Assets/Go.cs", 'class Go { void A() { Resources.Load("hello"); } }')
        self.assertEqual(self.g.faults(), [])

    def test_the_packages_of_vrchat_are_not_known_without_a_lock(self):
        self.g.write("Packages/manifest.json", '{"dependencies": {}}')
        self.g.remove("Packages/packages-lock.json", LAMP, f"{LAMP}.meta")
        self.assertEqual(self.g.run().returncode, 1)
        self.g.write("Packages/vpm-manifest.json", "{}")
        self.assertEqual(self.g.run().returncode, 0)

    def test_a_blank_prefab_is_empty(self):
        add(self.g, "Assets/Blank.prefab", "\r\n")
        self.assertEqual(self.g.faults(), ["error corrupt-asset Assets/Blank.prefab"])

    def test_a_meta_in_capitals_is_one_fault(self):
        self.g.move(f"{PLAYER}.meta", f"{PLAYER}.META")
        self.assertEqual([f for f in self.g.faults() if "META" in f], [f"error case-mismatch {PLAYER}.META"])

    def test_a_sub_graph_needs_no_file_id(self):
        add(self.g, "Assets/Glow.shadergraph", r'{"m_SerializedSubGraph": "{\"guid\": \"%s\"}"}' % guid(1))
        self.assertEqual(self.g.faults(), ["error missing-asset Assets/Glow.shadergraph:1"])

    def test_what_an_atlas_holds_is_in_use(self):
        add(self.g, "Assets/Spare.tga", "")
        self.assertIn("Spare.tga", self.g.run("unused").stdout)
        add(self.g, "Assets/Spare.spriteatlas", f"{HEAD}--- !u!687078895 &1\nSpriteAtlas:\n  packables:\n"
                                                f"  - {pointer(guid_of(self.g, 'Assets/Spare.tga'))}\n")
        self.assertNotIn("Spare.tga", self.g.run("unused").stdout)
