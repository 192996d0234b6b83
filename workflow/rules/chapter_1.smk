# Chapter 1: an ESN learns the Lorenz system. Its ensembles are in networks.smk.


rule chapter_1_showcase:
    """The states, the fit and a forecast of the realisation that the figures show (§1.3)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        runs="results/chapter_1/runs.csv",
    output:
        showcase="results/chapter_1/showcase.npz",
    log:
        "logs/chapter_1_showcase.log",
    params:
        **job("scripts/chapter_1/showcase.py", settings=["seed", "chapter_1.esn", "free_run.start", "free_run.steps"]),
    shell:
        RUN


rule chapter_1_ridge_formula:
    """Eq. 1.4, as printed and corrected, against the normal equations (§1.3.2)."""
    input:
        records=RECORDS,
    output:
        table="results/chapter_1/ridge_formula.csv",
    log:
        "logs/chapter_1_ridge_formula.log",
    params:
        **job("scripts/chapter_1/ridge_formula.py", settings=["seed", "chapter_1.ridge_formula"]),
    shell:
        RUN


rule fig_1_1:
    """A trajectory of the Lorenz system (§1.3.1)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
    output:
        **figure("fig_1-1", "chapter_1"),
    log:
        "logs/fig_1_1.log",
    params:
        **job("scripts/chapter_1/fig_1_1.py", settings=["shown_steps"]),
    shell:
        RUN


rule fig_1_2:
    """The observations ξ, and the targets ζ with the network's fit (§1.3.2)."""
    input:
        records=RECORDS,
        showcase="results/chapter_1/showcase.npz",
    output:
        **figure("fig_1-2", "chapter_1"),
    log:
        "logs/fig_1_2.log",
    params:
        **job("scripts/chapter_1/fig_1_2.py", settings=["shown_steps"]),
    shell:
        RUN


rule fig_1_3:
    """The driven reservoir states (§1.3.2)."""
    input:
        records=RECORDS,
        showcase="results/chapter_1/showcase.npz",
    output:
        **figure("fig_1-3", "chapter_1"),
    log:
        "logs/fig_1_3.log",
    params:
        **job("scripts/chapter_1/fig_1_3.py"),
    shell:
        RUN


rule fig_1_4:
    """The autonomous states, and the forecast of ξ (§1.3.3)."""
    input:
        records=RECORDS,
        showcase="results/chapter_1/showcase.npz",
    output:
        **figure("fig_1-4", "chapter_1"),
    log:
        "logs/fig_1_4.log",
    params:
        **job("scripts/chapter_1/fig_1_4.py"),
    shell:
        RUN
