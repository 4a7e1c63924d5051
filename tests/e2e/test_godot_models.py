"""Godot: the textures that a model names are used."""

from support import GameTest, png


class Models(GameTest):
    def unused_beside(self, model, content):
        game = self.game()
        game.write("project.godot", 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n')
        game.write("main.tscn", f'[gd_scene format=3]\n[ext_resource type="PackedScene" path="res://{model}" id="1"]\n'
                                '[node name="Boat" instance=ExtResource("1")]\n')
        game.write(model, content)
        for image in ("old oak.png", "spare.png"):
            game.write(image, png())
        return [finding["path"] for finding in game.findings() if finding["rule"] == "unused-asset"]

    def test_a_text_model_names_its_texture_as_a_uri(self):
        self.assertEqual(self.unused_beside("boat.gltf", '{"images": [{"uri": "old%20oak.png"}]}'), ["spare.png"])

    def test_only_the_json_of_a_large_binary_model_counts(self):
        text = b" " * 70000 + b'{"images": [{"uri": "old oak.png"}]}'
        glb = b"glTF" + bytes(8) + len(text).to_bytes(4, "little") + b"JSON" + text + b'"spare.png"'
        self.assertEqual(self.unused_beside("boat.glb", glb), ["spare.png"])

    def test_a_model_that_cannot_be_read_keeps_the_images_around_it(self):
        self.assertEqual(self.unused_beside("boat.blend", b"BLENDER"), [])
