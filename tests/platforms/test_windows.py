"""What only Windows has. `.ci/run windows` runs this under wine, with $WINDOWS_PROGRAM and git.exe."""

import contextlib
import json
import os
import re
import shutil
import stat
import subprocess
from pathlib import Path

from editor import EditorTest
from repositories import HOOK, OTHER, RepositoryTest
from support import ENVIRONMENT

DRIVES = Path(os.environ["WINEPREFIX"]) / "dosdevices"
TOWN = "error undefined-id G:/game/levels/town.json:9"


class Windows(RepositoryTest, EditorTest):
    def mount(self, name, folder):
        link = DRIVES / name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(folder)
        self.addCleanup(link.unlink)

    def broken_on_a_drive(self):
        """The game is G:\\game, and its uncommitted change breaks it."""
        game = self.project()
        game.write("items.json", '["key"]')
        game.stage()
        self.mount("g:", game.root.parent)
        return game

    @contextlib.contextmanager
    def holding(self, game, path):
        holder = game.root.parent / "hold.exe"
        if not holder.exists():
            subprocess.run(["x86_64-w64-mingw32-gcc", "-o", holder, Path(__file__).with_name("hold.c")], check=True)
        with subprocess.Popen(["wine", holder, path], cwd=game.root, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as process:
            self.assertEqual(process.stdout.readline().strip(), b"held")
            yield

    def test_each_spelling_of_a_drive_from_another_drive(self):
        game = self.broken_on_a_drive()
        for path in ("G:\\game", "g:/game/", "G:game", "\\\\?\\G:\\game", "G:\\GAME\\levels\\.."):
            self.assertEqual(game.faults(path, cwd="/"), [TOWN], path)

    def test_git_is_asked_about_a_drive(self):
        game = self.broken_on_a_drive()
        self.assertEqual(game.faults(*HOOK, "G:\\game", cwd="/"), [TOWN])
        self.assertEqual(game.faults(*HOOK), ["error undefined-id levels/town.json:9"])

    def test_only_takes_a_folder_as_powershell_completes_it(self):
        game = self.broken_on_a_drive()
        self.assertEqual(game.faults("--only", ".\\levels\\"), ["error undefined-id levels/town.json:9"])
        self.assertEqual(game.faults("--only", ".\\art\\"), [])

    def test_a_git_among_the_content_is_not_run(self):
        game = self.broken_on_a_drive()
        shutil.copy(os.environ["WINDOWS_PROGRAM"], game.root / "git.exe")
        self.assertEqual(game.faults(*HOOK), ["error undefined-id levels/town.json:9"])

    def test_a_question_in_backslashes_and_another_case(self):
        game = self.broken_on_a_drive()
        for path in ("art\\hero.png", "ART\\Hero.png", "G:\\game\\art\\hero.png"):
            self.assert_status(game.run("refs", path), 0, "levels/town.json")

    def test_the_root_is_printed_as_windows_spells_it(self):
        game = self.broken_on_a_drive()
        self.assertEqual(game.run("lsp", "--find-root", "g:\\game\\art").stdout, "G:/game\n")

    def test_a_move_to_a_long_path_with_other_letters(self):
        game = self.broken_on_a_drive()
        game.write("items.json", '["lamp"]')
        folder = "art/" + "/".join(["日本語" * 20] * 5)
        self.assert_status(game.run("mv", "art\\hero.png", folder.replace("/", "\\") + "\\"), 0)
        self.assertEqual(json.loads(game.read("levels/town.json"))["images"], [f"{folder}/hero.png"])
        self.assertEqual(game.faults(), [])

    def test_names_that_windows_or_git_would_misread_are_refused(self):
        game = self.project()
        for name in ("art\\aux.png", "art\\COM1.png", "art\\hero.png:stream", "new.\\a.png", ".git.\\a.png",
                     "GIT~1\\a.png", "art\\..\\..\\a.png"):
            self.assertNotEqual(game.run("mv", "--force", "art\\hero.png", name).returncode, 0, name)
            self.assertEqual(game.git("status", "--porcelain"), "", name)

    def test_a_read_only_file_blocks_no_later_edit(self):
        game = self.project()
        (game.root / "levels/town.json").chmod(0o444)
        self.assert_status(game.run("mv", "--force", "art\\hero.png", "art\\knight.png"), 0)
        self.assertIn("knight.png", game.read("levels/town.json"))
        self.assertFalse((game.root / "levels/town.json").stat().st_mode & stat.S_IWUSR)
        self.assert_status(game.run("mv", "art\\tree.png", "art\\oak.png"), 0)

    def test_the_hook_names_the_program_with_its_drive(self):
        game = self.broken_on_a_drive()
        self.assert_status(game.run("hook", "install"), 0)
        self.assertRegex(game.read(".git/hooks/pre-commit"), r"\nassetlint='?[A-Z]:/.*assetlint\.exe")

    def test_a_share(self):
        game = self.project()
        game.write("items.json", '["key"]')
        self.mount("unc/studio/games", game.root.parent)
        for path in (r"\\studio\games\game", "//studio/games/game", r"\\?\UNC\studio\games\game"):
            self.assertEqual(game.faults(path), ["error undefined-id levels/town.json:9"], path)
        editor = self.start(game).initialize(rootUri="file://studio/games/game")
        editor.settle()
        self.assertEqual(list(editor.diagnostics), ["file://studio/games/game/levels/town.json"])

    def test_a_move_is_undone_while_another_program_holds_a_file(self):
        game = self.project()
        for path in ("levels/town.json", "art/hero.png.meta"):
            with self.holding(game, path):
                self.assert_status(game.run("mv", "art\\hero.png", "art\\knight.png"), 2, "Another program has it open")
            self.assertEqual(game.git("status", "--porcelain", "--ignored"), "", path)
        self.assert_status(game.run("mv", "art\\hero.png", "art\\knight.png"), 0)

    def test_an_emptied_folder_stays_while_a_terminal_is_in_it(self):
        game = self.project()
        self.assert_status(game.run("mv", "art\\hero.png", "art\\new\\hero.png"), 0)
        self.assert_status(game.run("mv", "hero.png", "..\\old\\hero.png", cwd="art/new"), 0)
        self.assert_status(game.run("mv", "art\\old\\hero.png", "art\\hero.png"), 0)
        self.assertEqual([path.name for path in (game.root / "art").iterdir() if path.is_dir()], ["new"])
        self.assertEqual(game.git("status", "--porcelain"), "")

    def suggestion_to_add(self, name):
        game = self.project()
        game.art(name, OTHER)
        game.level("town", images=[f"art/{name}"], guids=[OTHER], items=["lamp"])
        game.git("add", "levels")
        helps = "\n".join(finding["help"] for finding in game.findings(*HOOK))
        return game, re.search(r'git add .*"', helps)[0]

    def test_cmd_takes_a_suggested_command_as_it_is(self):
        game, command = self.suggestion_to_add("a hero & co's.png")
        game.write("../repair.cmd", command)
        subprocess.run(["wine", "cmd", "/c", "..\\repair.cmd"], cwd=game.root, env=ENVIRONMENT, check=True,
                       stdin=subprocess.DEVNULL, capture_output=True)
        self.assertEqual(game.faults(*HOOK), [])

    def test_powershell_takes_a_suggested_command_as_it_is(self):
        for name in ("a hero & co's.png", "$(exit 3) `n \u201cb\u201d.png", "a,b;[c].png"):
            game, command = self.suggestion_to_add(name)
            game.powershell(command)
            self.assertEqual(game.faults(*HOOK), [], command)

    def test_an_editor_gets_its_own_spelling_of_a_drive_back(self):
        editor = self.start(self.broken_on_a_drive()).initialize(rootUri="file:///g%3A/game")
        editor.settle()
        self.assertEqual(list(editor.diagnostics), ["file:///g%3A/game/levels/town.json"])

    def test_the_watcher_sees_a_write_that_keeps_the_size_and_the_time(self):
        """Wine takes the time of the last write for that of the last change, so polling would miss it."""
        game = self.project()
        editor = self.start(game).initialize()
        self.assertEqual(editor.faults(), [])
        level = game.root / "levels/town.json"
        before = level.stat()
        game.edit(level, "lamp", "lump")
        os.utime(level, ns=(before.st_atime_ns, before.st_mtime_ns))
        editor.wait_until(editor.known_faults)
        self.assertEqual(editor.faults(), ["undefined-id levels/town.json:9"])
