"""Seeds each libFuzzer target from the fixtures, and runs it. A find is left beside the targets."""

import argparse
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SHORT_RUNS = 1500
CONFIG = """version: 1
exclude: ["old/**", "!*.keep"]
rules: { unused-asset: warning }
overrides: [{ paths: ["*.json"], rules: { missing-asset: note } }]
ignore: [{ rule: orphan-meta, target: a.png, reason: later }]
"""


def files_of(game):
    return sorted(path for path in game.rglob("*") if path.is_file())


def game_seeds(game):
    sys.path.append(str(FIXTURES.parent / "tests/e2e"))
    from unity_binary import FORMATS, binary

    versions = FORMATS if game.parent.name == "unity" else []
    return [*(bytes(path.relative_to(game)) + b"\n" + path.read_bytes() for path in files_of(game)),
            *(b"Assets/Land.asset\n" + binary(["5a" * 16], version=version) for version in versions),
            b"assetlint.yaml\n" + CONFIG.encode(), b".gitignore\n/Library\n*.png\n!a/**/[b-c].png\n"]


def tar_seed(form):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w", format=form) as archive:
        archive.addfile(tarfile.TarInfo("package/" + "a/" * 60 + "b.meta"))
    return out.getvalue()[:2048]


def syntax_seeds(_):
    sys.path.append(str(FIXTURES.parent / "tests/e2e"))
    from fbx import fbx

    one_of_each = {path.suffix: path.read_bytes() for path in files_of(FIXTURES)}
    return [*one_of_each.values(), b"$..a[?(@.b == 'c')].*\n{a: [{b: c}]}", b"a/**/[!b]*.?\na/x/c.d",
            *map(tar_seed, (tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT)),
            *(fbx("Door", "Door/hinge", materials=["Oak"], takes=["Open"], version=v) for v in (7400, 7500)),
            b'[submodule "a"]\n\tpath = "a b/\\c" # why\n']


def stored_seeds(game):
    program = Path("src/assetlint").resolve()
    subprocess.run([program, "--write-baseline"], cwd=game, capture_output=True, check=True)
    return [(game / "assetlint-baseline.json").read_bytes(), b"a/b.png\0.assetlint-edit/0.old\0001f\0"]


def package_seeds(_):
    sys.path.append(str(FIXTURES.parent / "bench"))
    from uasset import LAYOUTS, Import, Soft, package

    return [package("/Game/A", uses=[Import("/Game/B_1"), Soft("/Game/Ω")], layout=layout)
            for layout in LAYOUTS.values()]


def server_seeds(game):
    scene = next(game.rglob("*.scene"))
    place = {"line": 2, "character": 7}
    document = {"textDocument": {"uri": scene.as_uri(), "version": 1, "text": scene.read_text()}}
    span = {"range": {"start": place, "end": place}}
    opened = json.dumps({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": document})
    params = {**span, "textDocument": {"uri": scene.as_uri()}, "position": place, "newName": "b.png",
              "contentChanges": [{**span, "text": "é"}], "context": {"diagnostics": []}}
    methods = "didChange didSave didClose definition references hover completion documentLink rename codeAction"
    messages = [{"jsonrpc": "2.0", "method": f"textDocument/{method}", "params": params,
                 **({} if method.startswith("did") else {"id": 1})} for method in methods.split()]
    return [b"Content-Length: 2\r\nContent-Type: x\r\n\r\n[]",
            *(f"{opened}\n{json.dumps(message)}\n".encode() for message in messages)]


def campaigns():
    games = sorted(path for path in FIXTURES.glob("*/*") if path.is_dir() and "broken" not in path.name)
    games.append(FIXTURES.parent / "tests/released/0.1.0/game")
    return [*((f"game/{game.parent.name}/{game.name}", game_seeds, game) for game in games),
            *((name, seeds, FIXTURES / "palico/broken") for name, seeds in
              [("syntax", syntax_seeds), ("stored", stored_seeds), ("server", server_seeds),
               ("package", package_seeds)])]


def fuzz(options, name, seeds, fixture):
    with tempfile.TemporaryDirectory() as scratch:
        game, corpus = Path(scratch, fixture.parent.name, "game"), Path(scratch, "corpus")
        shutil.copytree(fixture, game)
        corpus.mkdir()
        for number, seed in enumerate(seeds(game)):
            (corpus / str(number)).write_bytes(seed)
        length = f"-max_total_time={options.seconds}" if options.seconds else f"-runs={SHORT_RUNS}"
        done = subprocess.run(
            [options.folder / f"{name.split('/')[0]}.fuzz", corpus, length, f"-seed={0 if options.seconds else 1}",
             "-timeout=30", "-print_final_stats=1", f"-artifact_prefix={options.folder}/{name.replace('/', '-')}-"],
            env={**os.environ, "FUZZ_GAME": str(game)}, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        print(f"{done.stderr[-5000:]}\nFAIL {name}", flush=True)
    else:
        print(f"ok   {name} ({re.search(r'executed_units: ([0-9]+)', done.stderr)[1]} inputs)", flush=True)
    return done.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="")
    parser.add_argument("--seconds", default="")
    options = parser.parse_args()
    chosen = [campaign for campaign in campaigns() if options.only in campaign[0]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda campaign: fuzz(options, *campaign), chosen))
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
