"""Components that a script fetches from its own object, which has none."""

from test_hook_cache import CachingRepository
from test_unity_code import PREFAB, holder
from test_unity_empty import EmptyTest
from unity_support import HEAD, guid, pointer

LACK = f"warning empty-reference {PREFAB}:7"
SIBLING = "--- !u!114 &3\nMonoBehaviour:\n  m_GameObject: {fileID: 1}\n  m_Script: %s\n"


class ComponentTest(EmptyTest):
    def with_components(self, *types):
        self.add(PREFAB, holder("") + "".join(
            f"--- !u!65 &{10 + len(name)}\n{name}:\n  m_GameObject: {{fileID: 1}}\n" for name in types))

    def with_script(self, path):
        self.add(PREFAB, holder(SIBLING % pointer(guid(path), 11500000)))


class FullCheck(ComponentTest):
    def add(self, path, content):
        """The prefab stays in a bundle, so that the game uses it."""
        super().add(path, content)
        if path == PREFAB:
            self.g.write(f"{PREFAB}.meta", f"guid: {guid(PREFAB)}\nassetBundleName: guns\n")

    def test_what_the_code_does_with_the_component_decides(self):
        keep = "Rigidbody body; void Awake() { body = GetComponent<Rigidbody>(); } "
        for code, is_reported in [
            ("void Start() { GetComponent<Rigidbody>().Sleep(); }", True),
            ("void Start() { var body = this.gameObject.GetComponent<Rigidbody>(); body.Sleep(); }", True),
            (keep + "void Fire() { body.Sleep(); }", True),
            (keep + "void Fire() { if (heavy) body.Sleep(); }", False),
            (keep + "void Fire() { body.Sleep(); } void Stop() { if (body) Keep(); }", False),
            (keep + "void Fire() { body.Sleep(); } void Take(Rigidbody other) { body = other; }", False),
            (keep + "void Fire() { Keep(body); }", False),
            ("void Fire() { GetComponent<Rigidbody>().Sleep(); }", False),
            ("void Start() { if (heavy) GetComponent<Rigidbody>().Sleep(); }", False),
            ("void Start() { GetComponent<Rigidbody>()?.Sleep(); }", False),
            ("void Start() { transform.parent.GetComponent<Rigidbody>().Sleep(); }", False),
            ("void Start() { Find().gameObject\n.GetComponent<Rigidbody>().Sleep(); }", False),
            ("void Start() { /* GetComponent<Rigidbody>().Sleep(); */ }", False),
            ("void Start() { GetComponent<IHeavy>().Sleep(); }", False),
        ]:
            with self.subTest(code):
                self.script(code)
                self.assertEqual(self.g.faults(), [LACK] * is_reported)

    def test_an_heir_of_the_class_will_do(self):
        for asked, present in [("Collider", "CharacterController"), ("Collider2D", "BoxCollider2D"),
                               ("Transform", "RectTransform"), ("Renderer", "SkinnedMeshRenderer")]:
            with self.subTest(asked):
                self.script(f"void Start() {{ GetComponent<{asked}>().Wake(); }}")
                self.with_components(present)
                self.assertEqual(self.g.faults(), [])
                self.with_components("Light")
                self.assertEqual(self.g.faults(), [LACK])

    def test_a_package_s_script_may_be_an_image_but_is_no_class_of_the_project(self):
        self.add("Assets/Aid.cs", "class Aid : MonoBehaviour {}")
        self.with_script("a package's")
        for asked, is_reported in [("Image", False), ("Aid", True)]:
            self.script(f"void Start() {{ GetComponent<{asked}>().Wake(); }}")
            self.assertEqual(LACK in self.g.faults(), is_reported, asked)

    def test_code_that_may_add_it(self):
        self.script("void Start() { GetComponent<Rigidbody>().Sleep(); }")
        for receiver, is_attached, is_reported in [("gameObject", True, False), ("gameObject", False, True),
                                                   ("shot", False, False)]:
            with self.subTest(receiver, is_attached=is_attached):
                self.add("Assets/Aid.cs",
                         f"class Aid : MonoBehaviour {{ void Awake() {{ {receiver}.AddComponent<Rigidbody>(); }} }}")
                self.with_script("Assets/Aid.cs") if is_attached else self.with_components()
                self.assertEqual(self.g.faults(), [LACK] * is_reported)

    def test_an_instance_that_adds_it(self):
        self.script("void Start() { GetComponent<Rigidbody>().Sleep(); }")
        for added, is_reported in [("Rigidbody", False), ("Light", True)]:
            self.scene(f"{HEAD}--- !u!1001 &5\nPrefabInstance:\n  m_SourcePrefab: {pointer(guid(PREFAB), 100100000)}\n"
                       "--- !u!1 &6 stripped\nGameObject:\n  m_PrefabInstance: {fileID: 5}\n"
                       f"--- !u!54 &7\n{added}:\n  m_GameObject: {{fileID: 6}}\n")
            self.assertEqual(self.g.faults(), [LACK] * is_reported, added)

    def test_a_base_s_method_runs_unless_the_class_hides_it(self):
        self.add("Assets/Arm.cs", "class Arm : MonoBehaviour { void Start() { GetComponent<Light>().Wake(); } }")
        for code, is_reported in [("", True), ("void Start() {}", False)]:
            self.script(code, "class Gun : Arm")
            self.assertEqual(self.g.faults(), [LACK] * is_reported, code)

    def test_less_proof_will_do_for_a_fetch_that_the_change_writes(self):
        self.script("")
        self.commit()
        self.script("Light lamp; void Awake() { lamp = GetComponent<Light>(); } void Fire() { if (lit) lamp.Wake(); }")
        self.assertEqual((self.g.faults(), self.staged()), ([], [LACK]))


