"""Unity's layout and formats. The fixture's world is closed: it needs no downloaded package."""

import json

from support import GameTest, png
from unity_support import HEAD, LAMP, PLAYER, add, guid, guid_of, pointer, remove


class UnityTest(GameTest):
    def setUp(self):
        self.g = self.game("unity/healthy")

    def unused(self):
        return [f["path"] for f in self.g.findings() if f["rule"] == "unused-asset"]


class Sites(UnityTest):
    def test_only_a_main_texture_slot_is_sure_to_be_in_use(self):
        text = HEAD + "--- !u!21 &2100000\nMaterial:\n  m_SavedProperties:\n    m_TexEnvs:\n"
        for slot in ("_MainTex", "_OldMap"):
            text += f"    - {slot}:\n        m_Texture: {pointer(guid(slot))}\n"
        add(self.g, "Assets/a.mat", text)
        self.assertEqual(self.g.faults(),
                         ["error missing-asset Assets/a.mat:8", "warning missing-asset Assets/a.mat:10"])

    def test_an_override_is_soft_and_named_by_its_property(self):
        lamp = guid_of(self.g, LAMP)
        add(self.g, "Assets/a.prefab", HEAD + f"""--- !u!1001 &1
PrefabInstance:
  m_Modification:
    m_Modifications:
    - target: {pointer(lamp, 100100000)}
      propertyPath: m_Sprite
      value:
      objectReference: {pointer(guid("gone"))}
  m_SourcePrefab: {pointer(lamp, 100100000)}
""")
        self.assertEqual(self.g.faults(), ["warning missing-asset Assets/a.prefab:10"])
        self.assertIn("m_Sprite", self.g.run("--format", "short").stdout)

    def test_an_assembly_that_is_named_may_be_in_an_absent_package(self):
        add(self.g, "Assets/a.asmref", '{"reference": "Gone"}')
        self.assertEqual(self.g.faults(), ["warning missing-asset Assets/a.asmref:1"])
        self.g.write("Packages/manifest.json", '{"dependencies": {"org.example.art": "1.0.0"}}')
        self.assertEqual([f["rule"] for f in self.g.findings() if f["path"] == "Assets/a.asmref"],
                         ["unverified-reference"])


