"""Random edits of a Unity project, of the sorts that a key index has to follow."""

import re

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
