"""The JSON Schema names the keys and words that the reader takes, no more and no fewer.

The reader lists what it takes when it meets a word that is near to none, and JSON is YAML.
"""

import json

from support import ROOT, GameTest

SCHEMA = json.loads((ROOT / "schema/assetlint.schema.json").read_text())
PARTS = SCHEMA["definitions"]
WRONG = "zzzzzzzzzzzzzzzzzz"
PLACES = {
    "override": lambda entry: {"overrides": [entry]},
    "ignore": lambda entry: {"ignore": [entry]},
    "policy": lambda entry: {"policy": [entry]},
    "setting": lambda entry: {"policy": [{"paths": ["a"], "settings": [entry]}]},
    "sidecar": lambda entry: {"sidecars": [entry]},
    "file": lambda entry: {"files": [entry]},
    "define": lambda entry: PLACES["file"]({**LEAST["file"], "defines": [entry]}),
    "reference": lambda entry: PLACES["file"]({**LEAST["file"], "references": [entry]}),
    "condition": lambda entry: PLACES["reference"]({**LEAST["reference"], "unsure-if": entry}),
    "region": lambda entry: PLACES["reference"]({**LEAST["reference"], "region": entry}),
    "version": lambda entry: PLACES["file"]({**LEAST["file"], "version": entry}),
}
LEAST = {
    "override": {"paths": ["a"], "rules": {"unused-asset": "off"}},
    "ignore": {"rule": "unused-asset"},
    "policy": {"paths": ["a"], "max-size": 1},
    "setting": {"at": "$.a", "is": 1},
    "sidecar": {"for": ["a"], "suffix": ".meta"},
    "file": {"match": ["a"], "format": "json"},
    "define": {"at": "$.a", "id": "a"},
    "reference": {"at": "$.a", "path": "{}"},
    "condition": {"match": ["a"], "because": "b"},
    "region": {"x": "x", "y": "y", "width": "w", "height": "h"},
    "version": {"at": "$.a", "must-be": "equal"},
}


def resolved(schema):
    return PARTS[schema["$ref"].split("/")[-1]] if "$ref" in schema else schema


class Schema(GameTest):
    def read(self, configuration):
        game = self.game()
        game.write("assetlint.yaml", json.dumps(configuration))
        return game.run()

    def choices(self, configuration):
        return sorted(self.read(configuration).stderr.split("use one of: ")[1].split())

    def test_keys(self):
        self.assertEqual(self.choices({WRONG: 1}), sorted(SCHEMA["properties"]))
        self.assertEqual(set(PLACES), {name for name in PARTS if "properties" in PARTS[name]} - {"rules"})
        for name, place in PLACES.items():
            with self.subTest(name):
                self.assertEqual(self.choices(place({WRONG: 1})), sorted(PARTS[name]["properties"]))

    def test_required_keys(self):
        for name, place in PLACES.items():
            self.assertNotEqual(self.read(place(LEAST[name])).returncode, 2, name)
            for key in PARTS[name].get("required", []):
                rest = {other: value for other, value in LEAST[name].items() if other != key}
                self.assertEqual(self.read(place(rest)).returncode, 2, f"{name} without {key}")

    def test_words(self):
        self.assertEqual(self.choices({"engine": WRONG}), sorted(SCHEMA["properties"]["engine"]["enum"]))
        self.assertEqual(self.choices({"extends": [WRONG]}), PARTS["preset"]["enum"])
        for name, place in PLACES.items():
            for key, value in PARTS[name]["properties"].items():
                words = ["false", "true"] if value.get("type") == "boolean" else resolved(value).get("enum")
                if words and key != "rule":
                    with self.subTest(f"{name}: {key}"):
                        self.assertEqual(self.choices(place({**LEAST[name], key: WRONG})), sorted(words))

    def test_rules(self):
        rules = [line.split()[0] for line in self.game().run("explain").stdout.splitlines()]
        self.assertEqual(PARTS["rule"]["enum"], rules)
        self.assertEqual(list(PARTS["rules"]["properties"]), rules)
