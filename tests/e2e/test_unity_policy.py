"""A GUID that no .meta claims is an error only where it is proved absent."""

import json

from support import GameTest
from unity_support import HEAD, PLAYER, add, guid, guid_of, pointer, remove

MATERIAL, SCRIPT = "Assets/Art/Brass.mat", "Assets/Code/Walker.cs"
CACHE, INDEX = "Library/PackageCache", "assetlint-index.txt"
ERROR, WARNING = f"error missing-asset {PLAYER}:38", f"warning missing-asset {PLAYER}:38"
HOOK = ("--staged", "--since", "HEAD")


class PolicyTest(GameTest):
    def setUp(self):
        self.g = self.game("unity/healthy")
        self.material = guid_of(self.g, MATERIAL)
        self.depend_on("1.2.0")

    def depend_on(self, version, name="org.example.art", **locked):
        self.g.write("Packages/manifest.json", json.dumps({"dependencies": {name: version}}))
        self.g.write("Packages/packages-lock.json",
                     json.dumps({"dependencies": {name: {"version": version, **locked}}}))

    def cache(self, folder, *keys, **package):
        self.g.write(f"{CACHE}/{folder}/package.json", json.dumps(package))
        for n, key in enumerate(keys):
            add(self.g, f"{CACHE}/{folder}/Art/{n}.mat", "", key)

    def commit(self):
        self.g.write(".gitignore", "/Library\n")
        self.g.git("init", "-q")
        self.g.git("add", "-A")
        self.g.git("commit", "-qm", "start")


class WithoutProof(PolicyTest):
    def test_a_material_is_a_warning_that_says_how_to_be_sure(self):
        remove(self.g, MATERIAL)
        self.assertEqual(self.g.faults(), [WARNING])
        self.assertIn("assetlint index", self.g.run().stdout)

    def test_scripts_and_soft_fields_are_one_note_each_under_one_heading(self):
        remove(self.g, SCRIPT, "Assets/Art/Steps.wav")
        self.assertEqual([f["rule"] for f in self.g.findings()], ["unverified-reference"] * 2)
        self.assertEqual(self.g.run("--notes").stdout.count("note["), 1)

    def test_a_well_known_asset_needs_its_package(self):
        player = self.g.read(PLAYER)
        for key, package in (("31321ba15b8f8eb4c954353edc038b1d", "com.unity.render-pipelines.universal"),
                             ("311925a002f4447b3a28927169b83ea6", "com.unity.2d.sprite")):
            self.g.write(PLAYER, player.replace(self.material, key))
            self.assertEqual(self.g.faults(), [WARNING])
            self.depend_on("1.0.0", package)
            self.assertEqual(self.g.faults(), [])


class History(PolicyTest):
    def delete(self, *paths):
        self.commit()
        remove(self.g, *paths)
        self.g.git("commit", "-qam", "tidy up")

    def blamed(self):
        found = [f for f in self.g.findings("--blame") if f["rule"] == "missing-asset"]
        return [(f["severity"], f["message"]) for f in found if f["path"] == PLAYER]

    def test_a_script_that_a_commit_deleted_is_an_error_with_its_name(self):
        self.delete(SCRIPT)
        self.assertEqual(self.g.faults(), [])
        (severity, message), = self.blamed()
        self.assertEqual(severity, "error")
        self.assertIn("'Walker.cs'", message)
        self.assertIn("tidy up", message)
        self.assertEqual(self.g.faults("--blame", "--since", "HEAD"), [])

    def test_a_deletion_that_is_not_committed_counts(self):
        self.depend_on("1.0.0", "com.unity.timeline")
        self.commit()
        remove(self.g, SCRIPT)
        self.assertEqual([severity for severity, _ in self.blamed()], ["error"])

    def test_a_later_package_may_have_taken_it_over(self):
        self.delete(SCRIPT)
        self.depend_on("2.0.0")
        self.g.git("commit", "-qam", "update")
        self.assertEqual([severity for severity, _ in self.blamed()], ["warning"])

    def test_an_asset_that_was_only_taken_out_of_git_is_a_warning(self):
        self.delete(SCRIPT)
        self.g.write(".gitignore", "Walker.cs*\n")
        self.assertEqual([severity for severity, _ in self.blamed()], ["warning"])

    def test_a_folder_named_after_a_package_proves_nothing(self):
        self.depend_on("1.0.0", "com.unity.code")
        self.delete(SCRIPT)
        self.assertEqual(self.blamed(), [])

    def test_nor_does_one_named_after_the_plug_in_that_became_the_package(self):
        self.depend_on("1.0.0", "com.unity.ai.navigation")
        self.g.move("Assets/Code", "Assets/NavMeshComponents")
        self.delete("Assets/NavMeshComponents/Walker.cs")
        self.assertEqual(self.blamed(), [])


