"""Packs a binary that runs on this machine into a release archive, and prints the archive's path."""

import argparse
import shutil
import subprocess
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
FILES = ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT"]
FOLDERS = ["docs", "examples"]
# Each has the name under which its shell finds it.
COMPLETIONS = {
    "bash": "corelab.bash",
    "elvish": "corelab.elv",
    "fish": "corelab.fish",
    "powershell": "_corelab.ps1",
    "zsh": "_corelab",
}


def output_of(binary: Path, *arguments: str) -> bytes:
    return subprocess.run([binary.resolve(), *arguments], stdout=subprocess.PIPE, check=True).stdout


def fill(folder: Path, binary: Path, notices: Path) -> None:
    (folder / "completions").mkdir(parents=True)
    shutil.copy(binary, folder / f"corelab{binary.suffix}")
    shutil.copy(notices, folder / "THIRD-PARTY-NOTICES.txt")
    for name in FILES:
        shutil.copy(REPOSITORY / name, folder)
    for name in FOLDERS:
        shutil.copytree(REPOSITORY / name, folder / name)
    (folder / "corelab.1").write_bytes(output_of(binary, "man"))
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_bytes(output_of(binary, "completions", shell))


def pack(binary: Path, target: str, notices: Path, out: Path) -> str:
    version = output_of(binary, "--version").decode().split()[-1]
    name = f"corelab-{version}-{target}"
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch, name), binary, notices)
        return shutil.make_archive(str(out.resolve() / name), "zip" if "windows" in target else "gztar", scratch, name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, required=True)
    parser.add_argument("--target", required=True, help="Rust's name for the binary's platform")
    parser.add_argument("--notices", type=Path, required=True, help="the file that release/notices wrote")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the archive")
    options = parser.parse_args()
    print(pack(options.binary, options.target, options.notices, options.out))


if __name__ == "__main__":
    main()
