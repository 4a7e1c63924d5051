"""Baselines, and `ignore` entries that several projects share."""

import json
import shutil

from repositories import CONFIG, HOOK, RepositoryTest

FILE = "assetlint-baseline.json"
BAT, RAT, OWL = "art/bat.png", "art/rat.png", "art/owl.png"


class Baseline(RepositoryTest):
    def recorded(self):
        game = self.project()
        game.level("cave", images=[BAT, RAT, BAT])
        self.assert_status(game.run("--write-baseline"), 0, f"Recorded 3 findings in {FILE}")
        return game

    def test_it_is_sorted_with_an_entry_a_line(self):
        entry = '{"path":"levels/cave.json","rule":"missing-asset","target":"%s","severity":"error"%s}'
        self.assertEqual(self.recorded().read(FILE).splitlines(),
                         ['{"version":1,"findings":[', entry % (BAT, ',"count":2') + ",", entry % (RAT, ""), "]}"])

    def test_it_is_used_without_asking_from_anywhere(self):
        game = self.recorded()
        game.level("cave", name="moved down", images=[RAT, BAT, BAT])
        self.assert_status(game.run(cwd="levels"), 0, "3 in the baseline")
        self.assertEqual(game.report()["summary"]["baselined"], 3)
        self.assertEqual(len(game.faults("--no-baseline")), 3)

    def test_a_third_use_and_a_risen_severity_are_new(self):
        game = self.recorded()
        game.level("cave", images=[BAT, RAT, BAT, BAT])
        self.assertEqual(game.faults(), ["error missing-asset levels/cave.json:6"])
        game.write("assetlint.yaml", CONFIG + "rules: { missing-asset: warning }")
        self.assertEqual(game.faults(), ["warning missing-asset levels/cave.json:6"])
        game.run("--write-baseline")
        game.write("assetlint.yaml", CONFIG)
        self.assertEqual(len(game.faults()), 4)

    def test_it_and_the_base_do_not_excuse_one_finding_each(self):
        game = self.recorded()
        game.commit()
        game.level("cave", images=["art/hero.png", BAT, "art/tree.png", BAT, RAT, BAT])
        game.stage()
        self.assertEqual(game.faults(*HOOK), ["error missing-asset levels/cave.json:4"])

    def test_staged_reads_the_staged_one(self):
        game = self.recorded()
        game.git("add", "levels")
        self.assertEqual(len(game.faults(*HOOK)), 3)
        game.stage()
        self.assertEqual(game.faults(*HOOK), [])

    def test_pruning_drops_what_is_mended_and_adds_nothing(self):
        game = self.recorded()
        game.level("cave", images=[BAT, OWL])
        self.assert_status(game.run("--prune-baseline", "--only", "*.json"), 1, "Dropped 2 mended findings", OWL)
        self.assertEqual(json.loads(game.read(FILE))["findings"],
                         [{"path": "levels/cave.json", "rule": "missing-asset", "target": BAT, "severity": "error"}])

    def test_a_narrowed_run_records_and_keeps_everything(self):
        game = self.recorded()
        game.commit()
        whole = game.read(FILE)
        for action in ("--write-baseline", "--prune-baseline"):
            game.run(action, "--since", "HEAD", "--only", "art/")
            self.assertEqual(game.read(FILE), whole)

    def test_two_branches_that_prune_it_merge(self):
        game = self.project()
        for name in "abcde":
            game.level(name, images=[BAT])
        game.run("--write-baseline")
        game.commit()
        for name in "ae":
            game.git("checkout", "-b", name, "main")
            game.level(name)
            game.run("--prune-baseline")
            game.commit()
        game.git("merge", "a")
        self.assert_status(game.run(), 0, "3 in the baseline")

    def test_odd_names_survive(self):
        game = self.project()
        game.level('caf\udce9 "\n', images=["a\tb\\ü"])
        game.run("--write-baseline")
        self.assertEqual(game.faults(), [])

    def test_writing_it_brings_no_finding(self):
        game = self.project()
        game.write("assetlint.yaml", "files: [{ match: ['/*.json'], format: json, require: [$.name] }]")
        game.run("--write-baseline")
        self.assertEqual(game.faults(), [])

    def test_one_named_file_serves_several_projects(self):
        game = self.repository()
        for name in ("one", "two"):
            game.write(f"{name}/assetlint.yaml", CONFIG)
        game.write("one/levels/cave.json", json.dumps({"images": [BAT]}))
        named = ("--baseline", "../known.json")
        self.assert_status(game.run(*named), 2, "cannot read the baseline '../known.json'")
        self.assert_status(game.run(*named, "--write-baseline"), 0)
        game.run(*named, "--prune-baseline", "two")
        shutil.copytree(game.root / "one/levels", game.root / "two/levels")
        self.assertEqual([fault for fault in game.faults(*named) if "error" in fault],
                         ["error missing-asset two/levels/cave.json:1"])
        self.assertEqual(list(game.root.rglob(FILE)), [])

    def test_a_damaged_one_is_status_2_and_stays_as_it_is(self):
        game = self.recorded()
        good = game.read(FILE)
        for text, words in [
            ("", ":1:1"), (good[:60], ":2:"), ("[]", "no format version"), ('{"version":1}', "no list"),
            (good.replace(":1,", ":2,"), "update assetlint"), (good.replace('"error"', '"bad"'), "needs a path"),
            (good.replace(":2}", ":-2}"), "from 1 up"), (good.replace(f'"{RAT}"', "7"), "must be text"),
            (good.replace("\n{", "\n<<<<<<< HEAD\n=======\n>>>>>>> theirs\n{", 1), "merge conflict"),
            (good.replace(RAT, RAT + "\0"), "control character"),
        ]:
            game.write(FILE, text)
            for options in ((), ("--prune-baseline",)):
                self.assert_status(game.run(*options), 2, FILE, words, "help:")
            self.assertEqual(game.read(FILE), text)
        self.assert_status(game.run("--no-baseline"), 1)
        game.run("--write-baseline")
        self.assertEqual(game.read(FILE), good)

    def test_a_write_that_fails_leaves_the_old_one(self):
        game = self.recorded()
        good = game.read(FILE)
        game.level("cave", images=[f"art/{n}.png" for n in range(100)])
        self.assert_status(game.shell("trap '' XFSZ; ulimit -f 1; assetlint --write-baseline"), 2, "cannot write")
        self.assertEqual(([path.name for path in game.root.glob("*baseline*")], game.read(FILE)), ([FILE], good))


class SharedConfiguration(RepositoryTest):
    def test_an_ignore_entry_that_one_of_two_projects_needs_is_in_use(self):
        game = self.repository("palico/healthy")
        shutil.copytree(game.root / "Orchard", game.root / "Meadow")
        game.remove("Meadow/Assets/Textures/grass.png", "Meadow/Assets/Textures/grass.png.meta")
        game.write("assetlint.yaml", "ignore:\n- target: grass.png\n- target: moss.png\n")
        self.assertEqual(len(game.report()["projects"]), 2)
        self.assertEqual(game.faults(), ["warning unused-config assetlint.yaml:3"])
