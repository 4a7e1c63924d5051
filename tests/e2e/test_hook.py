"""The hook, under real commits and merges."""

import json
import shutil
import sys
import unittest

from repositories import OTHER, Repository, RepositoryTest
from support import ENVIRONMENT, ROOT

HOOK_FILE = ".git/hooks/pre-commit"


class Commits(RepositoryTest):
    def guarded(self):
        game = self.project()
        game.level("old", images=["art/bat.png"])
        game.commit()
        self.assert_status(game.run("hook", "install"), 0, f"{HOOK_FILE}: installed.")
        return game

    def test_it_stops_the_commit_that_breaks_the_game_and_no_other(self):
        game = self.guarded()
        self.assert_status(game.shell("git rm -q art/tree.png*; git commit -m Unused"), 0)
        self.assert_status(game.shell("git rm -q art/hero.png*; git commit -m Used"), 1, "deleted 'art/hero.png'")
        self.assertEqual(game.git("log", "-1", "--format=%s"), "Unused\n")

    def test_commit_all_and_commit_of_a_path_have_an_index_of_their_own(self):
        game = self.guarded()
        game.write("items.json", '["key"]')
        game.level("town")
        self.assert_status(game.shell("git commit -m Half ../items.json", cwd="art"), 1, "undefined-id")
        self.assert_status(game.shell("git commit -am Whole"), 0)
        game.level("town", items=["lamp"])
        self.assert_status(game.shell("git commit -am Again"), 1, "undefined-id")

    def test_the_first_commit(self):
        game = self.repository("palico/healthy")
        game.run("hook", "install")
        self.assert_status(game.shell("git add '*.png'  '*.json'; git commit -m First"), 1, "only on your machine")
        self.assert_status(game.shell("git add .; git commit -m First"), 0)

    def test_a_linked_work_tree(self):
        self.guarded().git("worktree", "add", str((linked := self.game().root)))
        linked = Repository(linked)
        linked.write("items.json", '["key"]')
        self.assert_status(linked.shell("git commit -am Break", cwd="levels"), 1, "took it out")
        self.assert_status(linked.run("hook", "install"), 0, "installed already")

    def test_a_hook_that_changes_folder_in_a_linked_work_tree(self):
        game = self.project()
        game.write(HOOK_FILE, "#!/bin/sh\ncd levels && assetlint --staged --since HEAD\n")
        (game.root / HOOK_FILE).chmod(0o755)
        game.git("worktree", "add", "../linked")
        for tree in (game, Repository(game.root.parent / "linked")):
            tree.write("items.json", '["key"]')
            self.assert_status(tree.shell("git commit -am Break"), 1, "--> town.json:9")

    def test_a_clean_merge_that_breaks_the_game_is_stopped(self):
        game = self.guarded()
        game.diverge()
        self.assert_status(game.shell("git merge feature"), 1, "this merge deleted it")
        self.assert_status(game.shell("git commit --no-edit"), 1, "this merge deleted it")

    def test_a_merge_is_not_charged_with_the_faults_of_its_branches(self):
        game = self.guarded()
        for branch in ("one", "two"):
            game.git("checkout", "-b", branch, "main")
            game.level(branch, guids=[OTHER])
            game.commit()
        game.git("checkout", "main")
        self.assert_status(game.shell("git merge --no-ff --no-commit one two; git commit --no-edit"), 0, "no errors")
        self.assert_status(game.shell("git reset --hard HEAD~; git merge --no-ff one two"), 0, "no errors")

    @unittest.skipUnless(sys.platform == "linux", "only Linux tells a program its path")
    def test_it_works_where_the_program_is_not_on_path(self):
        game = self.guarded()
        self.assert_status(game.shell("git commit --allow-empty -m Same", PATH=ENVIRONMENT["PATH"]), 0, "no errors")


