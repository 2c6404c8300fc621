"""Measures `corelab evolve` against published warriors that its runs never met.

python3 tests/evolving.py 94nop CORPUS --time-limit 10m                    203 are held back, and the rest are opponents
python3 tests/evolving.py nano CORPUS --time-limit 5m --from-nothing       corelab's own opponents, and all are held back

CORPUS is a folder of published warriors for that hill.
"""

import argparse
import json
import random
import resource
import shutil
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HELD_BACK = 203


def split(corpus: Path, folder: Path) -> tuple[Path, Path]:
    """Folders of opponents and of warriors that are held back. Versions of one warrior stay together."""
    versions = defaultdict(list)
    for path in sorted(corpus.glob("*.red")):
        versions[path.stem.split("--")[0].rstrip("0123456789")].append(path)
    groups = list(versions.values())
    random.Random(1).shuffle(groups)
    met, unseen, count = folder / "met", folder / "unseen", 0
    for side in (met, unseen):
        side.mkdir(exist_ok=True)
    for group in groups:
        fits = count + len(group) <= HELD_BACK
        count += len(group) * fits
        for path in group:
            shutil.copy(path, unseen if fits else met)
    return met, unseen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("hill")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--time-limit", required=True)
    parser.add_argument("--from-nothing", action="store_true")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--threads", default="2")
    parser.add_argument("--binary", default=ROOT / "target/release/corelab")
    parser.add_argument("--keep", type=Path, help="a new folder for the runs")
    arguments = parser.parse_args()

    def corelab(*words: object) -> float:
        command = [arguments.binary, *map(str, words), "--hill", arguments.hill, "--json"]
        return float(json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["score"])

    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        folder.mkdir(exist_ok=not arguments.keep)
        unseen, start = arguments.corpus, ["--from-nothing", "--bundled"]
        if not arguments.from_nothing:
            met, unseen = split(arguments.corpus, folder)
            start = ["--against", str(met)]
        scores = []
        for sample in range(1, arguments.runs + 1):
            output, before = folder / f"run-{sample}", resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
            flags = ["--time-limit", arguments.time_limit, "--threads", arguments.threads, "--sample", sample]
            reported = corelab("evolve", "--output", output, *start, *flags)
            seconds = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before
            scores.append(corelab("bench", output / "best.red", "--against", unseen, "--no-losses"))
            print(f"Run {sample}: {scores[-1]:.1f}; it reported {reported:.1f}; {seconds:.0f} s of CPU", flush=True)
        print(f"Median: {statistics.median(scores):.1f}")


if __name__ == "__main__":
    main()
