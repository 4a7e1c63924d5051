"""Inlay hints, deleting files, fixing and ignoring findings, links to rules, and the first check's progress."""

from pathlib import Path
from urllib.parse import urlsplit

from editor import EDITS_EVERYTHING, GRASS, SCENE, SHOWS_EVERYTHING, TEXTURES, EditorTest, frame
from support import PROGRAM

WHOLE = {"start": {"line": 0, "character": 0}, "end": {"line": 9999, "character": 0}}


def shown(editor):
    return [m["params"]["message"] for m in editor.received if m.get("method") == "window/showMessage"]


def actions(editor, path, **context):
    return editor.request("textDocument/codeAction", {
        "textDocument": {"uri": editor.uri(path)}, "range": WHOLE, "context": {"diagnostics": [], **context}})


class Hints(EditorTest):
    def test_a_guid_is_followed_by_its_assets_name(self):
        editor = self.editor("unity/healthy", capabilities={"textDocument": {"inlayHint": {}}})
        self.assertTrue(editor.can["inlayHintProvider"])
        path = str(next(editor.game.root.rglob("*.mat")).relative_to(editor.game.root))
        hints = editor.request("textDocument/inlayHint", {"textDocument": {"uri": editor.uri(path)}, "range": WHOLE})
        self.assertTrue(hints)
        for hint in hints:
            end = editor.offset(path, hint["position"])
            self.assertEqual(hint["label"], Path(hint["tooltip"]).name)
            self.assertIn(f"guid: {editor.text(path)[end - 32:end]}", editor.game.read(hint["tooltip"] + ".meta"))
        top = {"start": WHOLE["start"], "end": WHOLE["start"]}
        self.assertEqual(
            editor.request("textDocument/inlayHint", {"textDocument": {"uri": editor.uri(path)}, "range": top}), [])


class Deleting(EditorTest):
    def delete(self, editor, *paths):
        edit = editor.request("workspace/willDeleteFiles", {"files": [{"uri": editor.uri(path)} for path in paths]})
        return [editor.path(change["uri"]) for change in edit["documentChanges"]] if edit else []

    def test_a_used_file_brings_a_warning_and_takes_its_sidecar(self):
        editor = self.editor("palico/healthy")
        self.assertEqual(self.delete(editor, GRASS), [f"{GRASS}.meta"])
        self.assertRegex(*shown(editor), "orchard.scene' still needs 'grass.png'")

    def test_what_goes_together_needs_nothing(self):
        editor = self.editor("palico/healthy")
        self.assertEqual(self.delete(editor, "Orchard"), [])
        self.assertEqual(shown(editor), [])
        self.assertEqual(self.delete(editor, TEXTURES), [])
        self.assertEqual(len(shown(editor)), 1)


class Actions(EditorTest):
    def test_fix_all_mends_every_certain_fault_of_the_file(self):
        editor = self.editor("palico/healthy")
        before = editor.text(SCENE)
        editor.open(SCENE, before.replace("grass.png", "Grass.png").replace("heart.png", "HEART.png"))
        self.assertEqual(sum(a["title"].startswith("Fix all") for a in actions(editor, SCENE)), 1)
        [action] = actions(editor, SCENE, only=["source.fixAll"])
        editor.apply(action["edit"])
        self.assertEqual(editor.text(SCENE), before)
        self.assertEqual(actions(editor, SCENE, only=["source"]), [])

    def test_ignoring_adds_one_entry_to_any_layout(self):
        other = "{ rule: weak-guid }"
        for config in (None, "version: 1", "# ours\r\nversion: 1\r\n", f"ignore:\n- {other}\nversion: 1\n",
                       "ignore:\n    - rule: weak-guid\n", "ignore: []\n", f"{{ignore: [{other}]}}"):
            with self.subTest(config):
                game = self.game("palico/healthy")
                if config:
                    game.write("assetlint.yaml", config)
                game.edit(SCENE, '"asset": "heart.png"', '"asset": "a \\"b\\": [c].png"')
                game.edit(SCENE, '"font": "rounded.ttf"', '"font": "square.ttf"')
                editor = self.start(game).initialize()
                action = next(a for a in actions(editor, SCENE) if a["title"].startswith("Ignore") and
                              "[c]" in a["diagnostics"][0]["message"])
                editor.apply(action["edit"])
                self.assertEqual([fault for fault in game.faults() if SCENE in fault],
                                 [f"error missing-asset {SCENE}:31"])
                self.assertIn('reason: "say why here"', game.read("assetlint.yaml"))

    def test_ignoring_keeps_a_ready_configuration_on(self):
        game = self.game()
        game.write("conf.lua", "")
        game.write("main.lua", 'love.graphics.newImage("a.png")\nlove.graphics.newImage("b.png")\n')
        editor = self.start(game).initialize()
        editor.apply(next(a for a in actions(editor, "main.lua") if a["title"].startswith("Ignore"))["edit"])
        self.assertEqual(game.faults(), ["error missing-asset main.lua:2"])

    def test_a_diagnostic_links_to_its_rule(self):
        if not (Path(PROGRAM).resolve().parent.parent / "docs/rules.md").exists():
            self.skipTest("the program was built apart from its manual")
        editor = self.editor("palico/healthy",
                             capabilities={"textDocument": {"publishDiagnostics": {"codeDescriptionSupport": True}}})
        editor.type(SCENE, '"asset": "heart.png"', '"asset": "liver.png"')
        link = urlsplit(editor.diagnostics_of(SCENE)[0]["codeDescription"]["href"])
        self.assertIn("`missing-asset`", Path(link.path).read_text().splitlines()[int(link.fragment[1:]) - 1])


class FirstCheck(EditorTest):
    CAPABILITIES = {"workspace": EDITS_EVERYTHING, "textDocument": SHOWS_EVERYTHING,
                    "window": {"workDoneProgress": True}}

    def steps_after(self, answer):
        editor = self.editor("palico/broken", capabilities=self.CAPABILITIES)
        asked = editor.receive()
        self.assertEqual(asked["method"], "window/workDoneProgress/create")
        editor.write(frame({"id": asked["id"], **answer}))
        editor.wait_until(lambda: editor.diagnostics)
        editor.settle()
        steps = [m["params"].get("value", {}).get("kind", "diagnostics") for m in editor.received[2:-1]]
        return list(dict.fromkeys(steps))

    def test_progress_begins_before_the_check_and_ends_after_it(self):
        self.assertEqual(self.steps_after({"result": None}), ["begin", "diagnostics", "end"])

    def test_an_editor_may_refuse_progress(self):
        self.assertEqual(self.steps_after({"error": {"code": -32603, "message": "no"}}), ["diagnostics"])

    def test_a_workspace_with_no_game_is_told_once(self):
        editor = self.editor(None)
        editor.open("notes.txt", "")
        editor.settle()
        self.assertRegex(*shown(editor), "found no game")
