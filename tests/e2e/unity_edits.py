"""Random edits of a Unity project, of the sorts that a key index has to follow."""

import re

from unity_support import HEAD, add, guid, pointer

GUID = re.compile(r"(?<=guid: )[0-9a-f]{32}")
FILE_ID = re.compile(r"(?<=fileID: )\d+|(?<=--- !u!1 &)\d+|(?<=--- !u!114 &)\d+")
NAME = re.compile(r"(?<=m_Name: )\w+|(?<=ethodName: )\w+|(?<=functionName: )\w+|(?<=void )\w+|(?<=class )\w+"
                  r"|\w+(?=;)|(?<=: )\w+(?=\s*\{)|(?<=\(\")[\w/]+|(?<=textureType: )\d|(?<=spriteMode: )\d")
TEXT_SUFFIXES = (".prefab", ".unity", ".mat", ".asset", ".anim", ".controller", ".cs", ".shader", ".uxml", ".uss")


class Editing:
    def __init__(self, game, dice):
        self.game, self.dice = game, dice
        paths = [str(file.relative_to(game.root)) for file in sorted((game.root / "Assets").rglob("*"))
                 if file.is_file() and file.stat().st_size and "Filler" not in file.parts]
        self.metas = [path for path in paths if path.endswith(".meta") and self.is_text(path)]
        self.assets = [path for path in paths if path.endswith(TEXT_SUFFIXES) and self.is_text(path)]
        self.guids = [guid for path in self.metas for guid in GUID.findall(game.read(path))[:1]]

    def is_text(self, path):
        content = (self.game.root / path).read_bytes()
        return b"\0" not in content and content.isascii()

    def new_guid(self):
        return f"{self.dice.getrandbits(128):032x}"

    def any_path(self):
        """Each sort of file is as likely as the next."""
        suffix = self.dice.choice(sorted({path.rpartition(".")[2] for path in self.assets}) + ["meta"])
        return self.dice.choice([path for path in self.assets + self.metas if path.endswith("." + suffix)])

    def splice(self, text):
        """The start, the end and the new text of one edit."""
        dice = self.dice
        pattern = dice.choice([GUID, GUID, FILE_ID, NAME, NAME, re.compile(r"(?m)^.*\n"), None])
        matches = list(pattern.finditer(text)) if pattern else []
        if not matches:
            return len(text), len(text), "\n"
        match = dice.choice(matches)
        if pattern is GUID:
            return *match.span(), dice.choice([self.new_guid(), dice.choice(self.guids), dice.choice(matches)[0]])
        if pattern in (FILE_ID, NAME):
            return *match.span(), dice.choice([match[0] + "1", dice.choice(matches)[0]])
        return *match.span(), match[0] * dice.choice([0, 2])


class FieldEditing:
    """Writes classes, prefabs and instances whose fields and components are set, used and tested at random."""

    FOLDER = "Assets/Resources"
    FIELDS = ("key", "bolt")
    TARGET = "opened.m_PersistentCalls.m_Calls.Array.data[0].m_Target"
    CLASSES = {"Door": "MonoBehaviour", "Gate": "Door", "Lock": "MonoBehaviour"}
    USES = ("", "", "void Start() { %s.Open(); }", "void Use() { %s.Open(); }", "void Use() { Keep(%s); }",
            "void Use() { if (%s) Keep(); }", "void Use() { other.%s = null; }",
            "void Start() { GetComponent<Light>().Open(); }", "void Use() { GetComponent<Light>().Open(); }",
            "void Use() { other.AddComponent<Light>(); }")

    def __init__(self, game, dice):
        self.game, self.dice = game, dice
        game.write(f"{self.FOLDER}.meta", f"fileFormatVersion: 2\nguid: {guid(self.FOLDER)}\nfolderAsset: yes\n")
        self.writers = [(write, name) for write in (self.script, self.prefab, self.instances) for name in self.CLASSES]
        for write, name in self.writers:
            write(name)

    def change(self):
        write, name = self.dice.choice(self.writers)
        write(name)

    def target(self):
        return f"{{fileID: {self.dice.choice([0, 1])}}}"

    def script(self, name):
        fields = "public GameObject key, bolt;" if self.CLASSES[name] == "MonoBehaviour" else ""
        fields += self.dice.choice(["", " public UnityEvent opened;", " public UnityEvent opened;"])
        use = self.dice.choice(self.USES).replace("%s", self.dice.choice(self.FIELDS))
        add(self.game, f"{self.FOLDER}/{name}.cs", f"class {name} : {self.CLASSES[name]} {{ {fields} {use} }}\n")

    def prefab(self, name):
        values = "".join(f"  {field}: {self.target()}\n" for field in self.FIELDS)
        values += (f"  opened:\n    m_PersistentCalls:\n      m_Calls:\n      - m_Target: {self.target()}\n"
                   "        m_MethodName: SetActive\n        m_Mode: 6\n        m_CallState: 2\n")
        values += self.dice.choice(["", "--- !u!108 &3\nLight:\n  m_GameObject: {fileID: 1}\n"])
        add(self.game, f"{self.FOLDER}/{name}.prefab",
            f"{HEAD}--- !u!1 &1\nGameObject:\n  m_Name: {name}\n--- !u!114 &2\nMonoBehaviour:\n"
            f"  m_GameObject: {{fileID: 1}}\n"
            f"  m_Script: {pointer(guid(f'{self.FOLDER}/{name}.cs'), 11500000)}\n{values}")

    def instances(self, name):
        text = f"{HEAD}--- !u!1 &1\nGameObject:\n  m_Name: Row\n"
        for number in range(self.dice.randrange(3)):
            prefab = guid(f"{self.FOLDER}/{self.dice.choice(list(self.CLASSES))}.prefab")
            overrides = "".join(f"    - target: {pointer(prefab, 2)}\n      propertyPath: {field}\n"
                                f"      value: \n      objectReference: {self.target()}\n"
                                for field in (*self.FIELDS, self.TARGET) if self.dice.random() < 0.3)
            text += (f"--- !u!1001 &{64 + number}\nPrefabInstance:\n  m_Modification:\n    m_Modifications:\n"
                     f"{overrides}  m_SourcePrefab: {pointer(prefab, 100100000)}\n")
            if self.dice.random() < 0.2:
                text += (f"--- !u!1 &{128 + number} stripped\nGameObject:\n"
                         f"  m_PrefabInstance: {{fileID: {64 + number}}}\n"
                         f"--- !u!108 &{256 + number}\nLight:\n  m_GameObject: {{fileID: {128 + number}}}\n")
        add(self.game, f"{self.FOLDER}/{name}Row.prefab", text)
