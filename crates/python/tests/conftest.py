import json
import os
import subprocess

import pytest


@pytest.fixture
def binary(tmp_path):
    """Runs $CORELAB in the test's folder, and gives its output, parsed if it is JSON."""

    def run(*words):
        command = [os.environ["CORELAB"], *map(str, words)]
        output = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
        assert output.stdout, output.stderr
        return json.loads(output.stdout) if "--json" in words else output.stdout

    return run


@pytest.fixture
def saved(tmp_path):
    """Writes the warriors' sources, and gives the files."""

    def save(warriors, prefix="w"):
        paths = [tmp_path / f"{prefix}{index:02}.red" for index in range(len(warriors))]
        for path, warrior in zip(paths, warriors, strict=True):
            path.write_text(warrior.source, encoding="utf-8")
        return paths

    return save
