"""Writes small binary FBX files."""

import struct


def _value(value):
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value.encode())) + value.encode()
    return value if isinstance(value, bytes) else b"L" + struct.pack("<q", value)


def _records(records, offset, head):
    """Each is (name, properties, children). A list ends with a record of zeros."""
    data = b""
    for name, properties, children in records:
        values = b"".join(map(_value, properties))
        start = offset + len(data) + head.size + len(name) + len(values)
        below = _records(children, start, head) if children else b""
        data += head.pack(start + len(below), len(properties), len(values), len(name)) + name.encode() + values + below
    return data + bytes(head.size)


def fbx(*paths, materials=(), takes=(), version=7400, padding=0):
    """A path such as "Body/Arm" names a node and its parents. A node is a mesh unless it is in lower case."""
    ids = {"": 0, **{path: 100 + number for number, path in enumerate(paths)}}
    names = {path: path.rpartition("/")[2] for path in paths}
    geometry = ("Geometry", [1, "\0\1Geometry", "Mesh"], [("Vertices", [bytes(padding)], [])])
    nodes = [("Model", [ids[path], f"{name}\0\1Model", "LimbNode" if name.islower() else "Mesh"], [])
             for path, name in names.items()]
    counts = [("ObjectType", [kind], [("Count", [b"I" + struct.pack("<I", len(items))], [])])
              for kind, items in (("Model", paths), ("Material", materials))]
    sections = [
        ("Definitions", [], counts),
        ("Objects", [], [geometry, *nodes[:1], ("AnimationCurve", [2, "\0\1AnimCurve", ""], []), *nodes[1:],
                         *(("Material", [3, f"{name}\0\1Material", ""], []) for name in materials)]),
        ("Connections", [], [("C", ["OO", ids[path], parent], [])
                             for path in paths for parent in (4, ids[path.rpartition("/")[0]])]),
        ("Takes", [], [("Take", [name], []) for name in takes]),
    ]
    start = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version)
    return start + _records(sections, len(start), struct.Struct("<IIIB" if version < 7500 else "<QQQB"))
