"""Small pieces of Unity content, for edits to fixtures/unity/healthy."""

import hashlib
import re

HEAD = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
PLAYER, LAMP = "Assets/Prefabs/Player.prefab", "Assets/Prefabs/Lamp.prefab"


def guid(seed):
    return hashlib.sha256(repr(seed).encode()).hexdigest()[:32]


def guid_of(game, path):
    return re.search(r"guid: (\w+)", game.read(f"{path}.meta"))[1]


def pointer(key, file_id=2800000):
    return f"{{fileID: {file_id}, guid: {key}, type: 3}}"


def add(game, path, content, key=None):
    game.write(path, content)
    game.write(f"{path}.meta", f"fileFormatVersion: 2\nguid: {key or guid(path)}\n")


def remove(game, *paths):
    for path in paths:
        game.remove(path, f"{path}.meta")
