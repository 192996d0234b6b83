"""Copies of the project to run Snakemake in."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[1]
PARTS = [
    "Snakefile",
    "config",
    "lib",
    "profiles",
    "scripts",
    "workflow",
    "environment.yml",
    "pyproject.toml",
    "README.md",
]
SMALL = ["--configfile", "config/small.yaml"]


def copy_project(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for part in PARTS:
        (shutil.copytree if (ROOT / part).is_dir() else shutil.copy2)(ROOT / part, folder / part)
    return folder


def run(command, folder, check=True, **variables):
    """Run a command, and return it with its two outputs joined as `stdout`."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=os.environ | variables,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    assert not check or done.returncode == 0, done.stdout[-4000:]
    return done


def snakemake_command(*arguments, cores=2):
    return [sys.executable, "-m", "snakemake", "--cores", str(cores), *arguments]


def snakemake(folder, *arguments, cores=2, check=True, **variables):
    return run(snakemake_command(*arguments, cores=cores), folder, check, **variables)


def planned(folder, *arguments, **variables):
    """The rules that a run would execute."""
    output = snakemake(folder, "--dry-run", *arguments, **variables).stdout
    assert "Job stats" in output or "Nothing to be done" in output, output
    return set(re.findall(r"(?m)^(\w+) +\d+$", output)) - {"total"}


def replace_once(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1, f"{old!r} stands {text.count(old)} times in {path.name}"
    path.write_text(text.replace(old, new))


@contextmanager
def restored(*paths):
    saved = {path: (path.read_bytes(), path.stat()) for path in paths}
    try:
        yield
    finally:
        for path, (content, status) in saved.items():
            path.write_bytes(content)
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def data_files(folder):
    results = folder / "results"
    return {
        str(path.relative_to(results)): path.read_bytes()
        for path in results.rglob("[!.]*")
        if path.suffix in (".csv", ".npz") and "batches" not in path.parts
    }
