"""A change reruns what depends on it, and nothing else."""

import os
import shutil

import numpy as np
import pytest

from projects import SMALL, planned, replace_once, restored, snakemake

CHAPTER_7_FIGURES = {"fig_7_1", "fig_7_2", "fig_7_3"}
OTHER_FREQUENCY = ["--config", "chapter_7={disc: {frequency: 3}}"]


def stale(folder, *arguments, **variables):
    return planned(folder, "report", *SMALL, *arguments, **variables) - {"report"}


def frequency(folder):
    return np.load(folder / "results/chapter_7/exact.npz")["frequency"]


def test_a_second_run_does_nothing_even_without_its_logs(small_claims):
    shutil.move(small_claims / "logs", small_claims / "old logs")
    assert planned(small_claims, "results/claims.csv", *SMALL) == set()
    shutil.move(small_claims / "old logs", small_claims / "logs")


def test_a_setting_reruns_its_own_rule_and_a_dry_run_says_why(small_claims):
    arguments = ["results/claims.csv", *SMALL, "--config", "chapter_3={polar: {delta: 2}}"]
    output = snakemake(small_claims, "--dry-run", *arguments).stdout
    assert planned(small_claims, *arguments) == {"chapter_3_polar", "claims"}
    assert "reason: Params have changed" in output


@pytest.mark.slow
def test_each_of_the_thesis_figures_and_tables_exists_twice(small):
    stems = [f"fig_{chapter}-{i}" for chapter, last in {1: 4, 2: 8, 3: 8, 7: 3}.items() for i in range(1, last + 1)]
    stems += ["table_2-1", "table_2-2"]
    assert len(stems) == 25
    assert all((small / f"figures/{stem}.{kind}").stat().st_size > 2000 for stem in stems for kind in ("png", "pdf"))


@pytest.mark.slow
def test_another_spelling_of_a_number_reruns_nothing(small):
    assert stale(small, "--config", "chapter_7={small: {ridge: 0.000001}}") == set()


@pytest.mark.slow
def test_the_seed(small):
    rules = stale(small, "--config", "seed=7")
    assert {"fig_1_3", "fig_2_3", "fig_7_3", "supp_bellman_bias"} <= rules
    assert not {"lorenz_trajectory", "fig_1_1", "fig_2_7", "table_2_1", "fig_3_6", "fig_7_1"} & rules


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "rules"),
    [
        ("scripts/chapter_3/fig_3_1.py", {"fig_3_1"}),
        ("lib/echodyn/replication/plots/disc.py", CHAPTER_7_FIGURES),
        ("lib/echodyn/rnn/control.py", {"recurrent_structure", "join", "claims", "tutorial"}),
        ("workflow/notebooks/solving_a_pde.py", {"tutorial"}),
        ("lib/echodyn/replication/settings/theory.py", set()),
        ("lib/echodyn/cli.py", set()),
    ],
)
def test_a_file(small, path, rules):
    with restored(small / path), (small / path).open("a") as file:
        print("# A change.", file=file, flush=True)
        assert stale(small) == rules


@pytest.mark.slow
def test_the_ledger(small):
    path = small / "config/claims.yaml"
    with restored(path), path.open("a") as file:
        print("# A change.", file=file, flush=True)
        rules = stale(small)
    assert "claims" in rules
    assert not {"network_runs", "network_scores", "fig_2_3"} & rules


@pytest.mark.slow
def test_the_style_sheet_redraws_every_figure_and_computes_nothing(small):
    path = small / "lib/echodyn/echodyn.mplstyle"
    with restored(path):
        replace_once(path, "font.size: 9", "font.size: 10")
        rules = stale(small) - {"tutorial"}
    assert rules == {path.stem.replace("-", "_") for path in small.glob("figures/[!.]*.png")}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("package", "affected", "spared"),
    [("ripser", "lorenz_loops", "lorenz_trajectory"), ("llvmlite", "lorenz_trajectory", "fig_3_8")],
)
def test_a_package_version(small, tmp_path, package, affected, spared):
    (tmp_path / f"{package}-99.dist-info").mkdir()
    (tmp_path / f"{package}-99.dist-info/METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 99\n")
    rules = stale(small, PYTHONPATH=str(tmp_path))
    assert affected in rules
    assert spared not in rules


def test_copied_results_are_not_trusted_after_an_earlier_call(small_claims, project):
    target = "results/chapter_7/exact.npz"
    planned(project, target)
    shutil.copytree(small_claims / "results", project / "results", copy_function=shutil.copy)
    snakemake(project, target, *OTHER_FREQUENCY)
    assert frequency(project) == 3


@pytest.mark.slow
def test_results_copied_over_this_folders_own_are_rebuilt(small, project):
    snakemake(project, "fig_7_1", *OTHER_FREQUENCY)
    picture = (project / "figures/fig_7-1.png").read_bytes()
    for name in ("results", "figures"):
        shutil.copytree(small / name, project / name, copy_function=shutil.copy, dirs_exist_ok=True)
    snakemake(project, "fig_7_1", *OTHER_FREQUENCY)
    assert frequency(project) == 3
    assert (project / "figures/fig_7-1.png").read_bytes() == picture


@pytest.mark.slow
def test_a_rule_that_gains_an_output_still_follows_its_settings(project):
    target = "results/chapter_7/exact.npz"
    snakemake(project, target)
    table = 'table="results/chapter_7/exact.csv",'
    replace_once(project / "workflow/rules/chapter_7.smk", table, table + ' new="results/new.csv",')
    assert planned(project, target, *OTHER_FREQUENCY) == {"chapter_7_exact"}


@pytest.mark.slow
def test_a_moved_project_reruns_no_experiment(project):
    snakemake(project, "fig_7_1")
    assert planned(project.rename(project.with_name("moved")), "fig_7_1") == set()


@pytest.mark.slow
def test_verify_prints_its_verdicts_every_time(small):
    for _ in range(2):
        assert "2. Computational methods" in snakemake(small, "verify", *SMALL, check=False).stdout


@pytest.mark.slow
def test_a_users_series_counts_by_its_content(project):
    path = project / "my data.csv"
    setting = ["--config", "series={mine: {file: my data.csv, dt: 1e-1, column: null}}"]
    np.savetxt(path, np.sin(0.3 * np.arange(300)))
    snakemake(project, "series", *setting)
    assert '"dt": 0.1' in (project / "results/series/mine/summary.json").read_text()
    assert planned(project, "series", *setting) == set()
    np.savetxt(path, np.sin(0.4 * np.arange(300)))
    os.utime(path, (0, 0))
    assert planned(project, "series", *setting) == {"analyse_series", "series"}
