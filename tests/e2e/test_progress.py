"""Progress shows on a terminal, and only there. A git that dawdles makes the run long."""

import os
import shutil

from support import GameTest


class Progress(GameTest):
    def setUp(self):
        self.project = self.game("palico/healthy")
        self.project.git("init", "-q")
        self.project.git("add", "-A")
        tools = self.game()
        tools.write("git", f'#!/bin/sh\nmkdir "$0.slept" 2>/dev/null && sleep 1\nexec {shutil.which("git")} "$@"\n')
        (tools.root / "git").chmod(0o755)
        self.slow = {"PATH": f"{tools.root}{os.pathsep}{os.environ['PATH']}", "TERM": "xterm"}

    def test_a_long_run_shows_a_line_and_wipes_it(self):
        output = self.project.run_on_terminal("--staged", env=self.slow)
        self.assertRegex(output, rb"files? read\r\x1b\[KChecked 30 files")

    def test_a_pipe_gets_none(self):
        self.assertEqual(self.project.run("--staged", env=self.slow).stderr, "")
