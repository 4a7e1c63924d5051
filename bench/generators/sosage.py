"""A Sosage game: the healthy fixture, with more wings of its museum."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from measure import Benchmark, Result, compare, put

FIXTURE = Path(__file__).resolve().parents[2] / "fixtures/sosage/healthy"
# Each wing has its own copy of these files, under new ids. It shares the art and the texts.
COPIED = ("rooms/hall", "rooms/vault", "characters/cleaner", "objects/torch", "objects/door",
          "dialogs/gossip", "codes/safe", "musics/night")
ID = re.compile(r"(?:skin|background|name|line): [^[,\n]+|"
                r"\b(hall|vault|cleaner|torch|door|gossip|safe|night|gem)\b(?!\.)")


def renamed(text: str, wing: int) -> str:
    return ID.sub(lambda match: f"{match[1]}{wing}" if match[1] else match[0], text)


def generate(root: Path, wings: int = 45) -> None:
    shutil.copytree(FIXTURE, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    data = root / "data/data"
    for path in COPIED:
        text = (data / f"{path}.yaml").read_text(encoding="utf-8")
        for wing in range(1, wings):
            put(data / f"{path}{wing}.yaml", renamed(text, wing))
    with open(data / "rooms/hall.yaml", "a", encoding="utf-8") as hall:
        for wing in range(1, wings):
            hall.write(f"  - id: to_wing{wing}\n    effect:\n      - load: [ hall{wing}, opening ]\n")


def check_against_libyaml(program: str, folder: Path) -> Result:
    threads = str(os.cpu_count())
    with tempfile.TemporaryDirectory() as scratch:
        peer, listing = Path(scratch, "parse_yaml"), Path(scratch, "files")
        flags = subprocess.check_output(["pkg-config", "--cflags", "--libs", "yaml-0.1"], text=True).split()
        subprocess.run(["cc", "-O2", "-pthread", "-o", peer, Path(__file__).parents[1] / "parse_yaml.c", *flags],
                       check=True)
        listing.write_text("".join(f"{path.relative_to(folder)}\n" for path in folder.rglob("*.yaml")))
        return compare([program, "check", "--jobs", threads], [str(peer), str(listing), threads], "libyaml", folder)


BENCHMARKS = [Benchmark("sosage", lambda root: generate(root, wings=3000), goal=1.5, measure=check_against_libyaml)]
