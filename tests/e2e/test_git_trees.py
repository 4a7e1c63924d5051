"""--staged and --rev: what git holds, in every kind of repository."""

import hashlib
import shlex
import os
import random
import shutil
import unittest

from repositories import HERO, HOOK, OTHER, Repository, RepositoryTest
from support import PROGRAM, ENVIRONMENT, FIXTURES, png

CAVE = "error missing-asset levels/cave.json:3"
HERO_GONE = ["error missing-asset levels/town.json:3", "error missing-asset levels/town.json:6"]


class Index(RepositoryTest):
    def test_only_the_staged_version_counts(self):
        game = self.project()
        game.level("cave", images=["art/bat.png"])
        game.stage()
        game.level("cave", images=["art/hero.png"])
        self.assertEqual((game.faults(), game.faults("--staged")), ([], [CAVE]))
        game.stage()
        game.level("cave", images=["art/bat.png"])
        game.remove("art")
        self.assertEqual(game.faults("--staged"), [])

    def test_a_file_that_git_does_not_watch_is_not_taken_from_the_disk(self):
        for flag in ("--assume-unchanged", "--skip-worktree"):
            game = self.project()
            game.git("update-index", flag, "levels/town.json")
            game.level("town", images=["art/bat.png"])
            self.assertEqual(game.faults("--staged"), [])

    def test_an_intent_to_add_is_not_in_the_commit(self):
        game = self.project()
        game.level("cave", images=["art/bat.png", "notes.txt"])
        game.write("notes.txt", "")
        game.stage()
        game.art("bat.png", OTHER)
        game.git("add", "-N", "art")
        self.assertEqual(game.faults(*HOOK), [CAVE])
        game.remove("art/bat.png")
        self.assertEqual(game.faults(*HOOK), [CAVE])

    def test_an_unresolved_conflict_is_a_finding(self):
        game = self.project()
        for branch in ("left", "right"):
            game.git("checkout", "-b", branch, "main")
            game.level("town", name=branch)
            game.write("art/hero.png", png() + branch.encode())
            game.commit()
        self.assert_status(game.shell("git merge left"), 1)
        self.assertEqual(game.faults(*HOOK),
                         ["error merge-conflict art/hero.png", "error merge-conflict levels/town.json:2"])

    def test_no_project_passes_only_when_staged(self):
        game = self.repository()
        game.write("README", "soon")
        game.commit()
        self.assert_status(game.run(*HOOK), 0)
        self.assert_status(game.run("--rev", "HEAD"), 2, "no project")

    def test_from_a_subfolder_and_from_outside(self):
        game = self.project()
        game.level("cave", images=["art/bat.png"])
        game.stage()
        self.assertEqual(game.faults(*HOOK, cwd="levels"), ["error missing-asset cave.json:3"])
        self.assertEqual(game.faults(*HOOK, "game/art", cwd=".."), ["error missing-asset game/levels/cave.json:3"])
        game.remove("levels")
        self.assertEqual(game.faults(*HOOK, "levels"), [CAVE])
        self.assert_status(game.run(*HOOK, "levls"), 2, "cannot find 'levls'")

    def test_links_resolve_inside_the_tree_only(self):
        game = self.project()
        (game.root / "pictures").symlink_to("art")
        (game.root / "away").symlink_to("..")
        game.level("cave", images=["pictures/bat.png", "pictures/hero.png", "away/secret.png"])
        game.commit()
        expected = ["warning unreadable away", CAVE]
        self.assertEqual(game.faults("--staged"), expected)
        self.assertEqual(game.clone("bare", "--bare").faults("--rev", "HEAD"), expected)

    def test_sha256_and_a_split_index(self):
        game = self.project("--object-format=sha256")
        game.git("update-index", "--split-index")
        game.git("rm", "art/hero.png", "art/hero.png.meta")
        self.assertEqual(game.faults(*HOOK), HERO_GONE)

    def test_checking_writes_nothing(self):
        game = self.project()
        game.git("rm", "art/hero.png")
        game.write("items.json", game.read("items.json"))

        def state():
            return {path: path.stat().st_mtime_ns for path in game.root.rglob("*")}

        before = state()
        for options in (HOOK, ("--since", "HEAD"), ("--rev", "HEAD"), ("--staged", "--blame")):
            game.report(*options)
        self.assertEqual(state(), before)