class NewScript(PolicyTest):
    def use(self, key):
        self.commit()
        self.g.write(PLAYER, self.g.read(PLAYER).replace(guid_of(self.g, SCRIPT), key))
        self.g.git("add", "-A")

    def test_one_that_is_nowhere_is_a_warning_once(self):
        self.use(guid("never committed"))
        self.assertEqual([fault.split()[:2] for fault in self.g.faults(*HOOK)], [["warning", "missing-asset"]])
        self.g.git("commit", "-qm", "use it")
        self.assertEqual(self.g.faults(*HOOK), [])

    def test_a_new_package_may_bring_it(self):
        self.use(guid("theirs"))
        self.depend_on("1.0.0", "com.unity.cinemachine")
        self.g.git("add", "-A")
        self.assertEqual(self.g.faults(*HOOK), [])

    def test_the_cache_on_disk_may_have_it(self):
        self.use(guid("theirs"))
        self.cache("org.example.art@1.2.0", guid("theirs"), version="1.2.0")
        self.assertEqual(self.g.faults(*HOOK), [])

    def test_a_new_graph_is_a_warning_and_a_new_shader_is_not(self):
        self.commit()
        self.g.edit(MATERIAL, guid_of(self.g, "Assets/Art/Glow.shadergraph"), guid("never committed"))
        self.assertEqual(self.g.faults("--since", "HEAD"), [f"warning missing-asset {MATERIAL}:6"])
        self.g.edit(MATERIAL, "-6465566751694194690", "4800000")
        self.assertEqual(self.g.faults("--since", "HEAD"), [])

    def test_a_new_render_pipeline_is_a_warning(self):
        self.commit()
        self.g.write("ProjectSettings/QualitySettings.asset",
                     f"{HEAD}--- !u!47 &1\nQualitySettings:\n  m_QualitySettings:\n  - name: Low\n"
                     f"    customRenderPipeline: {pointer(guid('never committed'), 11400000)}\n")
        self.assertEqual((self.g.faults(), self.g.faults("--since", "HEAD")),
                         ([], ["warning missing-asset ProjectSettings/QualitySettings.asset:7"]))

    def test_a_button_is_known(self):
        self.use("4e29b1a8efbd4b44bb3f3716e73f07ff")
        self.assertEqual(self.g.faults(*HOOK), [])


class BeforePackages(PolicyTest):
    def test_the_tree_is_all_that_there_is(self):
        self.g.remove("Packages/manifest.json", "Packages/packages-lock.json")
        remove(self.g, MATERIAL)
        for version, fault in (("5.6.7f1", ERROR), ("2017.4.1f1", WARNING), ("6000.0.1f1", WARNING)):
            self.g.write("ProjectSettings/ProjectVersion.txt", f"m_EditorVersion: {version}\n")
            self.assertEqual([f for f in self.g.faults() if "missing-asset" in f], [fault])


