"""Packs one platform's program as an archive and as a wheel."""

import argparse
import base64
import hashlib
import io
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A static program runs on any Linux, whatever its C library.
WHEEL_TAGS = {
    "linux-x86_64": ["manylinux2014_x86_64", "musllinux_1_1_x86_64"],
    "linux-arm64": ["manylinux2014_aarch64", "musllinux_1_1_aarch64"],
    "windows-x86_64": ["win_amd64"],
    "macos-arm64": ["macosx_11_0_arm64"],
    "macos-x86_64": ["macosx_11_0_x86_64"],
}
Files = dict[str, bytes]


def mode_of(name: str) -> int:
    return 0o755 if Path(name).name in ("assetlint", "assetlint.exe") else 0o644


def write_zip(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            item = zipfile.ZipInfo(name)
            item.external_attr = (0o100000 | mode_of(name)) << 16
            archive.writestr(item, content, zipfile.ZIP_DEFLATED)


def write_tar(path: Path, files: Files, time: float) -> None:
    with tarfile.open(path, "w:gz") as archive:
        for name, content in files.items():
            item = tarfile.TarInfo(name)
            item.size, item.mode, item.mtime = len(content), mode_of(name), int(time)
            archive.addfile(item, io.BytesIO(content))


def write_archive(built: Path, name: str, destination: Path) -> None:
    manual = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.*"))]
    files = {f"{name}/{path.name}": path.read_bytes() for path in sorted(built.iterdir())}
    files |= {f"{name}/{path.relative_to(ROOT).as_posix()}": path.read_bytes() for path in manual}
    if "windows" in name:
        write_zip(destination / f"{name}.zip", files)
    else:
        write_tar(destination / f"{name}.tar.gz", files, built.stat().st_mtime)


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def wheel_name(version: str, platform: str) -> str:
    return f"assetlint-{version}-py3-none-{'.'.join(WHEEL_TAGS[platform])}.whl"


def write_wheel(built: Path, version: str, platform: str, destination: Path) -> None:
    name, tags = f"assetlint-{version}", WHEEL_TAGS[platform]
    program = next(built.glob("assetlint*"))
    about = f"{name}.dist-info"
    metadata = (f"Metadata-Version: 2.1\nName: assetlint\nVersion: {version}\n"
                "Summary: Finds broken references in a game's content\n"
                f"Description-Content-Type: text/markdown\n\n{(ROOT / 'README.md').read_text()}")
    wheel = "Wheel-Version: 1.0\nGenerator: assetlint\nRoot-Is-Purelib: false\n"
    files = {
        f"{name}.data/scripts/{program.name}": program.read_bytes(),
        f"{about}/NOTICES.txt": (built / "NOTICES.txt").read_bytes(),
        f"{about}/METADATA": metadata.encode(),
        f"{about}/WHEEL": (wheel + "".join(f"Tag: py3-none-{tag}\n" for tag in tags)).encode(),
    }
    record = "".join(record_line(*file) for file in files.items()) + f"{about}/RECORD,,\n"
    write_zip(destination / wheel_name(version, platform), files | {f"{about}/RECORD": record.encode()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("version")
    parser.add_argument("platform", choices=WHEEL_TAGS)
    parser.add_argument("built", type=Path, help="the folder that build-for has filled")
    parser.add_argument("destination", type=Path)
    options = parser.parse_args()
    write_archive(options.built, f"assetlint-{options.version}-{options.platform}", options.destination)
    write_wheel(options.built, options.version, options.platform, options.destination)


if __name__ == "__main__":
    main()