class Clones(RepositoryTest):
    def broken(self):
        game = self.project()
        game.level("cave", images=["art/bat.png"])
        game.commit()
        return game

    def test_a_commit_or_tree_with_no_checkout(self):
        game = self.broken()
        game.git("tag", "-a", "-m", "A tag", "v1")
        game.git("checkout", "HEAD~")
        for rev in ("main", "v1", "main^{tree}", "main:"):
            self.assertEqual(game.faults("--rev", rev), [CAVE])

    def test_a_bare_repository(self):
        bare = self.broken().clone("bare", "--bare")
        self.assertEqual(bare.faults("--rev", "HEAD", "--since", "HEAD~"), [CAVE])
        self.assertEqual(bare.faults("--rev", "HEAD", "levels", cwd="hooks"), [CAVE])
        self.assertEqual(bare.faults("--rev", "HEAD~"), [])
        self.assert_status(bare.run("--staged"), 2, "no work tree", "--rev")

    def test_a_sparse_checkout_is_seen_whole(self):
        game = self.broken()
        game.git("sparse-checkout", "set", "--cone", "--sparse-index", "levels")
        self.assertFalse((game.root / "art").exists())
        self.assertEqual((game.faults("--staged"), game.faults(*HOOK)), ([CAVE], []))
        self.assertEqual((game.faults(), game.faults("--since", "HEAD~")), ([CAVE], [CAVE]))
        self.assertEqual(game.faults("--since", "HEAD"), [])

    def test_only_what_git_keeps_off_the_disk_comes_from_git(self):
        game = self.project()
        game.git("update-index", "--skip-worktree", "items.json", "art/hero.png.meta")
        game.remove("items.json", "art/hero.png.meta")
        self.assertEqual(game.faults(), [])
        game.write("items.json", '["key"]')
        game.remove("art/tree.png")
        self.assertEqual(game.faults(),
                         ["error orphan-meta art/tree.png.meta", "error undefined-id levels/town.json:9"])

    def test_a_game_that_a_partial_clone_left_on_the_server_is_not_checked(self):
        games = self.repository()
        for name in ("mine", "theirs"):
            shutil.copytree(self.project().root, games.root / name, ignore=shutil.ignore_patterns(".git"))
        games.write("theirs/assetlint.yaml", games.read("theirs/assetlint.yaml") + "# Theirs\n")
        games.commit()
        games.git("config", "uploadpack.allowFilter", "true")
        partial = games.clone("partial", "--filter=blob:none", "--sparse")
        partial.git("sparse-checkout", "set", "mine")
        for options in ((), ("--since", "HEAD"), HOOK):
            self.assert_status(partial.run("check", *options), 0, "in 1 ")

    def test_a_sparse_checkout_is_not_judged_without_git(self):
        game = self.project()
        command = f"PATH=/nowhere {shlex.quote(str(PROGRAM))} check"
        game.git("sparse-checkout", "set", "levels")
        self.assert_status(game.shell(command), 2, "sparse checkout", "install git")
        game.git("sparse-checkout", "disable")
        self.assert_status(game.shell(command), 0)

    def test_a_shallow_clone_says_how_to_fetch_the_base(self):
        game = self.broken()
        game.git("branch", "old", "HEAD~")
        shallow = game.clone("shallow", "--depth=1")
        self.assertEqual(shallow.faults(*HOOK), [])
        self.assert_status(shallow.run("--since", "HEAD~"), 2, "git fetch --unshallow")
        self.assert_status(shallow.run("--since", "main...HEAD"), 2, "not a range, such as 'main'")
        done = shallow.run("--since", "origin/old")
        self.assert_status(done, 2)
        self.assert_status(shallow.shell(done.stderr.split("run: ")[1]), 0)
        self.assertEqual(shallow.faults("--since", "origin/old"), [CAVE])
        tips = game.clone("tips", "--depth=1", "--no-single-branch")
        self.assert_status(tips.run("--since", "origin/old"), 2, "lacks the merge base", "git fetch --unshallow")

    def test_a_partial_clone_fetches_nothing(self):
        game = self.broken()
        game.level("cave", images=["art/bat.png", "art/rat.png"])
        game.commit()
        game.git("config", "uploadpack.allowFilter", "true")
        partial = game.clone("partial", "--filter=blob:none", "--sparse")
        partial.git("sparse-checkout", "set", "levels")
        objects = partial.git("count-objects", "-v")
        self.assertEqual(partial.faults(*HOOK), [])
        self.assertIn("error unreadable art/hero.png.meta", partial.faults("--staged"))
        self.assert_status(partial.run("--since", "HEAD~"), 2, "partial clone", "git diff --shortstat BASE...")
        self.assertEqual(partial.git("count-objects", "-v"), objects)
        partial.git("diff", "--shortstat", "HEAD~...")
        self.assertEqual(partial.faults("--staged", "--since", "HEAD~"), ["error missing-asset levels/cave.json:4"])

    def test_a_clone_without_old_trees_says_how_to_fetch_them(self):
        game = self.broken()
        game.git("config", "uploadpack.allowFilter", "true")
        partial = game.clone("partial", "--filter=tree:0")
        self.assertEqual(partial.faults(*HOOK), [])
        self.assert_status(partial.run("--since", "HEAD~"), 2, "partial clone", "git diff --shortstat BASE...")
        partial.git("diff", "--shortstat", "HEAD~...")
        self.assertEqual(partial.faults("--since", "HEAD~"), [CAVE])

    def test_a_branch_in_the_command_that_fetches_it_stays_text(self):
        self.assert_status(self.project().run("--since", "origin/$(a)"), 2, "origin '$(a):refs/remotes/origin/$(a)'")

    def test_lfs_content_is_read_only_where_it_is_at_hand(self):
        game = self.repository("palico/healthy")
        content = b"no image"
        name = hashlib.sha256(content).hexdigest()
        texture = "Orchard/Assets/Textures/apple.png"
        game.write(texture, f"version https://git-lfs.github.com/spec/v1\noid sha256:{name}\nsize 8\n")
        game.commit()
        game.remove(texture)
        self.assertEqual([f["rule"] for f in game.findings("--staged")], ["lfs-pointer"])
        game.write(f".git/lfs/objects/{name[:2]}/{name[2:4]}/{name}", content)
        self.assertEqual(game.faults("--rev", "HEAD"), [f"error corrupt-asset {texture}"])


