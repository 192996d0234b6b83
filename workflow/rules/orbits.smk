# Part of the study past the thesis's settings: whether a network has the system's periodic orbits.

ENSEMBLES["beyond/orbits"] = batches(config["beyond"]["orbits"]["members"], seconds=8)
ENSEMBLES["beyond/thesis_orbits"] = batches(config["beyond"]["orbits"]["members"], seconds=2)


rule beyond_true_orbits:
    """The periodic orbits of the equations, which a conjugate network must share (§1.3.3)."""
    input:
        records=RECORDS,
    output:
        table="results/beyond/true_orbits.csv",
    log:
        "logs/beyond_true_orbits.log",
    priority: 8
    params:
        **job("scripts/beyond/true_orbits.py", settings=["lorenz", "beyond.orbits.longest", "beyond.orbits.steps"]),
    shell:
        RUN


rule beyond_orbits:
    """Those orbits in our networks, which read ξ alone."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        true="results/beyond/true_orbits.csv",
    output:
        table="results/batches/beyond/orbits/{members}.csv",
    log:
        "logs/beyond_orbits/{members}.log",
    priority: 7
    params:
        **job(
            "scripts/beyond/orbits.py",
            settings=[
                "seed",
                "chapter_2.esn",
                "beyond.orbits.network",
                "beyond.orbits.longest",
                "beyond.orbits.steps",
            ],
            values={"setting": "ours"},
        ),
    shell:
        RUN


rule beyond_thesis_orbits:
    """Those orbits in the first networks of chapter 2, in which the thesis looks for the system's invariants."""
    input:
        records=RECORDS,
        trajectory="results/lorenz/trajectory.npz",
        true="results/beyond/true_orbits.csv",
    output:
        table="results/batches/beyond/thesis_orbits/{members}.csv",
    log:
        "logs/beyond_thesis_orbits/{members}.log",
    priority: 5
    params:
        **job(
            "scripts/beyond/orbits.py",
            settings=["seed", "chapter_2.esn", "beyond.orbits.longest", "beyond.orbits.steps"],
            values={"setting": "thesis"},
        ),
    shell:
        RUN


rule beyond_orbit_summary:
    """How many orbits each kind of network recovers, and how closely."""
    input:
        records=RECORDS,
        true="results/beyond/true_orbits.csv",
        ours="results/beyond/orbits.csv",
        thesis="results/beyond/thesis_orbits.csv",
    output:
        table="results/beyond/orbit_summary.csv",
    log:
        "logs/beyond_orbit_summary.log",
    params:
        **job("scripts/beyond/orbit_summary.py", settings=["beyond.orbits"]),
    shell:
        RUN


rule beyond_periodic_orbits:
    """The error of each orbit's period and multiplier, under the thesis's settings and ours."""
    input:
        records=RECORDS,
        ours="results/beyond/orbits.csv",
        thesis="results/beyond/thesis_orbits.csv",
    output:
        **figure("beyond_periodic_orbits", "beyond"),
    log:
        "logs/beyond_periodic_orbits.log",
    params:
        **job("scripts/beyond/beyond_periodic_orbits.py", settings=["beyond.orbits"]),
    shell:
        RUN