class Projects(UnityTest):
    def test_a_project_whose_version_file_is_kept_out_of_git(self):
        self.g.move("ProjectSettings/ProjectVersion.txt", "ProjectSettings/ProjectSettings.asset")
        self.assertEqual(self.g.report()["projects"], [{"root": ".", "engine": "unity"}])
        self.g.write("ProjectSettings/TagManager.asset", HEAD)
        self.g.remove("ProjectSettings/ProjectSettings.asset")
        self.assertEqual(self.g.report()["projects"], [{"root": ".", "engine": "unity"}])

    def test_caches_hidden_names_and_plugins_need_no_meta(self):
        for path in ("Library/x/package.json", "Assets/.a/b", "Assets/Old~/a", "Assets/CVS/a", "Assets/a.TMP",
                     "Packages/loose/a", "Assets/Ads.framework/Info.plist"):
            self.g.write(path, '{"unity": "2022.3"}')
        self.g.write("Assets/Ads.framework.meta", f"guid: {guid(1)}\n")
        self.assertEqual(self.g.findings(), [])

    def old_project(self):
        game = self.game()
        game.write("ProjectSettings/ProjectSettings.asset", f"{HEAD}--- !u!129 &1\nPlayerSettings:\n")
        game.write("Assets/Art/wall.png", png())
        game.write("Assets/Resources/Wall.mat",
                   f"{HEAD}--- !u!21 &2100000\nMaterial:\n  m_Texture: {pointer(guid(1))}\n")
        game.write("Library/guidmapper", b"\0")
        return game

    def test_an_old_project_may_keep_its_guids_in_the_library(self):
        game = self.old_project()
        self.assertEqual(game.faults(), ["warning partly-checked Library/guidmapper"])
        self.assertNotIn("wall.png", game.run("unused").stdout)
        game.run("fix")
        self.assertEqual(list(game.root.rglob("*.meta")), [])
        game.write("assetlint.yaml", 'engine-version: "4.1.5"\n')
        self.assertEqual(game.faults(), ["warning partly-checked Library/guidmapper"])

    def test_the_library_does_not_excuse_the_loss_of_the_last_meta(self):
        game = self.old_project()
        game.write("Assets/Art/wall.png.meta", f"guid: {guid(1)}\n")
        game.git("init")
        game.git("add", "--all")
        game.git("commit", "--message", "Add the game")
        game.remove("Assets/Art/wall.png.meta")
        self.assertIn("error missing-meta Assets/Art/wall.png", game.faults("--since", "HEAD"))

    def test_the_library_excuses_no_project_that_has_metas_or_a_later_editor(self):
        for path, text in [("Assets/Resources/Wall.mat.meta", f"guid: {guid(2)}\n"),
                           ("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 5.0.0f4\n")]:
            game = self.old_project()
            game.write(path, text)
            self.assertIn("error missing-meta Assets/Art/wall.png", game.faults())

    def test_a_shared_local_package_is_reported_once(self):
        self.g.move("Packages/kit", "kit")
        self.g.edit("Packages/manifest.json", '"com.', '"org.example.kit": "file:../../kit", "com.')
        self.g.remove("Packages/packages-lock.json")
        for name in ("Assets", "Packages", "ProjectSettings"):
            self.g.move(name, f"one/{name}")
        for name in ("Packages/manifest.json", "ProjectSettings/ProjectVersion.txt"):
            self.g.write(f"two/{name}", self.g.read(f"one/{name}"))
        self.g.write("two/Assets/.keep", "")
        self.g.write("kit/Empty.meta", f"guid: {guid(1)}\nfolderAsset: yes\n")
        self.g.write("kit/Theme.uss", 'a { b: url("gone.png"); }')
        self.assertEqual([p["root"] for p in self.g.report()["projects"]], ["one", "two"])
        self.assertEqual(self.g.faults(),
                         ["warning orphan-meta kit/Empty.meta", "warning missing-asset kit/Theme.uss:1"])
        self.assertIn("error orphan-meta Empty.meta", self.g.faults(cwd="kit"))

    def test_a_linked_folder_holds_assets(self):
        self.g.move("Assets/Prefabs", "Shared")
        (self.g.root / "Assets/Prefabs").symlink_to("../Shared")
        self.g.move("Assets/Art", "Assets/Art~")
        (self.g.root / "Assets/Art").symlink_to("Art~")
        self.assertEqual(self.g.findings(), [])


class Metas(UnityTest):
    def test_what_is_left_out_on_purpose_is_a_warning(self):
        self.g.write(".gitignore", "*.rs.meta\nSteps.wav\n")
        self.g.write("Assets/a.rs", "")
        self.g.write("Assets/StreamingAssets/a.mat", "")
        self.g.write("Assets/StreamingAssets.meta", f"guid: {guid(1)}\n")
        self.g.write("Assets/Old~.meta", f"guid: {guid(2)}\n")
        self.g.remove("Assets/Art/Steps.wav")
        self.assertEqual(self.g.faults(), [
            "warning orphan-meta Assets/Art/Steps.wav.meta", "warning orphan-meta Assets/Old~.meta",
            "warning missing-meta Assets/StreamingAssets/a.mat", "warning missing-meta Assets/a.rs"])

    def test_an_orphan_lists_what_depends_on_it(self):
        self.g.remove("Assets/Art/Steps.wav")
        (finding,) = self.g.findings()
        self.assertEqual([(r["path"], r["message"]) for r in finding["related"]],
                         [(PLAYER, "Player, Walker, steps")])

    def test_an_orphan_collides_with_nothing(self):
        self.g.write("Assets/Brass.png.meta", self.g.read("Assets/Art/Brass.png.meta"))
        self.assertEqual(self.g.faults(), ["error orphan-meta Assets/Brass.png.meta"])

    def test_a_conflict_is_the_only_finding(self):
        ours, theirs = guid_of(self.g, "Assets/Art/Steps.wav"), guid_of(self.g, LAMP)
        self.g.write("Assets/Art/Steps.wav.meta", f"<<<<<<<< a\nguid: {theirs}\n========\nguid: {ours}\n>>>>>>>> b\n")
        self.assertEqual(self.g.faults(), ["error merge-conflict Assets/Art/Steps.wav.meta:1"])

    def test_invalid_guids(self):
        for value in ("", "0" * 32, guid(1)[:31], guid(1) + "0", "g" * 32):
            self.g.write("Assets/Resources.meta", f"fileFormatVersion: 2\nguid: {value}\n")
            self.assertEqual(self.g.faults(), ["error invalid-meta Assets/Resources.meta:2"])

    def test_files_as_windows_saves_them(self):
        key = guid_of(self.g, LAMP)
        self.g.edit(f"{LAMP}.meta", key, key.upper())
        references = self.g.report()["summary"]["references"]
        for file in self.g.root.rglob("*"):
            if file.is_file() and file.suffix not in (".png", ".wav"):
                file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.g.findings(), [])
        self.assertEqual(self.g.report()["summary"]["references"], references)

    def test_names_that_collide_are_reported_at_the_assets(self):
        add(self.g, "Assets/Resources/credits.txt", "")
        self.assertEqual(self.g.faults(), ["error case-collision Assets/Resources/Credits.txt",
                                           "error case-collision Assets/Resources/credits.txt"])


