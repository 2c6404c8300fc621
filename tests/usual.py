"""Measures how each strategy fares against each other one: usual.py BINARY FOLDER.

It prints the table in crates/arena/src/bench/usual.rs. The folder holds published warriors for 94nop.
"""

import json
import random
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

KINDS = ["paper", "vampire", "scanner", "stone", "clear", "imp"]
OF_EACH_KIND = 40


def ask(*command):
    return [json.loads(line) for line in subprocess.run(command, capture_output=True, check=False).stdout.splitlines()]


def main(binary, folder):
    by_kind = defaultdict(list)
    paths = sorted(Path(folder).iterdir())
    random.Random(1).shuffle(paths)
    for path in paths:
        for profile in ask(binary, "profile", "--json", "--hill", "94nop", path):
            by_kind[next(iter(profile["strategies"]), None)].append(path)
    field = [path for kind in KINDS for path in by_kind[kind][:OF_EACH_KIND]]
    rounds = defaultdict(Counter)
    flags = ["--json", "--no-losses", "--hill", "94nop", "--rounds", "4"]
    for report in ask(binary, "bench", *field, *flags, "--against", *field):
        for group in report["by_strategy"]:
            rounds[report["strategies"][0], group["strategy"]].update(
                {key: group[key] for key in ["wins", "losses", "ties"]}
            )
    for own in KINDS:
        shares = [
            [round(100 * rounds[own, other][key] / rounds[own, other].total()) for key in ["losses", "ties"]]
            for other in KINDS
        ]
        print(f"    {shares},")


if __name__ == "__main__":
    main(*sys.argv[1:])
