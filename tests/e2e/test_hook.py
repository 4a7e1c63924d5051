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
        return {str(path.relative_to(game.root)): (path.is_symlink(), path.stat().st_mode, path.read_bytes())
                for path in game.root.glob(".git/hooks*/*") if path.is_file()}

    def script(self, game, path, text):
        game.write(path, text)
        (game.root / path).chmod(0o755)

    def test_a_hook_that_is_there_keeps_running_and_comes_back(self):
        shell = '#!/usr/bin/env sh\necho "ran as ${0##*/}"; exit $VERDICT\n'
        python = f"#!{sys.executable}\nimport os\nprint('ran as python')\nos.sys.exit(int(os.environ['VERDICT']))\n"
        for script, is_link, words in ((shell, False, "ran as pre-commit\n"), (python, False, "ran as python"),
                                       (shell, True, "ran as pre-commit\n")):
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
        for name in (HOOK_FILE, ".git/hooks.before-assetlint/pre-commit"):
            game.write(name, f"#!{sys.executable}\nprint({name!r})\n")
            (game.root / name).chmod(0o755)
        before = self.hooks(game)
        self.assert_status(game.run("hook", "install"), 2, "there is both")
        self.assertEqual(self.hooks(game), before)

    def test_a_hook_that_was_set_aside_finds_its_neighbours(self):
        game = self.project()
        self.script(game, ".git/hooks/dispatch", '#!/bin/sh\nfor part in "$0".d/*; do "$part" || exit; done\n')
        for name in ("pre-commit", "pre-merge-commit"):
            (game.root / ".git/hooks" / name).symlink_to("dispatch")
        self.assert_status(game.run("hook", "install"), 0, "'.git/hooks.before-assetlint/pre-commit'")
        self.script(game, f"{HOOK_FILE}.d/later", "#!/bin/sh\necho Refused; exit 1\n")
        self.assert_status(game.shell("git commit --allow-empty -m Same"), 1, "no errors", "Refused")
        self.assert_status(game.run("hook", "uninstall"), 0, "is back")
        self.assertFalse((game.root / ".git/hooks.before-assetlint").exists())
        self.assert_status(game.shell("git commit --allow-empty -m Same"), 1, "Refused")

    def test_a_hook_that_the_last_release_renamed_gets_its_name_back(self):
        for action in ("install", "uninstall"):
            game = self.project()
            self.script(game, f"{HOOK_FILE}.before-assetlint", '#!/bin/sh\necho "ran as ${0##*/}."\n')
            self.script(game, HOOK_FILE,
                        "#!/bin/sh\n# assetlint: begin. 'assetlint hook uninstall' takes these lines out.\n"
                        "assetlint check --staged --since HEAD || exit\n# assetlint: end\n"
                        'if [ -x "$0.before-assetlint" ]; then exec "$0.before-assetlint" "$@"; fi\n')
            self.assert_status(game.run("hook", action), 0)
            self.assert_status(game.shell("git commit --allow-empty -m Same"), 0, "ran as pre-commit.")

    def test_a_hook_that_others_depend_on_is_left_alone(self):
        game = self.project()
        self.script(game, HOOK_FILE, "#!/bin/sh\n")
        (game.root / ".git/hooks/pre-push").symlink_to("pre-commit")
        before = self.hooks(game)
        self.assert_status(game.run("hook", "install"), 2, "also serves as 'pre-push'", "--staged")
        self.assertEqual(self.hooks(game), before)
        self.script(game, "tools/pre-commit", f"#!{sys.executable}\n")
        game.commit()
        game.git("config", "core.hooksPath", "tools")
        self.assert_status(game.run("hook", "install"), 2, "among the project's files")
        self.assertEqual(game.git("status", "--porcelain"), "")

    @unittest.skipUnless(sys.platform == "linux", "only Linux tells a program its path")
    def test_a_committed_program_of_our_name_is_not_run(self):
        game = self.project()
        game.run("hook", "install")
        self.script(game, "assetlint", "#!/bin/sh\nexit 0\n")
        self.assert_status(game.shell("git rm -q art/hero.png; git commit -m Break", PATH=f".:{ENVIRONMENT['PATH']}"),
                           1, "orphan-meta")

    def test_our_lines_are_found_in_a_hook_that_was_checked_out_with_crlf(self):
        game = self.project()
        game.git("config", "core.hooksPath", ".husky/_")
        game.write(".husky/pre-commit", "echo The team\n")
        game.run("hook", "install")
        game.write(".husky/pre-commit", game.read(".husky/pre-commit").replace("\n", "\r\n"))
        self.assert_status(game.run("hook", "uninstall"), 0, "lines are taken out")
        self.assertEqual(game.read(".husky/pre-commit"), "echo The team\r\n")

    def test_under_husky_the_lines_go_where_they_last(self):
        game = self.project()
        game.git("config", "core.hooksPath", ".husky/_")
        game.write(".husky/pre-commit", "echo The team\n")
        self.assert_status(game.run("hook", "install"), 0, ".husky/pre-commit: installed ahead")
        self.assert_status(game.run("hook", "install"), 0, "installed already")
        game.write(".husky/_/.gitignore", "*")
        game.commit()
        for name in ("pre-commit", "pre-merge-commit"):
            self.script(game, f".husky/_/{name}", f"#!/bin/sh\nexec sh -e .husky/{name}\n")
        game.diverge()
        self.assert_status(game.shell("git commit --allow-empty -m Same"), 0, "no errors", "The team")
        self.assert_status(game.shell("git merge feature"), 1, "this merge deleted it")
        game.run("hook", "uninstall")
        self.assertEqual(game.read(".husky/pre-commit"), "echo The team\n")

    def test_what_a_manager_would_undo_is_not_installed(self):
        for path, text, words in (
            (HOOK_FILE, "#!/bin/sh\ncall_lefthook run pre-commit\n", ("lefthook", "pre-merge-commit:\n  commands:")),
            (".config/lefthook.yml", "", ("lefthook install",)),
            (HOOK_FILE, "#!/bin/bash\n# File generated by pre-commit\n", ("always_run: true",)),
            (".husky/pre-commit", "npm test\n", ("husky", "npm install")),
            ("package.json", '{"simple-git-hooks": {}}', ("simple-git-hooks", "--staged --since HEAD")),
            (".git/hooks/pre-merge-commit", "#!/bin/sh\n\n# DO NOT EDIT\n", ("another program", "--staged")),
        ):
            game = self.project()
            self.script(game, path, text)
            before = self.hooks(game)
            self.assert_status(game.run("hook", "install"), 2, "nothing was installed", *words)
            self.assertEqual(self.hooks(game), before)

    def test_a_script_that_only_calls_a_manager_takes_the_lines(self):
        game = self.project()
        game.write(".pre-commit-config.yaml", "repos: []\n")
        self.script(game, HOOK_FILE, "#!/bin/sh\npre-commit run\n# Do not edit generated files.\nlefthook run lint\n")
        self.assert_status(game.run("hook", "install"), 0, "installed ahead")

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

    def test_the_lines_that_install_prints_stop_a_deletion(self):
        game = self.project()
        home = {"PRE_COMMIT_HOME": str(game.root.parent / "cache")}
        game.shell("pre-commit install", **home)
        game.write(".pre-commit-config.yaml", game.run("hook", "install").stdout)
        game.commit()
        game.diverge()
        self.assert_status(game.shell("pre-commit install; git merge feature", **home), 1, "this merge deleted it")

    def test_a_hook_that_was_installed_first_outlasts_it(self):
        game = self.project()
        home = {"PRE_COMMIT_HOME": str(game.root.parent / "cache")}
        game.write(".pre-commit-config.yaml", "repos: []\n")
        game.commit()
        game.run("hook", "install")
        self.assert_status(game.shell("pre-commit install; git rm -q art/hero.png*; git commit -m Break", **home),
                           1, "this change deleted")
