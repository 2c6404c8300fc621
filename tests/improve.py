"""Measures what `corelab improve` gains against published warriors, which it is never shown.

python3 tests/improve.py beginners CORPUS     those of tests/beginners and three examples, for a minute each
python3 tests/improve.py scrambled CORPUS     strong published warriors with random constants, for five minutes each

CORPUS is a folder of published 94nop warriors.
"""

import argparse
import json
import random
import re
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CORE_SIZE = 8000
# An EQU that is a plain number of three or four digits.
CONSTANT = re.compile(r"(?im)^\w+:?[ \t]+equ[ \t]+\(?-?(\d{3,4})\)?[ \t]*(?=;|\r?$)")
LEAST_LOSS = 10


@dataclass
class Bench:
    binary: Path
    corpus: Path
    seconds: float
    threads: int
    folder: Path

    def ask(self, *words: object) -> list[Any]:
        command = [str(self.binary), *map(str, words), "--hill", "94nop", "--json"]
        lines = subprocess.run(command, capture_output=True, check=False).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def score(self, path: Path, rounds: int = 8) -> float:
        answer = self.ask("bench", path, "--no-losses", "--rounds", rounds, "--against", self.corpus)
        return float(answer[0].get("score", 0))

    def improve(self, path: Path) -> tuple[Any, Path]:
        found = self.ask("improve", path, "--bundled", "--time-limit", self.seconds, "--threads", self.threads)[0]
        result = self.folder / f"{path.stem}.improved.red"
        result.write_text(found["source"], "utf-8")
        return found, result


def beginners(bench: Bench, jobs: int) -> None:
    paths = sorted((ROOT / "tests" / "beginners").glob("*.red"))
    paths += [ROOT / "examples" / f"{name}.red" for name in ("pebble", "ripple", "lookout")]
    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(bench.improve, paths))
    gains, errors = [], []
    for path, (found, result) in zip(paths, results, strict=True):
        old, new = bench.score(path), bench.score(result)
        gains.append(new - old)
        errors.append(found["gain"] - (new - old))
        print(f"{path.stem:15} {old:5.1f} to {new:5.1f}: {new - old:+5.1f}, reported {found['gain']:+5.1f}", end="")
        print(f", in {len(found['changes'])} changes")
    print(f"Gain: {statistics.mean(gains):.1f} on average, and {min(gains):.1f} at least")
    print(f"The reported gain is off by {statistics.mean(map(abs, errors)):.1f} on average", end="")
    print(f", from {min(errors):+.1f} to {max(errors):+.1f}")


def is_free(value: int) -> bool:
    """An imp's step, or a multiple of it, is fixed by the core's size."""
    return all((value * points) % CORE_SIZE not in (1, 2, CORE_SIZE - 1, CORE_SIZE - 2) for points in range(3, 14))


def scrambled_text(text: str, dice: random.Random) -> str:
    values = [int(found[1]) for found in CONSTANT.finditer(text)]

    def is_of_a_decoder(value: int) -> bool:
        """A quickscan's decoder needs two constants that are each other's inverse."""
        return any(((value - 1) * other) % CORE_SIZE == 1 or (value * (other - 1)) % CORE_SIZE == 1 for other in values)

    def scramble(found: re.Match[str]) -> str:
        value = int(found[1])
        new = dice.randrange(100, CORE_SIZE - 100) if is_free(value) and not is_of_a_decoder(value) else value
        return text[found.start() : found.start(1)] + str(new) + text[found.end(1) : found.end()]

    return CONSTANT.sub(scramble, text)


def scrambled_cases(bench: Bench, dice: random.Random) -> Iterator[tuple[Path, float, float]]:
    """Those that score at least 160, in a random order, if scrambling costs them anything to speak of."""
    paths = sorted(bench.corpus.iterdir())
    dice.shuffle(paths)
    for original in paths:
        text = original.read_text("latin1")
        if len(CONSTANT.findall(text)) < 3 or bench.score(original, 1) < 160 or (good := bench.score(original)) < 160:
            continue
        path = bench.folder / original.name
        path.write_text(scrambled_text(text, dice), "latin1")
        if 0 < (bad := bench.score(path)) <= good - LEAST_LOSS:
            yield path, good, bad


def scrambled(bench: Bench, jobs: int, count: int, seed: int) -> None:
    cases = [case for _, case in zip(range(count), scrambled_cases(bench, random.Random(seed)), strict=False)]
    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(bench.improve, [path for path, _, _ in cases]))
    lost, won = [], []
    for (path, good, bad), (found, result) in zip(cases, results, strict=True):
        now = bench.score(result)
        lost.append(good - bad)
        won.append(now - bad)
        print(
            f"{path.stem:24} {good:5.1f}, scrambled {bad:5.1f}, improved {now:5.1f}: {won[-1] / lost[-1]:4.0%}", end=""
        )
        print(f" ({won[-1]:+.1f}, reported {found['gain']:+.1f})")
    median = statistics.median(gain / loss for gain, loss in zip(won, lost, strict=True))
    print(f"Won back: {sum(won) / sum(lost):.0%} of all that was lost, and {median:.0%} for the median warrior")


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    flags.add_argument("what", choices=["beginners", "scrambled"])
    flags.add_argument("corpus", type=Path)
    flags.add_argument("--binary", type=Path, default=ROOT / "target" / "release" / "corelab")
    flags.add_argument("--time-limit", type=float, help="seconds for each warrior")
    flags.add_argument("--threads", type=int, default=2)
    flags.add_argument("--jobs", type=int, default=1, help="searches at once")
    flags.add_argument("--count", type=int, default=10, help="of scrambled warriors")
    flags.add_argument("--seed", type=int, default=1)
    flags.add_argument("--keep", type=Path, help="a folder for the files")
    args = flags.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        seconds = args.time_limit or (60 if args.what == "beginners" else 300)
        bench = Bench(args.binary, args.corpus, seconds, args.threads, args.keep or Path(scratch))
        bench.folder.mkdir(parents=True, exist_ok=True)
        if args.what == "beginners":
            beginners(bench, args.jobs)
        else:
            scrambled(bench, args.jobs, args.count, args.seed)


if __name__ == "__main__":
    main()
