"""Fields that point at nothing, although the game counts on them."""

from support import png
from support import pointer as lfs_pointer
from test_hook_cache import CachingRepository
from test_unity_code import PREFAB, SCENE, SCRIPT, CodeTest, call, holder, instance
from unity_support import HEAD, guid, pointer

NULL, SET = "{fileID: 0}", "{fileID: 1}"
OTHER = "Assets/Resources/Spare.prefab"
WARNING = f"warning empty-reference {PREFAB}:11"


class EmptyTest(CodeTest):
    def setUp(self):
        super().setUp()
        self.gun(NULL)

    def build(self, scene):
        self.add(scene, HEAD)
        self.g.write("ProjectSettings/EditorBuildSettings.asset",
                     f"{HEAD}--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n  - enabled: 1\n"
                     f"    path: {scene}\n    guid: {guid(scene)}\n")

    def gun(self, value):
        self.add(PREFAB, holder(f"  shot: {value}\n"))
        self.g.write(f"{PREFAB}.meta", f"guid: {guid(PREFAB)}\nassetBundleName: guns\n")

    def scene(self, text):
        self.add(SCENE, text)
        self.g.write(f"{SCENE}.meta", f"guid: {guid(SCENE)}\nassetBundleName: levels\n")


class FullCheck(EmptyTest):
    def test_what_the_code_does_with_the_field_decides(self):
        for code, is_reported in [
            ("void Start() { shot.SetActive(true); }", True),
            ("void Fire() { if (ready) Instantiate(shot); }", True),
            ("void Fire() { this.shot.SetActive(true); }", True),
            ("void Fire() { Assert.IsNotNull(shot); }", True),
            ('void Fire() { Debug.Assert(shot != null, "none"); }', True),
            ('void Fire() { if (shot == null) { Debug.LogError("none"); } }', True),
            ("void Fire() { Debug.Assert(shot != null || spare != null); }", False),
            ("", False),
            ("void Fire() { Keep(shot); }", False),
            ("void Start() { if (shot) shot.SetActive(true); }", False),
            ("void Start() { if (null != shot) shot.SetActive(true); }", False),
            ("void Start() { shot?.SetActive(true); }", False),
            ('void Fire() { name = (shot) ? shot.name : ""; }', False),
            ("void Fire() { if (!(shot)) return; shot.SetActive(true); }", False),
            ("void Fire() { if (((shot)) != null) shot.SetActive(true); }", False),
            ("void Fire() { if ((bool)shot) shot.SetActive(true); }", False),
            ("void Fire() { if (!shot.Equals(null)) shot.SetActive(true); }", False),
            ("void Fire() { (shot).SetActive(true); }", True),
            ("void Fire() { shot.SetActive(true); } void Stop() { if (shot) Log(); }", False),
            ("void Start() { shot.SetActive(true); } bool IsArmed => shot != null;", False),
            ("void Start() { (shot, count) = Make(); shot.SetActive(true); }", False),
            ("void Start() { (count, shot) = Make(); shot.SetActive(true); }", False),
            ("void Awake() { shot = gameObject; } void Start() { shot.SetActive(true); }", False),
            ("void Awake() { TryGetComponent(out shot); } void Start() { shot.SetActive(true); }", False),
            ("void Fire(GameObject shot) { shot.SetActive(true); }", False),
            ("void Start() { other.shot.SetActive(true); }", False),
            ("void Start() { /* shot.SetActive(true); */ }", False),
        ]:
            with self.subTest(code):
                self.script(f"public GameObject shot; {code}")
                self.assertEqual(self.g.faults(), [WARNING] * is_reported)

    def test_any_scene_of_the_team_counts_until_the_build_lists_one(self):
        self.script("public GameObject shot; void Start() { shot.SetActive(true); }")
        self.gun(SET)
        for path in "Assets/Cave.unity", "Assets/Kit/Demo/Cave.unity":
            self.add(path, holder(f"  shot: {NULL}\n"))
        for name, expected in [("SampleScene", ["warning empty-reference Assets/Cave.unity:11"]), ("Title", [])]:
            self.build(f"Assets/{name}.unity")
            self.assertEqual(self.g.faults(), expected, name)

    def test_a_value_that_is_saved_under_nearly_the_field_s_name(self):
        self.gun(SET)
        for field, is_reported in [("public GameObject Shot;", True), ("public Widget m_Shot;", True),
                                   ("[field: SerializeField] public GameObject Shot { get; set; }", True),
                                   ('[FormerlySerializedAs("shot")] public GameObject Shot;', False),
                                   ("public GameObject Shot, shot;", False), ("public GameObject bolt;", False)]:
            with self.subTest(field):
                self.script(field)
                self.assertEqual(self.g.faults(), [f"warning stale-reference {PREFAB}:7"] * is_reported)

    def test_a_pointer_that_the_field_s_type_cannot_hold(self):
        self.add("Assets/Sight.cs", "class Sight : MonoBehaviour {}")
        self.add("Assets/Arm.cs", "class Arm : MonoBehaviour {}")
        game_object, gun = "{fileID: 1}", "{fileID: 2}"
        for kind, value, is_reported in [
                ("GameObject", game_object, False), ("GameObject", gun, True), ("Transform", game_object, True),
                ("Text", game_object, True), ("Text", gun, True), ("Sight", gun, True), ("Gun", gun, False),
                ("Arm", gun, False), ("Object", game_object, False), ("Widget", gun, False)]:
            with self.subTest(f"{kind} {value}"):
                self.gun(value)
                self.script(f"public {kind} shot;", "class Gun : Arm")
                self.assertEqual(self.g.faults(), [f"warning type-mismatch {PREFAB}:11"] * is_reported)

    def test_a_pointer_into_another_file_that_the_field_s_type_cannot_hold(self):
        for name in "Sight", "Arm":
            self.add(f"Assets/{name}.cs", f"class {name} : MonoBehaviour {{}}")
        self.add("Assets/Scope.prefab", holder("", "Assets/Sight.cs"))
        self.add("Assets/Flash.png", png())
        game_object, sight, whole = (pointer(guid("Assets/Scope.prefab"), n) for n in (1, 2, 100100000))
        texture, sprite = (pointer(guid("Assets/Flash.png"), n) for n in (2800000, 21300000))
        for kind, value, is_reported in [
                ("GameObject", game_object, False), ("GameObject", whole, False), ("GameObject", sight, True),
                ("Sight", sight, False), ("Sight", game_object, True), ("Arm", sight, True), ("Object", sight, False),
                ("Sprite", sprite, False), ("Sprite", texture, True), ("Texture2D", texture, False),
                ("Texture", sprite, True), ("Image", sprite, True), ("SpriteRenderer", sprite, True),
                ("AudioClip", game_object, True), ("Cubemap", texture, False), ("Widget", sprite, False)]:
            with self.subTest(f"{kind} {value}"):
                self.gun(value)
                self.script(f"public {kind} shot;")
                self.assertEqual(self.g.faults(), [f"warning type-mismatch {PREFAB}:11"] * is_reported)
                self.gun(f"\n  - {value}")
                self.script(f"public List<{kind}> shot;")
                self.assertEqual(self.g.faults(), [f"warning type-mismatch {PREFAB}:12"] * is_reported)

    def test_the_hook_sees_either_end_of_such_a_pointer_change_its_type(self):
        for name in "Sight", "Arm":
            self.add(f"Assets/{name}.cs", f"class {name} : MonoBehaviour {{}}")
        self.script("public Sight shot;")
        self.add("Assets/Scope.prefab", holder("", "Assets/Sight.cs"))
        self.add("Assets/Stock.prefab", holder("", "Assets/Arm.cs"))
        self.gun(pointer(guid("Assets/Scope.prefab"), 2))
        self.commit()
        game = CachingRepository(self.g.root)
        for path, old, new in [("Assets/Scope.prefab", guid("Assets/Sight.cs"), guid("Assets/Arm.cs")),
                               (PREFAB, guid("Assets/Scope.prefab"), guid("Assets/Stock.prefab")),
                               (SCRIPT, "Sight", "Arm")]:
            game.hook()
            self.g.edit(path, old, new)
            game.stage()
            self.assertIn("but points at a", game.hook()[1], path)
            self.g.git("reset", "-q", "--hard")

    def test_a_private_field_whose_class_stands_on_a_package_s_holds_a_pointer(self):
        self.script("[SerializeField] Sight sight; void Start() { sight.Aim(); }")
        for heading, is_reported in ("class Sight : Networked", True), ("[Serializable] class Sight : Data", False):
            self.add("Assets/Sight.cs", f"{heading} {{}}")
            self.assertEqual(self.g.faults(), [f"warning empty-reference {PREFAB}:7"] * is_reported)

    def test_a_new_field_needs_a_type_that_is_known_to_be_an_object(self):
        for kind, is_reported in ("RenderTexture", True), ("InputActionReference", True), ("Gradient", False):
            self.script(f"public {kind} view; void Start() {{ view.Clear(); }}")
            self.assertEqual(self.g.faults(), [f"warning empty-reference {PREFAB}:7"] * is_reported, kind)

    def test_where_another_object_sets_it_only_a_sure_use_counts(self):
        self.add(OTHER, holder(f"  shot: {SET}\n"))
        for code, is_reported in [
            ("void Start() { shot.SetActive(true); }", True),
            ("void Start() { if (ready) shot.SetActive(true); }", False),
            ("void Start() { if (!ready) return; shot.SetActive(true); }", False),
            ("void Fire() { shot.SetActive(true); }", False),
            ("void Start() { Fire(); } void Fire() { shot.SetActive(true); }", True),
            ("void Fire() { shot.SetActive(true); } void Aim() => Fire(); void Start() { Aim(); }", True),
            ("void Start() { StartCoroutine(Fire()); } IEnumerator Fire() { shot.SetActive(true); }", True),
            ("void Start() { if (ready) Fire(); } void Fire() { shot.SetActive(true); }", False),
            ("void Start() { this.Fire(); } void Fire() { shot.SetActive(true); }", True),
            ("void Start() { later = Fire(); } IEnumerator Fire() { shot.SetActive(true); }", False),
            ("IEnumerator Start() { if (!ready) yield break; shot.SetActive(true); }", False),
            ('void Start() { Fire(); } [Conditional("X")] void Fire() { shot.SetActive(true); }', False),
            ("void Start() { spare.Fire(); } void Fire() { shot.SetActive(true); }", False),
            ("void Start() { Listen(() => Fire()); } void Fire() { shot.SetActive(true); }", False),
            ("void Start() { Fire(1); } void Fire(int n) { } void Fire() { shot.SetActive(true); }", False),
        ]:
            with self.subTest(code):
                self.script(f"public GameObject shot; {code}")
                self.assertEqual(self.g.faults(), [WARNING] * is_reported)

    def test_other_code_or_a_library_may_fill_it_in(self):
        self.add("Assets/Shop.cs", "class Shop { void Arm(Gun gun) { gun.shot = null; } }")
        for field, is_reported in [("public", False), ("[SerializeField]", True), ("[SerializeField, Inject]", False)]:
            with self.subTest(field):
                self.script(f"{field} GameObject shot; void Start() {{ shot.SetActive(true); }}")
                self.assertEqual(self.g.faults(), [WARNING] * is_reported)

    def test_a_prefab_may_leave_it_to_its_instances(self):
        self.script("public GameObject shot; void Start() { shot.SetActive(true); }")
        self.scene(instance(("shot", "", "{fileID: 11}")))
        self.assertEqual(self.g.faults(), [])
        self.add(OTHER, instance())
        self.assertEqual(self.g.faults(), [f"warning empty-reference {OTHER}:3"])

    def test_an_empty_override_needs_less_proof(self):
        self.gun(SET)
        self.scene(instance(("shot", "", NULL)))
        for code, expected in ("void Fire() { Keep(shot); }", ["warning"]), ("void Fire() { shot?.Go(); }", []):
            self.script(f"public GameObject shot; {code}")
            self.assertEqual(self.severities(), expected)

    def test_a_scene_that_was_not_read_may_fill_it_in(self):
        self.script("public GameObject shot; void Start() { shot.SetActive(true); }")
        self.scene(lfs_pointer(900))
        self.assertEqual(self.g.faults(), [])

    def test_a_field_that_is_newer_than_the_object(self):
        self.gun(SET)
        self.script("public GameObject shot, flash; public Vector3 aim; void Start() { flash.SetActive(aim.x > 0); }")
        self.assertEqual([f["target"] for f in self.g.findings() if f["severity"] != "note"], ["Gun.flash"])

    def test_a_component_without_a_script(self):
        self.script("")
        body = f"{HEAD}--- !u!1 &1\nGameObject:\n"
        body += f"--- !u!114 &2\nMonoBehaviour:\n  m_GameObject: {SET}\n  m_Script: {NULL}\n"
        body += "  m_Name: \n  m_EditorClassIdentifier: "
        self.scene(body + "\n")
        self.assertEqual(self.g.faults(), [f"warning empty-reference {SCENE}:5"])
        self.scene(body + "Assembly-CSharp::Inner\n")
        self.assertEqual(self.g.faults(), [])


