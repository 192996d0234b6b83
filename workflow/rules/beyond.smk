# Past the thesis's settings: our study of what it takes to recover the whole spectrum.

STUDIED_SYSTEMS = ["lorenz", "rossler", "henon", "mackey_glass", "sprott_jerk"]

ENSEMBLES["beyond/thesis"] = batches(config["beyond"]["members"], seconds=2)
ENSEMBLES["beyond/scalar"] = batches(config["beyond"]["members"], seconds=8)
ENSEMBLES["beyond/full_state"] = batches(config["beyond"]["members"], seconds=4)
ENSEMBLES["beyond/ablation"] = batches(config["beyond"]["members"])
ENSEMBLES["beyond/contraction"] = batches(config["beyond"]["contraction"]["members"])
ENSEMBLES["beyond/systems"] = batches(config["beyond"]["system_members"])


rule beyond_data:
    """The Lorenz trajectory of §1.3.1, continued, and four other systems, each with its exponents."""
    input:
        records=RECORDS,
    output:
        data="results/beyond/data.npz",
    log:
        "logs/beyond_data.log",
    priority: 10
    params:
        **job("scripts/beyond/data.py", settings=["lorenz", "beyond.data"]),
    shell:
        RUN


rule beyond_thesis:
    """The network of §1.3 on the study's scores: forecasts, spectrum, fixed point and loops (§2.1 to §2.3)."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
        trajectory="results/lorenz/trajectory.npz",
        reference="results/lorenz/reference.npz",
    output:
        table="results/batches/beyond/thesis/{members}.csv",
    log:
        "logs/beyond_thesis/{members}.log",
    priority: 6
    params:
        **job("scripts/beyond/thesis.py", settings=["seed", "chapter_1.esn", "beyond.scoring", "free_run", "homology"]),
    shell:
        RUN


rule beyond_ours:
    """Our networks on the same scores, from ξ alone or from the full state (after §2.1 to §2.3)."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
        trajectory="results/lorenz/trajectory.npz",
        reference="results/lorenz/reference.npz",
    output:
        table="results/batches/beyond/{view}/{members}.csv",
    log:
        "logs/beyond_ours/{view}/{members}.log",
    wildcard_constraints:
        view="scalar|full_state",
    priority: 7
    params:
        **job("scripts/beyond/ours.py", settings=["seed", "beyond.{view}", "beyond.scoring", "free_run", "homology"]),
    shell:
        RUN


rule beyond_ensemble:
    """The network of §1.3 and both of ours in one table."""
    input:
        records=RECORDS,
        thesis="results/beyond/thesis.csv",
        scalar="results/beyond/scalar.csv",
        full_state="results/beyond/full_state.csv",
    output:
        table="results/beyond/ensemble.csv",
    log:
        "logs/beyond_ensemble.log",
    localrule: True
    params:
        **job("scripts/ensembles/join.py"),
    shell:
        RUN


rule beyond_summary:
    """Medians and shares over the realisations, against the spectrum of §2.2."""
    input:
        records=RECORDS,
        ensemble="results/beyond/ensemble.csv",
        reference="results/lorenz/reference.npz",
    output:
        table="results/beyond/summary.csv",
    log:
        "logs/beyond_summary.log",
    params:
        **job("scripts/beyond/summary.py"),
    shell:
        RUN


rule beyond_solvers:
    """How long the sampled trajectory of §1.3.1 agrees with an independent solver."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
    output:
        table="results/beyond/solvers.csv",
    log:
        "logs/beyond_solvers.log",
    params:
        **job("scripts/beyond/solvers.py", settings=["lorenz", "beyond.scoring"]),
    shell:
        RUN


rule beyond_showcase:
    """A forecast as in §1.3.3, by the first realisation of the thesis's network and of ours."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
        trajectory="results/lorenz/trajectory.npz",
    output:
        showcase="results/beyond/showcase.npz",
    log:
        "logs/beyond_showcase.log",
    priority: 5
    params:
        **job(
            "scripts/beyond/showcase.py", settings=["seed", "chapter_1.esn", "beyond.scalar", "beyond.scoring.horizon"]
        ),
    shell:
        RUN