class Documents(UnityTest):
    def test_each_field_has_its_severity(self):
        gone = pointer(guid(99))
        for class_id, body, severity in (
            (23, f"m_Materials:\n  - {{fileID: 0}}\n  - {gone}", "error"),
            (23, f"m_Materials: []\n  m_Others:\n  - {gone}", "warning"),
            (114, f"m_Mesh: {gone}", "warning"),
            (114, f"m_Sprite: {gone}", "error"),
            (114, f"target: {gone}", "warning"),
            (114, f"m_AssetGUID: {guid(99)}", "warning"),
            (114, f"m_Script: {pointer(guid(99), 11500000)}", "error"),
            (114, f"m_Script: {pointer(guid(99), -4711)}", None),
            (114, f'text: "a\\" b:\n    c: {gone}"', None),
            (21, f"m_TexEnvs:\n  - _BaseMap:\n      m_Texture: {gone}", "warning"),
            (21, f"m_TexEnvs:\n  - first:\n      name: _MainTex\n    second:\n      m_Texture: {gone}", "error"),
            (21, f"m_TexEnvs:\n  - _BumpMap:\n      m_Texture: {gone}", "warning"),
            (1001, f"m_Modifications:\n  - target: {gone}\n  m_RemovedComponents:\n  - {gone}", None),
            (1, f"m_Icon: {gone}", None),
        ):
            with self.subTest(body):
                add(self.g, "Assets/a.prefab", f"{HEAD}--- !u!{class_id} &1\nThing:\n  {body}\n")
                self.assertEqual([fault.split()[0] for fault in self.g.faults()], [severity] if severity else [])

    def test_a_finding_names_the_object_and_the_field(self):
        remove(self.g, "Assets/Art/Brass.mat", LAMP)
        self.g.edit(PLAYER, "m_Name: Gun", 'm_Name: "Fusil \\xE0 eau"')
        output = self.g.run("--format", "short").stdout
        self.assertIn("(Player/Fusil à eau, MeshRenderer, m_Materials)", output)
        self.assertIn("(Player/Left Lamp, PrefabInstance, m_SourcePrefab)", output)

    def test_content_decides_and_not_the_extension(self):
        text = f"{HEAD}--- !u!33 &1\nMeshFilter:\n  m_Mesh: {pointer(guid(99))}\n"
        for name in ("a.novel", "b.txt", "c.unity.orig"):
            add(self.g, f"Assets/{name}", text)
        self.assertEqual(self.g.faults(), ["error missing-asset Assets/a.novel:5"])

    def test_nothing_else_comes_from_a_file_in_conflict(self):
        remove(self.g, "Assets/Art/Brass.mat")
        self.g.edit(PLAYER, "--- !u!1001", "<<<<<<< a\n--- !u!1 &100\n=======\n>>>>>>> b\n--- !u!1001")
        self.assertEqual(self.g.faults(), [f"error merge-conflict {PLAYER}:39"])

    def test_ids(self):
        for path, old, new, fault in (
            (LAMP, "--- !u!212", "--- !u!4 &11\nTransform:\n--- !u!212", "error duplicate-id {}:13"),
            (LAMP, "m_Father: {fileID: 0}", "m_Father: {fileID: 9}", "error undefined-id {}:12"),
            (PLAYER, "  steps:", "  friend: {fileID: 9}\n  steps:", "warning undefined-id {}:21"),
            (PLAYER, "{fileID: 2100000", "{fileID: 2100002", "error undefined-id {}:38"),
            (LAMP, "-7002", "7002", "error undefined-id {}:16"),
            ("Assets/Cave.unity", f"fileID: {300 ^ 12}", f"fileID: {300 ^ 13}", "warning undefined-id {}:11"),
        ):
            with self.subTest(new):
                game = self.game("unity/healthy")
                game.edit(path, old, new)
                self.assertEqual(game.faults(), [fault.format(path)])

    def test_a_sheet_whose_ids_are_made_on_import(self):
        self.g.edit("Assets/Art/Lamps.png.meta", "internalID: -7002", "internalID: 0")
        self.assertEqual(self.g.faults(), [])

    def test_a_script_that_is_a_texture(self):
        self.g.edit(PLAYER, guid_of(self.g, "Assets/Code/Walker.cs"), guid_of(self.g, "Assets/Art/Lamps.png"))
        self.assertEqual(self.g.faults(), [f"error type-mismatch {PLAYER}:19"])

    def test_opaque_files_are_said_to_be_and_hide_what_is_unused(self):
        for content, rule in ((b"\0\0\0\x16", "partly-checked"),
                              ("version https://git-lfs.github.com/spec/v1\n", "lfs-pointer")):
            self.g.write(PLAYER, content)
            self.assertEqual({f["rule"] for f in self.g.findings()}, {rule, "partly-checked"})

    def test_an_empty_prefab(self):
        self.g.write(LAMP, "")
        self.assertEqual(self.g.faults(), [f"error corrupt-asset {LAMP}"])

    def test_a_prefab_in_no_format_of_the_editor(self):
        text = self.g.read(LAMP)
        for content, cause in (text.encode("utf-16"), "UTF-16"), (text.removeprefix(HEAD), "%YAML"):
            self.g.write(LAMP, content)
            self.assertEqual(self.g.faults(), [f"warning corrupt-asset {LAMP}"])
            self.assertIn(cause, self.g.run().stdout)

    def test_a_conflict_in_what_is_not_yaml(self):
        conflict = "<<<<<<< a\nsize 1\n=======\nsize 2\n>>>>>>> b\n"
        self.g.write(LAMP, f"version https://git-lfs.github.com/spec/v1\n{conflict}")
        self.g.write("ProjectSettings/XRSettings.asset", f"{{\n{conflict}}}")
        self.g.write("ProjectSettings/Other.asset", "{}")
        self.assertEqual(self.g.faults(), [f"error merge-conflict {LAMP}:2",
                                           "error merge-conflict ProjectSettings/XRSettings.asset:2"])

    def test_prefabs_that_multiply_are_searched_within_bounds(self):
        for n in range(40):
            add(self.g, f"Assets/Resources/{n}.prefab", HEAD + "".join(
                f"--- !u!1001 &{int(guid((n, k))[:15], 16)}\nPrefabInstance:\n"
                f"  m_SourcePrefab: {pointer(guid(n + 1), 100100000)}\n" for k in range(2) if n < 39), guid(n))
        self.g.edit("Assets/Cave.unity", "  menu:", f"  deep: {pointer(guid(0), 5)}\n  menu:")
        self.assertEqual(self.g.faults(), [])