class IgnoredArt(PolicyTest):
    ONE = "ProjectSettings/ProjectVersion.txt"

    def test_references_into_an_ignored_folder_are_one_finding(self):
        add(self.g, "Assets/Wood.prefab", HEAD + "--- !u!23 &1\nMeshRenderer:\n  m_Materials:\n"
            + "".join(f"  - {pointer(guid(n), 2100000)}\n" for n in range(60)))
        self.g.write(".gitignore", "/[Aa]ssets/AssetStoreTools*\n")
        self.assertEqual(len(self.g.faults()), 60)
        self.g.write(".gitignore", "/[Aa]ssets/[Bb]ought/\n")
        self.assertEqual([f["path"] for f in self.g.findings() if f["severity"] != "note"], [self.ONE])
        self.assertIn("60 references", self.g.run().stdout)
        self.commit()
        remove(self.g, MATERIAL)
        self.g.git("add", "-A")
        self.assertEqual(self.g.faults(*HOOK), [ERROR])

    def test_a_small_share_of_lost_assets_is_no_ignored_art(self):
        for n in range(60, 700):
            add(self.g, f"Assets/{n}.mat", f"{HEAD}--- !u!21 &2100000\nMaterial:\n")
        add(self.g, "Assets/Wood.prefab", HEAD + "--- !u!23 &1\nMeshRenderer:\n  m_Materials:\n"
            + "".join(f"  - {pointer(guid(f'Assets/{n}.mat'), 2100000)}\n" for n in range(700)))
        self.g.write(".gitignore", "/[Aa]ssets/[Bb]ought/\n")
        self.assertEqual(len(self.g.faults()), 60)

    def test_metas_of_ignored_assets_are_one_finding(self):
        self.g.write(".gitignore", "*.fbx\n")
        for n in range(60):
            self.g.write(f"Assets/Art/{n}.fbx.meta", f"fileFormatVersion: 2\nguid: {guid(n)}\n")
        self.assertEqual([f["path"] for f in self.g.findings() if f["severity"] != "note"], [self.ONE])


class Configured(PolicyTest):
    def refer_to(self, key, extra=""):
        self.g.write("assetlint.yaml", "version: 1\nfiles:\n  - {match: [Assets/*.json], format: json,\n"
                                       f"     references: [{{at: $.icon, guid: true{extra}}}]}}\n")
        add(self.g, "Assets/Items.json", json.dumps({"icon": key}))
        return self.g.faults()

    def test_a_guid_is_an_error_only_with_proof(self):
        place = "missing-asset Assets/Items.json:1"
        self.assertEqual(self.refer_to(guid("lost")), [f"warning {place}"])
        self.assertEqual(self.refer_to(guid("lost"), ", severity: error"), [f"error {place}"])
        self.cache("org.example.art@1.2.0", guid("cached"))
        self.assertEqual(self.refer_to(guid("lost")), [f"error {place}"])

    def test_the_project_a_package_or_the_editor_may_hold_it(self):
        self.cache("org.example.art@1.2.0", guid("cached"))
        for key in self.material, guid("cached").upper(), "0000000000000000f000000000000000":
            self.assertEqual(self.refer_to(key), [])


class Deletion(PolicyTest):
    def delete(self, *arguments):
        remove(self.g, MATERIAL)
        self.g.git("add", "-A")
        return self.g.faults(*(arguments or HOOK))

    def test_a_lock_that_git_ignores_has_not_changed(self):
        self.g.write("Packages/.gitignore", "packages-lock.json\n")
        self.commit()
        self.assertEqual(self.delete("--since", "HEAD"), [ERROR])

    def test_a_new_registry_may_hold_it(self):
        self.commit()
        self.g.edit("Packages/manifest.json", '{"dep', '{"scopedRegistries": [{"scopes": ["org"]}], "dep')
        self.assertEqual(self.delete(), [WARNING])

    def add_package(self, name):
        self.g.edit("Packages/manifest.json", '"dependencies": {', f'"dependencies": {{"{name}": "1.0.0", ')

    def test_a_package_of_unity_does_not_take_over_the_games_assets(self):
        self.commit()
        self.add_package("com.unity.timeline")
        self.assertIn(ERROR, self.delete())

    def test_a_package_of_unity_may_replace_a_folder_of_its_name(self):
        self.commit()
        self.add_package("com.unity." + MATERIAL.split("/")[-2].lower())
        self.assertIn(WARNING, self.delete())

    def test_a_new_package_of_the_team_may_hold_it(self):
        self.commit()
        self.add_package("org.example.shared")
        self.assertIn(WARNING, self.delete())

    def test_a_package_that_was_taken_away_holds_nothing(self):
        self.add_package("org.example.shared")
        self.commit()
        self.g.edit("Packages/manifest.json", '"org.example.shared": "1.0.0", ', "")
        self.assertEqual(self.delete(), [ERROR])

    def test_a_new_submodule_may_hold_it(self):
        self.commit()
        self.g.write(".gitmodules", '[submodule "art"]\n\tpath = Assets/Shared\n')
        self.assertEqual(self.delete(), [WARNING])

    def test_a_line_left_over_in_gitmodules_holds_nothing(self):
        self.g.write(".gitmodules", '[submodule "art"]\n\tpath = Packages/art\n')
        self.commit()
        self.assertEqual(self.delete("--since", "HEAD"), [ERROR])
        self.g.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},Packages/art")
        self.assertEqual(self.g.faults("--since", "HEAD"), [WARNING])

    def test_the_hook_lets_a_copy_of_a_cached_asset_go(self):
        self.commit()
        self.cache("org.example.unlisted@1.0.0", self.material)
        self.assertEqual(self.delete(), [ERROR])
        self.cache("org.example.art@1.2.0", self.material)
        self.assertEqual(self.g.faults(*HOOK), [])


