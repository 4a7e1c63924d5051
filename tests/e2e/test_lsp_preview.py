"""In a large project, a keystroke's diagnostics come from a slice. $GAME is as in test_hook_cache.py."""

import os
import random
import uuid

from editor import EditorTest
from unity_edits import Editing

SEED = int(os.environ.get("SEED", "1"))
STEPS = int(os.environ.get("STEPS", "20"))
GAMES = [os.environ["GAME"]] if "GAME" in os.environ else ["unity/healthy", "unity/scripted", "unity/animated"]
BRASS = "Assets/Art/Brass.mat"


class Preview(EditorTest):
    def large(self, fixture):
        game = self.game(fixture)
        for number in range(1001):
            path = f"Assets/Filler/{number}.txt" if number else "Assets/Filler"
            if number:
                game.write(path, "x")
            game.write(f"{path}.meta", f"fileFormatVersion: 2\nguid: {uuid.uuid5(uuid.NAMESPACE_URL, path).hex}\n")
        return self.start(game).initialize()

    def first_answer(self, editor, path):
        def has_come():
            params = editor.received[-1].get("params", {})
            return (params.get("uri"), params.get("version")) == (editor.uri(path), editor.versions[path])

        editor.wait_until(has_come)
        return editor.diagnostics.get(editor.uri(path), [])

    def test_the_first_answer_to_any_edit_is_the_final_one(self):
        for fixture in GAMES:
            with self.subTest(fixture, seed=SEED):
                editor = self.large(fixture)
                editing = Editing(editor.game, random.Random(f"{SEED} {fixture}"))
                for _ in range(STEPS):
                    path = editing.any_path()
                    editor.open(path)
                    editor.settle()
                    for _ in range(editing.dice.randint(1, 2)):
                        edit = editing.splice(editor.text(path))
                        editor.splice(path, *edit)
                        first = self.first_answer(editor, path)
                    self.assertEqual(first, editor.diagnostics_of(path), (path, edit))
                    editor.close(path)

    def test_other_files_follow_unasked(self):
        editor = self.large("unity/healthy")
        meta = f"{BRASS}.meta"
        editor.open(meta)
        self.assertEqual(editor.faults(), [])
        editor.type(meta, "guid: ", "guid: " + uuid.uuid5(uuid.NAMESPACE_URL, meta).hex + "\nold: ")
        editor.wait_until(editor.known_faults)
        self.assertIn("missing-asset Assets/Prefabs/", editor.faults()[0])
