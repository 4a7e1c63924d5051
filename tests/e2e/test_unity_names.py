"""The tags, layers, axes, parameters, methods and objects that C# names in a string."""

import random

from test_hook_cache import SEED, STEPS, CachingRepository
from test_unity_code import PREFAB, SCENE, SCRIPT, CodeTest, holder, instance
from unity_support import HEAD

WARNING = f"warning undefined-id {SCRIPT}:3"
USINGS = "using UnityEngine.InputSystem; using UnityEngine.UIElements; "
CONTROLLER = "Assets/Gun.controller"
HERO = "Assets/Hero.prefab"
STATE = "  m_AnimatorLayers:\n  - m_StateMachine: {fileID: 2}\n--- !u!1102 &2\nAnimatorState:\n  m_Name: Idle\n"


def controller(parameter):
    return f"{HEAD}--- !u!91 &1\nAnimatorController:\n  m_AnimatorParameters:\n  - m_Name: {parameter}\n" + STATE


def named(name):
    return f"{HEAD}--- !u!1 &1\nGameObject:\n  m_Name: {name}\n  m_Layer: 0\n"


def tagged(tag):
    return named("Hero").replace("  m_Layer", f"  m_TagString: {tag}\n  m_Layer")


def document(element):
    return f'<UXML><Button name="{element}"/></UXML>'


class NamesTest(CodeTest):
    def setUp(self):
        super().setUp()
        self.g.write("ProjectSettings/TagManager.asset",
                     f"{HEAD}--- !u!78 &1\nTagManager:\n  tags:\n  - Foe\n  layers:\n  - Default\n  - \n  - Ground\n")
        self.g.write("ProjectSettings/InputManager.asset",
                     f"{HEAD}--- !u!13 &1\nInputManager:\n  m_Axes:\n  - serializedVersion: 3\n    m_Name: Mouse X\n")
        self.add(CONTROLLER, controller("Recoil"))
        self.add("Assets/Menu.uxml", document("quit"))
        self.add("Assets/Keys.inputactions", '{"maps": [{"name": "Walking", "actions": [{"name": "Jump"}, '
                                             '{"name": "Sit / Rise"}]}]}')
        self.add("Assets/Main.mixer", f"{HEAD}--- !u!241 &1\nAudioMixerController:\n  m_ExposedParameters:\n"
                                      "  - guid: 1\n    name: Music\n  m_AudioMixerGroupViews:\n  - name: Lost\n")
        self.add(PREFAB, holder(""))
        self.add(HERO, tagged("Player"))
        self.body("")

    def body(self, code):
        self.script(f"Animator animator; void Fire() {{ {code}; }}", USINGS + "class Gun : MonoBehaviour")

    def check(self, cases):
        for code, is_reported in cases:
            with self.subTest(code):
                self.body(code)
                self.assertEqual(self.g.faults(), [WARNING] * is_reported)


