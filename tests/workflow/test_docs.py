"""The manual's examples run, and what it says of the project is true."""

import os
import re
import shutil
import sys
from fnmatch import fnmatch
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy.signal import lfilter
from snakemake.utils import update_config

import echodyn
from echodyn.replication.ledger import load_ledger, outcome_counts
from echodyn.replication.reporting.tables import counts_table
from projects import ROOT, data_files, run

PAGES = {path.name: path.read_text() for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
FILE_BLOCK = r"(?ms)^`([\w/.]+)`(, at the top)?:\n\n```\w+\n(.*?)^```"

# Commands that would run the tests themselves, or change the environment, and what runs them instead.
RUN_ELSEWHERE = {
    "./run pytest": ".ci/run",
    "./run sphinx-build": ".ci/run",
    "ECHODYN_DEBUG=": "test_jobs.py",
    ".ci/run": "CI",
    "pip install .": "test_install.py",
    "conda ": "test_install.py, where micromamba is installed",
    "./run pip install -e": "by hand: it installs an optional extra",
    "./run uv run --script": "by hand: it installs an environment of its own",
    "./run tests/cluster/slurm.sh": "by hand: it needs Slurm",
    "./run snakemake survey --profile": "slurm.sh",
}
# Commands that take many minutes or that another test runs, and the option that only checks them.
ONLY_CHECKED = {
    "config/survey.yaml": "--dry-run",
    "config/large.yaml": "--dry-run",
    "runs/small": "--dry-run",
    "config/studies.yaml": "--dry-run",
    "seed=555": "--dry-run",
    " search": "--dry-run",
    " docs": "--dry-run",
    "benchmarks/": "--help",
}


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", re.sub(FILE_BLOCK, "", PAGES[page]))


@pytest.fixture
def folder_with_data(tmp_path):
    dates = pd.date_range("2020", periods=400)
    pd.DataFrame({"date": dates, "level": np.sin(0.3 * np.arange(400)), "flow": np.cos(0.7 * np.arange(400))}).to_csv(
        tmp_path / "river.csv", index=False
    )
    jars = pd.DataFrame({"jar": np.repeat(["a", "b"], 60), "flies": 50 + 20 * np.sin(0.7 * np.arange(120))})
    jars.to_csv(tmp_path / "jars.csv", index=False)
    for day, jar in [("monday", "a"), ("tuesday", "b")]:
        jars[jars.jar == jar].flies.to_csv(tmp_path / f"{day}.csv", index=False)
    force = np.random.default_rng(0).standard_normal(400)
    spring = pd.DataFrame({"time": np.arange(400) / 10, "x": lfilter([0, 1], [1, -1.2, 0.6], force), "force": force})
    spring.assign(x=spring.x[:380]).to_csv(tmp_path / "spring.csv", index=False)
    return tmp_path


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")])
def test_the_python_examples_run(page, folder_with_data):
    run([sys.executable, "-c", "\n".join(blocks(page, "python"))], folder_with_data)


@pytest.mark.slow
def test_the_commands_run_at_toy_size(small, folder_with_data):
    project = shutil.copytree(small, folder_with_data, dirs_exist_ok=True)
    shutil.copytree(ROOT / "benchmarks", project / "benchmarks")
    config = yaml.safe_load((project / "config/config.yaml").read_text())
    update_config(config, yaml.safe_load((project / "config/small.yaml").read_text()))
    (project / "config/config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    for name, at_the_top, text in re.findall(FILE_BLOCK, "".join(PAGES.values())):
        path = project / name
        before = path.read_text() if path.exists() else ""
        path.write_text(text + before if at_the_top else f"{before}\n{text}")
    commands = [line for page in sorted(PAGES) for block in blocks(page, "sh") for line in block.splitlines()]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command in dict.fromkeys(line.partition("  #")[0].strip() for line in commands):
        if not command.startswith(tuple(RUN_ELSEWHERE)):
            options = [option for mark, option in ONLY_CHECKED.items() if mark in command]
            done = run(["bash", "-c", " ".join([command.removeprefix("./run "), *options])], project, False, PATH=path)
            assert done.returncode == 0 or "verdicts are not the expected ones" in done.stdout, command + done.stdout
    assert pd.read_csv(project / "results/claims.csv").set_index("id").ok["henon-exponent"]


def test_the_readmes_counts_are_the_ledgers():
    ledger = load_ledger(ROOT / "config/claims.yaml")
    assert counts_table(outcome_counts(ledger, [claim.expected for claim in ledger])) in PAGES["README.md"]


def test_the_findings_name_every_statement_of_the_thesis_that_does_not_hold():
    claims = [claim for claim in load_ledger(ROOT / "config/claims.yaml") if claim.whose == "thesis"]
    assert not [
        claim.id for claim in claims if claim.expected != "holds" and f"`{claim.id}`" not in PAGES["findings.md"]
    ]


def test_the_library_page_lists_every_public_name():
    assert not [name for name in echodyn.__all__ if f"`{name}`" not in PAGES["library.md"]]


@pytest.mark.slow
def test_the_gallery_and_the_manifest_have_every_figure(small):
    figures = {path.name for path in small.glob("figures/[!.]*.png")}
    gallery = list(ROOT.glob("docs/gallery/*.png"))
    manifest = {Path(entry["file"]).name for entry in yaml.safe_load((ROOT / "codecheck.yml").read_text())["manifest"]}
    assert {path.name for path in gallery} == figures == manifest - {"claims.csv"}
    assert sum(path.stat().st_size for path in gallery) < 5e6


@pytest.mark.slow
def test_every_result_is_described(small):
    patterns = re.findall(r"`([^`]+)`", (ROOT / "results/README.md").read_text())
    assert not [name for name in data_files(small) if not any(fnmatch(name, pattern) for pattern in patterns)]


def test_relative_links_lead_somewhere():
    for path in [*ROOT.glob("*.md"), *ROOT.glob("[a-z]*/*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text()):
            assert (path.parent / link).exists(), f"{path.name}: {link}"
