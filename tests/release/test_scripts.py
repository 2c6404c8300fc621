"""The scripts in release/, on the binary that $CORELAB names."""

import os
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

RELEASE = Path(__file__).resolve().parents[2] / "release"


def script(name, *arguments):
    return subprocess.run([sys.executable, RELEASE / name, *arguments], capture_output=True, text=True, check=False)


def packed(folder, target):
    notices = folder / "notices"
    notices.write_text("Some crate's licence")
    options = ["--binary", os.environ["CORELAB"], "--target", target, "--notices", notices, "--out", folder / "out"]
    ran = script("pack.py", *options)
    assert ran.returncode == 0, ran.stderr
    return Path(ran.stdout.strip())


def test_an_unpacked_archive_works_and_has_its_papers(tmp_path):
    archive = packed(tmp_path, "x86_64-unknown-linux-gnu")
    with tarfile.open(archive) as tar:
        tar.extractall(tmp_path, filter="data")
    folder = tmp_path / archive.name.removesuffix(".tar.gz")
    subprocess.run([folder / "corelab", "check", "examples"], cwd=folder, check=True)
    for name, words in {
        "THIRD-PARTY-NOTICES.txt": "Some crate's licence",
        "CHANGELOG.md": "## 0.2.0",
        "LICENSE-MIT": "Permission is hereby granted",
        "LICENSE-APACHE": "Apache License",
        "corelab.1": ".TH corelab",
        "completions/_corelab": "#compdef corelab",
        "completions/_corelab.ps1": "Register-ArgumentCompleter",
    }.items():
        assert words in (folder / name).read_text(), name


def test_windows_gets_a_zip(tmp_path):
    archive = packed(tmp_path, "x86_64-pc-windows-msvc")
    assert f"{archive.stem}/docs/guide/first-warrior.md" in zipfile.ZipFile(archive).namelist()


@pytest.mark.parametrize(
    ("imports", "complaint"),
    [
        (b"\0GLIBC_2.2.5\0GLIBC_2.9\0GLIBC_2.28\0", ""),
        (b"\0GLIBC_2.28\0GLIBC_2.34\0", "glibc 2.34"),
        (b"\0KERNEL32.dll\0", ""),
        (b"\0KERNEL32.dll\0VCRUNTIME140.dll\0", "VCRUNTIME140.dll"),
    ],
)
def test_a_runtime_that_may_be_missing_is_named(tmp_path, imports, complaint):
    (tmp_path / "binary").write_bytes(imports)
    ran = script("check_runtime.py", tmp_path / "binary")
    assert (ran.returncode, ran.stderr.partition(" needs ")[2].strip()) == (1 if complaint else 0, complaint)


CHANGELOG = "# Changes\n\n## 0.2.10\n\nLater.\n\n## 0.2.1 (May)\n\nNew.\n\n### Upgrading\n\nDo this.\n\n## 0.2.0\n\n## 0.1.0\nFirst.\n"


@pytest.mark.parametrize(
    ("version", "notes"),
    [("0.2.1", "New.\n\n### Upgrading\n\nDo this.\n"), ("0.1.0", "First.\n"), ("0.2.0", ""), ("0.3.0", "")],
)
def test_the_notes_are_the_versions_own_section_and_never_empty(tmp_path, version, notes):
    (tmp_path / "changes").write_text(CHANGELOG)
    ran = script("notes.py", tmp_path / "changes", version)
    assert (ran.returncode, ran.stdout) == (0 if notes else 1, notes)
    assert (f"## {version}" in ran.stderr) == (not notes)


@pytest.mark.parametrize(
    ("variable", "gh", "outcome"),
    [
        ("https://mine.example/", "exit 1", (0, "https://mine.example/\n")),
        ("", 'test "$2" = repos/me/lab/pages && echo https://pages.example/', (0, "https://pages.example/\n")),
        ("", "echo '{}'; echo 'gh: Not Found (HTTP 404)' >&2; exit 1", (0, "")),
        ("", "echo '{}'; echo 'gh: Forbidden (HTTP 403)' >&2; exit 1", (1, "")),
    ],
)
def test_links_lead_to_the_variable_or_the_pages_site_or_nowhere(tmp_path, variable, gh, outcome):
    (tmp_path / "gh").write_text(f"#!/bin/sh\n{gh}\n")
    (tmp_path / "gh").chmod(0o755)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}", "GITHUB_REPOSITORY": "me/lab", "CORELAB_PLAYGROUND": variable}
    ran = subprocess.run([RELEASE / "playground-address"], env=env, capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout) == outcome
