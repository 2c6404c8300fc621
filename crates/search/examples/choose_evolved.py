"""Prints the lines of `opponents/evolved-HILL.txt`.

python choose_evolved.py CORELAB HILL EVOLVED PUBLISHED

EVOLVED is a folder of some hundreds of results of short runs of `corelab evolve`, which met no published warrior. It picks
one after another, always the one that brings the stronger ones' scores against the mix nearest to their scores against the
published warriors. Only every other published warrior is used for that, so that the rest can test the mix.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

BINARY, HILL, EVOLVED, PUBLISHED = sys.argv[1:]
# How many pairs to pick, the score above which a warrior counts as strong, and the rounds of a match.
PAIRS, STRONG, ROUNDS = {"nano": (90, 158, "72"), "tiny": (45, 95, "24")}[HILL]


def corelab(*words: str | Path) -> str:
    return subprocess.run([BINARY, *words, "--hill", HILL], capture_output=True, check=True, text=True).stdout


def scores(warriors: list[Path], opponents: list[Path], *flags: str) -> NDArray[np.float64]:
    """A row for each warrior, and a column for each opponent."""
    with tempfile.TemporaryDirectory() as folder:
        # Copies, since a file does not fight itself.
        copies = [shutil.copy(path, folder) for path in warriors]
        lines = corelab("bench", *copies, "--against", *opponents, "--no-losses", "--json", *flags).splitlines()
    rows = {row["file"]: {it["file"]: it["score"] for it in row["opponents"]} for row in map(json.loads, lines)}
    return np.array([[rows[copy][str(opponent)] for opponent in opponents] for copy in copies])


def one_line(path: Path) -> str:
    lines = [line for line in corelab("asm", path).lower().splitlines() if not line.startswith(("program", ";"))]
    return " / ".join(re.sub(r"(?<=[#$@<>*{}]) ", "", " ".join(line.split())) for line in lines if line.strip())


def main() -> None:
    by_code = {one_line(path): path for path in sorted(Path(EVOLVED).glob("*.red"))}
    codes, evolved = list(by_code), list(by_code.values())
    targets = scores(evolved, sorted(Path(PUBLISHED).glob("*.red"))[::2], "--rounds", ROUNDS).mean(axis=1)
    probes = [path for path, score in zip(evolved, targets, strict=True) if score > STRONG]
    table, targets = scores(probes, evolved, "--rounds", ROUNDS), targets[targets > STRONG]
    # One mix is bred against, and the other judges.
    sums, is_taken = np.zeros((2, len(probes))), np.zeros(len(evolved), bool)
    print(f"# Evolved for {HILL}, one to a line. `examples/choose_evolved.py` picks them.")
    for turn in range(2 * PAIRS):
        errors = ((sums[turn % 2, :, None] + table) / (turn // 2 + 1) - targets[:, None]).std(axis=0)
        best = int(np.where(is_taken, np.inf, errors).argmin())
        sums[turn % 2] += table[:, best]
        is_taken[best] = True
        print(codes[best])


if __name__ == "__main__":
    main()
