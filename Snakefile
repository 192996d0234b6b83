# Regenerates the figures of Hart's Reservoir Computing with Dynamical Systems and checks its claims.

from pathlib import Path

PROJECT = Path(workflow.basedir)


configfile: PROJECT / "config/config.yaml"


include: "workflow/rules/setup.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/lorenz.smk"
include: "workflow/rules/chapter_1.smk"
include: "workflow/rules/chapter_2.smk"
include: "workflow/rules/chapter_3.smk"
include: "workflow/rules/chapter_4.smk"
include: "workflow/rules/chapter_5.smk"
include: "workflow/rules/chapter_6.smk"
include: "workflow/rules/chapter_7.smk"
include: "workflow/rules/chapter_8.smk"
include: "workflow/rules/recurrent.smk"
include: "workflow/rules/beyond.smk"
include: "workflow/rules/series.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        figure_files(""),
        SERIES_PAGES,
        "results/report/index.html",
        "results/verified.txt",


rule thesis:
    input:
        figure_files("fig_", "table_"),


rule supplement:
    input:
        figure_files("supp_"),


rule series:
    input:
        SERIES_PAGES,


rule beyond:
    input:
        figure_files("beyond_"),
        "results/beyond/summary.csv",
        "results/beyond/solvers.csv",
