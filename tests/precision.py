"""What a score of a given precision costs, and whether its interval is honest.

    python3 tests/precision.py BINARY FOLDER HILL [OLD_BINARY]

The old binary plays `--seed`. The folder holds published warriors for that hill. Each of some is scored many times against 20 others, in each way. The
real precision is that of those scores, and the true score is the mean of all the others. Cost goes with the square of the
precision, so it is scaled to 2 points.
"""

import json
import random
import resource
import subprocess
import sys
from statistics import mean, variance
from typing import NamedTuple

WARRIORS, OPPONENTS, RUNS = 30, 20, 12
GOAL = 2 / 1.96


class Run(NamedTuple):
    score: float
    low: float
    high: float
    seconds: float


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def bench(binary: str, *words: object) -> Run:
    started = cpu_seconds()
    command = [binary, "bench", *map(str, words), "--json", "--no-losses", "--threads", "1"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    low, high = report["interval"]
    return Run(report["score"], low, high, cpu_seconds() - started)


def main(binary: str, folder: str, hill: str, old: str | None = None) -> None:
    ways = {"--sample": (binary, "--rounds 100 --sample")}
    ways["--precision"] = (binary, "--precision 4 --sample")
    ways["--seed"] = (old or binary, "--rounds 100 --seed")
    everyone = [binary, "bench", folder, "--hill", hill, "--rounds", "1", "--no-losses", "--json"]
    reports = map(json.loads, subprocess.run(everyone, capture_output=True, check=False).stdout.splitlines())
    dice, files = random.Random(1), [report["file"] for report in reports if "score" in report]
    results: dict[str, list[tuple[float, float, float, float]]] = {way: [] for way in ways}
    for _ in range(WARRIORS):
        warrior, *opponents = dice.sample(files, 1 + OPPONENTS)
        rest = "--hill", hill, "--against", *opponents
        runs = {
            way: [bench(program, warrior, *flags.split(), dice.randrange(1000, 10**6), *rest) for _ in range(RUNS)]
            for way, (program, flags) in ways.items()
        }
        for way, own in runs.items():
            truths = [mean(other.score for each in runs.values() for other in each if other is not run) for run in own]
            covered = mean(run.low <= truth <= run.high for run, truth in zip(own, truths, strict=True))
            bias = mean(run.score for run in own) - mean(truths)
            results[way].append((variance(run.score for run in own), mean(run.seconds for run in own), covered, bias))
    for way, rows in results.items():
        cost = mean(spread * seconds for spread, seconds, *_ in rows) / GOAL**2
        covered, bias = (mean(row[column] for row in rows) for column in (2, 3))
        print(f"{hill} {way}: {cost:.2f} s for 2 points; intervals cover {covered:.0%}; bias {bias:+.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
