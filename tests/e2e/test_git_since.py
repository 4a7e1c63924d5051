"""--since: exactly the findings that a change brings."""

import hashlib
import json

from repositories import CONFIG, HERO, HOOK, OTHER, TREE, RepositoryTest

FOREST = "error missing-asset levels/forest.json:3"


class Since(RepositoryTest):
    def with_old_faults(self):
        game = self.project()
        game.level("cave", images=["art/bat.png", "art/hero.png", "art/hero.png", "art/bat.png"])
        game.write("art/bare.png", "never had a sidecar")
        game.write("art/lost.png.meta", json.dumps({"guid": OTHER}))
        game.commit()
        self.assertEqual(len(game.faults()), 4)
        return game

    def test_a_deletion_breaks_files_that_it_does_not_touch(self):
        game = self.with_old_faults()
        game.write("items.json", '["key"]')
        game.stage()
        for options in (HOOK, ("--since", "HEAD")):
            self.assertEqual(game.faults(*options), ["error undefined-id levels/town.json:9"])

    def test_old_findings_may_change_lines(self):
        game = self.with_old_faults()
        game.write("levels/cave.json", "\n\n" + game.read("levels/cave.json"))
        game.stage()
        self.assert_status(game.run(*HOOK), 0, "no errors.")

    def test_a_third_use_is_new_and_is_the_one_reported(self):
        for place in (0, 2, 4):
            game = self.with_old_faults()
            things = [{"name": f"thing number {n}", "images": ["art/bat.png" if n in (1, 3) else "art/hero.png"]}
                      for n in range(5)]
            game.write("assetlint.yaml", CONFIG.replace("$.images", "$..images"))
            game.level("cave", things=things)
            game.commit()
            things[place]["images"] = ["art/bat.png"]
            game.level("cave", things=things)
            self.assertEqual(game.faults("--since", "HEAD"), [f"error missing-asset levels/cave.json:{6 + 6 * place}"])

    def test_a_finding_whose_severity_rose_is_new(self):
        game = self.project()
        game.write("assetlint.yaml", CONFIG + "overrides: [{ paths: [draft*], rules: { missing-asset: warning } }]")
        game.level("draft", images=["art/bat.png"])
        game.level("draft2")
        game.commit()
        game.git("mv", "levels/draft.json", "levels/cave.json")
        self.assertEqual(game.faults(*HOOK), ["error missing-asset levels/cave.json:3"])
        game.commit()
        game.git("mv", "levels/cave.json", "levels/draft.json")
        self.assertEqual(game.faults(*HOOK), [])

    def test_renames_are_followed(self):
        game = self.with_old_faults()
        game.move("levels/cave.json", "levels/deep/grotto.json")
        game.move("art/bare.png", "art/plain.png")
        game.move("art/lost.png.meta", "art/gone.png.meta")
        game.stage()
        self.assertEqual(game.faults(*HOOK), [])

    def test_a_file_that_is_rewritten_as_it_moves_is_followed_by_its_folder_or_its_sidecar(self):
        game = self.project()
        game.write("assetlint.yaml", CONFIG.replace('"art/**"', '"art/**", "levels/den*"'))
        game.level("old/cave", images=["art/bat.png"])
        game.level("old/hill", images=["art/tree.png"])
        game.level("den", images=["art/rat.png"])
        game.write("levels/den.json.meta", json.dumps({"guid": OTHER}))
        game.commit()
        game.move("levels/old", "levels/new")
        game.move("levels/den.json.meta", "levels/dens.json.meta")
        game.remove("levels/den.json")
        game.level("new/cave", images=["art/bat.png"], name="a cave " * 50)
        game.level("dens", images=["art/rat.png"], title="some dens " * 50)
        game.stage()
        self.assertEqual(game.git("diff", "--cached", "--summary").count("delete mode"), 2)
        self.assertEqual((len(game.faults("--staged")), game.faults(*HOOK)), (2, []))

    def test_a_folder_may_move_with_the_globs_that_name_it(self):
        game = self.with_old_faults()
        self.assert_status(game.run("mv", "levels", "maps"), 0)
        game.stage()
        self.assertEqual((len(game.faults("--staged")), game.faults(*HOOK)), (4, []))
        game.write("maps/forest.json", json.dumps({"images": ["art/bat.png"]}))
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["error missing-asset maps/forest.json:1"])

    def test_what_git_ignores_is_part_of_no_change(self):
        game = self.project()
        game.write(".gitignore", "/art/bought/\n")
        game.commit()
        game.write(".git/info/exclude", "my*\n")
        game.write("art/bought/deep/bare.png", "no sidecar")
        game.art("bought/copy.png", HERO)
        game.level("drafts/my", images=["art/bat.png"])
        game.level("my own", images=["art/bat.png", "art/tree.png"])
        self.assertEqual((len(game.faults()), game.faults("--since", "HEAD")), (5, []))
        game.remove("art/tree.png", "art/tree.png.meta")
        game.level("forest", images=["art/owl.png"])
        self.assertEqual(game.faults("--since", "HEAD"), [FOREST, "error missing-asset levels/my own.json:4"])

    def test_a_project_may_move_whole(self):
        game = self.with_old_faults()
        names = ("art", "levels", "items.json", "assetlint.yaml")
        for old, new in ((".", "client"), ("client", "games/one"), ("games/one", ".")):
            for name in names:
                game.move(f"{old}/{name}", f"{new}/{name}")
            game.stage()
            self.assertEqual((len(game.faults("--staged")), game.faults(*HOOK)), (4, []))
            game.commit()

    def test_todays_configuration_applies_to_both_trees(self):
        game = self.with_old_faults()
        game.write("assetlint.yaml", CONFIG + "rules: { missing-asset: off }")
        game.commit()
        game.write("assetlint.yaml", CONFIG)
        game.stage()
        self.assertEqual(game.faults(*HOOK), [])

    def test_before_the_first_commit_all_is_new(self):
        game = self.repository("palico/broken")
        game.stage()
        self.assertEqual(game.faults(*HOOK), game.faults())
        self.assert_status(game.run(*HOOK), 1)

    def test_the_base_is_the_merge_base(self):
        game = self.with_old_faults()
        game.git("branch", "feature")
        game.remove("levels/cave.json")
        game.commit()
        game.git("checkout", "feature")
        game.level("forest", images=["art/owl.png"])
        game.commit()
        self.assertEqual(game.faults("--since", "main"), [FOREST])
        self.assertEqual(len(game.faults("--since", "main^{tree}")), 3)
        game.git("checkout", "--orphan", "alone")
        game.commit("Another start")
        self.assert_status(game.run("--since", "main"), 2, "no history in common", "main^{tree}")

    def test_a_merge_is_charged_only_with_what_no_parent_had(self):
        game = self.project()
        game.diverge()
        for branch in ("main", "feature"):
            game.git("checkout", branch)
            game.level(branch, images=["art/bat.png"])
            if branch == "feature":
                game.write("art/hero.png.meta", json.dumps({"guid": OTHER}))
            game.commit()
        for ours, theirs in (("main", "feature"), ("feature", "main")):
            game.git("checkout", ours)
            game.git("merge", "--no-commit", theirs)
            self.assertEqual(game.faults(*HOOK), [FOREST])
            self.assertIn("this merge deleted it", game.findings(*HOOK)[0]["message"])
            game.git("merge", "--abort")

    def test_a_pull_request_is_charged_with_its_own_faults_too(self):
        game = self.project()
        game.diverge()
        game.git("checkout", "feature")
        game.level("cave", images=["art/bat.png"])
        game.commit()
        game.git("checkout", "--detach", "main")
        game.git("merge", "feature")
        self.assertEqual(game.faults("--since", "main"), ["error missing-asset levels/cave.json:3", FOREST])
        self.assertIn("deleted it", game.findings("--since", "main")[1]["message"])


