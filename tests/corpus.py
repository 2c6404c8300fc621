"""Checks a corelab binary against a folder of published warriors: corpus.py BINARY FOLDER."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

REJECTED_BY_PMARS = {"88/fail.red", "88/stone.red"}
MOST_WARNED = 0.05
# What authors call each strategy.
STRATEGY_WORDS = {
    "stone": r"stone|bomber|dwarf",
    "paper": r"paper|silk|replicat",
    "scanner": r"(?<!q)(?<!q-)(?<!quick)(?<!quick )(?<!quick-)scan|one-? ?shot",
    "clear": r"clear",
    "imp": r"\bimps?\b",
    "vampire": r"vamp|pit-?trap",
    "quickscan": r"q-?scan|quick.?scan|q\^\d",
}


def reports(binary, command, folder):
    ran = subprocess.run([binary, command, "--json", "."], cwd=folder, capture_output=True, text=True, check=False)
    return {report["file"].removeprefix("./"): report for report in map(json.loads, ran.stdout.splitlines())}


def files_with(checked, key, value, but=None):
    def has_one(report):
        return any(found[key] == value and found["code"] != but for found in report["diagnostics"])

    return {name for name, report in checked.items() if has_one(report)}


def named_strategies(path):
    lines = re.findall(r"^;strategy(.*)", path.read_text("latin-1").lower(), re.MULTILINE)
    return [strategy for strategy, words in STRATEGY_WORDS.items() if re.search(words, " ".join(lines))]


def check_strategies(binary, paths):
    def shown(path):
        return json.loads(subprocess.run([binary, "profile", "--json", path], capture_output=True, check=True).stdout)

    named = {path: names[0] for path in paths if len(names := named_strategies(path)) == 1}
    with ThreadPoolExecutor(2) as pool:
        found = [profile["strategies"] for profile in pool.map(shown, named)]
    share = sum(name in strategies for name, strategies in zip(named.values(), found)) / len(named)
    mean = sum(map(len, found)) / len(named)
    print(f"{share:.1%} of {len(named)} warriors show the one strategy that they name, and {mean:.2f} on average")
    assert share >= 0.8 and mean <= 2.5


def main(binary, corpus):
    checked = reports(binary, "check", corpus)
    rejected = files_with(checked, "severity", "error")
    assert rejected == REJECTED_BY_PMARS, rejected
    on_hill = {name for name in checked if name.startswith("94nop/")}
    warned = files_with(checked, "severity", "warning", but="missed-scan") & on_hill
    missing = files_with(checked, "code", "missed-scan") & on_hill
    print(f"of {len(on_hill)} warriors in 94nop, {len(missing)} miss a scan and {len(warned)} have another warning")
    assert len(warned) <= MOST_WARNED * len(on_hill)
    assert "94nop/alien.red" in missing
    assert not files_with(checked, "code", "bad-expectation") | files_with(checked, "code", "expectation-failed")
    check_strategies(binary, [Path(corpus, name) for name in checked.keys() - rejected])

    load_files = reports(binary, "asm", corpus)
    assert len(load_files) == len(checked) - len(REJECTED_BY_PMARS)
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(corpus, Path(scratch, "corpus"), copy_function=shutil.copyfile)
        for path in [copy, *copy.iterdir()]:
            path.chmod(0o755)
        subprocess.run([binary, "fmt", copy], check=True)
        subprocess.run([binary, "fmt", "--check", copy], check=True)
        assert reports(binary, "asm", copy) == load_files, "formatting changed a warrior"
        subprocess.run([binary, "check", "--fix", copy], stdout=subprocess.DEVNULL, check=False)
        fixed = reports(binary, "asm", copy)
        assert all(fixed[name] == report for name, report in load_files.items()), "a safe fix changed a warrior"
    print(f"formatting and fixing keep all {len(load_files)} load files")


if __name__ == "__main__":
    main(*sys.argv[1:])
