"""What a release offered and stored still works. Its folder in tests/released never changes."""

import json
import re
from pathlib import Path

from support import ROOT, GameTest

RELEASES = sorted((ROOT / "tests/released").iterdir(), key=lambda path: [int(n) for n in path.name.split(".")])
JSON_COMMANDS = {
    "check": ["check", "--no-baseline"],
    "statistics": ["check", "--no-baseline", "--statistics"],
    "refs": ["refs", "art/wall.txt"],
    "deps": ["deps", "levels/cave.json"],
    "why": ["why", "art/wall.txt"],
    "unused": ["unused"],
    "graph": ["graph"],
    "fix": ["fix", "--dry-run"],
    "mv": ["mv", "--dry-run", "art/wall.txt", "art/floor.txt"],
}


def fields(value, name):
    yield f"field {name} {type(value).__name__}"
    if isinstance(value, dict):
        for key, member in value.items():
            yield from fields(member, f"{name}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from fields(item, f"{name}[]")


def options(game, command):
    for name, value, choices in re.findall(r"(?m)^  (--[\w-]+)( [A-Z]+)?.*(?:\n +one of: (.*))?",
                                           game.run(command, "--help").stdout):
        yield f"option {command} {name}" + (" VALUE" if value else "")
        yield from (f"choice {command} {name} {choice}" for choice in choices.split())


def interface(game):
    """A line for each thing that a script may rely on."""
    commands, engines = re.search(r"Commands(.*)Engines:(.*?)\n", game.run("--help").stdout, re.S).groups()
    yield from (f"engine {name}" for name in engines.split())
    yield from (f"rule {line.split()[0]}" for line in game.run("explain").stdout.splitlines())
    for command in re.findall(r"(?m)^  (\w+)", commands):
        yield from options(game, command)
    for name, arguments in JSON_COMMANDS.items():
        done = game.run(*arguments, "--format", "json")
        yield f"status {name} {done.returncode}"
        yield from fields(json.loads(done.stdout), name)
    for finding in game.findings("--no-baseline"):
        yield "finding {severity} {rule} {path} {fingerprint}".format(**finding)


def promises_of(release):
    return set((release / "interface.txt").read_text().splitlines())


class Promises(GameTest):
    def stored_games(self):
        for count, release in enumerate(RELEASES, 1):
            game = self.game()
            for folder in (earlier / "game" for earlier in RELEASES[:count]):
                for file in filter(Path.is_file, folder.rglob("*")):
                    game.write(file.relative_to(folder), file.read_bytes())
            yield release, game

    def test_all_that_a_release_offered_is_still_there(self):
        for release, game in self.stored_games():
            self.assertEqual(promises_of(release) - set(interface(game)), set(), release.name)

    def test_all_that_is_offered_is_recorded(self):
        *_, (_, game) = self.stored_games()
        recorded = set().union(*map(promises_of, RELEASES))
        self.assertEqual(sorted(set(interface(game)) - recorded), [], "add these to the next release's interface.txt")

    def test_a_stored_configuration_index_and_baseline_open_whole(self):
        for release, game in self.stored_games():
            entries = json.loads(game.read("assetlint-baseline.json"))["findings"]
            self.assertEqual(game.faults(), [], release.name)
            self.assertEqual(game.report()["summary"]["baselined"], sum(e.get("count", 1) for e in entries))
            game.run("--prune-baseline")
            self.assertEqual(json.loads(game.read("assetlint-baseline.json"))["findings"], entries)
