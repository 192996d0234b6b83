"""Past the thesis's settings: our study of what it takes to recover the whole spectrum."""

SYSTEMS = ["lorenz", "rossler", "henon", "mackey_glass", "sprott_jerk"]
OBSERVED = "beyond/data.npz"

experiment("beyond/data", config=["lorenz", "beyond.data"], writes=[".npz"], priority=10)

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