class Cache(PolicyTest):
    def test_its_files_are_not_counted_as_checked(self):
        before = self.g.report()["summary"]["files"]
        self.cache("org.example.art@1.2.0", guid(1), guid(2))
        self.assertEqual(self.g.report()["summary"]["files"], before)

    def test_only_the_locked_version_closes_the_world(self):
        remove(self.g, MATERIAL)
        for folder, package, fault in (
            ("org.example.art@1.2.0", {}, ERROR),
            ("org.example.art@0a1b2c3d4e5f", {"version": "1.2.0"}, ERROR),
            ("org.example.art@1.1.0", {"version": "1.1.0"}, WARNING),
            ("org.example.art@1.2.0", {"dependencies": {"org.example.more": "1.0.0"}}, WARNING),
        ):
            with self.subTest(folder):
                self.cache(folder, **package)
                self.assertEqual(self.g.faults(), [fault])
                self.g.remove("Library")

    def test_a_package_from_git_goes_by_its_commit(self):
        remove(self.g, MATERIAL)
        self.cache("org.example.art@0a1b2c3d4e")
        for commit, fault in (("0a1b2c3d4e" * 4, ERROR), ("f" * 40, WARNING)):
            self.depend_on("https://example.invalid/art.git", hash=commit)
            self.assertEqual(self.g.faults(), [fault])

    def test_it_resolves_for_named_packages_and_is_never_reported(self):
        remove(self.g, MATERIAL)
        self.cache("org.example.other@1.0.0", self.material)
        self.assertEqual(self.g.faults(), [WARNING])
        self.cache("org.example.art@1.2.0", self.material, self.material, "bad")
        self.g.write(f"{CACHE}/org.example.art@1.2.0/aux.meta", "<<<<<<<\n")
        self.assertEqual(self.g.faults(), [])

    def test_an_old_fault_is_not_new_because_the_base_has_no_cache(self):
        remove(self.g, MATERIAL)
        self.commit()
        self.cache("org.example.art@1.2.0")
        self.assertEqual(self.g.faults("--since", "HEAD"), [])


