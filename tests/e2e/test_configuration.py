"""assetlint.yaml: the keys that every engine has."""

import random
import subprocess

from support import ENVIRONMENT, GameTest

A = "Orchard/Assets/"
ORPHAN = A + "Textures/cloud.png.meta"


class Configuration(GameTest):
    def faults(self, config, rule):
        game = self.game("palico/broken")
        game.write("assetlint.yaml", config)
        return [fault for fault in game.faults() if rule in fault or "unused-config" in fault]

    def test_the_last_matching_override_outranks_rules(self):
        self.assertEqual(self.faults("rules: { orphan-meta: warning }", "orphan"), [f"warning orphan-meta {ORPHAN}"])
        self.assertEqual(self.faults("""
            rules: { orphan-meta: off }
            overrides:
              - { paths: ["Orchard/**"], rules: { orphan-meta: warning } }
              - { paths: ["Textures/"], rules: { orphan-meta: error } }
              - { paths: ["GameEngine/"], rules: { orphan-meta: off } }""", "orphan"), [f"error orphan-meta {ORPHAN}"])

    def test_excluded_files_still_define(self):
        self.assertEqual(self.faults("exclude: ['Textures/', '!pear.*']", "Textures"),
                         [f"error guid-collision {A}Textures/pear.png.meta:4"])

    def test_ignore_matches_rule_path_and_target(self):
        config = "ignore: [{ rule: missing-asset, paths: ['*.scene'], target: button.png, reason: on its way }]"
        self.assertEqual(self.faults(config, "missing-asset"), [f"error missing-asset {A}Scenes/orchard.scene:30"])

    def test_generated_files_count_as_present(self):
        self.assertEqual(self.faults("generated: [cloud.png, 'never/made']", "orphan"), [])

    def test_kept_files_are_not_unused(self):
        self.assertEqual(len(self.faults("rules: { unused-asset: error }", "unused")), 1)
        self.assertEqual(self.faults("rules: { unused-asset: error }\nkeep: [pear.png]", "unused"), [])

    def test_what_matches_nothing_is_reported(self):
        self.assertEqual(self.faults("exclude:\n- Vendor/\nignore:\n- rule: weak-guid\n", "unused-config"),
                         ["warning unused-config assetlint.yaml:2", "warning unused-config assetlint.yaml:4"])

    def test_it_is_read_however_it_was_saved(self):
        text = "# réglages\nrules:\n  orphan-meta: off"
        for saved in (text.replace("\n", "\r\n").encode(), text.encode("utf-8-sig"), text.encode("utf-16")):
            self.assertEqual(self.faults(saved, "orphan"), [])
        self.assertEqual(len(self.faults("# nothing yet\n", "orphan")), 1)

    def test_a_fault_is_status_2_with_its_place(self):
        game = self.game("palico/healthy")
        for config, place, words in [
            ("version: 1\nexclud: [a]", "2:1", "did you mean 'exclude'"), ("version: 2\nnew: 1", "1:10", "later"),
            ("rules: { orphan-mta: off }", "1:10", "orphan-meta"), ("rules: { unreadable: warn }", "1:22", "warning"),
            ("keep: ['[a']", "1:8", "never closed"), ("engine: palicco", "1:9", "did you mean 'palico'"),
            ("keep: [a]\nkeep: [b]", "2:1", "twice"), ("ignore: [{ reason: all }]", "1:10", "every finding"),
            ("overrides: [{ paths: [a] }]", "1:13", "needs"), ("- a", "1:1", "mapping"),
            ("rules:\n\tunreadable: off", "2:1", "tabs"), ("\n# caf\xe9 noir".encode("latin-1"), "2:", "UTF-8"),
        ]:
            game.write("assetlint.yaml", config)
            done = game.run()
            self.assertEqual(done.returncode, 2, config)
            self.assertIn(f"assetlint.yaml:{place}", done.stderr)
            self.assertIn(words, done.stderr)

    def test_globs_match_what_git_ignores(self):
        game = self.game("palico/healthy")
        game.git("init", "-q")
        dice = random.Random(1)
        folders, names = ["a", "ab", "b"], ["a.x", "bb.x", "c"]
        files = {A + "/".join([*dice.choices(folders, k=dice.randint(0, 3)), dice.choice(names)]) for _ in range(60)}
        for file in files:
            game.write(file, "")
        pieces = ["a", "b", "*", "**", "a*", "*b", "?", "[ab]", "[!a]*", "*.x", "[a-c]", "[[:alpha:]]?", "Assets"]
        for _ in range(60):
            glob = (dice.choice(["", "", "/", "**/", A]) + "/".join(dice.choices(pieces, k=dice.randint(1, 3)))
                    + dice.choice(["", "", "/"]))
            game.write(".gitignore", glob)
            ignored = subprocess.run(["git", "check-ignore", "--stdin"], input="\n".join(files), cwd=game.root,
                                     env=ENVIRONMENT, capture_output=True, text=True, check=False).stdout
            self.assertEqual({f["path"] for f in game.findings("--only", glob)}, set(ignored.split()), glob)
