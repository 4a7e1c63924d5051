"""Each ready configuration is silent on its fixture, and notices each kind of loss."""

from support import ROOT, GameTest

FRAME = "sprites/sMoth/3f9a1c52-7be0-4d18-a6c3-0e5d92b7f481.png"
# For each file that is removed, the finding's severity and where it stands.
LOSSES = {
    "cocos-creator": {"assets/art/kite.png assets/art/kite.png.meta": "warning assets/beach.scene"},
    "defold": {"main/main.collection": "error game.project", "main/snail.go": "error main/main.collection",
               "main/snail.atlas": "error main/snail.go", "main/snail.png": "error main/snail.atlas"},
    "gamemaker": {"objects/oMoth": "error Moth.yyp", FRAME: "error sprites/sMoth/sMoth.yy",
                  "sounds/aFlap/aFlap.ogg": "error sounds/aFlap/aFlap.yy", "datafiles": "warning Moth.yyp"},
    "gltf": {"models/crate.bin": "error models/crate.gltf", "textures": "error models/crate.gltf"},
    "ldtk": {"rock.png": "error cave.ldtk", "mine": "error mine.ldtk"},
    "love": {"art": "error main.lua", "hoot.ogg": "error main.lua"},
    "minecraft": {"assets/tin/textures/block/ore.png": "warning assets/tin/models/block/ore.json",
                  "assets/tin/models/block/ore.json": "warning assets/tin/blockstates/ore.json",
                  "assets/tin/sounds/clink.ogg": "warning assets/tin/sounds.json",
                  "assets/tin/sounds/clank.ogg": "warning assets/tin/sounds.json"},
    "monogame": {"Content/Art/eel.png": "error Content/Content.mgcb", "Content/Art/reed.xnb": "warning Pond.cs",
                 "Content/splash.ogg": "error Content/Content.mgcb"},
    "renpy": {"game/images/pier.png": "error game/script.rpy", "game/audio/surf.ogg": "warning game/script.rpy"},
    "rpg-maker": {"img/titles1/Fen.png": "error data/System.json", "audio/se/Door.ogg": "error data/Map001.json",
                  "data/Map001.json": "warning data/MapInfos.json"},
    "tiled": {"tiles/water.tsx": "error maps/pond.tmx", "tiles/water.png": "error tiles/water.tsx",
              "maps/sky.png": "error maps/pond.tmx", "maps/frog.tx": "error maps/pond.tmx",
              "tiles/reeds.tsj": "error maps/marsh.tmj", "tiles/reed.png": "error tiles/reeds.tsj",
              "maps/marsh.tmj": "error maps/all.world"},
}


