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
        "LICENSE-MIT": "Permission is hereby granted",
        "LICENSE-APACHE": "Apache License",
        "corelab.1": ".TH corelab",
        "completions/_corelab": "#compdef corelab",
        "completions/_corelab.ps1": "Register-ArgumentCompleter",
    }.items():
        assert words in (folder / name).read_text(), name


def test_windows_gets_a_zip(tmp_path):
    archive = packed(tmp_path, "x86_64-pc-windows-msvc")
    assert f"{archive.stem}/docs/tutorial.md" in zipfile.ZipFile(archive).namelist()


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
