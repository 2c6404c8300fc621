"""Measures what hostile and large inputs cost: limits.py BINARY. It needs Linux, for CPU time and peak memory.

With --refusals before BINARY, it only checks that each hostile text is refused, and why.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def doubling(first, join):
    return f"x0 equ {first}\n" + "".join(f"x{n + 1} equ x{n}{join}x{n}\n" for n in range(60))


def chain(text):
    return f"x0 equ {text}\n" + "".join(f"x{n + 1} equ x{n}\n" for n in range(60))


HOSTILE = {
    "nested FOR": lambda: "for 60000\nfor 60000\ndat 0\nrof\nrof\n",
    "nested empty FOR": lambda: "for 60000\nfor 60000\nrof\nrof\n",
    "long FOR on each hill": lambda: ";assert CORESIZE\nii for 19000\nx&ii dat ii, x01\nrof\n",
    "doubling EQUs": lambda: doubling("1", "+") + "dat x60\n",
    "doubling empty EQUs": lambda: doubling("", " ") + "x60\n",
    "deep and wide EQUs": lambda: chain("1+" * 900 + "1") + "for 45\ndat x60*2\nrof\n",
    "parentheses": lambda: "dat " + "(" * 100_000 + "1\n",
    "signs": lambda: "dat " + "-" * 100_000 + "1\n",
    "one line of 1 MiB": lambda: "(" * 1_000_000,
    "empty lines": lambda: "\n" * 1_000_000,
    "an error on each line": lambda: "mvo 1,?\n" * 99_000,
    "undefined names": lambda: "".join(f"dat u{n}\n" for n in range(60_000)),
    "duplicate labels": lambda: "top dat 0\n" * 49_000,
    "stray words": lambda: "".join(f" mvo\n a{n} equ\n" for n in range(39_000)),
    "binary": lambda: "".join(map(chr, range(128))) * 5000,
    "90 MB": lambda: "dat 0, 0\n" * 10_000_000,
}

# The error that each gets as Redcode, where that is not `limit`. Two stay just within the limits.
REFUSALS = {
    "long FOR on each hill": "too-long",
    "deep and wide EQUs": None,
    "an error on each line": "unknown-opcode",
    "undefined names": "undefined-name",
    "duplicate labels": None,
    "binary": "binary-file",
}

# Each takes a number of lines.
SCALED = {
    "red": lambda lines: "".join(f"c{n} equ {n}+1 ; note\n" for n in range(lines)) + "jmp 0\n",
    "dunk": lambda lines: "; note\n" * lines + "IC\n",
    "disco": lambda lines: "board\np.#o\nmoves\n" + "L R\n" * lines,
}


def cost(command, stdin):
    """CPU seconds and peak megabytes. `time` starts it, since a child inherits the peak of a large parent."""
    with tempfile.NamedTemporaryFile("r") as report, open(stdin, "rb") as stream:
        timed = ["time", "--quiet", "--format=%M", "--output", report.name, *command]
        child = subprocess.Popen(timed, stdin=stream, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert os.waitstatus_to_exitcode(status) in (0, 1), command
        return usage.ru_utime + usage.ru_stime, int(report.read()) / 1024


def framed(messages):
    bodies = (json.dumps(message).encode() for message in messages)
    return b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)


def costs(binary, path):
    document = {"uri": path.as_uri(), "languageId": "", "version": 1, "text": path.read_text()}
    lsp = [
        {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": {"textDocument": document}},
    ]
    dap = [
        {"seq": 1, "type": "request", "command": "initialize", "arguments": {"adapterID": "corelab"}},
        {"seq": 2, "type": "request", "command": "launch", "arguments": {"program": str(path)}},
    ]
    found = {name: cost([binary, *name.split(), path], os.devnull) for name in ["check", "fmt --check", "run"]}
    for server, messages in [("lsp", lsp), ("dap", dap)]:
        path.with_suffix(".in").write_bytes(framed(messages))
        found[server] = cost([binary, server], path.with_suffix(".in"))
    return found


def check_refusals(binary):
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in HOSTILE.items():
            path = Path(scratch, "a.red")
            path.write_text(text())
            ran = subprocess.run([binary, "check", "--json", path], capture_output=True, text=True, check=False)
            expected = REFUSALS.get(name, "limit")
            assert ran.returncode == (1 if expected else 0), name
            assert not expected or f'"code":"{expected}"' in ran.stdout or f"the {expected} of" in ran.stderr, name
    print(f"{len(HOSTILE)} hostile texts end as they should")


def main(binary):
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in HOSTILE.items():
            measured = []
            for extension in ["red", "dunk", "disco", "progame"]:
                path = Path(scratch, f"a.{extension}")
                path.write_text(text())
                measured += [(f"{command} .{extension}", *spent) for command, spent in costs(binary, path).items()]
            slowest, largest = (max(measured, key=lambda row, column=column: row[column]) for column in (1, 2))
            print(f"{name:24} {slowest[1]:5.2f} s ({slowest[0]}), {largest[2]:4.0f} MB ({largest[0]})")
        for extension, text in SCALED.items():
            for lines in [1, 300, 3000, 30_000]:
                path = Path(scratch, f"a.{extension}")
                path.write_text(text(lines))
                seconds, megabytes = min(cost([binary, "check", path], os.devnull) for _ in range(5))
                print(f"check .{extension}, {lines:6} lines {seconds * 1000:7.1f} ms {megabytes:6.1f} MB")


if __name__ == "__main__":
    (check_refusals if sys.argv[1] == "--refusals" else main)(sys.argv[-1])
