"""Pointers to the objects inside a model, and to those inside an instance of a prefab."""

from fbx import fbx
from support import png
from support import pointer as lfs_pointer
from test_unity_code import PREFAB, SCENE, CodeTest, holder
from unity_support import HEAD, guid, pointer

MODEL = "Assets/Door.fbx"
DOOR, DOOR_001, OPEN = 2619086233303812490, 2631288557794088151, 5984496454500463648
OAK, HAND = 3574623750137885028, -7453908994489560449
# These stand in every project with a clip from Mixamo, or with an instance of any model.
MIXAMO_CLIP, ROOT_OBJECT, ROOT_TRANSFORM = -203655887218126122, 919132149155446097, -8679921383154817045
WARNING = f"warning undefined-id {PREFAB}:5"


def clips(*names, more=""):
    return "  animations:\n    clipAnimations:\n" + "".join(
        f"    - serializedVersion: 16\n      name: {name}\n      takeName: Take 001\n{more}" for name in names)


def stripped(source, file_id, kind="Transform", removed="[]", overrides=""):
    """An instance with the id 9, and an object inside it with the id 11."""
    return (f"--- !u!1001 &9\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n{overrides}"
            f"    m_RemovedComponents: {removed}\n  m_SourcePrefab: {pointer(guid(source), 100100000)}\n"
            f"--- !u!4 &11 stripped\n{kind}:\n  m_CorrespondingSourceObject: {pointer(guid(source), file_id)}\n"
            f"  m_PrefabInstance: {{fileID: 9}}\n")


class ModelTest(CodeTest):
    def model(self, content, settings="", path=MODEL):
        self.g.write(path, content)
        self.g.write(f"{path}.meta", f"fileFormatVersion: 2\nguid: {guid(MODEL)}\nModelImporter:\n{settings}"
                                     "  meshes:\n    fileIdsGeneration: 2\n")

    def use(self, field, file_id):
        self.add(PREFAB, f"{HEAD}--- !u!33 &1\nMeshFilter:\n  {field}: {pointer(guid(MODEL), file_id)}\n")


class Meshes(ModelTest):
    def setUp(self):
        super().setUp()
        self.use("m_Mesh", DOOR)

    def test_an_id_follows_from_the_name(self):
        for options in {}, {"version": 7500}, {"padding": 100_000}:
            for name, expected in ("Door", []), ("Gate", [WARNING]), ("door", [WARNING]):
                with self.subTest(name=name, **options):
                    self.model(fbx("Frame", f"Frame/{name}", **options))
                    self.assertEqual(self.g.faults(), expected)

    def test_a_dot_may_become_an_underscore(self):
        self.use("m_Mesh", DOOR_001)
        self.model(fbx("Door.001"))
        self.assertEqual(self.g.faults(), [])

    def test_what_cannot_be_known_is_no_finding(self):
        whole = fbx("Gate")
        for content, settings in [
                (lfs_pointer(900), ""), ("; FBX 7.4.0 project file\n", ""), (b"", ""), (fbx("Gate", version=6100), ""),
                (fbx("Gate", "Gate/Gate"), ""), (fbx("Tür"), ""), (fbx("OldFBXASC032Gate"), ""),
                (whole, "    indexFormat: 1\n"), *((whole[:size], "") for size in range(20, len(whole), 37))]:
            with self.subTest(content=content[:40], size=len(content)):
                self.model(content, settings)
                self.assertEqual(self.g.faults(), [])

    def test_the_meta_of_an_old_editor_remembers_the_name(self):
        self.use("m_Mesh", 4300002)
        for table in ("  fileIDToRecycleName:\n    4300000: Frame\n    4300002: %s\n",
                      "  internalIDToNameTable:\n  - first:\n      43: 4300002\n    second: %s\n"):
            for name, expected in [("Old Door", []), ("Old\n      Door", []), ("'Old_Door'", []),
                                   ("Old Door //// Door", []), ("Gate //// Door", [WARNING]),
                                   ("Old Door_MeshPart1", []), ("Old Door 1", [WARNING]), ("Gate", [WARNING])]:
                with self.subTest(table % name):
                    self.model(fbx("Frame", "Old Door"), table % name)
                    self.assertEqual(self.g.faults(), expected)
        self.model(fbx("Frame"))
        self.assertEqual(self.g.faults(), [])

    def test_the_hook_stops_a_rename_and_gives_both_names(self):
        self.model(fbx("Door"))
        self.commit()
        self.model(fbx("Door.001"))
        self.assertEqual(self.staged(), [f"error undefined-id {PREFAB}:5"])
        [finding] = self.g.findings("--since", "HEAD")
        self.assertIn("no longer has the mesh 'Door'", finding["message"])
        self.assertIn("'Door.001'", finding["help"])
        self.add("Assets/Names.cs", "class Names : AssetPostprocessor { void OnPostprocessModel(GameObject g) {} }")
        self.assertEqual(self.staged(), [WARNING])

    def test_only_the_base_shows_what_a_script_s_field_held(self):
        self.script("public Mesh shape;")
        self.add(PREFAB, holder(f"  shape: {pointer(guid(MODEL), DOOR)}\n"))
        self.model(fbx("Door"))
        self.commit()
        self.model(fbx("Gate"))
        self.assertEqual(self.g.faults(), [])
        self.assertEqual(self.staged(), [f"error undefined-id {PREFAB}:11"])

    def test_materials(self):
        self.use("m_Materials", OAK)
        for name, expected in ("Oak", []), ("Pine", [WARNING]):
            self.model(fbx("Door", materials=[name]))
            self.assertEqual(self.g.faults(), expected)


