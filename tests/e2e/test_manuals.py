"""--help, the man pages, docs/ and the completions tell of the same program."""

import re
import runpy
import shutil
import subprocess
import unittest

from support import PROGRAM, ROOT, Game, GameTest

MAN = (ROOT / "man/assetlint.1").read_text()
PAGES = {path: path.read_text() for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]}
DOCS = "\n".join(PAGES.values())


def output(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


COMMANDS = re.findall(r"^  (\w+)  ", output(PROGRAM, "--help").split("Commands")[1], re.M)
OPTIONS = {command: set(re.findall(r"^  --([\w-]+)", output(PROGRAM, command, "--help"), re.M))
           for command in COMMANDS}
ALL_OPTIONS = set().union(*OPTIONS.values())


class Manuals(GameTest):
    def test_the_man_page_has_exactly_the_options(self):
        self.assertEqual(set(re.findall(r"\bFl -([\w-]+)", MAN)), ALL_OPTIONS)

    def test_the_docs_have_every_option(self):
        self.assertEqual(ALL_OPTIONS - set(re.findall(r"--([\w-]+)", DOCS)), set())

    def test_the_docs_use_no_option_that_a_command_lacks(self):
        for command, rest in re.findall(rf"\bassetlint ({'|'.join(COMMANDS)})\b([^`|;&#\n]*)", DOCS):
            self.assertLessEqual(set(re.findall(r" --([\w-]+)", rest)), OPTIONS[command], command + rest)

    def test_every_command_is_described(self):
        for command in COMMANDS:
            self.assertRegex(MAN, rf"(?m)^\.(It Cm|Ss) {command}\b")
            self.assertIn(f"assetlint {command}", PAGES[ROOT / "README.md"])

    def test_the_lists_of_rules_are_those_of_the_table(self):
        texts = runpy.run_path(str(ROOT / "scripts/write_manuals.py"))["current_texts"](PROGRAM)
        self.assertEqual([path.name for path, text in texts.items() if path.read_text("utf-8") != text], [],
                         "run 'make manuals'")

    def test_the_examples_of_the_man_page_run(self):
        game = self.game("palico/healthy")
        for command in ["init -q", "add -A", "commit -qm Start", "update-ref refs/remotes/origin/main HEAD"]:
            game.git(*command.split())
        examples = re.findall(r"(?m)^\.Dl \$ assetlint(.*)", MAN)
        self.assertGreater(len(examples), 5)
        for example in examples:
            done = game.run(*example.split(), cwd="Orchard")
            self.assertEqual(done.returncode, 0, example + done.stdout + done.stderr)

    def test_every_key_of_the_configuration_is_described(self):
        game = self.game()
        game.write("assetlint.yaml", "zzzzzzzz: 1")
        keys = game.run().stderr.split("use one of:")[1].split()
        self.assertEqual(re.findall(r"(?m)^\.It Cm (\S+)$", (ROOT / "man/assetlint.yaml.5").read_text()), keys)
        self.assertEqual([key for key in keys if f"`{key}`" not in PAGES[ROOT / "docs/configuration.md"]], [])

    def test_links_lead_to_files(self):
        for page, text in PAGES.items():
            for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", text):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_readme_shows_real_output(self):
        shown = re.search(r"```text\n(.*?)```", PAGES[ROOT / "README.md"], re.S)[1]
        report = self.game("palico/broken").run().stdout
        for paragraph in shown.split("\n\n"):
            self.assertIn(paragraph, report)


class Completions(GameTest):
    def script(self, shell):
        game = self.game()
        game.write("_assetlint", output(PROGRAM, "completion", shell))
        return game.root / "_assetlint"

    def test_bash(self):
        ask = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _assetlint "$1" "${@: -1}" "${@: -2:1}"; '
               'echo "${COMPREPLY[@]}"')
        for line, offers in [("un", "unused"), ("--format s", "short sarif"), ("mv --dr", "--dry-run"),
                             ("explain orph", "orphan-meta"), ("hook un", "uninstall"),
                             ("help gr", "graph"), ("--engine go", "godot")]:
            self.assertEqual(output("bash", "-c", ask, self.script("bash"), "assetlint", *line.split()).strip(), offers)

    @unittest.skipUnless(shutil.which("fish"), "fish is not installed")
    def test_fish(self):
        script = self.script("fish")
        for line, offers in [("graph --format d", ["dot"]), ("--sta", ["--staged", "--statistics"])]:
            found = output("fish", "--no-config", "-c", f"source {script}; complete -C 'assetlint {line}'")
            self.assertEqual(re.findall(r"(?m)^\S+", found), offers)

    @unittest.skipUnless(shutil.which("pwsh"), "PowerShell is not installed")
    def test_powershell(self):
        script = self.script("powershell")
        offers = {"un": "unused", "--format s": "short sarif", "mv --dr": "--dry-run", "explain orph": "orphan-meta",
                  "hook ": "install uninstall", "--engine go": "godot", "refs ./_": "./_assetlint"}
        ask = ("Get-Content _assetlint | Out-String | Invoke-Expression; "
               f"foreach ($line in {', '.join(repr('assetlint ' + line) for line in offers)}) "
               "{ (TabExpansion2 $line).CompletionMatches.CompletionText -join ' ' }")
        found = Game(script.parent).powershell(ask)
        self.assertEqual(found.splitlines(), list(offers.values()))

    @unittest.skipUnless(shutil.which("zsh"), "zsh is not installed")
    def test_zsh(self):
        # Completion works only in a line editor, so this types into a second zsh.
        ask = """zmodload zsh/zpty; zpty z zsh -f
            zpty -w z "fpath+=($1); autoload compinit; compinit -u -D"
            zpty -w z $'assetlint graph --format ht\\t\\x01echo GOT \\x05; exit'
            zpty -r z"""
        self.assertRegex(output("zsh", "-fc", ask, "zsh", self.script("zsh").parent, timeout=60),
                         r"assetlint graph --format html\r?\n")
