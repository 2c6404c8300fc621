"""Puts one-word slips into published warriors, and counts those that corelab catches: slips.py BINARY FOLDER [SEED].

A slip counts for the pinned claims if it costs 15 points or more, and for `missed-scan` if it is in the lines that only
run when a quickscan finds something, and spoils the attack on a scanned cell.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

SLIPS = 60
SWAPS = [
    (r"\.(ab|ba|a|b|f|x|i)\b", ["." + modifier for modifier in ["a", "b", "ab", "ba", "f", "x", "i"]]),
    (r"[#@<>*{}](?=\s*[-\w(])", list("#@<>*{}")),
    (r"\b(add|sub|jmz|jmn|seq|sne|djn|jmp|spl|mul)\b", ["add", "sub", "jmz", "jmn", "seq", "sne", "djn", "jmp", "spl"]),
    (r"(?<![\w&])\d+\b", None),
]


def ask(binary, *args):
    printed = subprocess.run([binary, *args, "--json"], capture_output=True, check=False).stdout
    return json.loads(printed) if printed else {}


def pinned(binary, text):
    """The text after the editor's action that pins what the warrior does."""
    server = subprocess.Popen([binary, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(method, params, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        server.stdin.flush()
        while more:
            length = int(server.stdout.readline().split()[1])
            reply = json.loads(server.stdout.read(length + 2))
            if reply.get("id") == more["id"] and "method" not in reply:
                return reply["result"]
        return None

    uri, start = "untitled:w.red", {"line": 0, "character": 0}
    literals = {"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}
    send("initialize", {"capabilities": {"textDocument": literals}}, id=1)
    send("initialized", {})
    send("textDocument/didOpen", {"textDocument": {"uri": uri, "languageId": "redcode", "version": 1, "text": text}})
    context = {"diagnostics": [], "only": ["source.pinClaims"]}
    params = {"textDocument": {"uri": uri}, "range": {"start": start, "end": start}, "context": context}
    actions = send("textDocument/codeAction", params, id=2)
    server.kill()
    server.wait()
    return text + "".join(edit["newText"] for action in actions for edit in action["edit"]["changes"][uri]) + "\n"


def slipped(text, numbers, dice):
    """The text with one word changed on one of these lines, or None."""
    lines = text.split("\n")
    index, (pattern, words) = dice.choice(numbers) - 1, dice.choice(SWAPS)
    code = lines[index].split(";")[0]
    if not (found := list(re.finditer(pattern, code, re.IGNORECASE))):
        return None
    word = dice.choice(found)
    new = dice.choice(words) if words else str(int(word[0]) + dice.choice([1, -1]))
    lines[index] = code[: word.start()] + new + code[word.end() :]
    return "\n".join(lines)


def try_pins(binary, file, text, profile, dice):
    text = pinned(binary, text)
    file.write_text(text)
    score = ask(binary, "bench", file, "--no-losses", "--rounds", "12")["score"]
    if not all(test["passed"] for test in ask(binary, "test", file)["tests"]):
        return {"pinned claims that fail at once"}
    loops = [line["line"] for line in profile["lines"] if line["executed"] > 0]
    file.write_text(slipped(text, loops, dice) or text)
    if ask(binary, "bench", file, "--no-losses", "--rounds", "12").get("score", score) > score - 15:
        return None
    return outcome(binary, file, "expectation-failed", text)


def try_scans(binary, file, text, profile, dice):
    idle = [line["line"] for line in profile["lines"] if line["executed"] == 0]
    hits = sum(scan["attacked"] for scan in profile["scans"])
    if "quickscan" not in profile["strategies"] or not idle or hits < len(profile["scans"]):
        return None
    file.write_text(slipped(text, idle, dice) or text)
    scans = ask(binary, "profile", file).get("scans", [])
    return outcome(binary, file, "missed-scan", text) if any(not scan["attacked"] for scan in scans) else None


def outcome(binary, file, code, original):
    started = time.perf_counter()
    found = [found for found in ask(binary, "check", file)["diagnostics"] if found["code"] == code]
    is_slow = time.perf_counter() - started > 1
    offer = next((offer for it in found if (offer := re.search(r"with `(.*)` on line (\d+)", it["help"] or ""))), None)
    wanted = offer and original.split("\n")[int(offer[2]) - 1].split(";")[0]
    is_undone = offer and "".join(offer[1].split()).lower() == "".join(wanted.split()).lower()
    facts = {
        "slips": True,
        "caught": found,
        "with a fix": offer,
        "that undoes the slip": is_undone,
        "over 1 s": is_slow,
    }
    return {name for name, holds in facts.items() if holds}


def main(binary, folder, seed="1"):
    with tempfile.TemporaryDirectory() as scratch:
        file, paths = Path(scratch, "w.red"), sorted(Path(folder).iterdir())
        for trial in try_pins, try_scans:
            dice, counts = random.Random(int(seed)), Counter()
            while counts["slips"] < SLIPS:
                text = dice.choice(paths).read_text("latin-1")
                file.write_text(text)
                if profile := ask(binary, "profile", file):
                    counts.update(trial(binary, file, text, profile, dice) or [])
            print(trial.__name__, dict(counts.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])