class Since(EmptyTest):
    def test_a_field_that_the_change_clears(self):
        self.gun(SET)
        self.script("[SerializeField] GameObject shot; void Fire() { Keep(shot); }")
        self.commit()
        self.gun(NULL)
        self.assertEqual(self.staged(), [WARNING])
        self.script("[SerializeField] GameObject shot; void Fire() { if (shot) Keep(shot); }")
        self.assertEqual(self.staged(), [])

    def test_a_material_that_the_change_clears(self):
        self.script("")
        self.add("Assets/Steel.mat", f"{HEAD}--- !u!21 &2100000\nMaterial:\n  m_Name: Steel\n")
        renderer = f"{HEAD}--- !u!1 &1\nGameObject:\n--- !u!23 &2\nMeshRenderer:\n"
        renderer += f"  m_GameObject: {SET}\n  m_Materials:\n"
        self.scene(f"{renderer}  - {pointer(guid('Assets/Steel.mat'), 2100000)}\n")
        self.commit()
        self.scene(f"{renderer}  - {NULL}\n")
        self.assertEqual(self.staged(), [f"warning empty-reference {SCENE}:9"])
        self.assertEqual(self.g.faults(), [])

    def test_a_target_that_the_change_clears_in_an_instance(self):
        path = "fired.m_PersistentCalls.m_Calls.Array.data[0].m_Target"
        self.script("")
        self.scene(instance((path, "", "{fileID: 11}")))
        self.commit()
        self.scene(instance((path, "", NULL)))
        self.assertEqual(self.staged(), [f"warning empty-reference {SCENE}:10"])