class Removed(ComponentTest):
    def test_a_script_on_the_object_must_count_on_it(self):
        for code, left, is_reported in [
            ("GetComponent<BoxCollider>().Wake();", [], True),
            ("body = gameObject.GetComponent<Collider>();", [], True),
            ("body = GetComponent<Collider>();", ["SphereCollider"], False),
            ("body = GetComponent<BoxCollider>(); if (body == null) return;", [], False),
            ("body = other.gameObject.GetComponent<BoxCollider>();", [], False),
            ("gameObject.AddComponent<BoxCollider>(); GetComponent<BoxCollider>().Wake();", [], False),
            ("GetComponent<Rigidbody>().Wake();", [], False),
        ]:
            with self.subTest(code):
                self.script(f"void Start() {{ {code} }}")
                self.with_components("BoxCollider")
                self.commit()
                self.with_components(*left)
                self.assertEqual((self.g.faults(), self.staged()),
                                 ([], [f"warning empty-reference {PREFAB}:7"] * is_reported))

    def test_a_script_that_another_requires(self):
        aid = "--- !u!114 &3\nMonoBehaviour:\n  m_GameObject: {fileID: 1}\n  m_Script: %s\n"
        self.script("", "[RequireComponent(typeof(Aid))] class Gun : MonoBehaviour")
        self.add("Assets/Aid.cs", "class Aid : MonoBehaviour {}")
        self.add("Assets/Medic.cs", "class Medic : Aid {}")
        self.add(PREFAB, holder(aid % pointer(guid("Assets/Aid.cs"), 11500000)))
        self.commit()
        self.add(PREFAB, holder(aid.replace("&3", "&4") % pointer(guid("Assets/Medic.cs"), 11500000)))
        self.assertEqual(self.staged(), [])
        self.add(PREFAB, holder(""))
        self.assertEqual(self.staged(), [f"warning empty-reference {PREFAB}:7"])
        game = CachingRepository(self.g.root)
        for _ in range(2):
            self.assertIn("removes the object's Aid", game.hook()[1])