class OtherCarriers(UnityTest):
    def test_build_scenes(self):
        settings = "ProjectSettings/EditorBuildSettings.asset"
        listed = self.g.read(settings)
        for item, faults in (
            (f"1\n    path: Assets/Gone.unity\n    guid: {guid(9)}", [f"error missing-asset {settings}:10"]),
            ("1\n  \n    path: Assets/Gone.unity", [f"error missing-asset {settings}:11"]),
            ("0\n\n  - enabled: 1\n    path: Assets/Gone.unity", [f"error missing-asset {settings}:12"]),
            (f"0\n    path: Assets/Gone.unity\n    guid: {guid(9)}", []),
            ("1\n    path: Assets/Gone.unity", [f"error missing-asset {settings}:10"]),
            (f"1\n    path: \n    guid: {'0' * 32}", []),
            (f'1\n    path: "Assets/C\\x61ve.unity"\n    guid: {"0" * 32}', []),
            (f"1\n    path: Assets/Cave.unity\n    guid: {guid(9)}", [f"warning stale-reference {settings}:11"]),
        ):
            with self.subTest(item):
                self.g.write(settings, f"{listed}  - enabled: {item}\n")
                self.assertEqual(self.g.faults(), faults)

    def test_ui_addresses(self):
        sheet = guid_of(self.g, "Assets/Menu/Menu Look.uss")
        for element, fault in (
            ('<ui:Template src="Gone.uxml"/>', "error missing-asset"),
            ("<Style src='menu look.uss'/>", "warning case-mismatch"),
            ('<Style src="/Packages/org.example.kit/Gone.uss"/>', "error missing-asset"),
            ('<Style src="/Packages/org.example.absent/Gone.uss"/>', None),
            ('<Style src="project:///Assets/Menu/Menu Look.uss"/>', None),
            (f'<Style src="Gone.uss?guid={guid(9)}"/>', "error missing-asset"),
            ('<Image src="Gone.png" style="a: url(unity-theme://default)"/>', None),
            ('<Label style="a: url(&quot;Gone.png&quot;)"/>', "warning missing-asset"),
            ('<Label style="a: url(&#x27;Gone.png&#39;)"/>', "warning missing-asset"),
            ('<Style src="&#77;enu&#x20;L%6Fok.uss"/>', None),
            ('<Style src="&#99999999999999;.uss"/>', "error syntax-error"),
            ('<Style src="project://any.host/Assets/Menu/Menu Look.uss"/>', None),
            ('<Style src="project:/Assets/Menu/Menu Look.uss"/>', None),
            ('<Style src="../../../Assets/Gone.uss"/>', "error missing-asset"),
            (f'<Style src="project://?fileID=1&amp;guid={sheet}&amp;type=3"/>', None),
            (f'<Style src="?fileID=1&amp;guid={guid(9)}&amp;type=3"/>', "error missing-asset"),
            (f'<Style src="/Packages/org.example.absent/a.uss?guid={guid(9)}"/>', "warning missing-asset"),
        ):
            with self.subTest(element):
                add(self.g, "Assets/Menu/a.uxml", element)
                self.assertEqual(self.g.faults(), [f"{fault} Assets/Menu/a.uxml:1"] if fault else [])

    def test_a_ui_path_with_an_accent(self):
        add(self.g, "Assets/Menu/Café.uss", "")
        for name in "Café".encode(), b"Caf&#233;", b"Caf%C3%A9", b"Caf\xe9":
            head = b'<?xml version="1.0" encoding="ISO-8859-1"?>' if b"\xe9" in name else b""
            add(self.g, "Assets/Menu/a.uxml", head + b'<Style src="%s.uss"/>' % name)
            self.assertEqual(self.g.faults(), [], name)

    def test_a_visual_effect_holds_a_texture_in_json(self):
        value = json.dumps({"obj": {"fileID": 2800000, "guid": guid(1), "type": 3}}, separators=(",", ":"))
        add(self.g, "Assets/Resources/Fire.vfx", f"{HEAD}--- !u!114 &1\nMonoBehaviour:\n"
                                                 f"  m_SerializableObject: '{value}'\n  note: '{value}'\n")
        self.assertEqual(self.g.faults(), ["warning missing-asset Assets/Resources/Fire.vfx:5"])
        add(self.g, "Assets/Flame.png", png(), guid(1))
        self.assertEqual(self.g.findings(), [])

    def test_a_shader_graph_holds_a_texture_beside_its_key(self):
        node = json.dumps({"m_Texture": {"m_SerializedTexture": "", "m_Guid": guid(1)}, "m_Guid": guid(2)})
        for content in node, json.dumps({"JSONnodeData": node}):
            add(self.g, "Assets/Old.shadergraph", content)
            self.assertEqual([f["target"] for f in self.g.findings()], [guid(1)])

    def test_a_lost_sub_graph(self):
        remove(self.g, "Packages/kit/Flicker.shadersubgraph")
        self.assertEqual(self.g.faults(), ["error missing-asset Assets/Art/Glow.shadergraph:2"])

    def test_assembly_definitions(self):
        by_guid = "GUID:" + guid_of(self.g, "Packages/kit/Kit.asmdef")
        for content, rule in (
            ({}, "schema-error"),
            ({"name": "A", "includePlatforms": ["iOS"], "excludePlatforms": ["PS5"]}, "schema-error"),
            ({"name": "A", "includePlatforms": ["iOS"], "excludePlatforms": []}, None),
            ({"name": "A", "references": ["Kit", by_guid]}, "schema-error"),
            ({"name": "A", "references": ["", "", f"GUID:{guid(9)}"]}, None),
            ({"name": "A", "references": ["Absent", "Absent"]}, "schema-error"),
            ({"name": "A", "references": [None, 1]}, None),
            ({"name": "A", "references": "A"}, None),
            ({"name": ""}, "schema-error"),
            ({"name": "A", "references": ["A"]}, "reference-cycle"),
            ({"name": "kit"}, "name-collision"),
        ):
            with self.subTest(content):
                add(self.g, "Assets/A.asmdef", json.dumps(content))
                self.assertEqual(self.g.faults()[:1], [f"error {rule} Assets/A.asmdef:1"] if rule else [])

    def test_a_repeated_guid_may_be_of_an_absent_package(self):
        add(self.g, "Assets/A.asmdef", json.dumps({"name": "A", "references": [f"GUID:{guid(9)}"] * 2}))
        self.assertEqual(self.g.faults(), ["warning schema-error Assets/A.asmdef:1"])

    def test_a_reference_by_name_does_not_follow_a_renamed_assembly(self):
        add(self.g, "Assets/Menu/Old.asmdef", '{"name": "Old"}')
        add(self.g, "Assets/A.asmdef", '{"name": "A", "references": ["Old", "Optional"]}')
        self.g.git("init", "-q")
        self.g.git("add", "-A")
        self.g.git("commit", "-qm", "first")
        self.g.write("Assets/Menu/Old.asmdef", '{"name": "New"}')
        self.assertEqual((self.g.faults(), self.g.faults("--since", "HEAD")),
                         ([], ["warning stale-reference Assets/A.asmdef:1"]))
        self.assertIn("now named 'New'", self.g.run("--since", "HEAD").stdout)
        remove(self.g, "Assets/Menu/Old.asmdef")
        self.assertEqual(self.g.faults("--since", "HEAD"), [])

    def test_an_assembly_reference_to_nothing(self):
        for value in None, "":
            add(self.g, "Assets/Part.asmref", json.dumps({"reference": value}))
            self.assertEqual(self.g.faults(), [])

    def test_assembly_references(self):
        add(self.g, "Assets/Code/Part.asmref", '{"reference": "Kat"}')
        self.assertEqual(self.g.faults(), ["error schema-error Assets/Code/Part.asmref",
                                           "warning missing-asset Assets/Code/Part.asmref:1"])


