"""`mv`: what it rewrites, what it keeps, and what it refuses."""

import json
import os

from editing import CONFIG, HERO, EditTest, state, tally
from test_godot_binary import resource

STAR = "art/star.png"


class Spellings(EditTest):
    def test_each_reference_keeps_its_own_spelling(self):
        def level(path, near, uri, name):
            return json.dumps({"paths": [path], "near": [near, f"./{near}"], "uris": [uri], "names": [name],
                               "guids": [HERO]})

        game = self.small()
        game.write("a/b.json", level("art/hero.png", "../art/hero.png", "../art/hero.png", "hero"))
        self.there_and_back(game, "art/hero.png", "art/my star.png", {
            "a/b.json": level("art/my star.png", "../art/my star.png", "../art/my%20star.png", "my star"),
            "art/my star.png.meta": json.dumps({"guid": HERO, "source": "art/my star.png"})})

    def test_a_url_with_a_bare_space_keeps_it(self):
        game = self.small()
        self.add_art(game, "art/a b.png", "1" * 32)
        game.write("level.json", '{"uris": ["art/a b.png", "art/a%20b.png"]}')
        self.there_and_back(game, "art/a b.png", "art/c d.png",
                            {"level.json": '{"uris": ["art/c d.png", "art/c%20d.png"]}'})

    def test_a_moved_file_keeps_its_relative_references(self):
        game = self.small()
        game.write("a/b.json", '{"near": ["c.json", "../art/hero.png", "gone.png"]}')
        game.write("a/c.json", "{}")
        self.there_and_back(game, "a/b.json", "b.json",
                            {"b.json": '{"near": ["a/c.json", "art/hero.png", "gone.png"]}'})
        self.there_and_back(game, "a", "x/y", {"x/y/b.json": '{"near": ["c.json", "../../art/hero.png", "gone.png"]}'})

    def test_line_ends_marks_and_modes_stay(self):
        game = self.small()
        text = "\ufeff# \U0001f600\r\npath:   '{}'  # art/hero.png"
        encodings = ("utf-8", "utf-16-le", "utf-16-be")
        for encoding in encodings:
            game.write(f"{encoding}.yml", text.format("art/hero.png").encode(encoding))
        (game.root / "utf-8.yml").chmod(0o755)
        self.there_and_back(game, "art/hero.png", "art/é.png",
                            {f"{encoding}.yml": text.format("art/é.png").encode(encoding) for encoding in encodings})

    def test_a_name_is_escaped_as_its_place_needs(self):
        game = self.small()
        game.write("level.json", r'{"paths": ["art\/hero.png"]}')
        game.write("spare.yml", "- path: 'art/hero.png'\n- path: \"art/hero.png\"\n- path: art/hero.png\n")
        self.there_and_back(game, "art/hero.png", "art/o'k.png", {
            "level.json": '{"paths": ["art\\/o\'k.png"]}',
            "spare.yml": "- path: 'art/o''k.png'\n- path: \"art/o'k.png\"\n- path: art/o'k.png\n"})
        self.succeed(game, "mv", "art/hero.png", "art/no #1.png")
        self.assertIn('- path: "art/no #1.png"\n- path: "art/no #1.png"\n', game.read("spare.yml"))

    def test_a_change_of_case_alone(self):
        self.there_and_back(self.small(), "art/hero.png", "art/Hero.png", {"level.json": '{"paths": ["art/Hero.png"]}'})

    def test_a_file_behind_a_link_is_edited_where_it_is(self):
        game = self.small()
        (game.root / "alias.json").symlink_to("level.json")
        self.there_and_back(game, "art/hero.png", STAR, {"alias.json": f'{{"paths": ["{STAR}"]}}'})

    def test_globs_that_spell_the_path_follow(self):
        game = self.small()
        game.write("assetlint.yaml", CONFIG + "keep: [art/hero.png, '*.png']\n")
        self.there_and_back(game, "art", "pictures", {
            "assetlint.yaml": CONFIG.replace("art/**", "pictures/**") + "keep: [pictures/hero.png, '*.png']\n"})

    def test_godot_does_not_take_the_baseline_for_content(self):
        game = self.game("godot/healthy")
        game.write("old.gd", 'extends Node\nconst A = preload("res://art/Gull.png")\n')
        game.run("--write-baseline")
        self.assertNotIn("baseline", game.run("graph").stdout)
        self.succeed(game, "mv", "old.gd", "art/old.gd")
        self.assertEqual(game.faults(), [])

    def test_the_hook_passes_a_move_that_rewrites_an_old_fault(self):
        for fixture, *move in ("godot/paths", "seas", "bays"), ("custom/broken", "content/sky.png", "content/sun.png"):
            game = self.repository(fixture)
            game.commit()
            self.succeed(game, "mv", *move)
            game.stage()
            self.assertEqual(game.faults("--staged", "--since", "HEAD"), [])

    def test_the_baseline_follows(self):
        game = self.small()
        game.remove("art/hero.png.meta")
        game.write("old.json", '{"paths": ["gone.png"]}')
        game.run("--write-baseline")
        before = state(game)
        moves = [("art/hero.png", STAR), ("old.json", "a/new.json")]
        for move in moves:
            self.succeed(game, "mv", *move)
        self.assertEqual(game.faults(), [])
        self.assertEqual(len(game.faults("--no-baseline")), 2)
        for move in moves:
            self.succeed(game, "mv", *reversed(move))
        self.assertEqual(state(game), before)

    def test_another_project_of_the_repository_follows(self):
        game = self.repository()
        game.write("shared/a.png", "")
        for name in ("one", "two"):
            game.write(f"{name}/assetlint.yaml", CONFIG)
            game.write(f"{name}/level.json", '{"near": ["../shared/a.png"]}')
        self.succeed(game, "mv", "../shared/a.png", ".", cwd="one")
        self.assertEqual([game.read("one/level.json"), game.read("two/level.json")],
                         ['{"near": ["a.png"]}', '{"near": ["../one/a.png"]}'])


