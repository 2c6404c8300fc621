"""What the language server costs while nobody types, on Linux.

    python3 tests/idle.py target/release/corelab FILES OPPONENTS

It opens and saves FILES warriors that share OPPONENTS opponents, waits for their scores, and then watches for 20 seconds.
"""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import IO, Any

WATCHED_SECONDS = 20


def warrior(number: int) -> str:
    return f";redcode-nano\n;name Bomber {number}\ntop add #{number}, 3\nmov 2, @2\njmp top\ndat 0, {number // 80}\n"


class Server:
    def __init__(self, binary: str, home: Path) -> None:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        self.process = subprocess.Popen(
            [binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={**environment, "HOME": str(home)}
        )
        self.statuses: dict[str, dict[str, Any]] = {}
        threading.Thread(target=self.listen, args=[self.process.stdout], daemon=True).start()

    def send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        assert self.process.stdin
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def listen(self, output: IO[bytes]) -> None:
        while header := output.readline():
            output.readline()
            message = json.loads(output.read(int(header.split(b":")[1])))
            if message.get("method") == "corelab/status":
                self.statuses[message["params"]["uri"]] = message["params"]

    def scores(self) -> list[str]:
        return [it["score"] for it in list(self.statuses.values()) if it["score"] and not it["isScoring"]]

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field: str) -> float:
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split(f"{field}:")[1].split()[0]) / 1000


def measure(binary: str, files: int, opponents: int, home: Path) -> None:
    folder = home / "warriors"
    (folder / "hill").mkdir(parents=True)
    (folder / "corelab.toml").write_text("opponents = ['hill']\n[score]\nrounds = 2\n")
    for number in range(opponents):
        (folder / "hill" / f"{number}.red").write_text(warrior(number))
    server = Server(binary, home)
    server.send("initialize", {"capabilities": {}, "initializationOptions": {"clientCommands": True}}, id=1)
    for number in range(files):
        path = folder / f"mine-{number}.red"
        path.write_text(warrior(number))
        document = {"uri": path.as_uri(), "languageId": "redcode", "version": 0, "text": warrior(number)}
        server.send("textDocument/didOpen", {"textDocument": document})
        server.send("textDocument/didSave", {"textDocument": document})
    while len(server.scores()) < files:
        time.sleep(0.1)
    # A file that was written just now is read at each look, since its time says too little.
    time.sleep(3)

    before = server.cpu_seconds()
    time.sleep(WATCHED_SECONDS)
    share = (server.cpu_seconds() - before) / WATCHED_SECONDS
    print(f"{share:.1%} of a core, {server.megabytes('VmRSS'):.0f} MB, at most {server.megabytes('VmHWM'):.0f} MB")

    (folder / "hill" / "0.red").write_text("dat 0\n")
    changed = time.monotonic()
    while not any("(old)" in score for score in server.scores()):
        time.sleep(0.01)
    print(f"A changed opponent was noticed after {time.monotonic() - changed:.1f} s")
    server.process.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), Path(scratch))
