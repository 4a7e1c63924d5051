"""Follows docs/custom-engines.md: writes the files that it shows, and runs its commands."""

import re
import shlex

from support import ROOT, GameTest, png

# A block is a file if the line above it ends with its name and a colon.
BLOCK = re.compile(r"(?:`([^`\n]+)`:\n\n)?^```(\w+)\n(.*?)```", re.S | re.M)


class Tutorial(GameTest):
    def test_every_command_prints_what_the_page_shows(self):
        page = (ROOT / "docs/custom-engines.md").read_text(encoding="utf-8")
        game = self.game()
        commands = 0
        for path, language, text in BLOCK.findall(page):
            if language == "text":
                for image in re.findall(r"\S+\.png", text):
                    game.write(image, png())
            elif language == "console":
                for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", text, re.M):
                    self.assertEqual(self.output_of(game, *shlex.split(command)), expected, command)
                    commands += 1
            else:
                game.write(path, text)
        self.assertEqual(commands, page.count("\n$ "))

    def output_of(self, game, program, *arguments):
        if program == "rm":
            game.remove(*arguments)
            return ""
        self.assertEqual(program, "assetlint")
        done = game.run(*arguments)
        return done.stderr + done.stdout
