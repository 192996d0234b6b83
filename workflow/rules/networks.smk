# Ensembles of the networks of chapters 1 and 2, which differ only in their settings.

# Three rules score the printed settings, so that a figure waits only for what it shows.
ENSEMBLES["chapter_1/runs"] = ENSEMBLES["chapter_1/ensemble"] = batches(config["chapter_1"]["members"])
ENSEMBLES["chapter_2/runs"] = ENSEMBLES["chapter_2/ensemble"] = batches(config["chapter_2"]["members"])
ENSEMBLES["chapter_2/spectra"] = ENSEMBLES["chapter_2/runs"]
ENSEMBLES["chapter_1/readings"] = batches(config["chapter_1"]["reading_members"], seconds=4)
ENSEMBLES["chapter_2/readings"] = batches(config["chapter_2"]["reading_members"])
ENSEMBLES["chapter_1/loops"] = batches(config["chapter_1"]["loop_members"])
ENSEMBLES["chapter_2/loops"] = batches(config["chapter_2"]["loop_members"], seconds=4)
ENSEMBLES["chapter_1/map"] = batches(config["chapter_1"]["map"]["members"], seconds=2)
ENSEMBLES["chapter_2/map"] = batches(config["chapter_2"]["map"]["members"], seconds=2)


def first_batch_ahead(usual):
    """A priority that starts the first batch early. On a first run it compiles the loops, and the others need not."""
    return lambda wildcards: usual + 2 if wildcards.members.startswith("0-") else usual


rule network_runs:
    """Each realisation's readouts and free run, under the printed settings (§1.3)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        reference="results/lorenz/reference.npz",
    output:
        table="results/batches/{chapter}/runs/{members}.csv",
        readouts="results/batches/{chapter}/runs/{members}.npz",
    log:
        "logs/network_runs/{chapter}/{members}.log",
    wildcard_constraints:
        chapter="chapter_[12]",
    priority: first_batch_ahead(6)
    params:
        **job("scripts/networks/runs.py", settings=["seed", "{chapter}.esn", "free_run"]),
    shell:
        RUN


rule network_spectra:
    """Each realisation's leading Lyapunov exponents (§2.2)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        readouts="results/batches/{chapter}/runs/{members}.npz",
    output:
        table="results/batches/{chapter}/spectra/{members}.csv",
    log:
        "logs/network_spectra/{chapter}/{members}.log",
    wildcard_constraints:
        chapter="chapter_[12]",
    priority: first_batch_ahead(5)
    params:
        **job("scripts/networks/spectra.py", settings=["seed", "{chapter}.esn", "free_run.start", "spectrum"]),
    shell:
        RUN


rule network_scores:
    """Each realisation's fit, forecasts and fixed point, in one table with the scores above (§1.3, §2.1, §2.2)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        reference="results/lorenz/reference.npz",
        readouts="results/batches/{chapter}/runs/{members}.npz",
        runs="results/batches/{chapter}/runs/{members}.csv",
        spectra="results/batches/{chapter}/spectra/{members}.csv",
    output:
        table="results/batches/{chapter}/ensemble/{members}.csv",
    log:
        "logs/network_scores/{chapter}/{members}.log",
    wildcard_constraints:
        chapter="chapter_[12]",
    priority: 5
    params:
        **job("scripts/networks/scores.py", settings=["seed", "{chapter}.esn", "scoring"]),
    shell:
        RUN


rule network_readings:
    """The same scores under each other way to read the thesis's settings (§1.3, §2.1, §2.2)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        reference="results/lorenz/reference.npz",
    output:
        table="results/batches/{chapter}/readings/{members}.csv",
    log:
        "logs/network_readings/{chapter}/{members}.log",
    wildcard_constraints:
        chapter="chapter_[12]",
    priority: 5
    params:
        **job(
            "scripts/networks/readings.py",
            settings=["seed", "{chapter}.esn", "{chapter}.readings", "scoring", "free_run", "spectrum"],
        ),
    shell:
        RUN


rule network_map:
    """The scores behind the fragile claims, on a grid of the scale of A and of λ (§1.3.3, §2.1, §2.2)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        reference="results/lorenz/reference.npz",
    output:
        table="results/batches/{chapter}/map/{members}.csv",
    log:
        "logs/network_map/{chapter}/{members}.log",
    wildcard_constraints:
        chapter="chapter_[12]",
    priority: 5
    params:
        **job(
            "scripts/networks/map.py",
            settings=["seed", "{chapter}.esn", "{chapter}.map", "free_run", "spectrum"],
        ),
    shell:
        RUN


rule chapter_1_loops:
    """Whether two H₁ bars stand out for each realisation of chapter 1's network (§2.3.3)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
    output:
        table="results/batches/chapter_1/loops/{members}.csv",
    log:
        "logs/chapter_1_loops/{members}.log",
    priority: 5
    params:
        **job(
            "scripts/networks/loops.py",
            settings=["seed", "chapter_1.esn", "free_run.start", "homology"],
            values={"chapter": "chapter_1", "with_readings": False},
        ),
    shell:
        RUN


rule chapter_2_loops:
    """The same for chapter 2's network, of which the thesis says it, under each reading of the settings (§2.3.3)."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
    output:
        table="results/batches/chapter_2/loops/{members}.csv",
    log:
        "logs/chapter_2_loops/{members}.log",
    priority: 5
    params:
        **job(
            "scripts/networks/loops.py",
            settings=["seed", "chapter_2.esn", "chapter_2.readings", "free_run.start", "homology"],
            values={"chapter": "chapter_2", "with_readings": True},
        ),
    shell:
        RUN
