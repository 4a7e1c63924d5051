"""From an edit in an editor to its diagnostics, beside a full check of the same Unity game."""

import json
import os
import re
import statistics
import subprocess
import time
from pathlib import Path
from typing import IO, Any

from generators import unity
from measure import ROUNDS, Benchmark, Result, seconds_of

EDITS_PER_ROUND = 6
GUID = re.compile(r"(?<=m_Script: \{fileID: 11500000, guid: )\w{32}")


class Client:
    def __init__(self, requests: IO[bytes], answers: IO[bytes]) -> None:
        self.requests, self.answers = requests, answers

    def send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def receive(self) -> Any:
        length = int(self.answers.readline().split(b":")[1])
        self.answers.readline()
        return json.loads(self.answers.read(length))

    def diagnostics(self, version: int) -> Any:
        while (params := self.receive().get("params", {})).get("version") != version:
            pass
        return params["diagnostics"]


def edit_against_check(program: str, folder: Path) -> Result:
    """Breaks and mends a script's GUID in a prefab of middling size."""
    prefabs = sorted((path for path in folder.rglob("*.prefab") if GUID.search(path.read_text())),
                     key=lambda path: (path.stat().st_size, path))
    prefab = prefabs[len(prefabs) // 2]
    text = prefab.read_text()
    edits, checks = [], []
    os.sync()
    with subprocess.Popen([program, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        client = Client(server.stdin, server.stdout)
        capabilities = {"textDocument": {"publishDiagnostics": {"versionSupport": True}}}
        client.send("initialize", {"rootUri": folder.as_uri(), "capabilities": capabilities}, id=1)
        client.send("textDocument/didOpen", {"textDocument": {"uri": prefab.as_uri(), "version": 0, "text": text}})
        healthy = client.diagnostics(0)
        for version in range(1, ROUNDS * EDITS_PER_ROUND + 1):
            is_broken = version % 2 == 1
            change = {"textDocument": {"uri": prefab.as_uri(), "version": version},
                      "contentChanges": [{"text": GUID.sub(f"{version:f>32x}", text, 1) if is_broken else text}]}
            start = time.perf_counter()
            client.send("textDocument/didChange", change)
            diagnostics = client.diagnostics(version)
            edits.append(time.perf_counter() - start)
            if (diagnostics != healthy) != is_broken:
                raise SystemExit("the diagnostics did not follow the edit")
            if version % EDITS_PER_ROUND == 0:
                checks.append(seconds_of([program, "check"], folder))
    return Result(statistics.median(edits), statistics.median(checks), "a full check")


BENCHMARKS = [Benchmark("lsp-edit", unity.generate_large, goal=0.03, measure=edit_against_check)]
