# Chapter 2: fixed points, Lyapunov exponents and homology. Its ensembles are in networks.smk.


rule chapter_2_showcase:
    """The states and the fixed point of the realisation that the figures show (§2.1)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        runs="results/chapter_2/runs.csv",
    output:
        showcase="results/chapter_2/showcase.npz",
    log:
        "logs/chapter_2_showcase.log",
    params:
        **job("scripts/chapter_2/showcase.py", settings=["seed", "chapter_2.esn"]),
    shell:
        RUN


rule chapter_2_diagrams:
    """The H₁ diagrams of that realisation's driven and autonomous states (§2.3.3)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        runs="results/chapter_2/runs.csv",
    output:
        diagrams="results/chapter_2/diagrams.npz",
    log:
        "logs/chapter_2_diagrams.log",
    params:
        **job("scripts/chapter_2/diagrams.py", settings=["seed", "chapter_2.esn", "free_run.start", "homology"]),
    shell:
        RUN


rule chapter_2_complexes:
    """The small complexes and their boundary matrices (§2.3.2)."""
    input:
        records=RECORDS,
    output:
        complexes="results/chapter_2/complexes.npz",
        table="results/chapter_2/complexes.csv",
    log:
        "logs/chapter_2_complexes.log",
    params:
        **job("scripts/chapter_2/complexes.py", settings=["chapter_2.complexes"]),
    shell:
        RUN


rule chapter_2_random_clouds:
    """Algorithm 2, the nerve lemma and the squeezing lemma on random clouds (§2.3.2)."""
    input:
        records=RECORDS,
    output:
        lemmas="results/chapter_2/random_clouds_lemmas.csv",
        miscounts="results/chapter_2/random_clouds_miscounts.csv",
    log:
        "logs/chapter_2_random_clouds.log",
    params:
        **job("scripts/chapter_2/random_clouds.py", settings=["seed", "chapter_2.clouds"]),
    shell:
        RUN


rule fig_2_1:
    """Newton's iterates reach the fixed point in a wing (§2.1)."""
    input:
        records=RECORDS,
        showcase="results/chapter_2/showcase.npz",
    output:
        **figure("fig_2-1", "chapter_2"),
    log:
        "logs/fig_2_1.log",
    params:
        **job("scripts/chapter_2/fig_2_1.py"),
    shell:
        RUN


rule fig_2_2:
    """The eigenvalues at the fixed point, beside the Lorenz system's (§2.1)."""
    input:
        records=RECORDS,
        showcase="results/chapter_2/showcase.npz",
    output:
        **figure("fig_2-2", "chapter_2"),
    log:
        "logs/fig_2_2.log",
    params:
        **job("scripts/chapter_2/fig_2_2.py"),
    shell:
        RUN


rule fig_2_3:
    """The leading Lyapunov exponents of the autonomous network (§2.2)."""
    input:
        records=RECORDS,
        showcase="results/chapter_2/showcase.npz",
        spectra="results/chapter_2/spectra.csv",
        reference="results/lorenz/reference.npz",
    output:
        **figure("fig_2-3", "chapter_2"),
    log:
        "logs/fig_2_3.log",
    params:
        **job("scripts/chapter_2/fig_2_3.py"),
    shell:
        RUN


rule fig_2_4:
    """A union of balls with two holes, and its Čech complex (§2.3.2)."""
    input:
        records=RECORDS,
        complexes="results/chapter_2/complexes.npz",
    output:
        **figure("fig_2-4", "chapter_2"),
    log:
        "logs/fig_2_4.log",
    params:
        **job("scripts/chapter_2/fig_2_4.py"),
    shell:
        RUN


rule fig_2_5:
    """The Čech filtration of an equilateral triangle (§2.3.2)."""
    input:
        records=RECORDS,
        complexes="results/chapter_2/complexes.npz",
    output:
        **figure("fig_2-5", "chapter_2"),
    log:
        "logs/fig_2_5.log",
    params:
        **job("scripts/chapter_2/fig_2_5.py"),
    shell:
        RUN


rule fig_2_6:
    """Two squares joined along an edge, and their boundary (§2.3.2)."""
    input:
        records=RECORDS,
        complexes="results/chapter_2/complexes.npz",
    output:
        **figure("fig_2-6", "chapter_2"),
    log:
        "logs/fig_2_6.log",
    params:
        **job("scripts/chapter_2/fig_2_6.py"),
    shell:
        RUN


rule fig_2_7:
    """The Rips filtration of a regular hexagon (§2.3.2)."""
    input:
        records=RECORDS,
        complexes="results/chapter_2/complexes.npz",
    output:
        **figure("fig_2-7", "chapter_2"),
    log:
        "logs/fig_2_7.log",
    params:
        **job("scripts/chapter_2/fig_2_7.py"),
    shell:
        RUN


rule table_2_1:
    """The boundary map ∂₂ of the hexagon's complex (§2.3.2)."""
    input:
        records=RECORDS,
        complexes="results/chapter_2/complexes.npz",
    output:
        **figure("table_2-1", "chapter_2"),
        table="figures/table_2-1.csv",
    log:
        "logs/table_2_1.log",
    params:
        **job("scripts/chapter_2/table_2_1.py"),
    shell:
        RUN


rule table_2_2:
    """The boundary map ∂₁ of the hexagon's complex (§2.3.2)."""
    input:
        records=RECORDS,
        complexes="results/chapter_2/complexes.npz",
    output:
        **figure("table_2-2", "chapter_2"),
        table="figures/table_2-2.csv",
    log:
        "logs/table_2_2.log",
    params:
        **job("scripts/chapter_2/table_2_2.py"),
    shell:
        RUN


rule fig_2_8:
    """The H₁ diagrams of the driven states, the autonomous states and the attractor (§2.3.3)."""
    input:
        records=RECORDS,
        diagrams="results/chapter_2/diagrams.npz",
        lorenz="results/lorenz/loops.npz",
    output:
        **figure("fig_2-8", "chapter_2"),
    log:
        "logs/fig_2_8.log",
    params:
        **job("scripts/chapter_2/fig_2_8.py"),
    shell:
        RUN
