# Regenerates the figures of Hart's Reservoir Computing with Dynamical Systems and checks its claims.

from pathlib import Path

PROJECT = Path(str(workflow.current_basedir))


configfile: PROJECT / "config/config.yaml"


include: "workflow/rules/setup.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/lorenz.smk"
include: "workflow/rules/networks.smk"
include: "workflow/rules/chapter_1.smk"
include: "workflow/rules/chapter_2.smk"
include: "workflow/rules/chapter_3.smk"
include: "workflow/rules/chapter_4.smk"
include: "workflow/rules/chapter_5.smk"
include: "workflow/rules/chapter_6.smk"
include: "workflow/rules/chapter_7.smk"
include: "workflow/rules/chapter_8.smk"
include: "workflow/rules/recurrent.smk"
include: "workflow/rules/orbits.smk"
include: "workflow/rules/beyond.smk"
include: "workflow/rules/parameters.smk"
include: "workflow/rules/series.smk"
include: "workflow/rules/studies.smk"
include: "workflow/rules/atlas.smk"
include: "workflow/rules/ensembles.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/safety.smk"
include: "workflow/rules/start.smk"


rule all:
    """Every figure, your own series and studies, the report, and the check of the verdicts."""
    default_target: True
    input:
        figure_files(""),
        SERIES_FILES,
        STUDY_FILES,
        "results/report/index.html",
        "results/verified.txt",


rule thesis:
    """The thesis's figures and tables."""
    input:
        figure_files("fig_", "table_"),


rule supplement:
    """Figures of results that the thesis proves and does not draw."""
    input:
        figure_files("supp_"),


rule beyond:
    """Our study past the thesis's settings."""
    input:
        figure_files("beyond_"),
        "results/beyond/summary.csv",
        "results/beyond/solvers.csv",
        "results/beyond/orbit_summary.csv",


rule series:
    """A page for each of the series that the config lists."""
    input:
        SERIES_FILES,


rule studies:
    """A page for each of the studies that the config lists."""
    input:
        STUDY_FILES,
