"""Writes the metadata of a file in Unity's binary format, with one object of each class."""

import struct

FORMATS = (15, 16, 17, 19, 21, 22)
GAME_OBJECT, SCRIPT, TERRAIN, LIGHTING = 1, 114, 156, 1120


def type_of(class_id, version):
    is_script = class_id == SCRIPT
    number = struct.pack("<i", -1 if is_script and version < 16 else class_id)
    tree = struct.pack("<2I", 2, 5) + b"n" * 2 * (32 if version >= 19 else 24) + b"Base\0"
    return (number + bytes((version >= 16) + 2 * (version >= 17)) + b"h" * (32 if is_script else 16) + tree
            + (struct.pack("<2I", 1, 7) if version >= 21 else b""))


def binary(guids, classes=(GAME_OBJECT, SCRIPT), version=22):
    data = b"2021.3.1f1\0" + struct.pack("<i?I", -2, True, len(classes))
    data += b"".join(type_of(class_id, version) for class_id in classes)
    for size in {15: 25, 16: 23, 22: 24}.get(version, 20), 12:  # the objects, and then the scripts
        data += struct.pack("<I", len(classes))
        for _ in classes:
            data += bytes(-len(data) % 4) + b"o" * size
    data += struct.pack("<I", len(guids))
    data += b"".join(b"\0" + bytes.fromhex(guid[::-1])[::-1] + struct.pack("<I", 3) + b"\0" for guid in guids)
    if version < 22:
        return struct.pack(">4I4x", len(data), 0, version, 0) + data
    return struct.pack(">4I4xI3Q", 0, 0, version, 0, len(data), 0, 0, 0) + data