class Engines(EditTest):
    def find(self, game, pattern):
        return str(min(game.root.glob(pattern)).relative_to(game.root))

    def test_palico_renames_the_meta_and_every_use(self):
        game = self.game("palico/healthy")
        source = self.find(game, "Orchard/**/button.png")
        self.succeed(game, "mv", source, "Orchard/Assets/Ui/knob.png")
        meta = json.loads(game.read("Orchard/Assets/Ui/knob.png.meta"))
        self.assertEqual((meta["Asset"], meta["FileName"]), ("Ui/knob.png", "knob.png"))
        self.assertEqual(game.faults(), [])

    def test_unity_gets_a_meta_for_each_new_folder(self):
        game = self.game("unity/healthy")
        meta = game.read("Assets/Art/Brass.mat.meta")
        self.succeed(game, "mv", "Assets/Art/Brass.mat", "Assets/A/B/")
        self.assertEqual(game.read("Assets/A/B/Brass.mat.meta"), meta)
        self.assertIn("folderAsset: yes", game.read("Assets/A/B.meta"))
        self.succeed(game, "mv", "Assets/A", "Assets/C")
        self.succeed(game, "mv", "Assets/C/B/Brass.mat", "Assets/A/B/")
        self.assertTrue((game.root / "Assets/C.meta").exists())
        self.assertEqual(game.faults(), [])

    def test_godot_translations_follow_their_table(self):
        game = self.game("godot/healthy")
        self.succeed(game, "mv", "text/lines.csv", "words.csv")
        self.assertIn('"res://words.en.translation"', game.read("project.godot"))
        self.assertIn('source_file="res://words.csv"', game.read("words.csv.import"))

    def test_godot_takes_committed_translations_along(self):
        game = self.game("godot/healthy")
        content = b"RSRC" + resource()
        game.write("text/lines.en.translation", content)
        self.there_and_back(game, "text/lines.csv", "words.csv", {
            "words.en.translation": content,
            "project.godot": game.read("project.godot").replace("text/lines.", "words."),
            "words.csv.import": game.read("text/lines.csv.import").replace("text/lines.", "words.")})

    def test_godot_follows_a_path_with_json_escapes(self):
        game = self.game("godot/healthy")
        game.write("art/é.tres", '[gd_resource type="Resource" format=3]\n[resource]\n')
        text = r'["res:\/\/%s\/\u00e9.tres", "res://%s/\u00e9.tres", "res:\/", "res://%s/é.tres"]'
        game.write("data/more.json", text % (("art",) * 3))
        self.there_and_back(game, "art/é.tres", "ui/é.tres", {"data/more.json": text % (("ui",) * 3)})

    def test_ldtk_rewrites_the_copies_of_a_path(self):
        game = self.game("custom/ldtk")
        game.edit("cave.ldtk", '"layerDefUid": 3,', '"layerDefUid": 3, "__tilesetRelPath": "rock.png",')
        game.write("mine/Shaft.ldtkl",
                   '{"bgRelPath": "rock.png", "layerInstances": [{"__tilesetRelPath": "rock.png"}]}')
        self.there_and_back(game, "rock.png", "art/ore.png", {
            path: game.read(path).replace("rock.png", "art/ore.png") for path in ("cave.ldtk", "mine/Shaft.ldtkl")})

    def test_ldtk_takes_its_folder_of_levels_along(self):
        game = self.game("custom/ldtk")
        game.write("mine/Shaft.ldtkl", '{"bgRelPath": "rock.png", "layerInstances": []}')
        self.there_and_back(game, "mine.ldtk", "maps/pit.ldtk", {
            "maps/pit.ldtk": game.read("mine.ldtk").replace("mine/", "pit/"),
            "maps/pit/Shaft.ldtkl": '{"bgRelPath": "../rock.png", "layerInstances": []}'})
        self.refuse(game, ("mv", "mine", "mine2"), "mine/Shaft.ldtkl: this belongs with")
        self.succeed(game, "mv", "--force", "mine", "mine2")
        self.there_and_back(game, "mine.ldtk", "pit.ldtk", {"pit.ldtk": game.read("mine.ldtk")})

    def test_a_file_named_after_the_whole_name_goes_along(self):
        game = self.small()
        game.write("art/hero.png.mcmeta", "{}")
        game.write("art/hero.png.json", "{}")
        self.there_and_back(game, "art/hero.png", STAR, {"art/star.png.mcmeta": "{}", "art/hero.png.json": "{}"})

    def test_sosage_takes_translated_images_along(self):
        game = self.game("sosage/healthy")
        self.succeed(game, "mv", "data/images/scenery/banner.png", "data/images/scenery/flag.png")
        self.assertTrue((game.root / "data/images/scenery/flag.fr_FR.png").exists())

    def test_sosage_rewrites_a_function_and_not_its_calls(self):
        game = self.game("sosage/healthy")
        game.edit("data/data/init.yaml", "      - goto: []\n", "      - goto: []\n      - look: [ guard ]\n")
        findings = tally(game)
        self.succeed(game, "mv", "data/data/characters/guard.yaml", "data/data/characters/warden.yaml")
        self.assertIn("look: [ warden ]", game.read("data/data/init.yaml"))
        self.assertEqual(tally(game), findings)

    def test_sosage_renames_an_item_with_its_file(self):
        game = self.game("sosage/healthy")
        self.succeed(game, "mv", "data/data/characters/guard.yaml", "data/data/characters/warden.yaml")
        self.assertIn("warden", game.read("data/data/rooms/hall.yaml"))
        self.assertFalse(tally(game))


