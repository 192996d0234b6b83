"""The wheel and a git URL, each in a new environment outside the checkout."""

import json
import shutil
import sys

import pytest

from projects import ROOT, SMALL, copy_project, run

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_package_replicates_and_analyses(tmp_path, source):
    checkout, venv, folder = copy_project(tmp_path / "checkout"), tmp_path / "my env", tmp_path / "my results"
    (checkout / ".gitignore").write_text((ROOT / ".gitignore").read_text())
    run([sys.executable, "-m", "venv", venv], tmp_path)
    pip = [venv / "bin/python", "-m", "pip", "--quiet"]
    if source == "wheel":
        run([*pip, "wheel", "--no-deps", checkout], tmp_path)
        package = next(tmp_path.glob("*.whl"))
    else:
        for step in (["init"], ["add", "."], ["commit", "--message", "Test"]):
            run(["git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *step], checkout)
        package = f"git+{checkout.as_uri()}"
    run([*pip, "install", "--constraint", ROOT / "requirements.txt", package], tmp_path)
    checkout.rename(tmp_path / "moved")

    # A file in the place of each cache folder makes the install unwritable even for root.
    installed = next(venv.glob("lib/*/site-packages/echodyn"))
    run(["find", installed, "-name", "__pycache__", "-prune", "-exec", "rm", "-r", "{}", "+"], tmp_path)
    for directory in [installed, *(path for path in installed.rglob("*") if path.is_dir())]:
        (directory / "__pycache__").touch()
    before = set(installed.rglob("*"))

    folder.mkdir()
    command, cache = venv / "bin/echodyn", {"XDG_CACHE_HOME": str(tmp_path / "cache"), "PATH": "/usr/bin:/bin"}
    target = "report" if source == "wheel" else "fig_2_3"
    run([command, "replicate", target, "--configfile", installed / "project/config/small.yaml"], folder, **cache)
    run([command, "analyse", "--example", "--out", "the example"], folder, **cache)
    assert (folder / "figures/fig_2-3.png").exists()
    assert json.loads((folder / "the example/summary.json").read_text())["lyapunov"][0] == pytest.approx(
        0.9056, rel=0.1
    )
    assert set(installed.rglob("*")) == before
    assert list((tmp_path / "cache").rglob("*.nbi"))


@pytest.mark.skipif(not shutil.which("micromamba"), reason="micromamba is not installed")
def test_the_conda_environment_runs_the_workflow(tmp_path):
    checkout = copy_project(tmp_path / "checkout")
    shutil.copy(ROOT / "requirements.txt", checkout)
    run(["micromamba", "create", "--yes", "--prefix", tmp_path / "env", "--file", "environment.yml"], checkout)
    run(["micromamba", "run", "--prefix", tmp_path / "env", "snakemake", "--cores", "2", "fig_2_8", *SMALL], checkout)
    assert (checkout / "figures/fig_2-8.png").exists()