class RewrittenPaths(RepositoryTest):
    def test_an_old_miss_excuses_no_file_that_the_change_deletes(self):
        for old_miss, moves in ("a.txt", []), ("../old/a.txt", [("old/keep.txt", "keep.txt")]):
            game = self.repository()
            game.write("assetlint.yaml",
                       "files: [{match: lv/*, format: json, references: [{at: $.*, path: '{dir}/{}'}]}]")
            game.write("a.txt", "a")
            game.write("old/keep.txt", "keep")
            game.write("lv/cave.json", json.dumps([old_miss, "../a.txt"]))
            game.commit()
            for move in moves:
                game.git("mv", *move)
            game.remove("a.txt")
            game.write("lv/cave.json", json.dumps(["../a.txt"]))
            game.stage()
            self.assertEqual(game.faults(*HOOK), ["error missing-asset lv/cave.json:1"], old_miss)


class ChangedGuids(RepositoryTest):
    def test_it_gives_the_old_value_and_follows_a_rename(self):
        game = self.project()
        game.move("art/tree.png", "art/oak.png")
        game.remove("art/tree.png.meta")
        game.write("art/oak.png.meta", json.dumps({"guid": OTHER}))
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["warning guid-changed art/oak.png.meta:1"])
        self.assertIn(f"from '{TREE}' to '{OTHER}'", game.findings(*HOOK)[0]["message"])
        self.assertEqual(game.faults("--staged"), [])

    def test_two_that_swapped(self):
        game = self.project()
        game.edit("art/hero.png.meta", HERO, TREE)
        game.edit("art/tree.png.meta", TREE, HERO)
        self.assertEqual(game.faults("--since", "HEAD"),
                         ["warning guid-changed art/hero.png.meta:1", "warning guid-changed art/tree.png.meta:1"])

    def test_a_new_asset_takes_the_path_of_one_that_moved(self):
        game = self.project()
        game.run("mv", "art/tree.png", "art/old tree.png")
        game.stage()
        self.assertEqual(game.faults(*HOOK), [])
        game.art("tree.png", OTHER)
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["warning guid-changed art/tree.png.meta:1"])
        self.assertIn("now gets 'art/old tree.png'", game.findings(*HOOK)[0]["help"])
        self.assert_status(game.run("fix"), 0, "Nothing was changed")

    def test_another_asset_with_a_similar_sidecar_is_no_change(self):
        game = self.project()
        settings = {f"setting {n}": n for n in range(50)}
        game.write("art/tree.png.meta", json.dumps({"guid": TREE, **settings}, indent=1))
        game.commit()
        game.remove("art/tree.png", "art/tree.png.meta")
        game.write("art/song.ogg", "la " * 100)
        game.write("art/song.ogg.meta", json.dumps({"guid": OTHER, **settings}, indent=1))
        game.stage()
        self.assertIn("tree.png.meta => song.ogg.meta", game.git("diff", "--cached", "--summary"))
        self.assertEqual(game.faults(*HOOK), [])

    def test_mending_a_collision_is_no_change(self):
        game = self.project()
        game.art("copy.png", HERO)
        game.commit()
        game.edit("art/copy.png.meta", HERO, OTHER)
        self.assertEqual(game.faults("--since", "HEAD"), [])