rule beyond_ablation:
    """From the settings of §2.1 to ours, one change at a time."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
        reference="results/lorenz/reference.npz",
    output:
        table="results/batches/beyond/ablation/{members}.csv",
    log:
        "logs/beyond_ablation/{members}.log",
    priority: 7
    params:
        **job(
            "scripts/beyond/ablation.py",
            settings=["seed", "chapter_2.esn", "beyond.scalar", "beyond.scoring", "free_run"],
        ),
    shell:
        RUN


rule beyond_contraction:
    """Why §2.2 misses the third exponent: a grid of leak rates and of λ."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
        reference="results/lorenz/reference.npz",
    output:
        table="results/batches/beyond/contraction/{members}.csv",
    log:
        "logs/beyond_contraction/{members}.log",
    priority: 7
    params:
        **job(
            "scripts/beyond/contraction.py",
            settings=["seed", "beyond.contraction", "beyond.scalar", "beyond.scoring", "free_run"],
        ),
    shell:
        RUN


rule beyond_systems:
    """Five systems, each from one variable, by a network and by the polynomial readout of §4.3."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
    output:
        table="results/batches/beyond/systems/{members}.csv",
    log:
        "logs/beyond_systems/{members}.log",
    priority: 7
    params:
        **job("scripts/beyond/systems.py", settings=["seed", "beyond.systems", "beyond.scoring"]),
    shell:
        RUN


rule beyond_before_and_after:
    """The forecasts of §1.3.3 and the third exponent of §2.2, under the thesis's settings and ours."""
    input:
        records=RECORDS,
        showcase="results/beyond/showcase.npz",
        ensemble="results/beyond/ensemble.csv",
        reference="results/lorenz/reference.npz",
    output:
        **figure("beyond_before_and_after", "beyond"),
    log:
        "logs/beyond_before_and_after.log",
    params:
        **job("scripts/beyond/beyond_before_and_after.py"),
    shell:
        RUN


rule beyond_what_matters:
    """Which change to the settings of §2.1 brings which gain."""
    input:
        records=RECORDS,
        ablation="results/beyond/ablation.csv",
        ensemble="results/beyond/ensemble.csv",
        reference="results/lorenz/reference.npz",
    output:
        **figure("beyond_what_matters", "beyond"),
    log:
        "logs/beyond_what_matters.log",
    params:
        **job("scripts/beyond/beyond_what_matters.py"),
    shell:
        RUN


rule beyond_third_exponent:
    """The third exponent of §2.2, against the reservoir's contraction and the precision of the fit."""
    input:
        records=RECORDS,
        contraction="results/beyond/contraction.csv",
    output:
        **figure("beyond_third_exponent", "beyond"),
    log:
        "logs/beyond_third_exponent.log",
    params:
        **job("scripts/beyond/beyond_third_exponent.py"),
    shell:
        RUN


rule beyond_other_systems:
    """Forecasts and exponents of five systems, beside the polynomial readout of §4.3."""
    input:
        records=RECORDS,
        systems="results/beyond/systems.csv",
    output:
        **figure("beyond_other_systems", "beyond"),
    log:
        "logs/beyond_other_systems.log",
    params:
        **job("scripts/beyond/beyond_other_systems.py"),
    shell:
        RUN


rule search_scalar:
    """The search that gives the setting beyond.scalar."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
    output:
        settings="results/search/scalar.yaml",
        trials="results/search/scalar.csv",
    log:
        "logs/search_scalar.log",
    priority: 7
    resources:
        runtime=60,
    params:
        **job(
            "scripts/beyond/search_lorenz.py",
            settings=["seed", "beyond.search.lorenz_stages"],
            values={"view": "scalar"},
        ),
    shell:
        RUN


rule search_full_state:
    """The search that gives the setting beyond.full_state."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
    output:
        settings="results/search/full_state.yaml",
        trials="results/search/full_state.csv",
    log:
        "logs/search_full_state.log",
    priority: 6
    resources:
        runtime=60,
    params:
        **job(
            "scripts/beyond/search_lorenz.py",
            settings=["seed", "beyond.search.full_state_stages"],
            values={"view": "full_state"},
        ),
    shell:
        RUN


rule search_system:
    """The searches that give one entry of beyond.systems: a network, and the baseline of §4.3."""
    input:
        records=RECORDS,
        data="results/beyond/data.npz",
    output:
        settings="results/search/{system}.yaml",
        trials="results/search/{system}.csv",
    log:
        "logs/search_system/{system}.log",
    wildcard_constraints:
        system="|".join(STUDIED_SYSTEMS),
    resources:
        runtime=60,
    params:
        **job(
            "scripts/beyond/search_system.py",
            settings=["seed", "beyond.search.system_stages", "beyond.search.polynomial"],
        ),
    shell:
        RUN


rule search:
    """Repeat the searches that found the study's settings. No other target needs them."""
    input:
        expand("results/search/{name}.yaml", name=["scalar", "full_state", *STUDIED_SYSTEMS]),
