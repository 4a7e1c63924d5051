"""A Godot 4 game of 100 levels, each with textures, scripts and a prop of its own."""

import hashlib
import random
from pathlib import Path

from measure import PNG, Benchmark, put

LEVELS, TEXTURES, SCRIPTS, NODES = 100, 40, 10, 200


def generate(root: Path) -> None:
    dice = random.Random(1)

    def draw_uid() -> str:
        return "uid://b" + "".join(dice.choices("abcdefghijklmnopqrstuvwxy012345678", k=12))

    def external(kind: str, uid: str, path: str, key: str) -> str:
        return f'[ext_resource type="{kind}" uid="{uid}" path="res://{path}" id="{key}"]\n'

    def add_texture(path: str, key: str) -> str:
        uid, digest = draw_uid(), hashlib.md5(f"res://{path}".encode()).hexdigest()
        put(root / path, PNG)
        put(root / f"{path}.import",
            f'[remap]\n\nimporter="texture"\ntype="CompressedTexture2D"\nuid="{uid}"\n'
            f'path="res://.godot/imported/{Path(path).name}-{digest}.ctex"\n\n[deps]\n\n'
            f'source_file="res://{path}"\n\n[params]\n\ncompress/mode=0\nprocess/size_limit=0\n')
        return external("Texture2D", uid, path, key)

    def add_script(path: str, key: str, level: int) -> str:
        uid = draw_uid()
        put(root / path, 'extends Sprite2D\n\nconst HIT = preload("../art/tile_0.png")\n\n\n'
            "func leave() -> void:\n\tget_tree().change_scene_to_file("
            f'"res://level_{(level + 1) % LEVELS}/level.tscn")\n')
        put(root / f"{path}.uid", uid + "\n")
        return external("Script", uid, path, key)

    for level in range(LEVELS):
        folder, prop = f"level_{level}", draw_uid()
        put(root / folder / "prop.tscn", f'[gd_scene format=3 uid="{prop}"]\n\n'
            '[node name="Prop" type="Node2D"]\n\n[node name="Slot" type="Node2D" parent="."]\n')
        lines = [f'[gd_scene format=3 uid="{draw_uid()}"]\n\n',
                 external("PackedScene", prop, f"{folder}/prop.tscn", "prop")]
        lines += [add_texture(f"{folder}/art/tile_{n}.png", f"t{n}") for n in range(TEXTURES)]
        lines += [add_script(f"{folder}/code/actor_{n}.gd", f"s{n}", level) for n in range(SCRIPTS)]
        lines.append('\n[node name="Level" type="Node2D"]\n\n'
                     '[node name="Prop" parent="." instance=ExtResource("prop")]\n')
        for n in range(NODES):
            used = (f'script = ExtResource("s{n}")' if n < SCRIPTS
                    else f'texture = ExtResource("t{n % TEXTURES}")')
            parent = "." if n % 10 else "Prop/Slot"
            lines.append(f'\n[node name="Tile{n}" type="Sprite2D" parent="{parent}"]\n'
                         f"position = Vector2({dice.randrange(800)}, {n})\n{used}\n")
        put(root / folder / "level.tscn", "".join(lines))
    put(root / "project.godot", 'config_version=5\n\n[application]\n\nconfig/name="Bench"\n'
        'run/main_scene="res://level_0/level.tscn"\nconfig/features=PackedStringArray("4.4")\n')


BENCHMARKS = [Benchmark("godot", generate, goal=1.5)]