class NewFields(EmptyTest):
    def test_the_objects_that_were_forgotten_are_reported_with_the_change(self):
        self.script("")
        self.add(OTHER, holder(""))
        self.commit()
        self.script("public GameObject shot; void Fire() { shot.SetActive(true); }")
        self.gun(SET)
        self.assertEqual((self.g.faults(), self.staged()), ([], [f"warning empty-reference {OTHER}:7"]))

    def test_any_use_counts_if_no_object_was_saved_with_the_field(self):
        self.script("public GameObject shot;")
        self.commit()
        game = CachingRepository(self.g.root)
        game.hook()
        self.script("public GameObject shot, flash;")
        self.assertEqual(self.staged(), [])
        self.script("public GameObject shot, flash; void Fire() { Keep(flash); }")
        game.stage()
        self.assertIn("this change adds the field 'flash'", game.hook()[1])
        self.assertEqual(self.g.faults(), [])
        self.add(OTHER, holder(f"  flash: {SET}\n"))
        self.assertEqual(self.staged(), [])


class Lists(EmptyTest):
    LOOP = "public GameObject[] shot; void Fire() { foreach (var it in shot) it.SetActive(true); }"
    ITEM = f"warning empty-reference {PREFAB}:13"

    def items(self, second):
        self.gun(f"\n  - {SET}\n  - {second}")
        self.g.edit(PREFAB, "shot: \n", "shot:\n")

    def test_what_the_code_does_with_the_items_decides(self):
        for code, in_full, in_change in [
            ("foreach (var it in shot) it.SetActive(true);", True, True),
            ("foreach (var it in shot) { Instantiate(it); }", True, True),
            ("shot.Add(gameObject); shot.ForEach(it => it.SetActive(true));", True, True),
            ("for (int i = 0; i < shot.Count; i++) shot[i].SetActive(true);", True, True),
            ("for (int i = 0; i < spare.Count; i++) shot[i].SetActive(true);", False, True),
            ("foreach (var name in shot.Where(it => it != null).Select(it => it.name)) Log(name);", False, False),
            ("shot[at].SetActive(true);", False, True),
            ("foreach (var it in shot) if (it != null) it.SetActive(true);", False, False),
            ("if (shot[at]) shot[at].SetActive(true);", False, False),
            ("shot[at] = gameObject; foreach (var it in shot) it.SetActive(true);", False, False),
            ("shot.RemoveAll(IsGone); foreach (var it in shot) it.SetActive(true);", False, False),
            ("Fill(shot); foreach (var it in shot) it.SetActive(true);", False, False),
            ("Log(shot.Count);", False, False),
        ]:
            with self.subTest(code):
                self.script(f"public List<GameObject> shot; void Fire() {{ {code} }}")
                self.items(SET)
                self.commit()
                self.items(NULL)
                self.assertEqual((self.g.faults(), self.staged()), ([self.ITEM] * in_full, [self.ITEM] * in_change))

    def test_an_instance_may_fill_the_item_in(self):
        self.script(self.LOOP)
        self.items(NULL)
        for path in "shot.Array.data[1]", "'shot.Array.data[1]'":
            self.scene(instance((path, "", "{fileID: 9}")))
            self.assertEqual(self.g.faults(), [], path)