@unittest.skipUnless(shutil.which("git-lfs"), "git-lfs is not installed")
class RealLfs(RepositoryTest):
    IMAGE = "assets/images/otter.png"

    def tracked(self, storage="lfs"):
        game = self.repository("red/healthy")
        game.git("config", "lfs.storage", storage)
        game.git("lfs", "install", "--local")
        game.git("lfs", "track", "*.png")
        game.commit()
        self.assertIn("oid sha256:", game.git("show", f":{self.IMAGE}"))
        return game

    def test_the_hook_compares_the_real_images_wherever_they_are_stored(self):
        for storage in ("lfs", "elsewhere", str(self.game().root)):
            game = self.tracked(storage)
            game.run("hook", "install")
            game.write(self.IMAGE, png(16, 16))
            self.assert_status(game.shell("git commit -am Shrink"), 1, "this change shrank it from 48 x 16")
            game.commit()
            game.write(self.IMAGE, png(17, 16))
            self.assert_status(game.shell("git commit -am Retouch"), 0, "no errors")

    def test_checking_does_not_start_it(self):
        game = self.tracked()
        later = (game.root / self.IMAGE).stat().st_mtime + 3600  # so that git distrusts the time
        os.utime(game.root / self.IMAGE, (later, later))
        game.stage()
        game.git("config", "filter.lfs.process", "false")
        self.assertEqual(game.findings("--staged"), [])