class Presets(GameTest):
    def test_every_preset_is_tested(self):
        self.assertEqual(sorted(path.stem for path in (ROOT / "presets").iterdir()), sorted(LOSSES))

    def test_each_loss_is_one_finding(self):
        for preset, losses in LOSSES.items():
            self.assertEqual(self.game(f"custom/{preset}").faults(), [])
            for lost, expected in losses.items():
                with self.subTest(f"{preset}: {lost}"):
                    game = self.game(f"custom/{preset}")
                    game.remove(*lost.split())
                    self.assertEqual([fault.split(":")[0] for fault in game.faults()],
                                     [expected.replace(" ", " missing-asset ")])

    def test_a_marker_file_applies_its_preset(self):
        for preset in ("defold", "gamemaker", "monogame", "renpy", "rpg-maker"):
            with self.subTest(preset):
                game = self.game(f"custom/{preset}")
                lost, expected = next(iter(LOSSES[preset].items()))
                game.remove("assetlint.yaml")
                self.assertEqual(game.faults(), [])
                game.remove(lost)
                self.assertEqual([fault.split(":")[0] for fault in game.faults()],
                                 [expected.replace(" ", " missing-asset ")])

    def test_a_marked_game_is_checked_beside_another_project_but_not_inside_one(self):
        game = self.game()
        game.write("tool/project.godot", "config_version=5\n")
        for folder in "owl", "tool/sample":
            game.write(f"{folder}/conf.lua", "")
            game.write(f"{folder}/main.lua", 'love.graphics.newImage("gone.png")')
        self.assertEqual(game.faults(), ["error missing-asset owl/main.lua:1"])
        self.assertEqual(game.faults("--engine", "custom", cwd="owl"), ["error missing-asset main.lua:1"])

    def test_a_marker_inside_a_project_makes_none_above_it(self):
        game = self.game("custom/monogame")
        game.move("assetlint.yaml", "Content/assetlint.yaml")
        self.assertEqual([project["root"] for project in game.report()["projects"]], ["Content"])

    def test_init_above_a_marked_game_writes_into_that_game(self):
        game = self.game()
        game.write("owl/conf.lua", "")
        game.write("owl/main.lua", "")
        game.run("init")
        self.assertIn('extends: ["love"]', game.read("owl/assetlint.yaml"))

    def test_init_leaves_its_sidecars_to_a_preset(self):
        game = self.game("custom/cocos-creator")
        for name in "abcdef":
            game.write(f"assets/{name}.txt", "")
            game.write(f"assets/{name}.txt.meta", f'{{"uuid": "{name * 8}-1111-4222-8333-444444444444"}}')
        self.assertNotIn("sidecars:", game.run("init", "--dry-run").stdout)

    def test_an_absent_main_file_warns(self):
        for preset, main in ("defold", "game.project"), ("gamemaker", "Moth.yyp"), ("rpg-maker", "data/System.json"):
            game = self.game(f"custom/{preset}")
            game.remove(main)
            self.assertEqual([fault.split(":")[0] for fault in game.faults()], ["warning unused-config assetlint.yaml"])

    def test_a_folder_that_the_base_had_is_no_library_s(self):
        for preset, lost, fault in [("defold", "main", "error missing-asset game.project"),
                                    ("rpg-maker", "img/titles1", "warning missing-asset data/System.json")]:
            game = self.game(f"custom/{preset}")
            for command in ("init", "-q"), ("add", "."), ("commit", "-qm", "first"):
                game.git(*command)
            game.remove(lost)
            self.assertEqual(game.faults(), [])
            self.assertEqual([found.split(":")[0] for found in game.faults("--since", "HEAD")], [fault])

    def test_mv_and_fix_need_no_configuration_either(self):
        game = self.game("custom/love")
        game.remove("assetlint.yaml")
        game.write("conf.lua", "")
        self.assertEqual(game.run("mv", "hoot.ogg", "call.ogg").returncode, 0)
        game.edit("main.lua", "call.ogg", "Call.ogg")
        game.run("fix")
        self.assertIn("call.ogg", game.read("main.lua"))
        self.assertIn("would no longer be recognised", game.run("mv", "conf.lua", "old/").stderr)

    def test_a_renpy_game_that_loads_from_elsewhere_has_its_misses_unverified(self):
        for path, text, reason in [("game/images.rpa", "RPA-3.0", "archives"),
                                   ("game/code/paths.rpy", 'define config.search_prefixes = ["x/"]', "of its own")]:
            game = self.game("custom/renpy")
            game.remove("game/images/pier.png")
            game.write(path, text)
            self.assertEqual(game.faults(), [])
            self.assertIn(reason, game.run("check", "--notes").stdout)

    def test_a_renpy_image_that_is_never_shown_only_warns(self):
        game = self.game("custom/renpy")
        game.write("game/more.rpy", 'image bg  cove = "cove.png"\nimage bg reef = "reef.png"\nscene bg reef')
        self.assertEqual(game.faults(), ["warning missing-asset game/more.rpy:1",
                                         "error missing-asset game/more.rpy:2"])

    def test_a_defold_library_may_share_a_folder_but_has_no_file_that_was_the_project_s(self):
        game = self.game("custom/defold")
        game.write("game.project", game.read("game.project") + "[project]\ndependencies#0 = one.zip\n")
        game.git("init", "-q")
        game.git("add", ".")
        game.git("commit", "-qm", "first")
        game.remove("main/snail.png")
        self.assertRegex(game.faults()[0], "^warning missing-asset main/snail.atlas")
        self.assertRegex(game.faults("--since", "HEAD")[0], "^error missing-asset main/snail.atlas")
        game.edit("game.project", "one.zip", "two.zip")
        self.assertRegex(game.faults("--since", "HEAD")[0], "^warning missing-asset main/snail.atlas")

    def test_minecraft_takes_the_json_that_gson_takes(self):
        model, language = "assets/tin/models/block/a.json", "assets/tin/lang/a.json"
        for path, text, faults in [
                (model, r'{"credit": "Tin\'s \\", "parent": "tin:block/ore"}', []),
                (model, '{"parent": "tin:block/ore"}}', ["warning syntax-error"]),
                (model, '{"ambientocclusion": False, "credit": NULL, "parent": "tin:block/ore"}', []),
                (model, '{"ambientocclusion": Falsy}', ["error syntax-error"]),
                (model, "{parent: 1}", ["error syntax-error"]),
                (language, "{tin.ore: 'Ore'}", ["warning syntax-error"]),
                (language, '{"a": "b" "c": "d"}', ["error syntax-error"])]:
            game = self.game("custom/minecraft")
            game.write(path, text)
            self.assertEqual(game.faults(), [f"{fault} {path}:1" for fault in faults])

    def test_an_escaped_apostrophe_is_one_character_of_a_name(self):
        game = self.game()
        game.write("assetlint.yaml", "files: [{match: a.json, format: json, allow: escaped-apostrophe,"
                                     " references: [{at: '$[*]', path: '{}'}]}]")
        game.write("a.json", r'["king\'s.txt", "queen\'s.txt"]')
        game.write("king's.txt", "")
        self.assertEqual([(f["target"], f["column"]) for f in game.findings()], [("queen's.txt", 17)])

    def test_a_file_that_the_editor_left_behind_is_not_checked(self):
        stale_map = '{"events": [null, {"pages": [{"image": {"characterName": "Gone"}}]}]}'
        for preset, path, text in [("rpg-maker", "data/Map003.json", stale_map), ("rpg-maker", "data/Map003.json", "{"),
                                   ("gamemaker", "objects/oOld/oOld.yy", "{")]:
            game = self.game(f"custom/{preset}")
            game.write(path, text)
            self.assertEqual(game.faults(), [])
        game = self.game("custom/rpg-maker")
        game.write("data/Map002.json", "{")
        self.assertEqual(game.faults(), ["error syntax-error data/Map002.json:1"])

    def test_rpg_maker_needs_the_maps_of_its_start_and_its_transfers(self):
        game = self.game("custom/rpg-maker")
        game.edit("data/System.json", "{", '{"startMapId":2,')
        game.remove("data/Map002.json")
        self.assertEqual([f.split(":")[0] for f in game.faults() if "error" in f],
                         ["error missing-asset data/Map001.json", "error missing-asset data/System.json"])

    def test_monogame_only_warns_of_a_source_that_a_build_may_not_need(self):
        for text, rule in [("$if Demo=1\n/build:demo.png\n$endif", "missing-asset"),
                           ("/workingDir:../Art\n/build:demo.png", "missing-asset"),
                           ("\n/build:art/Eel.png", "case-mismatch")]:
            game = self.game("custom/monogame")
            game.write("Content/More.mgcb", text)
            self.assertEqual(game.faults(), [f"warning {rule} Content/More.mgcb:2"])

    def test_a_name_that_may_be_a_part_or_guarded_is_no_error(self):
        for preset, path, text, faults in [
                ("renpy", "game/more.rpy", 'define gallery = ["one.png"]', ["warning missing-asset game/more.rpy:1"]),
                ("love", "shot.lua", 'if love.filesystem.getInfo(name) then love.graphics.newImage("shot.png") end',
                 ["warning missing-asset shot.lua:1"]),
                ("love", "dlc.lua", 'love.filesystem.mount(zip, "dlc") love.graphics.newImage("dlc/a.png")',
                 ["warning missing-asset dlc.lua:1"]),
                ("love", "own.lua", 'function love.graphics.newImage(name) end love.graphics.newImage("a.png")',
                 ["warning missing-asset own.lua:1"]),
                ("renpy", "game/more.rpy", 'screen a:\n    text "a.jpg"\n$ re.match("bg/(.+).png", x)', []),
                ("defold", "main/snail.go", '# component: "/main/old.script"', []),
                ("gltf", "a.gltf", '{"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", '
                                   '"extensions": {"EXT_meshopt_compression": {"fallback": true}}}]}',
                 ["warning missing-asset a.gltf:1"]),
                ("gamemaker", "objects/oMoth/oMoth.yy", '{"spriteId": {"link": "kit", "path": "sprites/a/a.yy"}}', []),
                ("love", "libs/anim/examples/walk.lua", 'love.graphics.newImage("media/a.png")', []),
                ("love", "lib/anim/main.lua", 'love.graphics.newImage("media/a.png")', [])]:
            game = self.game(f"custom/{preset}")
            game.write(path, text)
            self.assertEqual(game.faults(), faults)

    def test_a_gamemaker_frame_with_two_names_may_have_either(self):
        frame = FRAME.split("/")[-1].removesuffix(".png")
        for first, second, faults in [(frame, "b", []), ("a", frame, []), ("a", "b", ["warning"]),
                                      ("a", "a", ["error"]), ("", "a", ["error"])]:
            game = self.game("custom/gamemaker")
            game.write("sprites/sMoth/sMoth.yy", f'{{"frames": [{{"%Name": "{first}", "name": "{second}"}}]}}')
            self.assertEqual([fault.split()[0] for fault in game.faults()], faults, (first, second))

    def test_old_minecraft_looks_for_the_model_of_a_state_among_the_blocks(self):
        for pack_format, faults in (3, []), (34, ["warning missing-asset assets/tin/blockstates/ore.json:1"]):
            game = self.game("custom/minecraft")
            game.write("pack.mcmeta", f'{{"pack": {{"pack_format": {pack_format}}}}}')
            game.write("assets/tin/blockstates/ore.json", '{"variants": {"normal": {"model": "tin:ore"}}}')
            self.assertEqual(game.faults(), faults)

    def test_a_marker_is_found_from_above_and_from_below(self):
        game = self.game()
        game.write("packs/tin/pack.mcmeta", "{}")
        game.write("packs/tin/assets/tin/lang/en_us.json", "{")
        for folder in (".", "packs/tin/assets"):
            self.assertEqual([f["rule"] for f in game.findings(cwd=folder) if f["severity"] == "error"],
                             ["syntax-error"])

    def test_the_two_resource_folders_of_a_mod_are_one_project(self):
        game = self.game()
        game.write("src/generated/resources/pack.mcmeta", "{}")
        game.write("src/generated/resources/assets/tin/models/a.json", '{"parent": "tin:b"}')
        game.write("src/main/resources/assets/tin/models/b.json", '{"parent": "tin:c"}')
        self.assertEqual([f["target"] for f in game.findings()], ["c"])

    def test_mv_leaves_the_files_that_the_engine_finds_by_their_place(self):
        game = self.game("custom/love")
        game.write("conf.lua", "function love.conf(t) end\n")
        for name in ("main.lua", "conf.lua"):
            done = game.run("mv", name, "code/")
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"the engine looks for this file at '{name}'", done.stderr)

    def test_the_main_file_of_another_engine_may_move(self):
        game = self.game("custom/defold")
        game.write("conf.lua", "return {}\n")
        self.assertEqual(game.run("mv", "conf.lua", "tools.lua").returncode, 0)

    def test_love_may_load_a_picture_that_it_has_saved(self):
        game = self.game("custom/love")
        game.write("shot.lua", 'love.graphics.captureScreenshot("shot.png")\nlove.graphics.newImage("shot.png")\n')
        self.assertEqual(game.faults(), ["warning missing-asset shot.lua:2"])
        game.edit("shot.lua", 'Screenshot("shot.png', 'Screenshot(os.time() .. ".png')
        self.assertEqual(game.faults(), ["error missing-asset shot.lua:2"])

    def test_love_doubts_a_path_with_dots(self):
        game = self.game("custom/love")
        game.edit("main.lua", "art/owl", "./art/owl")
        self.assertEqual(game.faults(), ["warning unportable-path main.lua:2"])

    def test_the_sidecar_of_an_empty_folder_is_only_a_warning_in_cocos(self):
        game = self.game("custom/cocos-creator")
        game.write("assets/spare.meta", '{"uuid": "0b6e41d7-52c8-4f19-93aa-e7c10d85b264"}')
        self.assertEqual(game.faults(), ["warning orphan-meta assets/spare.meta"])

    def test_rules_raise_a_preset_s_warning(self):
        game = self.game("custom/minecraft")
        game.write("assetlint.yaml", "extends: minecraft\nrules: { missing-asset: error }\n")
        game.remove("assets/tin/sounds/clink.ogg")
        self.assertEqual(game.faults(), ["error missing-asset assets/tin/sounds.json:4"])

    def test_the_panel_that_comes_with_cocos_is_not_missing(self):
        game = self.game("custom/cocos-creator")
        for start, faults in (("9bbda31e", []), ("9bbda31f", ["warning missing-asset assets/a.prefab:1"])):
            game.write("assets/a.prefab", f'{{"__uuid__": "{start}-ad49-43c9-aaf2-f7d9896bac69"}}')
            game.write("assets/a.prefab.meta", '{"uuid": "a"}')
            self.assertEqual(game.faults(), faults)

    def test_what_a_preset_brings_is_never_unused_config(self):
        game = self.game()
        game.write("assetlint.yaml", f"extends: [{', '.join(LOSSES)}]\n")
        self.assertEqual(game.findings(), [])

    def test_a_preset_above_its_game_says_so_and_raises_no_false_alarm(self):
        for preset in ("cocos-creator", "defold", "gamemaker", "love", "minecraft"):
            with self.subTest(preset):
                game = self.game(f"custom/{preset}")
                for path in list(game.root.iterdir()):
                    if path.name != "assetlint.yaml":
                        game.move(path.name, f"games/one/{path.name}")
                found = [f for f in game.findings() if f["severity"] != "note"]
                self.assertEqual([(f["rule"], f["help"]) for f in found],
                                 [("unused-config", "move assetlint.yaml into 'games/one'")])

    def test_games_further_down_silence_only_their_own_files(self):
        game = self.game("custom/love")
        for demo in ("one", "two"):
            game.write(f"lib/{demo}/main.lua", 'love.graphics.newImage("demo.png")')
        game.move("main.lua", "game.lua")
        game.remove("art/owl.png")
        self.assertEqual([f for f in game.faults() if "error" in f], ["error missing-asset game.lua:2"])

    def test_a_copy_further_down_does_not_move_the_root(self):
        game = self.game("custom/minecraft")
        game.move("assets/tin/models", "overlay/assets/tin/models")
        game.remove("assets/tin/sounds/clink.ogg")
        self.assertEqual(game.faults(), ["warning missing-asset assets/tin/sounds.json:4"])

    def test_a_misspelt_name_is_refused(self):
        game = self.game()
        game.write("assetlint.yaml", "extends: [tilde]\n")
        self.assertRegex(game.run().stderr, r"(?s)assetlint.yaml:1:11: .*did you mean 'tiled'")
