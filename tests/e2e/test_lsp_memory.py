"""The server runs for days, so nothing may pile up."""

import os
import re
import unittest
from pathlib import Path

from editor import SCENE, EditorTest
from support import PROGRAM

SLACK_KIB = 512  # 60 bytes an edit


@unittest.skipUnless(os.path.exists("/proc/self/status"), "needs Linux")
@unittest.skipIf(re.search(rb"__[at]san_init", Path(PROGRAM).read_bytes()), "a sanitizer has a heap of its own")
class Memory(EditorTest):
    def measure(self, editor):
        process = Path(f"/proc/{editor.process.pid}")
        return (int(re.search(r"RssAnon:\s*(\d+)", (process / "status").read_text())[1]),
                len(list((process / "fd").iterdir())))

    def work(self, editor, numbers):
        """Each edit is checked; now and then a file comes and goes, or the configuration changes."""
        text = editor.game.read(SCENE)
        for number in numbers:
            editor.notify("textDocument/didChange", {
                "textDocument": {"uri": editor.uri(SCENE), "version": number},
                "contentChanges": [{"text": text.replace("heart.png", f"heart{number}.png", 1)}]})
            editor.wait_until(lambda: f"heart{number}.png" in str(editor.diagnostics))
            editor.received.clear()
            if number % 100 == 0:
                editor.game.write(f"Orchard/Assets/New{number}/a.png", "")
                editor.game.write("assetlint.yaml", f"# {number}\n")
                editor.ask("completion", SCENE, '"layer": |0')
                editor.game.remove(f"Orchard/Assets/New{number}")
        editor.settle()

    def test_it_stays_flat_over_10000_edits(self):
        editor = self.editor("palico/healthy")
        editor.open(SCENE)
        self.work(editor, range(2, 1000))
        memory, handles = self.measure(editor)
        self.work(editor, range(1000, 10002))
        self.assertLess(self.measure(editor)[0], memory + SLACK_KIB)
        self.assertEqual(self.measure(editor)[1], handles)
