"""A game in a scratch folder, and the program run on it."""

import contextlib
import json
import os
import shutil
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "fixtures"
PROGRAM = os.environ.get("ASSETLINT", str(ROOT / "src/assetlint"))
# Neither the user's git settings nor a hook that runs the tests may reach the games.
ENVIRONMENT = {name: value for name, value in os.environ.items()
               if not name.startswith("GIT_") and name != "NO_COLOR"}
CACHE = tempfile.TemporaryDirectory()
ENVIRONMENT.update(XDG_CACHE_HOME=CACHE.name, GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1",
                   GIT_AUTHOR_NAME="test", GIT_AUTHOR_EMAIL="test@example.invalid",
                   GIT_COMMITTER_NAME="test", GIT_COMMITTER_EMAIL="test@example.invalid",
                   ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="halt_on_error=1:exitcode=99",
                   TSAN_OPTIONS="exitcode=99")


def png(width=8, height=8):
    def chunk(name, data):
        return len(data).to_bytes(4, "big") + name + data + zlib.crc32(name + data).to_bytes(4, "big")

    rows = (b"\0" + b"\x80" * width) * height
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, 0, 0, 0, 0))
            + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))


def pointer(size, digit="a"):
    """What Git LFS leaves in the place of a file."""
    return f"version https://git-lfs.github.com/spec/v1\noid sha256:{digit * 64}\nsize {size}\n"


class Game:
    def __init__(self, root):
        self.root = root

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def edit(self, path, old, new):
        """Replaces the first occurrence, which must exist."""
        text = self.read(path)
        assert old in text, f"{path} does not hold {old!r}"
        self.write(path, text.replace(old, new, 1))

    def remove(self, *paths):
        for path in paths:
            (shutil.rmtree if (self.root / path).is_dir() else os.unlink)(self.root / path)

    def move(self, source, target):
        (self.root / target).parent.mkdir(parents=True, exist_ok=True)
        (self.root / source).rename(self.root / target)

    def git(self, *arguments):
        return subprocess.run(["git", *arguments], cwd=self.root, env=ENVIRONMENT, check=True,
                              capture_output=True, text=True).stdout

    def powershell(self, command):
        """It gets a home of its own, and neither reports its use nor looks for updates."""
        private = {"HOME": str(self.root.parent), "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
        return subprocess.run(["pwsh", "-NoProfile", "-NonInteractive", "-Command", command], cwd=self.root,
                              env={**ENVIRONMENT, **private}, stdin=subprocess.DEVNULL, check=True,
                              capture_output=True, text=True).stdout

    def run(self, *arguments, cwd=".", env=None):
        """A crash or a sanitizer's complaint fails the test."""
        done = subprocess.run([PROGRAM, *arguments], cwd=self.root / cwd, stdin=subprocess.DEVNULL,
                              env={**ENVIRONMENT, **(env or {})}, capture_output=True,
                              encoding="utf-8", timeout=120, check=False)
        assert done.returncode in (0, 1, 2), f"status {done.returncode}: {done.stderr}"
        return done

    def run_on_terminal(self, *arguments, env=None):
        """All that a person would see."""
        ours, theirs = os.openpty()
        output = b""
        with subprocess.Popen([PROGRAM, *arguments], cwd=self.root, env={**ENVIRONMENT, **(env or {})},
                              stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs):
            os.close(theirs)
            with contextlib.suppress(OSError):  # how Linux says that the other side has closed
                while piece := os.read(ours, 1 << 16):
                    output += piece
        os.close(ours)
        return output

    def report(self, *arguments, cwd="."):
        done = self.run("check", "--format", "json", *arguments, cwd=cwd)
        assert done.returncode != 2, done.stderr
        return json.loads(done.stdout)

    def findings(self, *arguments, cwd="."):
        return self.report(*arguments, cwd=cwd)["findings"]

    def faults(self, *arguments, cwd="."):
        """Errors and warnings, each as "severity rule path[:line]"."""
        return [f"{f['severity']} {f['rule']} {f['path']}" + (f":{f['line']}" if "line" in f else "")
                for f in self.findings(*arguments, cwd=cwd) if f["severity"] != "note"]


class GameTest(unittest.TestCase):
    maxDiff = None

    def scratch_folder(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        return scratch.name

    def game(self, fixture=None):
        """A copy of fixtures/FIXTURE, or an empty folder, that lasts until the test ends."""
        root = Path(self.scratch_folder()).resolve() / "game"
        if fixture:
            shutil.copytree(FIXTURES / fixture, root, symlinks=True, copy_function=shutil.copyfile)
            for folder, _, _ in os.walk(root):
                os.chmod(folder, 0o755)  # `make distcheck` makes the sources read-only
        else:
            root.mkdir()
        return Game(root)