class FromTheRoot(EditTest):
    def test_res_paths_start_at_the_project_around_the_working_directory(self):
        game, twin = self.game("godot/healthy"), self.game("godot/healthy")
        self.succeed(game, "mv", "res://art/gull.png", "res://new/", cwd="scenes")
        self.succeed(game, "mv", "../art/lamp.png", "res://", cwd="scenes")
        self.succeed(twin, "mv", "art/gull.png", "new/gull.png")
        self.succeed(twin, "mv", "art/lamp.png", "lamp.png")
        self.assertEqual(state(game), state(twin))
        self.refuse(game, ("mv", "res://icon.png", "res://../icon.png"), "outside", status=2)

    def test_above_the_projects_there_must_be_only_one(self):
        game = self.repository()
        for name in ("one", "two"):
            game.write(f"{name}/assetlint.yaml", CONFIG)
            game.write(f"{name}/a.png", "")
            if name == "one":
                self.assertIn("one/a.png -> one/b.png", self.succeed(game, "mv", "res://a.png", "res://b.png"))
        self.refuse(game, ("mv", "res://a.png", "res://b.png"), "in which project", status=2)
        self.assertIn("two/a.png -> two/b.png", self.succeed(game, "mv", "two/a.png", "res://b.png"))


class NewNames(EditTest):
    def warnings(self, game, source, target):
        answer = json.loads(self.succeed(game, "mv", "--format=json", source, target))
        return [f"{w['path']}:{w.get('line', '')}: {w['message']}" for w in answer["warnings"]]

    def test_an_extension_that_changes_or_goes(self):
        game = self.small()
        game.write("level.json", '{"names": ["hero"]}')
        self.refuse(game, ("mv", "art/hero.png", "art/star.jpg"), "this is a '.png' file and is not converted")
        self.assert_status(game.run("mv", "--force", "art/hero.png", "art/star.jpg"), 0, "art/star.jpg: warning: ")
        self.assertEqual(game.read("level.json"), '{"names": ["star"]}')
        self.assertEqual(self.warnings(game, "art/star.jpg", "art/star.png"), [])
        game.write("level.json", '{"paths": ["art/star.png"]}')
        self.assertEqual(self.warnings(game, "art/star.png", "art/star.PNG"), [])
        self.refuse(game, ("mv", "art/star.PNG", "art/people"), "end its name with '/'")

    def test_a_class_that_is_named_after_its_file(self):
        game = self.game("unity/healthy")
        game.write("Assets/Code/Walker.cs", "// class Runner\npublic class Walker {}\n")
        self.assertEqual(self.warnings(game, "Assets/Code", "Assets/Source"), [])
        move = ("Assets/Source/Walker.cs", "Assets/Source/Runner.cs")
        self.refuse(game, ("mv", *move), "Walker.cs:2:14: the class 'Walker'", "rename it to 'Runner'")
        game.edit(move[0], "class Walker", "class Runner")
        self.assertEqual(self.warnings(game, *move), [])

    def test_a_companion_that_leaves_its_owner(self):
        game = self.game("sosage/healthy")
        self.assertEqual(self.warnings(game, "data/images/scenery/banner.png", "data/images/scenery/flag.png"), [])
        self.assert_status(game.run("mv", "--force", "data/images/scenery/flag.fr_FR.png", "data/images/"), 0,
                           "belongs with 'flag.png'")