class Names(NamesTest):
    def test_each_call_with_a_name_that_is_there_and_with_one_that_is_not(self):
        for code, name in [('other.CompareTag("{}")', "Foe"), ('GameObject.FindWithTag( "{}")', "Player"),
                           ('input.SwitchCurrentActionMap("{}")', "walking"),
                           ('PlayerInput pad; pad.actions["Walking/{}"].Enable()', "Jump"),
                           ('GetComponent<PlayerInput>().actions["{}"].Enable()', "Jump"),
                           ('if (hit.collider.tag != "{}") return', "Foe"), ('LayerMask.NameToLayer("{}")', "Ground"),
                           ('LayerMask.GetMask("Water", "{}")', "Ground"), ('Input.GetAxisRaw("{}")', "Mouse X"),
                           ('m_Anim.SetBool("{}", true)', "Recoil"), ('Invoke("{}", 1)', "Fire"),
                           ('GetComponent<Animator>().SetTrigger("{}")', "Recoil"),
                           ('other.gameObject.SendMessage("{}")', "Fire"), ('GameObject.Find("/{}")', "Gun"),
                           ('animator.Play("Base Layer.{}")', "Idle"), ('Animator.StringToHash("{}")', "Idle"),
                           ('Animator.StringToHash("{}")', "Recoil"), ('mixer.SetFloat("{}", 1)', "Music"),
                           ('keys.FindAction("Walking/{}")', "jump"), ('root.Q<Button>("{}").Focus()', "quit"),
                           ('animator.GetCurrentAnimatorStateInfo(0).IsName("{}")', "Idle"),
                           ('transform.Find("Gun/{}").Rotate()', "Gun")]:
            self.check([(code.format(name), False), (code.format("Lost"), True)])

    def test_what_only_looks_like_such_a_call(self):
        self.check((code, False) for code in [
            '/* CompareTag("Lost") */', 'Log("CompareTag(\\"Lost\\")")', 'if (node.tag == "Lost") return',
            'CompareTag("Lost" + kind)', 'material.SetFloat("Lost", 1)', 'chat.SendMessage("Lost")',
            'SendMessage("Lost", SendMessageOptions.DontRequireReceiver)', 'done.Invoke("Lost")',
            'root.Q("unity-lost")', 'it.name = "Lost"; root.Q("Lost")', 'if (root.Q("Lost") == null) return',
            'keys.AddAction("Lost"); keys.FindAction("Lost")',
            'SpriteAnimator sprites; sprites.Play("Lost")', 'keys.FindAction("UI/Click")',
            'keys.FindAction("Sit / Rise")', 'plan.actions["Lost"].Run()', 'PlayerInput pad; pad.actions["Lost" + 1]',
            'LayerMask all = LayerMask.NameToLayer("Everything")',
            'Invoke("Lost"); } void Invoke(string topic) {', '\n#if DEMO\nCompareTag("Lost");\n#endif\n'])

    def test_a_state_that_the_script_asks_for_may_be_absent(self):
        test = 'if (animator.HasState(0, Animator.StringToHash("Lost")))'
        self.check([(f'{test} animator.Play("Lost")', False), (f'{test} animator.Play("Other")', True),
                    ('int lost = Animator.StringToHash("Lost"); if (animator.HasState(0, lost)) return', False)])

    def test_what_cannot_be_read_may_have_the_name(self):
        for path, code in [("ProjectSettings/InputManager.asset", 'Input.GetButton("Lost")'),
                           ("ProjectSettings/TagManager.asset", 'LayerMask.GetMask("Lost")'),
                           (CONTROLLER, 'animator.SetTrigger("Lost"); animator.Play("Lost")'),
                           ("Assets/Main.mixer", 'mixer.SetFloat("Lost", 1)'),
                           ("Assets/Keys.inputactions", 'keys.FindAction("Lost")'),
                           (PREFAB, 'GameObject.Find("Lost")')]:
            self.g.write(path, b"\0\0\0\0")
            self.check([(code, False)])

    def test_a_whole_game_before_and_after_a_rename(self):
        game = self.game("unity/named")
        self.assertEqual(game.faults(), [])
        game.edit("Assets/Sluice.prefab", "m_Name: Lamp", "m_Name: Light")
        self.assertEqual(game.faults(), ["warning undefined-id Assets/Sluice.cs:21"])

    def test_a_tool_may_search_the_windows_of_the_editor(self):
        for usings, expected in (USINGS, [WARNING]), (USINGS + "using UnityEditor; ", []), ("", []):
            self.script('void Open() { root.Q("Lost").Focus(); }', usings + "class Gun : MonoBehaviour")
            self.assertEqual(self.g.faults(), expected, usings)

    def test_a_game_may_have_its_own_input(self):
        self.add("Assets/Input.cs", "static class Input {}")
        self.check([('Input.GetButton("Lost")', False)])

    def test_code_and_instances_give_names_too(self):
        self.add(SCENE, instance(("m_Name", "Rifle", "{fileID: 0}"), ("m_Name", "Sight", "{fileID: 0}")))
        self.check((code, False) for code in [
            'GameObject.Find("Rifle/Sight")', 'GameObject.Find("Gun(Clone)")',
            'GameObject.Find("Lost")?.SetActive(false)',
            'new GameObject("Lost"); GameObject.Find("Lost")', 'name = "Slot" + i; transform.Find("Slot3")',
            'name = $"Slot {i}"; transform.Find("Slot 3")', 'if (GameObject.Find("Lost") == null) return',
            'table.transform.Find("Lost")'])

    def test_a_prefab_has_the_name_of_its_file(self):
        self.add("Assets/Bullet.prefab", named("Sphere"))
        self.check([('GameObject.Find("Bullet(Clone)")', False), ('GameObject.Find("Shell(Clone)")', True)])

    def test_with_models_only_a_name_that_the_change_takes_away_is_reported(self):
        self.add("Assets/Arm.fbx", "model")
        self.add(SCENE, named("Sun"))
        self.check([('transform.Find("Elbow"); GameObject.Find("Sun")', False)])
        self.commit()
        self.g.edit(SCENE, "Sun", "Moon")
        self.assertEqual((self.g.faults(), self.staged()), ([], [WARNING]))