class Unity(RepositoryTest):
    """Only a base shows that a GUID was the project's own, and not that of a package."""

    ROCK = "9c41e7b05d2f48a6b3e8170fa6d95c2e"

    def add(self, game, name, body, guid):
        game.write(f"Assets/{name}", "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n" + body)
        game.write(f"Assets/{name}.meta", f"fileFormatVersion: 2\nguid: {guid}\n")

    def use_rock(self, game, name, field="m_Materials"):
        self.add(game, name, f"--- !u!23 &1\nMeshRenderer:\n  {field}:\n"
                             f"  - {{fileID: 2100000, guid: {self.ROCK}, type: 2}}\n",
                 hashlib.sha256(name.encode()).hexdigest()[:32])

    def with_rock(self):
        game = self.repository()
        game.write("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n")
        game.write("Packages/manifest.json", '{"dependencies": {"org.example.unknown": "1.0.0"}}')
        self.add(game, "Rock.mat", "--- !u!21 &2100000\nMaterial:\n  m_Name: Rock\n", self.ROCK)
        game.commit()
        return game

    def with_old_orphan(self):
        game = self.with_rock()
        self.use_rock(game, "Cliff.prefab")
        game.commit()
        game.git("rm", "Assets/Rock.mat")
        self.assertEqual(game.faults(*HOOK), ["error orphan-meta Assets/Rock.mat.meta"])
        game.commit()
        return game

    def test_a_new_reference_to_an_old_orphan_is_new_whatever_the_baseline(self):
        game = self.with_old_orphan()
        game.run("--write-baseline", "--since", "HEAD")
        self.assertNotIn("missing-asset", game.read("assetlint-baseline.json"))
        game.run("mv", "Assets/Cliff.prefab", "Assets/Crag.prefab")
        self.use_rock(game, "Hill.prefab")
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["error missing-asset Assets/Hill.prefab:6"])
        self.assert_status(game.run(*HOOK), 1, "'Rock.mat' is gone")
        self.assertEqual(game.faults("--no-baseline"), ["error orphan-meta Assets/Rock.mat.meta"])

    def test_it_is_no_graver_than_the_orphan(self):
        game = self.with_old_orphan()
        game.write(".gitignore", "Rock.mat\n")
        self.use_rock(game, "Hill.prefab")
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["warning missing-asset Assets/Hill.prefab:6"])

    def test_nor_than_its_site(self):
        game = self.with_old_orphan()
        self.use_rock(game, "Hill.prefab", field="m_Leftovers")
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["warning missing-asset Assets/Hill.prefab:6"])

    def test_neither_a_stale_gitmodules_nor_an_ignored_lock_spoils_the_proof(self):
        game = self.with_rock()
        self.use_rock(game, "Hill.prefab")
        game.write(".gitmodules", '[submodule "old"]\npath = Assets/Old\n')
        game.write(".gitignore", "packages-lock.json\n")
        game.write("Packages/packages-lock.json", '{"dependencies": {"org.example.unknown": {"version": "1.0.0"}}}')
        game.commit()
        game.remove("Assets/Rock.mat", "Assets/Rock.mat.meta")
        self.assertEqual(game.faults("--since", "HEAD"), ["error missing-asset Assets/Hill.prefab:6"])

    def test_an_ignored_lock_spoils_no_proof_in_a_project_that_moves(self):
        game = self.with_rock()
        self.use_rock(game, "Hill.prefab")
        game.write(".gitignore", "packages-lock.json\n")
        game.write("Packages/packages-lock.json", '{"dependencies": {"org.example.unknown": {"version": "1.0.0"}}}')
        game.commit()
        game.remove("Assets/Rock.mat", "Assets/Rock.mat.meta")
        for folder in ("Assets", "Packages", "ProjectSettings"):
            game.move(folder, f"game/{folder}")
        game.stage()
        self.assertEqual(game.faults("--since", "HEAD"), ["error missing-asset game/Assets/Hill.prefab:6"])

    def test_an_orphan_that_the_configuration_excuses_excuses_its_uses(self):
        game = self.with_old_orphan()
        self.use_rock(game, "Hill.prefab")
        for config, faults in [("rules: { orphan-meta: warning }", ["warning missing-asset Assets/Hill.prefab:6"]),
                               ("rules: { orphan-meta: off }", []), ("exclude: ['Rock.*']", []),
                               ("ignore: [{ rule: orphan-meta }]", [])]:
            game.write("assetlint.yaml", config)
            game.stage()
            self.assertEqual(game.faults(*HOOK), faults, config)

    def test_deleting_an_old_orphan_breaks_nothing(self):
        game = self.with_old_orphan()
        game.git("rm", "Assets/Rock.mat.meta")
        self.assertEqual(game.faults(*HOOK), [])

    def test_either_parent_of_a_merge_may_hold_the_proof(self):
        game = self.with_rock()
        game.git("checkout", "-b", "feature")
        self.use_rock(game, "Hill.prefab")
        game.commit()
        game.git("checkout", "main")
        game.remove("Assets/Rock.mat", "Assets/Rock.mat.meta")
        game.commit()
        for ours, theirs in (("feature", "main"), ("main", "feature")):
            game.git("checkout", "--detach", ours)
            game.git("merge", "--no-commit", theirs)
            self.assertEqual(game.faults(*HOOK), ["error missing-asset Assets/Hill.prefab:6"])
            game.commit()
        self.assertEqual(game.faults(), ["warning missing-asset Assets/Hill.prefab:6"])
        self.assert_status(game.run("--since", "main"), 1, "this merge deleted 'Assets/Rock.mat'")