class Refusals(EditTest):
    def test_a_reference_that_cannot_follow(self):
        game = self.small()
        game.write("level.json", '{\n"names": ["hero"]}')
        self.refuse(game, ("mv", "art/hero.png", "hero.png"), "level.json:2:11", "only in 'art'", "--force")
        self.refuse(game, ("mv", "art/hero.png", "art/hero.gif"), "NAME.png")
        answer = json.loads(game.run("mv", "--format", "json", "art/hero.png", "hero.png").stdout)
        self.assertEqual((answer["changes"], answer["refusals"][0]["line"]), ([], 2))
        self.succeed(game, "mv", "--force", "art/hero.png", "art/hero.gif")
        self.assertEqual(game.faults(), ["error missing-asset level.json:2"])

    def test_a_file_that_does_not_parse_and_may_name_it(self):
        game = self.small()
        for text in ('{"paths": ["art/hero.png"', '<<<<<<< a\n{"names": ["hero"]}\n=======\n{}\n>>>>>>> b\n'):
            game.write("broken.json", text)
            self.refuse(game, ["mv", "art/hero.png", STAR], "broken.json:", "is not rewritten", "--force")
        game.write("broken.json", '{"paths": ["art/other.png"')
        self.succeed(game, "mv", "art/hero.png", STAR)

    def test_a_name_that_the_engine_would_misread(self):
        game = self.small()
        game.write("spare.lua", "load('art/hero.png')")
        self.refuse(game, ("mv", "art/hero.png", "art/o'k.png"), "spare.lua")

    def test_a_move_that_would_add_a_finding(self):
        game = self.small()
        self.add_art(game, STAR, "1" * 32)
        self.refuse(game, ("mv", "art/hero.png", "art/Star.png"), "case-collision")
        self.refuse(game, ("mv", "art/hero.png", "art/aux.png"), "unportable-path")
        self.refuse(game, ("mv", "assetlint.yaml", "old.yaml"), "no longer be recognised")
        self.refuse(game, ("mv", "art/hero.png.meta", "art/x.png.meta"), "move 'hero.png'")

    def test_nothing_is_overwritten_even_by_force(self):
        game = self.small()
        game.write("art/star.png.meta", "{}")
        (game.root / "dangling").symlink_to("nowhere")
        for target in ("level.json", STAR, "dangling", "art/hero.png", "art"):
            self.refuse(game, ("mv", "--force", "art/hero.png", target), "exists already")
        self.refuse(game, ("mv", "art", "art/inner"), "into itself")
        self.refuse(game, ("mv", "art/hero.png", "level.json/a.png"), "not a folder")
        self.refuse(game, ("mv", "art/hero.png", ".git/a.png"), "outside")

    def test_nothing_leaves_the_tree(self):
        game = self.small()
        outside = game.root.parent / "outside"
        outside.mkdir()
        (game.root / "door").symlink_to(outside)
        for target in ("../outside/a.png", "door/a.png", "door/new/a.png"):
            self.refuse(game, ("mv", "art/hero.png", target), "outside", status=2)
        for target in ("door", "door/"):
            self.refuse(game, ("mv", "art/hero.png", target), "door")
        self.assertEqual(os.listdir(outside), [])

    def test_bad_operands(self):
        self.refuse(self.small(), ("mv", "art"), "two paths", status=2)
        self.refuse(self.small(), ("mv", "art/hero.png", ""), "two paths", status=2)
        self.refuse(self.small(), ("mv", "nothing", "a"), "cannot find 'nothing'", status=2)


