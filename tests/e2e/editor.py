"""A client of the language server, which keeps buffers and diagnostics as an editor does."""

import json
import os
import re
import select
import subprocess
import time
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from support import ENVIRONMENT, PROGRAM, GameTest

PATIENCE = 30  # seconds; only a fault waits that long
LINE_END = re.compile(r"\r\n|\r|\n")
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
SEVERITIES = {1: "error", 2: "warning", 3: "note", 4: "note"}
EDITS_EVERYTHING = {"workspaceEdit": {"documentChanges": True,
                                      "resourceOperations": ["create", "rename", "delete"]}}
SHOWS_EVERYTHING = {
    "publishDiagnostics": {"relatedInformation": True, "versionSupport": True},
    "hover": {"contentFormat": ["markdown"]},
    "documentLink": {"tooltipSupport": True},
    "completion": {"completionItemKind": {"valueSet": list(range(1, 26))}},
    "rename": {"prepareSupport": True},
    "codeAction": {"isPreferredSupport": True,
                   "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
}

# Files of fixtures/palico/healthy and fixtures/sosage/healthy.
SCENE = "Orchard/Assets/Scenes/orchard.scene"
TEXTURES = "Orchard/Assets/Textures"
GRASS = f"{TEXTURES}/grass.png"
HALL = "data/data/rooms/hall.yaml"
GOSSIP = "data/data/dialogs/gossip.yaml"
VAULT = "data/data/rooms/vault.yaml"


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Editor:
    def __init__(self, game, *options):
        self.game = game
        self.process = subprocess.Popen([PROGRAM, "lsp", *options], cwd="/", env=ENVIRONMENT,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.pending = b""
        self.last_id = 0
        self.encoding = "utf-16"
        self.buffers, self.versions = {}, {}
        self.diagnostics = {}  # by URI, and never an empty list
        self.received = []

    def end(self):
        """Returns the exit status."""
        self.process.stdin.close()
        self.process.stdout.close()
        return self.process.wait(PATIENCE)

    def write(self, data):
        while data:
            data = data[self.process.stdin.write(data):]

    def receive(self):
        """The next message. Anything on standard output that is no frame fails the test."""
        while True:
            header = re.match(rb"Content-Length: (\d+)\r\n\r\n", self.pending)
            assert header or b"\r\n\r\n" not in self.pending, self.pending
            if header and len(self.pending) >= (end := header.end() + int(header[1])):
                break
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "the server says nothing"
            piece = os.read(self.process.stdout.fileno(), 1 << 20)
            assert piece, f"the server ended with status {self.process.wait()}"
            self.pending += piece
        message, self.pending = json.loads(self.pending[header.end():end].decode()), self.pending[end:]
        assert message["jsonrpc"] == "2.0"
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            if not message["params"]["diagnostics"]:
                del self.diagnostics[message["params"]["uri"]]
        self.received.append(message)
        return message

    def answer(self):
        while "method" in (message := self.receive()):
            pass
        return message

    def notify(self, method, params=None):
        self.write(frame({"method": method, "params": params}))

    def request(self, method, params=None):
        self.last_id += 1
        self.write(frame({"id": self.last_id, "method": method, "params": params}))
        answer = self.answer()
        assert answer["id"] == self.last_id, answer
        if "error" in answer:
            raise Refused(answer["error"])
        return answer["result"]

    def initialize(self, capabilities=None, **params):
        params = {"processId": None, "rootUri": self.uri(""), **params}
        if capabilities is None:
            capabilities = {"workspace": EDITS_EVERYTHING, "textDocument": SHOWS_EVERYTHING}
        self.can = self.request("initialize", {**params, "capabilities": capabilities})["capabilities"]
        self.encoding = self.can["positionEncoding"]
        self.notify("initialized", {})
        return self

    def settle(self):
        """The server sends the diagnostics that are due before it answers a request."""
        self.request("textDocument/documentLink", {"textDocument": {"uri": "untitled:nothing"}})

    def wait_until(self, condition):
        """Says nothing meanwhile, so the server has to notice by itself."""
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            self.receive()

    def uri(self, path):
        return (self.game.root / path).as_uri()

    def path(self, uri):
        return os.path.relpath(Path(os.fsdecode(unquote_to_bytes(urlsplit(uri).path))).resolve(),
                               self.game.root)

    def text(self, path):
        if path in self.buffers:
            return self.buffers[path]
        content = (self.game.root / path).read_bytes()
        is_utf16 = content[:2] in (b"\xff\xfe", b"\xfe\xff")
        return content.decode("utf-16" if is_utf16 else "utf-8-sig", "surrogateescape")

    def units(self, text):
        codec, width = CODECS[self.encoding]
        return len(text.encode(codec, "replace")) // width

    def position(self, path, offset):
        lines = LINE_END.split(self.text(path)[:offset])
        return {"line": len(lines) - 1, "character": self.units(lines[-1])}

    def offset(self, path, position):
        text = self.text(path)
        start = offset = [0, *(end.end() for end in LINE_END.finditer(text))][position["line"]]
        while self.units(text[start:offset]) < position["character"]:
            assert offset < len(text) and text[offset] not in "\r\n", f"{position} is not in {path}"
            offset += 1
        return offset

    def marked(self, path, span):
        return self.text(path)[self.offset(path, span["start"]):self.offset(path, span["end"])]

    def at(self, path, context):
        """The parameters for the place that `|` marks in `context`."""
        offset = self.text(path).index(context.replace("|", "")) + context.index("|")
        return {"textDocument": {"uri": self.uri(path)}, "position": self.position(path, offset)}

    def ask(self, method, path, context, /, **more):
        return self.request(f"textDocument/{method}", {**self.at(path, context), **more})

    def open(self, path, text=None):
        self.buffers[path] = self.text(path) if text is None else text
        self.versions[path] = 1
        self.notify("textDocument/didOpen", {"textDocument": {
            "uri": self.uri(path), "languageId": "", "version": 1, "text": self.buffers[path]}})

    def splice(self, path, start, end, new):
        if path not in self.buffers:
            self.open(path)
        span = {"start": self.position(path, start), "end": self.position(path, end)}
        self.buffers[path] = self.buffers[path][:start] + new + self.buffers[path][end:]
        self.versions[path] += 1
        self.notify("textDocument/didChange", {
            "textDocument": {"uri": self.uri(path), "version": self.versions[path]},
            "contentChanges": [{"range": span, "text": new}]})

    def type(self, path, old, new):
        start = self.text(path).index(old)
        self.splice(path, start, start + len(old), new)

    def save(self, path):
        file = self.game.root / path
        has_mark = file.is_file() and file.read_bytes().startswith(b"\xef\xbb\xbf")
        self.game.write(path, "\ufeff" * has_mark + self.buffers[path])
        self.notify("textDocument/didSave", {"textDocument": {"uri": self.uri(path)}})

    def close(self, path):
        del self.buffers[path]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(path)}})

    def known_faults(self):
        """Errors and warnings, each as "rule path:line"."""
        return sorted(f"{d.get('code')} {self.path(uri)}:{d['range']['start']['line'] + 1}"
                      for uri, diagnostics in self.diagnostics.items()
                      for d in diagnostics if d["severity"] <= 2)

    def faults(self):
        self.settle()
        return self.known_faults()

    def diagnostics_of(self, path):
        self.settle()
        return self.diagnostics.get(self.uri(path), [])

    def places(self, locations):
        """Each as "path: text", or the path alone for a whole file."""
        return [self.path(place["uri"]) + (f": {self.marked(self.path(place['uri']), place['range'])}"
                                           if place["range"]["start"] != place["range"]["end"] else "")
                for place in locations or []]

    def apply_text_edits(self, path, edits):
        spans = [(self.offset(path, e["range"]["start"]), self.offset(path, e["range"]["end"]), e["newText"])
                 for e in edits]
        for span in reversed(sorted(spans, key=lambda span: span[0])):
            self.splice(path, *span)

    def save_all(self):
        for path in list(self.buffers):
            self.save(path)
            self.close(path)

    def apply(self, edit):
        """Carries out a WorkspaceEdit, and leaves all saved and closed."""
        for uri, edits in edit.get("changes", {}).items():
            self.apply_text_edits(self.path(uri), edits)
        for change in edit.get("documentChanges", []):
            if "edits" in change:
                path = self.path(change["textDocument"]["uri"])
                assert change["textDocument"]["version"] in (None, self.versions.get(path))
                self.apply_text_edits(path, change["edits"])
                continue
            self.save_all()
            if change["kind"] == "rename":
                self.game.move(self.path(change["oldUri"]), self.path(change["newUri"]))
            elif change["kind"] == "create":
                self.game.write(self.path(change["uri"]), "")
            else:
                self.game.remove(self.path(change["uri"]))
        self.save_all()


class EditorTest(GameTest):
    def start(self, game, *options):
        """A server that is not yet initialized. A crash or a sanitizer's complaint fails the test."""
        editor = Editor(game, *options)
        self.addCleanup(self.end, editor)
        return editor

    def end(self, editor):
        status = editor.end()
        self.assertIn(status, (0, 1), f"the server ended with status {status}")

    def editor(self, fixture, *options, **params):
        return self.start(self.game(fixture), *options).initialize(**params)
