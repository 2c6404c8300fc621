"""Holds the manual's pages, the docstrings and the example true."""

import doctest
import subprocess
import sys
from pathlib import Path

import corelab

CRATE = Path(__file__).parents[1]


def test_the_pages_and_the_docstrings():
    paths = [CRATE.parents[1] / "docs" / part / "python.md" for part in ("guide", "reference")]
    pages = [doctest.testfile(str(path), module_relative=False, encoding="utf-8") for path in paths]
    for results in (*pages, doctest.testmod(corelab)):
        assert results.failed == 0 < results.attempted


def test_the_example_improves_on_random_code():
    def evolved(generations):
        command = [
            sys.executable,
            CRATE / "examples/evolve.py",
            "--islands=1",
            "--population=10",
            f"--generations={generations}",
        ]
        return corelab.assemble(subprocess.run(command, capture_output=True, check=True).stdout)

    before, after = corelab.scores([evolved(0), evolved(3)], rounds=40)
    assert before < after
