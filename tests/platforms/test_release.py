"""What `scripts/release` has left in $RELEASE, as a user would install it."""

import functools
import hashlib
import os
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

from released_wheel import web_address
from repositories import Repository, RepositoryTest
from support import ROOT

RELEASE = Path(os.environ["RELEASE"])
PLATFORMS = ("linux-x86_64", "linux-arm64", "windows-x86_64", "macos-arm64", "macos-x86_64")
ARCHIVE = next(RELEASE.glob("*-linux-x86_64.tar.gz"))
WHEEL = next(RELEASE.glob("*linux*x86_64.whl"))
VERSION = ARCHIVE.name.split("-")[1]
DOWNLOADS = f"releases/download/v{VERSION}"
# Nothing may need a package index, nor the program that was built in the checkout.
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_DISABLE_PIP_VERSION_CHECK": "1", "VIRTUALENV_NO_PERIODIC_UPDATE": "1",
           "PATH": "/usr/bin:/bin", "PYTHONPATH": ""}


def publish(server, file):
    """Puts the file where GitHub has those of a release."""
    for path in (file, RELEASE / "SHA256SUMS"):
        server.write(f"{DOWNLOADS}/{path.name}", path.read_bytes())


class Release(RepositoryTest):
    def broken(self):
        game = self.project()
        game.remove("art/hero.png", "art/hero.png.meta")
        game.stage()
        return game

    def test_each_platform_has_three_files_with_checksums(self):
        listed = dict(line.split()[::-1] for line in (RELEASE / "SHA256SUMS").read_text().splitlines())
        self.assertEqual(listed, {path.name: hashlib.sha256(path.read_bytes()).hexdigest()
                                  for path in RELEASE.glob("assetlint-*")})
        self.assertEqual(len(listed), 3 * len(PLATFORMS))

    def test_each_extension_holds_its_program(self):
        for platform in PLATFORMS:
            with zipfile.ZipFile(next(RELEASE.glob(f"*-{platform}.vsix"))) as package:
                program = package.getinfo("extension/bin/assetlint" + ".exe" * ("windows" in platform))
                self.assertTrue(program.external_attr >> 16 & 0o100)
                self.assertIn(b"pcre2", package.read("extension/bin/NOTICES.txt"))

    def test_the_archive(self):
        game = self.broken()
        with tarfile.open(ARCHIVE) as archive:
            archive.extractall(game.root.parent)
        self.assert_status(game.shell("../assetlint-*/assetlint", **OFFLINE), 1, "art/hero.png")

    def test_the_wheel(self):
        done = self.broken().shell(f"python3 -m venv ../venv && ../venv/bin/pip install -q '{WHEEL}'"
                                   " && ../venv/bin/assetlint", **OFFLINE)
        self.assert_status(done, 1, "art/hero.png")

    def test_pre_commit_installs_the_hook_from_the_release_of_its_repository(self):
        game, hooks = self.broken(), self.repository()
        for name in (".pre-commit-hooks.yaml", "pyproject.toml", "configure.ac"):
            shutil.copy(ROOT / name, hooks.root)
        shutil.copytree(ROOT / "packaging", hooks.root / "packaging")
        game.write(".pre-commit-config.yaml",
                   f"repos: [{{repo: '{hooks.root.as_uri()}', rev: {hooks.commit()}, hooks: [id: assetlint-wheel]}}]")
        game.stage()
        run = functools.partial(game.shell, "pre-commit run", PRE_COMMIT_HOME=str(game.root / "../cache"), **OFFLINE)
        self.assert_status(run(), 3, f"cannot fetch {hooks.root.as_uri()}/{DOWNLOADS}/SHA256SUMS")
        publish(hooks, WHEEL)
        self.assert_status(run(), 1, "art/hero.png")

    def test_pip_takes_a_release_only_if_its_checksum_holds(self):
        server = Repository(self.game().root)
        publish(server, WHEEL)
        build = f"cd '{ROOT}/packaging' && python3 -B -c 'import released_wheel as w; w.build_wheel(\"{server.root}\")'"
        self.assert_status(server.shell(build, ASSETLINT_RELEASE=str(server.root / DOWNLOADS)), 0)
        self.assertEqual((server.root / WHEEL.name).read_bytes(), WHEEL.read_bytes())
        server.write(f"{DOWNLOADS}/{WHEEL.name}", WHEEL.read_bytes() + b"\0")
        self.assert_status(server.shell(build, ASSETLINT_RELEASE=str(server.root / DOWNLOADS)), 1, "checksum")

    def test_each_spelling_of_a_remote_leads_to_its_release(self):
        for remote in ("https://example.invalid/team/assetlint", "https://me:token@example.invalid/team/assetlint.git/",
                       "git@example.invalid:team/assetlint.git", "ssh://git@example.invalid:2222/team/assetlint"):
            self.assertEqual(web_address(remote), "https://example.invalid/team/assetlint")

    def test_the_action_takes_a_release_only_if_its_checksum_holds(self):
        server = Repository(self.game().root)
        publish(server, ARCHIVE)
        runner = {"GITHUB_SERVER_URL": server.root.parent.as_uri(), "REPOSITORY": server.root.name,
                  "RELEASE": f"v{VERSION}", "RUNNER_OS": "Linux", "RUNNER_ARCH": "X64"}
        download = f"'{ROOT}/packaging/download-release' \"$PWD/tool\""
        version = subprocess.check_output([server.shell(download, **runner).stdout.strip() + "/assetlint", "--version"])
        self.assertEqual(version.decode().split()[1], VERSION)
        server.write(f"{DOWNLOADS}/{ARCHIVE.name}", ARCHIVE.read_bytes() + b"\0")
        self.assert_status(server.shell(download, **runner), 1)
