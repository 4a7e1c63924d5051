/* The manuals of the rules that judge a reference. They share one pass, in references.c. */
#include "rules/checks.h"
#include "rules/table.h"

const struct rule_row missing_asset_rule = {
    .name = "missing-asset",
    .severity = SEVERITY_ERROR,
    .summary = "a path, short name or GUID leads to no file",
    .why = "The asset was deleted, renamed or never committed, or its name is misspelt here.",
    .repair = "restore the asset, or change the reference to one that exists",
    .example = "In a Godot project, a script misspells the name of an image.",
    .example_files = "  bullet.png\n"
                     "      (a PNG image of 16 x 16)\n"
                     "  gun.gd\n"
                     "-     const BULLET = preload(\"res://bulet.png\")\n"
                     "+     const BULLET = preload(\"res://bullet.png\")\n",
    .check = check_references,
};

const struct rule_row case_mismatch_rule = {
    .name = "case-mismatch",
    .severity = SEVERITY_ERROR,
    .summary = "a name finds its file only on systems that ignore case or Unicode form",
    .why = "Windows and macOS find the file anyway. Linux, Android and most packed builds "
           "do not.",
    .repair = "spell the name exactly as the file is spelt",
    .example = "In a Godot project, a script gives an image's name a capital letter.",
    .example_files = "  bullet.png\n"
                     "      (a PNG image of 16 x 16)\n"
                     "  gun.gd\n"
                     "-     const BULLET = preload(\"res://Bullet.png\")\n"
                     "+     const BULLET = preload(\"res://bullet.png\")\n",
    .check = check_references,
};

const struct rule_row undefined_id_rule = {
    .name = "undefined-id",
    .severity = SEVERITY_ERROR,
    .summary = "content uses a name that is not defined where the engine looks for it",
    .why = "A state, label, class or other id was renamed or removed, or is misspelt here.",
    .repair = "define it, or change the name to one that is defined",
    .example = "In a Godot project, a node was renamed, but its child still has the old name for "
               "its parent.",
    .example_files = "  player.tscn\n"
                     "      [gd_scene format=3]\n"
                     "      [node name=\"Player\" type=\"Node2D\"]\n"
                     "      [node name=\"Hand\" type=\"Node2D\" parent=\".\"]\n"
                     "-     [node name=\"Sword\" type=\"Node2D\" parent=\"Arm\"]\n"
                     "+     [node name=\"Sword\" type=\"Node2D\" parent=\"Hand\"]\n",
    .check = check_references,
};

const struct rule_row not_loaded_rule = {
    .name = "not-loaded",
    .severity = SEVERITY_ERROR,
    .summary = "an asset exists, but the engine has not loaded it when it is needed",
    .why = "The engine finds only what the scene, room or manifest has loaded so far. The list of "
           "things to load omits this asset, or has it too late.",
    .repair = "add it to that list",
    .example = "In a raylib project, a sprite is listed before the texture that it is cut from.",
    .example_files = "  res/hare.png\n"
                     "      (a PNG image of 16 x 16)\n"
                     "  res/assets.info\n"
                     "+     -Texture\n"
                     "+     hare_tex: res/hare.png\n"
                     "      -Sprite\n"
                     "      hare_run: hare_tex,0,0,8,8,2,2,6\n"
                     "-     -Texture\n"
                     "-     hare_tex: res/hare.png\n",
    .check = check_references,
};

const struct rule_row type_mismatch_rule = {
    .name = "type-mismatch",
    .severity = SEVERITY_ERROR,
    .summary = "a reference leads to the wrong kind of asset",
    .why = "The engine treats the asset as the kind that it expects, and then fails or shows "
           "nonsense.",
    .repair = "name an asset of the right kind",
    .example = "In a Godot project, a script extends a scene instead of the scene's script.",
    .example_files = "  enemy.gd\n"
                     "      extends Node\n"
                     "  enemy.tscn\n"
                     "      [gd_scene format=3]\n"
                     "      [node name=\"Enemy\" type=\"Node\"]\n"
                     "  bat.gd\n"
                     "-     extends \"res://enemy.tscn\"\n"
                     "+     extends \"res://enemy.gd\"\n",
    .check = check_references,
};