class Output(EditTest):
    def test_a_dry_run_is_a_diff_that_git_applies(self):
        for source, target in (("art/hero.png", "art/new one/é.png"), ("art", "a b")):
            game, other = self.small(), self.small()
            for each in (game, other):
                each.write("long.json", '{"paths": ["art/hero.png",\r\n' + '"level.json",\r\n' * 9 + '"art/hero.png"]}')
            before = state(game)
            self.assert_status(game.shell(f"assetlint mv --dry-run '{source}' '{target}' > ../diff"), 0)
            self.assertEqual(state(game), before)
            game.git("apply", "../diff")
            self.succeed(other, "mv", source, target)
            self.assertEqual(state(game), state(other))

    def test_json_lists_the_changes_from_the_working_directory(self):
        answer = json.loads(self.succeed(self.small(), "mv", "--format=json", "hero.png", "star.png", cwd="art"))
        self.assertEqual(answer["changes"], [
            {"action": "edit", "path": "hero.png.meta"}, {"action": "edit", "path": "../level.json"},
            {"action": "move", "path": "hero.png", "to": "star.png"},
            {"action": "move", "path": "hero.png.meta", "to": "star.png.meta"}])

    def test_a_terminal_gets_no_control_characters(self):
        game = self.small()
        game.write("spare.lua", "load('art/hero.png') -- \x1b]0;title\x07")
        self.assertIn(b"\\x1b]0;title", game.run_on_terminal("mv", "--dry-run", "art/hero.png", STAR))