class GivenTags(NamesTest):
    SEARCH = 'GameObject.FindWithTag("Foe").SetActive(true)'

    def test_a_search_needs_an_object_with_the_tag(self):
        self.check([(self.SEARCH, True), (f'if (it.tag == "Foe") {self.SEARCH}', True),
                    (f'var tag = "Foe"; it.tag = "Player"; {self.SEARCH}', True),
                    (f'it.tag = "Foe"; {self.SEARCH}', False), (f'it.tag="Foe"; {self.SEARCH}', False),
                    (f"tag = side; {self.SEARCH}", False), ('GameObject.FindGameObjectsWithTag("Foe")', False),
                    ('if (GameObject.FindWithTag("Foe") != null) return', False),
                    ('GameObject.FindWithTag("MainCamera").SetActive(true)', False)])

    def test_an_override_gives_it_and_an_unread_scene_may(self):
        for scene in instance(("m_TagString", "Foe", "{fileID: 0}")), b"\0\0\0\0":
            self.add(SCENE, scene)
            self.check([(self.SEARCH, False)])

    def test_a_search_that_may_find_none_is_reported_when_the_last_object_goes(self):
        self.body('GameObject.FindGameObjectsWithTag("Player")')
        self.commit()
        self.add(HERO, tagged("Untagged"))
        self.assertEqual((self.g.faults(), self.staged()), ([], [WARNING]))


class InTheHook(NamesTest):
    def test_its_cache_sees_a_name_go_from_a_file_that_the_script_does_not_know(self):
        self.add(SCENE, named("Sun"))
        self.body('GameObject.Find("Sun")')
        self.commit()
        game = CachingRepository(self.g.root)
        game.hook()
        game.edit(SCENE, "Sun", "Moon")
        game.stage()
        self.assertIn("is named 'Sun'", game.hook()[1])

    def test_its_cache_sees_a_prefab_get_another_name(self):
        self.add("Assets/Bullet.prefab", named("Sphere"))
        self.body('GameObject.Find("Bullet(Clone)")')
        self.commit()
        game = CachingRepository(self.g.root)
        game.hook()
        for ending in ("prefab", "prefab.meta"):
            game.git("mv", f"Assets/Bullet.{ending}", f"Assets/Shell.{ending}")
        self.assertIn("is named 'Bullet(Clone)'", game.hook()[1])

    def test_its_cache_changes_no_answer(self):
        dice = random.Random(SEED)
        calls = ['GameObject.Find("{}")', 'Invoke("{}", 1)', 'animator.SetTrigger("{}")', 'CompareTag("{}")',
                 'root.Q("{}")', 'if (root.Q("{}") != null) return', 'GameObject.FindWithTag("Foe").name = "{}"']
        changes = [
            lambda name: self.body("; ".join(call.format(name) for call in dice.sample(calls, 3))),
            lambda name: self.add(PREFAB, holder("").replace("m_Name: Gun", f"m_Name: {name}")),
            lambda name: self.add(CONTROLLER, controller(name)),
            lambda name: self.add(HERO, tagged("Foe" if name == "Red" else "Player")),
            lambda name: self.add("Assets/Menu.uxml", document(name)),
            lambda name: self.add("Assets/Panel.cs", f'class Panel {{ void Make() {{ it.name = "{name}"; }} }}'),
            lambda name: self.add("Assets/Aid.cs", f"class Aid : MonoBehaviour {{ void {name}() {{}} }}"),
            lambda name: self.add("Assets/Maker.cs", f'class Maker {{ void Make() {{ Spawn("{name}"); }} }}'),
        ]
        self.commit()
        game = CachingRepository(self.g.root)
        from_cache = 0
        for _ in range(3 * STEPS):
            dice.choice(changes)(dice.choice(["Red", "Blue", "Green"]))
            game.stage()
            answer, is_from_cache = game.traced_hook()
            self.assertEqual(answer, game.hook("--no-cache"), game.git("diff", "--cached"))
            from_cache += is_from_cache
            game.commit()
        self.assertGreater(from_cache, 0)