class EntryPoints(UnityTest):
    def test_what_only_an_addressable_folder_holds(self):
        remove(self.g, "Assets/Group.asset")
        self.assertEqual(self.unused(), ["Assets/Extras/Map.png"])

    def test_a_bundle_name_on_a_folder(self):
        add(self.g, "Assets/Menu/Spare.png", png())
        self.assertEqual(self.unused(), ["Assets/Menu/Spare.png"])
        self.g.edit("Assets/Menu.meta", "yes\n", "yes\nDefaultImporter:\n  assetBundleName: menu\n")
        self.assertEqual(self.unused(), [])

    def test_what_the_editor_finds_by_its_folder_or_extension(self):
        for folder in "AddressableAssetsData", "WebGLTemplates":
            self.g.write(f"Assets/{folder}.meta", f"guid: {guid(folder)}\n")
            add(self.g, f"Assets/{folder}/a.bin", "")
        add(self.g, "Assets/Default.globalconfig", "")
        self.assertEqual(self.g.findings(), [])

    def test_a_build_profile(self):
        add(self.g, "Assets/Demo.unity", HEAD, guid(1))
        add(self.g, "Assets/Demo.asset",
            f"{HEAD}--- !u!114 &1\nMonoBehaviour:\n  m_Script: {pointer('0' * 16 + 'e' + '0' * 15, 15003)}\n"
            f"  m_Scenes:\n  - m_enabled: 1\n    m_path: Assets/Demo.unity\n    m_guid: {guid(1)}\n")
        self.assertEqual(self.unused(), [])

    def test_binary_lighting_data_keeps_its_maps_and_hides_nothing_else(self):
        add(self.g, "Assets/Resources/LightingData.asset", b"\0\0\0\x16")
        add(self.g, "Assets/Lightmap-0_comp_light.exr", "")
        add(self.g, "Assets/Spare.png", png())
        self.assertEqual(self.unused(), ["Assets/Spare.png"])