class Calls(EmptyTest):
    TARGET = "fired.m_PersistentCalls.m_Calls.Array.data[0].m_Target"
    NO_TARGET = f"warning empty-reference {PREFAB}:15"

    def lack_target(self, members="public UnityEvent fired;"):
        self.script(members)
        self.g.write(PREFAB, holder(call("SetActive", target=NULL)))

    def test_a_prefab_that_code_spawns_needs_a_target_while_its_class_has_the_event(self):
        self.lack_target()
        self.assertEqual(self.g.faults(), [self.NO_TARGET])
        self.lack_target("")
        self.assertEqual(self.g.faults(), [])

    def test_the_instances_of_a_prefab_of_tuanjie_are_not_known(self):
        self.lack_target()
        self.g.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.48t2\n")
        self.assertEqual(self.g.faults(), [self.NO_TARGET])
        self.g.edit(f"{PREFAB}.meta", guid(PREFAB), "Ab+/" * 13 + "9zQ=")
        self.assertEqual(self.g.faults(), [])

    def test_a_script_s_file_is_no_target(self):
        self.script("public UnityEvent fired;")
        script = pointer(guid(SCRIPT), 11500000)
        self.g.write(PREFAB, holder(call("", target=script)))
        self.assertEqual(self.g.faults(), [f"warning type-mismatch {PREFAB}:15"])
        for dead in call("", target=script, state=0), call("", target=script, event="lost"), call(""):
            self.g.write(PREFAB, holder(dead))
            self.assertEqual(self.g.faults(), [], dead)
        self.scene(instance((self.TARGET, "", script), (self.TARGET.replace("Target", "MethodName"), "", NULL)))
        self.assertEqual(self.g.faults(), [f"warning type-mismatch {SCENE}:13"])

    def test_an_instance_must_fill_in_the_target(self):
        self.lack_target()
        filled = instance((self.TARGET, "", "{fileID: 11}"))
        for scene, is_reported in [(filled, False), (instance(), True), (instance((self.TARGET, "", NULL)), True),
                                   (filled.replace("fired.", "aimed."), True),
                                   (filled.replace("target: {fileID: 2,", "target: {fileID: 3,"), True),
                                   (instance(removed=f"\n    - {pointer(guid(PREFAB), 2)}"), False),
                                   (lfs_pointer(9000), False)]:
            self.scene(scene)
            self.assertEqual(self.NO_TARGET in self.g.faults(), is_reported, scene)

    def added_call(self, size=1, state=2, method="Fire", target=NULL, **more):
        calls = "fired.m_PersistentCalls.m_Calls.Array."
        values = {"size": size, "data[0].m_CallState": state, "data[0].m_MethodName": method}
        return instance((self.TARGET, "", target),
                        *[(calls + path, value, NULL) for path, value in values.items() if value is not None], **more)

    def test_a_call_that_an_instance_adds_needs_a_target_while_it_is_in_force(self):
        self.script("public UnityEvent fired; public void Fire() {}")
        bare = self.added_call()
        for scene in bare, bare.replace("\n", "\r\n"):
            self.scene(scene)
            self.assertEqual(self.g.faults(), [f"warning empty-reference {SCENE}:10"])
        for scene in [self.added_call(target="{fileID: 11}"), self.added_call(size=0), self.added_call(size=None),
                      self.added_call(state=0), self.added_call(method=""), bare.replace("fired.", "aimed."),
                      bare.replace("target: {fileID: 2,", "target: {fileID: 3,"),
                      self.added_call(removed=f"\n    - {pointer(guid(PREFAB), 2)}")]:
            self.scene(scene)
            self.assertEqual(self.g.faults(), [], scene)

    def test_an_added_call_that_loses_its_target_is_one_finding_and_then_old(self):
        self.script("public UnityEvent fired; public void Fire() {}")
        self.scene(self.added_call(target="{fileID: 11}"))
        self.commit()
        self.scene(self.added_call())
        self.assertEqual(self.staged(), [f"warning empty-reference {SCENE}:10"])
        self.commit()
        self.scene(self.added_call(state=1))
        self.assertEqual(self.staged(), [])

    def test_one_cleared_target_is_one_finding(self):
        self.lack_target()
        self.scene(instance((self.TARGET, "", "{fileID: 11}")))
        self.commit()
        self.scene(instance((self.TARGET, "", NULL)))
        self.assertEqual(self.staged(), [f"warning empty-reference {SCENE}:10"])

    def test_a_prefab_that_is_not_in_use_may_lack_a_target_but_not_lose_it(self):
        self.script("public UnityEvent fired;")
        self.add(PREFAB, holder(call("SetActive", target=SET)))
        self.commit()
        self.add(PREFAB, holder(call("SetActive", target=NULL)))
        self.assertEqual((self.g.faults(), self.staged()), ([], [f"warning empty-reference {PREFAB}:15"]))

    def test_a_base_out_of_sight_may_have_a_method_unless_the_change_takes_it_away(self):
        self.script("public UnityEvent fired; public void Fire() {}", "class Gun : NetworkBehaviour")
        self.add(PREFAB, holder(call("Fire")))
        self.commit()
        self.script("public UnityEvent fired; public void Shoot() {}", "class Gun : NetworkBehaviour")
        self.assertEqual((self.g.faults(), self.staged()), ([], [f"warning undefined-id {PREFAB}:15"]))


class ScenesOutsideTheBuild(EmptyTest):
    def test_only_what_the_change_clears_counts(self):
        self.build("Assets/Title.unity")
        self.gun(SET)
        self.script("public GameObject shot, spare; void Start() { shot.SetActive(true); Keep(spare); }")
        self.add(SCENE, holder(f"  shot: {NULL}\n  spare: {SET}\n"))
        self.g.write(PREFAB, holder(f"  shot: {SET}\n  spare: {SET}\n"))
        self.commit()
        self.g.edit(SCENE, "m_Layer: 0", "m_Layer: 1")
        self.assertEqual(self.staged(), [])
        self.g.edit(SCENE, f"spare: {SET}", f"spare: {NULL}")
        self.assertEqual((self.g.faults(), self.staged()), ([], [f"warning empty-reference {SCENE}:12"]))
