"""The package manager's files."""

import json

from support import GameTest

MANIFEST, LOCK, KIT = "Packages/manifest.json", "Packages/packages-lock.json", "Packages/kit/package.json"


class Packages(GameTest):
    def setUp(self):
        self.g = self.game("unity/healthy")

    def depend_on(self, version, name="org.example.kit"):
        self.g.write(MANIFEST, json.dumps({"dependencies": {name: version}}))
        self.g.write(LOCK, json.dumps({"dependencies": {name: {"version": version}}}))
        return self.g.faults()

    def test_local_packages_that_cannot_be_found(self):
        self.g.write("bare/readme", "")
        for path in "../gone", "../bare", "../gone.tgz":
            self.assertEqual(self.depend_on(f"file:{path}", "a.b"), [f"error missing-asset {MANIFEST}:1"], path)

    def test_paths_outside_the_tree_are_not_judged(self):
        for path in "../../outside", r"..\..\outside", "/opt/kit", "///opt/kit", "C:/kit", r"\\server\kit":
            self.assertEqual(self.depend_on(f"file:{path}", "a.b"), [], path)

    def test_an_archive_needs_only_to_exist(self):
        self.g.write("Vendor/a.tgz", "")
        self.assertEqual(self.depend_on("file:../Vendor/a.tgz", "a.b"), [])

    def test_an_embedded_package_wins_over_a_lost_folder(self):
        self.assertEqual(self.depend_on("file:../gone"), [])

    def test_a_path_as_windows_takes_it_still_holds_the_assets(self):
        self.g.move("Packages/kit", "kit")
        self.assertEqual(self.depend_on("file:../kit"), [])
        for path in "../Kit", "..\\kit":
            self.assertEqual(self.depend_on(f"file:{path}"), [f"warning case-mismatch {MANIFEST}:1"], path)

    def test_a_package_may_have_no_dependencies_in_any_way(self):
        for value, is_fault in (None, False), ([], False), ({}, False), ("a", True), (["a"], True), ({"a": 1}, True):
            self.g.write(KIT, json.dumps({"name": "org.example.kit", "version": "1.0.0", "dependencies": value}))
            self.assertEqual(self.g.faults(), [f"error schema-error {KIT}:1"] * is_fault, value)

    def test_another_package_may_raise_the_locked_version(self):
        for wanted, needed, is_fault in ("1.1.33", "1.4.6", False), ("1.1.33", "1.2.0", True), ("1.5.0", "1.4.6", True):
            self.g.write(MANIFEST, json.dumps({"dependencies": {"a.user": "1.0.0", "a.base": wanted}}))
            self.g.write(LOCK, json.dumps({"dependencies": {
                "a.user": {"version": "1.0.0", "dependencies": {"a.base": needed}}, "a.base": {"version": "1.4.6"}}}))
            self.assertEqual(self.g.faults(), [f"warning version-mismatch {MANIFEST}:1"] * is_fault, (wanted, needed))

    def test_faults_in_their_text(self):
        for path, text, fault in (
            (MANIFEST, '{"dependencies": {"a": 1}}', "error schema-error"),
            (MANIFEST, '{"dependencies": ["file:../gone"]}', "error schema-error"),
            (MANIFEST, "[]", "error schema-error"),
            (MANIFEST, '{"dependencies": {"a": "1"}}', "warning version-mismatch"),
            (MANIFEST, "{", "error syntax-error"),
            (LOCK, "{", "warning syntax-error"),
            (LOCK, "<<<<<<<\n=======\n", "error merge-conflict"),
            (KIT, '{"version": "1"}', "error schema-error"),
            (KIT, '{"name": "org.example.kit"}', "warning schema-error"),
            ("ProjectSettings/ProjectVersion.txt", "<<<<<<<\n=======\n", "error merge-conflict"),
        ):
            with self.subTest(text):
                game = self.game("unity/healthy")
                game.write(path, text)
                self.assertEqual(game.faults(), [f"{fault} {path}:1"])