class Index(PolicyTest):
    def setUp(self):
        super().setUp()
        self.keys = sorted([guid(1), guid(2)])
        self.cache("org.example.art@1.2.0", *reversed(self.keys))
        add(self.g, f"{CACHE}/org.example.art@1.2.0/Samples~/a.mat", "")
        self.assertEqual(self.g.run("index").stdout, f"Recorded 2 GUIDs of 1 package in {INDEX}. Commit it.\n")
        self.g.remove("Library")

    def test_it_is_sorted_and_has_a_version(self):
        self.assertEqual(self.g.read(INDEX).splitlines(),
                         ["assetlint-index 1", "package org.example.art 2 1.2.0", *self.keys])

    def test_it_closes_the_world_and_resolves(self):
        remove(self.g, MATERIAL)
        text = self.g.read(INDEX)
        for line_end in "\r", "\r\n":
            self.g.write(INDEX, text.replace("\n", line_end))
            self.assertEqual(self.g.faults(), [ERROR])
        self.g.edit(PLAYER, self.material, self.keys[1])
        self.assertEqual(self.g.faults(), [])

    def test_one_that_is_out_of_date_proves_nothing(self):
        remove(self.g, MATERIAL)
        self.depend_on("1.3.0")
        self.assertEqual(self.g.faults(), [WARNING, f"warning version-mismatch {INDEX}:2"])
        self.depend_on("1.0.0", "org.example.new")
        self.assertEqual(self.g.faults(), [WARNING, f"warning version-mismatch {INDEX}"])

    def test_one_that_is_damaged_or_newer_proves_nothing(self):
        remove(self.g, MATERIAL)
        whole = self.g.read(INDEX)
        for text, line in ((whole[:-33], 2), (whole.replace("index 1", "index 3"), 1)):
            self.g.write(INDEX, text)
            self.assertEqual(self.g.faults(), [WARNING, f"warning syntax-error {INDEX}:{line}"])

    def test_it_is_not_replaced_without_the_cache(self):
        before = self.g.read(INDEX)
        done = self.g.run("index")
        self.assertEqual((done.returncode, self.g.read(INDEX)), (2, before))
        self.assertIn("Library/PackageCache lacks 'org.example.art' at 1.2.0", done.stderr)

    def test_other_projects_have_none(self):
        self.assertEqual(self.game("unity/healthy-package").run("index").returncode, 2)


class Git(PolicyTest):
    def stage(self):
        self.g.git("add", "-A")

    def test_the_base_proves_a_deletion_and_knows_the_name(self):
        self.commit()
        remove(self.g, MATERIAL)
        self.stage()
        self.assertEqual(self.g.faults(*HOOK), [ERROR])
        self.assertIn("the material 'Brass.mat' is gone", self.g.run(*HOOK).stdout)
        self.depend_on("1.3.0")
        self.stage()
        self.assertEqual(self.g.faults(*HOOK), [WARNING])

    def test_a_lost_meta_is_the_one_cause(self):
        self.commit()
        self.g.remove(f"{MATERIAL}.meta")
        self.assertEqual(self.g.faults("--since", "HEAD"), [f"error missing-meta {MATERIAL}"])
        self.g.write(f"{MATERIAL}.meta", "guid:\n")
        self.assertEqual(self.g.faults("--since", "HEAD"), [f"error invalid-meta {MATERIAL}.meta:1"])

    def test_a_forgotten_add(self):
        self.commit()
        add(self.g, "Assets/It's new.mat", self.g.read(MATERIAL), guid(1))
        self.g.edit(PLAYER, self.material, guid(1))
        self.g.git("add", PLAYER)
        self.assertEqual(self.g.faults("--staged"), [ERROR])
        self.assertIn("git add 'Assets/It'\\''s new.mat' ", self.g.run("--staged").stdout)
        self.g.write("Assets/.gitignore", "It*\n")
        self.assertEqual(self.g.faults("--staged"), [WARNING])

    def test_a_submodule_that_moved_on_may_have_taken_the_asset(self):
        self.g.write(".gitmodules", '[submodule "a"]\n\tpath = Assets/Vendor\n')
        self.g.write("Assets/Vendor.meta", f"guid: {guid(1)}\nfolderAsset: yes\n")
        (self.g.root / "Assets/Vendor").mkdir()
        self.commit()
        self.g.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},Assets/Vendor")
        self.g.git("commit", "-qm", "submodule")
        self.assertEqual(self.g.faults(), [])
        self.g.git("rm", "-q", MATERIAL, f"{MATERIAL}.meta")
        self.assertEqual(self.g.faults(*HOOK), [ERROR])
        self.assertEqual(self.g.faults("--since", "HEAD"), [ERROR])
        self.g.git("update-index", "--cacheinfo", f"160000,{'2' * 40},Assets/Vendor")
        self.assertEqual(self.g.faults(*HOOK), [WARNING])
