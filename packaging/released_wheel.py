"""A build backend for pip that compiles nothing: it fetches this version's wheel from its release.

The release is that of the repository which this checkout came from, so whoever is trusted for the
source is trusted for the program. $ASSETLINT_RELEASE names another folder or address that has the files.
"""

import hashlib
import os
import platform
import re
import subprocess
import urllib.request
from http.client import HTTPException
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from pack import ROOT, WHEEL_TAGS, wheel_name

SYSTEMS = {"Darwin": "macos"}
MACHINES = {"amd64": "x86_64", "aarch64": "arm64"}
TIMEOUT_SECONDS = 60


def fail(problem: str) -> NoReturn:
    raise SystemExit(f"assetlint: {problem}\n"
                     "help: set ASSETLINT_RELEASE to a folder or an address that has the release's files, "
                     "or put the program on PATH and use the hook 'assetlint'")


def this_version() -> str:
    return str(re.findall(r"AC_INIT\(\[assetlint\], \[(.*?)\]", (ROOT / "configure.ac").read_text())[0])


def this_platform() -> str:
    system, machine = platform.system(), platform.machine().lower()
    name = f"{SYSTEMS.get(system, system.lower())}-{MACHINES.get(machine, machine)}"
    if name not in WHEEL_TAGS:
        fail(f"no release has a program for {name}")
    return name


def web_address(remote: str) -> str:
    """Where a git remote has its pages. A user's name and token are left out, since errors show it."""
    if "://" not in remote:
        over_ssh = re.fullmatch(r"([^/\\:]{2,}):/?(.*)", remote)
        if not over_ssh:
            return Path(remote).resolve().as_uri()
        remote = f"ssh://{over_ssh[1]}/{over_ssh[2]}"
    parts = urlsplit(remote)
    if parts.scheme == "file":
        return remote.rstrip("/")
    path = parts.path.rstrip("/").removesuffix(".git")
    if parts.scheme in ("http", "https"):
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"
    return f"https://{parts.hostname}{path}"


def release_address(version: str) -> str:
    if named := os.environ.get("ASSETLINT_RELEASE"):
        return web_address(named)
    remote = subprocess.run(["git", "config", "--file", str(ROOT / ".git/config"), "remote.origin.url"],
                            stdout=subprocess.PIPE, text=True, check=False).stdout.strip()
    if not remote:
        fail("this folder is no clone, so its release cannot be found")
    return f"{web_address(remote)}/releases/download/v{version}"


def fetch(address: str) -> bytes:
    try:
        with urllib.request.urlopen(address, timeout=TIMEOUT_SECONDS) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        fail(f"cannot fetch {address}: {error}")


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    version = this_version()
    release, name = release_address(version), wheel_name(version, this_platform())
    checksums = fetch(f"{release}/SHA256SUMS").decode(errors="replace").splitlines()
    wheel = fetch(f"{release}/{name}")
    if f"{hashlib.sha256(wheel).hexdigest()}  {name}" not in checksums:
        fail(f"{release}/{name} does not have the checksum that SHA256SUMS gives")
    (Path(wheel_directory) / name).write_bytes(wheel)
    return name
