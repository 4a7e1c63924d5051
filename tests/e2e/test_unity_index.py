"""`index` with no editor: from tarballs, from folders and from git's log."""

import io
import json
import tarfile

from test_unity_policy import ERROR, INDEX, MATERIAL, SCRIPT, WARNING, PolicyTest
from unity_support import PLAYER, add, guid, guid_of, remove

DEEP = "Runtime/" + "long-folder-name/" * 8 + "a.mat.meta"
KEYS = sorted([guid(1), guid(2)])


def files_of(version):
    return {"package.json": json.dumps({"name": "org.example.art", "version": version}),
            "a.mat.meta": f"guid: {KEYS[1]}\n", DEEP: f"guid: {KEYS[0]}\n", "big.bin": "x" * 300000,
            "Samples~/b.mat.meta": f"guid: {guid(3)}\n"}


def tarball(version="1.2.0", form=tarfile.PAX_FORMAT):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w:gz", format=form) as archive:
        for path, text in files_of(version).items():
            member = tarfile.TarInfo(f"package/{path}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return out.getvalue()


class Given(PolicyTest):
    def assert_indexed(self, path, version="1.2.0"):
        done = self.g.run("index", "--package", path)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(self.g.read(INDEX).splitlines(),
                         ["assetlint-index 1", f"package org.example.art 2 {version}", *KEYS])
        self.g.remove(INDEX)

    def test_each_format_of_tarball(self):
        for form in tarfile.PAX_FORMAT, tarfile.GNU_FORMAT, tarfile.USTAR_FORMAT:
            self.g.write("got/art.tgz", tarball(form=form))
            self.assert_indexed("got/art.tgz")

    def test_a_folder_of_packages_may_hold_other_versions(self):
        self.g.write("got/a.tgz", tarball())
        self.g.write("got/z.tgz", tarball("2.0.0"))
        self.assert_indexed("got")

    def test_the_folder_of_a_git_package_is_named_after_its_commit(self):
        self.depend_on("../art.git", hash="abcdef0123456789")
        for path, text in files_of("1.2.0").items():
            self.g.write(f"got/art/{path}", text)
        self.assertIn("no --package has that version", self.g.run("index", "--package", "got/art").stderr)
        self.g.move("got/art", "got/art@abcdef012")
        self.assert_indexed("got/art@abcdef012", "abcdef0123456789")

    def test_a_package_with_a_guid_of_tuanjie_proves_nothing(self):
        for path, text in {**files_of("1.2.0"), "b.mat.meta": f"guid: {'Ab+/' * 13}9zQ=\n"}.items():
            self.g.write(f"got/art/{path}", text)
        self.assertEqual(self.g.run("index", "--package", "got/art").returncode, 0)
        self.assertEqual(self.g.read(INDEX).splitlines(), ["assetlint-index 2", "unseen org.example.art 1.2.0"])

    def test_a_damaged_tarball_is_refused(self):
        whole = tarball()
        for content, cause in ((whole[:len(whole) // 2], "cut short"), (whole[:-4], "cut short"),
                               (whole[:-8] + bytes(8), "damaged"), (b"<html>" * 200, "not a tar archive")):
            self.g.write("art.tgz", content)
            done = self.g.run("index", "--package", "art.tgz")
            self.assertEqual(done.returncode, 2)
            self.assertIn("'art.tgz'", done.stderr)
            self.assertIn(cause, done.stderr)
        self.assertFalse((self.g.root / INDEX).exists())

    def test_an_unchanged_package_is_kept(self):
        self.g.write("art.tgz", tarball())
        self.g.run("index", "--package", "art.tgz")
        before = self.g.read(INDEX)
        self.assertEqual((self.g.run("index", "--partial").returncode, self.g.read(INDEX)), (0, before))
        remove(self.g, MATERIAL)
        self.assertEqual(self.g.faults(), [ERROR])


class Partial(PolicyTest):
    def script_faults(self):
        return [f["severity"] for f in self.g.findings() if f["path"] == PLAYER and "'Walker.cs'" in f["message"]]

    def test_it_does_not_close_the_world(self):
        self.g.run("index", "--partial")
        remove(self.g, MATERIAL)
        self.assertEqual(self.g.faults(), [WARNING])

    def test_it_keeps_what_the_log_proves_until_a_package_changes(self):
        key = guid_of(self.g, SCRIPT)
        add(self.g, "Assets/Unused.txt", "")
        self.commit()
        remove(self.g, SCRIPT, "Assets/Unused.txt")
        self.g.git("commit", "-qam", "tidy up")
        expected = ["assetlint-index 2", "unseen org.example.art 1.2.0", f"deleted {key} {SCRIPT}"]
        for _ in "with the log", "and from the index alone":
            self.assertIn("1 deleted asset", self.g.run("index", "--partial").stdout)
            self.assertEqual(self.g.read(INDEX).splitlines(), expected)
            if (self.g.root / ".git").exists():
                self.g.remove(".git")
        self.assertEqual(self.script_faults(), ["error"])
        self.depend_on("2.0.0")
        self.assertEqual(self.script_faults(), ["warning"])
