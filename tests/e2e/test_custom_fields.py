"""Fields beside a value, regions, the options of ids, and a sidecar's root."""

from support import GameTest, png


class FieldsTest(GameTest):
    def taught(self, entry, text, *images):
        game = self.game()
        game.write("assetlint.yaml", f"files:\n  - {{ match: a.dat, {entry} }}\n")
        game.write("a.dat", text)
        for image in images:
            game.write(image, png(16, 16))
        return game


class Templates(FieldsTest):
    def test_a_field_is_taken_from_the_nearest_mapping_that_has_it(self):
        for form, selector, text in (
            ("json", "$..frame", '{"sprite": "bat", "list": [{"frame": "up"},\n{"sprite": "owl", "frame": "up"}]}'),
            ("xml", "$..frame", '<r sprite="bat"><frame>up</frame>\n<f frame="up"><sprite>owl</sprite></f></r>'),
            ("csv", "$[*].frame", "sprite,frame\nowl,up\nbat,up\n"),
        ):
            game = self.taught(f"format: {form}, references: [{{ at: '{selector}', path: '{{sprite}}/{{}}.png' }}]",
                               text, "bat/up.png")
            self.assertEqual(game.faults(), ["error missing-asset a.dat:2"], form)

    def test_a_field_that_is_nowhere_is_blamed_on_the_configuration(self):
        game = self.taught("format: json, references: [{ at: $.a, path: '{@.sprit}/{}' }]", '{"a": "b", "sprite": "c"}')
        self.assertEqual(game.faults(), ["warning unused-config assetlint.yaml:2"])


class Regions(FieldsTest):
    def atlas(self, *images):
        return self.taught("format: yaml, references: [{ at: $.image, path: '{}', region: "
                           "{ each: 'frames[*]', x: 'at[0]', y: 'at[1]', width: size, height: size } }]",
                           "image: a.png\nsize: 8\nframes:\n- at: [8, 8]\n- at: [9, 0]\n", *images)

    def test_each_region_must_lie_in_the_image(self):
        self.assertEqual(self.atlas("a.png").faults(), ["error out-of-bounds a.dat:5"])

    def test_the_image_is_missed_once_and_moved_once(self):
        self.assertEqual(self.atlas().faults(), ["error missing-asset a.dat:1"])
        game = self.atlas("a.png")
        game.edit("a.dat", "9", "8")
        self.assertEqual(game.run("mv", "a.png", "b.png").returncode, 0)
        self.assertTrue(game.read("a.dat").startswith("image: b.png\n"))


class Ids(FieldsTest):
    def items(self, options, text):
        return self.taught(f"format: yaml, defines: [{{ at: '$[*].id', id: item, {options} }}],"
                           " references: [{ at: '$[*].from', id: item, acyclic: true }]", text)

    def test_case_may_be_ignored(self):
        text = "- id: Axe\n- { id: b, from: aXE }\n"
        self.assertEqual(self.items("", text).faults(), ["error undefined-id a.dat:2"])
        self.assertEqual(self.items("ignore-case: true", text).faults(), [])

    def test_a_name_that_is_defined_again_may_build_on_itself(self):
        text = "- id: axe\n- { id: axe, from: axe }\n"
        self.assertEqual([f["rule"] for f in self.items("", text).findings()], ["duplicate-id"])
        self.assertEqual(self.items("redefine: true", text).faults(), [])

    def test_a_cycle_is_one_finding(self):
        found = self.items("", "- { id: d, from: a }\n- { id: a, from: b }\n- { id: b, from: a }\n").findings()
        self.assertEqual([f["message"] for f in found], ["the item 'b' depends on itself: b -> a -> b"])

    def test_an_id_that_nothing_defines_ends_the_run(self):
        game = self.items("", "[]")
        game.edit("assetlint.yaml", "item, acyclic", "itme, acyclic")
        done = game.run()
        self.assertEqual(done.returncode, 2)
        self.assertRegex(done.stderr, r"assetlint.yaml:2:\d+: no 'defines' entry has 'id: itme'\n.*'item'")


class Sidecars(GameTest):
    def test_the_recorded_path_may_start_at_another_root(self):
        for root, recorded in (("res", "art/a.png"), ("'{dir}'", "a.png")):
            game = self.game()
            game.write("assetlint.yaml",
                       f"sidecars: [{{ for: '*.png', suffix: .meta, format: ini, path: $.file, root: {root} }}]")
            game.write("res/art/a.png", png())
            game.write("res/art/a.png.meta", f"file={recorded}\n")
            self.assertNotIn("stale-meta", [f["rule"] for f in game.findings()])
            game.write("res/art/a.png.meta", "file=res/art/a.png\n")
            self.assertIn(f"write '{recorded}'", [f["help"] for f in game.findings()])


class Conditions(GameTest):
    def test_a_slip_in_a_condition_is_blamed_there(self):
        for reference, complaint in [
                ("path: '{}', unsure-if: {because: x}", "exactly one of 'match' and 'undefined'"),
                ("path: '{}', unsure-if: {match: a}", "needs 'because'"),
                ("path: '{}', unsure-if: {undefined: a, because: x}", "the group 'name'"),
                ("path: '{}', regex: '(?<name>.)', unsure-if: {undefined: a, because: x}", "no 'defines' entry"),
                ("guid: true, unverified-if: {match: a, because: x}", "needs a reference with 'path'")]:
            game = self.game()
            game.write("assetlint.yaml", f"files: [{{match: a, format: json, references: [{{at: $.a, {reference}}}]}}]")
            self.assertRegex(game.run("check").stderr, rf"assetlint.yaml:1:\d+: .*{complaint}")
