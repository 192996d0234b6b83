"""Networks are judged against the system that the config describes."""

import numpy as np
import pytest

import echodyn
from echodyn.replication.archives.lorenz import Reference, Trajectory
from echodyn.replication.experiments.network_scores import attractor_scores
from echodyn.replication.results import read_archive, read_table
from echodyn.replication.settings.thesis import FreeRun
from projects import SMALL, snakemake

FREE_RUN = FreeRun(start=20, steps=4000, long_steps=4000, largest=None, spread_tolerance=0.3, wing_changes=3)


def test_the_thesis_system_keeps_its_published_references(small_claims):
    reference = read_archive(small_claims / "results/lorenz/reference.npz", Reference)
    assert (*reference.exponents, reference.time_scale, reference.bound) == (0.9056, 0, -14.5723, 0.9056, 25)


@pytest.mark.slow
def test_other_parameters_bring_their_own_references(project):
    settings = ["lorenz={sigma: 16, rho: 45.92, beta: 4}", "lorenz_check={steps: 200000}"]
    snakemake(project, "fig_2_3", *SMALL, "--config", *settings)
    reference = read_archive(project / "results/lorenz/reference.npz", Reference)
    # Wolf, Swift, Swinney and Vastano (1985) give 2.16, 0 and −32.4 bits for these parameters.
    assert reference.exponents == pytest.approx(np.log(2) * np.array([2.16, 0, -32.4]), abs=0.08)
    assert f"against {reference.exponents[0]:.2f}," in (project / "results/captions/fig_2-3.txt").read_text()

    data = read_archive(project / "results/lorenz/trajectory.npz", Trajectory).points
    perfect = echodyn.lorenz(16, 45.92, 4).trajectory(data[-1], 4000)[:, 0]
    assert attractor_scores(perfect, data[:, 0], FREE_RUN, reference)["keeps_attractor"]
    assert not attractor_scores(np.abs(perfect), data[:, 0], FREE_RUN, reference)["keeps_attractor"]


@pytest.mark.slow
@pytest.mark.parametrize("lorenz", ["{sigma: 16, rho: 45.92, beta: 4, dt: 0.003}", "{dt: 0.04}"])
def test_the_radii_of_lemma_4_4_1_follow_the_system(project, lorenz):
    snakemake(project, "results/chapter_4/conditions.csv", *SMALL, "--config", f"lorenz={lorenz}")
    table = read_table(project / "results/chapter_4/conditions.csv")
    assert (table.fast_growth < 1).all()
    assert (table.slow_growth > 1).all()
