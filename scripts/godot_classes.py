"""Prints the table of Godot's own classes that src/engines/godot/classes.c reads.

Usage: godot_classes.py VERSION DUMP > src/engines/godot/classes-MAJOR.tsv

Godot 4 writes its DUMP with `godot --headless --dump-extension-api`, and Godot 3 with
`godot --gdnative-generate-json-api DUMP`. VERSION is that engine's, such as 4.6.

A row has a class, its base, a digit for the number of arguments of each signal, and its own signals,
methods and properties. The last two are left empty unless the class is a node, or one that scripts extend
for their data. For Godot 4 the last row, @GlobalScope, has the global functions. In the place of its properties
it has every other name of a type: the enums, both global ones and those of classes, and the singletons.
A last column has the methods that no row lists: those of the other classes, and of types such as Array.
"""

import json
import sys
from pathlib import Path
from typing import Any

Class = dict[str, Any]
PLAIN_CLASSES = ("Object", "RefCounted", "Resource")


def public(name: str) -> str:
    """Godot 3 lists some classes under an inner name, such as _File."""
    return name.removeprefix("_")


def base_of(entry: Class) -> str:
    return public(entry.get("inherits") or entry.get("base_class") or "")


def is_node(classes: dict[str, Class], name: str) -> bool:
    return name == "Node" or (name in classes and is_node(classes, base_of(classes[name])))


def lists_members(classes: dict[str, Class], name: str) -> bool:
    return name in PLAIN_CLASSES or is_node(classes, name)


def row(classes: dict[str, Class], name: str) -> str:
    entry = classes[name]
    has_members = lists_members(classes, name)
    members = [" ".join(sorted(member["name"] for member in entry.get(kind, [])
                               if "/" not in member["name"] and (has_members or kind == "signals")))
               for kind in ("signals", "methods", "properties")]
    counts = "".join(str(len(signal.get("arguments", [])))
                     for signal in sorted(entry.get("signals", []), key=lambda signal: str(signal["name"])))
    assert len(counts) == len(members[0].split())
    return "\t".join([name, base_of(entry), counts, *members]).rstrip("\t")


def other_types(dump: dict[str, Any]) -> set[str]:
    enums = [enum for entry in dump["classes"] for enum in entry.get("enums", [])]
    return {entry["name"].split(".")[0] for entry in enums + dump["global_enums"] + dump["singletons"]}


def other_methods(dump: dict[str, Any], classes: dict[str, Class]) -> set[str]:
    def methods(entries: list[Class]) -> set[str]:
        return {method["name"] for entry in entries for method in entry.get("methods", [])}

    listed = [entry for name, entry in classes.items() if lists_members(classes, name)]
    return methods(dump["classes"] + dump["builtin_classes"]) - methods(listed)


def main(version: str, path: str) -> None:
    dump = json.loads(Path(path).read_text(encoding="utf-8"))
    classes = {public(entry["name"]): entry for entry in (dump["classes"] if isinstance(dump, dict) else dump)}
    print(f"# {version} written by scripts/godot_classes.py")
    for name in sorted(classes, key=str.lower):
        print(row(classes, name))
    if isinstance(dump, dict):
        functions = {function["name"] for function in dump["utility_functions"]}
        columns = functions, other_types(dump) - classes.keys(), other_methods(dump, classes)
        print("\t".join(["@GlobalScope", "", "", "", *(" ".join(sorted(names)) for names in columns)]))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
