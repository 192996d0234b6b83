# Past the thesis's settings: our study of what it takes to recover the whole spectrum.

SYSTEMS = ["lorenz", "rossler", "henon", "mackey_glass", "sprott_jerk"]
OBSERVED = "beyond/data.npz"

experiment("beyond/data", config=["lorenz", "beyond.data"], writes=[".npz"], priority=10)

SCORED = ["beyond.scoring", "free_run"]
SETTINGS = {"thesis": "chapter_1.esn", "scalar": "beyond.scalar", "full_state": "beyond.full_state"}
for setting, recipe in SETTINGS.items():
    ensemble(
        f"beyond/{setting}",
        "beyond.members",
        config=[recipe, "homology", *SCORED],
        reads=[OBSERVED, TRAJECTORY],
        script="beyond/realisations",
        given={"setting": setting},
        cost={"thesis": 2, "scalar": 8, "full_state": 4}[setting],
    )
declare(
    "beyond_ensemble",
    "ensembles/join",
    expand("results/beyond/{setting}.csv", setting=SETTINGS),
    ["results/beyond/ensemble.csv"],
)
experiment("beyond/summary", config=["lorenz_check.published_spectrum"], reads=["beyond/ensemble.csv"])
experiment("beyond/solvers", config=["lorenz", "beyond.scoring"], reads=[OBSERVED])
experiment(
    "beyond/showcase",
    config=["seed", "chapter_1.esn", "beyond.scalar", "beyond.scoring.horizon"],
    reads=[OBSERVED, TRAJECTORY],
    writes=[".npz"],
)
ensemble("beyond/ablation", "beyond.members", ["chapter_2.esn", "beyond.scalar", *SCORED], [OBSERVED])
ensemble(
    "beyond/contraction", "beyond.contraction.members", ["beyond.contraction", "beyond.scalar", *SCORED], [OBSERVED]
)
ensemble("beyond/systems", "beyond.system_members", ["beyond.systems", "beyond.scoring"], [OBSERVED])

figure("beyond/beyond_before_and_after", reads=["beyond/ensemble.csv", "beyond/showcase.npz"])
figure(
    "beyond/beyond_what_matters", ["beyond/ablation.csv", "beyond/ensemble.csv"], ["lorenz_check.published_spectrum"]
)
figure("beyond/beyond_third_exponent", reads=["beyond/contraction.csv"])
figure("beyond/beyond_other_systems", reads=["beyond/systems.csv"])

SEARCHES = {"scalar": "lorenz_stages", "full_state": "full_state_stages"} | dict.fromkeys(SYSTEMS, "system_stages")
for name, stages in SEARCHES.items():
    experiment(
        f"search/{name}",
        config=["seed", f"beyond.search.{stages}", "beyond.search.polynomial"],
        reads=[OBSERVED],
        writes=[".yaml", ".csv"],
        script="beyond/search",
        given={"name": name, "stages": stages},
        minutes=60,
    )


rule search:
    input:
        expand("results/search/{name}.yaml", name=SEARCHES),
