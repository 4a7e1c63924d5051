"""--since FOLDER, and the Subversion hook that stands on it."""

import re
import shutil
import unittest
from pathlib import Path

from repositories import Repository, RepositoryTest
from support import PROGRAM, ROOT


class WithoutGit(RepositoryTest):
    def with_an_old_fault(self):
        game = self.project()
        game.remove(".git")
        game.level("cave", images=["art/bat.png"])
        shutil.copytree(game.root, game.root.parent / "old")
        return game


class FolderBase(WithoutGit):
    def test_only_what_is_new_is_reported(self):
        game = self.with_an_old_fault()
        self.assertEqual(game.faults("--since", "../old"), [])
        game.write("items.json", '["key"]')
        self.assertEqual(game.faults("--since", "../old"), ["error undefined-id levels/town.json:9"])
        self.assertEqual(game.faults("--since", "old", "game", cwd=".."),
                         ["error undefined-id game/levels/town.json:9"])
        for base in ("../../old", "../../old/levels"):
            self.assertEqual(game.faults("--since", base, cwd="levels"), ["error undefined-id town.json:9"])

    def test_a_lost_main_file_is_named_where_it_is_missing(self):
        game = self.game("godot/healthy")
        shutil.copytree(game.root, game.root.parent / "old")
        game.remove("project.godot")
        self.assertEqual([finding["path"] for finding in game.findings("--since", "../old")], ["project.godot"])

    def test_an_old_fault_stays_old_when_its_file_moves(self):
        game = self.with_an_old_fault()
        game.move("levels/cave.json", "levels/grotto.json")
        self.assertEqual(game.faults("--since", "../old"), [])
        game.move("levels/grotto.json", "levels/deep/cave.json")
        game.edit("levels/deep/cave.json", "{", "{ ")
        self.assertEqual(game.faults("--since", "../old"), [])

    def test_in_a_repository_a_bare_name_is_a_revision(self):
        game = self.project()
        game.git("branch", "art")
        (game.root.parent / "main").mkdir()
        game.write("items.json", '["key"]')
        self.assertEqual(game.faults("--since", "art"), ["error undefined-id levels/town.json:9"])
        self.assertEqual(game.faults("--since", "main", "game", cwd=".."),
                         ["error undefined-id game/levels/town.json:9"])

    def test_what_cannot_be_compared(self):
        game = self.with_an_old_fault()
        for arguments, words in [(["../gone"], "cannot open the base '../gone'"), (["./art"], "overlap"),
                                 (["../old", "--staged"], "only with one other folder")]:
            self.assert_status(game.run("check", "--since", *arguments), 2, words)


@unittest.skipUnless(shutil.which("svnadmin"), "Subversion is not installed")
class Subversion(WithoutGit):
    def test_the_hook_in_the_manual(self):
        game = self.with_an_old_fault()
        server = Repository(game.root.parent / "server")
        script = re.search(r"### Subversion.*?```sh\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)[1]
        self.assert_status(game.shell("svnadmin create ../server"), 0)
        server.write("hooks/pre-commit", script.replace("/usr/local/bin", str(Path(PROGRAM).parent)))
        (server.root / "hooks/pre-commit").chmod(0o755)
        trunk = f"{server.root.as_uri()}/trunk"

        def svn(*commands):
            return game.shell(" && ".join(f"svn --config-dir ../settings {command}" for command in commands))

        self.assert_status(svn(f"import -m Start . {trunk}", f"checkout --force {trunk} ."), 0)
        self.assert_status(svn("mv levels/cave.json 'levels/deep cave.json'", "commit -m Rename"), 0)
        (game.root / "levels/twin.json").symlink_to("town.json")
        self.assert_status(svn("add levels/twin.json", "commit -m Link"), 0)
        self.assert_status(svn("rm art/hero.png art/hero.png.meta", "commit -m Delete"), 1,
                           "levels/town.json", "art/hero.png")
        game.level("town", items=["lamp"])
        self.assert_status(svn("commit -m Delete"), 0)
