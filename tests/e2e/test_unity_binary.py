"""What Unity's binary files refer to."""

import random

from support import png
from test_unity_code import HOOK, SCENE, CodeTest
from unity_binary import FORMATS, LIGHTING, TERRAIN, binary
from unity_support import guid, remove

TREE, LAND = "Assets/Tree.png", "Assets/Land.asset"
BUILT_IN = "0000000000000000f000000000000000"


class Binaries(CodeTest):
    def setUp(self):
        super().setUp()
        self.g.write("Packages/manifest.json", '{"dependencies": {"com.example.kit": "1.0.0"}}')
        self.add(TREE, png())

    def test_a_change_deletes_what_a_scene_uses(self):
        for version in FORMATS:
            with self.subTest(version):
                self.add(TREE, png())
                self.add(SCENE, binary([BUILT_IN, guid(TREE)], version=version))
                self.commit()
                self.assertIn(SCENE, self.g.run("refs", TREE).stdout.splitlines()[0])
                remove(self.g, TREE)
                self.assertEqual((self.g.faults(), self.staged()), ([], [f"warning missing-asset {SCENE}"]))
                self.assertIn("'Tree.png' is gone", self.g.run(*HOOK).stdout)

    def test_a_terrain_needs_all_that_it_names(self):
        self.add(LAND, binary([guid(TREE), guid("lost")], [TERRAIN]))
        self.assertEqual(self.g.faults(), [f"warning missing-asset {LAND}"])

    def test_a_terrain_uses_its_trees_and_lighting_data_uses_nothing(self):
        for class_id, is_used in (TERRAIN, True), (LIGHTING, False):
            self.add("Assets/Resources/Land.asset", binary([guid(TREE)], [class_id]))
            self.assertEqual("Tree.png" in self.g.run("deps", "Assets/Resources/Land.asset").stdout, is_used)

    def test_a_move_leaves_the_file_alone(self):
        content = binary([guid(TREE)], [TERRAIN])
        self.add(LAND, content)
        self.assertEqual(self.g.run("mv", TREE, "Assets/Oak.png").returncode, 0)
        self.assertEqual(((self.g.root / LAND).read_bytes(), self.g.faults()), (content, []))

    def test_an_unknown_format_or_a_file_that_is_cut_short_says_nothing(self):
        whole = binary([guid("lost")], [TERRAIN])
        for i, content in enumerate([binary([guid("lost")], [TERRAIN], version) for version in (9, 23)]
                                    + [whole[:size] for size in range(1, len(whole), 7)]):
            self.add(f"Assets/Land{i}.asset", content)
        self.assertEqual(self.g.faults(), [])

    def test_damage_is_never_an_error(self):
        rng = random.Random(1)
        for i in range(300):
            content = bytearray(binary([guid(TREE)], version=rng.choice(FORMATS)))
            content[rng.randrange(len(content))] = rng.choice([0, 1, 127, 255])
            self.add(f"Assets/Land{i}.asset", bytes(content))
        self.assertNotIn("error", self.severities())
