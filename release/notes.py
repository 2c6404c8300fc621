"""Prints one version's section of the changelog, as the notes of its release."""

import argparse
import re
import sys
from pathlib import Path


def section_of(changelog: str, version: str) -> str:
    """The heading is `## VERSION`, and may go on after a blank, as with a date."""
    found = re.search(rf"^## {re.escape(version)}(?: [^\n]*)?$(.*?)(?=^## |\Z)", changelog, re.MULTILINE | re.DOTALL)
    return found[1].strip() if found else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("changelog", type=Path)
    parser.add_argument("version")
    options = parser.parse_args()
    notes = section_of(options.changelog.read_text(encoding="utf-8"), options.version)
    if not notes:
        sys.exit(f"{options.changelog} has nothing under `## {options.version}`")
    print(notes)


if __name__ == "__main__":
    main()