class Submodules(RepositoryTest):
    def with_submodule(self):
        game = self.project()
        library = self.repository()
        library.write("rock.png", png())
        library.commit()
        game.git("-c", "protocol.file.allow=always", "submodule", "add", str(library.root), "vendor/my lib")
        game.level("cave", images=["vendor/my lib/rock.png"])
        game.commit()
        return game, Repository(game.root / "vendor/my lib")

    def test_the_recorded_commit_counts(self):
        game, library = self.with_submodule()
        library.git("mv", "rock.png", "stone.png")
        library.commit()
        self.assertEqual((game.faults(), game.findings(*HOOK)), ([CAVE], []))
        game.stage()
        self.assertEqual(game.faults(*HOOK), [CAVE])
        game.run("hook", "install")
        self.assert_status(game.shell("git commit -am Update"), 1, "this change deleted it")

    def test_a_sparse_checkout_of_it_or_around_it(self):
        game, library = self.with_submodule()
        game.write("vendor/moss.png", png())
        game.level("pit", images=["vendor/moss.png"])
        game.commit()
        library.git("sparse-checkout", "set", "--no-cone", "/nothing")
        self.assertFalse((library.root / "rock.png").exists())
        self.assertEqual((game.faults(), game.faults("--since", "HEAD")), ([], []))
        clone = game.clone("clone", "--sparse")
        self.assertEqual([(f["rule"], f["path"]) for f in clone.findings()],
                         [("unverified-reference", "levels/cave.json")])

    def test_a_file_that_is_not_committed_in_it(self):
        game, library = self.with_submodule()
        library.write("moss.png", png())
        game.level("cave", images=["vendor/my lib/moss.png"])
        game.stage()
        self.assert_status(game.run(*HOOK), 1, "commit it in its submodule, then run: git add 'vendor/my lib'")

    def test_one_that_is_not_checked_out_is_unverified(self):
        clone = self.with_submodule()[0].clone("clone")
        for options in ((), ("--staged",), ("--rev", "HEAD")):
            self.assertEqual([f["rule"] for f in clone.findings(*options)], ["unverified-reference"])
        for absent in ("vendor/my lib", "vendor"):
            clone.remove(absent)
            self.assert_status(clone.run("--notes", env={"PATH": ""}), 0, "is not checked out")


class Gitmodules(RepositoryTest):
    """A plain check knows an absent submodule from this file alone."""

    def rule(self, game, folder):
        game.level("cave", images=[f"{folder}/rock.png"])
        return " ".join(f["rule"] for f in game.findings() if f["path"] == "levels/cave.json")

    def test_a_path_is_read_as_git_reads_it(self):
        game = self.project()
        for line, folder in [("path=lib", "lib"), ("\tPATH = my lib \r", "my lib"), ("path = lib # a note", "lib"),
                             ("path = lib;a note", "lib"), ('path = "a#b;c" ; a note', "a#b;c"),
                             (r'path = a\"b', 'a"b'), ("path = ./art/../lib/", "lib"), ("path = lib\\", "lib")]:
            game.write(".gitmodules", f'[submodule "one"]\n{line}\n')
            self.assertEqual(self.rule(game, folder), "unverified-reference", line)

    def test_what_names_no_absent_submodule_excuses_nothing(self):
        game = self.project()
        for line in ("# path = lib", "url = lib", "pathway = lib", "path", "path =", "path = .", "path = ../lib",
                     "path = /lib", "path = items.json/lib", "path = art"):
            game.write(".gitmodules", f'[submodule "one"]\n{line}\n')
            self.assertEqual([self.rule(game, "lib"), self.rule(game, "art")], ["missing-asset"] * 2, line)

    def test_hidden_files_do_not_make_it_present(self):
        game = self.project()
        game.write(".gitmodules", "path = lib")
        for name, rule in ((".git", "unverified-reference"), (".DS_Store", "unverified-reference"),
                           ("README", "missing-asset")):
            game.write(f"lib/{name}", "")
            self.assertEqual(self.rule(game, "lib"), rule)

    def test_one_within_another_and_none_behind_a_link(self):
        game = self.project()
        game.write(".gitmodules", "path = lib\npath = link/inner\n")
        game.write("lib/.gitmodules", "path = inner\npath = ../other\n")
        game.write("lib/README", "")
        (game.root / "link").symlink_to("art")
        self.assertEqual([self.rule(game, folder) for folder in ("lib/inner", "lib", "other", "link/inner")],
                         ["unverified-reference"] + ["missing-asset"] * 3)


