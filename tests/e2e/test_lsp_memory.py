"""The server runs for days, so nothing may pile up."""

import os
import re
import unittest
from pathlib import Path
from unittest import mock

from editor import EditorTest
from support import ENVIRONMENT

SCENE = "Orchard/Assets/Scenes/orchard.scene"
SLACK_KIB = 512  # 60 bytes an edit


@unittest.skipUnless(os.path.exists("/proc/self/status"), "needs Linux")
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
        # AddressSanitizer holds freed memory back, unless it is told not to.
        options = ENVIRONMENT["ASAN_OPTIONS"] + ":quarantine_size_mb=0:thread_local_quarantine_size_kb=0"
        with mock.patch.dict(ENVIRONMENT, ASAN_OPTIONS=options):
            editor = self.editor("palico/healthy")
        editor.open(SCENE)
        self.work(editor, range(2, 1000))
        memory, handles = self.measure(editor)
        self.work(editor, range(1000, 10002))
        self.assertLess(self.measure(editor)[0], memory + SLACK_KIB)
        self.assertEqual(self.measure(editor)[1], handles)