class Installing(RepositoryTest):
    def hooks(self, game):
        return {path.name: (path.is_symlink(), path.stat().st_mode, path.read_bytes())
                for path in (game.root / ".git/hooks").iterdir()}

    def test_a_hook_that_is_there_keeps_running_and_comes_back(self):
        shell = '#!/usr/bin/env sh\necho "ran as ${0##*/}"; exit $VERDICT\n'
        python = f"#!{sys.executable}\nimport os\nprint('ran as python')\nos.sys.exit(int(os.environ['VERDICT']))\n"
        for script, is_link, words in ((shell, False, "ran as pre-commit\n"), (python, False, "ran as python"),
                                       (shell, True, "ran as")):
            game = self.project()
            path = "tools/hook" if is_link else HOOK_FILE
            game.write(path, script)
            (game.root / path).chmod(0o750)
            if is_link:
                (game.root / HOOK_FILE).symlink_to("../../tools/hook")
            before = self.hooks(game)
            game.run("hook", "install")
            installed = self.hooks(game)
            self.assert_status(game.run("hook", "install"), 0, "installed already")
            self.assertEqual(self.hooks(game), installed)
            for verdict in (0, 1):
                self.assert_status(game.shell("git commit --allow-empty -m Same", VERDICT=str(verdict)),
                                   verdict, words, "no errors")
            self.assert_status(game.shell("git rm -q art/hero.png; git commit -m Break", VERDICT="0"), 1)
            for _ in range(2):
                self.assert_status(game.run("hook", "uninstall"), 0)
                self.assertEqual(self.hooks(game), before)

    def test_a_hook_that_was_set_aside_is_never_overwritten(self):
        game = self.project()
        for name in (HOOK_FILE, f"{HOOK_FILE}.before-assetlint"):
            game.write(name, f"#!{sys.executable}\nprint({name!r})\n")
            (game.root / name).chmod(0o755)
        before = self.hooks(game)
        self.assert_status(game.run("hook", "install"), 2, "there is both")
        self.assertEqual({name: hook for name, hook in self.hooks(game).items() if name in before}, before)

    def test_a_hook_that_was_switched_off_stays_so(self):
        game = self.project()
        game.write(HOOK_FILE, "#!/bin/sh\nexit 1\n")
        game.run("hook", "install")
        self.assert_status(game.shell("git commit --allow-empty -m Same"), 0, "no errors")

    def test_hooks_path_is_honoured_and_a_shared_hook_has_no_local_path(self):
        game = self.project()
        game.git("config", "core.hooksPath", "tools/hooks")
        self.assert_status(game.run("hook", "install", cwd="art"), 0, "../tools/hooks/pre-commit: installed")
        self.assertIn("\nassetlint check --staged --since HEAD || exit\n", game.read("tools/hooks/pre-commit"))
        self.assert_status(game.shell("git rm -q art/hero.png; git commit -m Break"), 1, "orphan-meta")

    def test_what_cannot_be_done_is_status_2(self):
        game = self.project()
        self.assert_status(game.run("hook"), 2, "hook install")
        self.assert_status(game.clone("bare", "--bare").run("hook", "install"), 2, "pre-receive")
        self.assert_status(self.game().run("hook", "install"), 2, "not a git repository")
        game.run("hook", "install")
        game.edit(HOOK_FILE, "# assetlint: end", "my own line")
        self.assert_status(game.run("hook", "uninstall"), 2, "by hand")
        game.remove(HOOK_FILE)
        game.write(f"{HOOK_FILE}/lint", "")
        self.assert_status(game.run("hook", "install"), 2, "is a folder")
        game.git("config", "core.hooksPath", "items.json")
        self.assert_status(game.run("hook", "install"), 2, "cannot change the hook")


@unittest.skipUnless(shutil.which("pre-commit"), "pre-commit is not installed")
class Framework(RepositoryTest):
    def test_both_ids(self):
        hooks = self.repository()
        hooks.write(".pre-commit-hooks.yaml", (ROOT / ".pre-commit-hooks.yaml").read_bytes())
        rev = hooks.commit()
        game = self.project()
        home = {"PRE_COMMIT_HOME": str(game.root.parent / "cache")}

        def use(name):
            game.write(".pre-commit-config.yaml",
                       json.dumps({"repos": [{"repo": str(hooks.root), "rev": rev, "hooks": [{"id": name}]}]}))
            game.commit()

        game.level("old", images=["art/bat.png"])
        use("assetlint-all")
        self.assert_status(game.shell("pre-commit run --all-files", **home), 1, "art/bat.png")
        use("assetlint")
        self.assert_status(game.shell("pre-commit install; git commit --allow-empty -m Same", **home), 0, "Passed")
        self.assert_status(game.shell("git rm -q art/hero.png*; git commit -m Break", **home), 1, "this change deleted")