class Clips(ModelTest):
    def test_the_meta_s_list_takes_the_place_of_the_takes(self):
        self.use("m_Motion", OPEN)
        for content, settings, expected in [
                (fbx("Door", takes=["Open"]), "", []), (fbx("Door", takes=["Shut"]), "", [WARNING]),
                (fbx("Door", takes=["Open"]), "  importAnimation: 0\n", [WARNING]),
                (fbx("Door", takes=["Open"]), clips("Shut"), [WARNING]), (lfs_pointer(9), clips("Shut"), [WARNING]),
                (lfs_pointer(9), clips("Shut", "Open"), []), (lfs_pointer(9), "", []),
                (lfs_pointer(9), clips("Shut", more=f"      internalID: {OPEN}\n"), [])]:
            with self.subTest(settings, content=content[-60:]):
                self.model(content, settings)
                self.assertEqual(self.g.faults(), expected)

    def test_an_id_that_real_projects_hold(self):
        self.use("m_Motion", MIXAMO_CLIP)
        self.model(fbx("Door", takes=["mixamo.com"]))
        self.assertEqual(self.g.faults(), [])

    def test_a_file_s_name_may_name_its_clip(self):
        self.use("m_Motion", OPEN)
        self.model(fbx("Door", takes=["Take 001"]), path="Assets/Door@Open.fbx")
        self.assertEqual(self.g.faults(), [])

    def test_an_event_needs_a_receiver(self):
        event = "      events:\n      - time: 0.5\n        functionName: Creak\n        messageOptions: %d\n"
        self.use("m_Motion", OPEN)
        self.g.write(f"{PREFAB}.meta", f"guid: {guid(PREFAB)}\nassetBundleName: doors\n")
        self.model(lfs_pointer(9), clips("Open", more=event % 1))
        self.assertEqual(self.g.faults(), [])
        self.model(lfs_pointer(9), clips("Open", more=event % 0))
        self.assertEqual(self.g.faults(), [f"warning undefined-id {MODEL}.meta:11"])
        self.model(lfs_pointer(9), clips("Open", more=event % 0) + "    - name: Shut\n")
        self.assertEqual(self.g.faults(), [])
        self.script("void Creak() {}")
        self.commit()
        self.script("void Squeak() {}")
        self.assertEqual(self.staged(), [f"warning undefined-id {MODEL}.meta:11"])


