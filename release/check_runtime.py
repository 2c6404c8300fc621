"""Fails if a binary needs a C runtime that a user's machine may lack."""

import argparse
import re
import sys
from pathlib import Path

# What VS Code itself asks for.
NEWEST_GLIBC = (2, 28)


def unmet_needs(binary: bytes) -> list[str]:
    """Both formats name what they import in plain text."""
    glibcs = {(int(major), int(minor)) for major, minor in re.findall(rb"\0GLIBC_(\d+)\.(\d+)", binary)}
    needs = [f"glibc {major}.{minor}" for major, minor in sorted(glibcs) if (major, minor) > NEWEST_GLIBC]
    return needs + [name.decode() for name in re.findall(rb"vcruntime\w+\.dll", binary, re.IGNORECASE)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    binary: Path = parser.parse_args().binary
    if needs := unmet_needs(binary.read_bytes()):
        sys.exit(f"{binary} needs {', '.join(needs)}")


if __name__ == "__main__":
    main()
