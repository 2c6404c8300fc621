"""Checks a corelab binary against a folder of published warriors: corpus.py BINARY FOLDER."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

REJECTED_BY_PMARS = {"88/fail.red", "88/stone.red"}
MOST_WARNED = 0.05


def reports(binary, command, folder):
    ran = subprocess.run([binary, command, "--json", "."], cwd=folder, capture_output=True, text=True, check=False)
    return {report["file"].removeprefix("./"): report for report in map(json.loads, ran.stdout.splitlines())}


def files_with(checked, severity):
    return {name for name, report in checked.items() if any(d["severity"] == severity for d in report["diagnostics"])}


def main(binary, corpus):
    checked = reports(binary, "check", corpus)
    assert files_with(checked, "error") == REJECTED_BY_PMARS, files_with(checked, "error")
    on_hill = {name for name in checked if name.startswith("94nop/")}
    warned = files_with(checked, "warning") & on_hill
    print(f"{len(warned)} of {len(on_hill)} warriors in 94nop have a warning")
    assert len(warned) <= MOST_WARNED * len(on_hill)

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