const struct rule_row stale_reference_rule = {
    .name = "stale-reference",
    .severity = SEVERITY_WARNING,
    .summary = "a reference has an id and a path, and only one of them still leads to the asset",
    .why = "The engine still finds the asset by the half that is right. If that half is lost too, "
           "the reference breaks or leads to another asset.",
    .repair = "save the file again in the editor, which rewrites both",
    .example = "In a Godot project, a script was renamed. A scene still finds it by its UID, but "
               "has the old path.",
    .example_files = "  knight.gd\n"
                     "  knight.gd.uid\n"
                     "      uid://b4kx7p2m1qd3n\n"
                     "  knight.tscn\n"
                     "      [gd_scene format=3]\n"
                     "      [ext_resource type=\"Script\" id=\"1\" uid=\"uid://b4kx7p2m1qd3n\"\n"
                     "-         path=\"res://hero.gd\"]\n"
                     "+         path=\"res://knight.gd\"]\n"
                     "      [node name=\"Knight\" type=\"Node\"]\n",
    .check = check_references,
};

const struct rule_row unverified_reference_rule = {
    .name = "unverified-reference",
    .severity = SEVERITY_NOTE,
    .summary =
        "a reference could not be checked, since its target may be somewhere that was not read",
    .why = "The target may be in a package, in a submodule that is not checked out, or in a folder "
           "outside the repository.",
    .repair = "check again where that content is present",
    .example = "In a Godot project, a script loads an image from outside the repository.",
    .example_files = "+ logo.png\n"
                     "+     (a PNG image of 16 x 16)\n"
                     "  menu.gd\n"
                     "-     const LOGO = preload(\"../shared/logo.png\")\n"
                     "+     const LOGO = preload(\"logo.png\")\n",
    .check = check_references,
};

const struct rule_row unconnected_handler_rule = {
    .name = "unconnected-handler",
    .severity = SEVERITY_WARNING,
    .summary = "a method is named for a signal, but nothing connects it or calls it",
    .why = "An editor drops a connection without a word when its node is replaced, and a merge can "
           "lose one too. The method then never runs.",
    .repair = "connect the signal again, or delete the method if it is no longer needed",
    .example = "In a Godot project, a scene has lost the connection of its timer.",
    .example_files =
        "  project.godot\n"
        "      config_version=5\n"
        "  bomb.gd\n"
        "      extends Timer\n"
        "      func _on_timeout():\n"
        "          queue_free()\n"
        "  bomb.gd.uid\n"
        "      uid://bq7w2ke4mx1ra\n"
        "  bomb.tscn\n"
        "      [gd_scene format=3]\n"
        "      [ext_resource type=\"Script\" path=\"res://bomb.gd\" id=\"1\"]\n"
        "      [node name=\"Bomb\" type=\"Timer\"]\n"
        "      script = ExtResource(\"1\")\n"
        "+     [connection signal=\"timeout\" from=\".\" to=\".\" method=\"_on_timeout\"]\n",
};

const struct rule_row empty_reference_rule = {
    .name = "empty-reference",
    .severity = SEVERITY_WARNING,
    .summary = "a field points at nothing, although the game counts on it",
    .why = "The field was never assigned, or the editor cleared it when its target was deleted. "
           "The code throws an exception when it uses the field, or the object is not drawn.",
    .repair = "assign the field in the editor, or test it for null in the code",
    .example = "In a Unity project, a script starts by using a field that nobody has assigned.",
    .example_files = "  Assets/Door.cs\n"
                     "      class Door : UnityEngine.MonoBehaviour {\n"
                     "          public UnityEngine.GameObject key;\n"
                     "-         void Start() { key.SetActive(true); }\n"
                     "+         void Start() { if (key) key.SetActive(true); }\n"
                     "      }\n"
                     "  Assets/Door.cs.meta\n"
                     "      guid: 5f1c0e7a9b2d4c68a3e1d7b04c9f2e86\n"
                     "  Assets/Door.prefab\n"
                     "      %YAML 1.1\n"
                     "      --- !u!114 &1\n"
                     "      MonoBehaviour:\n"
                     "        m_Script: {fileID: 11500000,\n"
                     "          guid: 5f1c0e7a9b2d4c68a3e1d7b04c9f2e86, type: 3}\n"
                     "        key: {fileID: 0}\n"
                     "  Assets/Door.prefab.meta\n"
                     "      guid: c83b7d10e6a94f25b19e0a47d52c68f3\n"
                     "      assetBundleName: doors\n",
};
