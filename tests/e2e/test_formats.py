"""The formats for CI services, and --output."""

import json
import os
import re
import unittest
from urllib.parse import unquote
from xml.etree import ElementTree

from repositories import CONFIG, RepositoryTest

ODD_FILE = "client/levels/a,b #1 100% <é>.json"
ODD_TARGET = "{x} [a](1) & \x1b\ufffe\n::error::%0A"


class Formats(RepositoryTest):
    def setUp(self):
        self.faulty = self.repository()
        self.faulty.write("client/assetlint.yaml", CONFIG + "rules: { missing-meta: note, unused-config: off }")
        self.faulty.write(ODD_FILE, json.dumps({"images": [ODD_TARGET, "art/bat.png", "art/bat.png"]}, indent=1))
        self.faulty.write("client/art/cat.png", "a cat")

    def output(self, name, *options):
        done = self.faulty.run("--format", name, *options, cwd="client/levels")
        self.assertEqual((done.returncode, done.stderr), (1, ""))
        return done.stdout

    def test_sarif(self):
        run, = json.loads(self.output("sarif"))["runs"]
        self.assertEqual(run["columnKind"], "unicodeCodePoints")
        results = run["results"]
        places = [result["locations"][0]["physicalLocation"] for result in results]
        self.assertEqual([(result["level"], unquote(place["artifactLocation"]["uri"]), *place["region"].values())
                          for result, place in zip(results, places)],
                         [("note", "client/art/cat.png", 1, 1, 1, 1), ("warning", ODD_FILE, 1, 1, 1, 1),
                          ("error", ODD_FILE, 3, 3, 3, 44), ("error", ODD_FILE, 4, 3, 4, 16),
                          ("error", ODD_FILE, 5, 3, 5, 16)])
        self.assertRegex(places[1]["artifactLocation"]["uri"], r"^[\w./%]+$")
        self.assertIn(r"{{x}} \[a\](1)", results[2]["message"]["text"])
        self.assertRegex(results[3]["message"]["text"], r"\[the closest name\]\(1\)$")
        self.assertEqual(len({result["partialFingerprints"]["assetlint/v1"] for result in results}), 5)
        rules = run["tool"]["driver"]["rules"]
        for result in results:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
        for rule in rules:
            for part in ("shortDescription", "fullDescription", "help"):
                self.assertIn(len(rule[part]["text"]), range(1, 1025))

    @unittest.skipUnless(os.environ.get("SARIF_SCHEMA"), "SARIF_SCHEMA does not name the schema")
    def test_sarif_is_valid_by_the_official_schema(self):
        def validate(text):
            self.faulty.write("../report.sarif", text)
            return self.faulty.shell('/usr/bin/python3 -m jsonschema --instance ../report.sarif "$SARIF_SCHEMA"')

        for text in (self.output("sarif"), self.game("palico/broken").run("--format", "sarif").stdout,
                     self.game("palico/healthy").run("--format", "sarif").stdout):
            self.assert_status(validate(text), 0)
        self.assert_status(validate(self.output("sarif").replace('"note"', '"remark"')), 1, "remark")

    def test_github(self):
        lines = self.output("github").splitlines()
        self.assertEqual([line.split()[0] for line in lines], ["::error"] * 3 + ["::warning", "::notice"])
        properties, message = re.fullmatch(r"::error (.*?)::(.*)", lines[0]).groups()
        self.assertEqual(properties, "file=client/levels/a%2Cb #1 100%25 <é>.json,line=3,endLine=3,col=3,"
                                     "endColumn=44,title=missing-asset")
        self.assertTrue(unquote(message).startswith(ODD_FILE + ":3:3: "))
        self.assertIn("\\x1b\ufffe%0A::error::%250A", message)
        self.assertTrue(lines[4].startswith("::notice file=client/art/cat.png,line=1,endLine=1,title=missing-meta::"))

    def test_gitlab_fingerprints_are_unique_and_survive_a_move_of_lines(self):
        issues = json.loads(self.output("gitlab"))
        self.assertEqual([issue["severity"] for issue in issues], ["info", "minor", "major", "major", "major"])
        self.assertEqual((issues[3]["check_name"], issues[3]["location"]),
                         ("missing-asset", {"path": ODD_FILE, "lines": {"begin": 4}}))
        fingerprints = {issue["fingerprint"] for issue in issues}
        self.assertEqual(len(fingerprints), 5)
        self.faulty.write(ODD_FILE, "\n" + self.faulty.read(ODD_FILE))
        self.assertEqual({issue["fingerprint"] for issue in json.loads(self.output("gitlab"))}, fingerprints)

    def test_junit(self):
        suite, = ElementTree.fromstring(self.output("junit").encode())
        self.assertEqual([suite.get(count) for count in ("tests", "failures", "skipped")], ["4", "3", "1"])
        self.assertEqual([(case.get("file"), case[0].tag) for case in suite],
                         [(ODD_FILE, "skipped")] + [(ODD_FILE, "failure")] * 3)
        self.assertEqual(len({case.get("name") for case in suite}), 4)
        self.assertIn("{x} [a](1) & \ufffd\ufffd\n::error", suite[1][0].text)
        strict = ElementTree.fromstring(self.output("junit", "--fail-on", "note").encode())
        self.assertEqual(strict.get("failures"), "5")

    def test_a_clean_run(self):
        game = self.game("palico/healthy")
        self.assertEqual(json.loads(game.run("--format", "sarif").stdout)["runs"][0]["results"], [])
        self.assertEqual(json.loads(game.run("--format", "gitlab").stdout), [])
        self.assertEqual(game.run("--format", "github").stdout, "")
        self.assertEqual([len(case) for case in ElementTree.fromstring(game.run("--format", "junit").stdout)[0]], [0])

    def test_output_goes_to_the_file_and_the_status_stays(self):
        expected = self.faulty.run("--format", "json").stdout
        self.faulty.write("../report", "x" * 100000)
        done = self.faulty.run("--format", "json", "--output", "../report")
        self.assertEqual((done.returncode, done.stdout, self.faulty.read("../report")), (1, "", expected))
        self.assertIn("3 errors", done.stderr)
        self.assert_status(self.faulty.run("--output", "no/such/folder"), 2, "cannot write 'no/such/folder'")
        self.assert_status(self.faulty.run("--statistics", "--format", "sarif"), 2, "cannot be used together")