class Failures(RepositoryTest):
    def test_no_git_no_repository_and_no_such_revision(self):
        game = self.project()
        self.assert_status(game.run("--staged", env={"PATH": ""}), 2, "cannot run git", "install git")
        for rev in ("nope", "--all", "HEAD:items.json", "0" * 40, "^HEAD"):
            for option in ("--rev", "--since"):
                self.assert_status(game.run(f"{option}={rev}"), 2, f"no commit or tree '{rev}'", "help:")
        self.assert_status(game.run("--staged", "--rev", "HEAD"), 2, "cannot be used together")
        game.remove(".git")
        self.assert_status(game.run(*HOOK), 2, "not a git repository", "help:")

    def test_a_git_that_dies_midway_is_never_a_pass(self):
        game = self.project()
        game.level("town", guids=[HERO])
        game.stage()
        real = shutil.which("git")
        for command in ("rev-parse", "ls-files", "diff-files", "diff-index", "cat-file"):
            game.write("../bin/git", f"""#!/bin/sh
                case " $* " in *" {command} "*) printf 'H 100644 12'; kill -9 $$ ;; esac
                exec '{real}' "$@"\n""")
            (game.root / "../bin/git").chmod(0o755)
            done = game.run(*HOOK, env={"PATH": f"{game.root.parent}/bin:{ENVIRONMENT['PATH']}"})
            self.assert_status(done, 2, f"'git {command}' failed", "help:")
            self.assertEqual(done.stdout, "")

    def test_a_lost_object_and_a_damaged_index(self):
        game = self.project()
        blob = game.git("rev-parse", "HEAD:levels/town.json").strip()
        game.remove(f".git/objects/{blob[:2]}/{blob[2:]}", "levels/town.json")
        self.assert_status(game.run("--staged"), 2, blob, "git fsck")
        game.write(".git/index", "rubbish")
        self.assert_status(game.run("--staged"), 2, "index file")


class Agreement(RepositoryTest):
    def damage(self, game, dice):
        files = sorted(str(path.relative_to(game.root)) for path in game.root.rglob("*")
                       if path.is_file() and not any(part.startswith(".") for part in path.parts[len(game.root.parts):])
                       and path.name != "assetlint.yaml")
        for path in dice.sample(files, min(3, len(files))):
            content = (game.root / path).read_bytes()
            action = dice.randrange(3)
            if action == 0:
                game.write(path, content[:dice.randrange(len(content) + 1)])
            elif action == 1:
                game.move(path, path + dice.choice([" é", "\n'", ".old"]))
            else:
                game.write(path.replace(".", " copy.", 1), content)

    def test_the_disk_the_index_and_a_commit_of_one_content_give_the_same_findings(self):
        def seen(game, *options):
            done = game.run("--format", "short", "--notes", *options)
            return done.returncode, done.stdout

        dice = random.Random(3)
        fixtures = sorted(path for path in FIXTURES.glob("*/healthy*") if path.is_dir())
        self.assertTrue(fixtures)
        for fixture in fixtures:
            with self.subTest(fixture.relative_to(FIXTURES)):
                for _ in range(10):
                    game = self.repository(fixture.relative_to(FIXTURES))
                    self.damage(game, dice)
                    if (on_disk := seen(game))[0] != 2:  # else the damage took the file that marks the project
                        break
                game.git("add", "--all", "--force")
                self.assertEqual(seen(game, "--staged"), on_disk)
                game.commit()
                self.assertEqual(seen(game, "--rev", "HEAD"), on_disk)
                self.assertEqual(game.findings(*HOOK), [])
                self.assertEqual(seen(game.clone("bare", "--bare"), "--rev", "HEAD"), on_disk)