class Nodes(ModelTest):
    def test_an_object_that_is_attached_to_a_bone(self):
        child = f"{HEAD}--- !u!4 &1\nTransform:\n  m_Father: {{fileID: 11}}\n"
        self.add(PREFAB, child + stripped(MODEL, HAND))
        for paths, expected in [(("Door", "arm", "arm/hand"), []), (("rig", "rig/arm", "rig/arm/hand"), []),
                                (("Door", "arm", "arm/palm"), [WARNING]), (("Door", "arm", "hand"), [WARNING])]:
            with self.subTest(paths):
                self.model(fbx(*paths))
                self.assertEqual(self.g.faults(), expected)
        self.model(fbx("Door"), "  optimizeGameObjects: 1\n")
        self.assertEqual(self.g.faults(), [])

    def test_the_root_is_always_there(self):
        self.model(fbx("Door"))
        for file_id, kind in (ROOT_TRANSFORM, "Transform"), (ROOT_OBJECT, "GameObject"):
            self.add(PREFAB, f"{HEAD}--- !u!4 &1\nTransform:\n  m_Father: {{fileID: 11}}\n"
                     + stripped(MODEL, file_id, kind))
            self.assertEqual(self.g.faults(), [])

    def test_code_can_find_a_node(self):
        self.script('void Start() { GameObject.Find("hand").SetActive(true); }')
        for content, expected in (fbx("hand"), []), (lfs_pointer(9), []), (fbx("palm"), ["warning"]):
            self.model(content)
            self.assertEqual(self.severities(), expected)
        self.model(fbx("hand"))
        self.commit()
        self.model(lfs_pointer(9))
        self.assertEqual(self.staged(), [])


class Instances(CodeTest):
    def setUp(self):
        super().setUp()
        self.script("public Gun spare;")
        self.add(PREFAB, holder(""))

    def test_a_field_that_points_into_an_instance(self):
        for field, file_id, expected in [("spare", 2, []), ("spare", 3, [f"warning undefined-id {SCENE}:11"]),
                                         ("leftover", 3, [])]:
            with self.subTest(field=field, file_id=file_id):
                self.add(SCENE, holder(f"  {field}: {{fileID: 11}}\n") + stripped(PREFAB, file_id))
                self.assertEqual(self.g.faults(), expected)

    def test_an_override_counts_while_it_applies(self):
        for target, field, removed, expected in [(2, "spare", "[]", ["warning"]), (7, "spare", "[]", []),
                                                 (2, "leftover", "[]", []),
                                                 (2, "spare", f"\n    - {pointer(guid(PREFAB), 2)}", [])]:
            with self.subTest(target=target, field=field, removed=removed):
                override = (f"    - target: {pointer(guid(PREFAB), target)}\n      propertyPath: {field}\n"
                            "      value: \n      objectReference: {fileID: 11}\n")
                self.add(SCENE, HEAD + stripped(PREFAB, 3, removed=removed, overrides=override))
                self.assertEqual(self.severities(), expected)

    def test_a_stripped_object_that_only_its_parent_lists_does_no_harm(self):
        self.add(SCENE, f"{HEAD}--- !u!4 &1\nTransform:\n  m_Children:\n  - {{fileID: 11}}\n" + stripped(PREFAB, 3))
        self.assertEqual(self.g.faults(), [])

    def test_the_base_shows_that_an_object_was_not_inside_a_nested_model(self):
        self.g.write(MODEL, lfs_pointer(9))
        self.g.write(f"{MODEL}.meta", f"guid: {guid(MODEL)}\n")
        self.add(PREFAB, holder("") + stripped(MODEL, ROOT_TRANSFORM))
        self.add(SCENE, holder(f"  spare: {pointer(guid(PREFAB), 2)}\n"))
        self.commit()
        self.g.edit(PREFAB, "&2\n", "&3\n")
        self.assertEqual((self.g.faults(), self.staged()), ([], [f"warning undefined-id {SCENE}:11"]))

    def test_a_script_s_field_keeps_the_id_of_a_sheet_that_is_now_one_sprite(self):
        self.script("public Sprite badge;")
        self.add("Assets/Icon.png", png())
        for field, file_id, table, expected in [
                ("badge", 21300000, "", []), ("badge", 1390362308, "", ["warning"]), ("leftover", 1390362308, "", []),
                ("badge", 1390362308, "  internalIDToNameTable:\n  - first:\n      213: 1390362308\n", [])]:
            with self.subTest(field=field, file_id=file_id, table=table):
                self.g.write("Assets/Icon.png.meta",
                             f"guid: {guid('icon')}\nTextureImporter:\n{table}  spriteMode: 1\n  textureType: 8\n")
                self.add(SCENE, holder(f"  {field}: {pointer(guid('icon'), file_id)}\n"))
                self.assertEqual(self.severities(), expected)

    def test_the_hook_finds_the_scene_when_only_the_prefab_changes(self):
        self.add(SCENE, holder("  spare: {fileID: 11}\n") + stripped(PREFAB, 2, "MonoBehaviour"))
        self.commit()
        self.add(PREFAB, holder("").replace("&2", "&3"))
        self.assertEqual(self.staged(), [f"warning undefined-id {SCENE}:11"])
