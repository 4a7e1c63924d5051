"""A Unity game of 16,000 files: mostly scripts by number, and animation clips and prefabs by size."""

import json
import random
from pathlib import Path

from measure import PNG, Benchmark, put

FEATURES, SCRIPTS, TEXTURES, PREFABS, OBJECTS, KEYFRAMES = 100, 50, 15, 7, 40, 3000
HEAD = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
SETTINGS = "".join(f"  setting{n}: {n}\n" for n in range(40))
KEYFRAME = ("      - serializedVersion: 3\n        time: 0.033333335\n"
            + "".join(f"        {key}: {{x: 0.012345678, y: -0.70710677, z: 0, w: 1}}\n"
                      for key in ("value", "inSlope", "outSlope", "inWeight")))
# With these, a script has about 6 KB, as in real games.
METHODS = 12
METHOD = """
    /// <summary>Moves the part towards its goal, and tells the listeners when it arrives.</summary>
    public bool Step%d(float seconds, List<Vector3> goals)
    {
        for (var i = 0; i < goals.Count; i++)
        {
            if (Vector3.Distance(transform.position, goals[i]) > speed * seconds) continue;
            Debug.Log($"{name} has reached goal {i}"); // once for each goal
            return true;
        }
        return false;
    }
"""


def component(feature: int, number: int) -> str:
    fields = "".join(f"    [SerializeField] private float setting{n} = 1f;\n" for n in range(8))
    methods = "".join(METHOD % n for n in range(METHODS))
    return (f"using System.Collections.Generic;\nusing UnityEngine;\n\nnamespace Feature{feature} {{\n"
            f"public class Part{number} : MonoBehaviour\n{{\n    public float speed;\n{fields}{methods}}}\n}}\n")


def pointer(file_id: int, guid: str) -> str:
    return f"{{fileID: {file_id}, guid: {guid}, type: 3}}"


def game_object(at: int, script: str, material: str) -> str:
    owner = f"  m_PrefabInstance: {{fileID: 0}}\n  m_GameObject: {{fileID: {at}}}\n"
    components = "".join(f"  - component: {{fileID: {at + n}}}\n" for n in (1, 2, 3))
    return (f"--- !u!1 &{at}\nGameObject:\n  m_Component:\n{components}  m_Name: Part {at}\n"
            f"--- !u!4 &{at + 1}\nTransform:\n{owner}  m_Father: {{fileID: 0}}\n"
            f"--- !u!23 &{at + 2}\nMeshRenderer:\n{owner}  m_Materials:\n"
            f"  - {pointer(2100000, material)}\n{SETTINGS}"
            f"--- !u!114 &{at + 3}\nMonoBehaviour:\n{owner}"
            f"  m_Script: {pointer(11500000, script)}\n{SETTINGS}")


def instance(at: int, prefab: str) -> str:
    override = (f"    - target: {pointer(11, prefab)}\n      propertyPath: m_LocalPosition.x\n"
                "      value: 1\n      objectReference: {fileID: 0}\n")
    return (f"--- !u!1001 &{at}\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n"
            f"{override * 10}  m_SourcePrefab: {pointer(100100000, prefab)}\n")


def generate(root: Path, features: int = FEATURES, keyframes: int = KEYFRAMES) -> None:
    dice = random.Random(1)

    def add(path: str, content: str | bytes | None, importer: str = "") -> str:
        guid = f"{dice.getrandbits(128):032x}"
        if content is not None:
            put(root / "Assets" / path, content)
        put(root / "Assets" / f"{path}.meta", f"fileFormatVersion: 2\nguid: {guid}\n{importer}")
        return guid

    scenes = ""
    for n in range(features):
        for folder in ("", "/Code", "/Art"):
            add(f"Feature{n}{folder}", None, "folderAsset: yes\n")
        scripts = [add(f"Feature{n}/Code/Part{k}.cs", component(n, k)) for k in range(SCRIPTS)]
        textures = [add(f"Feature{n}/Art/{k}.png", PNG, f"TextureImporter:\n{SETTINGS * 4}")
                    for k in range(TEXTURES)]
        slots = "".join(f"  - _Map{k}:\n      m_Texture: {pointer(2800000, texture)}\n"
                        for k, texture in enumerate(textures))
        material = add(f"Feature{n}/Art/Look.mat", f"{HEAD}--- !u!21 &2100000\nMaterial:\n{slots}")
        add(f"Feature{n}/Art/Move.anim", f"{HEAD}--- !u!74 &7400000\nAnimationClip:\n{KEYFRAME * keyframes}")
        prefabs = [add(f"Feature{n}/Prop{k}.prefab", HEAD + "".join(
            game_object(10 * i + 10, dice.choice(scripts), material) for i in range(OBJECTS)))
            for k in range(PREFABS)]
        scene = add(f"Feature{n}/Level.unity",
                    HEAD + "".join(instance(i + 1, dice.choice(prefabs)) for i in range(OBJECTS)))
        scenes += f"  - enabled: 1\n    path: Assets/Feature{n}/Level.unity\n    guid: {scene}\n"
    put(root / "ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.20f1\n")
    put(root / "ProjectSettings/EditorBuildSettings.asset",
        f"{HEAD}--- !u!1045 &1\nEditorBuildSettings:\n  m_Scenes:\n{scenes}")
    put(root / "Packages/manifest.json", json.dumps({"dependencies": {}}))


def generate_large(root: Path) -> None:
    """61,000 files. The clips are shorter, so that it takes little time to write and commit."""
    generate(root, features=4 * FEATURES, keyframes=KEYFRAMES // 4)


BENCHMARKS = [Benchmark("unity", generate, goal=1.0)]
